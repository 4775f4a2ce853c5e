//! The regions of one section, and the moves that leave it.

use super::islands::{Islands, RegionId};
use crate::cell::{Bounds, Cell};
use crate::rule::moves::Spot;
use crate::rule::{Rule, Scope};
use crate::terrain::{Section, SectionPlace};

/// A spot of a section: its cell's index, and its part in the bits above that.
type Key = u32;

/// A spot's place in a tile's arrays. That of a middle is its key, and the other parts follow.
type Slot = u32;

const NO_REGION: u16 = u16::MAX;

/// A move out of a tile. The order of the fields groups them by the section that they enter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Exit {
    section: SectionPlace,
    /// The slot that it leaves while the tile is scanned, and then its place in `regions`.
    from: u32,
    to: Key,
}

#[derive(Debug, Default)]
pub(super) struct Tile {
    /// For each slot, the place of its region in `regions`. Empty if there are none.
    labels: Vec<u16>,
    /// The spots that are no middles, sorted.
    parts: Vec<Key>,
    regions: Vec<RegionId>,
    exits: Vec<Exit>,
}

impl Tile {
    /// Asks the rule for every move in a section, and adds its regions to the islands.
    pub(super) fn scan(rule: &mut Rule, place: SectionPlace, islands: &mut Islands) -> Self {
        let nodes = rule.nodes_in(place);
        if nodes.is_empty() {
            return Self::default();
        }
        let corner = place.bounds().min;
        let mut parts: Vec<_> = nodes.iter().filter(|it| it.part != 0).map(|&it| key(it)).collect();
        parts.sort_unstable();
        let runs = vec![(0, 0); Section::CELLS + parts.len()];
        let (mut moves, mut exits) = (Moves { runs, ..Moves::default() }, Vec::new());
        for spot in nodes {
            let Some(from) = slot(&parts, key(spot)) else { continue };
            let first = moves.ends.len() as u32;
            rule.moves_in(Scope::Connecting, spot, |step| {
                let (section, to) = (SectionPlace::of(step.to), key(step.spot()));
                if section == place {
                    moves.ends.extend(slot(&parts, to));
                } else {
                    exits.push(Exit { section, from, to });
                }
            });
            moves.nodes.push(from);
            moves.runs[from as usize] = (first, moves.ends.len() as u32);
        }

        let (labels, bounds) = moves.label(corner, &parts);
        let regions: Vec<_> = bounds.into_iter().map(|bounds| islands.add(bounds)).collect();
        for &node in &moves.nodes {
            let from = labels[node as usize];
            for to in
                moves.from(node).iter().map(|&to| labels[to as usize]).filter(|&to| to != from)
            {
                islands.link(regions[from as usize], regions[to as usize]);
            }
        }
        for exit in &mut exits {
            exit.from = labels[exit.from as usize].into();
        }
        exits.sort_unstable();
        exits.dedup();
        exits.shrink_to_fit();
        Self { labels, parts, regions, exits }
    }

    pub(super) fn regions(&self) -> &[RegionId] {
        &self.regions
    }

    /// The region of one of its spots, if that is a node.
    pub(super) fn region(&self, spot: Spot) -> Option<RegionId> {
        self.region_at(key(spot))
    }

    fn region_at(&self, key: Key) -> Option<RegionId> {
        self.regions.get(*self.labels.get(slot(&self.parts, key)? as usize)? as usize).copied()
    }

    /// Links its regions to those that its moves enter in another tile.
    pub(super) fn link_into(&self, place: SectionPlace, other: &Self, islands: &mut Islands) {
        let first = self.exits.partition_point(|exit| exit.section < place);
        for exit in self.exits[first..].iter().take_while(|exit| exit.section == place) {
            if let Some(to) = other.region_at(exit.to) {
                islands.link(self.regions[exit.from as usize], to);
            }
        }
    }

    /// Each region's cell that is nearest a goal, after its squared distance, the nearest first.
    pub(super) fn nearest_of_each_region(
        &self,
        place: SectionPlace,
        goal: Cell,
    ) -> Vec<(u64, Cell)> {
        let mut nearest = vec![None; self.regions.len()];
        for (cell, &label) in place.bounds().cells().zip(&self.labels) {
            if let Some(best) = nearest.get_mut(label as usize) {
                let candidate = (cell.distance_squared(goal), cell);
                *best = Some(best.map_or(candidate, |best| candidate.min(best)));
            }
        }
        let mut nearest: Vec<_> = nearest.into_iter().flatten().collect();
        nearest.sort_unstable();
        nearest
    }

    pub(super) fn bytes(&self) -> usize {
        let regions = self.regions.len() * Islands::BYTES_PER_REGION;
        let slots = size_of_val(&*self.labels) + size_of_val(&*self.parts);
        size_of::<Self>() + slots + size_of_val(&*self.exits) + regions
    }
}

fn key(Spot { cell, part }: Spot) -> Key {
    (Section::index(cell) + usize::from(part) * Section::CELLS) as Key
}

#[inline]
fn slot(parts: &[Key], key: Key) -> Option<Slot> {
    if (key as usize) < Section::CELLS {
        return Some(key);
    }
    Some((Section::CELLS + parts.binary_search(&key).ok()?) as Slot)
}

/// The moves within one section.
#[derive(Default)]
struct Moves {
    nodes: Vec<Slot>,
    /// Where each slot's moves start and stop in `ends`.
    runs: Vec<(u32, u32)>,
    ends: Vec<Slot>,
}

impl Moves {
    fn from(&self, slot: Slot) -> &[Slot] {
        let (first, end) = self.runs[slot as usize];
        &self.ends[first as usize..end as usize]
    }

    /// Floods along the moves that can be undone. Returns each slot's label and each label's box.
    fn label(&self, corner: Cell, parts: &[Key]) -> (Vec<u16>, Vec<Bounds>) {
        let (mut labels, mut boxes) = (vec![NO_REGION; self.runs.len()], Vec::new());
        let bounds_of = |slot: Slot| {
            let key =
                (slot as usize).checked_sub(Section::CELLS).map_or(slot, |index| parts[index]);
            Bounds::of(Section::cell(corner, key as usize % Section::CELLS))
        };
        let mut pending = Vec::new();
        for &seed in &self.nodes {
            if labels[seed as usize] != NO_REGION {
                continue;
            }
            let (label, mut bounds) = (boxes.len() as u16, bounds_of(seed));
            labels[seed as usize] = label;
            pending.push(seed);
            while let Some(slot) = pending.pop() {
                bounds = bounds.joined(bounds_of(slot));
                for &next in self.from(slot) {
                    if labels[next as usize] == NO_REGION && self.from(next).contains(&slot) {
                        labels[next as usize] = label;
                        pending.push(next);
                    }
                }
            }
            boxes.push(bounds);
        }
        (labels, boxes)
    }
}
