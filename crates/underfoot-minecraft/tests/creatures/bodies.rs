//! The promise for bodies that fit by their own size, and for parkour and dives.

use std::path::{Path, PathBuf};

use underfoot_core::Simulation;
use underfoot_core::sim::Random;
use underfoot_core::sim::testing::pick;
use underfoot_voxel::{
    AgentReport, AgentState, Cell, Class, EventKind, Fit, Move, Order, PathType, Profile, Route,
    Spawn, Terrain, VoxelWorld,
};

use crate::promise::landmark;
use crate::random::{self, CLASSES};
use crate::stage::{Stage, walker};

/// `@` stands for a direction, and `?` for true or false.
pub(crate) const FURNITURE: &[&str] = &[
    "oak_fence[north=?,east=?,south=?,west=?]",
    "glass_pane[north=?,east=?,south=?,west=?]",
    "cobblestone_wall[up=true,north=low]",
    "oak_stairs[facing=@,half=top]",
    "oak_stairs[facing=@,shape=outer_left]",
    "oak_stairs[facing=@,shape=inner_right,waterlogged=?]",
    "iron_trapdoor[facing=@,open=?]",
    "iron_door[facing=@,open=?]",
    "ladder[facing=@]",
    "scaffolding",
    "cauldron",
    "hopper[facing=@]",
    "chest",
    "cocoa[facing=@,age=1]",
    "iron_chain[axis=x]",
    "lily_pad",
    "bamboo",
    "cactus",
    "anvil[facing=@]",
    "oak_wall_hanging_sign[facing=@]",
    "oak_fence_gate[facing=@,open=?]",
];

pub(crate) fn furniture(random: &mut Random, choices: &[&str]) -> String {
    let block =
        pick(random, choices).replace('@', pick(random, &["north", "east", "south", "west"]));
    let pieces = block.split_inclusive('?');
    pieces.map(|piece| piece.replace('?', pick(random, &["true", "false"]))).collect()
}

pub(crate) fn furnished(random: &mut Random) -> Terrain {
    let mut terrain = random::terrain(random);
    for _ in 0..random.below(90) {
        let at = random::cell(random);
        let at = Cell { y: 2 + at.y / 3, ..at };
        terrain.set_block(at, &furniture(random, FURNITURE)).unwrap();
    }
    terrain
}

pub(crate) fn athlete(random: &mut Random, class: Class, fit: Fit) -> Profile {
    let mut profile = random::profile(random, class);
    (profile.fit, profile.parkour) = (fit, random.one_in(2));
    profile.max_dive = pick(random, &[0, 9]);
    profile
}

pub(crate) fn player(world: &VoxelWorld) -> Profile {
    Profile::clone(&world.profiles().get("minecraft:player").unwrap())
}

/// From the blocks' public description, so that it shares no code with the motor.
pub(crate) fn is_in_shape(
    terrain: &Terrain,
    [x, y, z]: [f64; 3],
    [width, height]: [f64; 2],
) -> bool {
    let low = [x - width / 2.0, y, z - width / 2.0].map(|it| it + 1e-5);
    let high = [x + width / 2.0, y + height, z + width / 2.0].map(|it| it - 1e-5);
    let range = |axis: usize, below| low[axis].floor() as i32 - below..=high[axis].floor() as i32;
    let mut cells = range(0, 0)
        .flat_map(|x| range(1, 1).flat_map(move |y| range(2, 0).map(move |z| [x, y, z])));
    cells.any(|cell| {
        let Some(block) = terrain.block(cell.into()) else {
            return f64::from(cell[1] + 1) > low[1];
        };
        block.boxes().iter().any(|cuboid| {
            let at = |index: usize| f64::from(cell[index % 3]) + cuboid.corners()[index] / 16.0;
            (0..3).all(|axis| low[axis] < at(axis + 3) && at(axis) < high[axis])
        })
    })
}

fn is_buried(world: &VoxelWorld, profile: &Profile) -> bool {
    let (feet, size) =
        (world.agent(1).unwrap().position, [profile.body.width, profile.body.height]);
    !world.stranded().is_empty()
        || (profile.fit == Fit::Body && is_in_shape(world.terrain(), feet, size))
}

