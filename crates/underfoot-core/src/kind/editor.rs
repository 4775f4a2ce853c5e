//! How a map editor's files plug into the kinds of world that have cells.

use std::fmt::Debug;
use std::path::Path;

use crate::api::NamedPlaces;
use crate::diagnostic::{Diagnostic, LoadError};
use crate::files::Files;
use crate::manifest::Manifest;

/// The class of the warning that says how a map's terrain was made out. The command prints it
/// whenever it opens such a map.
pub const CONVENTIONS: &str = "conventions";

/// A map editor whose files open as the worlds that have this `Map` and these `Rules`.
pub trait Editor<Map, Rules>: Debug + Sync {
    /// Its format of map, in words.
    fn map_format(&self) -> &'static str;

    /// The kind of world that a file is, if it is one of the editor's maps.
    fn kind_of(&self, files: &Files, path: &Path) -> Option<&'static str>;

    /// The keys of a manifest's `[[terrains]]` that it reads, and that the world does not.
    fn marks(&self) -> &'static [&'static str];

    /// Reads a map, which a manifest names unless it is opened by itself. It may add terrains.
    fn read_map(
        &self,
        files: &Files,
        path: &Path,
        manifest: Option<&Manifest>,
        rules: &mut Rules,
    ) -> Result<Map, LoadError>;
}

/// What an editor's map has beside its terrain.
#[derive(Clone, Debug, Default)]
pub struct Annotations {
    /// Its named points.
    pub places: NamedPlaces,
    /// For `inspect`.
    pub tiles: TileStacks,
    /// For `check`.
    pub notes: Vec<Diagnostic>,
}

/// An editor's tile ids for each cell of a rectangle, from the bottom layer up. The default has no
/// cells.
#[derive(Clone, Debug, Default)]
pub struct TileStacks {
    origin: [i32; 2],
    size: [u32; 2],
    /// Where each cell's tiles start in `tiles`, and then where the last cell's end.
    starts: Vec<u32>,
    tiles: Vec<u32>,
}

crate::canonical!(TileStacks { origin, size, starts, tiles });

impl TileStacks {
    /// `placed` gives each tile with its cell, from the top layer down. It is called twice.
    pub fn new<I: Iterator<Item = ([i32; 2], u32)>>(
        origin: [i32; 2],
        size: [u32; 2],
        placed: impl Fn() -> I,
    ) -> Self {
        let frame = Self { origin, size, ..Self::default() };
        let indexed = || placed().filter_map(|(cell, tile)| Some((frame.index(cell)?, tile)));
        let mut starts = vec![0; size[0] as usize * size[1] as usize + 1];
        indexed().for_each(|(index, _)| starts[index] += 1);
        // Each entry becomes the end of its stack, and goes back to the start as that is filled.
        let mut count = 0;
        for end in &mut starts {
            count += *end;
            *end = count;
        }
        let mut tiles = vec![0; count as usize];
        for (index, tile) in indexed() {
            starts[index] -= 1;
            tiles[starts[index] as usize] = tile;
        }
        Self { origin, size, starts, tiles }
    }

    fn index(&self, cell: [i32; 2]) -> Option<usize> {
        let [x, y] = [0, 1].map(|axis| cell[axis].wrapping_sub(self.origin[axis]) as u32);
        let [width, height] = self.size;
        (x < width && y < height).then(|| y as usize * width as usize + x as usize)
    }

    /// The tiles of a cell, if it is in the rectangle.
    pub fn get(&self, cell: [i32; 2]) -> Option<&[u32]> {
        let index = self.index(cell)?;
        Some(&self.tiles[self.starts[index] as usize..self.starts[index + 1] as usize])
    }
}
