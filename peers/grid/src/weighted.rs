//! Weighted routes, with and without edits, beside `bevy_northstar` and `pathfinding`.

use std::time::Duration;

use bevy_math::UVec3;
use bevy_northstar::prelude::{
    GridSettingsBuilder, Nav, OrdinalGrid, PathfindArgs, PathfindMode, filter,
};
use underfoot_bench::{Scorecard, Table, ratio, show, timed};
use underfoot_core::sim::Random;
use underfoot_grid::{Cell, GridWorld, Mover, Scratch, World};

use crate::peer::Peer;
use crate::{Outcome, scene};

const TERRAINS: [&str; 4] = ["open", "blocked", "swamp", "water"];
const CHUNK_SIZES: [u32; 2] = [16, 32];

/// One way to find routes.
trait Finder {
    /// Takes in a change to a cell of the world.
    fn update(&mut self, world: &GridWorld, cell: Cell);

    /// The time for a route, and its cost by the world's rules.
    fn route(&mut self, world: &GridWorld, ends: [Cell; 2]) -> (Option<f64>, Duration);
}

impl Finder for Scratch {
    fn update(&mut self, _: &GridWorld, _: Cell) {}

    fn route(&mut self, world: &GridWorld, [from, to]: [Cell; 2]) -> (Option<f64>, Duration) {
        timed(|| world.route(from, to, &Mover::default(), self).found().map(|route| route.cost()))
    }
}

impl Finder for Peer {
    fn update(&mut self, world: &GridWorld, cell: Cell) {
        Self::update(self, world, cell, cell);
    }

    fn route(&mut self, _: &GridWorld, ends: [Cell; 2]) -> (Option<f64>, Duration) {
        timed(|| Self::route(self, ends))
    }
}

struct Northstar {
    grid: OrdinalGrid,
    mode: PathfindMode,
}

impl Northstar {
    fn new(world: &GridWorld, chunk_size: u32) -> Self {
        let [width, height] = world.frame().size();
        let settings = GridSettingsBuilder::new_2d(width, height).chunk_size(chunk_size);
        let grid = OrdinalGrid::new(&settings.add_neighbor_filter(filter::NoCornerCutting).build());
        let mut peer = Self { grid, mode: PathfindMode::Refined };
        world.frame().cells().for_each(|cell| peer.copy(world, cell));
        peer.grid.build();
        peer
    }

    fn copy(&mut self, world: &GridWorld, cell: Cell) {
        let cost = world.terrain(cell).and_then(|id| world.rules().terrains[id.index()].cost);
        self.grid
            .set_nav(position(cell), cost.map_or(Nav::Impassable, |it| Nav::Passable(it as u32)));
    }
}

fn position(cell: Cell) -> UVec3 {
    UVec3::new(cell.x as u32, cell.z as u32, 0)
}

impl Finder for Northstar {
    fn update(&mut self, world: &GridWorld, cell: Cell) {
        self.copy(world, cell);
        self.grid.build();
    }

    fn route(&mut self, world: &GridWorld, [from, to]: [Cell; 2]) -> (Option<f64>, Duration) {
        let mut request = PathfindArgs::new(position(from), position(to)).mode(self.mode);
        let (path, time) = timed(|| self.grid.pathfind(&mut request));
        let cost = path.and_then(|path| {
            let steps = path.path().iter().map(|at| Cell::new(at.x as i32, at.y as i32));
            let mut cells: Vec<_> = [from].into_iter().chain(steps).chain([to]).collect();
            cells.dedup();
            cells.windows(2).map(|step| world.step_cost(step[0], step[1], &Mover::default())).sum()
        });
        (cost, time)
    }
}

/// Each route's cost, and the time for them all with their edits.
struct Pass {
    costs: Vec<Option<f64>>,
    time: Duration,
}

