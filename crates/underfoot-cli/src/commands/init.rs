use std::io::Write;
use std::path::PathBuf;

use serde_json::json;
use underfoot_engine::kinds;

use super::context::Context;
use crate::failure::{Failure, Verdict};
use crate::flags;
use crate::output::file::{self, OutputFile, Replaces};
use crate::output::printable::printable;
use crate::output::terminal;

/// Write a small, commented world to start from
#[derive(clap::Args)]
pub(crate) struct Init {
    /// The kind of world
    #[arg(value_parser = flags::kind_names())]
    kind: String,
    /// The folder to write it in
    #[arg(default_value = ".")]
    dir: PathBuf,
}

impl Init {
    pub(super) fn run(self, context: &Context) -> Result<Verdict, Failure> {
        let template = kinds::named(&self.kind, None)?.template();
        let paths: Vec<_> = template.iter().map(|(name, _)| self.dir.join(name)).collect();
        // No file takes its name until all can.
        let mut files = Vec::new();
        for (path, (_, bytes)) in paths.iter().zip(&template) {
            file::create_folder(path.parent().unwrap_or(&self.dir))?;
            let mut file = OutputFile::create(path, Replaces::Nothing)?;
            file.write(bytes)?;
            files.push(file);
        }
        files.iter_mut().try_for_each(OutputFile::finish)?;
        let names: Vec<_> = paths.iter().map(|path| path.display().to_string()).collect();
        if context.json {
            terminal::print_json(&json!({"files": names}))?;
        } else {
            let mut out = terminal::stdout();
            names.iter().try_for_each(|name| writeln!(out, "wrote {}", printable(name)))?;
            writeln!(out, "next: underfoot draw {} -o world.png", printable(self.dir.display()))?;
        }
        Ok(Verdict::Success)
    }
}
