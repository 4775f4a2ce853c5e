//! A painted map as the map and the terrains of each kind of world.

#[cfg(feature = "grid")]
pub(crate) mod grid;
#[cfg(feature = "hex")]
pub(crate) mod hex;

use std::path::Path;

use underfoot_core::kind::Editor;
use underfoot_core::manifest::Manifest;
use underfoot_core::{Files, LoadError};

use crate::geometry::Cells;
use crate::paint::{Ground, marks};
use crate::read::recognise;
use crate::tiled_map::TiledMap;

/// The colour of cells that have no tile.
const EMPTY_COLOUR: u32 = 0xc9_cd_d2;

/// The editor, for a kind of world to open its files with. Outside the stable API.
#[doc(hidden)]
#[derive(Debug)]
pub struct Tiled;

/// A kind of world's map, whose rules are `Rules`.
trait FromTiled<Rules>: Sized {
    const CELLS: Cells;

    /// Adds the terrains that the map needs to `rules`.
    fn from_tiled(tiled: &TiledMap, rules: &mut Rules) -> Result<Self, LoadError>;
}

impl<Map: FromTiled<Rules>, Rules> Editor<Map, Rules> for Tiled {
    fn map_format(&self) -> &'static str {
        "a Tiled map"
    }

    fn kind_of(&self, files: &Files, path: &Path) -> Option<&'static str> {
        recognise(files, path).map(Cells::kind)
    }

    fn marks(&self) -> &'static [&'static str] {
        marks::KEYS
    }

    fn read_map(
        &self,
        files: &Files,
        path: &Path,
        manifest: Option<&Manifest>,
        rules: &mut Rules,
    ) -> Result<Map, LoadError> {
        let tiled = TiledMap::read(files, path, manifest)?;
        let (found, wanted) = (tiled.map.geometry.cells().kind(), Map::CELLS.kind());
        if found == wanted {
            return Map::from_tiled(&tiled, rules);
        }
        let fault =
            tiled.fault(format_args!("this map is a {found} world, and not a {wanted} world"));
        Err(fault.remedy(manifest.map(|_| format!("write `kind = \"{found}\"`"))).into())
    }
}

/// The terrain that a ground needs.
struct Wanted {
    name: String,
    /// What it costs, as a multiple of open ground, if the rules have no terrain of this name.
    factor: Option<f64>,
}

impl TiledMap {
    /// For each entry of the palette.
    fn wanted_terrains(&self) -> impl Iterator<Item = Wanted> {
        self.painting.palette.iter().map(|&ground| {
            let (name, factor) = match ground {
                Ground::Empty => ("empty".to_owned(), None),
                Ground::Open => ("open".to_owned(), None),
                Ground::Blocked => ("blocked".to_owned(), None),
                Ground::Terrain(index) => (self.terrains[index].clone(), None),
                Ground::Costing { thousandths } => {
                    let factor = f64::from(thousandths) / 1000.0;
                    (format!("cost {factor}"), Some(factor))
                }
            };
            Wanted { name, factor }
        })
    }

    /// The entry of the palette that a cell has, if it is on the map.
    pub(crate) fn ground_at(&self, cell: [i32; 2]) -> Option<usize> {
        self.map.bounds.index(cell).map(|index| self.painting.cells[index].into())
    }
}
