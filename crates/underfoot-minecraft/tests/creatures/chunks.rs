//! A game's own chunks, and boxes of edits.

use std::sync::Arc;

use underfoot_core::sim::OnChangedBase;
use underfoot_core::{Simulation, Timeline, World};
use underfoot_voxel::{
    AgentState, Block, Cell, ChunkData, ChunkPlace, Command, Order, Refusal, Terrain,
};

use crate::stage::{Stage, walker};

/// A floor of a block at y = 0, with air above.
pub(crate) fn floor(x: i32, z: i32, block: &str) -> Arc<ChunkData> {
    ChunkData::from_fn(ChunkPlace::new(x, z), -3..21, &["air", block], |cell| {
        u16::from(cell.y <= 0)
    })
    .into()
}

fn name(terrain: &Terrain, at: [i32; 3]) -> Option<&str> {
    terrain.block(at.into()).map(Block::name).and_then(|name| name.strip_prefix("minecraft:"))
}

#[test]
fn supplied_chunks_are_rewound_and_restored_and_leave_the_fingerprint() {
    let mut stage = Stage::plain(32, 16);
    let (fresh, scratch) = (stage.world.clone(), &mut stage.scratch);
    let mut timeline = Timeline::new(fresh.clone());
    let mut hashes = vec![timeline.world().hash()];
    for command in [
        Command::Fill { from: Cell::new(0, 1, 0), to: Cell::new(20, 1, 0), block: "sand".into() },
        Command::SupplyChunks { chunks: vec![floor(0, 0, "dirt"), floor(-1, 0, "gravel")] },
        Command::WithdrawChunks { places: vec![ChunkPlace::new(1, 0)] },
        Command::SetBlock { at: Cell::new(-1, 1, 0), block: "glass".into() },
    ] {
        timeline.apply(command, scratch, &mut Vec::new()).unwrap();
        timeline.step(1, scratch, drop);
        hashes.push(timeline.world().hash());
    }
    let cells =
        [[0, 0, 0], [0, 1, 0], [-1, 1, 0], [-16, -3, 15], [-16, -4, 0], [-1, 21, 0], [16, 0, 0]];
    let expected = [Some("dirt"), Some("air"), Some("glass"), Some("gravel"), None, None, None];

    let mut twin = Timeline::new(fresh.clone());
    twin.restore(&timeline.save().unwrap(), OnChangedBase::Refuse).unwrap();
    assert_eq!(cells.map(|at| name(twin.world().terrain(), at)), expected);
    assert_eq!(twin.world().fingerprint(), fresh.fingerprint());
    assert_eq!(twin.world().restore(fresh.save()).unwrap().hash(), fresh.hash());
    for tick in (0..=4).rev() {
        twin.rewind(tick, scratch).unwrap();
        assert_eq!(twin.world().hash(), hashes[tick as usize]);
    }
}

#[test]
fn a_chunk_that_came_and_went_leaves_no_trace() {
    let mut stage = Stage::plain(16, 16);
    let before = stage.world.hash();
    stage.world.supply_chunks(&[floor(5, 5, "dirt")]).unwrap();
    stage.fill([80, 1, 80], [90, 3, 90], "stone");
    stage.world.withdraw_chunks(&[ChunkPlace::new(5, 5), ChunkPlace::new(7, 7)]).unwrap();
    assert_eq!(stage.world.hash(), before);
}

#[test]
fn an_agent_waits_in_an_unloaded_chunk_and_goes_on_when_it_is_back() {
    let mut stage = Stage::on(Terrain::new(underfoot_minecraft::blocks()));
    stage.world.supply_chunks(&[floor(0, 0, "dirt"), floor(1, 0, "dirt")]).unwrap();
    stage.spawn(1, &walker(|_| {}), [12, 1, 3]);
    assert!(stage.order(1, Order::to(Cell::new(30, 1, 3))).found().is_some());
    stage.run(20);
    let position = stage.agent(1).position;
    stage.world.withdraw_chunks(&[ChunkPlace::new(0, 0)]).unwrap();
    stage.run(50);
    assert_eq!((stage.agent(1).state, stage.agent(1).position), (AgentState::Failed, position));

    stage.world.supply_chunks(&[floor(0, 0, "sand")]).unwrap();
    stage.run(140);
    assert_eq!((stage.agent(1).state, stage.events.len()), (AgentState::Arrived, 2));
}

#[test]
fn a_bad_chunk_or_box_is_refused_whole() {
    let mut stage = Stage::plain(16, 16);
    let before = stage.world.hash();
    let faults: [fn(&mut ChunkData); 6] = [
        |it| it.at.x = i32::MAX,
        |it| it.bottom = i32::MAX,
        |it| it.runs[0].0 += 1,
        |it| it.runs[0].1 = 2,
        |it| it.runs.clear(),
        |it| it.palette[0] = "a[".into(),
    ];
    for spoil in faults {
        let mut bad = floor(1, 1, "dirt");
        spoil(Arc::make_mut(&mut bad));
        let refusal = stage.world.supply_chunks(&[floor(0, 0, "dirt"), bad]);
        assert!(matches!(refusal, Err(Refusal::Chunk { index: 1, .. })), "{refusal:?}");
    }
    let from = Cell::new(3, 0, 3);
    assert!(stage.world.fill(from, Cell::new(16, 0, 3), "sand").is_err());
    assert!(stage.world.fill(from, Cell::new(i32::MAX, i32::MIN, i32::MAX), "sand").is_err());
    assert_eq!(stage.world.hash(), before);
    assert_eq!(stage.world.fill(from, Cell::new(1, 1, 1), "stone"), Ok(9));
}

#[test]
fn navigation_data_does_not_grow_in_an_endless_world() {
    let mut stage = Stage::on(Terrain::new(underfoot_minecraft::blocks()));
    let sizes = (0..60).map(|x| {
        stage.world.supply_chunks(&[floor(x, 0, "dirt")]).unwrap();
        stage.world.withdraw_chunks(&[ChunkPlace::new(x - 3, 0)]).unwrap();
        let [from, to] = [0, 15].map(|along| Cell::new(16 * x + along, 1, along));
        assert!(stage.world.route(from, to, &walker(|_| {}), &mut stage.scratch).found().is_some());
        stage.scratch.navigation_bytes()
    });
    let sizes: Vec<_> = sizes.collect();
    assert!(sizes[40..].iter().max() <= sizes[..20].iter().max(), "{sizes:?}");
}
