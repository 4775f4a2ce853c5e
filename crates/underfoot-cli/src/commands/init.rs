use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, TypedValueParser};
use serde_json::json;
use underfoot_core::manifest;
use underfoot_engine::kinds;

use super::context::Context;
use crate::failure::{Failure, Verdict};
use crate::flags;
use crate::output::file::{self, OutputFile, Replaces};
use crate::output::printable::printable;
use crate::output::terminal;

/// Write a small, commented world to start from, or a manifest for a Tiled map
#[derive(clap::Args)]
pub(crate) struct Init {
    /// The kind of world, or the file of a Tiled map
    #[arg(value_parser = KindOrMap)]
    kind: Start,
    /// The folder to write it in
    #[arg(default_value = ".")]
    dir: PathBuf,
}

#[derive(Clone)]
enum Start {
    Kind(String),
    Map(PathBuf),
}

/// Takes a kind, which help and completion list, or any path to a file.
#[derive(Clone)]
struct KindOrMap;

impl TypedValueParser for KindOrMap {
    type Value = Start;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Start, clap::Error> {
        let (kind, path) =
            (flags::kind_names().parse_ref(command, argument, value), Path::new(value));
        let is_path = path.extension().is_some() || path.is_file();
        kind.map(Start::Kind).or_else(|fault| is_path.then(|| Start::Map(path.into())).ok_or(fault))
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(kinds::ALL.iter().map(|kind| PossibleValue::new(kind.name()))))
    }
}

impl Init {
    pub(super) fn run(self, context: &Context) -> Result<Verdict, Failure> {
        let template = match &self.kind {
            Start::Kind(name) => kinds::named(name, None)?.template(),
            Start::Map(map) => {
                // A map that is at fault is refused before any folder is made.
                context.open(map)?;
                file::create_folder(&self.dir)?;
                vec![(manifest::FILE_NAME, kinds::manifest_for(map, &self.dir)?.into_bytes())]
            }
        };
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
