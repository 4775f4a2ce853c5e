//! The mesh world beside Recast, Detour, `polyanya` and `landmass`, all on one core.
//!
//! `detour`, `crates`, `edits` or `crowd` runs one part. `--each` prints the tables after each level, and
//! `--small` leaves out the large one.

mod level;
mod peers;

use std::error::Error;
use std::fmt;
use std::hint::black_box;
use std::time::Duration;

use underfoot_bench::{Scorecard, Table, is_given, median, ratio, show, timed, wants};
use underfoot_mesh::{MeshWorld, Mover, Rules, Scratch, Shape, Simulation, World};

use crate::level::{Case, Query};
use crate::peers::Detour;

type Outcome<T> = Result<T, Box<dyn Error>>;

const BODY: &Mover = &Mover::FIRST;
const PASSES: usize = 3;

/// Rounding of Detour's 32-bit coordinates may shorten its routes by this much, in metres.
const ROUNDING: f64 = 0.005;

struct Report {
    scores: Scorecard,
    bakes: Table,
    routes: Table,
    lengths: Table,
    crates: Table,
    edits: Table,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { bakes, routes, lengths, crates, edits, .. } = self;
        write!(f, "{bakes}\n{routes}\n{lengths}\n{crates}\n{edits}")
    }
}

fn main() -> Outcome<()> {
    underfoot_core::parallel::forbid(|| {
        let mut report = Report {
            scores: Scorecard::default(),
            bakes: Table::new(&[
                "level",
                "triangles",
                "Recast",
                "Underfoot",
                "ratio",
                "polygons: Recast, Underfoot",
            ]),
            routes: Table::new(&[
                "level",
                "Detour",
                "prepared",
                "ratio",
                "new mesh",
                "ratio",
                "preparation",
                "no route: Detour, Underfoot",
            ]),
            lengths: Table::new(&[
                "level",
                "routes",
                "longer",
                "shorter",
                "in all",
                "at most",
                "each on its own mesh",
            ]),
            crates: Table::new(&[
                "level",
                "Underfoot",
                "`polyanya`",
                "ratio",
                "`landmass`",
                "ratio",
            ]),
            edits: Table::new(&[
                "level",
                "median rebake",
                "slowest",
                "share of a bake",
                "the next route",
            ]),
        };
        let (detour, cases) = (peers::build_detour()?, level::all()?);
        for case in cases.iter().filter(|case| !(case.is_large && is_given("--small"))) {
            eprintln!("{}", case.name);
            let (world, bakes) = (case.bake()?, if case.is_large { 1 } else { 3 });
            let queries = level::queries(&world, if case.is_large { 100 } else { 2000 })?;
            let peer = (wants("detour") || wants("crates"))
                .then(|| Detour::run(&detour, case, bakes, &queries))
                .transpose()?;
            let baked = |_| {
                let (level, rules) = (case.level.clone(), Rules::new([case.profile.clone()]));
                timed(|| MeshWorld::new(level, rules)).1
            };
            let bake = (0..bakes).map(baked).min().unwrap_or_default();
            if let Some(peer) = &peer {
                report.beside_detour(case, peer, bake)?;
            }
            if let Some(peer) = peer.filter(|_| wants("crates")) {
                report.beside_crates(case, &peer)?;
            }
            if wants("edits") {
                report.edit(case, world.clone(), &queries[0], bake)?;
            }
            if wants("crowd") && case.is_large {
                println!("{}", crowd(world, &queries[0])?);
            }
            if is_given("--each") {
                println!("{report}");
            }
        }
        println!("{report}");
        Ok(report.scores.publish()?)
    })
}

/// The mean time of a route in one pass over some queries.
fn pass(world: &MeshWorld, queries: &[Query], scratch: &mut Scratch) -> Duration {
    let all = || {
        queries.iter().for_each(|&[from, to]| drop(black_box(world.route(from, to, BODY, scratch))))
    };
    timed(all).1 / queries.len().max(1) as u32
}

fn best_pass(world: &MeshWorld, queries: &[Query]) -> Duration {
    let scratch = &mut Scratch::default();
    (0..PASSES).map(|_| pass(world, queries, scratch)).min().unwrap_or_default()
}

fn flat(query: Query) -> Query {
    query.map(|[x, _, z]| [x, 0.0, z])
}

