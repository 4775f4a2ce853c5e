//! Which tiles terrain and zones keep apart, known without a search.
//!
//! Each chunk's passable tiles fall into *regions*, which a zone's edge also divides. Regions that
//! touch are joined into components, once for each set of zones that some mover may cross.
//!
//! Edits never rebuild this. Closing a tile can only split a component, so different components
//! still prove that there is no route. Opening a tile marks the components beside it as *opened*:
//! two such may now be joined, and a search has to decide.

use std::collections::BTreeSet;
use std::sync::Arc;

use underfoot_core::collections::UnionFind;

use crate::board::{Barriers, Bitboard, ChunkPos, CostTable, Ground, MoverView, SIDE, ones};
use crate::coord::{Direction, Hex};
use crate::rules::FactionId;

/// The components of a map, and what edits have done to them since.
#[derive(Clone, Debug)]
pub(crate) struct Regions {
    index: Arc<Index>,
    opened: Arc<BTreeSet<(Crossing, u32)>>,
    edited: bool,
    /// Whether the zones are not as they were, so that only terrain is known to part tiles.
    rezoned: bool,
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
    cost_table: CostTable,
    /// In the order of the ground's extent.
    chunks: Vec<ChunkRegions>,
    /// For each way of crossing, each region's component.
    components: Vec<(Crossing, Vec<u32>)>,
}

#[derive(Debug, Default)]
struct ChunkRegions {
    first: u32,
    /// Each tile's region within the chunk, as bit planes: set k has the tiles whose region number
    /// has bit k. A chunk with one region needs none.
    bit_planes: Box<[Bitboard]>,
}

impl ChunkRegions {
    /// The region of a passable tile.
    fn region(&self, tile: Hex) -> u32 {
        let bit_planes = self.bit_planes.iter().rev();
        self.first
            + bit_planes.fold(0, |number, plane| number << 1 | u32::from(plane.contains(tile)))
    }
}

impl Regions {
    pub(crate) fn new(ground: &Ground, cost_table: &CostTable) -> Self {
        let mut owners = Vec::new();
        let label = |position| label_chunk(ground, position, cost_table, &mut owners);
        let chunks = ground.extent().chunks().map(label).collect();
        let (ground, cost_table) = (ground.clone(), cost_table.clone());
        let mut index = Index { ground, cost_table, chunks, components: Vec::new() };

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
        Self { index: Arc::new(index), opened: Arc::default(), edited: false, rezoned: false }
    }

    /// Whether terrain and zones are sure to separate two tiles. The mover must be able to enter
    /// both.
    pub(crate) fn keeps_apart(&self, board: &MoverView, a: Hex, b: Hex) -> bool {
        let (crossing, components) = self.components(board);
        let component = |tile| self.index.region(tile).map(|region| components[region as usize]);
        let is_intact = |component: Option<u32>| {
            component.is_some_and(|component| !self.opened.contains(&(*crossing, component)))
        };
        let (a, b) = (component(a), component(b));
        a != b && (is_intact(a) || is_intact(b))
    }

    /// The id of a tile's connected component, as it was before any edit.
    pub(crate) fn component(&self, board: &MoverView, tile: Hex) -> Option<u32> {
        self.index.region(tile).map(|region| self.components(board).1[region as usize])
    }

    fn components(&self, board: &MoverView) -> &(Crossing, Vec<u32>) {
        let wanted = match board.faction {
            _ if board.barriers == Barriers::Terrain || self.rezoned => Crossing::All,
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

    pub(crate) fn note_new_zones(&mut self) {
        (self.edited, self.rezoned) = (true, true);
    }

    /// Takes note that a tile's terrain has changed.
    pub(crate) fn note_edit(&mut self, tile: Hex, passable: bool) {
        self.edited = true;
        if !passable || self.index.region(tile).is_some() {
            return;
        }
        for region in tile.neighbours().into_iter().filter_map(|next| self.index.region(next)) {
            for (crossing, components) in &self.index.components {
                let key = (*crossing, components[region as usize]);
                if !self.opened.contains(&key) {
                    Arc::make_mut(&mut self.opened).insert(key);
                }
            }
        }
    }
}

impl Index {
    /// `None` for a tile that was not passable.
    fn region(&self, tile: Hex) -> Option<u32> {
        let chunk = &self.chunks[self.ground.extent().index(ChunkPos::of(tile))?];
        self.cost_table.is_passable(self.ground.terrain(tile)?).then(|| chunk.region(tile))
    }

    /// Pairs of regions that touch.
    fn links(&self) -> Vec<(u32, u32)> {
        const FORWARD: [Direction; 3] =
            [Direction::East, Direction::SouthEast, Direction::SouthWest];
        let (extent, mut links) = (self.ground.extent(), Vec::new());
        let passable = |position| self.ground.chunk(position).passable(&self.cost_table);
        for (position, regions) in extent.chunks().zip(&self.chunks) {
            let open = passable(position);
            let chunk = self.ground.chunk(position);
            if regions.bit_planes.is_empty() {
                for direction in FORWARD {
                    let next = position.step(direction);
                    let Some(beyond) = extent.index(next).map(|index| &self.chunks[index]) else {
                        continue;
                    };
                    let touched = open.step_into_next(direction) & passable(next);
                    let tiles = if beyond.bit_planes.is_empty() { 1 } else { SIDE };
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
                let tiles = if is_zoned { open } else { open & forward_border() };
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
fn forward_border() -> Bitboard {
    let mut border = Bitboard([1 | 1 << (SIDE - 1); SIDE]);
    border.0[SIDE - 1] = u32::MAX;
    border
}

/// Numbers a chunk's regions, and appends the owner of each to `owners`.
fn label_chunk(
    ground: &Ground,
    position: ChunkPos,
    cost_table: &CostTable,
    owners: &mut Vec<Option<FactionId>>,
) -> ChunkRegions {
    let chunk = ground.chunk(position);
    let (first, passable) = (owners.len() as u32, chunk.passable(cost_table));
    let unowned = chunk.zones().fold(passable, |rest, (_, tiles)| rest & !*tiles);
    let owned = chunk.zones().map(|(owner, tiles)| (Some(owner), passable & *tiles));
    let mut bit_planes: Vec<Bitboard> = Vec::new();
    for (owner, mut rest) in owned.chain([(None, unowned)]) {
        while let Some(tile) = rest.tiles(position).next() {
            let mut seed = Bitboard::NONE;
            seed.insert(tile);
            let region = rest.flooded_from(&seed);
            for plane in ones(owners.len() as u32 - first) {
                bit_planes.resize(bit_planes.len().max(plane + 1), Bitboard::NONE);
                bit_planes[plane] |= region;
            }
            owners.push(owner);
            rest = rest & !region;
        }
    }
    ChunkRegions { first, bit_planes: bit_planes.into() }
}

/// For each of `count` items, the least item that links join it to.
fn join(count: usize, links: impl Iterator<Item = (u32, u32)>) -> Vec<u32> {
    let mut sets = UnionFind::new(count);
    links.for_each(|(a, b)| sets.join(a, b));
    sets.into_roots()
}