/// Four half turns and a second for each move, and twice the time of two blocks at its slowest pace.
fn allowance(profile: &Profile, route: &Route) -> u64 {
    let pace = (profile.speed.walk / 2.0).min(2.0) / 2.0;
    let each = 14_400.0 / profile.turn_rate_deg_per_s + 20.0 + 80.0 / pace;
    let digging = route.steps.iter().filter(|it| it.kind == Move::Dig).map(|it| u64::from(it.cost));
    40 + each as u64 * route.steps.len() as u64 + digging.sum::<u64>()
}

/// Walks one route, and leaves the stage as it was. Returns its moves and ticks, if it was found.
fn walk(
    stage: &mut Stage,
    profile: &Profile,
    from: Cell,
    to: Cell,
) -> Result<Option<[u64; 2]>, String> {
    let (mut world, spawn) = (stage.world.clone(), Spawn::new(profile.clone(), from));
    let order = Order::to(to).unlimited();
    world.spawn(1, &spawn).unwrap();
    let Some(route) = world.goto(1, order, &mut stage.scratch).unwrap().found() else {
        return Ok(None);
    };
    let promised = stage.world.time_trip(&spawn, order, &mut stage.scratch);
    let fault = |what: &str, agent: &AgentReport| {
        let moves = route.steps.iter().map(|it| format!("{} {}/{}", it.kind, it.to, it.part));
        Err(format!(
            "{what}: from {from} by {:?}\n{agent:?}\n{profile:?}",
            moves.collect::<Vec<_>>()
        ))
    };
    let (mut events, mut agent) = (Vec::new(), world.agent(1).unwrap());
    // It may be spawned in a closed door, which it opens before it moves.
    let doorway = is_buried(&world, profile).then_some(agent.position);
    let mut has_replanned = false;
    while agent.state == AgentState::Moving && world.tick() <= allowance(profile, &route) {
        world.step(&mut stage.scratch, &mut events);
        agent = world.agent(1).unwrap();
        has_replanned |= world.waiting_for_routes() > 0;
        if is_buried(&world, profile) && Some(agent.position) != doorway {
            return fault("it is in a shape", &agent);
        }
    }
    // No promise holds for one that digs away its own footing.
    let is_undermined = events.iter().filter(|it| it.kind == EventKind::Dug).any(|dug| {
        let (at, near) = (dug.at.unwrap(), |a: i32, b: i32| a.abs_diff(b) <= 2);
        route.steps.iter().any(|it| it.to.y > at.y && near(at.x, it.to.x) && near(at.z, it.to.z))
    });
    let may_be_hurt = profile.malus.contains_key(&PathType::DamageFire);
    let deepest = f64::from(profile.max_drop.max(profile.max_dive).max(1)) + profile.jump + 0.6;
    match () {
        () if is_undermined => Ok(None),
        () if has_replanned => fault("it left its route", &agent),
        () if agent.state != AgentState::Arrived => fault("it has not arrived", &agent),
        () if promised != Some(world.tick()) => fault("it took another time", &agent),
        () if agent.hurt_ticks > 0 && !may_be_hurt => fault("it was hurt", &agent),
        () if agent.longest_fall > deepest => fault("it fell too far", &agent),
        () => Ok(Some([route.steps.len() as u64, world.tick()])),
    }
}

fn assert_none(faults: &[String]) {
    let shown = faults[..faults.len().min(8)].join("\n\n");
    assert!(faults.is_empty(), "{} faults:\n{shown}", faults.len());
}

#[test]
fn routes_are_walked_among_furniture() {
    let seeds = std::env::var("UNDERFOOT_SEEDS").map_or(120, |it| it.parse().unwrap());
    let (mut walked, mut faults) = ([0; 5], Vec::new());
    for seed in 0..seeds {
        let mut random = Random::new(seed);
        let mut stage = Stage::on(furnished(&mut random));
        let by_body = [0, 0, 1, 1, 1, 2, 3, 4].map(|index| (index, Fit::Body));
        for (index, fit) in by_body.into_iter().chain([(0, Fit::Class), (1, Fit::Class)]) {
            let profile = athlete(&mut random, CLASSES[index], fit);
            let ends = [(); 2].map(|()| {
                random::node(stage.world.terrain(), &profile, || random::cell(&mut random))
            });
            let [Some(from), Some(to)] = ends else { continue };
            match walk(&mut stage, &profile, from, to) {
                Ok(found) => walked[index] += u64::from(found.is_some()),
                Err(fault) => faults.push(format!("seed {seed}: {fault}")),
            }
        }
    }
    println!("walked, by class: {walked:?}");
    assert_none(&faults);
    assert!(walked.iter().all(|&count| count > seeds / 12), "{walked:?}");
}

