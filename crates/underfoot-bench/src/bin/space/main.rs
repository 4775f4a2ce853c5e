//! How the galaxy, and the spine under it, scale with the number of ships and sectors.

use std::error::Error;
use std::time::Duration;

use underfoot_bench::{Scorecard, Table, mean_time, memory, ratio, show, spread, timed};
use underfoot_core::sim::Random;
use underfoot_core::{Simulation, Timeline};
use underfoot_space::{Command, Scratch, Sector, Settings, SpaceWorld, Spawn};

const MILLION: u64 = 1_000_000;
/// Each fleet flies this many ship-ticks, and at least [`FEWEST_TICKS`].
const SHIP_TICKS: u64 = 10_000_000;
const FEWEST_TICKS: u64 = 20;

fn main() -> Result<(), Box<dyn Error>> {
    let mut scores = Scorecard::default();
    // First, while the allocator has nothing to reuse.
    println!("{}", sector_memory()?);
    println!("{}", ticks(&mut scores)?);
    println!("{}", one_change(&mut scores)?);
    Ok(scores.publish()?)
}

/// Ships placed at random in the largest galaxy, on random headings.
fn fleet(ships: u64, speed: f64) -> Result<SpaceWorld, Box<dyn Error>> {
    let mut settings = Settings::default();
    settings.univmax = 32_000;
    let (mut galaxy, mut random) = (SpaceWorld::new(settings)?, Random::new(1));
    for id in 0..ships {
        galaxy.spawn(id, &Spawn::default().flying(360.0 * random.fraction(), speed))?;
    }
    Ok(galaxy)
}

fn sector_memory() -> Result<Table, Box<dyn Error>> {
    let mut table = Table::new(&["sectors visited", "resident memory", "bytes a sector"]);
    let (mut galaxy, mut events) = (fleet(1000, 65_000.0)?, Vec::new());
    let resident = || memory("VmRSS").unwrap_or(0);
    let before = resident();
    for visited in [MILLION / 10, MILLION, 10 * MILLION] {
        while galaxy.generated() < visited {
            galaxy.step(&mut Scratch::default(), &mut events);
            events.clear();
        }
        let bytes = resident().saturating_sub(before) as f64;
        let each = bytes / galaxy.generated() as f64;
        table.row([visited.to_string(), format!("{:.1} MB", bytes / 1e6), format!("{each:.1}")]);
    }
    Ok(table)
}

fn ticks(scores: &mut Scorecard) -> Result<Table, Box<dyn Error>> {
    let mut table =
        Table::new(&["ships at warp 5", "a ship a tick", "with history and a hash each tick"]);
    let mut by_size = Vec::new();
    for ships in [1000, 10_000, 100_000, MILLION] {
        let ticks = (SHIP_TICKS / ships).max(FEWEST_TICKS);
        let each =
            |time: Duration| format!("{:.0} ns", time.as_nanos() as f64 / (ships * ticks) as f64);
        let (mut galaxy, mut events) = (fleet(ships, 5000.0)?, Vec::new());
        let ((), bare) = timed(|| {
            for _ in 0..ticks {
                galaxy.step(&mut Scratch::default(), &mut events);
                events.clear();
            }
        });
        let mut timeline = Timeline::new(fleet(ships, 5000.0)?);
        let ((), served) = timed(|| {
            for _ in 0..ticks {
                timeline.step(1, &mut Scratch::default(), drop);
                timeline.world().hash();
            }
        });
        table.row([ships.to_string(), each(bare), each(served)]);
        by_size.push(bare / (ships * ticks / 1000) as u32);
    }
    scores.at_most("1,000 to 1,000,000 ships: slowest ÷ fastest, for each", spread(&by_size), 2.0);
    Ok(table)
}

fn one_change(scores: &mut Scorecard) -> Result<Table, Box<dyn Error>> {
    const BATCH: u32 = 1000;
    let mut galaxy = fleet(MILLION, 0.0)?;
    galaxy.step(&mut Scratch::default(), &mut Vec::new());
    let (_, whole) = timed(|| galaxy.hash());
    let mut table = Table::new(&["a million ships at rest", "time", "whole hash ÷ this"]);
    let mut measure = |name: &str, work: &mut dyn FnMut()| {
        let batch = || (0..BATCH).for_each(|_| work());
        let time = mean_time(Duration::from_millis(300), batch) / BATCH;
        table.row([name.to_owned(), show(time), ratio(whole, time)]);
        time
    };
    let mut random = Random::new(2);
    measure("a clone", &mut || drop(std::hint::black_box(galaxy.clone())));
    measure("a tick", &mut || galaxy.step(&mut Scratch::default(), &mut Vec::new()));
    let mut timeline = Timeline::new(galaxy.clone());
    let change = measure("a clone, one `helm` and a hash", &mut || {
        let heading = Some(360.0 * random.fraction());
        let helm = Command::Helm { id: random.below(MILLION), heading, speed: None };
        assert!(timeline.apply(helm, &mut Scratch::default(), &mut Vec::new()).is_ok());
        timeline.world().hash();
    });
    scores.faster("one change among a million, against a whole hash", whole, change, 100.0);
    table.row(["hashing the whole state".to_owned(), show(whole), "1".to_owned()]);

    let far = Sector::new(32_000, 32_000);
    let (plan, time) = timed(|| galaxy.plan_from([-32_000.0; 2].into(), far, 10_000.0));
    let ticks = plan?.found().map_or(0, |flight| flight.ticks);
    println!("Planning from corner to corner, a flight of {ticks} ticks, takes {}.\n", show(time));
    Ok(table)
}
