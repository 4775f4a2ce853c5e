//! What the tests share: seeds and little maps.

use proptest::test_runner::{Config, RngSeed};
use underfoot_core::Interrupt;
use underfoot_core::sim::Random;
use underfoot_core::vector::Vector2;

use crate::model::body::{Body, Role, Yard};
use crate::model::coordinates::{Frame, WorldPoint};
use crate::model::feature::Feature;
use crate::model::rules::Rules;
use crate::model::surface::{Ground, Surface};
use crate::world::MapWorld;

pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub(crate) fn raised() -> Interrupt {
    let interrupt = Interrupt::default();
    interrupt.raise();
    interrupt
}

pub(crate) fn at(x: f64, z: f64) -> WorldPoint {
    WorldPoint::new(x, z)
}

pub(crate) fn square(role: Role, x: f64, z: f64, side: f64) -> Body {
    Body::new(&format!("{role:?}").to_lowercase(), role, at(x, z), side, side)
}

/// A map of 61 metres a side, whose cells are at whole metres from the origin.
pub(crate) fn land(
    ground: impl Fn(f64, f64) -> Ground,
    bodies: impl IntoIterator<Item = Body>,
) -> MapWorld {
    let frame = Frame::new(61, 61, 1.0).unwrap().authored_in_metres();
    let surface =
        Surface::from_fn(frame, |cell| ground(frame.to_world(cell).x, frame.to_world(cell).z));
    let mut map = MapWorld::new(surface, Rules::default()).unwrap();
    for body in bodies {
        map.add_body(body);
    }
    map
}

pub(crate) fn meadow(bodies: impl IntoIterator<Item = Body>) -> MapWorld {
    land(|_, _| Ground::at(0.0), bodies)
}

/// The map's defects in words, deepest first.
pub(crate) fn sentences(map: &MapWorld) -> Vec<String> {
    map.defects().iter().map(|defect| map.sentence(defect)).collect()
}

/// A cliff, a ramp, every sort of feature, and `count` bodies of every role thrown down among them.
pub(crate) fn random_map(seed: u64, count: usize) -> MapWorld {
    const ROLES: [Role; 10] = [
        Role::Prop,
        Role::Prop,
        Role::Prop,
        Role::Plant,
        Role::Tree,
        Role::Spawn,
        Role::Fill,
        Role::Anchor,
        Role::Wall,
        Role::Gate,
    ];
    let ground = |x: f64, z: f64| Ground {
        ramp: x > 12.0 && z.abs() < 4.0,
        ..Ground::at((x - 18.0).clamp(0.0, 4.0) as f32)
    };
    let (mut map, mut random) = (land(ground, []), Random::new(seed));
    let mut place =
        || at(random.below(6400) as f64 / 100.0 - 32.0, random.below(6400) as f64 / 100.0 - 32.0);
    let (doorway, places): (_, Vec<_>) = (place(), (0..count).map(|_| place()).collect());
    map.add_feature(Feature::road("road", &[doorway, place(), place()], 3.0));
    map.add_feature(Feature::river("river", &[place(), place()], 2.0));
    map.add_feature(Feature::lake("lake", place(), 9.0, 6.0, 0.5));
    map.add_hill_crown("hill", at(26.0, 0.0), 2.0);
    map.add_body(square(Role::Anchor, doorway.x, doorway.z, 4.0));
    for centre in places {
        let role = ROLES[random.below(10) as usize];
        let [width, depth] =
            [(); 2].map(|()| if role == Role::Spawn { 1.0 } else { 1.0 + 3.0 * random.fraction() });
        let body = Body::new("thing", role, centre, width, depth)
            .turned(7.0 * random.fraction())
            .with_crown(7.0);
        let yard = (role == Role::Anchor)
            .then_some(Yard { offset: Vector2::new(4.0, 0.0), half: Vector2::both(1.5) });
        map.add_body(Body { yard, pinned: random.below(12) == 0, ..body });
    }
    map
}
