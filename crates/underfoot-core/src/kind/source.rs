//! What a `WORLD` argument names.

use std::path::{Path, PathBuf};

use crate::diagnostic::LoadError;
use crate::files::Files;
use crate::manifest::{self, Manifest};
use crate::text;

/// How much of a file is read to tell what it is.
const HEAD_BYTES: u64 = 64 << 10;

/// What the user named as a world, and the files that it is among.
#[derive(Clone, Debug)]
pub struct Source {
    /// Every file of the world is read through these.
    pub files: Files,
    /// What was named.
    pub entry: Entry,
}

/// What a `WORLD` argument can name.
#[derive(Clone, Debug)]
pub enum Entry {
    /// `demo:KIND`, with the kind's name.
    Demo(String),
    /// A manifest, or a folder that holds one.
    Manifest(Manifest),
    /// A folder with no manifest.
    Folder(PathBuf),
    /// Any other file.
    File {
        /// Where it is.
        path: PathBuf,
        /// Its first 64 KiB.
        head: Vec<u8>,
    },
}

impl Source {
    /// Finds out what a `WORLD` argument names.
    pub fn locate(files: &Files, world: &Path) -> Result<Self, LoadError> {
        Ok(Self { files: files.clone(), entry: Entry::locate(files, world)? })
    }
}

impl Entry {
    fn locate(files: &Files, world: &Path) -> Result<Self, LoadError> {
        if let Some(kind) = world.to_str().and_then(|name| name.strip_prefix("demo:")) {
            return Ok(Self::Demo(kind.to_owned()));
        }
        if files.is_file(&world.join(manifest::FILE_NAME)) {
            return Manifest::read(files, world).map(Self::Manifest);
        }
        if files.is_folder(world) {
            return Ok(Self::Folder(world.to_owned()));
        }
        let head = files.read_head(world, HEAD_BYTES)?;
        // The extension counts too, so that a manifest that lacks `kind` is told so.
        let is_toml = world.extension().is_some_and(|found| found.eq_ignore_ascii_case("toml"));
        if is_toml || text::decode(&head).lines().any(assigns_kind) {
            return Manifest::read(files, world).map(Self::Manifest);
        }
        Ok(Self::File { path: world.to_owned(), head })
    }
}

fn assigns_kind(line: &str) -> bool {
    line.split_once('=').is_some_and(|(key, _)| key.trim() == "kind")
}
