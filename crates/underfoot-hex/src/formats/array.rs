//! Maps that a caller gives as a flat array.

use underfoot_core::{LoadError, TerrainArray};

use crate::map::Map;
use crate::rules::{Rules, TerrainId};

/// The map of an array whose palette names terrains of `rules`.
pub(crate) fn map_of_array(array: &TerrainArray<'_>, rules: &Rules) -> Result<Map, LoadError> {
    let [width, height] = array.validate()?;
    let names: Vec<_> = rules.terrains.iter().map(|terrain| terrain.name.as_str()).collect();
    let palette = array.look_up(|name| {
        let index = names.iter().position(|known| *known == name);
        let unknown =
            || format!("there is no terrain `{name:.80}`; there are {}", names.join(", "));
        index.map(TerrainId::at).ok_or_else(unknown)
    })?;
    let mut cells = array.cells.iter();
    let map = Map::rectangle(width, height, |_, row| {
        for (tile, &cell) in row.iter_mut().zip(&mut cells) {
            *tile = palette[usize::from(cell)];
        }
    });
    map.map_err(|error| TerrainArray::fault("size", error))
}
