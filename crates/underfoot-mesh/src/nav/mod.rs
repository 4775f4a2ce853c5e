//! The navigation mesh: baked tiles joined into one ground, and the questions that need no search.

mod ground;
mod locate;
mod passages;
mod ray;
mod tile;

pub(crate) use self::ground::{Edge, Ground};
pub(crate) use self::locate::Site;
pub(crate) use self::passages::{Passage, Reach};
pub(crate) use self::tile::{
    Layer, Seam, TILE, TILE_SHIFT, Tile, TileEdge, TileGrid, TilePolygon, TileShape,
};
