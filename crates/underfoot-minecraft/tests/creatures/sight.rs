//! Lines of sight.

use underfoot_core::sim::Random;
use underfoot_voxel::{Cell, Scene};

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

#[test]
fn sight_is_mutual_and_agrees_with_small_steps_along_the_line() {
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
            let from = [from[0] + 0.123, from[1] + 0.217, from[2] - 0.071];
            let first = (0..5000).find_map(|step| {
                let point =
                    [0, 1, 2].map(|it| from[it] + (to[it] - from[it]) * f64::from(step) / 5000.0);
                let at = Cell::from(point.map(|along| along as i32));
                let [low, high] = terrain.block(at)?.span().filter(|_| at != eye && at != cell)?;
                (f64::from(low)..f64::from(high)).contains(&(point[1].fract() * 16.0)).then_some(at)
            });
            assert_eq!(terrain.sight(from, to), first, "seed {seed}: {eye} {cell}");
            *(if first.is_some() { &mut blocked } else { &mut clear }) += 1;
        }
    }
    assert!(clear > 150 && blocked > 150, "{clear} clear, {blocked} blocked");
}
