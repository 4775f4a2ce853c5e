use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use underfoot_core::sim::Random;
use underfoot_core::{Hosted, Simulation, World};

use super::*;
use crate::{
    Block, BlockId, Cell, Class, Extent, Navigator, Profile, Profiles, Section, VoxelWorld,
};

/// The chunks along each side of the hills.
const SIDE: i32 = 6;
const DAMAGED: ChunkPlace = ChunkPlace::new(2, 2);

#[derive(Clone, Debug, Default)]
struct Hills {
    reads: Arc<AtomicUsize>,
    is_lost: Arc<AtomicBool>,
}

fn places() -> impl Iterator<Item = ChunkPlace> {
    (0..SIDE * SIDE).map(|index| ChunkPlace::new(index % SIDE, index / SIDE))
}

/// Each chunk has a rock of its own, so ids depend on the order of reading.
fn hill(place: ChunkPlace, mut intern: impl FnMut(&str) -> BlockId) -> Chunk {
    let [rock, air] = [&format!("rock[x={},z={}]", place.x, place.z), "air"].map(&mut intern);
    let mut chunk = Chunk::new();
    let blocks = std::array::from_fn(|index| {
        let Cell { x, y, z } = Section::cell(place.corner(0), index);
        if y <= height(x, z) { rock } else { air }
    });
    chunk.set_section(0, Section::new(&blocks));
    chunk
}

fn height(x: i32, z: i32) -> i32 {
    (x / 3 * 7 + z / 4 * 5 + x / 5 * (z / 3)) % 5 / 2
}

impl ChunkSource for Hills {
    fn read(&self, at: ChunkPlace, palette: &SharedPalette) -> Result<Option<Chunk>, SourceError> {
        self.reads.fetch_add(1, Ordering::Relaxed);
        if self.is_lost.load(Ordering::Relaxed) {
            return Err(SourceError::Lost(Diagnostic::error("changed", "it is gone").into()));
        } else if at == DAMAGED {
            return Err(SourceError::Damaged(Diagnostic::error("damaged", "it is torn").into()));
        }
        Ok(places().any(|it| it == at).then(|| hill(at, |block| palette.intern(block).unwrap())))
    }

    fn places(&self) -> Result<Vec<ChunkPlace>, SourceError> {
        Ok(places().collect())
    }

    fn digest(&self) -> Result<[u8; 32], SourceError> {
        Ok([1; 32])
    }
}

fn streamed(hills: &Hills, limit: usize) -> Terrain {
    let terrain = Terrain::streamed(BlockTable::new("game"), hills.clone());
    terrain.set_memory_limit(limit);
    terrain
}

fn whole() -> Terrain {
    let mut terrain = Terrain::new(BlockTable::new("game"));
    for place in places().filter(|&place| place != DAMAGED) {
        let chunk = hill(place, |block| terrain.intern(block).unwrap());
        terrain.load_chunk(place, chunk);
    }
    terrain
}

#[test]
fn no_answer_or_hash_depends_on_which_chunks_are_in_memory() {
    let hills = Hills::default();
    let terrains = [whole(), streamed(&hills, usize::MAX), streamed(&hills, 20_000)];
    terrains[1].chunk_places().count();
    let mut worlds =
        terrains.map(|it| (VoxelWorld::new(it, Profiles::default()), Navigator::new()));
    let (goat, mut random) = (Profile::new("game:goat", Class::Walker), Random::new(5));
    for round in 0..40 {
        let mut ground = || {
            let [x, z] = [(); 2].map(|()| random.below(16 * SIDE as u64) as i32);
            Cell::new(x, height(x, z) + 1, z)
        };
        let (from, to, edited) = (ground(), ground(), ground());
        let [whole, kept, dropped] = worlds.each_mut().map(|(world, navigator)| {
            let mut answers = Vec::new();
            // The second edit of every other round undoes the first.
            for block in ["stone", ["air", "fire"][round % 2]] {
                let is_edited = world.set_block(edited, block).is_ok();
                let route = navigator.route(
                    world.terrain(),
                    &goat,
                    edited.offset(-2, 0, 0),
                    to,
                    Extent::Unlimited,
                );
                answers.push((is_edited, route, navigator.reach(world.terrain(), &goat, from, to)));
            }
            if round % 16 == 15 {
                world.unload_chunk(ChunkPlace::of(from));
            }
            *world = world.restore(world.save()).unwrap();
            let edits: Vec<_> =
                world.terrain().edits().map(|(at, it)| (at, it.to_owned())).collect();
            (answers, edits, world.terrain().block(from).map(Block::text).map(str::to_owned))
        });
        assert_eq!((&kept, &dropped), (&whole, &whole), "round {round}");
        assert_eq!(worlds[1].0.hash(), worlds[2].0.hash());
    }
    let [whole, kept, dropped] = worlds.each_ref().map(|(world, _)| world);
    assert_eq!(kept.fingerprint(), dropped.fingerprint());
    assert_eq!(dropped.terrain().census(), whole.terrain().census());
    assert_eq!(dropped.terrain().chunk_places().count(), whole.terrain().chunk_places().count());
    assert!(dropped.terrain().streamed_bytes() <= 20_000);
}

#[test]
fn a_hash_reads_no_chunk_and_a_short_route_only_those_near_it() {
    let hills = Hills::default();
    let world = VoxelWorld::new(streamed(&hills, usize::MAX), Profiles::default());
    let _ = (world.hash(), world.fingerprint());
    assert_eq!(hills.reads.load(Ordering::Relaxed), 0);
    let [from, to] = [6, 8].map(|x| Cell::new(x, height(x, 8) + 1, 8));
    let goat = Profile::new("game:goat", Class::Walker);
    assert!(world.route(from, to, &goat, &mut crate::Scratch::default()).found().is_some());
    assert_eq!(hills.reads.load(Ordering::Relaxed), 1);
}

#[test]
fn a_check_reports_the_damaged_chunks() {
    let world = VoxelWorld::new(streamed(&Hills::default(), 0), Profiles::default());
    let classes: Vec<_> = world.check().iter().map(|it| it.class).collect();
    assert_eq!((classes, world.base_fault()), (vec!["damaged", "unknown_blocks"], None));
}

#[test]
fn once_the_source_is_lost_a_host_refuses_every_call_and_keeps_its_state() {
    let hills = Hills::default();
    let mut host = Hosted::running(VoxelWorld::new(streamed(&hills, 0), Profiles::default()));
    let mut call = |method, params: &str| {
        let params = serde_json::value::RawValue::from_string(params.to_owned()).unwrap();
        (host.write(method, &params).err().map(|it| it.message), host.reader().hash())
    };
    let (refusal, hash) = call("setblock", r#"{"at": [1, 9, 1], "block": "stone"}"#);
    assert_eq!(refusal, None);
    hills.is_lost.store(true, Ordering::Relaxed);
    for (method, params) in [("getblock", r#"{"at": [70, 1, 1]}"#), ("step", r#"{"ticks": 1}"#)] {
        let (refusal, now) = call(method, params);
        assert!(refusal.unwrap().contains("it is gone") && now == hash, "{method}");
    }
    assert!(host.save()().is_err());
}
