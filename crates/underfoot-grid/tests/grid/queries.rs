//! Sight, and what is seen.

use underfoot_core::sim::Random;
use underfoot_grid::{Building, Cell, Scratch};

use crate::random_world::{self, cell};
use crate::sketch::Sketch;

fn blocker(sketch: &Sketch) -> Option<[i32; 2]> {
    sketch.world.sight(sketch.at('S'), sketch.at('G')).unwrap().map(Into::into)
}

#[test]
fn walls_and_buildings_block_sight_and_water_does_not() {
    assert_eq!(blocker(&Sketch::new("S~.#.#G")), Some([3, 0]));
    assert_eq!(blocker(&Sketch::new("S# .G")), None);
    assert_eq!(blocker(&Sketch::new("S# #G")), Some([1, 0]));

    let mut sketch = Sketch::new("S....G");
    sketch.world.set_building(1, Building::new(Cell::new(0, 0), 2, 1)).unwrap();
    assert_eq!(blocker(&sketch), None, "a tower sees past its own walls");
    sketch.world.set_building(2, Building::new(Cell::new(3, 0), 1, 1)).unwrap();
    assert_eq!(blocker(&sketch), Some([3, 0]));
}

#[test]
fn what_is_visible_is_what_can_see_back() {
    for seed in 0..20 {
        let mut random = Random::new(seed);
        let world = random_world::world(&mut random, 24, None);
        let eye = cell(&world, &mut random);
        let is_near = |it: &Cell| (it.x - eye.x).pow(2) + (it.z - eye.z).pow(2) <= 81;
        let sees_eye = |it: &Cell| world.sight(*it, eye).unwrap().is_none();
        let mut expected: Vec<_> = world.frame().cells().filter(is_near).filter(sees_eye).collect();
        expected.sort_unstable();
        assert_eq!(
            world.visible(eye, 9, &mut Scratch::default()).unwrap(),
            expected,
            "seed {seed}"
        );
    }
}
