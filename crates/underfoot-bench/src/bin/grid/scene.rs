//! The weighted map, and lists of routes. The benchmark in `peers/grid` uses them too.

use underfoot_bench::shared;
use underfoot_grid::{Cell, GridWorld, Map, Rules, Terrain};

use crate::Outcome;

fn read(name: &str) -> Outcome<String> {
    let path = shared(&format!("grid/lengths/{name}"));
    Ok(std::fs::read_to_string(path.ok_or("there is no grid/lengths under $UNDERFOOT_SHARED")?)?)
}

/// A Moving AI map on which swamp costs 2 and water 4.
pub(crate) fn marsh() -> Outcome<GridWorld> {
    let file = read("dustwallowkeys.map")?;
    let mut rules = Rules::default();
    rules.terrains[1].symbols.push('T');
    rules.add_terrain(Terrain::new("swamp", 2.0).symbols("S"));
    rules.add_terrain(Terrain::new("water", 4.0).symbols("W"));
    let (_, rows) = file.split_once("map").ok_or("the map has no header")?;
    Ok(GridWorld::new(Map::from_text(rows, &rules)?, rules)?)
}

/// The ends of each route in a file of lengths.
pub(crate) fn queries(name: &str) -> Outcome<Vec<[Cell; 2]>> {
    let ends = |line: &str| -> Outcome<_> {
        let numbers =
            line.split_whitespace().take(4).map(str::parse).collect::<Result<Vec<i32>, _>>()?;
        let [from_x, from_z, to_x, to_z] = numbers[..] else {
            return Err("a query is too short".into());
        };
        Ok([Cell::new(from_x, from_z), Cell::new(to_x, to_z)])
    };
    read(name)?.lines().map(ends).collect()
}
