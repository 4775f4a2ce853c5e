//! Small scenes that are full of trouble, and odd profiles.

use underfoot_core::sim::Random;
use underfoot_core::sim::testing::pick;
use underfoot_voxel::{
    Avoidance, Cell, Class, DigProfile, GapJump, Malus, MoveAbilities, Movement, PathType, Profile,
    Rule, Terrain,
};

pub(crate) const CLASSES: [Class; 5] =
    [Class::WalkerSmall, Class::Walker, Class::WalkerLarge, Class::Swimmer, Class::Flyer];

pub(crate) const SIZE: [i32; 3] = [12, 8, 12];

/// `@` stands for a direction.
pub(crate) const CLUTTER: &[&str] = &[
    "stone",
    "dirt",
    "stone_slab",
    "stone_slab[type=top]",
    "oak_stairs[facing=@]",
    "oak_stairs[facing=@]",
    "oak_fence",
    "white_carpet",
    "snow[layers=7]",
    "soul_sand",
    "cobweb",
    "ladder",
    "water",
    "lava",
    "fire",
    "magma_block",
    "campfire",
    "sweet_berry_bush",
    "oak_fence_gate[facing=@]",
    "oak_trapdoor[facing=@,half=top]",
    "oak_trapdoor[facing=@,half=bottom]",
    "oak_trapdoor[facing=@,open=true]",
    "oak_door[facing=@,half=lower]",
    "oak_door[facing=@,half=lower,hinge=right,open=true]",
];

pub(crate) fn cell(random: &mut Random) -> Cell {
    SIZE.map(|side| random.below(side as u64) as i32).into()
}

pub(crate) fn block(random: &mut Random) -> String {
    pick(random, CLUTTER).replace('@', pick(random, &["north", "east", "south", "west"]))
}

pub(crate) fn terrain(random: &mut Random) -> Terrain {
    clutter(Terrain::new(underfoot_minecraft::blocks()), random)
}

/// Fills a terrain that has nothing loaded.
pub(crate) fn clutter(mut terrain: Terrain, random: &mut Random) -> Terrain {
    let (stone, air) = (terrain.intern("stone").unwrap(), terrain.intern("air").unwrap());
    terrain
        .load_box(SIZE.map(|side| side as u32), |at| if at.y < 2 { stone } else { air })
        .unwrap();
    for _ in 0..random.below(14) {
        let block = pick(random, &["stone", "stone", "water", "water", "air", "ladder"]);
        let (corner, [width, height, depth]) =
            (cell(random), [(); 3].map(|()| 1 + random.below(4) as i32));
        for index in 0..width * height * depth {
            let (x, z) = (corner.x + index % width, corner.z + index / width % depth);
            // What lies outside the box is left out.
            terrain
                .set_block(Cell::new(x, 1 + corner.y / 3 + index / width / depth, z), block)
                .ok();
        }
    }
    for _ in 0..random.below(110) {
        let (mut at, block) = (cell(random), block(random));
        let is_over_air = |at: Cell| {
            terrain.block(Cell { y: at.y - 1, ..at }).is_some_and(|it| it.name().ends_with("air"))
        };
        while is_over_air(at) && !random.one_in(8) {
            at.y -= 1;
        }
        terrain.set_block(at, &block).unwrap();
        if block.contains("half=lower") {
            terrain
                .set_block(Cell { y: at.y + 1, ..at }, &block.replace("lower", "upper"))
                .unwrap();
        }
    }
    terrain
}

pub(crate) fn profile(random: &mut Random, class: Class) -> Profile {
    let mut profile = Profile::new("test:odd", class);
    let most = if class == Class::WalkerSmall { 0.99 } else { 1.0 };
    profile.body.width = f64::from(class.width()) * pick(random, &[0.3, 0.6, 0.9, most]);
    profile.body.height = f64::from(class.height()) * pick(random, &[0.3, 0.9, most]);
    profile.speed.walk = pick(random, &[0.7, 3.0, 3.0, 5.0, 24.0]);
    profile.speed.sprint = pick(random, &[0.0, 7.0]);
    profile.speed.swim = pick(random, &[0.0, 2.0]);
    profile.step = pick(random, &[0.5, 0.5, 0.0, 1.0]);
    profile.jump = pick(random, &[1.1, 1.1, 0.0, 1.0, 1.5, 2.2]);
    profile.max_drop = pick(random, &[3, 1, 6]);
    profile.gap_jump = pick(random, &[GapJump::Auto, GapJump::Blocks(3)]);
    profile.turn_rate_deg_per_s = pick(random, &[360.0, 70.0, 4000.0]);
    profile.arrive_radius = pick(random, &[1.0, 0.0, 5.0]);
    profile.strafe = random.one_in(2);
    profile.can_open_doors = !random.one_in(3);
    profile.avoidance = pick(random, &[Avoidance::Separation, Avoidance::Orca, Avoidance::Flock]);
    if matches!(class, Class::WalkerSmall | Class::Walker) && !random.one_in(3) {
        (profile.can_climb, profile.speed.climb) = (true, 2.0);
    }
    if class.movement() == Movement::Walk && random.one_in(5) {
        profile.dig = Some(DigProfile::new(3.0, 0.1));
    }
    if random.one_in(3) {
        let kind = pick(random, &[PathType::Water, PathType::DamageFire, PathType::DangerFire]);
        profile.malus.insert(kind, Malus::Cost(30));
    }
    profile
}

/// A cell that the profile can be in, out of a few tries.
pub(crate) fn node(
    terrain: &Terrain,
    profile: &Profile,
    mut propose: impl FnMut() -> Cell,
) -> Option<Cell> {
    let abilities = MoveAbilities::new(profile);
    let mut rule = Rule::new(terrain, &abilities);
    (0..200).map(|_| propose()).find(|&at| rule.node(at).is_some())
}
