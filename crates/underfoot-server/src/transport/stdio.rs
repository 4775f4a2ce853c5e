//! One message a line, on standard input and output.

use std::io::{self, BufRead, Read, Write};
use std::sync::Arc;

use tokio::runtime::Handle;
use tokio::sync::{mpsc, oneshot};

use super::session::{Connection, Incoming, run_session};
use crate::rpc::{Caller, ReplyQuota};
use crate::service::Service;

/// A message shorter than this is copied, to go out with its newline in one write.
const JOINED_BYTES: usize = 64 << 10;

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
        let caller = Caller::new(&service);
        let _ =
            finished.send(runtime.block_on(run_session(&service, &caller, &mut Stdio { lines })));
    });
    let _ = done.await;
}

struct Stdio {
    lines: mpsc::Receiver<Incoming>,
}

impl Connection for Stdio {
    const ALLOWS_REORDERING: bool = false;

    async fn receive(&mut self) -> Incoming {
        self.lines.recv().await.unwrap_or(Incoming::End)
    }

    async fn send(&mut self, message: &str, quota: Option<Arc<ReplyQuota>>) -> Option<()> {
        // This connection cannot be closed to free memory, since that stops the server. So a
        // blocked write must not hold any of the budget.
        drop(quota);
        let mut output = io::stdout().lock();
        let written = if message.len() < JOINED_BYTES {
            output.write_all([message, "\n"].concat().as_bytes())
        } else {
            writeln!(output, "{message}")
        };
        written.ok()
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
