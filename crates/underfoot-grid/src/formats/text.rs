//! Maps as rows of text: a character is a cell, and a terrain's `symbols` say which it is.

use std::collections::BTreeMap;
use std::ops::Range;

use underfoot_core::LoadError;
use underfoot_core::text::TextFile;

use crate::grid::Grid;
use crate::map::Map;
use crate::rules::{Rules, TerrainId};

/// The terrain that each character marks. Of two that have it, the later one wins.
pub(super) struct Legend {
    ascii: [Option<TerrainId>; 128],
    all: BTreeMap<char, TerrainId>,
}

impl Legend {
    pub(super) fn of(rules: &Rules) -> Self {
        let terrains = rules.terrains.iter().enumerate();
        let marks = terrains.flat_map(|(index, terrain)| {
            terrain.symbols.chars().map(move |symbol| (symbol, TerrainId::at(index)))
        });
        let all: BTreeMap<_, _> = marks.collect();
        Self { ascii: std::array::from_fn(|byte| all.get(&char::from(byte as u8)).copied()), all }
    }

    fn terrain(&self, symbol: char) -> Option<TerrainId> {
        self.ascii.get(symbol as usize).map_or_else(|| self.all.get(&symbol).copied(), |it| *it)
    }

    /// Appends the cells of a row that starts at a byte of a file, and says how many it has.
    pub(super) fn read_row(
        &self,
        file: &TextFile,
        row: &str,
        start: usize,
        cells: &mut Vec<TerrainId>,
    ) -> Result<usize, LoadError> {
        let before = cells.len();
        for (at, symbol) in row.char_indices() {
            cells.push(self.terrain(symbol).ok_or_else(|| {
                let known: String = self.all.keys().take(80).collect();
                let message =
                    format!("`{symbol}` is not a tile: the terrains' symbols are `{known}`");
                file.error("grid", start + at..start + at + symbol.len_utf8(), message)
            })?);
        }
        Ok(cells.len() - before)
    }
}

/// The lines that are not blank, trimmed, each with its place.
pub(super) fn lines(file: &TextFile) -> impl Iterator<Item = (&str, Range<usize>)> {
    trimmed_lines(file, char::is_whitespace)
}

fn trimmed_lines(
    file: &TextFile,
    is_margin: impl Fn(char) -> bool,
) -> impl Iterator<Item = (&str, Range<usize>)> {
    let placed = file.text().split(['\n', '\r']).scan(0, move |next, line| {
        let rest = line.trim_start_matches(&is_margin);
        let (start, text) = (*next + line.len() - rest.len(), rest.trim_end_matches(&is_margin));
        *next += line.len() + 1;
        Some((text, start..start + text.len()))
    });
    placed.filter(|(text, _)| !text.is_empty())
}

/// Blank lines are left out, and so is space round a row unless it marks a terrain.
pub(super) fn map_of(file: &TextFile, rules: &Rules) -> Result<Map, LoadError> {
    let (legend, mut cells) = (Legend::of(rules), Vec::new());
    let (mut width, mut height) = (None, 0);
    let is_margin = |symbol: char| symbol.is_whitespace() && legend.terrain(symbol).is_none();
    for (row, span) in trimmed_lines(file, is_margin) {
        let fault = |message: String| LoadError::from(file.error("grid", span.clone(), message));
        let length = legend.read_row(file, row, span.start, &mut cells)?;
        let first = *width.get_or_insert(length);
        if length != first {
            return Err(fault(format!("this row has {length} tiles, but the first has {first}")));
        }
        height += 1;
        Grid::check_size(length, height).map_err(|error| fault(error.to_string()))?;
    }
    Map::from_cells(width.unwrap_or(0) as u32, height as u32, &cells)
        .map_err(|_| LoadError::in_file(file.path(), "the map has no rows"))
}

impl Map {
    /// Reads rows of text, in which each character is among the `symbols` of a terrain.
    pub fn from_text(text: &str, rules: &Rules) -> Result<Self, LoadError> {
        map_of(&TextFile::new("map", text), rules)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Terrain;

    #[test]
    fn a_space_is_a_margin_unless_it_marks_a_terrain() {
        let mut rules = Rules::default();
        assert_eq!(Map::from_text("\n  .#\r\n  #. \n", &rules).unwrap().frame().size(), [2, 2]);
        rules.add_terrain(Terrain::new("floor", 1.0).symbols(" é"));
        assert_eq!(Map::from_text(" é \n   \n", &rules).unwrap().frame().size(), [3, 2]);
    }

    #[test]
    fn a_bad_row_is_named_with_its_place() {
        let error = |text| Map::from_text(text, &Rules::default()).unwrap_err().to_string();
        assert_eq!(error("..\n.x"), "map:2:2: `x` is not a tile: the terrains' symbols are `#.@`");
        assert_eq!(error("..\n."), "map:2:1: this row has 1 tiles, but the first has 2");
        assert!(error("\n").ends_with("the map has no rows"));
    }

    #[test]
    fn fuzz_text_maps() {
        underfoot_fuzz::text(&[".#.\n..@\n"], 500, |it| {
            Map::from_text(it, &Rules::default()).is_ok()
        });
    }
}
