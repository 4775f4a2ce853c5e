//! The rows that say what a game's blocks are like.

use std::collections::BTreeMap;
use std::ops::Not;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::catalogue::{Catalogue, Entry};
use super::cuboid::Cuboid;
use super::state::BlockState;
use crate::profile::Profile;
use crate::profile::constants::SPEED_FACTORS;

/// A kind of block that opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Door {
    /// Open, it keeps a panel on its hinge side.
    Door,
    /// Open, it is not in the way at all.
    Gate,
    /// Open, it keeps a panel on the side opposite `facing`.
    Trapdoor,
}

/// What fills a cell that creatures swim in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Fluid {
    /// Harmless.
    Water,
    /// It hurts.
    Lava,
}

/// How a block hurts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Hazard {
    /// It burns.
    Fire,
    /// In any other way.
    Other,
}

/// Describes the blocks whose names it matches.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(clippy::struct_excessive_bools, reason = "the facts are independent")]
pub struct BlockRow {
    /// Block names separated by spaces. `*` matches any run of characters, and a name with no
    /// namespace is in the table's.
    pub names: String,
    /// A property and the value that it must have for the row to match.
    pub when: Option<(String, String)>,
    /// The bottom and top of the box that bodies collide with, in sixteenths:
    /// `low < high <= 24`. `None` for a block that they pass through.
    pub span: Option<[u8; 2]>,
    /// What a body with [`Fit::Body`](crate::Fit::Body) collides with. `None` means its span, its
    /// stairs or its panel.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub boxes: Option<Vec<Cuboid>>,
    /// Bottom stairs, which rise toward their `facing`.
    pub stairs: bool,
    /// It loses its span while `open=true`.
    pub door: Option<Door>,
    /// No creature opens it.
    pub locked: bool,
    /// What fills its cell.
    pub fluid: Option<Fluid>,
    /// How it hurts.
    pub hazard: Option<Hazard>,
    /// A ladder, or the like.
    pub climbable: bool,
    /// The top of its cell is a floor to a body above it, and nothing to one below.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub platform: bool,
    /// It would fall if the block under it were dug.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub falls: bool,
    /// Routes count it as `Slow`. It halves the pace of a body on or in it, unless it has a
    /// `speed_factor`.
    pub slow: bool,
    /// What it multiplies the pace of a body on or in it by, from 0.05 to 10.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub speed_factor: Option<f64>,
    /// Its red, green and blue in pictures. It changes no answer, so no hash covers it.
    #[serde(default, skip_serializing)]
    pub colour: Option<[u8; 3]>,
    /// How hard it is to dig; negative if it cannot be dug.
    pub hardness: f64,
}

impl BlockRow {
    /// The highest that a span may rise, in sixteenths.
    pub(crate) const MAX_TOP: u8 = 24;

    /// The speed factor of a slow block that gives none.
    pub(crate) const SLOW_FACTOR: f64 = 0.5;

    /// A row for full cubes of hardness 1.5, which is also what a block that no row matches is.
    pub fn new(names: impl Into<String>) -> Self {
        Self {
            names: names.into(),
            when: None,
            span: Some([0, 16]),
            boxes: None,
            stairs: false,
            door: None,
            locked: false,
            fluid: None,
            hazard: None,
            climbable: false,
            platform: false,
            falls: false,
            slow: false,
            speed_factor: None,
            colour: None,
            hardness: 1.5,
        }
    }

    pub(crate) fn is_valid_span([low, high]: [u8; 2]) -> bool {
        low < high && high <= Self::MAX_TOP
    }
}

/// What a game's blocks are like. The first row that matches a block describes it.
///
/// Three names in the table's namespace have a fixed use: `air` is what digging leaves, and
/// `water` and `lava` are what a profile's surface costs call the fluids.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BlockTable {
    namespace: String,
    rows: Vec<BlockRow>,
    legend: BTreeMap<char, String>,
    /// With how many of the last rows are the game's own, which it completes.
    #[serde(skip)]
    catalogue: Option<(Arc<Catalogue>, usize)>,
}

impl BlockTable {
    /// A table for a game whose blocks are named `namespace:…`, with the few blocks that any scene
    /// can use: `.` air, `#` stone, `~` water, `L` lava, `F` fire and `H` ladder.
    pub fn new(namespace: impl Into<String>) -> Self {
        let passable = |name| BlockRow { span: None, ..BlockRow::new(name) };
        let basics = [
            ('.', passable("air")),
            ('#', BlockRow::new("stone")),
            ('~', BlockRow { fluid: Some(Fluid::Water), ..passable("water") }),
            ('L', BlockRow { fluid: Some(Fluid::Lava), ..passable("lava") }),
            ('F', BlockRow { hazard: Some(Hazard::Fire), ..passable("fire") }),
            ('H', BlockRow { climbable: true, ..passable("ladder") }),
        ];
        Self {
            namespace: namespace.into(),
            catalogue: None,
            legend: basics.iter().map(|(symbol, row)| (*symbol, row.names.clone())).collect(),
            rows: basics.into_iter().map(|(_, row)| row).collect(),
        }
    }

