//! A tick of one flat crowd, beside the same in `DetourCrowd`.

use std::collections::BTreeSet;
use std::fmt::Write as _;
use std::io::Write as _;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use underfoot_bench::{Scorecard, Table, median, ratio, show, timed};
use underfoot_core::Simulation;
use underfoot_core::sim::Random;
use underfoot_core::vector::Vector;
use underfoot_voxel::{
    BlockTable, Cell, Class, Order, Profile, Profiles, Scratch, Spawn, Terrain, VoxelWorld,
};

use crate::Fallible;

const AGENTS: u32 = 5000;
const WARM_TICKS: u32 = 20;
const TICKS: u32 = 40;

/// The two are run in turn so many times, and each counts with its best.
const ROUNDS: u32 = 3;

/// A goal is at least this far off along x or z, so that nobody arrives while the clock runs, and at
/// most this far along each.
const NEAREST_GOAL: i32 = 12;
const FARTHEST_GOAL: i32 = 20;

/// Agents that go every way on a flat square.
struct FlatCrowd {
    side: i32,
    trips: Vec<[Cell; 2]>,
}

/// The median tick for each agent, and how much nearer its goal an agent got, in metres.
struct Run {
    time: Duration,
    gained: f64,
}

pub(crate) fn compare(scores: &mut Scorecard) -> Fallible<Table> {
    let mut table = Table::new(&[
        "m² per agent",
        "DetourCrowd's steering",
        "DetourCrowd",
        "Underfoot",
        "ratio",
        "metres gained: DetourCrowd, Underfoot",
    ]);
    let Some(peer) = build_peer() else {
        eprintln!("DetourCrowd is left out: it needs `c++` and Debian's `librecast-dev`");
        return Ok(table);
    };
    for area in [16.0, 4.0, 1.5] {
        let crowd = FlatCrowd::new(area);
        let round = || -> Fallible<[Run; 3]> {
            Ok([crowd.run()?, crowd.run_peer(&peer, true)?, crowd.run_peer(&peer, false)?])
        };
        let mut best = round()?;
        for _ in 1..ROUNDS {
            for (best, run) in best.iter_mut().zip(round()?) {
                best.time = best.time.min(run.time);
            }
        }
        let [ours, avoiding, separating] = best;
        for (steering, avoids, theirs) in
            [("avoidance", true, avoiding), ("separation alone", false, separating)]
        {
            if avoids {
                let job = format!("a flat crowd with {area} m² each, beside DetourCrowd");
                scores.faster(job, theirs.time, ours.time, 3.0);
            }
            table.row([
                area.to_string(),
                steering.to_owned(),
                show(theirs.time),
                show(ours.time),
                ratio(theirs.time, ours.time),
                format!("{:.1}, {:.1}", theirs.gained, ours.gained),
            ]);
        }
    }
    Ok(table)
}

/// Compiles the peer beside this program, if its library is installed.
fn build_peer() -> Option<PathBuf> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../peers/detour-crowd/peer.cpp");
    let program = std::env::current_exe().ok()?.with_file_name("detour-crowd");
    let mut compiler = Command::new("c++");
    compiler.args(["-O2", "-I/usr/include/recastnavigation", "-o"]).args([&program, &source]);
    compiler.args(["-lDetourCrowd", "-lDetour"]).status().ok()?.success().then_some(program)
}

fn middle(cell: Cell) -> Vector {
    Vector::new(f64::from(cell.x) + 0.5, cell.y.into(), f64::from(cell.z) + 0.5)
}

impl FlatCrowd {
    fn new(area_per_agent: f64) -> Self {
        let side = (f64::from(AGENTS) * area_per_agent).sqrt() as i32;
        let (mut random, mut taken, mut trips) = (Random::new(1), BTreeSet::new(), Vec::new());
        while trips.len() < AGENTS as usize {
            let [x, z] = [(); 2].map(|()| random.below(side as u64) as i32);
            let [east, south] =
                [(); 2].map(|()| random.below(2 * FARTHEST_GOAL as u64 + 1) as i32 - FARTHEST_GOAL);
            let is_inside = [x + east, z + south].iter().all(|it| (0..side).contains(it));
            if is_inside && east.abs().max(south.abs()) >= NEAREST_GOAL && taken.insert([x, z]) {
                trips.push([Cell::new(x, 1, z), Cell::new(x + east, 1, z + south)]);
            }
        }
        Self { side, trips }
    }

    fn run(&self) -> Fallible<Run> {
        let mut terrain = Terrain::new(BlockTable::new("bench"));
        let (stone, air) = (terrain.intern("stone")?, terrain.intern("air")?);
        let side = self.side as u32;
        terrain.load_box([side, 8, side], |cell| if cell.y == 0 { stone } else { air })?;
        let mut world = VoxelWorld::new(terrain, Profiles::default());
        let mut profile = Profile::new("bench:walker", Class::Walker);
        // DetourCrowd's agents have no heading.
        profile.strafe = true;
        let (profile, mut scratch) = (Arc::new(profile), Scratch::default());
        for (id, &[from, to]) in (0..).zip(&self.trips) {
            world.spawn(id, &Spawn::new(Arc::clone(&profile), from))?;
            world.goto(id, Order::to(to), &mut scratch)?.found().ok_or("a goal is cut off")?;
        }
        let ticks =
            (0..WARM_TICKS + TICKS).map(|_| timed(|| world.step(&mut scratch, &mut Vec::new())).1);
        let times: Vec<_> = ticks.collect();
        let gains = world.poses().zip(&self.trips).map(|((_, at, _), &[from, to])| {
            (middle(to) - middle(from)).length() - (middle(to) - at.into()).length()
        });
        let time = median(times.into_iter().skip(WARM_TICKS as usize)) / AGENTS;
        Ok(Run { time, gained: gains.sum::<f64>() / f64::from(AGENTS) })
    }

    fn run_peer(&self, program: &Path, avoids: bool) -> Fallible<Run> {
        let mut input = format!("{} {WARM_TICKS} {TICKS} {}\n", self.side, u8::from(avoids));
        for [from, to] in self.trips.iter().map(|trip| trip.map(middle)) {
            writeln!(input, "{} {} {} {}", from.x, from.z, to.x, to.z)?;
        }
        let mut peer =
            Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        peer.stdin.take().ok_or("the peer has no input")?.write_all(input.as_bytes())?;
        let output = String::from_utf8(peer.wait_with_output()?.stdout)?;
        let (seconds, gained) = output.trim().split_once(' ').ok_or("the peer gave no answer")?;
        Ok(Run {
            time: Duration::from_secs_f64(seconds.parse()?) / AGENTS,
            gained: gained.parse()?,
        })
    }
}
