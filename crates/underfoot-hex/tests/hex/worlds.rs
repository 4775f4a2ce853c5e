//! Loading and checking authored worlds.

use underfoot_core::World;
use underfoot_hex::{Hex, continent};

use crate::sketch::{TOWN, block, load, open_world};

fn defects(world: &impl World) -> Vec<String> {
    world.check().iter().map(|defect| format!("{}: {}", defect.class, defect.message)).collect()
}

#[test]
fn broken_rules_are_refused_with_their_place() {
    for (keys, expected) in [
        ("size = [0, 5]", "world.toml:2:8: a map of 0 x 5 is out of range"),
        ("size = [32768, 32768]", "world.toml:2:8: a map of 32768 x 32768 is out of range"),
        ("crowd_factor = 0", "world.toml:2:16: crowd_factor is 0, but must be from 1 to 1000"),
        ("zones = [{ centre = [40000, 0], radius = 1 }]", "world.toml:2:21: a tile is [x, y]"),
        (
            "zones = [{ centre = [0, 0], radius = 1, faction = 'x' }]",
            "world.toml:2:10: there is no faction `x`",
        ),
        ("terrains = [{ name = 'bog', cost = 0 }]", "world.toml:2:13: cost is 0"),
        ("terrains = [{ name = 'bog', colour = 'green' }]", "world.toml:2:38: a colour is written"),
        (
            "terrains = [{ name = 'a' }, { name = 'a' }]",
            "world.toml:2:29: `a` is in terrains twice",
        ),
        (
            "terrains = [{ name = 'blocked', cost = 5 }]",
            "world.toml:2:13: the terrains must start with",
        ),
        (
            &format!(
                "building_types = [{}]",
                "\n{ name = 'a', radius = 255, enter_radius = 1 },".repeat(99)
            ),
            "world.toml:24:1: the footprints' discs have more",
        ),
        ("map = 'nowhere.png'", "nowhere.png: cannot read the map"),
    ] {
        let error = load(keys).unwrap_err();
        assert!(error.starts_with(expected), "{keys}: {error}");
    }
}

#[test]
fn sound_worlds_have_no_defects() {
    assert_eq!(defects(&open_world(TOWN)), [""; 0]);
    assert_eq!(defects(&continent(1024, 7).unwrap()), [""; 0]);
}

#[test]
fn check_finds_each_kind_of_defect() {
    let mut world = open_world(
        "factions = [{ name = 'red', spawn_building = 1 }]
        zones = [{ centre = [0, 0], radius = 5 }, { centre = [10, 0], radius = 5 }, { centre = [21, 0], radius = 5 }]
        building_types = [{ name = 'hut', radius = 1, enter_radius = 3 }]
        buildings = [{ type = 'hut', centre = [0, 50] }, { type = 'hut', centre = [2, 50] }, { type = 'hut', centre = [0, 99] }]",
    );
    block(&mut world, Hex::new(0, 50).ring(9).chain([Hex::new(0, 50)]));
    assert_eq!(
        defects(&world),
        [
            "zone_overlap: the zone at 10,0 overlaps the one at 0,0",
            "building_on_obstacle: building 1 (`hut`) has 1 tile on an obstacle, from 0,50",
            "building_overlap: building 2 (`hut`) has 1 tile on building 1, from 1,50",
            "building_off_map: building 3 (`hut`) has 2 tiles off the map, from -1,100",
            "spawn_cut_off: building 1, where `red` spawns, cannot be reached from the largest part of the map: \
             the goal is cut off from the start by terrain",
        ]
    );
}
