//! What a tick costs for each unit, and what a booking costs.

use std::collections::BTreeMap;

use underfoot_bench::{Scorecard, Table, show, timed};
use underfoot_core::sim::Random;
use underfoot_grid::{
    Cell, GridWorld, Map, Mover, Order, Rules, Scratch, Simulation, Terrain, TerrainId, UnitState,
};

use crate::Outcome;

const SIDE: i32 = 1536;
/// There is one unit to so many cells, in a crowd of any size.
const CELLS_A_UNIT: i32 = 8;
const TICKS: u32 = 20;
const BOOKINGS: u64 = 200;

/// Open ground with patches of mud and of rock.
fn plain() -> Outcome<GridWorld> {
    let mut rules = Rules::default();
    let mud = rules.add_terrain(Terrain::new("mud", 2.0));
    let terrain = |Cell { x, z }| match Random::new((x / 4 * SIDE + z / 4) as u64).below(20) {
        0 => TerrainId::BLOCKED,
        1..4 => mud,
        _ => TerrainId::OPEN,
    };
    Ok(GridWorld::new(Map::from_fn(SIDE as u32, SIDE as u32, terrain)?, rules)?)
}

/// Solid units at random in the top-left corner, on their way as a group or each by itself.
fn crowd(map: &GridWorld, count: u64, is_group: bool, scratch: &mut Scratch) -> Outcome<GridWorld> {
    let (mut world, mut random) = (map.clone(), Random::new(count));
    let (side, mover) = ((count * CELLS_A_UNIT as u64).isqrt(), Mover::default());
    for id in 0..count {
        let mut place = || Cell::new(random.below(side) as i32, random.below(side) as i32);
        let at = std::iter::repeat_with(&mut place).find(|&at| world.spawn(id, at, &mover).is_ok());
        if let Some(at) = at.filter(|_| !is_group) {
            let _ = world.goto(id, Order::from(at.step(32, 16)).within(3.0), scratch)?;
        }
    }
    if is_group {
        let goal = Order::from(Cell::new(SIDE - 200, SIDE - 200)).within(4.0);
        world.goto_group(&(0..count).collect::<Vec<_>>(), goal, scratch)?;
    }
    Ok(world)
}

pub(crate) fn table(scores: &mut Scorecard) -> Outcome<Table> {
    let mut table = Table::new(&["orders", "units", "a tick", "for each unit", "under way"]);
    let (map, mut scratch) = (plain()?, Scratch::default());
    for (name, is_group) in [("one group", true), ("a route each", false)] {
        let mut each = Vec::new();
        for (count, runs) in [(1000, 20), (100_000, 1)] {
            let mut start = crowd(&map, count, is_group, &mut scratch)?;
            // The first ticks spread the group's field.
            (0..3).for_each(|_| start.step(&mut scratch, &mut Vec::new()));
            let mut worlds = vec![start; runs as usize];
            let ((), time) = timed(|| {
                for world in &mut worlds {
                    (0..TICKS).for_each(|_| world.step(&mut scratch, &mut Vec::new()));
                }
            });
            let moving = worlds[0].agents().filter(|unit| unit.state != UnitState::Idle).count();
            let tick = time / (runs * TICKS);
            each.push(tick.as_secs_f64() / count as f64);
            table.row([
                name.to_owned(),
                count.to_string(),
                show(tick),
                show(tick / count as u32),
                moving.to_string(),
            ]);
        }
        scores.at_most(
            format!("a unit among 100,000 against one among 1,000, {name}"),
            each[1] / each[0],
            2.0,
        );
    }
    Ok(table)
}

/// Books units between random cells that are joined to `hub`, walks them, and fails if one misses its tick.
pub(crate) fn bookings(map: &GridWorld, hub: Cell) -> Outcome<Table> {
    let (mut world, mut scratch, mut random) = (map.clone(), Scratch::default(), Random::new(1));
    let field = map.flow_field(&[hub], &Mover::default(), &mut scratch);
    let cells: Vec<_> = map.frame().cells().filter(|&cell| field.cost(cell).is_some()).collect();
    let mut place = || cells[random.below(cells.len() as u64) as usize];
    for id in 0..BOOKINGS {
        while world.spawn(id, place(), &Mover::default()).is_err() {}
    }
    let (mut promised, mut times) = (BTreeMap::new(), Vec::new());
    for id in 0..BOOKINGS {
        for _ in 0..100 {
            let order = Order::from(place()).book();
            let (plan, time) = timed(|| world.goto(id, order, &mut scratch));
            if let Some(journey) = plan?.found() {
                promised.insert(id, journey.ticks);
                times.push(time);
                break;
            }
        }
    }
    let (last, mut events) = (promised.values().copied().max().unwrap_or(0), Vec::new());
    (0..last).for_each(|_| world.step(&mut scratch, &mut events));
    if events.iter().map(|event| (event.id, event.tick)).collect::<BTreeMap<_, _>>() != promised {
        return Err("a booked unit missed its tick".into());
    }
    times.sort_unstable();
    let mut table = Table::new(&["booked units on time", "the median booking", "the longest"]);
    table.row([
        promised.len().to_string(),
        show(times[times.len() / 2]),
        show(times[times.len() - 1]),
    ]);
    Ok(table)
}
