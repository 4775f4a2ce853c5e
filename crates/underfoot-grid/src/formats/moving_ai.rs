//! The `.map` and `.scen` files of the Moving AI benchmarks.

use std::ops::Range;
use std::path::Path;

use underfoot_core::LoadError;
use underfoot_core::text::TextFile;

use super::text::{Legend, lines};
use crate::cell::Cell;
use crate::grid::Grid;
use crate::map::Map;
use crate::rules::{Rules, Terrain};

/// One query of a `.scen` file.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scenario {
    /// The start.
    pub from: Cell,
    /// The goal.
    pub to: Cell,
    /// The length of a shortest route, as the file rounds it.
    pub length: f64,
}

/// Reads a `.map` file as a bare grid, on which water is blocked.
pub fn read_map(path: impl AsRef<Path>) -> Result<Grid, LoadError> {
    let path = path.as_ref();
    map_of(&TextFile::read(path)?)
}

/// Reads the text of a `.map` file. `name` stands for it in errors.
pub fn parse_map(name: &str, text: &str) -> Result<Grid, LoadError> {
    map_of(&TextFile::new(name, text))
}

/// Reads a `.scen` file.
pub fn read_scenarios(path: impl AsRef<Path>) -> Result<Vec<Scenario>, LoadError> {
    let path = path.as_ref();
    scenarios_of(&TextFile::read(path)?)
}

#[doc(hidden)]
pub fn is_map(text: &str) -> bool {
    starts_with(text, "type")
}

#[doc(hidden)]
pub fn is_scenarios(text: &str) -> bool {
    starts_with(text, "version")
}

/// Whether the first word of a text is `word`, in any case.
fn starts_with(text: &str, word: &str) -> bool {
    text.split_whitespace().next().is_some_and(|first| first.eq_ignore_ascii_case(word))
}

#[doc(hidden)]
pub fn map_of(file: &TextFile) -> Result<Grid, LoadError> {
    let mut rules = Rules::default();
    let map = terrain_of(file, &mut rules)?;
    let (land, [width, height]) = (&rules.terrains, map.frame().size());
    let is_open = |cell| {
        let terrain = map.terrain(cell).map(|id| &land[id.index()]);
        terrain.is_some_and(|terrain| terrain.cost.is_some() && !terrain.separate)
    };
    Grid::from_fn(width as usize, height as usize, is_open)
        .map_err(|error| LoadError::in_file(file.path(), error))
}

/// Reads a map, and gives the format's own meaning to each symbol that the rules do not have.
pub(crate) fn terrain_of(file: &TextFile, rules: &mut Rules) -> Result<Map, LoadError> {
    add_terrains(rules);
    let fault = |span, message: String| LoadError::from(file.error("grid", span, message));
    let (legend, mut lines) = (Legend::of(rules), lines(file));
    let ([width, height], header) = read_header(file, &mut lines)?;
    let mut cells = Vec::new();
    for (number, (row, span)) in lines.enumerate() {
        let length = legend.read_row(file, row, span.start, &mut cells)?;
        if length != width {
            return Err(fault(
                span,
                format!("this row has {length} tiles, but the width is {width}"),
            ));
        }
        if number == height {
            return Err(fault(span, format!("there are more rows than the height of {height}")));
        }
    }
    let (rows, end) = (cells.len() / width, file.text().len());
    if rows < height {
        return Err(fault(end..end, format!("the file ends after {rows} of its {height} rows")));
    }
    Map::from_cells(width as u32, height as u32, &cells)
        .map_err(|error| fault(header, error.to_string()))
}

fn add_terrains(rules: &mut Rules) {
    for (symbol, usual) in [
        ('.', Terrain::new("open", 1.0)),
        ('G', Terrain::new("open", 1.0)),
        ('@', Terrain::impassable("blocked")),
        ('O', Terrain::impassable("blocked")),
        ('S', Terrain::new("swamp", 1.0).colour(0xb9_c2_8e)),
        ('T', Terrain::impassable("trees").colour(0x4f_72_4b)),
        ('W', Terrain { separate: true, ..Terrain::new("water", 1.0).colour(0x8f_b8_de) }),
    ] {
        if !rules.terrains.iter().any(|terrain| terrain.symbols.contains(symbol)) {
            let id = rules.terrain(&usual.name).unwrap_or_else(|| rules.add_terrain(usual));
            rules.terrains[id.index()].symbols.push(symbol);
        }
    }
}

