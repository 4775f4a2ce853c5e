//! How a kind of world plugs into the engine and the command.
//!
//! To add a kind, in a crate of its own (`underfoot-space` is a small one to copy):
//! 1. Implement `World`, `Arrays`, `Draw` and `Served`. If it has ticks, also implement
//!    `Simulation` and `Running`.
//! 2. Implement [`Kind`], and list it in the engine's `kinds::ALL`.
//! 3. Give it a feature in `underfoot-engine` and in `underfoot`, which also re-exports it.
//! 4. Give it a class in the viewer's `src/worlds/`, and a case in `index.js` there.
//! 5. Record a run of it in `crates/underfoot/tests/recorded`.
//!
//! Outside the stable API.

mod editor;
mod options;
mod source;

use std::path::PathBuf;

use serde::Serialize;
use serde_json::{Map, Value};

pub use self::editor::{Annotations, CONVENTIONS, Editor, TileStacks};
pub use self::options::{Flag, Options};
pub use self::source::{Entry, Source};
use crate::arrays::TerrainArray;
use crate::clock::Clock;
use crate::diagnostic::{Diagnostic, LoadError};
use crate::draw::Canvas;
use crate::host::Host;
use crate::manifest::Manifest;
use crate::text::TextFile;

/// The class of the error for a sound file that is no world, which `check` and `repair` skip.
pub const NOT_A_WORLD: &str = "not-a-world";

/// The parameters of one `route` call.
pub type Query = Map<String, Value>;

/// How many queries a file holds, and the queries, each made only when it is wanted.
pub type Queries<'a> = (usize, Box<dyn Iterator<Item = Query> + 'a>);

/// One kind of world: how to recognise, open, check and demonstrate it.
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

    /// Plans a repair, and writes nothing. `None` if this kind has no automatic repair.
    fn repair(
        &self,
        _source: &Source,
        _options: &Options,
    ) -> Result<Option<RepairPlan>, LoadError> {
        Ok(None)
    }

    /// How an open world reloads its edited files, if it can.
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

impl Reload {
    /// The method that opens a world anew, which no client can call. Its parameters need only differ
    /// when the files do. See [`Hosted::reopening`](crate::Hosted::reopening).
    pub const REOPEN: &str = "rpc.reopen";
}

impl std::fmt::Debug for Reload {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Reload").field(&self.method).finish()
    }
}

/// A planned repair of one file, for the command to write and report.
#[derive(Debug, Default)]
pub struct RepairPlan {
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
    /// Why each remaining defect could not be repaired.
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
