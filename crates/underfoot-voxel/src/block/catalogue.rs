//! A game's own data on its blocks and creatures, which is built into the game's crate.
//!
//! The blocks are text in three sections. A line is parsed only when a terrain first meets its block.
//!
//! | section | a line has |
//! |---|---|
//! | `[shapes]` | boxes, each as six numbers in 32nds of a block; or `-` for none |
//! | `[families]` | the default properties; those that decide the shape, each with its values (`/` joins two spellings of one); and the shape of each choice of those, the last varying fastest |
//! | `[blocks]` | a name, in sorted order; its family; its hardness; any of `falls`, `harms` and `platform` |
//!
//! Shapes and families are numbered by their lines, from 0.

use std::fmt;
use std::sync::Arc;

use super::cuboid::Cuboid;
use super::state::BlockState;
use crate::profile::Profile;

/// What a game knows of its blocks beyond a table's rows, and its built-in profiles. Like the code,
/// it is part of the rules, so no fingerprint covers it.
#[doc(hidden)]
#[derive(PartialEq)]
pub struct Catalogue {
    shapes: Vec<&'static str>,
    families: Vec<&'static str>,
    blocks: Vec<(&'static str, &'static str)>,
    profiles: Vec<Arc<Profile>>,
}

impl Catalogue {
    /// A catalogue of the blocks in `text`, whose names have no namespace.
    pub fn new(text: &'static str, profiles: Vec<Profile>) -> Self {
        let mut lines = text.lines();
        let mut until = |end: &str| lines.by_ref().take_while(|it| *it != end).collect::<Vec<_>>();
        until("[shapes]");
        let (shapes, families) = (until("[families]"), until("[blocks]"));
        let blocks = lines.filter_map(|line| line.split_once(' ')).collect();
        Self { shapes, families, blocks, profiles: profiles.into_iter().map(Arc::new).collect() }
    }

    pub(crate) fn profiles(&self) -> &[Arc<Profile>] {
        &self.profiles
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.blocks.iter().map(|&(name, _)| name)
    }

    pub(super) fn entry(&self, name: &str) -> Option<Entry<'_>> {
        let index = self.blocks.binary_search_by_key(&name, |&(name, _)| name).ok()?;
        let mut words = self.blocks[index].1.splitn(3, ' ');
        let mut family = self.families.get(words.next()?.parse::<usize>().ok()?)?.split(';');
        Some(Entry {
            all_shapes: &self.shapes,
            defaults: family.next()?,
            varying: family.next()?,
            shapes: family.next()?,
            hardness: words.next()?.parse().ok()?,
            flags: words.next().unwrap_or_default(),
        })
    }
}

impl fmt::Debug for Catalogue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Catalogue").field("blocks", &self.blocks.len()).finish_non_exhaustive()
    }
}

/// One block of a catalogue, in all its states.
pub(super) struct Entry<'a> {
    all_shapes: &'a [&'static str],
    defaults: &'static str,
    varying: &'static str,
    shapes: &'static str,
    pub(super) hardness: f64,
    flags: &'static str,
}

impl Entry<'_> {
    pub(super) fn has_flag(&self, flag: &str) -> bool {
        self.flags.split(' ').any(|it| it == flag)
    }

    pub(super) fn defaults(&self) -> impl Iterator<Item = (&str, &str)> {
        pairs(self.defaults)
    }

    /// The boxes of a state. A value that the game does not have counts as the default.
    pub(super) fn boxes(&self, state: &BlockState) -> Vec<Cuboid> {
        let choice = pairs(self.varying).fold(0, |choice, (key, values)| {
            let place =
                |value| values.split('|').position(|it| it.split('/').any(|it| it == value));
            let default = || place(self.defaults().find(|it| it.0 == key)?.1);
            let place = state.property(key).and_then(place).or_else(default);
            choice * values.split('|').count() + place.unwrap_or(0)
        });
        let shape = self.shapes.split(' ').nth(choice).and_then(|it| it.parse::<usize>().ok());
        let line = shape.and_then(|shape| self.all_shapes.get(shape)).unwrap_or(&"");
        line.split(' ').filter_map(cuboid).collect()
    }
}

fn pairs(list: &str) -> impl Iterator<Item = (&str, &str)> {
    list.split(',').filter_map(|it| it.split_once('='))
}

fn cuboid(text: &str) -> Option<Cuboid> {
    let mut numbers = text.split(',').map(|it| it.parse().ok());
    let mut corner = || Some([numbers.next()??, numbers.next()??, numbers.next()??]);
    Some(Cuboid { low: corner()?, high: corner()? })
}
