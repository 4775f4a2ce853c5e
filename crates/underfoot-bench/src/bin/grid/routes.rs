//! Weighted routes, with and without edits, and flow fields.

use std::time::Duration;

use underfoot_bench::{Scorecard, Table, ratio, show, timed};
use underfoot_core::sim::Random;
use underfoot_grid::{Cell, GridWorld, Mover, Scratch, World};

use crate::Outcome;
use crate::peer::Peer;

const TERRAINS: [&str; 4] = ["open", "blocked", "swamp", "water"];
const FIELDS: usize = 20;

/// What happens before each route: a square of a side becomes one of some terrains. The edits stay.
type Edits = Option<(i32, &'static [&'static str])>;

/// Each case's name, edits, whether the scratch is prepared, and target.
const CASES: [(&str, Edits, bool, Option<f64>); 5] = [
    ("no edits", None, true, Some(50.0)),
    ("one cell edited before each", Some((1, &TERRAINS)), true, Some(50.0)),
    ("4 x 4 cells blocked before each", Some((4, &["blocked"])), true, None),
    ("4 x 4 cells opened before each", Some((4, &["open"])), true, None),
    ("no edits, from a new scratch", None, false, None),
];

fn agree(ours: Option<f64>, peer: Option<f64>) -> bool {
    ours.zip(peer).map_or(ours == peer, |(ours, peer)| (ours - peer).abs() < 0.01)
}

pub(crate) fn table(
    world: &GridWorld,
    queries: &[[Cell; 2]],
    scores: &mut Scorecard,
) -> Outcome<Table> {
    let mut table =
        Table::new(&["routes", "preparation", "a route", "sweeps", "`pathfinding` A*", "ratio"]);
    for (name, edits, is_prepared, target) in CASES {
        let mut random = Random::new(1);
        let mut edit = |(side, terrains): (i32, &[&'static str])| {
            let [x, z] = world
                .frame()
                .size()
                .map(|cells| random.below(u64::from(cells) - side as u64) as i32);
            let terrain = terrains[random.below(terrains.len() as u64) as usize];
            (Cell::new(x, z), Cell::new(x + side - 1, z + side - 1), terrain)
        };
        let script: Vec<_> = queries.iter().map(|&ends| (edits.map(&mut edit), ends)).collect();

        let (mut edited, mut scratch, mover) =
            (world.clone(), Scratch::default(), Mover::default());
        let (_, preparation) =
            timed(|| is_prepared.then(|| world.prepare(queries[0][0], &mover, &mut scratch)));
        let before = scratch.sweeps();
        let (costs, ours) = timed(|| {
            let route = |&(edit, [from, to]): &(Option<(Cell, Cell, &str)>, [Cell; 2])| {
                edit.map(|(first, last, terrain)| edited.fill(first, last, terrain)).transpose()?;
                Ok(edited.route(from, to, &mover, &mut scratch).found().map(|route| route.cost()))
            };
            script.iter().map(route).collect::<Outcome<Vec<_>>>()
        });

        let (mut edited, mut peer, mut theirs) = (world.clone(), Peer::new(world), Duration::ZERO);
        for (&(edit, ends), cost) in script.iter().zip(costs?) {
            if let Some((first, last, terrain)) = edit {
                edited.fill(first, last, terrain)?;
                peer.update(&edited, first, last);
            }
            let (least, time) = timed(|| peer.route(ends));
            theirs += time;
            if !agree(cost, least) {
                return Err(format!("{name}: {ends:?} costs {least:?}, and not {cost:?}").into());
            }
        }
        let (count, sweeps) =
            (script.len() as u32, (scratch.sweeps() - before) / script.len() as u64);
        let preparation = if is_prepared { show(preparation) } else { "none".to_owned() };
        table.row([
            name.to_owned(),
            preparation,
            show(ours / count),
            sweeps.to_string(),
            show(theirs / count),
            ratio(theirs, ours),
        ]);
        if let Some(target) = target {
            scores.faster(
                format!("weighted routes, {name}, against `pathfinding`"),
                theirs,
                ours,
                target,
            );
        }
    }
    Ok(table)
}

pub(crate) fn fields(
    world: &GridWorld,
    queries: &[[Cell; 2]],
    scores: &mut Scorecard,
) -> Outcome<Table> {
    let mut table =
        Table::new(&["flow field", "a field", "sweeps", "binary-heap Dijkstra", "ratio"]);
    let (peer, mover, mut warm) = (Peer::new(world), Mover::default(), Scratch::default());
    world.flow_field(&queries[0], &mover, &mut warm);
    for (name, is_warm) in [("a scratch that is kept", true), ("a new scratch for each", false)] {
        let (mut ours, mut theirs, mut sweeps) = (Duration::ZERO, Duration::ZERO, 0);
        for &[_, goal] in queries.iter().step_by(queries.len() / FIELDS) {
            let mut fresh = Scratch::default();
            let scratch = if is_warm { &mut warm } else { &mut fresh };
            let before = scratch.sweeps();
            let (field, time) = timed(|| world.flow_field(&[goal], &mover, scratch));
            let (costs, peer_time) = timed(|| peer.field(goal));
            (ours, theirs, sweeps) =
                (ours + time, theirs + peer_time, sweeps + scratch.sweeps() - before);
            if !world
                .frame()
                .cells()
                .zip(costs)
                .all(|(cell, it)| agree(field.cost(cell), Peer::cost_of(it)))
            {
                return Err(format!("the fields to {goal} differ").into());
            }
        }
        let each = |time: Duration| show(time / FIELDS as u32);
        table.row([
            name.to_owned(),
            each(ours),
            (sweeps / FIELDS as u64).to_string(),
            each(theirs),
            ratio(theirs, ours),
        ]);
        if is_warm {
            scores.faster("a flow field, against a binary-heap Dijkstra", theirs, ours, 10.0);
        }
    }
    Ok(table)
}
