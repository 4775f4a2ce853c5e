//! The flags that each kind of world adds to the subcommands.

use std::collections::BTreeMap;

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, Command};
use underfoot_core::kind::{Flag, Options};
use underfoot_engine::kinds;

use crate::output::terminal;

/// The subcommands that open no world of the user's, and so take no flags for one.
const WORLDLESS: [&str; 4] = ["completions", "demo", "export", "init"];

/// The kinds as an argument's values, for help and completion.
pub(crate) fn kind_names() -> PossibleValuesParser {
    PossibleValuesParser::new(kinds::ALL.iter().map(|kind| kind.name()))
}

/// Each flag of a subcommand, with the name of its kind.
fn flags_of(subcommand: &str) -> impl Iterator<Item = (&'static str, &'static Flag)> {
    let all =
        kinds::ALL.iter().flat_map(|kind| kind.flags().iter().map(|flag| (kind.name(), flag)));
    all.filter(move |(_, flag)| match flag.commands {
        [] => !WORLDLESS.contains(&subcommand),
        named => named.contains(&subcommand),
    })
}

pub(crate) fn add_to(command: Command) -> Command {
    command.mut_subcommands(|subcommand| {
        let name = subcommand.get_name().to_owned();
        flags_of(&name).fold(subcommand, |subcommand, (kind, flag)| {
            // Two kinds may share a flag.
            let is_known = subcommand.get_arguments().any(|known| known.get_id() == flag.name);
            if is_known { subcommand } else { subcommand.arg(argument(kind, flag)) }
        })
    })
}

fn argument(kind: &str, flag: &Flag) -> Arg {
    let argument = Arg::new(flag.name)
        .long(flag.name)
        .help(format!("[{kind}] {}", flag.help))
        .help_heading("For one kind of world")
        .action(ArgAction::Append);
    match flag.value {
        Some(value) => argument.value_name(value).allow_negative_numbers(true),
        None => argument.num_args(0).default_missing_value(""),
    }
}

pub(crate) fn values(matches: &ArgMatches) -> Options {
    let mut options = Options::default();
    let Some((subcommand, matches)) = matches.subcommand() else { return options };
    for (_, flag) in flags_of(subcommand) {
        if !options.has(flag.name) {
            for value in matches.get_raw(flag.name).into_iter().flatten() {
                options.add(flag.name, value.to_string_lossy());
            }
        }
    }
    options
}

/// Warns of each flag that was given, but belongs to no kind that is in use.
pub(crate) fn warn_of_ignored(options: &Options, is_in_use: impl Fn(&str) -> bool) {
    let mut owners = BTreeMap::<_, Vec<_>>::new();
    for kind in kinds::ALL {
        for flag in kind.flags().iter().filter(|flag| options.has(flag.name)) {
            owners.entry(flag.name).or_default().push(kind.name());
        }
    }
    for (flag, kinds) in owners {
        if !kinds.iter().any(|kind| is_in_use(kind)) {
            let kinds = kinds.join(" and ");
            terminal::note(format_args!("warning: --{flag} is ignored: it is for {kinds} worlds"));
        }
    }
}
