//! Every route that is found is walked: to its end, in the stated ticks, in no block and unhurt.

use std::path::Path;

use underfoot_core::Simulation;
use underfoot_core::sim::Random;
use underfoot_core::sim::testing::pick;
use underfoot_voxel::{
    AgentState, Block, Cell, Class, EventKind, Hold, Move, Order, PathType, Profile, Route, Spawn,
    Step, Terrain,
};

use crate::random::{self, CLASSES};
use crate::stage::Stage;

/// Walks one route, and leaves the stage as it was. Returns its moves and ticks, if it was found.
pub(crate) fn walk(
    stage: &mut Stage,
    profile: &Profile,
    from: Cell,
    order: Order,
) -> Result<Option<(usize, u64)>, String> {
    let (mut world, spawn) = (stage.world.clone(), Spawn::new(profile.clone(), from));
    world.spawn(1, &spawn).unwrap();
    let Some(route) = world.goto(1, order, &mut stage.scratch).unwrap().found() else {
        return Ok(None);
    };
    let promised = stage.world.time_trip(&spawn, order, &mut stage.scratch);
    let allowed = allowance(profile, &route, order.sprint, stage.world.terrain());
    let (mut events, mut agent) = (Vec::new(), world.agent(1).unwrap());
    let fault = |what: &str, agent: &dyn std::fmt::Debug| {
        let moves: Vec<_> = route
            .steps
            .iter()
            .map(|it| format!("{} {} {}", it.kind, it.to, it.path_type))
            .collect();
        Err(format!("{what}: from {from} by {moves:?}\n{agent:?}\n{profile:?}"))
    };
    // It may be spawned in a closed door, which it opens before it moves.
    let start = stage.world.terrain().site(profile.class, from).path_type;
    let doorway = (start <= PathType::DoorClosed).then_some(agent.position);
    while agent.state == AgentState::Moving && world.tick() <= allowed {
        world.step(&mut stage.scratch, &mut events);
        let last = std::mem::replace(&mut agent, world.agent(1).unwrap());
        let turned = (agent.heading - last.heading).abs();
        let is_buried =
            is_in_block(world.terrain(), agent.position, agent.width, profile.body.height)
                || !world.stranded().is_empty();
        if is_buried && Some(agent.position) != doorway {
            return fault("it is in a block", &agent);
        } else if turned.min(360.0 - turned) > profile.turn_rate_deg_per_s / 20.0 + 1e-9 {
            return fault("it turned too fast", &agent);
        }
    }
    let types =
        || route.cells().map(|cell| stage.world.terrain().site(profile.class, cell).path_type);
    let hurts =
        |kind| matches!(kind, PathType::HazardFluid | PathType::DamageFire | PathType::DamageOther);
    // The rule lets a diagonal cut between two hazards that the profile may enter, and no body can
    // do that without treading on one.
    let is_hemmed_in = |(from, step): (Cell, &Step)| {
        let is_hazard = |&at| hurts(stage.world.terrain().site(profile.class, at).path_type);
        step.kind == Move::Diagonal && corners(from, step.to).iter().all(is_hazard)
    };
    let is_undermined = events.iter().filter(|it| it.kind == EventKind::Dug).any(|dug| {
        let (at, near) = (dug.at.unwrap(), 0..profile.class.width());
        route.steps.iter().any(|it| {
            it.to.y == at.y + 1
                && near.contains(&(at.x - it.to.x))
                && near.contains(&(at.z - it.to.z))
        })
    });
    if is_undermined {
        Ok(None)
    } else if agent.state != AgentState::Arrived {
        fault(&format!("it has not arrived after {} ticks of {allowed}", world.tick()), &agent)
    } else if promised != Some(world.tick()) {
        fault(&format!("it took {} ticks, not {promised:?}", world.tick()), &agent)
    } else if agent.hurt_ticks > 0
        && !types().any(hurts)
        && !route.cells().zip(&route.steps).any(is_hemmed_in)
    {
        fault("it was hurt", &agent)
    } else if agent.wet_ticks > 0 && !passes_water(stage.world.terrain(), profile, &route) {
        fault("it got wet", &agent)
    } else if agent.longest_fall > f64::from(profile.max_drop.max(1)) + profile.jump + 0.6 {
        fault("it fell too far", &agent)
    } else {
        Ok(Some((route.steps.len(), world.tick())))
    }
}

