//! What 10,000 positions cost in Rust, to set beside `benchmark.py` and `benchmark.js`.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use underfoot_engine::{Engine, Positions, TerrainArray};

fn main() -> Result<(), Box<dyn Error>> {
    let terrain = TerrainArray { size: &[100, 100], cells: &vec![0; 10_000], palette: &["open"] };
    let mut world = Engine::from_terrain("grid", &terrain)?;
    for id in 0..10_000 {
        world.call("spawn", &(id, [id / 100, id % 100]))?;
    }
    let mut positions = Positions::default();
    let time = |_| {
        let start = Instant::now();
        (0..200).for_each(|_| world.positions(black_box(&mut positions)));
        start.elapsed() / 200
    };
    println!("10,000 positions take {:.0?}.", (0..5).map(time).min().unwrap_or_default());
    Ok(())
}
