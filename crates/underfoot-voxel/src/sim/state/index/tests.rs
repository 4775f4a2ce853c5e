//! Sleep changes no result, and the work that it saves is counted.

use std::sync::Arc;

use underfoot_core::Simulation;
use underfoot_core::sim::Random;
use underfoot_core::sim::testing::pick;

use crate::{
    Amendment, Avoidance, BlockRow, BlockTable, Cell, Class, Command, Order, Placement, Player,
    Profile, Profiles, Scene, Scratch, Spawn, VoxelWorld,
};

fn profile(class: Class, change: impl FnOnce(&mut Profile)) -> Arc<Profile> {
    let mut profile = Profile::new("game:any", class);
    change(&mut profile);
    profile.into()
}

fn profiles() -> Vec<Arc<Profile>> {
    let flock = |it: &mut Profile| (it.avoidance, it.flock.radius) = (Avoidance::Flock, 4.0);
    vec![
        profile(Class::Walker, |it| it.avoidance = Avoidance::Separation),
        profile(Class::Walker, |it| it.avoidance = Avoidance::Orca),
        profile(Class::Walker, |it| it.speed.walk = 40.0),
        profile(Class::WalkerSmall, flock),
        profile(Class::Flyer, |_| {}),
        profile(Class::Swimmer, |_| {}),
    ]
}

/// Two layers of ground, with ponds, pits, fires and slabs in and on it.
fn meadow(random: &mut Random, side: usize) -> VoxelWorld {
    let slab = BlockRow { span: Some([0, 8]), ..BlockRow::new("slab") };
    let table = BlockTable::new("game").with_rows([slab]).with_symbol('_', "slab");
    let mut layer = |usual: char, odd: &[char]| {
        let mut symbol = |_| if random.one_in(12) { pick(random, odd) } else { usual };
        (0..side).map(|_| (0..side).map(&mut symbol).collect::<String>() + "\n").collect::<String>()
    };
    let layers = [layer('#', &['#']), layer('#', &['~', '~', '.']), layer('.', &['_', 'F', '#'])];
    VoxelWorld::new(Scene::new(layers.join("\n")).build(table).unwrap(), Profiles::default())
}

/// Something done to an agent or beside it.
fn command(world: &VoxelWorld, random: &mut Random, profiles: &[Arc<Profile>]) -> Command {
    let (id, other) = (random.below(400), random.below(400));
    let position = world.state.agents.get(other).map(|it| it.body.position).unwrap_or_default();
    let [x, y, z] = [5, 3, 5].map(|span| random.below(span) as i32 - span as i32 / 2);
    let at = Cell::containing(position).offset(x, y, z);
    let point = [at.x, at.y, at.z].map(|it| f64::from(it) + 0.3);
    let large = profile(Class::WalkerLarge, |_| {});
    match random.below(24) {
        0..3 => Command::Spawn { id, spawn: Spawn::new(pick(random, profiles), at) },
        3..6 => Command::Goto { id: other, order: Order::to(at) },
        6 => Command::Goto { id, order: Order::to(at) },
        7 => Command::Goto { id: id % 8, order: Order::follow(other) },
        8 => Command::Stop { id: id % 8 },
        9..11 => Command::Despawn { id },
        11..13 => {
            Command::Knock { id, velocity: [(); 3].map(|()| random.fraction() * 20.0 - 10.0) }
        }
        13..18 => {
            let block = pick(random, &["air", "air", "stone", "water", "fire"]).to_owned();
            Command::SetBlock { at, block }
        }
        18..20 => {
            Command::Amend { id, amendment: Amendment { at: Some(at), ..Default::default() } }
        }
        20 => {
            let profile = Some(if random.one_in(4) { large } else { pick(random, profiles) });
            Command::Amend { id, amendment: Amendment { profile, ..Default::default() } }
        }
        21..23 => {
            Command::SetPlayers { players: vec![Player::at(point); random.below(2) as usize] }
        }
        _ => Command::Steer { bodies: vec![Placement::new(id, point)] },
    }
}