/// Whether there is water in a space that one of a route's moves cannot but pass through.
fn passes_water(terrain: &Terrain, profile: &Profile, route: &Route) -> bool {
    let class = profile.class;
    let is_water = |at| {
        terrain.block(at).is_some_and(|it| {
            it.name().ends_with(":water") || it.property("waterlogged") == Some("true")
        })
    };
    let is_wet = |one: Cell, other: Cell, headroom: i32| {
        let top = |at: Cell| at.y + class.height() + i32::from(terrain.site(class, at).floor > 0);
        let span = |a: i32, b: i32| a.min(b)..a.max(b) + class.width();
        (one.y.min(other.y)..top(one).max(top(other)) + headroom).any(|y| {
            span(one.x, other.x).any(|x| span(one.z, other.z).any(|z| is_water(Cell::new(x, y, z))))
        })
    };
    route.cells().any(|at| is_wet(at, at, 0))
        || route.cells().zip(&route.steps).any(|(from, step)| match step.kind {
            Move::Diagonal => corners(from, step.to).into_iter().all(|at| is_wet(at, at, 0)),
            kind => is_wet(from, step.to, i32::from(kind == Move::Gap)),
        })
}

/// The two cells that a diagonal passes between.
fn corners(from: Cell, to: Cell) -> [Cell; 2] {
    [Cell { x: to.x, ..from }, Cell { z: to.z, ..from }]
}

/// The most ticks that a route may take: 40, and for each move twice its time at its pace, a half
/// turn, its digging, and 20 if it is more than plain going.
fn allowance(profile: &Profile, route: &Route, sprints: bool, terrain: &Terrain) -> u64 {
    let speed = profile.speed;
    let pace = |cell| {
        let site = terrain.site(profile.class, cell);
        let around = (0..48)
            .map(|it| Cell::new(cell.x + it % 3 - 1, cell.y + it / 9 - 1, cell.z + it / 3 % 3 - 1));
        let mut names = around.filter_map(|cell| Some(terrain.block(cell)?.name()));
        let is_slow = names.any(|name| {
            ["cobweb", "soul_sand", "mud", "honey_block"].iter().any(|it| name.ends_with(it))
        });
        let pace = match site.hold {
            Some(Hold::Swim) if speed.swim > 0.0 => speed.swim,
            Some(Hold::Swim) => speed.walk / 2.0,
            Some(Hold::Hang) => speed.climb.min(speed.walk),
            _ if sprints && speed.sprint > 0.0 => speed.sprint,
            _ => speed.walk,
        };
        if is_slow { pace / 2.0 } else { pace }
    };
    let ticks = route.cells().zip(&route.steps).map(|(from, step)| {
        let squares =
            [from.x - step.to.x, from.y - step.to.y, from.z - step.to.z].map(|it| it * it);
        let length = f64::from(squares.iter().sum::<i32>()).sqrt();
        let is_plain = matches!(step.kind, Move::Walk | Move::Diagonal | Move::Swim | Move::Fly)
            && step.path_type != PathType::DoorClosed;
        let digging = if step.kind == Move::Dig { step.cost } else { 0 };
        40.0 * length / pace(from).min(pace(step.to))
            + 3600.0 / profile.turn_rate_deg_per_s
            + f64::from(digging + if is_plain { 0 } else { 20 })
    });
    40 + ticks.sum::<f64>() as u64
}