impl Pass {
    /// With `edits`, a random cell gets a random terrain before each route, and keeps it.
    fn run(
        finder: &mut dyn Finder,
        world: &GridWorld,
        queries: &[[Cell; 2]],
        edits: bool,
    ) -> Outcome<Self> {
        let (mut world, mut random) = (world.clone(), Random::new(1));
        let mut pass = Self { costs: Vec::new(), time: Duration::ZERO };
        for &ends in queries {
            if edits {
                let cell = world.frame().size().map(|side| random.below(side.into()) as i32).into();
                let terrain = TERRAINS[random.below(TERRAINS.len() as u64) as usize];
                let (set, time) =
                    timed(|| world.set_tile(cell, terrain).map(|_| finder.update(&world, cell)));
                set?;
                pass.time += time;
            }
            let (cost, time) = finder.route(&world, ends);
            pass.costs.push(cost);
            pass.time += time;
        }
        Ok(pass)
    }

    /// How much dearer its routes are than the cheapest, and how many it lacks or cannot be walked.
    fn quality(&self, cheapest: &Self) -> [String; 2] {
        let pairs = || self.costs.iter().zip(&cheapest.costs);
        let both = pairs().filter_map(|(cost, least)| cost.zip(*least));
        let (sum, least) =
            both.fold((0.0, 0.0), |sums, costs| (sums.0 + costs.0, sums.1 + costs.1));
        let wrong = pairs().filter(|(cost, least)| cost.is_some() != least.is_some()).count();
        [format!("{:.1}%", ((sum / least - 1.0) * 100.0).abs()), wrong.to_string()]
    }
}

pub(crate) fn table(scores: &mut Scorecard) -> Outcome<Table> {
    let (world, queries) = (scene::marsh()?, scene::queries("dustwallowkeys.weighted")?);
    let run = |finder: &mut dyn Finder, edits| Pass::run(finder, &world, &queries, edits);
    let mut scratch = Scratch::default();
    let ((), preparation) = timed(|| world.prepare(queries[0][0], &Mover::default(), &mut scratch));
    let ours = [run(&mut scratch, false)?, run(&mut scratch, true)?];
    let mut rows = Vec::new();
    let (mut peer, setup) = timed(|| Peer::new(&world));
    rows.push((
        "`pathfinding` A*".to_owned(),
        setup,
        [run(&mut peer, false)?, run(&mut peer, true)?],
    ));
    for size in CHUNK_SIZES {
        for (name, mode) in [("refined", PathfindMode::Refined), ("coarse", PathfindMode::Coarse)] {
            let (mut peer, setup) = timed(|| Northstar { mode, ..Northstar::new(&world, size) });
            let name = format!("`bevy_northstar`, {name}, chunks of {size}");
            rows.push((name, setup, [run(&mut peer, false)?, run(&mut peer, true)?]));
        }
    }
    for (case, name) in ["no edits", "an edit before each"].into_iter().enumerate() {
        let quickest =
            rows[1..].iter().map(|(.., passes)| passes[case].time).min().unwrap_or_default();
        let job = |peer| format!("weighted routes, {name}, against {peer}");
        scores.faster(job("`pathfinding`"), rows[0].2[case].time, ours[case].time, 50.0);
        scores.faster(job("the quickest `bevy_northstar`"), quickest, ours[case].time, 1.0);
    }
    let mut table = Table::new(&[
        "weighted routes",
        "preparation",
        "a route",
        "ratio",
        "an edit and a route",
        "ratio",
        "dearer by",
        "failed",
    ]);
    let others = rows.iter().map(|(name, setup, passes)| (name.as_str(), *setup, passes));
    for (name, setup, passes) in [("Underfoot", preparation, &ours)].into_iter().chain(others) {
        let figures = passes.iter().zip(&ours).flat_map(|(pass, ours)| {
            [show(pass.time / queries.len() as u32), ratio(pass.time, ours.time)]
        });
        table.row(
            [name.to_owned(), show(setup)]
                .into_iter()
                .chain(figures)
                .chain(passes[0].quality(&rows[0].2[0])),
        );
    }
    Ok(table)
}
