//! The built-in profiles: the player and the common mobs, with the game's bodies.
//!
//! The sizes are those of `minecraft-data`. A mob's speed is roughly that of its chase or its stroll.

use underfoot_voxel::{BodySize, Class, Fit, GapJump, Profile};

pub(crate) const PLAYER: &str = "minecraft:player";

/// Each mob's name, class, width and height in metres, and speed in metres a second.
const MOBS: &[(&str, Class, [f64; 3])] = &[
    ("bee", Class::Flyer, [0.7, 0.6, 3.0]),
    ("cat", Class::WalkerSmall, [0.6, 0.7, 3.0]),
    ("chicken", Class::WalkerSmall, [0.4, 0.7, 2.0]),
    ("cod", Class::Swimmer, [0.5, 0.3, 2.0]),
    ("cow", Class::Walker, [0.9, 1.4, 1.7]),
    ("creeper", Class::Walker, [0.6, 1.7, 2.7]),
    ("enderman", Class::WalkerLarge, [0.6, 2.9, 3.9]),
    ("horse", Class::WalkerLarge, [1.396_484_4, 1.6, 4.0]),
    ("iron_golem", Class::WalkerLarge, [1.4, 2.7, 2.7]),
    ("pig", Class::WalkerSmall, [0.9, 0.9, 2.0]),
    ("sheep", Class::Walker, [0.9, 1.3, 2.0]),
    ("skeleton", Class::Walker, [0.6, 1.99, 2.7]),
    ("spider", Class::WalkerLarge, [1.4, 0.9, 3.9]),
    ("villager", Class::Walker, [0.6, 1.95, 2.7]),
    ("wolf", Class::WalkerSmall, [0.6, 0.85, 3.9]),
    ("zombie", Class::Walker, [0.6, 1.95, 2.3]),
];

pub(crate) fn profiles() -> Vec<Profile> {
    let mobs = MOBS.iter().map(|&(name, class, figures)| {
        let mut mob = creature(&format!("minecraft:{name}"), class, figures);
        mob.can_open_doors = name == "villager";
        // These walk up a whole block.
        if matches!(name, "enderman" | "horse" | "iron_golem") {
            mob.step = 1.0;
        }
        mob
    });
    [player()].into_iter().chain(mobs).collect()
}

fn player() -> Profile {
    let mut player = creature(PLAYER, Class::Walker, [0.6, 1.8, 4.317]);
    (player.speed.sprint, player.speed.swim, player.speed.climb) = (5.612, 2.2, 2.35);
    (player.can_climb, player.can_open_doors, player.strafe) = (true, true, true);
    (player.gap_jump, player.parkour, player.max_dive) = (GapJump::Blocks(2), true, 32);
    (player.turn_rate_deg_per_s, player.search.follow_range) = (720.0, 256);
    player
}

fn creature(id: &str, class: Class, [width, height, walk]: [f64; 3]) -> Profile {
    let mut creature = Profile::new(id, class);
    (creature.body, creature.fit) = (BodySize { width, height }, Fit::Body);
    (creature.speed.walk, creature.step, creature.jump) = (walk, 0.6, 1.25);
    // A route among furniture takes several nodes for each cell.
    (creature.gap_jump, creature.search.max_nodes) = (GapJump::Blocks(0), Some(4096));
    creature
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_profile_is_sound() {
        for profile in profiles() {
            assert_eq!(profile.check(), [], "{}", profile.id);
        }
    }
}
