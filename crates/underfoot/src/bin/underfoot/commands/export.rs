use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use underfoot_server::{Fault, store};

use crate::failure::{Failure, Verdict};

/// Print a stopped server's journal as a script for `underfoot run`
#[derive(clap::Args)]
pub(crate) struct Export {
    /// The folder that `serve --data` wrote
    #[arg(value_name = "DIR")]
    data: PathBuf,
}

impl Export {
    pub(super) fn run(self) -> Result<Verdict, Failure> {
        let mut out = BufWriter::new(io::stdout().lock());
        let mut printed = Ok(());
        let exported = store::export(&self.data, |line| {
            printed = writeln!(out, "{line}");
            printed.as_ref().copied().map_err(|error| Fault::Unavailable(error.to_string()))
        });
        printed.and_then(|()| out.flush())?;
        exported.map_err(|fault| Failure::of_server(&fault, Some(&self.data)))?;
        Ok(Verdict::Success)
    }
}
