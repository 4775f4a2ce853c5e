//! Journeys across the built-in continent, planned and then walked.

mod continent;
mod land;

use std::collections::BTreeMap;
use std::time::Duration;

use underfoot_core::draw::{Canvas, Colour, Draw, Point, View};
use underfoot_core::kind::Demo;
use underfoot_core::{Clock, LoadError, Outcome, Simulation};

use crate::coord::Hex;
use crate::draw::faction_colour;
use crate::route::{NoRoute, Scratch};
use crate::rules::VehicleId;
use crate::sim::{EventKind, Goal, Journey};
use crate::world::HexWorld;

pub use continent::continent;
pub(crate) use continent::template_map;

const SIDE: u16 = 8192;
const SEED: u64 = 7;
const PICTURE_SIDE: usize = 1400;
const MARKET: Goal = Goal::Building(4);

const TRIALS: [(&str, &str, Goal); 6] = [
    ("ember/scout", "the market", MARKET),
    ("moss/hauler", "the market", MARKET),
    ("tide/scout", "the market", MARKET),
    ("tide/scout", "the far north-west", Goal::Tile(Hex::new(-1700, -3600))),
    ("moss/scout", "the far east", Goal::Tile(Hex::new(3500, 500))),
    ("ember/scout", "the home of tide", Goal::Tile(Hex::new(1064, 2400))),
];

/// The built-in world, with a vehicle beside each faction's keep.
pub(crate) fn world() -> Result<HexWorld, LoadError> {
    let mut world = continent(SIDE, SEED)?;
    for ((profile, ..), id) in TRIALS.into_iter().zip(1..) {
        world.spawn(id, None, profile)?;
        world.exit(id)?;
    }
    Ok(world)
}

pub(crate) fn run(clock: Clock<'_>) -> Result<Demo, LoadError> {
    let started = clock.start();
    let world = world()?;
    let mut demo = Demo {
        title: format!("{SIDE} x {SIDE} tiles, generated in {:.0?}", started.elapsed()),
        columns: vec!["profile", "to", "cost", "planned ticks", "walked ticks", "planned in"],
        ..Demo::default()
    };
    let mut canvas = Canvas::new(world.bounds(), PICTURE_SIDE);
    world.draw(&View::default(), &mut canvas);
    let (mut scratch, mut ends) = (Scratch::default(), BTreeMap::new());
    for ((profile, name, goal), id) in TRIALS.into_iter().zip(1..) {
        // Each walks alone, since a plan's ticks hold only if nothing else moves.
        let (mut alone, started) = (world.clone(), clock.start());
        let plan = alone.goto(id, goal, &mut scratch)?;
        let took = started.elapsed();
        let walked = plan.clone().found().and_then(|journey| {
            ends.insert(name, draw_journey(&world, id, &journey, &mut canvas)?);
            walk(&mut alone, goal, journey.ticks? * 2)
        });
        if let Outcome::Unreachable(why) = &plan {
            demo.notes.push(format!("{profile} to {name}: {}", why.explain(world.rules())));
        }
        demo.mismatches +=
            usize::from(plan.clone().found().and_then(|journey| journey.ticks) != walked);
        demo.rows.push(
            [profile, name]
                .map(str::to_owned)
                .into_iter()
                .chain(cells(plan, walked, took))
                .collect(),
        );
    }
    for (name, end) in ends {
        canvas.marker(end, Colour::GOAL, name);
    }
    canvas.caption("Each line is the cheapest route, in the colour of the faction that walked it.");
    demo.pictures.push(("hex", canvas));
    Ok(demo)
}

/// The ticks until the one vehicle that moves is at its goal.
fn walk(world: &mut HexWorld, goal: Goal, max_ticks: u64) -> Option<u64> {
    let end =
        if matches!(goal, Goal::Building(_)) { EventKind::Entered } else { EventKind::Arrived };
    let mut events = Vec::new();
    (1..=max_ticks).find(|_| {
        world.step(&mut Scratch::portable(), &mut events);
        events.drain(..).any(|event| event.kind == end)
    })
}

fn cells(plan: Outcome<Journey, NoRoute>, walked: Option<u64>, took: Duration) -> [String; 4] {
    let journey = plan.found();
    let show = |number: Option<u64>, otherwise: &str| {
        number.map_or(otherwise.to_owned(), |number| number.to_string())
    };
    [
        show(journey.as_ref().map(|journey| journey.route.cost), "no route"),
        show(journey.and_then(|journey| journey.ticks), "-"),
        show(walked, "-"),
        format!("{took:.1?}"),
    ]
}

/// Gives where the line ends.
fn draw_journey(
    world: &HexWorld,
    id: VehicleId,
    journey: &Journey,
    canvas: &mut Canvas,
) -> Option<Point> {
    let colour = faction_colour(world.locate(id).and_then(|(_, faction)| faction));
    let points: Vec<Point> = journey.route.waypoints.iter().copied().map(Point::from).collect();
    canvas.line(&points, Colour::PAPER, 5.0);
    canvas.line(&points, colour, 2.5);
    points.last().copied()
}
