//! Gives each cell of a map its ground, by a manifest's marks and by the conventions.
//!
//! Layers are painted from the bottom up, so the top one that says anything wins.

mod conventions;
mod cover;
pub(crate) mod marks;
mod outline;
mod statements;

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use underfoot_core::{Diagnostic, LoadError, Location};

use self::cover::{Coverer, TooMuchWork};
use self::marks::Marks;
use self::statements::{LayerSays, Said};
use crate::model::{Chunk, Layer, Map, TileId};

/// What a cell is, before a world's rules give it a terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ground {
    /// It has no tile.
    Empty,
    Open,
    Blocked,
    /// It costs so many thousandths of what open ground does.
    Costing {
        thousandths: u32,
    },
    /// The manifest's terrain of this index.
    Terrain(usize),
}

/// What something in a map says of the cells that it covers.
#[derive(Clone, Debug)]
struct Statement {
    /// `None` leaves them as the layers below have them.
    ground: Option<Ground>,
    /// The convention by which it says so, in words; `None` if the manifest does.
    convention: Option<String>,
}

/// The ground of every cell.
#[derive(Debug)]
pub(crate) struct Painting {
    pub(crate) palette: Vec<Ground>,
    /// Indices into `palette`, row by row.
    pub(crate) cells: Vec<u8>,
    /// The conventions that were used, in words.
    pub(crate) conventions: BTreeSet<String>,
    /// The global ids of the tiles that are somewhere with nothing to describe them.
    pub(crate) undescribed: BTreeSet<u32>,
    /// A warning for each mark that is nowhere in the map.
    pub(crate) unused_marks: Vec<Diagnostic>,
}

impl Painting {
    pub(crate) fn new(map: &Map, marks: &Marks) -> Result<Self, LoadError> {
        let mut painter = Painter {
            map,
            marks,
            cells: vec![Cell::default(); map.bounds.area() as usize],
            coverer: Coverer::new(map.geometry.lattice(), map.bounds),
            tiles_say: BTreeMap::new(),
            painting: Self {
                palette: Vec::new(),
                cells: Vec::new(),
                conventions: BTreeSet::new(),
                undescribed: BTreeSet::new(),
                unused_marks: marks.unused.clone(),
            },
        };
        let mut layers = map.layers.iter().zip(LayerSays::all(map, marks));
        let result = layers.try_for_each(|(layer, says)| painter.paint(layer, &says));
        result.and_then(|()| painter.finish()).map_err(|message| {
            Diagnostic::error("tiled", message).located(Location::file(&map.path)).into()
        })
    }

    /// Row by row.
    pub(crate) fn grounds(&self) -> impl Iterator<Item = Ground> {
        self.cells.iter().map(|&index| self.palette[usize::from(index)])
    }

    fn index_of(&mut self, ground: Ground) -> Result<u8, String> {
        let index = self.palette.iter().position(|&known| known == ground).unwrap_or_else(|| {
            self.palette.push(ground);
            self.palette.len() - 1
        });
        u8::try_from(index).map_err(|_| "the map has more than 256 costs and terrains".to_owned())
    }

    /// The index of the ground that a statement gives, with a note of its convention.
    fn take(&mut self, statement: Statement) -> Result<Option<u8>, String> {
        self.conventions.extend(statement.convention);
        statement.ground.map(|ground| self.index_of(ground)).transpose()
    }
}

#[derive(Clone, Copy, Default)]
struct Cell {
    ground: Option<u8>,
    /// Whether it has a tile in a layer that is not for collisions.
    has_tile: bool,
    is_final: bool,
}

impl Cell {
    fn paint(&mut self, ground: Option<u8>, layer: &LayerSays) {
        if ground.is_some() && !self.is_final {
            self.ground = ground;
            // Authors put a collision layer at the bottom to hide it, not to bridge it.
            self.is_final = layer.is_collision && !self.has_tile;
        }
    }
}

struct Painter<'a> {
    map: &'a Map,
    marks: &'a Marks,
    cells: Vec<Cell>,
    coverer: Coverer,
    tiles_say: BTreeMap<TileId, Said>,
    painting: Painting,
}

impl Painter<'_> {
    fn paint(&mut self, layer: &Layer, says: &LayerSays) -> Result<(), String> {
        let (map, marks) = (self.map, self.marks);
        let mut grounds = FxHashMap::default();
        for (cell, global) in layer.chunks.iter().flat_map(Chunk::cells) {
            let Some(index) = map.bounds.index(cell) else { continue };
            let ground = if let Some(&known) = grounds.get(&global) {
                known
            } else {
                let ground = self.ground_of(global, says)?;
                *grounds.entry(global).or_insert(ground)
            };
            self.cells[index].paint(ground, says);
            self.cells[index].has_tile |= !says.is_collision;
        }
        for object in &layer.objects {
            let statement = says.for_object(object, marks, |tile| self.tile_says(tile).clone());
            let ground = statement.map(|it| self.painting.take(it)).transpose()?.flatten();
            if ground.is_none() {
                continue;
            }
            for outline in outline::outlines(map, object, layer.offset) {
                let covered = self.coverer.cover(&outline, |cell| {
                    if let Some(index) = map.bounds.index(cell) {
                        self.cells[index].paint(ground, says);
                    }
                });
                covered.map_err(|TooMuchWork| {
                    format!("the shapes in `{:.80}` are too many or too large", layer.label.name)
                })?;
            }
        }
        Ok(())
    }

    fn tile_says(&mut self, tile: TileId) -> &Said {
        self.tiles_say.entry(tile).or_insert_with(|| Said::of_tile(tile, self.map, self.marks))
    }

    fn ground_of(&mut self, global: u32, layer: &LayerSays) -> Result<Option<u8>, String> {
        let statement = layer.for_tile(self.tile_says(self.map.tilesets.resolve(global)));
        if statement.is_none() {
            self.painting.undescribed.insert(global);
        }
        Ok(statement.map(|it| self.painting.take(it)).transpose()?.flatten())
    }

    fn finish(mut self) -> Result<Painting, String> {
        // A map with no tiles to walk on is drawn on a picture, and all of that is ground.
        let blocked = Some(self.painting.index_of(Ground::Blocked)?);
        let has_floor = self.cells.iter().any(|cell| cell.has_tile && cell.ground != blocked);
        let usual = if has_floor { Ground::Empty } else { Ground::Open };
        let empty = self.painting.index_of(self.marks.empty.map_or(usual, Ground::Terrain))?;
        let open = self.painting.index_of(Ground::Open)?;
        let ground = |cell: &Cell| cell.ground.unwrap_or(if cell.has_tile { open } else { empty });
        Ok(Painting { cells: self.cells.iter().map(ground).collect(), ..self.painting })
    }
}
