//! The subcommands, one to a file. A new one also needs a variant of [`Command`], and a line in
//! `examples`.

mod backup;
mod check;
mod completions;
mod context;
mod demo;
mod draw;
mod export;
mod init;
mod repair;
mod route;
mod run;
mod serve;

pub(crate) use self::context::Context;
use crate::failure::{Failure, Verdict};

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
    /// `interface` describes the whole command line, for `completions`.
    pub(crate) fn run(
        self,
        context: Context,
        interface: fn() -> clap::Command,
    ) -> Result<Verdict, Failure> {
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
            Self::Completions(command) => command.run(interface()),
            Self::Serve(command) => command.run(&context),
        }
    }
}
