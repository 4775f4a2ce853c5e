use std::io::Write;

use clap_complete::Shell;

use crate::failure::{Failure, Verdict};

/// Print a script that completes this command in a shell
#[derive(clap::Args)]
pub(crate) struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub(super) fn run(self, mut interface: clap::Command) -> Result<Verdict, Failure> {
        // The generator panics if its output is closed, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut interface, "underfoot", &mut script);
        std::io::stdout().write_all(&script)?;
        Ok(Verdict::Success)
    }
}