/// From the blocks' public description, so that it shares no code with the motor.
fn is_in_block(terrain: &Terrain, [x, y, z]: [f64; 3], width: f64, height: f64) -> bool {
    let low = [x - width / 2.0, y, z - width / 2.0].map(|it| it + 1e-5);
    let high = [x + width / 2.0, y + height, z + width / 2.0].map(|it| it - 1e-5);
    let range = |axis: usize, below| low[axis].floor() as i32 - below..=high[axis].floor() as i32;
    let mut cells = range(0, 0)
        .flat_map(|x| range(1, 1).flat_map(move |y| range(2, 0).map(move |z| Cell::new(x, y, z))));
    cells.any(|cell| {
        let Some(block) = terrain.block(cell) else { return f64::from(cell.y + 1) > low[1] };
        let Some([bottom, mut top]) = block.span() else { return false };
        if block.name().ends_with("_stairs") && block.property("half") != Some("top") {
            let (middle_x, middle_z) = (f64::from(cell.x) + 0.5, f64::from(cell.z) + 0.5);
            let is_over_high_half = match block.property("facing") {
                Some("east") => high[0] > middle_x,
                Some("west") => low[0] < middle_x,
                Some("south") => high[2] > middle_z,
                _ => low[2] < middle_z,
            };
            top = if is_over_high_half { 16 } else { 8 };
        }
        let [bottom, top] = [bottom, top].map(|it| f64::from(cell.y) + f64::from(it) / 16.0);
        low[1] < top && bottom < high[1]
    })
}

#[test]
fn routes_are_walked_in_random_scenes_by_random_profiles() {
    let seeds = std::env::var("UNDERFOOT_SEEDS").map_or(250, |it| it.parse().unwrap());
    let (mut walked, mut faults) = ([0; 5], Vec::new());
    for seed in 0..seeds {
        let mut random = Random::new(seed);
        let mut stage = Stage::on(random::terrain(&mut random));
        for index in [0, 0, 0, 1, 1, 1, 2, 2, 3, 4] {
            let profile = random::profile(&mut random, CLASSES[index]);
            let ends = [(); 2].map(|()| {
                random::node(stage.world.terrain(), &profile, || random::cell(&mut random))
            });
            let [Some(from), Some(to)] = ends else { continue };
            let order = Order::to(to).unlimited();
            match walk(
                &mut stage,
                &profile,
                from,
                if random.one_in(3) { order.sprinting() } else { order },
            ) {
                Ok(found) => walked[index] += u64::from(found.is_some()),
                Err(fault) => faults.push(format!("seed {seed}: {fault}")),
            }
        }
    }
    println!("walked, by class: {walked:?}");
    assert!(
        faults.is_empty(),
        "{} faults:\n{}",
        faults.len(),
        faults[..faults.len().min(12)].join("\n\n")
    );
    assert!(walked.iter().all(|&count| count > seeds / 8), "{walked:?}");
}

#[test]
fn a_large_body_that_starts_in_a_door_opens_that_half_before_the_half_that_it_stands_on() {
    let mut stage = Stage::plain(8, 2);
    for (y, half) in [(1, "lower"), (2, "upper")] {
        let door = format!("oak_door[facing=east,half={half}]");
        stage.world.set_block(Cell::new(2, y, 0), &door).unwrap();
    }
    stage.world.set_block(Cell::new(1, 1, 0), "stone").unwrap();
    let (from, to) = (Cell::new(1, 2, 0), Cell::new(5, 1, 0));
    let walked = walk(&mut stage, &able(Class::WalkerLarge), from, Order::to(to));
    assert!(matches!(walked, Ok(Some((4, _)))), "{walked:?}");
}

/// A plain creature of a class, with every ability that the class may have.
fn able(class: Class) -> Profile {
    let mut profile = Profile::new("test:able", class);
    profile.can_open_doors = true;
    if matches!(class, Class::WalkerSmall | Class::Walker) {
        (profile.can_climb, profile.speed.climb) = (true, 2.0);
    }
    profile
}

