//! A player runs through an endless world with 200 mobs after it. The game makes the chunks ahead and
//! drops those behind, and memory stays level however far the run goes.
//!
//! `cargo run --release --example voxel_endless_chase -- METRES`

use std::collections::BTreeSet;
use std::error::Error;
use std::sync::Arc;

use underfoot::Simulation;
use underfoot::voxel::common::sim::Random;
use underfoot::voxel::{
    Amendment, BlockTable, Cell, ChunkData, ChunkPlace, Class, Order, Player, Profile, Profiles,
    Scratch, Spawn, TargetId, Terrain, VoxelWorld,
};

const MOBS: u64 = 200;
const HERO: u64 = 1;

/// How far the player runs in a tick, in metres.
const STRIDE: f64 = 0.2;

/// How many chunks are loaded to each side of the player.
const VIEW: i32 = 4;

/// A mob that is farther behind is brought back, as games do, before its chunk goes.
const LEASH: f64 = 48.0;

const PALETTE: [&str; 3] = ["air", "turf", "trunk"];

/// Stands for the game's generator: the first free layer of rolling hills.
fn ground(x: i32, z: i32) -> i32 {
    let wave = |along: i32, length: i32| (along.rem_euclid(2 * length) - length).abs();
    2 + (wave(x, 70) + wave(z + x / 3, 45)) / 14
}

/// Trees stand anywhere but on the player's road.
fn has_tree(x: i32, z: i32) -> bool {
    z != 0 && Random::new(x as u64).fork(z as u64).one_in(60)
}

fn generate(place: ChunkPlace) -> Arc<ChunkData> {
    let index_at = |Cell { x, y, z }| match y - ground(x, z) {
        ..0 => 1,
        0..4 if has_tree(x, z) => 2,
        _ => 0,
    };
    ChunkData::from_fn(place, 0..16, &PALETTE, index_at).into()
}

/// Keeps the chunks round the player loaded, and no others.
fn stream(world: &mut VoxelWorld, x: f64) -> Result<(), Box<dyn Error>> {
    let row = |z| (-VIEW..=VIEW).map(move |step| ChunkPlace::new(x as i32 / 16 + step, z));
    let wanted: BTreeSet<_> = (-VIEW..=VIEW).flat_map(row).collect();
    let loaded: BTreeSet<_> = world.terrain().chunk_places().collect();
    let behind: Vec<_> = loaded.difference(&wanted).copied().collect();
    let ahead: Vec<_> = wanted.difference(&loaded).copied().map(generate).collect();
    world.withdraw_chunks(&behind)?;
    Ok(world.supply_chunks(&ahead)?)
}

/// A free cell near the player.
fn lair(x: f64, random: &mut Random) -> Cell {
    loop {
        let [x, z] = [x as i32, 0].map(|middle| middle - 24 + random.below(49) as i32);
        if !has_tree(x, z) {
            return Cell::new(x, ground(x, z), z);
        }
    }
}

/// The memory that the process holds, where the system tells.
fn resident_memory() -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    Some(status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.trim().to_owned())
}

fn main() -> Result<(), Box<dyn Error>> {
    let metres: u32 = std::env::args().nth(1).map_or(Ok(2000), |text| text.parse())?;
    let mut world = VoxelWorld::new(Terrain::new(BlockTable::new("game")), Profiles::default());
    let (mut scratch, mut events, mut random) = (Scratch::default(), Vec::new(), Random::new(7));
    let hero_at = |x: f64| [x, ground(x as i32, 0).into(), 0.5];

    let mut mob = Profile::new("game:mob", Class::Walker);
    (mob.speed.sprint, mob.search.follow_range) = (5.0, 64);
    let mob = Arc::new(mob);
    stream(&mut world, 0.0)?;
    world.set_players(&[Player::at(hero_at(0.0)).with_id(HERO)])?;
    for id in 0..MOBS {
        world.spawn(id, &Spawn::new(Arc::clone(&mob), lair(0.0, &mut random)))?;
        // One order is enough: a follower plans again by itself.
        let _ = world.goto(id, Order::pursue(TargetId::Player(HERO)).sprinting(), &mut scratch)?;
    }

    let (ticks, mut brought_back) = ((f64::from(metres) / STRIDE) as u64, 0);
    for tick in 1..=ticks {
        let x = tick as f64 * STRIDE;
        world.set_players(&[Player::at(hero_at(x)).with_id(HERO)])?;
        if tick % 20 == 0 {
            let behind = world.poses().filter(|(_, [own, ..], _)| x - own > LEASH);
            for id in behind.map(|(id, ..)| id).collect::<Vec<_>>() {
                let mut teleport = Amendment::default();
                teleport.at = Some(lair(x, &mut random));
                world.amend(id, &teleport)?;
                brought_back += 1;
            }
            stream(&mut world, x)?;
        }
        world.step(&mut scratch, &mut events);
        events.clear();

        if tick % (ticks / 10).max(1) == 0 {
            println!(
                "{x:6.0} m: {:3} mobs within 24 m, {brought_back} brought back, {} chunks, {} kB of navigation data, {} in all",
                world.positions_near(hero_at(x), 24.0).len(),
                world.terrain().chunk_places().count(),
                scratch.navigation_bytes() / 1000,
                resident_memory().as_deref().unwrap_or("unknown"),
            );
        }
    }
    println!("Every machine now has the hash {}.", world.hash());
    Ok(())
}
