//! How a kind of world plugs into the engine and the command.
//!
//! Outside the stable API.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::Serialize;
use serde_json::{Map, Value};

use crate::draw::Canvas;
use crate::manifest::{self, Manifest};
use crate::text::{self, TextFile};
use crate::{Clock, Diagnostic, Files, Host, LoadError, TerrainArray};

/// How much of a file is read to tell what it is.
const HEAD_BYTES: u64 = 64 << 10;

/// The class of the error for a sound file that is no world, which `check` and `repair` skip.
pub const NOT_A_WORLD: &str = "not-a-world";

/// The parameters of one `route` call.
pub type Query = Map<String, Value>;

/// How many queries a file holds, and the queries, each made only when it is wanted.
pub type Queries<'a> = (usize, Box<dyn Iterator<Item = Query> + 'a>);

/// One kind of world: how to know it, open it and show it off.
pub trait Kind: Sync {
    /// The `kind` of its manifests.
    fn name(&self) -> &'static str;

    /// Whether an [`Entry::File`] or an [`Entry::Folder`] is of this kind, judged by its content.
    fn recognises(&self, source: &Source) -> bool;

    /// What it recognises, in words, for the error about a file that no kind does.
    fn formats(&self) -> Vec<&'static str>;

    /// Opens a world of this kind.
    fn open(&self, source: &Source, options: &Options) -> Result<Box<dyn Host>, LoadError>;

    /// As [`Self::open`], with a fault for each damaged part that was left out of the world.
    fn open_salvaging(
        &self,
        source: &Source,
        options: &Options,
    ) -> Result<(Box<dyn Host>, Vec<Diagnostic>), LoadError> {
        Ok((self.open(source, options)?, Vec::new()))
    }

    /// Opens a manifest's world with an array in place of the terrain that it names.
    fn open_array(
        &self,
        _manifest: &Manifest,
        _options: &Options,
        _terrain: &TerrainArray<'_>,
    ) -> Result<Box<dyn Host>, LoadError> {
        Err(Diagnostic::error("terrain", format!("a {} world has no terrain", self.name())).into())
    }

    /// What is wrong with a world of this kind. A kind whose defects can keep a world from opening
    /// lists them here, so that they are not taken for unreadable input.
    fn check(&self, source: &Source, options: &Options) -> Result<Vec<Diagnostic>, LoadError> {
        Ok(self.open(source, options)?.check())
    }

    /// The names and contents of the files of a small, commented world to start from.
    fn template(&self) -> Vec<(&'static str, Vec<u8>)>;

    /// Plans in the built-in world, walks the plans, and compares the two.
    fn demo(&self, clock: Clock<'_>) -> Result<Demo, LoadError>;

    /// The flags that this kind adds to the command.
    fn flags(&self) -> &'static [Flag] {
        &[]
    }

    /// Adds what this kind's flags ask for to a `route` call that the command has built.
    fn complete_query(&self, _query: &mut Query, _options: &Options) -> Result<(), LoadError> {
        Ok(())
    }

    /// Reads a file of queries for an open world, if it is in a format of this kind's own.
    fn read_queries<'a>(
        &self,
        _file: &'a TextFile,
        _source: &Source,
        _world: &dyn Host,
    ) -> Option<Result<Queries<'a>, LoadError>> {
        None
    }

    /// The folder and the extension of the files that `check` and `repair` take if none is named.
    fn usual_files(&self) -> Option<(&'static str, &'static str)> {
        None
    }

    /// Plans a repair, and writes nothing. `None` if such a world is mended only by hand.
    fn repair(&self, _source: &Source, _options: &Options) -> Result<Option<Mending>, LoadError> {
        Ok(None)
    }

    /// How an open world takes in edits to its files, if it can.
    fn reload(&self, _source: &Source, _options: &Options) -> Option<Reload> {
        None
    }
}

/// A write that loads some of a world's files anew. Its result has `ok` and `diagnostics`.
pub struct Reload {
    /// The method to call.
    pub method: &'static str,
    /// Reads the files as they are now, and gives the call's parameters.
    pub read: Box<dyn Fn() -> Result<Value, LoadError> + Send + Sync>,
}

impl std::fmt::Debug for Reload {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Reload").field(&self.method).finish()
    }
}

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

/// A flag that a kind adds to some subcommands.
#[derive(Clone, Copy, Debug)]
pub struct Flag {
    /// Its name, without the dashes.
    pub name: &'static str,
    /// What its value is called in `--help`; `None` for a switch.
    pub value: Option<&'static str>,
    /// One line of help.
    pub help: &'static str,
    /// The subcommands that take it; empty for all that open a world.
    pub commands: &'static [&'static str],
}

/// The values of the kinds' flags, and of `--as`.
#[derive(Clone, Debug, Default)]
pub struct Options {
    values: BTreeMap<String, Vec<String>>,
}

impl Options {
    /// Records one use of a flag. A switch has an empty value.
    pub fn add(&mut self, flag: &str, value: impl Into<String>) {
        self.values.entry(flag.to_owned()).or_default().push(value.into());
    }

    /// Every value given for a flag, in order.
    pub fn all(&self, flag: &str) -> &[String] {
        self.values.get(flag).map_or(&[], Vec::as_slice)
    }

    /// The last value given for a flag.
    pub fn get(&self, flag: &str) -> Option<&str> {
        self.all(flag).last().map(String::as_str)
    }

    /// The flags that were given.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.values.keys().map(String::as_str)
    }

    /// Whether a flag was given.
    pub fn has(&self, flag: &str) -> bool {
        self.values.contains_key(flag)
    }

    /// The last value given for a flag, parsed.
    pub fn parse<T: FromStr<Err: Display>>(&self, flag: &str) -> Result<Option<T>, LoadError> {
        let parse = |value: &str| {
            let refuse = |cause| Diagnostic::error("usage", format!("--{flag} {value}: {cause}"));
            value.parse().map_err(|cause: T::Err| refuse(cause).into())
        };
        self.get(flag).map(parse).transpose()
    }
}

/// A planned repair of one file, for the command to write and report.
#[derive(Debug, Default)]
pub struct Mending {
    /// The file.
    pub path: PathBuf,
    /// Its text as it was read.
    pub before: String,
    /// Its text with the repair made.
    pub after: String,
    /// How many defects it has.
    pub defects: usize,
    /// How many the repair leaves.
    pub left: usize,
    /// How many changes of each sort there are, with the words that follow the number.
    pub counts: Vec<(usize, &'static str)>,
    /// An object that lists the changes, for programs.
    pub changes: Value,
    /// Why what is left could not be mended.
    pub held: Vec<Diagnostic>,
    /// What reading the file found worth a warning.
    pub warnings: Vec<Diagnostic>,
}

/// What a demo did, for the command to print and save.
#[derive(Debug, Default, Serialize)]
pub struct Demo {
    /// One line on the world.
    pub title: String,
    /// The headings of the table of results.
    pub columns: Vec<&'static str>,
    /// The table's rows.
    pub rows: Vec<Vec<String>>,
    /// Lines to print under the table.
    pub notes: Vec<String>,
    /// How many results were not as planned. Any fails the command.
    pub mismatches: usize,
    /// Pictures, each with its file's stem.
    #[serde(skip)]
    pub pictures: Vec<(&'static str, Canvas)>,
}
