//! Journeys through the built-in keep, planned and then walked.

mod keep;

use underfoot_core::draw::{Canvas, Colour, Draw, Point, View};
use underfoot_core::kind::Demo;
use underfoot_core::{Clock, Diagnostic, LoadError, Simulation};

use crate::refusal::Refusal;
use crate::sim::EventKind;
use crate::world::{MeshWorld, Parts, Scratch};

const PICTURE_SIDE: usize = 1400;
const MAX_TICKS: u64 = 3000;

/// Who goes from which named place to which, and in what colour.
const TRIALS: [(&str, &str, &str, u32); 5] = [
    ("guard", "camp", "tower", 0xd6_3c_3c),
    ("thief", "hill", "tower", 0x2f_6f_de),
    ("cat", "gallery", "postern", 0x0e_7a_52),
    ("ogre", "camp", "yard", 0x8a_5a_2b),
    ("ogre", "yard", "store", 0),
];

/// The id of the first guard of each of two squads, and the corner of its ranks.
const SQUADS: [(u64, [f64; 2]); 2] = [(100, [14.5, 18.5]), (200, [30.5, 18.5])];
const SQUAD_SIDE: u64 = 4;

fn fault(error: &dyn std::fmt::Display) -> LoadError {
    Diagnostic::error("demo", error.to_string()).into()
}

fn empty() -> Result<MeshWorld, LoadError> {
    let level = keep::level().map_err(|error| fault(&error))?;
    MeshWorld::build(
        Parts { level, rules: keep::rules(), edits: keep::edits(), notes: Vec::new() },
        None,
    )
}

/// The built-in world, with a squad of guards on each side of the gate.
pub(crate) fn world() -> Result<MeshWorld, LoadError> {
    populated(empty()?).map_err(|refusal| fault(&refusal))
}

fn populated(mut world: MeshWorld) -> Result<MeshWorld, Refusal> {
    let guard = world.mover("guard")?;
    SQUADS.into_iter().flat_map(ranks).try_for_each(|(id, at)| world.spawn(id, at, &guard))?;
    Ok(world)
}

fn ranks((first, [x, z]): (u64, [f64; 2])) -> impl Iterator<Item = (u64, [f64; 3])> {
    (0..SQUAD_SIDE * SQUAD_SIDE).map(move |it| {
        (first + it, [x + (it % SQUAD_SIDE) as f64, 0.0, z + (it / SQUAD_SIDE) as f64])
    })
}

pub(crate) fn run(clock: Clock<'_>) -> Result<Demo, LoadError> {
    let started = clock.start();
    let world = empty()?;
    let (triangles, bodies) = (world.level().triangles.len(), world.rules().profiles.len());
    let mut demo = Demo {
        title: format!(
            "a keep of {triangles} triangles, baked for {bodies} bodies in {:.1?}",
            started.elapsed()
        ),
        columns: vec![
            "profile",
            "to",
            "metres",
            "links",
            "planned ticks",
            "walked ticks",
            "planned in",
        ],
        ..Demo::default()
    };
    let mut canvas = Canvas::new(world.bounds(), PICTURE_SIDE);
    pass_the_gate(&world, &mut demo)
        .map_err(|refusal| fault(&refusal))?
        .draw(&View::default(), &mut canvas);
    walk_trials(&world, clock, &mut demo, &mut canvas).map_err(|refusal| fault(&refusal))?;
    canvas.caption("The ground is the guard's. Each line is a cheapest route, and two squads are passing in the gate.");
    demo.pictures.push(("mesh", canvas));
    Ok(demo)
}

fn walk_trials(
    world: &MeshWorld,
    clock: Clock<'_>,
    demo: &mut Demo,
    canvas: &mut Canvas,
) -> Result<(), Refusal> {
    let (places, mut scratch) = (&world.rules().places, Scratch::default());
    for (profile, from, to, colour) in TRIALS {
        let (mut alone, mover) = (world.clone(), world.mover(profile)?);
        alone.spawn(1, places[from], &mover)?;
        let started = clock.start();
        let plan = alone.goto(1, places[to], &mut scratch)?;
        let (took, mut row) =
            (format!("{:.1?}", started.elapsed()), vec![profile.to_owned(), format!("the {to}")]);
        if let Some(route) = plan.found() {
            let points: Vec<_> = route.path.iter().map(|&[x, _, z]| Point::new(x, z)).collect();
            canvas.line(&points, Colour::PAPER, 5.0);
            canvas.line(&points, Colour::rgb(colour), 2.5);
            canvas.legend(Colour::rgb(colour), &format!("{profile}'s route"));
            run_until(&mut alone, 1, |_| {});
            demo.mismatches += usize::from(alone.tick() != route.ticks);
            let links: Vec<_> = route.links.iter().map(|link| link.kind.as_str()).collect();
            let links = if links.is_empty() { "-".to_owned() } else { links.join(", ") };
            row.extend([
                format!("{:.2}", route.length()),
                links,
                route.ticks.to_string(),
                alone.tick().to_string(),
            ]);
        } else {
            row.extend(["no route", "-", "-", "-"].map(str::to_owned));
            demo.notes.extend(
                world
                    .explain(places[from], places[to], &mover)
                    .map(|why| format!("{profile} to the {to}: {why}")),
            );
        }
        row.push(took);
        demo.rows.push(row);
    }
    Ok(())
}

/// Has the two squads change places. Gives the world as it is when they meet.
fn pass_the_gate(world: &MeshWorld, demo: &mut Demo) -> Result<MeshWorld, Refusal> {
    const MEETING_TICK: u64 = 45;
    let mut marching = populated(world.clone())?;
    let (mut meeting, count) = (marching.clone(), marching.population());
    for (squad, (_, [x, z])) in SQUADS.into_iter().zip(SQUADS.into_iter().rev()) {
        let ids: Vec<_> = ranks(squad).map(|(id, _)| id).collect();
        marching.goto_group(&ids, [x + 1.5, 0.0, z + 1.5], &mut Scratch::default())?;
    }
    let arrived = run_until(&mut marching, count, |world| {
        if world.tick() == MEETING_TICK {
            meeting = world.clone();
        }
    });
    demo.mismatches += count - arrived;
    demo.notes.push(format!(
        "{count} guards crossed the bridge from both ends: {arrived} had arrived by tick {}",
        marching.tick()
    ));
    Ok(meeting)
}

/// Runs ticks until so many agents have arrived. Gives how many have.
fn run_until(world: &mut MeshWorld, count: usize, mut watch: impl FnMut(&MeshWorld)) -> usize {
    let (mut scratch, mut events) = (Scratch::default(), Vec::new());
    while events.len() < count && world.tick() < MAX_TICKS {
        world.step(&mut scratch, &mut events);
        events.retain(|event| event.kind == EventKind::Arrived);
        watch(world);
    }
    events.len()
}
