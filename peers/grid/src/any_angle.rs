//! Any-angle routes on the Moving AI maps, beside `polyanya`.

use std::time::Duration;

use bevy_math::Vec2;
use underfoot_bench::{Scorecard, Table, ratio, shared, show, timed};
use underfoot_core::sim::Random;
use underfoot_grid::{Cell, GridWorld, Mover, Scratch};

use crate::{Outcome, navmesh, scene};

const MAPS: [&str; 8] = [
    "den520d",
    "brc202d",
    "Aftershock",
    "TheFrozenSea",
    "Berlin_0_512",
    "maze512-8-0",
    "16room_000",
    "random512-10-0",
];

pub(crate) fn table(scores: &mut Scorecard) -> Outcome<Table> {
    let mut table = Table::new(&[
        "map",
        "routes",
        "first pass",
        "second pass",
        "an edit before each",
        "`polyanya`",
        "its mesh",
        "ratio, first",
        "ratio, second",
    ]);
    let (mut totals, mut least) = ([Duration::ZERO; 2], f64::MAX);
    for name in MAPS {
        let path = shared(&format!("grid/{name}.map"))
            .ok_or("there is no grid under $UNDERFOOT_SHARED")?;
        let (world, queries) = (GridWorld::open(path)?, scene::queries(&format!("{name}.euclid"))?);
        let mut scratch = Scratch::default();
        let mut pass = || {
            timed(|| {
                queries
                    .iter()
                    .map(|&ends| length(&world, ends, &mut scratch))
                    .collect::<Outcome<Vec<_>>>()
            })
        };
        let ((lengths, first), (_, second)) = (pass(), pass());
        let edited = with_edits(world.clone(), &queries, &mut scratch)?;
        let [meshing, theirs] = peer(&world, &queries, &lengths?)?;
        let each = |time: Duration| show(time / queries.len() as u32);
        table.row([
            name.to_owned(),
            queries.len().to_string(),
            each(first),
            each(second),
            each(edited),
            each(theirs),
            show(meshing),
            ratio(theirs, first),
            ratio(theirs, second),
        ]);
        totals = [totals[0] + theirs, totals[1] + first];
        least = least.min(theirs.div_duration_f64(second));
    }
    scores.faster(
        "any-angle routes, first pass of all maps, against `polyanya`",
        totals[0],
        totals[1],
        3.0,
    );
    scores.at_least("any-angle routes, second pass of the worst map: times faster", least, 3.0);
    Ok(table)
}

fn length(world: &GridWorld, ends: [Cell; 2], scratch: &mut Scratch) -> Outcome<Option<f64>> {
    let [from, to] = ends.map(|cell| [cell.x.into(), cell.z.into()]);
    Ok(world.route_any_angle(from, to, &Mover::default(), scratch)?.found().map(|route| route.cost))
}

fn is_open(world: &GridWorld, cell: Cell) -> bool {
    world.terrain(cell).is_some_and(|id| world.rules().terrains[id.index()].cost.is_some())
}

/// The time for a pass in which a random open cell is blocked before each route.
fn with_edits(
    mut world: GridWorld,
    queries: &[[Cell; 2]],
    scratch: &mut Scratch,
) -> Outcome<Duration> {
    let open: Vec<_> = world.frame().cells().filter(|&cell| is_open(&world, cell)).collect();
    let mut random = Random::new(1);
    let (done, time) = timed(|| {
        queries.iter().try_for_each(|&ends| {
            world.set_tile(open[random.below(open.len() as u64) as usize], "blocked")?;
            length(&world, ends, scratch).map(drop)
        })
    });
    done.map(|()| time)
}

/// The time to build the peer's mesh, and for its routes, which must be as long as ours.
fn peer(
    world: &GridWorld,
    queries: &[[Cell; 2]],
    lengths: &[Option<f64>],
) -> Outcome<[Duration; 2]> {
    let size = world.frame().size().map(u32::cast_signed);
    let (mesh, meshing) = timed(|| navmesh::build(size, |x, y| is_open(world, Cell::new(x, y))));
    let mesh = mesh?;
    let route = |ends: &[Cell; 2]| {
        let [from, to] = ends.map(|cell| Vec2::new(cell.x as f32, cell.z as f32) + 0.5);
        mesh.path(from, to).map(|path| f64::from(path.length))
    };
    let (theirs, time) = timed(|| queries.iter().map(route).collect::<Vec<_>>());
    for ((ours, theirs), ends) in lengths.iter().zip(theirs).zip(queries) {
        if ours.zip(theirs).is_none_or(|(ours, theirs)| (ours - theirs).abs() > 0.02) {
            return Err(
                format!("{ends:?}: the length is {ours:?}, and the peer's {theirs:?}").into()
            );
        }
    }
    Ok([meshing, time])
}
