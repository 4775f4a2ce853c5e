//! Lines of sight.

use underfoot_core::sim::Random;
use underfoot_voxel::{Cell, Scene, Terrain};

use crate::random;
use crate::stage::Stage;

#[test]
fn a_slab_is_seen_over_a_wall_is_seen_and_a_diagonal_wall_has_no_chink() {
    let stage =
        Stage::of(&Scene::new("#####\n#####\n#####\n\n._.#.\n.....\n.#...\n\n.....\n.....\n....."));
    let sight = |from: [i32; 3], to: [i32; 3]| {
        stage.world.terrain().sight(Cell::from(from).middle(), Cell::from(to).middle())
    };
    assert_eq!(sight([0, 1, 0], [3, 1, 0]), None);
    assert_eq!(sight([0, 1, 0], [4, 1, 0]), Some(Cell::new(3, 1, 0)));
    assert_eq!(
        stage.world.terrain().sight([0.5, 1.0, 0.5], [2.5, 1.0, 0.5]),
        Some(Cell::new(1, 1, 0))
    );
    assert_eq!(sight([0, 1, 2], [1, 1, 1]), None, "past one corner");
    assert_eq!(sight([0, 1, 0], [-3, 1, 0]), Some(Cell::new(-1, 1, 0)));

    let stage = Stage::of(&Scene::new("##\n##\n\n.#\n#."));
    assert!(stage.world.terrain().sight([0.5, 1.5, 0.5], [1.5, 1.5, 1.5]).is_some());
}

fn all_cells() -> impl Iterator<Item = Cell> {
    let [width, height, depth] = random::SIZE;
    (0..width * height * depth)
        .map(move |it| Cell::new(it % width, it / width / depth, it / width % depth))
}

/// The share of a line after which it enters a block's span, if it does.
fn entry(terrain: &Terrain, at: Cell, from: [f64; 3], to: [f64; 3]) -> Option<f64> {
    let [bottom, top] = terrain.block(at)?.span()?.map(|it| f64::from(it.min(16)) / 16.0);
    let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
    for (axis, faces) in [[0.0, 1.0], [bottom, top], [0.0, 1.0]].into_iter().enumerate() {
        let corner = at.middle()[axis] - 0.5;
        let [one, other] = faces.map(|face| (corner + face - from[axis]) / (to[axis] - from[axis]));
        (enters, leaves) = (enters.max(one.min(other)), leaves.min(one.max(other)));
    }
    (enters < leaves).then_some(enters)
}

#[test]
fn sight_is_mutual_and_agrees_with_a_test_of_every_block() {
    let (mut clear, mut blocked) = (0, 0);
    for seed in 0..20 {
        let mut random = Random::new(seed);
        let terrain = random::terrain(&mut random);
        let eye = random::cell(&mut random);
        let visible = terrain.visible(eye.middle(), 30);
        for _ in 0..60 {
            let cell = random::cell(&mut random);
            let (from, to) = (eye.middle(), cell.middle());
            let block = terrain.sight(from, to);
            assert_eq!(
                block.is_none(),
                terrain.sight(to, from).is_none(),
                "seed {seed}: {eye} {cell}"
            );
            assert_eq!(
                block.is_none(),
                visible.binary_search(&cell).is_ok(),
                "seed {seed}: {eye} {cell}"
            );

            // Off the middle, so that the line meets no edge exactly.
            let from =
                [from[0] + 503.0 / 4096.0, from[1] + 887.0 / 4096.0, from[2] - 293.0 / 4096.0];
            let others = all_cells().filter(|&at| at != eye && at != cell);
            let hits = others.filter_map(|at| Some((entry(&terrain, at, from, to)?.to_bits(), at)));
            let first = hits.min().map(|(_, at)| at);
            assert_eq!(terrain.sight(from, to), first, "seed {seed}: {eye} {cell}");
            *(if first.is_some() { &mut blocked } else { &mut clear }) += 1;
        }
    }
    assert!(clear > 150 && blocked > 150, "{clear} clear, {blocked} blocked");
}
