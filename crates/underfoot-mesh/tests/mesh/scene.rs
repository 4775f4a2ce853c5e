//! Little worlds in text, and what tests do in them.

use underfoot_core::Files;
use underfoot_mesh::{
    Event, EventKind, LoadError, MeshWorld, Mover, Route, Scratch, Simulation, World,
};

pub(crate) const PERSON: &Mover = &Mover::FIRST;

pub(crate) fn open(files: &[(&str, &[u8])]) -> Result<MeshWorld, LoadError> {
    MeshWorld::from_files(&files.iter().copied().collect::<Files>(), files[0].0)
}

/// Boxes, each as two opposite corners, and the rest of a manifest.
pub(crate) fn scene(boxes: &[[f64; 6]], keys: &str) -> MeshWorld {
    let boxes: Vec<_> = boxes
        .iter()
        .map(|it| format!("{{ from = {:?}, to = {:?} }}", &it[..3], &it[3..]))
        .collect();
    let manifest = format!("kind = 'mesh'\nboxes = [{}]\n{keys}", boxes.join(", "));
    open(&[("world.toml", manifest.as_bytes())]).unwrap()
}

/// A floor of 20 by 10 m.
pub(crate) const FLOOR: [f64; 6] = [0.0, -1.0, 0.0, 20.0, 0.0, 10.0];
pub(crate) const WEST: [f64; 3] = [2.0, 0.0, 5.0];
pub(crate) const EAST: [f64; 3] = [18.0, 0.0, 5.0];

/// The floor, and a wall across its middle with a doorway that starts at `z`.
pub(crate) fn doorway(z: f64, width: f64) -> [[f64; 6]; 3] {
    [FLOOR, [10.0, 0.0, 0.0, 10.3, 3.0, z], [10.0, 0.0, z + width, 10.3, 3.0, 10.0]]
}

pub(crate) fn route(world: &MeshWorld, from: [f64; 3], to: [f64; 3]) -> Option<Route> {
    world.route(from, to, PERSON, &mut Scratch::default()).found()
}

pub(crate) fn distance(a: [f64; 3], b: [f64; 3]) -> f64 {
    (0..3).map(|axis| (a[axis] - b[axis]) * (a[axis] - b[axis])).sum::<f64>().sqrt()
}

/// Runs some ticks, in which no agent may be off its mesh unless it is on a link.
pub(crate) fn run(world: &mut MeshWorld, ticks: u64) -> Vec<Event> {
    let (mut scratch, mut events) = (Scratch::default(), Vec::new());
    for _ in 0..ticks {
        world.step(&mut scratch, &mut events);
        for agent in world.agents().filter(|agent| agent.link.is_none()) {
            let ground = world.snap(agent.position, 0.05, &world.mover(&agent.profile).unwrap());
            let is_on =
                ground.is_some_and(|at| (at[0], at[2]) == (agent.position[0], agent.position[2]));
            assert!(is_on, "in tick {}, {agent:?} is off the mesh, near {ground:?}", world.tick());
        }
    }
    events
}

pub(crate) fn ticks_of(events: &[Event], kind: EventKind) -> Vec<u64> {
    events.iter().filter(|event| event.kind == kind).map(|event| event.tick).collect()
}

/// Sends an agent alone, and holds it to the stated tick and place. Gives the route, if there is one.
pub(crate) fn walk(world: &MeshWorld, from: [f64; 3], to: [f64; 3], mover: Mover) -> Option<Route> {
    let (mut world, mut scratch) = (world.clone(), Scratch::default());
    let route = world.route(from, to, &mover, &mut scratch).found()?;
    world.spawn(1, from, &mover).unwrap();
    assert_eq!(world.goto(1, to, &mut scratch).unwrap().found().as_ref(), Some(&route));
    let events = run(&mut world, route.ticks);
    assert_eq!(ticks_of(&events, EventKind::Arrived), [route.ticks], "{from:?} to {to:?}");
    assert_eq!(ticks_of(&events, EventKind::LinkEntered).len(), route.links.len());
    assert!(distance(world.agent(1).unwrap().position, *route.path.last().unwrap()) < 0.05);
    Some(route)
}
