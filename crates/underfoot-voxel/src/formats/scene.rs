//! Scenes: small worlds drawn in text.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use underfoot_core::text::{TextFile, without_byte_order_mark};
use underfoot_core::{Diagnostic, LoadError, SizeError};

use crate::block::{BlockId, BlockTable};
use crate::terrain::Terrain;

const CLASS: &str = "scene";
const UNLOADED: char = '?';

/// A world drawn in text: layers from y = 0 up, separated by an empty line. A layer has one line
/// for each z, and a line one character for each x. Space at either end of a line is ignored.
///
/// The characters are those of the [`BlockTable`], `?` for an unloaded cell, and the scene's own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scene {
    name: String,
    text: String,
    legend: BTreeMap<char, String>,
}

/// One line of a layer, and where it starts in the text.
#[derive(Clone, Copy)]
struct Line<'a> {
    start: usize,
    text: &'a str,
}

impl Line<'_> {
    fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

impl Scene {
    /// A scene with no characters of its own.
    pub fn new(text: impl Into<String>) -> Self {
        Self { name: "scene".to_owned(), text: text.into(), legend: BTreeMap::new() }
    }

    /// Names the scene in errors, as a file's path does.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Says which block a character stands for.
    #[must_use]
    pub fn with_symbol(mut self, symbol: char, block: impl Into<String>) -> Self {
        self.legend.insert(symbol, block.into());
        self
    }

    /// The size in x, y and z, without the air that is added on top.
    pub fn size(&self) -> Result<[u32; 3], LoadError> {
        self.measure(&self.layers())
    }

    /// The scene's terrain, with eight layers of air on top.
    pub fn build(&self, table: impl Into<Arc<BlockTable>>) -> Result<Terrain, LoadError> {
        let mut terrain = Terrain::new(table);
        let layers = self.layers();
        let size = self.measure(&layers)?;
        let too_large = |error: SizeError| LoadError::in_file(&self.name, error);
        let [width, _, depth] = Terrain::check_size(size).map_err(too_large)?;
        let ids = self.intern_legend(&mut terrain)?;
        let mut blocks = Vec::new();
        for line in layers.iter().flatten() {
            for (at, symbol) in line.text.char_indices() {
                let id = ids.get(&symbol);
                blocks.push(*id.ok_or_else(|| self.unknown(symbol, line.start + at, &ids))?);
            }
        }
        terrain
            .load_box(size, |cell| blocks[((cell.y * depth + cell.z) * width + cell.x) as usize])
            .map_err(too_large)?;
        Ok(terrain)
    }

    fn layers(&self) -> Vec<Vec<Line<'_>>> {
        let is_margin =
            |c: char| (c.is_whitespace() && !self.legend.contains_key(&c)) || "\r\n".contains(c);
        let text = without_byte_order_mark(&self.text);
        let (mut end, line_end) = (0, if text.contains('\n') { '\n' } else { '\r' });
        let lines = text.split_inclusive(line_end).map(|whole| {
            end += whole.len();
            let rest = whole.trim_start_matches(is_margin);
            Line { start: end - rest.len(), text: rest.trim_end_matches(is_margin) }
        });
        let lines: Vec<_> = lines.collect();
        let layers = lines.split(|line| line.text.is_empty());
        layers.filter(|layer| !layer.is_empty()).map(<[_]>::to_vec).collect()
    }

    fn measure(&self, layers: &[Vec<Line<'_>>]) -> Result<[u32; 3], LoadError> {
        let first = layers.first().ok_or_else(|| self.error(0..0, "the scene is empty"))?;
        let (width, depth) = (first[0].text.chars().count(), first.len());
        for (y, layer) in layers.iter().enumerate() {
            if layer.len() != depth {
                let message = format!("layer {y} has {} lines, and layer 0 {depth}", layer.len());
                return Err(self.error(layer[0].span(), message).into());
            }
            if let Some(line) = layer.iter().find(|line| line.text.chars().count() != width) {
                let found = line.text.chars().count();
                let message = format!("this line is {found} wide, and the first {width}");
                return Err(self.error(line.span(), message).into());
            }
        }
        Ok([width, layers.len(), depth].map(|side| side.try_into().unwrap_or(u32::MAX)))
    }

    fn intern_legend(&self, terrain: &mut Terrain) -> Result<BTreeMap<char, BlockId>, LoadError> {
        let table = Arc::clone(terrain.table());
        let mut ids = BTreeMap::from([(UNLOADED, BlockId::UNLOADED)]);
        for (&symbol, block) in table.legend().iter().chain(&self.legend) {
            let refuse = |error| Diagnostic::error(CLASS, format!("legend `{symbol}`: {error}"));
            ids.insert(symbol, terrain.intern(block).map_err(refuse)?);
        }
        Ok(ids)
    }

    fn unknown(&self, symbol: char, at: usize, ids: &BTreeMap<char, BlockId>) -> Diagnostic {
        let known: String = ids.keys().take(80).collect();
        self.error(at..at + symbol.len_utf8(), format!("{symbol:?} stands for no block"))
            .remedy(format!("use one of `{known}`, or add it to the legend"))
    }

    fn error(&self, span: Range<usize>, message: impl Into<String>) -> Diagnostic {
        TextFile::new(&self.name, &self.text).error(CLASS, span, message)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Block, Cell};

    fn build(text: &str) -> Result<Terrain, String> {
        let scene = Scene::new(text).with_symbol('é', "mod:thing");
        scene.build(BlockTable::new("game")).map_err(|error| error.to_string())
    }

    #[test]
    fn layers_go_up_and_lines_go_south_however_the_text_is_saved() {
        for text in [
            "##\n#é\n\n.?\n~.",
            "##\r#é\r\r.?\r~.",
            "\u{feff}\r\n  ##\r\n  #é \r\n\r\n\r\n.?\r\n~.\r\n\r\n",
        ] {
            let terrain = build(text).unwrap();
            let name = |x, y, z| terrain.block(Cell::new(x, y, z)).map(Block::name);
            assert_eq!([name(1, 0, 1), name(0, 1, 1)], [Some("mod:thing"), Some("game:water")]);
            assert_eq!([name(1, 1, 0), name(2, 0, 0), name(0, -1, 0)], [None; 3]);
            assert_eq!([name(0, 9, 0), name(0, 10, 0)], [Some("game:air"), None]);
        }
    }

    #[test]
    fn a_faulty_scene_is_refused_with_the_place() {
        for (text, fault) in [
            ("", "scene:1:1: the scene is empty"),
            ("##\n#", "scene:2:1: this line is 1 wide"),
            ("##\n\n..\n..", "scene:3:1: layer 1 has 2 lines"),
            ("éZ", "scene:1:2: 'Z' stands for no block"),
        ] {
            let error = build(text).unwrap_err();
            assert!(error.starts_with(fault), "{error}");
        }
    }
}
