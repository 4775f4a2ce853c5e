//! The tests that every running world passes.

use underfoot_core::sim::Random;
use underfoot_core::sim::testing::{Promise, Scenario, pick};
use underfoot_core::simulation_suite;
use underfoot_voxel::{
    Amendment, Command, Event, EventKind, Order, Placement, Player, Profiles, Scene, Scratch,
    Spawn, VoxelWorld,
};

use crate::random::{self, CLASSES};

struct Clutter;

impl Scenario for Clutter {
    type World = VoxelWorld;

    fn world(&self, random: &mut Random) -> VoxelWorld {
        VoxelWorld::new(random::terrain(random), Profiles::default())
    }

    fn command(&self, world: &VoxelWorld, random: &mut Random) -> Command {
        let (id, class) = (random.below(4), pick(random, &CLASSES));
        let profile = random::profile(random, class);
        let at =
            random::node(world.terrain(), &profile, || random::cell(random)).unwrap_or_default();
        let position = [at.x, at.y, at.z].map(|it| f64::from(it) + 0.5);
        match random.below(40) {
            0..10 => Command::Spawn { id, spawn: Spawn::new(profile, at) },
            10..20 => Command::Goto { id, order: Order::to(at) },
            20..23 => Command::Goto { id, order: Order::follow(random.below(5)) },
            23..26 => {
                Command::Knock { id, velocity: [(); 3].map(|()| random.fraction() * 30.0 - 15.0) }
            }
            26..31 => Command::SetBlock { at, block: random::block(random) },
            31..34 => {
                let mut amendment = Amendment::default();
                amendment.at = random.one_in(2).then_some(at);
                amendment.profile = random.one_in(2).then(|| profile.into());
                Command::Amend { id, amendment }
            }
            34 => Command::SetPlayers { players: vec![Player::at(position).with_id(4)] },
            35 => Command::Steer { bodies: vec![Placement::new(id, position)] },
            36 => Command::Stop { id },
            37 => Command::Despawn { id },
            38 => {
                let mut profiles = Profiles::default();
                profiles.insert(profile).unwrap();
                Command::SetProfiles { profiles: profiles.into() }
            }
            _ => {
                Command::LoadScene { scene: Scene::new("############\n".repeat(12)), blocks: None }
            }
        }
    }

    fn set_off(&self, world: &mut VoxelWorld, random: &mut Random) -> Option<Promise> {
        let class = pick(random, &CLASSES);
        let profile = random::profile(random, class);
        let [from, to] =
            [(); 2].map(|()| random::node(world.terrain(), &profile, || random::cell(random)));
        world.spawn(1, &Spawn::new(profile, from?)).unwrap();
        world.goto(1, Order::to(to?), &mut Scratch::default()).unwrap().found()?;
        Some(Promise { id: 1, ticks: world.ticks_to_arrive(1)? })
    }

    fn has_arrived(&self, _: &VoxelWorld, events: &[Event], id: u64) -> bool {
        events.iter().any(|event| event.kind == EventKind::Arrived && event.id == id)
    }
}

simulation_suite!(Clutter);
