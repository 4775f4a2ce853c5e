//! The galaxy's promises, on seeded random galaxies.

use std::collections::HashMap;

use underfoot_core::sim::Random;
use underfoot_core::sim::testing::{Promise, Scenario, pick};
use underfoot_core::{Outcome, Simulation, World};
use underfoot_space::{
    Body, Command, Crossing, Edge, Event, EventKind, Mover, NoRoute, Perimeter, Position, Rules,
    Scratch, Sector, Settings, SpaceWorld, Spawn,
};

fn galaxy(
    univmax: u16,
    edge: Edge,
    rules: Rules,
    adjust: impl FnOnce(&mut Settings),
) -> SpaceWorld {
    let mut settings = Settings::default();
    (settings.univmax, settings.edge, settings.rules) = (univmax, edge, rules);
    adjust(&mut settings);
    SpaceWorld::new(settings).expect("the settings are valid")
}

fn full_of_wormholes(settings: &mut Settings) {
    (settings.planet_odds, settings.wormhole_odds, settings.max_bodies) = (1, 1, 9);
}

fn any_launch(random: &mut Random) -> Spawn {
    let speed = pick(random, &[0.0, 3000.0, 255_000.0]) * random.fraction();
    let mut launch = Spawn::default().flying(360.0 * random.fraction(), speed);
    launch.acceleration = pick(random, &[50.0, 300.0, 5000.0]);
    launch.npc = random.one_in(2);
    launch
}

fn sectors(radius: i32) -> impl Iterator<Item = Sector> {
    (-radius..=radius).flat_map(move |y| (-radius..=radius).map(move |x| Sector::new(x, y)))
}

fn run(galaxy: &mut SpaceWorld, ticks: u64) -> Vec<Event> {
    let mut events = Vec::new();
    (0..ticks).for_each(|_| galaxy.step(&mut Scratch::default(), &mut events));
    events
}

struct Galaxies;

impl Galaxies {
    /// A sector of the galaxy, or one just outside.
    fn sector(galaxy: &SpaceWorld, random: &mut Random) -> Sector {
        let radius = i32::from(galaxy.perimeter().radius());
        [(); 2].map(|()| random.below(2 * radius as u64 + 2) as i32 - radius).into()
    }
}

impl Scenario for Galaxies {
    type World = SpaceWorld;
    const SEEDS: u64 = 100;

    fn world(&self, random: &mut Random) -> SpaceWorld {
        let edge = pick(random, &[Edge::Repels, Edge::Wraps]);
        let rules = pick(random, &[Rules::Next, Rules::Classic]);
        galaxy(pick(random, &[1, 2, 7, 40]), edge, rules, |settings| {
            settings.seed = random.bits();
            if random.one_in(2) {
                full_of_wormholes(settings);
            }
        })
    }

    fn command(&self, galaxy: &SpaceWorld, random: &mut Random) -> Command {
        let (id, to) = (random.below(5), Self::sector(galaxy, random));
        let speed = pick(random, &[-1.0, 0.0, 4000.0, 90_000.0, 200_000.0]);
        match random.below(8) {
            0..3 => Command::Spawn { id, spawn: any_launch(random) },
            3 => Command::Helm { id, heading: Some(400.0 * random.fraction()), speed: Some(speed) },
            4 | 5 => Command::Goto { id, to, speed },
            6 => Command::Scan { sector: to },
            _ => Command::Despawn { id },
        }
    }

    fn set_off(&self, galaxy: &mut SpaceWorld, random: &mut Random) -> Option<Promise> {
        galaxy.spawn(1, &any_launch(random)).ok()?;
        let (to, speed) =
            (Self::sector(galaxy, random), pick(random, &[200.0, 10_000.0, 255_000.0]));
        let flight = galaxy.goto(1, to, speed).ok()?.found()?;
        Some(Promise { id: 1, ticks: flight.ticks })
    }

    fn has_arrived(&self, _: &SpaceWorld, events: &[Event], id: u64) -> bool {
        events.iter().any(|event| (event.kind, event.id) == (EventKind::Arrived, id))
    }
}

underfoot_core::simulation_suite!(Galaxies);

#[test]
fn under_next_a_ship_is_inside_after_every_tick() {
    for seed in 0..300 {
        let mut random = Random::new(seed);
        let any_radius = 1 + random.below(32_000) as u16;
        let univmax = pick(&mut random, &[1, 2, 3, 255, 256, 32_000, any_radius]);
        let edge = pick(&mut random, &[Edge::Repels, Edge::Wraps]);
        let mut galaxy = galaxy(univmax, edge, Rules::Next, |_| ());
        let (lowest, beyond) = (-f64::from(univmax), f64::from(univmax) + 1.0);
        let brinks = [lowest, lowest.next_up(), beyond.next_down(), beyond - 1.0, 0.5];
        for id in 0..40 {
            let mut launch = any_launch(&mut random);
            launch.at = Some([(); 2].map(|()| pick(&mut random, &brinks)).into());
            launch.speed =
                pick(&mut random, &[launch.speed, 1e-11, 1e-9, 2e-7, 65_000.0, 255_000.0]);
            launch.heading = pick(&mut random, &[launch.heading, 0.0, 90.0, 180.0, 270.0]);
            galaxy.spawn(id, &launch).unwrap();
        }
        for _ in 0..12 {
            run(&mut galaxy, 1);
            for Position { x, y } in galaxy.agents().map(|ship| ship.position) {
                let inside = [x, y].iter().all(|at| (lowest..beyond).contains(at));
                assert!(inside, "seed {seed}: {x},{y} with U = {univmax}");
            }
        }
    }
}

