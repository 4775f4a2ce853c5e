//! What all subcommands share: the global flags, and opening a world.

use std::path::Path;

use underfoot_core::kind::{CONVENTIONS, Kind, Options, Source};
use underfoot_core::{Files, LoadError};
use underfoot_engine::{Engine, Threads, kinds};

use crate::flags;
use crate::output::terminal;

/// What every subcommand is given beside its own arguments.
pub(crate) struct Context {
    pub(crate) json: bool,
    pub(crate) options: Options,
}

impl Context {
    pub(super) fn open(&self, world: &Path) -> Result<Engine, LoadError> {
        let (kind, source) = kinds::identify(&Files::disk(), world)?;
        self.open_source(kind, &source)
    }

    /// Opens a world on all cores, and says so if a damaged part of it was left out.
    pub(super) fn open_source(
        &self,
        kind: &dyn Kind,
        source: &Source,
    ) -> Result<Engine, LoadError> {
        flags::warn_of_ignored(&self.options, |name| name == kind.name());
        let engine = Engine::from_source(kind, source, &self.options, Threads::global())?;
        if let [first, others @ ..] = engine.left_out() {
            terminal::note(format_args!("warning: {first}"));
            if !others.is_empty() {
                let count = others.len();
                terminal::note(format_args!("`underfoot check` lists {count} more such faults"));
            }
        }
        for note in engine.host().reader().notes().iter().filter(|it| it.class == CONVENTIONS) {
            terminal::note(format_args!("note: {}", note.message));
        }
        Ok(engine)
    }
}