#[test]
fn a_world_goes_on_as_one_in_which_no_agent_sleeps() {
    let (profiles, mut partial_ticks) = (profiles(), 0);
    for seed in 0..6 {
        let random = &mut Random::new(seed);
        let side = [48, 96][seed as usize % 2];
        let mut world = meadow(random, side as usize);
        for id in 0..350 {
            let at = Cell::new(
                random.below(side) as i32,
                pick(random, &[1, 2, 2, 2]),
                random.below(side) as i32,
            );
            // Some are refused, for want of room.
            _ = world.spawn(id, &Spawn::new(pick(random, &profiles), at));
        }
        let (mut wakeful, mut scratch) = (world.clone(), Scratch::default());
        for round in 0..500 {
            let commands: Vec<_> =
                (0..random.below(3)).map(|_| command(&world, random, &profiles)).collect();
            let agents = wakeful.state.agents.clone();
            wakeful.state.replace_agents(agents);
            let [expected, found] = [&mut wakeful, &mut world].map(|world| {
                let mut events = Vec::new();
                let apply = |command| world.apply(command, &mut scratch, &mut events).ok();
                let replies: Vec<_> = commands.iter().map(apply).collect();
                world.step(&mut scratch, &mut events);
                (replies, events, world.hash())
            });
            assert_eq!(found, expected, "seed {seed}, round {round}");
            partial_ticks += usize::from(scratch.work.crowd.len() < world.population());
            if round % 25 == 0 {
                wakeful.agents().for_each(|it| assert_eq!(world.agent(it.id), Some(it)));
            }
        }
    }
    assert!(partial_ticks > 1000, "{partial_ticks}");
}

/// Agents 2 m apart in rows of 100, on a floor or in water, after they have come to rest.
fn resting(count: u64, symbol: &str) -> (VoxelWorld, Scratch) {
    let layers = ["#", symbol].map(|symbol| format!("{}\n", symbol.repeat(200)).repeat(200));
    let terrain = Scene::new(layers.join("\n")).build(BlockTable::new("game")).unwrap();
    let (mut world, mut scratch) =
        (VoxelWorld::new(terrain, Profiles::default()), Scratch::default());
    let walker = profile(Class::Walker, |_| {});
    for id in 0..count {
        let at = Cell::new(id as i32 % 100 * 2, 1, id as i32 / 100 * 2);
        world.spawn(id, &Spawn::new(Arc::clone(&walker), at)).unwrap();
    }
    run(&mut world, &mut scratch, 3);
    (world, scratch)
}

/// Returns how many agents the ticks have looked at.
fn run(world: &mut VoxelWorld, scratch: &mut Scratch, ticks: usize) -> usize {
    let tick = |_| {
        world.step(scratch, &mut Vec::new());
        scratch.work.crowd.len()
    };
    (0..ticks).map(tick).sum()
}

/// How many rows the two do not share: what a checkpoint keeps, and what the next hash reads.
fn copied_rows(one: &VoxelWorld, other: &VoxelWorld) -> usize {
    let pairs = one.state.agents.iter().zip(other.state.agents.iter());
    pairs.filter(|((_, one), (_, other))| !std::ptr::eq(*one, *other)).count()
}

#[test]
fn a_tick_neither_reads_nor_copies_agents_at_rest_even_in_water() {
    for (symbol, wet_ticks) in [(".", 0), ("~", 13)] {
        let (mut world, mut scratch) = resting(2000, symbol);
        let before = world.clone();
        assert_eq!(run(&mut world, &mut scratch, 10), 0);
        assert_eq!(copied_rows(&before, &world), 0);
        assert_eq!(world.agent(7).unwrap().wet_ticks, wet_ticks);
    }
}