impl Report {
    fn beside_detour(&mut self, case: &Case, peer: &Detour, bake: Duration) -> Outcome<()> {
        let (name, world, scratch) = (&case.name, case.bake()?, &mut Scratch::default());
        let (triangles, polygons) = (
            case.level.triangles().len(),
            format!("{}, {}", peer.polygons.len(), world.polygon_count(BODY)),
        );
        self.bakes.row([
            name.clone(),
            triangles.to_string(),
            show(peer.bake),
            show(bake),
            ratio(peer.bake, bake),
            polygons,
        ]);
        self.scores.faster(format_args!("{name}, a bake"), peer.bake, bake, 2.0);

        let queries: Vec<_> = peer.found.iter().map(|it| it.0).collect();
        let new = pass(&case.bake()?, &queries, scratch);
        let preparation = timed(|| world.prepare(BODY, scratch)).1;
        let (prepared, refusal) = (best_pass(&world, &queries), best_pass(&world, &peer.refused));
        let refusals = if peer.refused.is_empty() {
            "none".to_owned()
        } else {
            format!("{}, {}", show(peer.refusal), show(refusal))
        };
        let [ratios, times] =
            [[prepared, new].map(|it| ratio(peer.route, it)), [prepared, new].map(show)];
        let pairs = times.into_iter().zip(ratios).flat_map(<[String; 2]>::from);
        self.routes.row(
            [name.clone(), show(peer.route)]
                .into_iter()
                .chain(pairs)
                .chain([show(preparation), refusals]),
        );
        self.scores.faster(format_args!("{name}, a route"), peer.route, prepared, 5.0);

        let mut length = |world: &MeshWorld, [from, to]: Query| {
            world.route(from, to, BODY, scratch).found().map_or(f64::INFINITY, |it| it.length())
        };
        let (same, mut longer, mut shorter, mut totals, mut least) =
            (peer.as_world()?, 0, 0, [0.0; 2], 1.0_f64);
        let routes = peer.flat_routes();
        for &(query, theirs) in &routes {
            let ours = length(&same, flat(query));
            (longer, shorter) = (
                longer + u32::from(ours > theirs + ROUNDING),
                shorter + u32::from(ours < theirs - ROUNDING),
            );
            (totals, least) = ([totals[0] + ours, totals[1] + theirs], least.min(ours / theirs));
        }
        let own = queries.iter().map(|&it| length(&world, it)).sum::<f64>()
            / peer.found.iter().map(|it| it.1).sum::<f64>();
        let shares =
            [totals[0] / totals[1], least, own].map(|it| format!("{:+.1}%", 100.0 * (it - 1.0)));
        self.lengths.row(
            [name.clone(), routes.len().to_string(), longer.to_string(), shorter.to_string()]
                .into_iter()
                .chain(shares),
        );
        self.scores.at_most(
            format!("{name}, routes longer than Detour's on its mesh"),
            longer.into(),
            0.0,
        );
        Ok(())
    }

    /// All three search Recast's polygons.
    fn beside_crates(&mut self, case: &Case, peer: &Detour) -> Outcome<()> {
        let most = if case.is_large { 20 } else { 500 };
        let (world, queries) = (
            peer.as_world()?,
            peer.flat_routes().iter().take(most).map(|it| it.0).collect::<Vec<_>>(),
        );
        world.prepare(BODY, &mut Scratch::default());
        let ours = best_pass(&world, &queries.iter().copied().map(flat).collect::<Vec<_>>());
        let mut row = vec![case.name.clone(), show(ours)];
        for name in ["polyanya", "landmass"] {
            row.extend(match peer.run_crate(&peers::build_crate(name)?, &queries) {
                Ok((time, found)) if found == queries.len() => [show(time), ratio(time, ours)],
                Ok((time, found)) => [
                    format!("{} ({found} of {} found)", show(time), queries.len()),
                    ratio(time, ours),
                ],
                Err(_) => ["fails".to_owned(), String::new()],
            });
        }
        self.crates.row(row);
        Ok(())
    }

    /// A crate as wide as three bodies is put in one place after another.
    fn edit(
        &mut self,
        case: &Case,
        mut world: MeshWorld,
        queries: &[Query],
        bake: Duration,
    ) -> Outcome<()> {
        let (side, scratch, mut times) =
            (6.0 * case.profile.radius, &mut Scratch::default(), Vec::new());
        for (id, pair) in (0..40).zip(queries.chunks_exact(2)) {
            let shape = Shape::cuboid(pair[0][0], [side, case.profile.height, side]);
            let (count, rebake) =
                timed(|| world.set_obstacle(id, shape).map(|()| world.polygon_count(BODY)));
            times.push((count.map(|_| rebake)?, pass(&world, &pair[1..], scratch)));
        }
        let (usual, slowest) = (
            median(times.iter().map(|it| it.0)),
            times.iter().map(|it| it.0).max().unwrap_or_default(),
        );
        let (share, next) =
            (100.0 * usual.div_duration_f64(bake), median(times.iter().map(|it| it.1)));
        self.edits.row([
            case.name.clone(),
            show(usual),
            show(slowest),
            format!("{share:.2}%"),
            show(next),
        ]);
        if case.is_large {
            self.scores.at_most(
                "an obstacle's rebake, in percent of the large level's bake",
                share,
                1.0,
            );
        }
        Ok(())
    }
}

/// Agents at random places, each with a goal of its own.
fn crowd(mut world: MeshWorld, queries: &[Query]) -> Outcome<Table> {
    let (mut table, scratch) =
        (Table::new(&["agents", "a tick", "for each agent"]), &mut Scratch::default());
    world.prepare(BODY, scratch);

    for count in [1000, 10_000] {
        for (id, ends) in (0..count).zip(queries.iter().cycle()).skip(world.population()) {
            let [from, to] =
                ends.map(|end| world.random_point(end, Some(60.0), id, BODY).unwrap_or(end));
            world.spawn(id, from, BODY)?;
            world.goto(id, to, scratch)?.found().ok_or("a goal is cut off")?;
        }
        let tick = median((0..20).map(|_| timed(|| world.step(scratch, &mut Vec::new())).1));
        table.row([count.to_string(), show(tick), show(tick / count as u32)]);
    }
    Ok(table)
}
