//! Links that have found ground at both ends, and the islands that they join.

use std::sync::Arc;

use underfoot_core::vector::Vector;

use super::ground::Ground;
use super::locate::Site;
use crate::bake::leaps::Leap;
use crate::groups::Groups;
use crate::rules::Link;

/// A link in one direction.
#[derive(Clone, Debug)]
pub(crate) struct Passage {
    pub from: Site,
    pub to: Site,
    pub kind: Arc<str>,
    /// The id of the game's link.
    pub id: Option<u64>,
    pub cost: f64,
    pub seconds: f64,
}

impl Passage {
    pub(crate) fn of_leaps<'a>(
        ground: &Ground,
        leaps: impl Iterator<Item = &'a Leap>,
        speed: f64,
    ) -> Vec<Self> {
        let kinds = ["jump", "drop"].map(Arc::from);
        let passage = |leap: &Leap| {
            let (from, to) = (ground.under(leap.from)?, ground.under(leap.to)?);
            let run: Vector = leap.to - leap.from;
            // It costs a little more than its time, so that nobody leaps to save a few centimetres.
            let length = run.level().length() + run.y.abs();
            let kind = Arc::clone(&kinds[usize::from(leap.is_drop)]);
            Some(Self {
                from,
                to,
                kind,
                id: None,
                cost: length + ground.headroom / 2.0,
                seconds: run.length() / speed,
            })
        };
        leaps.filter_map(passage).collect()
    }

    /// One for each way that a link leads, between the sites that its ends have snapped to.
    pub(crate) fn of_link(
        ground: &Ground,
        id: u64,
        link: &Link,
        [from, to]: [Site; 2],
        speed: f64,
    ) -> Vec<Self> {
        let length = (ground.place(to) - ground.place(from)).length();
        let (cost, seconds) = (link.cost.unwrap_or(length), link.seconds.unwrap_or(length / speed));
        let forth = Self { from, to, kind: link.kind.as_str().into(), id: Some(id), cost, seconds };
        let back = (!link.one_way).then(|| Self { from: to, to: from, ..forth.clone() });
        [forth].into_iter().chain(back).collect()
    }
}

/// Which islands lead to which.
#[derive(Debug)]
pub(crate) struct Reach {
    count: usize,
    onward: Groups<u32>,
    backward: Groups<u32>,
}

impl Reach {
    pub(crate) fn new(ground: &Ground, passages: &[Passage]) -> Self {
        let mut pairs: Vec<_> =
            passages.iter().map(|it| (ground.island(it.from), ground.island(it.to))).collect();
        pairs.retain(|(from, to)| from != to);
        pairs.sort_unstable();
        pairs.dedup();
        let reversed: Vec<_> = pairs.iter().map(|&(from, to)| (to, from)).collect();
        let count = ground.islands as usize;
        Self { count, onward: Groups::new(count, &pairs), backward: Groups::new(count, &reversed) }
    }

    pub(crate) fn leads(&self, from: u32, to: u32) -> bool {
        let may = || !self.onward.get(from).is_empty() && !self.backward.get(to).is_empty();
        from == to || (may() && self.after(from)[to as usize])
    }

    /// For each island, whether this one leads to it.
    pub(crate) fn after(&self, island: u32) -> Vec<bool> {
        self.flood(island, &self.onward)
    }

    /// For each island, whether it leads to this one.
    pub(crate) fn before(&self, island: u32) -> Vec<bool> {
        self.flood(island, &self.backward)
    }

    fn flood(&self, first: u32, neighbours: &Groups<u32>) -> Vec<bool> {
        let (mut is_reached, mut pending) = (vec![false; self.count], vec![first]);
        while let Some(island) = pending.pop() {
            if !std::mem::replace(&mut is_reached[island as usize], true) {
                pending.extend(neighbours.get(island));
            }
        }
        is_reached
    }
}
