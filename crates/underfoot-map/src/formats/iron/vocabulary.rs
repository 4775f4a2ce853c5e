//! The keys that describe the ground, and warnings about what is not among them.
//!
//! The game has gained keys that reshape its ground before. One that is unknown here may be the
//! next, so it is never passed over in silence.

use std::collections::BTreeSet;

use underfoot_core::text::did_you_mean;
use underfoot_core::{Diagnostic, LoadError};

use super::json::{Object, Value, printable};

/// The class of the warning about a key that is not known.
pub(super) const UNKNOWN_KEY: &str = "unknown-key";

/// No more warnings of a class are kept.
const MAX_WARNINGS: usize = 100;

/// The keys of one sort of entry.
pub(super) struct Keys {
    /// What a warning calls the entry.
    what: &'static str,
    /// Those that the game has had since 4c0caf7.
    old: &'static [&'static str],
    /// Those that it gained later.
    later: &'static [&'static str],
}

pub(super) const LANDFORM: Keys = Keys {
    what: "a landform",
    old: &["type", "x", "z", "radius", "width", "depth", "height", "rotation", "entrances"],
    later: &[
        "shape",
        "thickness",
        "arc",
        "arc_start",
        "points",
        "cells",
        "taper",
        "raise",
        "fields",
        "crown",
        "exact_height",
    ],
};
pub(super) const ENTRANCE: Keys =
    Keys { what: "an entrance", old: &["x", "z", "radius", "width"], later: &[] };
pub(super) const POINT: Keys = Keys { what: "a point", old: &["x", "z"], later: &[] };
pub(super) const FOREST: Keys = Keys { what: "a forest", old: &["x", "z", "radius"], later: &[] };
pub(super) const LAKE: Keys = Keys {
    what: "a lake",
    old: &["x", "z", "radius", "width", "depth", "height", "rotation"],
    later: &["shape"],
};
pub(super) const RIVER: Keys = Keys {
    what: "a river",
    old: &["start", "waypoints", "end", "width", "height"],
    later: &["shape", "x", "z", "radius", "radius_z", "segments", "ford"],
};
pub(super) const RIVER_FORD: Keys =
    Keys { what: "a ford", old: &[], later: &["enabled", "depth", "speed", "cold", "exposure"] };
pub(super) const FORD: Keys = Keys {
    what: "a ford",
    old: &[],
    later: &[
        "start", "end", "position", "x", "z", "length", "width", "enabled", "depth", "speed",
        "cold", "exposure",
    ],
};
pub(super) const BRIDGE: Keys =
    Keys { what: "a bridge", old: &["start", "end", "width", "height"], later: &[] };

/// Keys that hold only words for people, in any entry. So does one that starts with `_`.
const REMARKS: [&str; 7] = ["id", "name", "label", "description", "comment", "note", "notes"];

/// What reading the ground met and did not know.
#[derive(Default)]
pub(super) struct Strangers {
    pub(super) warnings: Vec<Diagnostic>,
    /// The first use of something that the game did not have at 4c0caf7.
    pub(super) first_later: Option<Diagnostic>,
    /// The class and the subject of each warning, so that none is given twice.
    seen: BTreeSet<(&'static str, String)>,
}

impl Strangers {
    /// Warns of each key of an entry that is not one of its sort's.
    pub(super) fn note_keys(&mut self, entry: &Object, keys: &Keys) {
        for (key, _) in entry.fields() {
            if keys.later.contains(&key) {
                self.note_later(entry, key);
            } else if !(keys.old.contains(&key) || REMARKS.contains(&key) || key.starts_with('_')) {
                let hint = || did_you_mean(key, keys.old.iter().chain(keys.later));
                self.note_key(entry, key, keys.what, hint);
            }
        }
    }

    /// Warns of each key that is nearly one of `known`. This is for the objects that also hold much
    /// that has nothing to do with the ground.
    pub(super) fn note_misspellings(&mut self, entry: &Object, what: &str, known: &[&str]) {
        for (key, _) in entry.fields().filter(|(key, _)| !known.contains(key)) {
            if let Some(hint) = did_you_mean(key, known) {
                self.note_key(entry, key, what, || Some(hint));
            }
        }
    }

    /// Notes a key that the game did not have at 4c0caf7, if the entry uses it.
    pub(super) fn note_later(&mut self, entry: &Object, key: &str) {
        // `"ford": {}` is a ford.
        let is_used = |value: &Value| !value.is_empty() || value.text().starts_with('{');
        if self.first_later.is_none()
            && let Some(value) = entry.get(key).filter(is_used)
        {
            let message = format!("the game at 4c0caf7 cannot build `{}`", value.key());
            self.first_later = Some(value.fault("edition", message));
        }
    }

    /// What a field's word stands for, if it has one. An unknown word has the `consequence`.
    pub(super) fn choose<Choice: Copy>(
        &mut self,
        entry: &Object,
        field: &str,
        choices: &[(&[&str], Choice)],
        consequence: &str,
    ) -> Result<Option<Choice>, LoadError> {
        let word = entry.word(field)?;
        let chosen = choices.iter().find(|(spellings, _)| spellings.contains(&word.as_str()));
        if let Some(value) = entry.get(field).filter(|_| chosen.is_none() && !word.is_empty())
            && self.is_new("unknown-type", format!("{consequence} {word}"))
        {
            let (key, shown) = (value.key(), printable(&word));
            let message = format!("`{shown}` in `{key}` is not known, so {consequence}");
            let remedy =
                did_you_mean(&word, choices.iter().flat_map(|it| it.0)).unwrap_or_else(|| {
                    let names: Vec<_> = choices.iter().map(|(spellings, _)| spellings[0]).collect();
                    format!("the known ones are `{}`", names.join("`, `"))
                });
            self.warnings.push(value.fault("unknown-type", message).remedy(remedy).allowed());
        }
        Ok(chosen.map(|(_, choice)| *choice))
    }

    /// Warns of an entry that the game leaves out, for want of what it `needs`.
    pub(super) fn note_skipped(&mut self, entry: &Value, needs: &str) {
        if self.is_new("skipped", entry.key().to_owned()) {
            let warning = entry.fault("skipped", format!("the game skips `{}`", entry.key()));
            self.warnings.push(warning.remedy(format!("give it {needs}")).allowed());
        }
    }

    fn note_key(
        &mut self,
        entry: &Object,
        key: &str,
        what: &str,
        hint: impl FnOnce() -> Option<String>,
    ) {
        if let Some(value) = entry.get(key)
            && self.is_new(UNKNOWN_KEY, format!("{what} {key}"))
        {
            let shown = printable(value.key());
            let message =
                format!("`{shown}` is not a known key of {what}, so it changes nothing here");
            let remedy = hint().unwrap_or_else(|| {
                "if the game builds its ground from it, bring that ground with --surface-dump or \
                 --terrain-probe; if it is a remark, start its name with `_`"
                    .to_owned()
            });
            self.warnings.push(value.fault(UNKNOWN_KEY, message).remedy(remedy).allowed());
        }
    }

    fn is_new(&mut self, class: &'static str, subject: String) -> bool {
        let earlier = self.warnings.iter().filter(|warning| warning.class == class);
        earlier.count() < MAX_WARNINGS && self.seen.insert((class, subject))
    }
}
