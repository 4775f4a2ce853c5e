//! Weighted routes, edits, flow fields and units on square tiles.
//!
//! `routes`, `fields`, `units` or `bookings` runs one part.

mod peer;
mod routes;
mod units;

use std::error::Error;

use underfoot_bench::{Scorecard, shared, wants};
use underfoot_grid::{Cell, GridWorld, Map, Rules, Terrain};

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    let mut scores = Scorecard::default();
    let read = |name: &str| -> Outcome<String> {
        let path = shared(&format!("grid/lengths/dustwallowkeys.{name}"));
        Ok(std::fs::read_to_string(
            path.ok_or("there is no grid/lengths under $UNDERFOOT_SHARED")?,
        )?)
    };
    let (world, queries) = (marsh(&read("map")?)?, queries(&read("weighted")?)?);
    if wants("routes") {
        println!("{}", routes::table(&world, &queries, &mut scores)?);
    }
    if wants("fields") {
        println!("{}", routes::fields(&world, &queries, &mut scores)?);
    }
    if wants("units") {
        println!("{}", units::table(&mut scores)?);
    }
    if wants("bookings") {
        println!("{}", units::bookings(&world, queries[0][0])?);
    }
    Ok(scores.publish()?)
}

/// A Moving AI map on which swamp costs 2 and water 4.
fn marsh(file: &str) -> Outcome<GridWorld> {
    let mut rules = Rules::default();
    rules.terrains[1].symbols.push('T');
    rules.add_terrain(Terrain::new("swamp", 2.0).symbols("S"));
    rules.add_terrain(Terrain::new("water", 4.0).symbols("W"));
    let (_, rows) = file.split_once("map").ok_or("the map has no header")?;
    Ok(GridWorld::new(Map::from_text(rows, &rules)?, rules)?)
}

fn queries(file: &str) -> Outcome<Vec<[Cell; 2]>> {
    let ends = |line: &str| -> Outcome<_> {
        let numbers =
            line.split_whitespace().take(4).map(str::parse).collect::<Result<Vec<i32>, _>>()?;
        let [from_x, from_z, to_x, to_z] = numbers[..] else {
            return Err("a query is too short".into());
        };
        Ok([Cell::new(from_x, from_z), Cell::new(to_x, to_z)])
    };
    file.lines().map(ends).collect()
}