#[test]
fn the_least_step_past_an_edge_wraps_into_the_opposite_sector_for_every_radius() {
    for radius in Perimeter::RADII {
        let perimeter = Perimeter::new(radius, Edge::Wraps, Rules::Next).unwrap();
        let past = Position::new((-f64::from(radius)).next_down(), f64::from(radius) + 1.0);
        let Some(Crossing::Wrapped { to }) = perimeter.cross(past, 0.0) else { panic!("{radius}") };
        assert_eq!(to.sector(), Sector::new(radius.into(), -i32::from(radius)));
    }
}

#[test]
fn under_next_every_sector_is_reached_even_through_wormholes() {
    let mut wormholes = 0;
    for (seed, univmax) in (0..24).zip([1, 2, 4].into_iter().cycle()) {
        let edge = [Edge::Repels, Edge::Wraps][seed % 2];
        let mut galaxy = galaxy(univmax, edge, Rules::Next, |settings| {
            settings.seed = seed as u64;
            full_of_wormholes(settings);
        });
        galaxy.spawn(1, &Spawn::default()).unwrap();
        for sector in sectors(univmax.into()) {
            let flight = galaxy.goto(1, sector, 400.0).unwrap().found().unwrap();
            wormholes += flight.wormholes;
            let last = run(&mut galaxy, flight.ticks).pop().unwrap();
            assert_eq!((last.kind, last.sector), (EventKind::Arrived, sector), "seed {seed}");
        }
    }
    assert!(wormholes > 10, "only {wormholes} wormholes were met");
}

#[test]
fn the_corners_of_the_largest_galaxy_are_reached() {
    let galaxy = galaxy(32_000, Edge::Repels, Rules::Next, |settings| settings.planet_odds = 0);
    let from = Position::new(-32_000.0, -32_000.0);
    for corner in [[32_000.9, 32_000.9], [32_000.0, -32_000.0], [-32_000.0, 32_000.0]] {
        let flight = galaxy
            .route(from, corner.into(), &Mover::cruising(255_000.0), &mut Scratch::default())
            .found()
            .unwrap();
        assert_eq!(flight.legs.last().unwrap()[1].sector(), Position::from(corner).sector());
    }
}

#[test]
fn under_classic_the_last_sector_is_unreachable_and_the_voyage_ends_at_the_edge() {
    for (edge, ending) in [(Edge::Repels, EventKind::Impact), (Edge::Wraps, EventKind::Wrapped)] {
        let mut galaxy = galaxy(5, edge, Rules::Classic, |settings| settings.planet_odds = 0);
        assert_eq!(galaxy.check().len(), 1);
        galaxy.spawn(1, &Spawn::at(Position::new(5.0, 0.5))).unwrap();
        let to = Sector::new(5, 0);
        assert_eq!(
            galaxy.goto(1, to, 9000.0).unwrap().reason(),
            Some(NoRoute::BeyondPerimeter(to))
        );
        let kinds: Vec<_> = run(&mut galaxy, 500).iter().map(|event| event.kind).collect();
        assert_eq!(kinds, [ending, EventKind::Entered]);
    }
}

#[test]
fn a_ship_that_cannot_stop_in_time_is_told_so() {
    let mut galaxy = galaxy(5, Edge::Repels, Rules::Next, |_| ());
    let mut launch = Spawn::at(Position::new(4.5, 0.5)).flying(90.0, 65_000.0);
    launch.acceleration = 10.0;
    galaxy.spawn(1, &launch).unwrap();
    let plan = galaxy.goto(1, Sector::new(0, 0), 9000.0).unwrap();
    assert_eq!(plan, Outcome::Unreachable(NoRoute::Impact { tick: 2 }));
}

#[test]
fn what_a_sector_holds_ignores_the_order_of_visits_and_keeps_its_distances() {
    let fresh = || galaxy(12, Edge::Repels, Rules::Next, |settings| settings.max_bodies = 9);
    let (mut first, mut second, mut random) = (fresh(), fresh(), Random::new(1));
    let held: HashMap<_, _> = sectors(12).map(|at| (at, first.scan(at).unwrap())).collect();
    let mut shuffled: Vec<_> = sectors(12).collect();
    shuffled.sort_by_cached_key(|_| random.bits());
    for sector in shuffled {
        let bodies = second.scan(sector).unwrap();
        assert_eq!(bodies, held[&sector]);
        for (index, at) in bodies.iter().map(Body::position).enumerate() {
            let offsets = [at.x - f64::from(sector.x), at.y - f64::from(sector.y)];
            assert!(offsets.iter().all(|offset| (0.1..=0.9).contains(offset)));
            assert!(bodies[..index].iter().all(|other| other.position().distance(at) >= 0.07));
        }
    }
    assert_eq!((first.hash(), first.generated()), (second.hash(), 625));
    // A third of 625 sectors, less the tenth of those that draw no body.
    assert!((150..225).contains(&held.values().filter(|bodies| !bodies.is_empty()).count()));
}