#[test]
fn a_walk_an_edit_and_a_player_cost_the_same_among_more_agents_at_rest() {
    let [few, many] = [2000, 10_000].map(|count| {
        let (mut world, mut scratch) = resting(count, ".");
        let before = world.clone();
        world.set_block(Cell::new(40, 1, 10), "stone").unwrap();
        world.set_players(&[Player::at([90.0, 1.0, 5.0])]).unwrap();
        world.goto(0, Order::to(Cell::new(9, 1, 9)), &mut scratch).unwrap().found().unwrap();
        assert_eq!(copied_rows(&before, &world), 64);
        (
            run(&mut world, &mut scratch, 200),
            copied_rows(&before, &world),
            run(&mut world, &mut scratch, 1),
        )
    });
    assert_eq!(few, many);
    assert!(many.0 < 200 * 50 && many.2 == 0, "{many:?}");
}

#[test]
fn a_report_reads_few_agents_however_many_there_are() {
    let reads = |world: &VoxelWorld, id| {
        let mut reads = 0;
        world.state.neighbours_in_report(id, world.row(id).unwrap(), |_| reads += 1);
        reads
    };
    let (mut world, _) = resting(10_000, ".");
    assert!(reads(&world, 5050) < 40, "asleep: {}", reads(&world, 5050));
    (0..10_000).for_each(|id| world.stop(id).unwrap());
    assert!(reads(&world, 5050) <= 4 * 64, "awake: {}", reads(&world, 5050));

    let (mut heap, _) = resting(0, ".");
    let spawn = Spawn::new(profile(Class::Walker, |_| {}), Cell::new(1, 1, 1));
    (0..10_000).for_each(|id| heap.spawn(id, &spawn).unwrap());
    assert!(reads(&heap, 5050) <= 5, "on one spot: {}", reads(&heap, 5050));
}

#[test]
fn an_agent_at_rest_falls_when_its_floor_goes_and_counts_its_ticks_in_water() {
    let (mut world, mut scratch) = resting(200, ".");
    world.set_block(Cell::new(14, 0, 0), "water").unwrap();
    run(&mut world, &mut scratch, 30);
    let fallen = world.agent(7).unwrap();
    assert_eq!((fallen.position[1], fallen.wet_ticks), (0.0, 30));
    let amendment = Amendment { at: Some(Cell::new(15, 1, 9)), ..Amendment::default() };
    world.amend(7, &amendment).unwrap();
    run(&mut world, &mut scratch, 30);
    assert_eq!(world.agent(7).unwrap().wet_ticks, 30);
}

#[test]
fn an_order_given_after_an_edit_is_not_planned_again_for_it() {
    let (mut world, mut scratch) = resting(1, ".");
    world.set_block(Cell::new(4, 1, 0), "stone").unwrap();
    world.goto(0, Order::to(Cell::new(9, 1, 0)), &mut scratch).unwrap().found().unwrap();
    let mut restored = world.restore(world.save()).unwrap();
    restored.apply_changes();
    assert_eq!(restored.waiting_for_routes(), 0);
    world.set_block(Cell::new(7, 1, 0), "stone").unwrap();
    world.apply_changes();
    assert_eq!(world.waiting_for_routes(), 1);
}

#[test]
fn the_profiles_of_agents_that_are_gone_make_room_alike_after_a_restore() {
    let (mut world, _) = resting(0, ".");
    let mut restored = world.clone();
    for id in 0..300 {
        let profile = profile(Class::Walker, |it| it.speed.walk = 1.0 + id as f64 / 100.0);
        restored = restored.restore(restored.save()).unwrap();
        for world in [&mut world, &mut restored] {
            world.spawn(id, &Spawn::new(Arc::clone(&profile), Cell::new(1, 1, 1))).unwrap();
            id.checked_sub(10).inspect(|&old| world.despawn(old).unwrap());
        }
    }
    assert_eq!((world.hash(), world.state.profile_table.profiles().count()), (restored.hash(), 64));
}
