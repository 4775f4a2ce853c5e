//! Shortest routes, beside the A* of the `pathfinding` crate.

use std::path::Path;
use std::time::Duration;

use underfoot_bench::{Scorecard, Table, ratio, show, timed};
use underfoot_map::moving_ai::{Scenario, read_map, read_scenarios};
use underfoot_map::{Cell, Grid, Mover, Scratch, World};

use crate::Outcome;

pub(crate) fn table(folder: &Path, stride: usize, scores: &mut Scorecard) -> Outcome<Table> {
    let mut table =
        Table::new(&["map", "scenarios", "preparation", "a route", "`pathfinding` A*", "ratio"]);
    let mut paths =
        folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<Outcome<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "map"));
    paths.sort();
    let (mut count, mut sampled, mut totals) = (0, 0, [Duration::ZERO; 3]);
    let mut add_row =
        |name: &str, count: usize, sampled: usize, [preparation, ours, peer]: [Duration; 3]| {
            let each = |time: Duration| show(time / sampled as u32);
            table.row([
                name.to_owned(),
                count.to_string(),
                show(preparation),
                each(ours),
                each(peer),
                ratio(peer, ours),
            ]);
        };
    let mut longest_preparation = Duration::ZERO;
    for path in paths {
        let scenarios = read_scenarios(path.with_added_extension("scen"))?;
        let sample: Vec<_> = scenarios.iter().copied().step_by(stride).collect();
        let times = compare(&read_map(&path)?, &scenarios, &sample)?;
        add_row(
            &path.file_stem().unwrap_or_default().to_string_lossy(),
            scenarios.len(),
            sample.len(),
            times,
        );
        longest_preparation = longest_preparation.max(times[0]);
        (count, sampled) = (count + scenarios.len(), sampled + sample.len());
        totals = std::array::from_fn(|column| totals[column] + times[column]);
    }
    add_row("all", count, sampled, totals);
    scores.faster("Moving AI routes, against `pathfinding`", totals[2], totals[1], 100.0);
    scores.at_most(
        "the longest preparation of a map: seconds",
        longest_preparation.as_secs_f64(),
        1.0,
    );
    Ok(table)
}

/// The time to prepare a grid, and each side's for one pass over the sample.
fn compare(grid: &Grid, all: &[Scenario], sample: &[Scenario]) -> Outcome<[Duration; 3]> {
    let ((), preparation) = timed(|| grid.prepare());
    let mut scratch = Scratch::default();
    let mut length =
        |from, to| Some(grid.route(from, to, &Mover::default(), &mut scratch).found()?.length());
    let ours = solve(sample, &mut length)?;
    solve(all, &mut length)?;
    let peer = Peer::new(grid);
    Ok([preparation, ours, solve(sample, |from, to| peer.length(from, to))?])
}

/// Times some scenarios, and checks each length against the recorded optimum.
fn solve(
    scenarios: &[Scenario],
    mut length: impl FnMut(Cell, Cell) -> Option<f64>,
) -> Outcome<Duration> {
    let is_wrong = |one: &&Scenario| {
        length(one.from, one.to).is_none_or(|length| (length - one.length).abs() > 0.01)
    };
    match timed(|| scenarios.iter().find(is_wrong)) {
        (None, time) => Ok(time),
        (Some(wrong), _) => Err(format!("not optimal: {wrong:?}").into()),
    }
}

/// The peer at its best: small nodes, whole costs, the octile heuristic, and each cell's moves
/// worked out beforehand, so that it allocates nothing to expand one.
struct Peer {
    width: usize,
    moves: Vec<u8>,
}

impl Peer {
    const STRAIGHT: u32 = 5741;
    const DIAGONAL: u32 = 8119;
    const STEPS: [(i16, i16); 8] =
        [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];

    fn new(grid: &Grid) -> Self {
        let width = grid.width();
        let moves = (0..width * grid.height()).map(|index| {
            let from = Cell::new((index % width) as i32, (index / width) as i32);
            Self::STEPS.iter().rev().fold(0, |moves, &(x, z)| {
                let to = Cell::new(from.x + i32::from(x), from.z + i32::from(z));
                moves << 1 | u8::from(grid.step_length(from, to).is_some())
            })
        });
        Self { width, moves: moves.collect() }
    }

    fn length(&self, from: Cell, to: Cell) -> Option<f64> {
        let [start, goal] = [from, to].map(|cell| (cell.x as i16, cell.z as i16));
        let successors = |&(x, z): &(i16, i16)| {
            let moves = self.moves[z as usize * self.width + x as usize];
            (0..8).filter(move |way| moves >> way & 1 == 1).map(move |way: usize| {
                let (east, south) = Self::STEPS[way];
                ((x + east, z + south), if way < 4 { Self::STRAIGHT } else { Self::DIAGONAL })
            })
        };
        let octile = |&(x, z): &(i16, i16)| {
            let (across, down) = (u32::from(x.abs_diff(goal.0)), u32::from(z.abs_diff(goal.1)));
            across.abs_diff(down) * Self::STRAIGHT + across.min(down) * Self::DIAGONAL
        };
        let (_, cost) =
            pathfinding::prelude::astar(&start, successors, octile, |&node| node == goal)?;
        Some(f64::from(cost) / f64::from(Self::STRAIGHT))
    }
}