#[test]
fn a_ship_at_rest_on_a_wormhole_falls_in() {
    let mut galaxy = galaxy(9, Edge::Repels, Rules::Next, full_of_wormholes);
    let found = sectors(9).find_map(|sector| galaxy.scan(sector).unwrap().pop());
    let Some(Body::Wormhole { position, destination }) = found else { panic!("{found:?}") };
    for (id, east) in [(1, 0.0024), (2, 0.0026)] {
        galaxy.spawn(id, &Spawn::at(Position::new(position.x + east, position.y))).unwrap();
    }
    let events = run(&mut galaxy, 3);
    assert!(events.iter().map(|event| (event.kind, event.id)).eq([(EventKind::Wormhole, 1)]));
    assert_eq!(galaxy.agent(1).map(|ship| (ship.position, ship.damage)), Some((destination, 5.5)));
}

#[test]
fn random_placement_is_uniform_over_the_whole_sectors() {
    for (rules, whole_sectors) in [(Rules::Next, 9), (Rules::Classic, 4)] {
        let (mut galaxy, mut counts) = (galaxy(1, Edge::Repels, rules, |_| ()), HashMap::new());
        for id in 0..1000 * whole_sectors {
            galaxy.spawn(id, &Spawn::default()).unwrap();
            *counts.entry(galaxy.agent(id).unwrap().sector).or_insert(0) += 1;
        }
        assert_eq!(counts.len() as u64, whole_sectors);
        assert!(counts.values().all(|count| (880..1120).contains(count)), "{counts:?}");
    }
}

#[test]
fn what_is_not_a_finite_number_is_refused_with_the_valid_range() {
    let mut galaxy = SpaceWorld::new(Settings::default()).unwrap();
    let mut refusal = |launch| galaxy.spawn(1, &launch).unwrap_err().to_string();
    let flying = |heading, speed| Spawn::default().flying(heading, speed);
    assert_eq!(refusal(flying(f64::NAN, 0.0)), "heading: NaN is not within 0 to 360");
    assert_eq!(refusal(flying(0.0, f64::INFINITY)), "speed: inf is not within 0 to 255000");
    assert_eq!(
        refusal(Spawn::at(Position::new(f64::NAN, 1.0))),
        "at: NaN,1.0 is outside the galaxy, whose axes run from -300 to just under 301"
    );
}

/// The same on every platform. If a rule changes this hash, `Simulation::RULES` must rise.
#[test]
fn a_busy_galaxy_reaches_its_recorded_hash() {
    let mut galaxy = galaxy(6, Edge::Repels, Rules::Next, full_of_wormholes);
    let mut random = Random::new(7);
    for id in 0..300 {
        galaxy.spawn(id, &any_launch(&mut random)).unwrap();
        if id % 3 == 0 {
            _ = galaxy.goto(id, Sector::new(id as i32 % 7, -5), 900.0).unwrap();
        }
    }
    run(&mut galaxy, 400);
    assert_eq!(
        galaxy.hash().to_string(),
        "58a06c165b8f2885224afde9063db1cf0b317d8de20aab56b937814f75d7f588"
    );
}

#[test]
fn a_group_stops_within_a_distance_of_its_goal_across_the_edge_too() {
    let mut world = galaxy(20, Edge::Wraps, Rules::Next, |settings| settings.planet_odds = 0);
    let (goal, starts) = (Sector::new(19, 0), [(0.5, 9.5), (-12.5, 0.5), (18.5, 1.5)]);
    for (id, (x, y)) in (1..).zip(starts) {
        world.spawn(id, &Spawn::at(Position::new(x, y))).expect("the start is inside");
    }
    let before = world.hash();
    assert!(world.goto_group(&[1, 9], goal, 4.0, 10_000.0).is_err() && world.hash() == before);
    let plans = world.goto_group(&[3, 1, 2], goal, 4.0, 10_000.0).expect("the ships exist");
    let ticks = plans.into_iter().map(|(_, plan)| plan.found().expect("nothing bars it").ticks);
    (0..ticks.max().unwrap_or(0))
        .for_each(|_| world.step(&mut Scratch::default(), &mut Vec::new()));
    let distances: Vec<_> =
        world.positions().map(|(_, at)| world.distance(at, goal.middle())).collect();
    assert!(
        distances.iter().all(|&distance| distance <= 4.0) && distances[1] > 2.0,
        "{distances:?}"
    );
    assert_eq!(world.nearest(Position::new(-19.5, 0.5), [Sector::new(-10, 0), goal]), Some(goal));
}
