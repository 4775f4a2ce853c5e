//! One message a line, as on standard input and output.

use std::io::{self, BufRead, Read, Write};

use underfoot_core::Host;
use underfoot_core::api::CallError;

use crate::rpc::{self, INVALID_REQUEST, Response};

const MAX_MESSAGE_BYTES: usize = 16 << 20;

/// Answers each line of `input` on `output`, until the input ends.
pub fn serve_lines(
    host: &mut dyn Host,
    mut input: impl BufRead,
    mut output: impl Write,
) -> io::Result<()> {
    let mut line = Vec::new();
    while input.by_ref().take(MAX_MESSAGE_BYTES as u64 + 1).read_until(b'\n', &mut line)? > 0 {
        let response = if line.len() > MAX_MESSAGE_BYTES && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            let message = format!("a message is at most {} MiB", MAX_MESSAGE_BYTES >> 20);
            Some(Response::new(None, Err(CallError::new(INVALID_REQUEST, message))))
        } else if line.trim_ascii().is_empty() {
            None
        } else {
            rpc::answer(host, &line)
        };
        if let Some(response) = response {
            serde_json::to_writer(&mut output, &response)?;
            output.write_all(b"\n")?;
            output.flush()?;
        }
        line.clear();
    }
    Ok(())
}
