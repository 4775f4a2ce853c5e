//! Core's suite, and the other promises of a plan, under random rules.

use underfoot_core::sim::Random;
use underfoot_core::sim::testing::{Promise, Scenario, pick};
use underfoot_core::{Simulation, simulation_suite};
use underfoot_hex::{Command, Event, EventKind, Goal, Hex, HexWorld, Journey, Modifier, Scratch};

use crate::random_world::{Design, building, tile_of};

const SIZE: [u32; 2] = [40, 40];
/// A cart that needs longer has met costs a million times its speed.
const PATIENCE: u64 = 2000;

struct RandomRules;

fn goal(random: &mut Random) -> Goal {
    if random.one_in(3) {
        Goal::Building(1 + random.below(3) as u32)
    } else {
        Goal::Tile(tile_of(SIZE, random))
    }
}

fn profile(random: &mut Random) -> String {
    pick(random, &["a", "a/slow", "b/quick", "b", "c"]).to_owned()
}

/// Sends off a new vehicle with the id 0.
fn set_off(world: &mut HexWorld, random: &mut Random) -> Option<Journey> {
    (0..20).find_map(|_| {
        let mut tried = world.clone();
        tried.spawn(0, Some(tile_of(SIZE, random)), &profile(random)).ok()?;
        let journey = tried.goto(0, goal(random), &mut Scratch::default()).ok()?.found()?;
        (1..=PATIENCE).contains(&journey.ticks?).then(|| *world = tried).and(Some(journey))
    })
}

impl Scenario for RandomRules {
    type World = HexWorld;

    fn world(&self, random: &mut Random) -> HexWorld {
        let mut world = Design::new(random, 70).build();
        for id in 1..=random.below(120) {
            _ = world.spawn(id, Some(tile_of(SIZE, random)), "a");
        }
        world
    }

    fn command(&self, world: &HexWorld, random: &mut Random) -> Command {
        let (id, place, site) =
            (random.below(8), tile_of(SIZE, random), 1 + random.below(4) as u32);
        let line = vec![place, place + Hex::new(9, 0)];
        match random.below(18) {
            0 | 1 => Command::Spawn {
                id,
                at: (!random.one_in(3)).then_some(place),
                profile: profile(random),
            },
            2 => Command::Despawn { id },
            3 => Command::Follow { id, waypoints: line },
            4 => Command::Extend { id, waypoints: line },
            5 => Command::Stop { id },
            6 => Command::LimitSpeed { id, limit: random.below(900) as u32 },
            7 => Command::SetSpeed { id, speed: random.below(9000) as u32 },
            8 => Command::SetBusy { id, busy: random.one_in(3) },
            9 => Command::Enter { id, building: Some(site) },
            10 => Command::Exit { id },
            11 => {
                Command::SetTile { at: place, terrain: pick(random, &world.rules().terrains).name }
            }
            12 => Command::SetBuilding { id: site, building: building(random, SIZE) },
            13 => Command::RemoveBuilding { id: site },
            14 => {
                Command::StepWith { modifiers: vec![(id, Modifier { percent: -40, absolute: 5 })] }
            }
            _ => Command::Goto { id, goal: goal(random) },
        }
    }

    fn set_off(&self, world: &mut HexWorld, random: &mut Random) -> Option<Promise> {
        Some(Promise { id: 0, ticks: set_off(world, random)?.ticks? })
    }

    fn has_arrived(&self, world: &HexWorld, events: &[Event], id: u64) -> bool {
        world.agent(id).unwrap().entering.is_none()
            && events.iter().any(|event| event.kind == EventKind::Arrived)
    }
}

simulation_suite!(RandomRules);

#[test]
fn a_plan_knows_the_tile_after_each_tick_and_the_vehicle_knows_its_arrival() {
    let mut ticks_walked = 0;
    for seed in 0..60 {
        let random = &mut Random::new(seed);
        let mut world = RandomRules.world(random);
        let Some(journey) = set_off(&mut world, random) else { continue };
        let (planned_in, ticks) = (world.clone(), journey.ticks.unwrap());
        for tick in 0..ticks {
            let vehicle = world.agent(0).unwrap();
            assert_eq!(
                vehicle.position,
                Some(journey.position_after(tick, &planned_in)),
                "seed {seed}"
            );
            assert_eq!(vehicle.arrival, Some(ticks), "seed {seed}");
            world.step(&mut Scratch::default(), &mut Vec::new());
        }
        ticks_walked += ticks;
    }
    assert!(ticks_walked > 500);
}
