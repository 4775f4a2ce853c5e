//! Files of one JSON value to a line, which may be far larger than memory.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use underfoot_core::api::parse_params;
use underfoot_core::text::{decode_stream, json_cause};
use underfoot_core::{Diagnostic, LoadError, Location};

use crate::failure::Failure;

/// Room for one line of a trace of a million agents.
const MAX_LINE_BYTES: u64 = 1 << 30;

pub(crate) struct JsonLines {
    input: Box<dyn BufRead>,
    /// The line that was read last.
    location: Location,
}

impl JsonLines {
    /// Opens a file in UTF-8, or in what its byte order mark says. `-` is standard input.
    pub(crate) fn open(path: &Path) -> Result<Self, LoadError> {
        let unreadable = |error| LoadError::in_file(path, format!("cannot read the file: {error}"));
        let bytes: Box<dyn Read> = if path == Path::new("-") {
            Box::new(io::stdin())
        } else {
            Box::new(File::open(path).map_err(unreadable)?)
        };
        let text = decode_stream(bytes);
        Ok(Self { input: Box::new(BufReader::new(text)), location: Location::file(path) })
    }

    /// The value on the next line that is not blank.
    pub(crate) fn next<T: DeserializeOwned>(&mut self) -> Result<Option<T>, Failure> {
        let mut line = Vec::new();
        while line.trim_ascii().is_empty() {
            *self.location.line.get_or_insert(0) += 1;
            line.clear();
            match self.input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line) {
                Ok(0) => return Ok(None),
                Ok(length) if length as u64 == MAX_LINE_BYTES => {
                    return Err(self.fault("the line is longer than the limit of 1 GiB"));
                }
                Ok(_) => {}
                Err(error) => return Err(self.fault(format_args!("cannot read the file: {error}"))),
            }
        }
        let line = line.trim_ascii_end();
        serde_json::from_slice(line).map(Some).or_else(|error| {
            let object = serde_json::from_slice::<&RawValue>(line).ok();
            let cause = match object.filter(|json| json.get().starts_with('{')).map(parse_params) {
                Some(Ok(value)) => return Ok(Some(value)),
                Some(Err(refusal)) => refusal.message,
                None => format!("each line must be one JSON object: {}", json_cause(&error)),
            };
            self.location.column = Some(error.column().max(1));
            Err(self.fault(cause))
        })
    }

    /// A fault in the line that was read last.
    pub(crate) fn fault(&self, message: impl Display) -> Failure {
        Diagnostic::error("line", message.to_string()).located(self.location.clone()).into()
    }
}
