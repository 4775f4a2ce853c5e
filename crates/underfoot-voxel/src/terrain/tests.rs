use std::cell;

use underfoot_core::sim::Random;
use underfoot_core::{Simulation, World};

use super::*;
use crate::{BlockRow, Class, Profile, Profiles, Scene, VoxelWorld};

thread_local! {
    pub(super) static CHUNKS_DIGESTED: cell::Cell<usize> = const { cell::Cell::new(0) };
}

fn floor(side: usize) -> Terrain {
    let table =
        BlockTable::new("game").with_rows([BlockRow { span: None, ..BlockRow::new("mist") }]);
    Scene::new(format!("{}\n", "#".repeat(side)).repeat(side)).build(table).unwrap()
}

fn cell_of(number: i32) -> Cell {
    Cell::new(number % 128, 1 + number / (128 * 128), number / 128 % 128)
}

#[test]
fn overwritten_blocks_use_up_neither_the_limit_nor_memory() {
    let mut terrain = floor(4);
    let before = terrain.palette.len();
    for number in 0..70_000 {
        terrain.set_block(Cell::new(1, 1, 1), &format!("chest[n={number}]")).unwrap();
    }
    assert_eq!(terrain.block(Cell::new(1, 1, 1)).unwrap().text(), "game:chest[n=69999]");
    assert_eq!(terrain.palette.len(), before + 2);
}

#[test]
fn the_limit_is_of_the_blocks_that_are_there_and_each_keeps_its_shape() {
    let mut terrain = floor(128);
    let name = |number: i32| format!("{}[n={number}]", ["chest", "mist"][number as usize % 2]);
    let room = 65_536 - terrain.palette.len() as i32;
    (0..room).for_each(|number| terrain.set_block(cell_of(number), &name(number)).unwrap());
    assert!((0..room).all(|number| (terrain.shape(cell_of(number)).high > 0) == (number % 2 == 0)));
    assert_eq!(terrain.set_block(cell_of(room), "barrel"), Err(BlockError::TooMany));

    let full = terrain.clone();
    terrain.set_block(cell_of(7), "air").unwrap();
    terrain.set_block(cell_of(room), "barrel").unwrap();
    assert_eq!(full.block(cell_of(7)).unwrap().text(), "game:mist[n=7]");
    let restored = full.with_edits([(cell_of(0), "barrel")]).unwrap();
    assert_eq!(restored.palette.iter().count() as i32, 65_536 - room);
}

#[test]
fn an_interned_block_keeps_its_id_when_its_edit_is_gone() {
    let (mut terrain, at) = (floor(4), Cell::new(1, 1, 1));
    terrain.set_block(at, "chest").unwrap();
    let chest = terrain.intern("chest").unwrap();
    terrain.set_block(at, "air").unwrap();
    terrain.set_block(at, "barrel").unwrap();
    assert_eq!(terrain.palette.block(chest).unwrap().text(), "game:chest");
}

#[test]
fn changes_are_found_between_any_two_versions_though_ids_are_reused() {
    let (mut random, mut versions) = (Random::new(1), vec![floor(4)]);
    let cells = [0, 1, 2].map(|x| Cell::new(x, 1, x));
    for _ in 0..2000 {
        let mut any = || versions[random.below(versions.len() as u64) as usize].clone();
        let (earlier, mut terrain) = (any(), any());
        let block = ["air", "chest", "mist", "barrel", "lamp"][random.below(5) as usize];
        terrain.set_block(cells[random.below(3) as usize], block).unwrap();
        let differs = |&cell: &Cell| {
            terrain.block(cell).map(Block::text) != earlier.block(cell).map(Block::text)
        };
        let changes = terrain.changes_since(&earlier, usize::MAX).unwrap();
        let is_found = |cell| changes.iter().any(|bounds| bounds.cells().any(|it| it == cell));
        assert!(cells.into_iter().filter(differs).all(is_found), "{changes:?}");
        assert!(changes.iter().all(|bounds| bounds.cells().count() <= 9), "{changes:?}");
        versions.push(terrain);
    }
}

fn load(world: &mut VoxelWorld, x: i32, block: &str) {
    let mut chunk = Chunk::new();
    chunk.set_section(0, Section::uniform(world.intern(block).unwrap()));
    world.load_chunk(ChunkPlace::new(x, 0), chunk);
}

fn empty_world() -> VoxelWorld {
    VoxelWorld::new(Terrain::new(BlockTable::new("game")), Profiles::default())
}

#[test]
fn worlds_that_differ_in_any_part_of_their_base_have_different_hashes() {
    let mut profiles = Profiles::default();
    profiles.insert(Profile::new("game:boar", Class::Walker)).unwrap();
    let other_table = Scene::new("####\n".repeat(4)).build(BlockTable::new("game")).unwrap();
    let worlds =
        [floor(4), floor(5), other_table].map(|it| VoxelWorld::new(it, Profiles::default()));
    let mut worlds = [&worlds[..], &[VoxelWorld::new(floor(4), profiles)]].concat();
    for _ in 0..2 {
        let hashes: std::collections::HashSet<_> = worlds.iter().map(VoxelWorld::hash).collect();
        assert_eq!(hashes.len(), worlds.len());
        for world in &mut worlds {
            world.load_scene(&Scene::new("#"), None).unwrap();
        }
    }
}

#[test]
fn the_hash_is_of_the_chunks_that_are_loaded_however_they_came() {
    let (mut one, mut other) = (empty_world(), empty_world());
    let (empty, no_chunks) = (one.hash(), one.fingerprint());
    load(&mut one, 0, "stone");
    load(&mut one, 1, "sand");
    for (x, block) in [(2, "clay"), (1, "sand"), (0, "sand"), (0, "stone")] {
        load(&mut other, x, block);
    }
    assert_ne!(one.hash(), other.hash());
    other.unload_chunk(ChunkPlace::new(2, 0));
    let opened = VoxelWorld::new(other.terrain().clone(), Profiles::default());
    for same in [other, opened] {
        assert_eq!((same.hash(), same.fingerprint()), (one.hash(), one.fingerprint()));
    }
    assert!(one.hash() != empty && one.fingerprint() != no_chunks);
    let before = one.hash();
    load(&mut one, 1, "clay");
    assert_ne!(one.hash(), before);
}

#[test]
fn a_hash_reads_only_the_chunks_that_are_new_and_a_fingerprint_is_taken_once() {
    let mut world = VoxelWorld::new(floor(128), Profiles::default());
    let _ = (world.clone().hash(), world.clone().fingerprint());
    CHUNKS_DIGESTED.set(0);
    world.set_block(cell_of(1), "chest").unwrap();
    let _ = (world.hash(), world.fingerprint(), world.restore(world.save()).unwrap().hash());
    assert_eq!(CHUNKS_DIGESTED.get(), 0);
    load(&mut world, 9, "stone");
    world.unload_chunk(ChunkPlace::new(0, 0));
    world.hash();
    assert_eq!(CHUNKS_DIGESTED.get(), 1);
}

#[test]
fn a_snapshot_restores_its_hash_among_chunks_that_the_game_has_loaded() {
    for scene in [None, Some(Scene::new("#"))] {
        let mut world = empty_world();
        scene.inspect(|scene| world.load_scene(scene, None).unwrap());
        load(&mut world, 3, "stone");
        world.set_block(Cell::new(50, 1, 1), "sand").unwrap();
        load(&mut world, 3, "sand");
        assert_eq!(world.restore(world.save()).unwrap().hash(), world.hash());
    }
}
