//! The subcommands, one to a file.

mod backup;
mod check;
mod completions;
mod demo;
mod draw;
mod export;
mod init;
mod repair;
mod route;
mod run;
mod serve;

use std::path::Path;

use underfoot_core::kind::{Kind, Options, Source};
use underfoot_core::{Files, LoadError};
use underfoot_engine::{Engine, Threads, kinds};

use crate::failure::{Failure, Verdict};
use crate::{flags, output};

/// What every subcommand is given beside its own arguments.
pub(crate) struct Context {
    pub(crate) json: bool,
    pub(crate) options: Options,
}

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Demo(demo::Demo),
    Init(init::Init),
    Route(route::Route),
    Run(run::Run),
    Check(check::Check),
    Repair(repair::Repair),
    Draw(draw::Draw),
    Serve(Box<serve::Serve>),
    Backup(backup::Backup),
    Export(export::Export),
    Completions(completions::Completions),
}

impl Command {
    pub(crate) fn run(self, context: Context) -> Result<Verdict, Failure> {
        match self {
            Self::Demo(command) => command.run(&context),
            Self::Init(command) => command.run(&context),
            Self::Route(command) => command.run(context),
            Self::Run(command) => command.run(&context),
            Self::Check(command) => command.run(&context),
            Self::Repair(command) => command.run(&context),
            Self::Draw(command) => command.run(context),
            Self::Backup(command) => command.run(&context),
            Self::Export(command) => command.run(),
            Self::Completions(command) => command.run(),
            Self::Serve(command) => command.run(&context),
        }
    }
}

impl Context {
    fn open(&self, world: &Path) -> Result<Engine, LoadError> {
        let (kind, source) = kinds::identify(&Files::disk(), world)?;
        self.open_source(kind, &source)
    }

    /// Opens a world on all cores, and says so if a damaged part of it was left out.
    fn open_source(&self, kind: &dyn Kind, source: &Source) -> Result<Engine, LoadError> {
        flags::warn_of_ignored(&self.options, |name| name == kind.name());
        let engine = Engine::from_source(kind, source, &self.options, Threads::global())?;
        if let [first, others @ ..] = engine.left_out() {
            output::note(format_args!("warning: {first}"));
            if !others.is_empty() {
                let count = others.len();
                output::note(format_args!("`underfoot check` lists {count} more such faults"));
            }
        }
        Ok(engine)
    }
}
