//! The sectors that have been entered or scanned.

use serde::{Deserialize, Serialize};
use underfoot_core::canonical;
use underfoot_core::sim::Table;

use crate::geometry::Sector;

/// A set of sectors, as one bit in the mask of each patch of 8 by 8.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Visited {
    patches: Table<u64, u64>,
    count: u64,
}
canonical!(Visited { patches, count });

/// A sector's patch in the high bits, and its place in the patch in the low six. Keys thus sort in
/// the table's order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SectorKey(u64);

impl SectorKey {
    #[inline]
    pub(crate) fn of(sector: Sector) -> Self {
        let (x, y) = (u64::from(sector.x as u32), u64::from(sector.y as u32));
        Self((y >> 3) << 35 | (x >> 3) << 6 | (y & 7) << 3 | x & 7)
    }

    fn patch(self) -> u64 {
        self.0 >> 6
    }

    fn bit(self) -> u64 {
        1 << (self.0 & 63)
    }
}

impl Visited {
    pub(crate) fn count(&self) -> u64 {
        self.count
    }

    pub(crate) fn bytes(&self) -> usize {
        self.patches.bytes()
    }

    pub(crate) fn contains(&self, sector: Sector) -> bool {
        let key = SectorKey::of(sector);
        self.patches.get(key.patch()).is_some_and(|mask| mask & key.bit() != 0)
    }

    /// Adds sectors in the table's own order, which spares a cache miss for each.
    pub(crate) fn add(&mut self, keys: &mut [SectorKey]) {
        keys.sort_unstable();
        for key in keys {
            let mask = self.patches.get(key.patch()).copied().unwrap_or(0);
            if mask & key.bit() == 0 {
                self.patches.insert(key.patch(), mask | key.bit());
                self.count += 1;
            }
        }
    }
}