/// A cell from the top few that a profile can be in, in a column near another cell or anywhere.
pub(crate) fn landmark(
    terrain: &Terrain,
    profile: &Profile,
    near: Option<Cell>,
    random: &mut Random,
) -> Option<Cell> {
    let chunks: Vec<_> = terrain.chunk_places().collect();
    let abilities = underfoot_voxel::MoveAbilities::new(profile);
    let mut rule = underfoot_voxel::Rule::new(terrain, &abilities);
    (0..12).find_map(|_| {
        let (chunk, reach) = (pick(random, &chunks), pick(random, &[6, 16, 32]));
        let mut within = |span: i32| random.below(span as u64) as i32;
        let (x, z) = match near {
            Some(at) => (at.x + within(2 * reach) - reach, at.z + within(2 * reach) - reach),
            None => (chunk.x * 16 + within(16), chunk.z * 16 + within(16)),
        };
        let layers = near.map_or(0..110, |at| at.y - 12..at.y + 12);
        let column = layers.map(|y| Cell::new(x, y, z)).filter(|&at| {
            let is_open = |block: &Block| match profile.class {
                Class::Swimmer => block.name() == "minecraft:water",
                _ => block.span() != Some([0, 16]),
            };
            terrain.block(at).is_some_and(is_open)
        });
        // A flyer keeps low, where there is something to hit.
        let is_low = |at: &Cell| {
            (1..4).any(|depth| {
                terrain.block(Cell { y: at.y - depth, ..*at }).is_some_and(|it| it.span().is_some())
            })
        };
        let nodes: Vec<_> = column
            .filter(|at| profile.class != Class::Flyer || is_low(at))
            .filter(|&at| rule.node(at).is_some())
            .collect();
        (!nodes.is_empty()).then(|| pick(random, &nodes))
    })
}

#[test]
#[ignore = "it reads the folder of real worlds that `UNDERFOOT_REAL` names"]
fn routes_are_walked_in_real_worlds() {
    const ROUTES: usize = 2000;
    let folder = std::env::var("UNDERFOOT_REAL").unwrap();
    let mut paths: Vec<_> =
        Path::new(&folder).read_dir().unwrap().map(|it| it.unwrap().path()).collect();
    paths.retain(|path| !path.ends_with("NOTICE") && !path.ends_with("facts.json"));
    paths.sort();
    let read =
        |path| underfoot_minecraft::read(path, underfoot_minecraft::blocks()).unwrap().terrain;
    let mut stages: Vec<_> = paths.iter().map(|path| Stage::on(read(path))).collect();
    let mut faults = Vec::new();
    for (seed, class) in (0..).zip(CLASSES) {
        let (profile, mut random) = (able(class), Random::new(seed));
        let (mut routes, mut moves, mut ticks) = (0, 0, 0);
        for index in (0..stages.len()).cycle() {
            let terrain = stages[index].world.terrain();
            let Some(from) = landmark(terrain, &profile, None, &mut random) else { continue };
            let Some(to) =
                landmark(terrain, &profile, Some(from), &mut random).filter(|&to| to != from)
            else {
                continue;
            };
            match walk(&mut stages[index], &profile, from, Order::to(to).unlimited()) {
                Ok(Some(took)) => {
                    (routes, moves, ticks) = (routes + 1, moves + took.0, ticks + took.1);
                }
                Ok(None) => {}
                Err(fault) => faults.push(format!("{}: {fault}", paths[index].display())),
            }
            if routes == ROUTES {
                break;
            }
        }
        println!(
            "{class}: {routes} routes, {moves} moves, {ticks} ticks; {} faults so far",
            faults.len()
        );
    }
    assert!(faults.is_empty(), "{}", faults[..faults.len().min(12)].join("\n\n"));
}
