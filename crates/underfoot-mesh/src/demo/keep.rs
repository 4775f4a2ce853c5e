//! The built-in level: a keep on a hillside, with a gallery, a tower and a moat.

use underfoot_core::SizeError;

use crate::level::Level;
use crate::rules::{Link, Profile, Rules};
use crate::shape::Shape;
use crate::world::edits::Edits;

/// Two opposite corners of each box.
const MASONRY: [[f64; 6]; 19] = [
    // The yard, and its walls: the west one has a gate, and the east one a hole.
    [24.0, -0.5, 0.0, 60.0, 0.0, 40.0],
    [28.0, 0.0, 4.0, 56.0, 4.0, 5.0],
    [28.0, 0.0, 35.0, 56.0, 4.0, 36.0],
    [28.0, 0.0, 5.0, 29.0, 4.0, 18.0],
    [28.0, 0.0, 22.0, 29.0, 4.0, 35.0],
    [55.0, 0.0, 5.0, 56.0, 4.0, 29.0],
    [55.0, 0.8, 29.0, 56.0, 4.0, 30.0],
    [55.0, 0.0, 30.0, 56.0, 4.0, 35.0],
    // A bridge over the moat.
    [19.0, -0.3, 18.0, 24.0, 0.0, 22.0],
    // A gallery along the north wall, and a tower that stands apart from it.
    [29.0, 3.7, 5.0, 47.0, 4.0, 9.0],
    [48.5, 0.0, 5.0, 55.0, 4.0, 11.0],
    // A store with a door that is one metre wide.
    [45.0, 0.0, 25.0, 45.4, 3.0, 35.0],
    [45.4, 0.0, 25.0, 49.0, 3.0, 25.4],
    [50.0, 0.0, 25.0, 55.0, 3.0, 25.4],
    // A well, and crates.
    [41.0, 0.0, 18.5, 44.0, 1.0, 21.5],
    [34.0, 0.0, 29.0, 35.5, 1.2, 30.5],
    [36.5, 0.0, 31.0, 38.0, 1.2, 32.5],
    [49.0, 0.0, 16.0, 50.5, 1.2, 17.5],
    [38.0, 0.0, 8.4, 38.6, 3.7, 9.0],
];

pub(super) fn level() -> Result<Level, SizeError> {
    let bump = |x: f64, z: f64, [east, south, radius, height]: [f64; 4]| {
        let within = (1.0
            - ((x - east) * (x - east) + (z - south) * (z - south)) / (radius * radius))
            .max(0.0);
        height * within * within
    };
    let height = |index: u32| {
        let (x, z) = (f64::from(index % 21), f64::from(index / 21));
        bump(x, z, [7.0, 8.0, 10.0, 3.0]) + bump(x, z, [10.0, 26.0, 4.5, 4.5])
    };
    let mut level = Level::from_heights(21, 1.0, &(0..21 * 41).map(height).collect::<Vec<_>>())?;
    for [x, y, z, far_x, far_y, far_z] in MASONRY {
        level.add_box("stone", [x, y, z], [far_x, far_y, far_z])?;
    }
    for step in (0..16).map(f64::from) {
        level.add_box("stairs", [29.0, 0.0, 9.0], [31.5, 4.0 - 0.25 * step, 9.4 + 0.4 * step])?;
    }
    Ok(level)
}

pub(super) fn rules() -> Rules {
    let costs = [("mud".to_owned(), 4.0)].into();
    let mut rules = Rules::new([
        Profile { costs, ..Profile::new("guard", 0.3, 1.8) },
        Profile {
            speed: 4.0,
            max_drop: 4.5,
            jump_distance: 2.0,
            ..Profile::new("thief", 0.3, 1.7)
        },
        Profile { speed: 5.0, step_height: 0.3, ..Profile::new("cat", 0.2, 0.4) },
        Profile { speed: 2.0, ..Profile::new("ogre", 0.8, 3.0) },
    ]);
    rules.volumes.push(("mud".to_owned(), Shape::cylinder([36.0, 0.0, 21.0], 3.0, 1.0)));
    let places = [
        ("camp", [3.0, 0.0, 37.0]),
        ("hill", [7.0, 3.0, 8.0]),
        ("yard", [52.0, 0.0, 21.0]),
        ("gallery", [43.0, 4.0, 7.0]),
        ("tower", [52.0, 4.0, 8.0]),
        ("store", [48.0, 0.0, 32.0]),
        ("postern", [58.5, 0.0, 27.0]),
    ];
    rules.places = places.map(|(name, at)| (name.to_owned(), at)).into();
    rules
}

pub(super) fn edits() -> Edits {
    let ladder = Link {
        seconds: Some(4.0),
        profiles: vec!["guard".to_owned()],
        ..Link::new("ladder", [52.0, 0.0, 11.8], [52.0, 4.0, 10.2])
    };
    let cart = Shape::cuboid([46.5, 0.0, 14.0], [3.0, 1.5, 1.6]).turned(30.0);
    Edits {
        obstacles: [(1, cart)].into_iter().collect(),
        links: [(1, ladder)].into_iter().collect(),
        ..Edits::default()
    }
}
