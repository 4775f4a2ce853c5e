//! Blocks files: TOML with one array, `block`, of rows.

use serde::Deserialize;
use toml::Spanned;
use underfoot_core::manifest::parse_toml;
use underfoot_core::text::TextFile;
use underfoot_core::{Diagnostic, LoadError};

use crate::block::{BlockRow, BlockTable, Cuboid, Door, Fluid, Hazard};
use crate::profile::constants::SPEED_FACTORS;

/// Every new block is matched against every name, so their number is bounded.
const MAX_NAMES: usize = 1 << 16;

/// A body tests every box of each block near it.
const MAX_BOXES: usize = 32;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BlocksFile {
    #[serde(default)]
    block: Vec<WrittenRow>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenRow {
    names: Spanned<String>,
    when: Option<Spanned<String>>,
    span: Option<Spanned<Vec<i64>>>,
    boxes: Option<Spanned<Vec<Vec<f64>>>>,
    stairs: Option<bool>,
    door: Option<Door>,
    locked: Option<bool>,
    fluid: Option<Fluid>,
    hazard: Option<Hazard>,
    climbable: Option<bool>,
    platform: Option<bool>,
    falls: Option<bool>,
    slow: Option<bool>,
    speed_factor: Option<Spanned<f64>>,
    #[serde(alias = "color")]
    colour: Option<Spanned<String>>,
    hardness: Option<Spanned<f64>>,
}

impl BlockTable {
    /// Adds the rows of a blocks file, which are tried before those already there. `path` names the
    /// file in errors.
    pub fn with_file(self, path: &str, text: &str) -> Result<Self, LoadError> {
        let file = TextFile::new(path, text);
        let written: BlocksFile = parse_toml(&file)?;
        let names = written.block.iter().flat_map(|row| row.names.get_ref().split_whitespace());
        if names.count() > MAX_NAMES {
            return Err(LoadError::in_file(path, "a blocks file holds at most 65,536 names"));
        }
        let mut reader = RowReader { file: &file, faults: Vec::new() };
        let rows: Vec<_> = written.block.into_iter().map(|row| reader.read(row)).collect();
        if reader.faults.is_empty() { Ok(self.with_rows(rows)) } else { Err(reader.faults.into()) }
    }
}

struct RowReader<'a> {
    file: &'a TextFile,
    faults: Vec<Diagnostic>,
}

