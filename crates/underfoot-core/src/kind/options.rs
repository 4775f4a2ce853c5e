//! The flags that a kind adds to the command, and their values.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use crate::diagnostic::{Diagnostic, LoadError};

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
