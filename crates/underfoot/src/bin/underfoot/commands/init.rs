use std::io::Write;
use std::path::PathBuf;

use serde_json::json;
use underfoot_core::{Diagnostic, Location};

use super::Context;
use crate::failure::{Failure, Verdict};
use crate::{output, worlds};

/// Write a small, commented world to start from
#[derive(clap::Args)]
pub(crate) struct Init {
    /// The kind of world
    #[arg(value_parser = worlds::kind_names())]
    kind: String,
    /// The folder to write it in
    #[arg(default_value = ".")]
    dir: PathBuf,
}

impl Init {
    pub(super) fn run(self, context: &Context) -> Result<Verdict, Failure> {
        let template = worlds::kind_named(&self.kind, None)?.template();
        let paths: Vec<_> = template.iter().map(|(name, _)| self.dir.join(name)).collect();
        if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
            let fault = Diagnostic::error("exists", "the file exists, so nothing was written");
            let remedy = "name an empty folder".to_owned();
            return Err(fault.located(Location::file(taken)).remedy(remedy).into());
        }
        for (path, (_, bytes)) in paths.iter().zip(&template) {
            output::create_folder(path.parent().unwrap_or(&self.dir))?;
            output::write_file(path, bytes)?;
        }
        let names: Vec<_> = paths.iter().map(|path| path.display().to_string()).collect();
        if context.json {
            output::print_json(&json!({"files": names}))?;
        } else {
            let mut out = output::stdout();
            names.iter().try_for_each(|name| writeln!(out, "wrote {name}"))?;
            writeln!(out, "next: underfoot draw {} -o world.png", self.dir.display())?;
        }
        Ok(Verdict::Success)
    }
}