impl RowReader<'_> {
    fn read(&mut self, row: WrittenRow) -> BlockRow {
        let names = self.field(Some(row.names), "`names` needs at least one block", |names| {
            (!names.trim().is_empty()).then_some(names)
        });
        let when = self.field(row.when, "`when` is written \"property=value\"", |when| {
            let (key, value) = when.split_once('=').map(|it| (it.0.trim(), it.1.trim()))?;
            (!key.is_empty() && !value.is_empty()).then(|| (key.to_owned(), value.to_owned()))
        });
        let rule = "`span` is [] or [low, high], with 0 <= low < high <= 24";
        let span = self.field(row.span, rule, |span| match span[..] {
            [] => Some(None),
            [low, high] => {
                let span = [low.try_into().ok()?, high.try_into().ok()?];
                BlockRow::is_valid_span(span).then_some(Some(span))
            }
            _ => None,
        });
        let rule = "`boxes` is up to 32 of [x, y, z, x, y, z]: two corners, the lower first, in whole \
                    or half sixteenths from 0 to 16, or to 24 for y";
        let boxes = self.field(row.boxes, rule, |boxes| {
            let read = boxes.iter().map(|corners| Cuboid::new(corners[..].try_into().ok()?));
            read.collect::<Option<Vec<_>>>().filter(|boxes| boxes.len() <= MAX_BOXES)
        });
        let rule = "`hardness` is a number from 0 up, or -1 for a block that cannot be dug";
        let hardness = self.field(row.hardness, rule, |hardness| {
            (hardness == -1.0 || (0.0..f64::INFINITY).contains(&hardness)).then_some(hardness)
        });
        let rule = "`speed_factor` is a number from 0.05 to 10";
        let speed_factor =
            self.field(row.speed_factor, rule, |it| SPEED_FACTORS.contains(&it).then_some(it));
        let colour = self.field(row.colour, "`colour` is written \"#rrggbb\"", |colour| {
            let is_hex = |it: &&str| it.len() == 6 && it.bytes().all(|it| it.is_ascii_hexdigit());
            let digits = colour.strip_prefix('#').filter(is_hex)?;
            let [_, rgb @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
            Some(rgb)
        });
        let cube = BlockRow::new("");
        BlockRow {
            names: names.unwrap_or_default(),
            when,
            span: span.or(boxes.as_deref().map(Cuboid::span_of)).unwrap_or(cube.span),
            boxes,
            stairs: row.stairs.unwrap_or_default(),
            door: row.door,
            locked: row.locked.unwrap_or_default(),
            fluid: row.fluid,
            hazard: row.hazard,
            climbable: row.climbable.unwrap_or_default(),
            platform: row.platform.unwrap_or_default(),
            falls: row.falls.unwrap_or_default(),
            slow: row.slow.unwrap_or(speed_factor.is_some_and(|factor| factor < 1.0)),
            speed_factor,
            colour,
            hardness: hardness.unwrap_or(cube.hardness),
        }
    }

    /// The value of a field that is written and keeps its rule. A broken rule is recorded.
    fn field<T, U>(
        &mut self,
        written: Option<Spanned<T>>,
        rule: &str,
        convert: impl FnOnce(T) -> Option<U>,
    ) -> Option<U> {
        let (span, value) = written.map(|it| (it.span(), convert(it.into_inner())))?;
        if value.is_none() {
            self.faults.push(self.file.error("blocks", span, rule));
        }
        value
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::block::state::BlockState;

    fn read(text: &str) -> Result<BlockTable, String> {
        BlockTable::new("game").with_file("blocks.toml", text).map_err(|error| error.to_string())
    }

    #[test]
    fn the_first_row_that_matches_describes_a_block() {
        let table = read(
            r#"block = [
                { names = "*_slab", when = "type=top", span = [8, 16] },
                { names = "*_slab stone", span = [0, 8], hardness = 2 },
            ]"#,
        )
        .unwrap();
        let span = |text| table.row_for(&BlockState::parse(text, "game").unwrap()).unwrap().0.span;
        assert_eq!(span("oak_slab[type=top]"), Some([8, 16]));
        assert_eq!(span("oak_slab[type=bottom]"), Some([0, 8]));
        assert_eq!(span("stone"), Some([0, 8]));
    }

    #[test]
    fn boxes_give_the_span_unless_that_is_written() {
        let table =
            read("block = [{ names = \"rod\", boxes = [[6, 6.5, 0, 10, 9.5, 16]] }]").unwrap();
        let (row, _) = table.row_for(&BlockState::parse("rod", "game").unwrap()).unwrap();
        assert_eq!(row.span, Some([6, 10]));
        assert_eq!(row.boxes.as_ref().unwrap()[0].corners(), [6.0, 6.5, 0.0, 10.0, 9.5, 16.0]);
        for bad in
            ["0, 0, 0, 1, 1", "0, 0, 0, 17, 1, 1", "2, 0, 0, 1, 1, 1", "0, 0, 0, 1, 1.2, nan"]
        {
            let error =
                read(&format!("block = [{{ names = \"a\", boxes = [[{bad}]] }}]")).unwrap_err();
            assert!(error.contains("blocks.toml:1:33: `boxes`"), "{error}");
        }
    }

    #[test]
    fn every_faulty_value_is_reported_with_its_place() {
        let error = read("block = [\n{ names = \"a\", span = [9, 3], when = \"b\" }]").unwrap_err();
        assert!(error.contains("blocks.toml:2:23: `span`"), "{error}");
        assert!(error.contains("blocks.toml:2:38: `when`"), "{error}");
        let error = read("block = [{ names = \"a\", climable = true }]").unwrap_err();
        assert!(error.contains("did you mean `climbable`?"), "{error}");
    }
}
