//! Which tiles have a vehicle on them.

use triomphe::Arc;

use super::bits::Bits;
use super::chunk::{ChunkPos, Extent};
use super::grid::Grid;
use crate::coord::Hex;

/// The chunks along one side of a [`District`].
const DISTRICT_SIDE: i16 = 4;
const DISTRICT_CHUNKS: usize = (DISTRICT_SIDE * DISTRICT_SIDE) as usize;

/// The vehicles of a few chunks. Vehicles move every tick, so the unit of copying is large and
/// flat, and crossing into another chunk allocates nothing.
#[derive(Clone, Debug, Default)]
#[repr(C)] // Keeps the small fields in one cache line with the reference count.
struct District {
    /// The tiles with more than one vehicle, sorted, each with how many more.
    stacked: Vec<(Hex, u32)>,
    occupied_tiles: [u16; DISTRICT_CHUNKS],
    occupied: [Bits; DISTRICT_CHUNKS],
}

/// How many vehicles stand on each tile.
#[derive(Clone, Debug)]
pub(super) struct Traffic {
    districts: Grid<Option<Arc<District>>>,
    district_count: usize,
}

/// A chunk's district, and its index there.
#[inline]
fn locate(chunk: ChunkPos) -> (ChunkPos, usize) {
    let (x, y) = (chunk.x.div_euclid(DISTRICT_SIDE), chunk.y.div_euclid(DISTRICT_SIDE));
    let index =
        chunk.y.rem_euclid(DISTRICT_SIDE) * DISTRICT_SIDE + chunk.x.rem_euclid(DISTRICT_SIDE);
    (ChunkPos { x, y }, index as usize)
}

impl Traffic {
    pub(super) fn new(chunks: Extent) -> Self {
        let extent = Extent { min: locate(chunks.min).0, max: locate(chunks.max).0 };
        Self { districts: Grid::new(extent, &None), district_count: 0 }
    }

    pub(super) fn bytes(&self) -> usize {
        self.district_count * size_of::<District>()
    }

    pub(super) fn is_stacked(&self, tile: Hex) -> bool {
        let district = self.districts.get(locate(ChunkPos::of(tile)).0).and_then(Option::as_ref);
        district.is_some_and(|district| district.find_stack(tile).is_ok())
    }

    /// The occupied tiles of a chunk, if there are any.
    #[inline]
    pub(super) fn occupied(&self, chunk: ChunkPos) -> Option<&Bits> {
        let (district, index) = locate(chunk);
        let district = self.districts.get(district)?.as_ref()?;
        (district.occupied_tiles[index] > 0).then(|| &district.occupied[index])
    }

    #[inline]
    pub(super) fn add(&mut self, tile: Hex) {
        let (district, index) = locate(ChunkPos::of(tile));
        let Some(slot) = self.districts.get_mut(district) else { return };
        self.district_count += usize::from(slot.is_none());
        let district = Arc::make_mut(slot.get_or_insert_default());
        if !district.occupied[index].contains(tile) {
            district.occupied[index].insert(tile);
            district.occupied_tiles[index] += 1;
            return;
        }
        match district.find_stack(tile) {
            Ok(stack) => district.stacked[stack].1 += 1,
            Err(stack) => district.stacked.insert(stack, (tile, 1)),
        }
    }

    #[inline]
    pub(super) fn remove(&mut self, tile: Hex) {
        let (district, index) = locate(ChunkPos::of(tile));
        let Some(Some(district)) = self.districts.get_mut(district) else { return };
        let district = Arc::make_mut(district);
        match district.find_stack(tile) {
            Ok(stack) if district.stacked[stack].1 > 1 => district.stacked[stack].1 -= 1,
            Ok(stack) => _ = district.stacked.remove(stack),
            Err(_) if district.occupied[index].contains(tile) => {
                district.occupied[index].remove(tile);
                district.occupied_tiles[index] -= 1;
            }
            Err(_) => {}
        }
    }
}

impl District {
    #[inline]
    fn find_stack(&self, tile: Hex) -> Result<usize, usize> {
        let key = |tile: Hex| u32::from(tile.x as u16) << 16 | u32::from(tile.y as u16);
        self.stacked.binary_search_by_key(&key(tile), |(stacked, _)| key(*stacked))
    }
}
