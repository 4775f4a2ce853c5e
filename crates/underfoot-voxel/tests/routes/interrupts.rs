//! A read stops once its interrupt is raised. The size of the navigation data counts its work.

use underfoot_core::Interrupt;
use underfoot_core::api::Served;
use underfoot_voxel::{
    Cell, Extent, Navigator, NoRoute, Order, Profiles, Scratch, Spawn, Terrain, VoxelWorld,
};

use crate::bounds::{CAVE, SKY, cavern, flyer};

fn interrupt(scratch: &mut Scratch) {
    let interrupt = Interrupt::default();
    interrupt.raise();
    VoxelWorld::set_interrupt(scratch, &interrupt);
}

#[test]
fn an_interrupted_question_does_a_small_part_of_its_work() {
    type Question = fn(&mut Navigator, &Terrain);
    let questions: [Question; 5] = [
        |it, terrain| _ = it.route(terrain, &flyer(), SKY, CAVE, Extent::Unlimited),
        |it, terrain| _ = it.route(terrain, &flyer(), SKY, CAVE, Extent::Nodes(100_000)),
        |it, terrain| _ = it.reach(terrain, &flyer(), SKY, CAVE),
        |it, terrain| _ = it.explain(terrain, &flyer(), SKY, CAVE),
        |it, terrain| _ = it.explain_limited(terrain, &flyer(), SKY, CAVE),
    ];
    let terrain = cavern(96);
    for (index, ask) in questions.into_iter().enumerate() {
        let (mut whole, mut stopped) = (Scratch::default(), Scratch::default());
        interrupt(&mut stopped);
        ask(&mut whole.navigator, &terrain);
        ask(&mut stopped.navigator, &terrain);
        let [whole, stopped] = [whole, stopped].map(|it| it.navigation_bytes());
        assert!(stopped < whole / 5, "question {index} built {stopped} bytes of {whole}");
    }
}

#[test]
fn an_interrupted_check_counts_no_blocks() {
    let mut terrain = cavern(32);
    terrain.set_block(SKY, "mod:unknown").unwrap();
    let (world, mut scratch) = (VoxelWorld::new(terrain, Profiles::default()), Scratch::default());
    let classes = |scratch: &mut Scratch| -> Vec<_> {
        world.check_with(scratch).iter().map(|it| it.class).collect()
    };
    assert_eq!(classes(&mut scratch), ["unknown_blocks"]);
    interrupt(&mut scratch);
    assert!(classes(&mut scratch).is_empty());
}

#[test]
fn an_interrupted_trip_is_not_timed() {
    let (world, mut scratch) =
        (VoxelWorld::new(cavern(32), Profiles::default()), Scratch::default());
    let (spawn, order) = (Spawn::new(flyer(), SKY), Order::to(Cell { x: 20, ..SKY }));
    assert!(world.time_trip(&spawn, order, &mut scratch).is_some());
    interrupt(&mut scratch);
    assert!(
        scratch
            .navigator
            .route(world.terrain(), &flyer(), SKY, Cell { x: 20, ..SKY }, Extent::Limited)
            .found()
            .is_some()
    );
    assert_eq!(world.time_trip(&spawn, order, &mut scratch), None);
}

#[test]
fn an_interrupted_navigator_keeps_no_half_done_work() {
    let (mut terrain, mut scratch, hole) = (cavern(48), Scratch::default(), Cell::new(40, 20, 40));
    for (block, answer) in [("air", Ok(())), ("stone", Err(NoRoute::CutOff))].repeat(3) {
        terrain.set_block(hole, block).unwrap();
        // A limited route notes the edit, and leaves the repair of the index to the next question.
        _ = scratch.navigator.route(&terrain, &flyer(), SKY, SKY, Extent::Limited);
        interrupt(&mut scratch);
        _ = scratch.navigator.reach(&terrain, &flyer(), SKY, CAVE);
        VoxelWorld::set_interrupt(&mut scratch, &Interrupt::default());
        assert_eq!(scratch.navigator.reach(&terrain, &flyer(), SKY, CAVE), answer);
    }
}
