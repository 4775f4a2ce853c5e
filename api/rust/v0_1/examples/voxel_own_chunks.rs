//! A game's own blocks and chunk storage behind the planner: chunks come and go as a player moves.
//!
//! `cargo run --example voxel_own_chunks`

use std::collections::BTreeSet;
use std::error::Error;

use underfoot::Outcome;
use underfoot::voxel::{
    BlockId, BlockRow, BlockTable, Cell, Chunk, ChunkPlace, Class, Extent, Navigator, Profile,
    Section, SurfaceMalus, Terrain,
};

/// The game's blocks. It stores each as its place in this list.
const BLOCKS: [&str; 4] = ["air", "turf", "paving", "hedge"];

/// How many chunks are loaded to each side of the player.
const VIEW: i32 = 2;

/// Stands for the game's storage: a lawn with a paved road along z = 4, and a hedge every 24 blocks.
fn stored_block(Cell { x, y, z }: Cell) -> usize {
    match y {
        0 if z == 4 => 2,
        0 => 1,
        1 if x.rem_euclid(24) == 12 && z != 4 => 3,
        _ => 0,
    }
}

/// Loads the chunks near the player and unloads the rest. The navigator need not be told.
fn stream(terrain: &mut Terrain, ids: &[BlockId], player: Cell) {
    let middle = ChunkPlace::of(player);
    let row = |z| (-VIEW..=VIEW).map(move |x| ChunkPlace::new(middle.x + x, middle.z + z));
    let wanted: BTreeSet<_> = (-VIEW..=VIEW).flat_map(row).collect();
    let loaded: BTreeSet<_> = terrain.chunk_places().collect();
    for &place in loaded.difference(&wanted) {
        terrain.unload_chunk(place);
    }
    for &place in wanted.difference(&loaded) {
        let blocks = std::array::from_fn(|index| {
            let (x, y, z) = (index as i32 % 16, index as i32 / 256, index as i32 / 16 % 16);
            ids[stored_block(Cell::new(16 * place.x + x, y, 16 * place.z + z))]
        });
        let mut chunk = Chunk::new();
        chunk.set_section(0, Section::new(&blocks));
        terrain.load_chunk(place, chunk);
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    // A block that no row describes is a full cube, so only the hedge needs one.
    let mut hedge = BlockRow::new("hedge");
    hedge.span = Some([0, 24]);
    let mut terrain = Terrain::new(BlockTable::new("garden").with_rows([hedge]));
    let ids = BLOCKS.iter().map(|name| terrain.intern(name)).collect::<Result<Vec<_>, _>>()?;

    let mut dog = Profile::new("garden:dog", Class::WalkerSmall);
    dog.surface_malus.push(SurfaceMalus::new("garden:paving", -3));
    let (mut navigator, mut dog_at) = (Navigator::new(), Cell::new(0, 1, 0));

    for x in [20, 40, 60, 200] {
        let player = Cell::new(x, 1, 0);
        stream(&mut terrain, &ids, player);
        if x == 60 {
            println!("The hedge at x = 36 grows shut, behind the dog.");
            terrain.set_block(Cell::new(36, 1, 4), "hedge")?;
            let way_back = navigator.reach(&terrain, &dog, dog_at, Cell::new(30, 1, 0));
            println!("  Can it go back? {way_back:?}");
        }
        let goal = Cell { z: 1, x: x - 1, ..player };
        match navigator.route(&terrain, &dog, dog_at, goal, Extent::Limited) {
            Outcome::Found(route) | Outcome::Partial(route) => {
                dog_at = route.end();
                println!("The dog runs to {dog_at} in {} moves.", route.steps.len());
            }
            Outcome::Unreachable(reason) => println!("The dog is left behind: {reason}."),
        }
    }
    Ok(())
}
