//! One message a line, on standard input and output.

use std::io::{self, BufRead, Read, Write};

use tokio::runtime::Handle;
use tokio::sync::{mpsc, oneshot};

use super::session::{Connection, Incoming, converse};
use crate::Service;

/// Answers each line in order, until the input ends or the server stops.
pub(crate) async fn serve_stdio(service: Service) {
    let (sender, lines) = mpsc::channel(1);
    let (finished, done) = oneshot::channel();
    let (limit, runtime) = (service.limits().message_bytes, Handle::current());
    // These block, and a read of standard input cannot be cancelled, so the threads are not joined.
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        while let Ok(Some(line)) = read_line(&mut input, limit)
            && sender.blocking_send(line).is_ok()
        {}
    });
    std::thread::spawn(move || {
        let _ = finished.send(runtime.block_on(converse(&service, &mut Stdio { lines })));
    });
    let _ = done.await;
}

struct Stdio {
    lines: mpsc::Receiver<Incoming>,
}

impl Connection for Stdio {
    const OVERTAKES: bool = false;

    async fn receive(&mut self) -> Option<Incoming> {
        self.lines.recv().await
    }

    async fn send(&mut self, message: &str) -> Option<()> {
        io::stdout().write_all([message, "\n"].concat().as_bytes()).ok()
    }
}

/// The next line that is not blank.
fn read_line(input: &mut impl BufRead, limit: usize) -> io::Result<Option<Incoming>> {
    loop {
        let mut line = Vec::new();
        if input.by_ref().take(limit as u64 + 1).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        if line.len() > limit && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            return Ok(Some(Incoming::TooLong));
        }
        line.pop_if(|last| *last == b'\n');
        if !line.trim_ascii().is_empty() {
            return Ok(Some(Incoming::Message(line.into())));
        }
    }
}
