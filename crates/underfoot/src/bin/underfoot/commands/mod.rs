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

use underfoot_core::kind::Options;

use crate::failure::{Failure, Verdict};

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