    /// Adds rows, which are tried in order and before those already there.
    ///
    /// # Panics
    /// If a span is not `low < high <= 24`, or a speed factor is not within 0.05 to 10.
    #[must_use]
    pub fn with_rows(mut self, rows: impl IntoIterator<Item = BlockRow>) -> Self {
        let check = |row: &BlockRow| {
            assert!(row.span.is_none_or(BlockRow::is_valid_span), "bad span for {}", row.names);
            let is_valid = row.speed_factor.is_none_or(|factor| SPEED_FACTORS.contains(&factor));
            assert!(is_valid, "bad speed factor for {}", row.names);
        };
        self.rows.splice(0..0, rows.into_iter().inspect(check));
        self
    }

    /// Makes the rows so far a game's own, and adds what else the game knows of its blocks.
    #[must_use]
    #[doc(hidden)]
    pub fn with_catalogue(self, catalogue: Arc<Catalogue>) -> Self {
        Self { catalogue: Some((catalogue, self.rows.len())), ..self }
    }

    /// The profiles that its game has built in.
    pub(crate) fn built_in_profiles(&self) -> &[Arc<Profile>] {
        self.catalogue.as_ref().map_or(&[], |(catalogue, _)| catalogue.profiles())
    }

    /// Says which block a character of a scene stands for.
    #[must_use]
    pub fn with_symbol(mut self, symbol: char, block: impl Into<String>) -> Self {
        self.legend.insert(symbol, block.into());
        self
    }

    /// The namespace of a block that is written with none.
    pub fn namespace(&self) -> &str {
        &self.namespace
    }

    /// Whether it knows this name, whatever the block's properties.
    pub(crate) fn describes(&self, name: &str) -> bool {
        self.entry_for(name).is_some() || self.rows.iter().any(|row| self.names_match(row, name))
    }

    /// The names that it spells out in full, with their namespaces.
    pub(crate) fn plain_names(&self) -> impl Iterator<Item = String> {
        let names = self.rows.iter().flat_map(|row| row.names.split_whitespace());
        let listed = self.catalogue.iter().flat_map(|(catalogue, _)| catalogue.names());
        names.chain(listed).filter(|name| !name.contains('*')).map(|name| {
            match name.split_once(':') {
                Some(_) => name.to_owned(),
                None => format!("{}:{name}", self.namespace),
            }
        })
    }

    pub(crate) fn legend(&self) -> &BTreeMap<char, String> {
        &self.legend
    }

    /// The first row that matches, and whether that is one of the game's own.
    pub(crate) fn row_for(&self, state: &BlockState) -> Option<(&BlockRow, bool)> {
        let index = self.rows.iter().position(|row| {
            row.when.as_ref().is_none_or(|(key, value)| state.property(key) == Some(value))
                && self.names_match(row, state.name())
        })?;
        let built_in = self.catalogue.as_ref().map_or(0, |&(_, rows)| rows);
        Some((&self.rows[index], index + built_in >= self.rows.len()))
    }

    pub(super) fn entry_for(&self, name: &str) -> Option<Entry<'_>> {
        self.catalogue.as_ref()?.0.entry(self.own_name(name)?)
    }

    /// A name without the table's namespace, if it is in that.
    fn own_name<'a>(&self, name: &'a str) -> Option<&'a str> {
        name.strip_prefix(&self.namespace)?.strip_prefix(':')
    }

    fn names_match(&self, row: &BlockRow, name: &str) -> bool {
        let own = self.own_name(name);
        row.names.split_whitespace().any(|pattern| {
            let subject = if pattern.contains(':') { Some(name) } else { own };
            subject.is_some_and(|subject| matches_pattern(pattern, subject))
        })
    }
}

fn matches_pattern(pattern: &str, name: &str) -> bool {
    let Some((head, rest)) = pattern.split_once('*') else { return pattern == name };
    let (middle, tail) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inner = name.strip_prefix(head).and_then(|name| name.strip_suffix(tail));
    let after = |inner, piece| str::split_once(inner, piece).map(|(_, after)| after);
    inner.and_then(|inner| middle.split('*').try_fold(inner, after)).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_matches_any_run_but_the_pieces_may_not_overlap() {
        for (pattern, name) in [("*_slab", "oak_slab"), ("a*", "a"), ("a*b*c", "a.b.c"), ("*", "x")]
        {
            assert!(matches_pattern(pattern, name), "{pattern} {name}");
        }
        for (pattern, name) in [("*_slab", "slab"), ("ab*ba", "aba"), ("a*c*b*d", "abcd")] {
            assert!(!matches_pattern(pattern, name), "{pattern} {name}");
        }
    }

    #[test]
    fn a_name_with_no_namespace_matches_only_in_the_tables_own() {
        let table = BlockTable::new("game").with_rows([BlockRow::new("*_slab *:pane")]);
        assert!(table.describes("game:oak_slab") && table.describes("mod:pane"));
        assert!(!table.describes("mod:oak_slab") && !table.describes("games:oak_slab"));
    }
}
