//! Which tiles terrain and zones keep apart, known without a search.
//!
//! Each chunk's passable tiles fall into *regions*, which a zone's edge also divides. Regions that
//! touch are joined into components, once for each set of zones that some mover may cross.
//!
//! Edits never rebuild this. Closing a tile can only part what was joined, so components that
//! differ still prove that there is no route. Opening one marks the components beside it as
//! *breached*, and two breached components prove nothing. The search settles what is unproven.

use std::collections::BTreeSet;
use std::sync::Arc;

use underfoot_core::collections::UnionFind;

use crate::board::{Barriers, Bits, ChunkPos, Ground, Lens, SIDE, Tariff, ones};
use crate::coord::{Direction, Hex};
use crate::rules::FactionId;

/// The components of a map, and what edits have done to them since.
#[derive(Clone, Debug)]
pub(crate) struct Regions {
    index: Arc<Index>,
    breached: Arc<BTreeSet<(Crossing, u32)>>,
    edited: bool,
}

/// The zones that a mover may cross.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Crossing {
    None,
    Own(FactionId),
    All,
}

#[derive(Debug)]
struct Index {
    /// The ground as it was before any edit.
    ground: Ground,
    tariff: Tariff,
    /// In the order of the ground's extent.
    chunks: Vec<ChunkRegions>,
    /// For each way of crossing, each region's component.
    components: Vec<(Crossing, Vec<u32>)>,
}

#[derive(Debug, Default)]
struct ChunkRegions {
    first: u32,
    /// Set k has the tiles whose region's number within the chunk has bit k. Most chunks need none.
    digits: Box<[Bits]>,
}

impl ChunkRegions {
    /// The region of a passable tile.
    fn region(&self, tile: Hex) -> u32 {
        let digits = self.digits.iter().rev();
        self.first + digits.fold(0, |number, digit| number << 1 | u32::from(digit.contains(tile)))
    }
}

impl Regions {
    pub(crate) fn new(ground: &Ground, tariff: &Tariff) -> Self {
        let mut owners = Vec::new();
        let label = |position| label_chunk(ground, position, tariff, &mut owners);
        let chunks = ground.extent().chunks().map(label).collect();
        let (ground, tariff) = (ground.clone(), tariff.clone());
        let mut index = Index { ground, tariff, chunks, components: Vec::new() };

        let links = index.links();
        let zoned: BTreeSet<_> =
            owners.iter().flatten().map(|&owner| Crossing::Own(owner)).collect();
        let all = (!zoned.is_empty()).then_some(Crossing::All);
        for crossing in [Crossing::None].into_iter().chain(zoned).chain(all) {
            let is_open = |region: u32| match owners[region as usize] {
                Some(owner) => crossing == Crossing::All || crossing == Crossing::Own(owner),
                None => true,
            };
            let open_links = links.iter().filter(|&&(a, b)| is_open(a) && is_open(b));
            index.components.push((crossing, join(owners.len(), open_links.copied())));
        }
        Self { index: Arc::new(index), breached: Arc::default(), edited: false }
    }

    /// Whether the terrain and zones that `lens` heeds are sure to keep two tiles apart. It must
    /// be able to enter both.
    pub(crate) fn keeps_apart(&self, lens: &Lens, a: Hex, b: Hex) -> bool {
        let (crossing, components) = self.components(lens);
        let component = |tile| self.index.region(tile).map(|region| components[region as usize]);
        let is_sealed = |component: Option<u32>| {
            component.is_some_and(|component| !self.breached.contains(&(*crossing, component)))
        };
        let (a, b) = (component(a), component(b));
        a != b && (is_sealed(a) || is_sealed(b))
    }

    /// A number that was the same for all tiles joined to this one, before any edit.
    pub(crate) fn component(&self, lens: &Lens, tile: Hex) -> Option<u32> {
        self.index.region(tile).map(|region| self.components(lens).1[region as usize])
    }

    fn components(&self, lens: &Lens) -> &(Crossing, Vec<u32>) {
        let wanted = match lens.faction {
            _ if lens.barriers == Barriers::Terrain => Crossing::All,
            Some(faction) => Crossing::Own(faction),
            None => Crossing::None,
        };
        let all = &self.index.components;
        all.iter().find(|(known, _)| *known == wanted).unwrap_or(&all[0])
    }

