//! The demo: the creatures of the built-in meadow, each on a trip that shows how it moves.

use underfoot_core::draw::{Canvas, Colour, Draw, Point, Style, View};
use underfoot_core::kind::Demo;
use underfoot_core::{Clock, Diagnostic, LoadError, Simulation};
use underfoot_voxel::{AgentState, Cell, EventKind, Order, Route, Scratch, Spawn, VoxelWorld};

const PICTURE_SIDE: usize = 1200;

/// Long enough for all to arrive, many times over.
const MOST_TICKS: u64 = 2000;

/// High, to leave the ids that a user tries first.
const FIRST_ID: u64 = 101;

struct TripPlan {
    profile: &'static str,
    colour: Colour,
    /// One for each creature.
    starts: &'static [[i32; 3]],
    goal: [i32; 3],
}

const TRIP_PLANS: [TripPlan; 5] = [
    TripPlan {
        profile: "meadow:boar",
        colour: Colour::rgb(0x7a_3e_12),
        starts: &[[3, 3, 9]],
        goal: [31, 3, 10],
    },
    TripPlan {
        profile: "meadow:ranger",
        colour: Colour::GOAL,
        starts: &[[22, 3, 1]],
        goal: [37, 7, 4],
    },
    TripPlan {
        profile: "meadow:trout",
        colour: Colour::rgb(0xff_d8_4d),
        starts: &[[8, 1, 7]],
        goal: [18, 2, 9],
    },
    TripPlan {
        profile: "meadow:owl",
        colour: Colour::rgb(0x6b_4f_d8),
        starts: &[[29, 3, 13]],
        goal: [39, 6, 21],
    },
    TripPlan {
        profile: "meadow:sheep",
        colour: Colour::rgb(0xff_ff_ff),
        starts: &[
            [2, 3, 17],
            [3, 3, 19],
            [2, 3, 21],
            [3, 3, 23],
            [5, 3, 18],
            [5, 3, 22],
            [6, 3, 20],
        ],
        goal: [28, 3, 21],
    },
];

/// A creature under way.
pub(super) struct Trip {
    id: u64,
    plan: &'static TripPlan,
    route: Option<Route>,
    track: Vec<Point>,
    arrival: Option<u64>,
}

/// Spawns the creatures and sends them off.
pub(super) fn populate(world: &mut VoxelWorld) -> Result<Vec<Trip>, LoadError> {
    let starts = TRIP_PLANS.iter().flat_map(|plan| plan.starts.iter().map(move |at| (plan, *at)));
    let (mut trips, mut scratch) = (Vec::new(), Scratch::default());
    for (id, (plan, at)) in (FIRST_ID..).zip(starts) {
        let refuse =
            |cause: String| Diagnostic::error("demo", format!("{}: {cause}", plan.profile));
        let profile =
            world.profiles().get(plan.profile).ok_or_else(|| refuse("no such profile".into()))?;
        let sent = (world.spawn(id, &Spawn::new(profile, at.into()).facing(90.0)))
            .and_then(|()| world.goto(id, Order::to(Cell::from(plan.goal)), &mut scratch));
        let route = sent.map_err(|refusal| refuse(refusal.to_string()))?.found();
        trips.push(Trip { id, plan, route, track: Vec::new(), arrival: None });
    }
    Ok(trips)
}

pub(super) fn run(mut world: VoxelWorld, clock: Clock<'_>) -> Result<Demo, LoadError> {
    let mut canvas = Canvas::new(world.bounds(), PICTURE_SIDE);
    world.draw(&View::default(), &mut canvas);
    let started = clock.start();
    let mut trips = populate(&mut world)?;
    let planned: Vec<_> = trips.iter().map(|trip| world.ticks_to_arrive(trip.id)).collect();
    let (planning, started) = (started.elapsed(), clock.start());
    walk(&mut world, &mut trips);
    let walking = started.elapsed();

    let mut demo = Demo {
        title: "a boar, a climber, a swimmer, a flyer and a flock, in a meadow".to_owned(),
        columns: vec![
            "creature",
            "moves",
            "cost",
            "planned ticks",
            "arrived at",
            "wet ticks",
            "hurt ticks",
        ],
        ..Demo::default()
    };
    let or_dash = |number: Option<u64>| number.map_or("-".to_owned(), |number| number.to_string());
    for ((trip, planned), agent) in trips.iter().zip(planned).zip(world.agents()) {
        // Planned ticks equal walked ticks only for a creature that no other disturbs.
        let planned = planned.filter(|_| trip.plan.starts.len() == 1);
        let is_on_time = planned.is_none() || planned == trip.arrival;
        demo.mismatches +=
            usize::from(agent.state != AgentState::Arrived || !is_on_time || agent.hurt_ticks > 0);
        let cost = trip.route.as_ref().map(|route| route.cost);
        let figures = [cost, planned, trip.arrival, Some(agent.wet_ticks), Some(agent.hurt_ticks)];
        let names = [agent.profile, trip.route.as_ref().map(kinds_of_move).unwrap_or_default()];
        demo.rows.push(names.into_iter().chain(figures.map(or_dash)).collect());
        trip.draw(&mut canvas);
    }
    demo.notes.push("The sheep jostle each other, so no ticks are promised for them.".to_owned());
    demo.notes.push(format!(
        "Planned and timed in {planning:.1?}; walked {} ticks in {walking:.1?}.",
        world.tick()
    ));
    canvas.caption("The tracks that the bodies took. Each ends in a disc.");
    demo.pictures.push(("voxel", canvas));
    Ok(demo)
}

fn walk(world: &mut VoxelWorld, trips: &mut [Trip]) {
    let (mut scratch, mut events) = (Scratch::default(), Vec::new());
    loop {
        for (trip, (_, [x, _, z], _)) in trips.iter_mut().zip(world.poses()) {
            trip.track.push(Point::new(x, z));
        }
        if world.tick() == MOST_TICKS || trips.iter().all(|trip| trip.arrival.is_some()) {
            return;
        }
        world.step(&mut scratch, &mut events);
        for event in events.drain(..).filter(|event| event.kind == EventKind::Arrived) {
            trips[(event.id - FIRST_ID) as usize].arrival = Some(event.tick);
        }
    }
}

/// Each kind that a route has, once.
fn kinds_of_move(route: &Route) -> String {
    let mut kinds = Vec::new();
    for kind in route.steps.iter().map(|step| step.kind.to_string()) {
        if !kinds.contains(&kind) {
            kinds.push(kind);
        }
    }
    kinds.join(" ")
}

impl Trip {
    fn draw(&self, canvas: &mut Canvas) {
        let TripPlan { profile, colour, .. } = *self.plan;
        canvas.line(&self.track, Colour::INK.alpha(120), 5.0);
        canvas.line(&self.track, colour, 3.0);
        if let Some(&end) = self.track.last() {
            canvas.disc(end, 0.4, Style::fill(colour).outlined(Colour::INK, 1.5));
        }
        canvas.legend(colour, profile);
    }
}
