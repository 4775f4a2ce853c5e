//! The `underfoot` command, as a function. Outside the stable API.

mod commands;
mod examples;
mod failure;
mod flags;
mod input;
mod output;
mod trace;

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser};

use self::commands::{Command, Context};

/// Plans routes, moves agents and audits worlds, with the same result on every machine.
///
/// WORLD is a world.toml, a folder that holds one, a game's own map file, or demo:KIND.
/// The exit code is 0 for success, 1 for defects or no route, and 2 for bad usage or input.
#[derive(Parser)]
#[command(name = "underfoot", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Print results as JSON, for programs
    #[arg(long, global = true)]
    json: bool,
}

fn interface() -> clap::Command {
    examples::add_to(flags::add_to(Arguments::command()))
}

/// Runs the command, whose first argument is its name, and gives its exit code. For `--help` or bad
/// usage it ends the process.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let matches = interface().get_matches_from(arguments);
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let context = Context { json: arguments.json, options: flags::values(&matches) };
    arguments.command.run(context, interface).unwrap_or_else(failure::Failure::report) as u8
}
