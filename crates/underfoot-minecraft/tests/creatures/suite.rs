//! The tests that every running world passes.

use underfoot_core::sim::Random;
use underfoot_core::sim::testing::{Promise, Scenario, pick};
use underfoot_core::simulation_suite;
use underfoot_voxel::{
    Amendment, Cell, ChunkPlace, Command, Event, EventKind, Order, Placement, Player, Profiles,
    RouteOptions, Scene, Scratch, Spawn, TargetId, Task, VoxelWorld,
};

use crate::chunks::floor;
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
        match random.below(52) {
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
                amendment.speed_factor = random.one_in(2).then_some(1.5);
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
            39..46 => {
                let target = pick(random, &[TargetId::Player(4), TargetId::Agent(id ^ 1)]);
                let stops = [at, random::cell(random)];
                let tasks = [
                    Order::to(stops[1]).into(),
                    Order::pursue(target).into(),
                    Order::flee(target).into(),
                    Task::patrol(stops),
                    Task::wander(at, 4.0).pausing(2),
                ];
                let mut options = RouteOptions::default().within(pick(random, &[0.0, 2.5]));
                options.closest = random.one_in(2);
                options.avoid.extend((0..random.below(3) * 20).map(|_| random::cell(random)));
                options.overlay = random.one_in(4).then(|| "fog".to_owned());
                Command::Assign { id, task: pick(random, &tasks).with_options(options) }
            }
            46 => {
                let costs = (0..random.below(3) * 99).map(|_| (random::cell(random), 30)).collect();
                Command::SetOverlay { name: "fog".to_owned(), costs }
            }
            47 => Command::Fill {
                from: at,
                to: Cell { x: at.x + 3, ..at },
                block: random::block(random),
            },
            48 | 49 => {
                let x = random.below(2) as i32;
                Command::SupplyChunks { chunks: vec![floor(x, 0, &random::block(random))] }
            }
            50 => {
                Command::WithdrawChunks { places: vec![ChunkPlace::new(random.below(2) as i32, 0)] }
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
