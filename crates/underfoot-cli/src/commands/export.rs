use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use underfoot_server::ServerError;
use underfoot_server::store::{self, ExportRange};

use crate::failure::{Failure, Verdict};

/// Print a server's journal as a script for `underfoot run`
#[derive(clap::Args)]
pub(crate) struct Export {
    /// The folder that `serve --data` wrote
    #[arg(value_name = "DIR")]
    data: PathBuf,
    /// Go back past the last change of the map or the rules; those calls have no hashes
    #[arg(long)]
    all: bool,
}

impl Export {
    pub(super) fn run(self) -> Result<Verdict, Failure> {
        let mut out = BufWriter::new(io::stdout().lock());
        let mut printed = Ok(());
        let range = if self.all { ExportRange::All } else { ExportRange::SameWorld };
        let exported = store::export(&self.data, range, |line| {
            printed = writeln!(out, "{line}");
            printed.as_ref().copied().map_err(|error| ServerError::Unavailable(error.to_string()))
        });
        printed.and_then(|()| out.flush())?;
        exported.map_err(|error| Failure::of_server(&error, Some(&self.data)))?;
        Ok(Verdict::Success)
    }
}