/// Reads up to the line `map`, and gives the size and where that line is.
fn read_header<'a>(
    file: &TextFile,
    lines: &mut impl Iterator<Item = (&'a str, Range<usize>)>,
) -> Result<([usize; 2], Range<usize>), LoadError> {
    const HEADER: &str =
        "the header is `type octile`, `height H`, `width W` and `map`, a line each";
    let (mut width, mut height) = (None, None);
    for (line, span) in lines {
        let fault = |message: String| LoadError::from(file.error("grid", span.clone(), message));
        let side = |text: &str| {
            text.parse().map_err(|_| fault(format!("`{text}` is not a number of cells")))
        };
        let line = line.to_ascii_lowercase();
        match (&line.split_whitespace().take(3).collect::<Vec<_>>()[..], width.zip(height)) {
            (["type", "octile"], _) => {}
            (["width", cells], _) => width = Some(side(cells)?),
            (["height", cells], _) => height = Some(side(cells)?),
            (["map"], Some((width, height))) => {
                Grid::check_size(width, height).map_err(|error| fault(error.to_string()))?;
                return Ok(([width, height], span));
            }
            _ => return Err(fault(HEADER.to_owned())),
        }
    }
    Err(LoadError::in_file(file.path(), HEADER))
}

/// A scenario, with what its line says of the map that it is for.
#[doc(hidden)]
#[derive(Debug)]
pub struct Row<'a> {
    pub scenario: Scenario,
    pub map: &'a str,
    /// The width and the height.
    pub size: [i32; 2],
    pub span: Range<usize>,
}

fn scenarios_of(file: &TextFile) -> Result<Vec<Scenario>, LoadError> {
    Ok(rows_of(file)?.into_iter().map(|row| row.scenario).collect())
}

#[doc(hidden)]
pub fn rows_of(file: &TextFile) -> Result<Vec<Row<'_>>, LoadError> {
    const FIELDS: &str =
        "a scenario is: bucket, map, width, height, start x, start y, goal x, goal y, length";
    let queries = lines(file).filter(|(line, _)| !starts_with(line, "version"));
    let read = |(line, span): (_, Range<usize>)| {
        row(line, span.clone()).ok_or_else(|| file.error("scenario", span, FIELDS).into())
    };
    queries.map(read).collect()
}

/// Reads from the end, since the name of the map may hold spaces.
fn row(line: &str, span: Range<usize>) -> Option<Row<'_>> {
    let mut rest = line;
    let mut last_field = || {
        let (before, field) = rest.rsplit_once(char::is_whitespace)?;
        rest = before.trim_end();
        Some(field)
    };
    let length = last_field()?.parse().ok()?;
    let mut cell = || {
        let z = last_field()?.parse().ok()?;
        Some(Cell::new(last_field()?.parse().ok()?, z))
    };
    let (to, from, size) = (cell()?, cell()?, cell()?);
    let (_bucket, map) = rest.split_once(char::is_whitespace)?;
    let scenario = Scenario { from, to, length };
    Some(Row { scenario, map: map.trim_start(), size: [size.x, size.z], span })
}

#[cfg(test)]
mod tests {
    use underfoot_fuzz as fuzz;

    use super::*;

    fn error(rows: &str) -> String {
        parse_map("a.map", &format!("type octile\nheight 2\nwidth 3\nmap\n{rows}"))
            .unwrap_err()
            .to_string()
    }

    #[test]
    fn windows_line_ends_and_blank_lines_are_read() {
        let grid =
            parse_map("a", "type octile\r\nheight 1\r\nwidth 3\r\nmap\r\n.T@\r\n\r\n").unwrap();
        assert_eq!([0, 1, 2].map(|x| grid.is_open(Cell::new(x, 0))), [true, false, false]);
    }

    #[test]
    fn a_bad_row_is_named_with_its_place() {
        assert!(error("...\n.é.\n").starts_with("a.map:6:2: `é` is not a tile"));
        assert_eq!(error("...\n..\n"), "a.map:6:1: this row has 2 tiles, but the width is 3");
        assert_eq!(error("...\n"), "a.map:6:1: the file ends after 1 of its 2 rows");
        assert_eq!(error("...\n...\n..."), "a.map:7:1: there are more rows than the height of 2");
    }

    #[test]
    fn fuzz_grids() {
        let sample = "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n";
        fuzz::text(&[sample], 1000, |text| map_of(&TextFile::new("a", text)).is_ok());
    }

    #[test]
    fn fuzz_scenarios() {
        let sample = "version 1\n0 a 3 2 0 0 2 0 4\n1\tmy map.map\t9\t9\t1\t2\t3\t4\t2.83\n";
        fuzz::text(&[sample], 1000, |text| scenarios_of(&TextFile::new("a", text)).is_ok());
    }

    #[test]
    fn a_huge_grid_is_refused_before_it_is_allocated() {
        let error = parse_map("a", "type octile\nheight 9999999\nwidth 3\nmap\n").unwrap_err();
        assert!(error.to_string().contains("3 by 9999999 cells is out of range"), "{error}");
    }

    #[test]
    fn a_scenario_may_name_a_map_with_spaces_but_may_not_lack_a_field() {
        let read = |line: &str| scenarios_of(&TextFile::new("a", format!("version 1\n{line}")));
        let expected = Scenario { from: Cell::new(1, 2), to: Cell::new(3, 4), length: 2.83 };
        assert_eq!(read("0\tmy map.map\t9\t9\t1\t2\t3\t4\t2.83").unwrap(), [expected]);
        assert!(read("0\ta.map\t9\t9\t1\t2\t3\t4").unwrap_err().to_string().starts_with("a:2:1"));
    }
}