    /// Whether tiles that are not kept apart are sure to be joined.
    pub(crate) fn is_exact(&self) -> bool {
        !self.edited
    }

    /// Takes note that a tile's terrain has changed.
    pub(crate) fn note_edit(&mut self, tile: Hex, passable: bool) {
        self.edited = true;
        if !passable || self.index.region(tile).is_some() {
            return;
        }
        for region in tile.neighbours().into_iter().filter_map(|next| self.index.region(next)) {
            for (crossing, components) in &self.index.components {
                let breach = (*crossing, components[region as usize]);
                if !self.breached.contains(&breach) {
                    Arc::make_mut(&mut self.breached).insert(breach);
                }
            }
        }
    }
}

impl Index {
    /// `None` for a tile that was not passable.
    fn region(&self, tile: Hex) -> Option<u32> {
        let chunk = &self.chunks[self.ground.extent().index(ChunkPos::of(tile))?];
        self.tariff.is_passable(self.ground.terrain(tile)?).then(|| chunk.region(tile))
    }

    /// Pairs of regions that touch.
    fn links(&self) -> Vec<(u32, u32)> {
        const FORWARD: [Direction; 3] =
            [Direction::East, Direction::SouthEast, Direction::SouthWest];
        let (extent, mut links) = (self.ground.extent(), Vec::new());
        let passable = |position| self.ground.chunk(position).passable(&self.tariff);
        for (position, regions) in extent.chunks().zip(&self.chunks) {
            let open = passable(position);
            let chunk = self.ground.chunk(position);
            if regions.digits.is_empty() {
                for direction in FORWARD {
                    let next = position.step(direction);
                    let Some(beyond) = extent.index(next).map(|index| &self.chunks[index]) else {
                        continue;
                    };
                    let touched = open.spill(direction) & passable(next);
                    let tiles = if beyond.digits.is_empty() { 1 } else { SIDE };
                    links.extend(
                        touched
                            .tiles(next)
                            .take(tiles)
                            .map(|at| (regions.first, beyond.region(at))),
                    );
                }
            } else {
                // Within a chunk, only a zone's edge parts regions that touch.
                let is_zoned = chunk.owner.is_none() && chunk.zones().next().is_some();
                let tiles = if is_zoned { open } else { open & forward_rim() };
                for tile in tiles.tiles(position) {
                    let beside = FORWARD.into_iter().filter_map(|way| self.region(tile.step(way)));
                    let own = regions.region(tile);
                    for link in beside.filter(|&other| other != own).map(|other| (own, other)) {
                        if links.last() != Some(&link) {
                            links.push(link);
                        }
                    }
                }
            }
        }
        links
    }
}

/// The tiles from which a step east, south-east or south-west leaves the chunk.
fn forward_rim() -> Bits {
    let mut rim = Bits([1 | 1 << (SIDE - 1); SIDE]);
    rim.0[SIDE - 1] = u32::MAX;
    rim
}

/// Numbers a chunk's regions, and appends the owner of each to `owners`.
fn label_chunk(
    ground: &Ground,
    position: ChunkPos,
    tariff: &Tariff,
    owners: &mut Vec<Option<FactionId>>,
) -> ChunkRegions {
    let chunk = ground.chunk(position);
    let (first, passable) = (owners.len() as u32, chunk.passable(tariff));
    let unowned = chunk.zones().fold(passable, |rest, (_, tiles)| rest & !*tiles);
    let owned = chunk.zones().map(|(owner, tiles)| (Some(owner), passable & *tiles));
    let mut digits: Vec<Bits> = Vec::new();
    for (owner, mut rest) in owned.chain([(None, unowned)]) {
        while let Some(tile) = rest.tiles(position).next() {
            let mut seed = Bits::NONE;
            seed.insert(tile);
            let region = rest.flooded_from(&seed);
            for digit in ones(owners.len() as u32 - first) {
                digits.resize(digits.len().max(digit + 1), Bits::NONE);
                digits[digit] |= region;
            }
            owners.push(owner);
            rest = rest & !region;
        }
    }
    ChunkRegions { first, digits: digits.into() }
}

/// For each of `count` items, the least item that links join it to.
fn join(count: usize, links: impl Iterator<Item = (u32, u32)>) -> Vec<u32> {
    let mut sets = UnionFind::new(count);
    links.for_each(|(a, b)| sets.join(a, b));
    sets.into_roots()
}
