use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::json;
use underfoot_server::store;

use super::context::Context;
use crate::failure::{Failure, Verdict};

/// Copy a server's store, even while the server runs
#[derive(clap::Args)]
pub(crate) struct Backup {
    /// The folder that `serve --data` writes
    #[arg(value_name = "DIR")]
    data: PathBuf,
    /// A new folder for the copy
    copy: PathBuf,
}

impl Backup {
    pub(super) fn run(self, context: &Context) -> Result<Verdict, Failure> {
        let sequence = store::backup(&self.data, &self.copy)
            .map_err(|error| Failure::of_server(&error, Some(&self.data)))?;
        if context.json {
            writeln!(io::stdout(), "{}", json!({"sequence": sequence}))?;
        } else {
            writeln!(io::stdout(), "The copy holds every change up to number {sequence}.")?;
        }
        Ok(Verdict::Success)
    }
}
