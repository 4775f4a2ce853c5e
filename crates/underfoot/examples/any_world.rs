//! A game loop on an `Engine`: terrain from an array, calls in, and events and positions out.
//!
//! `cargo run --example any_world`

use std::error::Error;

use serde_json::json;
use underfoot::engine::{Engine, OnChangedBase, Positions, TerrainArray};

const SIDE: u32 = 16;

fn main() -> Result<(), Box<dyn Error>> {
    // A wall runs down the middle column, with a gap at each end.
    let is_wall = |column, row| column == SIDE / 2 && (2..SIDE - 2).contains(&row);
    let cells: Vec<u16> = (0..SIDE * SIDE).map(|at| is_wall(at % SIDE, at / SIDE).into()).collect();
    let terrain =
        TerrainArray { size: &[SIDE, SIDE], cells: &cells, palette: &["open", "blocked"] };
    let mut engine = Engine::from_terrain("hex", &terrain)?;

    let routes = engine.routes(&[-4.0, 0.0, 4.0, 0.0, -4.0, 0.0, -2.0, 0.0], None)?;
    println!("Round the wall costs {}, and straight ahead {}.", routes.costs[0], routes.costs[1]);

    engine.call("spawn", &json!({"id": 1, "at": [-4, 0]}))?;
    engine.call("goto", &json!({"id": 1, "to": [4, 0]}))?;
    let (saved, hash) = (engine.save()?, engine.hash());

    let mut positions = Positions::default();
    for _ in 0..5 {
        let stepped = engine.call("step", &json!({"ticks": 5}))?;
        engine.positions(&mut positions);
        println!("Tick {}: at {:?}, {}", engine.tick(), positions.coordinates, stepped.events());
    }

    engine.restore(&saved, OnChangedBase::Refuse)?;
    assert_eq!(engine.hash(), hash);
    println!("Back in tick {}.", engine.tick());
    Ok(())
}
