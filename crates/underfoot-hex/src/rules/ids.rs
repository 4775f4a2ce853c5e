//! The ids of vehicles, buildings, zones, terrains and factions.

use underfoot_core::sim::Canonical;

/// Names a vehicle.
pub type VehicleId = u64;

/// Names a building. Buildings and vehicles have separate ids.
pub type BuildingId = u32;

/// Names a zone. Those of the rules count from 1.
pub type ZoneId = u32;

/// Names a terrain of a world's [`Rules`](crate::Rules).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TerrainId(u8);

impl TerrainId {
    /// Ordinary ground, which every world has.
    pub const OPEN: Self = Self(0);
    /// An obstacle, which every world has.
    pub const BLOCKED: Self = Self(1);

    /// How many ids there are: a set of them fits a `u64`.
    pub(crate) const COUNT: usize = 64;
    /// Stands in for the tiles of a chunk that are not on the map.
    pub(crate) const OFF_MAP: Self = Self(Self::COUNT as u8 - 1);

    /// Rules with more terrains than ids are refused when a world is built.
    pub(crate) fn at(index: usize) -> Self {
        Self(index.min(Self::COUNT - 1) as u8)
    }

    /// Its place in [`Rules::terrains`](crate::Rules::terrains).
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }

    #[inline]
    pub(crate) const fn from_byte(byte: u8) -> Self {
        Self(byte)
    }

    pub(crate) const fn byte(self) -> u8 {
        self.0
    }

    pub(crate) const fn bit(self) -> u64 {
        1 << self.index()
    }
}

/// Names a faction of a world's [`Rules`](crate::Rules).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FactionId(u8);

impl FactionId {
    pub(crate) const COUNT: usize = 32;

    pub(crate) fn at(index: usize) -> Self {
        Self(index.min(Self::COUNT) as u8)
    }

    /// Its place in [`Rules::factions`](crate::Rules::factions).
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl Canonical for TerrainId {
    fn write(&self, bytes: &mut Vec<u8>) {
        self.0.write(bytes);
    }
}

impl Canonical for FactionId {
    #[inline]
    fn write(&self, bytes: &mut Vec<u8>) {
        self.0.write(bytes);
    }
}