#[test]
fn a_body_steps_up_onto_a_platform_at_any_pace() {
    for pace in [0.2, 3.0, 24.0] {
        let mut stage = Stage::plain(5, 1);
        stage.fill([0, 1, 0], [1, 1, 0], "oak_slab");
        stage.fill([2, 1, 0], [4, 1, 0], "scaffolding");
        let profile = walker(|it| (it.fit, it.speed.walk) = (Fit::Body, pace));
        let walked = walk(&mut stage, &profile, Cell::new(0, 1, 0), Cell::new(4, 2, 0));
        assert!(matches!(walked, Ok(Some(_))), "{walked:?}");
    }
}

#[test]
fn a_body_that_is_sent_again_wherever_it_is_still_arrives() {
    let seeds = std::env::var("UNDERFOOT_SEEDS").map_or(60, |it| it.parse().unwrap());
    let (mut arrived, mut faults) = (0, Vec::new());
    for seed in 0..seeds {
        let mut random = Random::new(seed);
        let mut stage = Stage::on(furnished(&mut random));
        let profile = player(&stage.world);
        let ends = [(); 2]
            .map(|()| random::node(stage.world.terrain(), &profile, || random::cell(&mut random)));
        let [Some(from), Some(to)] = ends else { continue };
        stage.spawn(1, &profile, from.into());
        if is_buried(&stage.world, &profile) {
            continue;
        }
        // A stop drops the course, so the next starts from the very place of the body.
        for round in 0..6 {
            stage.order(1, Order::to(to).unlimited()).found();
            for _ in 0..=random.below(12) {
                stage.run(1);
                faults.extend(
                    is_buried(&stage.world, &profile).then(|| format!("seed {seed}: buried")),
                );
            }
            if round % 2 == 0 {
                stage.world.stop(1).unwrap();
                stage.run(25);
            }
        }
        if stage.order(1, Order::to(to).unlimited()).found().is_some() {
            stage.run(1000);
            arrived += 1;
            let agent = stage.agent(1);
            faults.extend(
                (agent.state != AgentState::Arrived).then(|| format!("seed {seed}: {agent:?}")),
            );
        }
    }
    assert_none(&faults);
    assert!(arrived > seeds / 3, "{arrived}");
}

#[test]
#[ignore = "it reads the folder of real worlds that `UNDERFOOT_REAL` names, and the buildings beside it"]
fn the_player_walks_its_routes_in_real_worlds() {
    const ROUTES: u64 = 2000;
    let real = PathBuf::from(std::env::var("UNDERFOOT_REAL").unwrap());
    let list = |folder: &Path| folder.read_dir().unwrap().map(|it| it.unwrap().path());
    let mut paths: Vec<_> = list(&real).chain(list(&real.join("../games/files"))).collect();
    paths.retain(|path| match path.extension().and_then(|it| it.to_str()) {
        Some("schem" | "schematic" | "litematic" | "nbt") => true,
        _ => path.is_dir() && path.parent() == Some(&real),
    });
    paths.sort();
    let open =
        |path| underfoot_minecraft::read(path, underfoot_minecraft::blocks()).unwrap().terrain;
    let mut stages: Vec<_> = paths.iter().map(|path| Stage::on(open(path))).collect();
    let (profile, mut random) = (player(&stages[0].world), Random::new(1));
    let (mut routes, mut moves, mut ticks, mut faults) = (0, 0, 0, Vec::new());
    for index in (0..stages.len()).cycle() {
        let terrain = stages[index].world.terrain();
        let Some(from) = landmark(terrain, &profile, None, &mut random) else { continue };
        let to = landmark(terrain, &profile, Some(from), &mut random).filter(|&to| to != from);
        match to.map_or(Ok(None), |to| walk(&mut stages[index], &profile, from, to)) {
            Ok(Some(took)) => {
                (routes, moves, ticks) = (routes + 1, moves + took[0], ticks + took[1]);
            }
            Ok(None) => {}
            Err(fault) => faults.push(format!("{}: {fault}", paths[index].display())),
        }
        if routes == ROUTES {
            break;
        }
    }
    println!("{routes} routes in {} worlds, {moves} moves, {ticks} ticks", paths.len());
    assert_none(&faults);
}
