//! Journeys through the built-in valley, planned and then walked.

mod valley;

use underfoot_core::draw::{Canvas, Colour, Draw, View};
use underfoot_core::kind::Demo;
use underfoot_core::{Clock, Diagnostic, LoadError, Outcome, Simulation};

use crate::cell::Cell;
use crate::draw::team_colour;
use crate::order::Order;
use crate::refusal::Refusal;
use crate::route::Scratch;
use crate::sim::{Event, EventKind};
use crate::world::GridWorld;

const PICTURE_SIDE: usize = 1400;
const MAX_TICKS: u64 = 5000;

/// Who goes from which named place to which. They are units 1 and up.
const TRIALS: [(&str, &str, &str); 5] = [
    ("soldier", "farm", "keep"),
    ("wagon", "mill", "market"),
    ("boat", "spring", "harbour"),
    ("crow", "mine", "tower"),
    ("raider", "camp", "keep"),
];
/// The id of the first soldier of each of two armies, and the top-left cell of its ranks.
const ARMIES: [(u64, Cell); 2] = [(100, Cell::new(30, 55)), (200, Cell::new(82, 55))];
const ARMY_SIDE: i32 = 8;

fn fault(refusal: &Refusal) -> LoadError {
    Diagnostic::error("demo", refusal.to_string()).into()
}

/// The built-in world, with a unit of each profile, and an army on each side of a bridge.
pub(crate) fn world() -> Result<GridWorld, LoadError> {
    let mut world = valley::valley()?;
    populate(&mut world).map_err(|refusal| fault(&refusal))?;
    Ok(world)
}

fn populate(world: &mut GridWorld) -> Result<(), Refusal> {
    for ((profile, from, _), id) in TRIALS.into_iter().zip(1..) {
        world.spawn(id, world.map().places()[from], &world.mover(profile)?)?;
    }
    let soldier = world.mover("soldier")?;
    ARMIES.into_iter().flat_map(ranks).try_for_each(|(id, cell)| world.spawn(id, cell, &soldier))
}

fn ranks((first, corner): (u64, Cell)) -> impl Iterator<Item = (u64, Cell)> {
    (first..).zip(corner.through(corner.step(ARMY_SIDE - 1, ARMY_SIDE - 1)))
}

pub(crate) fn run(clock: Clock<'_>) -> Result<Demo, LoadError> {
    let world = world()?;
    let [width, height] = world.frame().size();
    let mut demo = Demo {
        title: format!("{width} x {height} cells, with roads, a river and a walled town"),
        columns: vec!["profile", "to", "cost", "planned ticks", "walked ticks", "planned in"],
        ..Demo::default()
    };
    let crowded = cross_the_bridge(&world, &mut demo).map_err(|refusal| fault(&refusal))?;
    let mut canvas = Canvas::new(world.bounds(), PICTURE_SIDE);
    crowded.draw(&View::default(), &mut canvas);
    walk_trials(&world, clock, &mut demo, &mut canvas).map_err(|refusal| fault(&refusal))?;
    canvas.caption(
        "Each line is a cheapest route. Two armies are passing each other on the lower bridge.",
    );
    demo.pictures.push(("grid", canvas));
    Ok(demo)
}

fn walk_trials(
    world: &GridWorld,
    clock: Clock<'_>,
    demo: &mut Demo,
    canvas: &mut Canvas,
) -> Result<(), Refusal> {
    let mut scratch = Scratch::default();
    for ((profile, _, to), id) in TRIALS.into_iter().zip(1..) {
        let (mut alone, started) = (world.clone(), clock.start());
        let plan = alone.goto(id, Order::from(world.map().places()[to]).book(), &mut scratch)?;
        let took = format!("{:.1?}", started.elapsed());
        let [cost, planned, walked] = match plan {
            Outcome::Found(journey) | Outcome::Partial(journey) => {
                let points: Vec<_> =
                    journey.route.waypoints().iter().map(|&it| world.frame().middle(it)).collect();
                canvas.line(&points, Colour::PAPER, 5.0);
                canvas.line(&points, team_colour(id as u16), 2.5);
                canvas.legend(team_colour(id as u16), &format!("{profile}'s route"));
                let walked = arrivals(&mut alone, 1, |_| {}).first().map_or(0, |event| event.tick);
                demo.mismatches += usize::from(walked != journey.ticks);
                [
                    format!("{:.2}", journey.route.cost()),
                    journey.ticks.to_string(),
                    walked.to_string(),
                ]
            }
            Outcome::Unreachable(why) => {
                demo.notes.push(format!("{profile} to the {to}: {}", why.explain(world.rules())));
                ["no route", "-", "-"].map(str::to_owned)
            }
        };
        demo.rows.push(vec![profile.to_owned(), format!("the {to}"), cost, planned, walked, took]);
    }
    Ok(())
}

/// Has the two armies change places. Gives the world as it is when they meet.
fn cross_the_bridge(world: &GridWorld, demo: &mut Demo) -> Result<GridWorld, Refusal> {
    const MEETING_TICK: u64 = 34;
    let (mut marching, mut meeting, mut count) = (world.clone(), world.clone(), 0);
    for (army, (_, corner)) in ARMIES.into_iter().zip(ARMIES.into_iter().rev()) {
        let ids: Vec<_> = ranks(army).map(|(id, _)| id).collect();
        let middle = corner.step(ARMY_SIDE / 2, ARMY_SIDE / 2);
        count += marching.goto_group(&ids, middle, &mut Scratch::default())?.len();
    }
    let arrived = arrivals(&mut marching, count, |world| {
        if world.tick() == MEETING_TICK {
            meeting = world.clone();
        }
    });
    demo.mismatches += count - arrived.len();
    demo.notes.push(format!(
        "{count} soldiers crossed a bridge three cells wide from both ends: {} had arrived by tick {}",
        arrived.len(),
        marching.tick()
    ));
    Ok(meeting)
}

/// Runs ticks until so many units have arrived.
fn arrivals(world: &mut GridWorld, count: usize, mut watch: impl FnMut(&GridWorld)) -> Vec<Event> {
    let (mut scratch, mut events) = (Scratch::default(), Vec::new());
    while events.len() < count && world.tick() < MAX_TICKS {
        world.step(&mut scratch, &mut events);
        events.retain(|event| event.kind == EventKind::Arrived);
        watch(world);
    }
    events
}
