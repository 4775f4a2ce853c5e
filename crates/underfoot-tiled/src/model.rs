//! What a Tiled map says that can matter to movement, whichever syntax it was in.
//!
//! Positions are in pixels, and a [`Vector2`]'s `z` is Tiled's y.

use std::collections::BTreeMap;
use std::path::PathBuf;

use underfoot_core::kind::TileStacks;
use underfoot_core::vector::Vector2;

use crate::geometry::{Bounds, Geometry};

/// The bits of a global tile id that are not flips or turns.
pub(crate) const WITHOUT_FLIPS: u32 = 0x0fff_ffff;

#[derive(Debug)]
pub(crate) struct Map {
    pub(crate) path: PathBuf,
    pub(crate) geometry: Geometry,
    /// Of an infinite map, the rectangle round its tiles.
    pub(crate) bounds: Bounds,
    pub(crate) tilesets: Tilesets,
    /// From the bottom up. A group comes just before its members.
    pub(crate) layers: Vec<Layer>,
}

impl Map {
    pub(crate) fn tile_stacks(&self) -> TileStacks {
        let chunks = || self.layers.iter().flat_map(|layer| &layer.chunks);
        TileStacks::new(self.bounds.origin, self.bounds.size, || {
            chunks().rev().flat_map(Chunk::cells)
        })
    }
}

/// A tile layer, which has chunks; an object layer, which has objects; or a group.
#[derive(Debug, Default)]
pub(crate) struct Layer {
    pub(crate) label: Label,
    /// The index of its group.
    pub(crate) parent: Option<usize>,
    /// Its groups' offsets are included.
    pub(crate) offset: Vector2,
    pub(crate) chunks: Vec<Chunk>,
    pub(crate) objects: Vec<Object>,
}

/// A rectangle of a tile layer. A finite layer has one.
#[derive(Debug)]
pub(crate) struct Chunk {
    pub(crate) bounds: Bounds,
    /// Global ids without their flips, row by row; 0 for no tile.
    pub(crate) tiles: Vec<u32>,
}

impl Chunk {
    /// Each cell that has a tile, with its global id.
    pub(crate) fn cells(&self) -> impl Iterator<Item = ([i32; 2], u32)> {
        self.bounds.cells().zip(self.tiles.iter().copied()).filter(|&(_, tile)| tile != 0)
    }
}

/// What an author can write on a layer, a tile, an object or a Wang terrain.
#[derive(Clone, Debug, Default)]
pub(crate) struct Label {
    pub(crate) name: String,
    pub(crate) class: String,
    /// Values by [`folded`] name. A member of a class goes by its own name.
    pub(crate) properties: BTreeMap<String, String>,
}

/// A name in lower case and with only its letters and digits, so `moveCost` is `move_cost`.
pub(crate) fn folded(name: &str) -> String {
    name.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Object {
    pub(crate) label: Label,
    pub(crate) position: Vector2,
    pub(crate) size: Vector2,
    /// Clockwise, about `position`.
    pub(crate) degrees: f64,
    pub(crate) shape: Shape,
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Shape {
    #[default]
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    Text,
    Polygon(Vec<Vector2>),
    Polyline(Vec<Vector2>),
    Tile {
        tile: TileId,
        /// Left to right, and top to bottom.
        flipped: [bool; 2],
    },
}

/// A tile, by the index of its tileset and its id there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TileId {
    pub(crate) set: usize,
    pub(crate) local: u32,
}

/// The tilesets of a map and of its templates. The first is empty, for ids that are in no other.
#[derive(Debug)]
pub(crate) struct Tilesets {
    pub(crate) all: Vec<Tileset>,
    /// The index of each of the map's own, by its first global id.
    pub(crate) first_ids: BTreeMap<u32, usize>,
}

impl Default for Tilesets {
    fn default() -> Self {
        Self { all: vec![Tileset::default()], first_ids: BTreeMap::new() }
    }
}

impl Tilesets {
    pub(crate) fn resolve(&self, global: u32) -> TileId {
        let (first, set) = self.first_ids.range(..=global).next_back().unwrap_or((&0, &0));
        TileId { set: *set, local: global - first }
    }

    /// What a tileset says of a tile, if anything.
    pub(crate) fn tile(&self, id: TileId) -> Option<&Tile> {
        self.all[id.set].tiles.get(&id.local)
    }

    /// The Wang terrains that a tile has most of.
    pub(crate) fn wang_of(&self, id: TileId) -> impl Iterator<Item = &Label> {
        let indices = self.tile(id).into_iter().flat_map(|tile| &tile.wang);
        indices.map(move |&index| &self.all[id.set].wang[index])
    }
}

#[derive(Debug, Default)]
pub(crate) struct Tileset {
    pub(crate) name: String,
    pub(crate) tile_size: Vector2,
    /// How far a tile is drawn from where it is placed.
    pub(crate) offset: Vector2,
    /// The point of a tile object that its position gives, as a share of its size.
    pub(crate) anchor: Option<Vector2>,
    pub(crate) tiles: BTreeMap<u32, Tile>,
    /// The terrains of all its Wang sets.
    pub(crate) wang: Vec<Label>,
}

#[derive(Debug, Default)]
pub(crate) struct Tile {
    pub(crate) label: Label,
    /// That of its own image, if it has one.
    pub(crate) size: Option<Vector2>,
    /// Its collision shapes, from its top left.
    pub(crate) shapes: Vec<Object>,
    /// Indices into its tileset's `wang`.
    pub(crate) wang: Vec<usize>,
}
