//! Limited calls and ticks do a bounded amount of work, in worlds too large to see whole.
//!
//! Navigation data is built only where the work leads, so its size on a new navigator counts the work.

use serde_json::{Value, json};
use underfoot_core::api::to_json;
use underfoot_core::sim::Random;
use underfoot_core::{Hosted, Outcome, Simulation};
use underfoot_voxel::{
    Ability, AgentState, BlockTable, Cell, Class, Extent, Failure, Navigator, NoRoute, Order,
    Profile, Profiles, Scratch, Search, Spawn, Terrain, VoxelWorld,
};

use crate::random::Dice;

pub(crate) const SKY: Cell = Cell::new(5, 26, 5);
pub(crate) const CAVE: Cell = Cell::new(5, 14, 5);
const ROOF: i32 = 20;

const CUT_OFF: Option<NoRoute> = Some(NoRoute::CutOff);

fn stone_where(size: [u32; 3], is_stone: impl Fn(Cell) -> bool) -> Terrain {
    let mut terrain = Terrain::new(BlockTable::new("test"));
    let [air, stone] = ["air", "stone"].map(|name| terrain.intern(name).expect("a sound block"));
    terrain.load_box(size, |cell| if is_stone(cell) { stone } else { air }).expect("a small box");
    terrain
}

/// A cave and a sky, each as wide as the world, with a roof between them.
pub(crate) fn cavern(side: u32) -> Terrain {
    stone_where([side, 32, side], |cell| cell.y == 0 || cell.y == ROOF)
}

pub(crate) fn flyer() -> Profile {
    Profile::new("test:owl", Class::Flyer)
}

/// Puts walls two blocks high round a square of the plain, whose inside starts at `corner`.
fn build_pen(terrain: &mut Terrain, corner: Cell, side: i32) {
    for along in -1..=side {
        for [x, z] in [[along, -1], [along, side], [-1, along], [side, along]] {
            for y in [1, 2] {
                // A pen may stand over the edge of the world.
                _ = terrain.set_block(Cell::new(corner.x + x, y, corner.z + z), "stone");
            }
        }
    }
}

#[test]
fn a_limited_route_and_its_explanation_cost_the_same_in_a_larger_world() {
    let ask = |side| {
        let (terrain, mut navigator) = (cavern(side), Navigator::new());
        let outcome = navigator.route(&terrain, &flyer(), SKY, CAVE, Extent::Limited);
        assert!(matches!(outcome, Outcome::Partial(_)), "{outcome:?}");
        let bytes_of_route = navigator.bytes();
        let explanation = navigator.explain_limited(&terrain, &flyer(), SKY, CAVE);
        assert_eq!(explanation.nearest, Some(Cell::new(5, ROOF + 1, 5)));
        assert!(explanation.incomplete);
        (outcome, bytes_of_route, explanation, navigator.bytes())
    };
    assert_eq!(ask(80), ask(240));
}

#[test]
fn the_route_method_explains_within_a_bound_unless_it_is_unlimited() {
    let host = Hosted::running(VoxelWorld::new(cavern(64), Profiles::default()));
    for (unlimited, incomplete) in [(false, json!(true)), (true, Value::Null)] {
        let params = json!({
            "profile": "manifold:flyer", "from": SKY, "to": [5, 0, 5],
            "explain": true, "unlimited": unlimited,
        });
        let answer = host.reader().read("route", &to_json(&params).unwrap()).unwrap();
        let answer: Value = serde_json::from_str(answer.get()).unwrap();
        assert_eq!(answer["nearest"], json!([5, ROOF + 1, 5]));
        assert_eq!(answer["incomplete"], incomplete);
    }
}

#[test]
fn a_small_closed_place_at_either_end_is_cut_off_and_a_larger_one_gives_a_partial_route() {
    let (walker, mut navigator) = (Profile::new("test:man", Class::Walker), Navigator::new());
    let (inside, outside) = (Cell::new(100, 1, 100), Cell::new(20, 1, 20));
    for (side, reason) in [(1, CUT_OFF), (32, CUT_OFF), (34, None)] {
        let mut terrain = stone_where([200, 1, 200], |_| true);
        build_pen(&mut terrain, inside, side);
        for (from, to) in [(inside, outside), (outside, inside)] {
            let outcome = navigator.route(&terrain, &walker, from, to, Extent::Limited);
            assert_eq!(outcome.reason(), reason, "{side} wide, from {from}");
            let explanation = navigator.explain_limited(&terrain, &walker, from, to);
            assert_eq!(explanation.needs, [Ability::Jump]);
            assert_eq!(explanation.incomplete, reason.is_none());
        }
    }
}

#[test]
fn a_warm_navigator_gives_the_limited_answers_of_a_cold_one() {
    let (mut warm, mut known, mut unknown) = (Navigator::new(), 0, 0);
    for seed in 0..12 {
        println!("seed {seed}");
        let (mut dice, mut terrain) =
            (Dice(Random::new(seed)), stone_where([150, 1, 150], |_| true));
        let place = |dice: &mut Dice| {
            let [x, z] = [(); 2].map(|()| dice.0.below(150) as i32);
            Cell::new(x, 1, z)
        };
        let profile = dice.profile();
        for _ in 0..8 {
            let mut ends = [place(&mut dice), place(&mut dice)];
            build_pen(&mut terrain, ends[0], dice.pick(&[2, 12, 33, 40, 80]));
            ends.rotate_left(dice.pick(&[0, 1]));
            let ([from, to], extent) = (ends, dice.pick(&[Extent::Limited, Extent::Nodes(5000)]));
            // The index now knows the whole answer.
            let truth = warm.reach(&terrain, &profile, from, to).err();
            let ask = |navigator: &mut Navigator| {
                let (outcome, mut search) = (
                    navigator.route(&terrain, &profile, from, to, extent),
                    Search::new(from, to, extent),
                );
                let sliced =
                    (0..).find_map(|_| navigator.resume(&terrain, &profile, &mut search, 1500));
                assert_eq!(sliced.as_ref(), Some(&outcome));
                let explanation =
                    truth.map(|_| navigator.explain_limited(&terrain, &profile, from, to));
                (outcome, search, explanation)
            };
            let answers = ask(&mut warm);
            assert_eq!(answers, ask(&mut Navigator::new()), "{from} to {to}: {profile:?}");
            let (reason, explanation) = (answers.0.reason(), answers.2);
            assert!(reason.is_none() || reason == truth);
            if let Some(explanation) = explanation.filter(|it| !it.incomplete) {
                assert_eq!(explanation, warm.explain(&terrain, &profile, from, to));
            }
            known += usize::from(reason == CUT_OFF);
            unknown += usize::from(reason.is_none() && truth == CUT_OFF);
        }
    }
    assert!(known >= 10 && unknown >= 10, "{known} were known to be cut off, and {unknown} not");
}

/// Flyers on their way into a cave, whose one entrance has just been closed.
fn shut_out(side: u32, agents: u64, order: Order) -> VoxelWorld {
    let (mut world, hole) =
        (VoxelWorld::new(cavern(side), Profiles::default()), Cell::new(5, ROOF, 5));
    let mut scratch = Scratch::default();
    world.set_block(hole, "air").expect("a loaded cell");
    for id in 0..agents {
        // Those that wait push each other into other cells, from which a search is not the same. So
        // the first, who are served, have the same neighbours however many there are in all.
        let at = if id < 64 { SKY } else { Cell { x: 10, ..SKY } };
        world.spawn(id, &Spawn::new(flyer(), at)).expect("room in the sky");
        assert!(world.goto(id, order, &mut scratch).expect("an agent").found().is_some());
    }
    world.set_block(hole, "stone").expect("a loaded cell");
    world
}

#[test]
fn a_tick_plans_as_much_in_a_larger_world_and_for_more_agents() {
    for order in [Order::to(CAVE), Order::to(CAVE).unlimited()] {
        let work = |side, agents| {
            let (mut world, mut scratch) = (shut_out(side, agents, order), Scratch::default());
            // Enough for an unlimited search to go on for several slices.
            let ticks = if order.unlimited { 5 } else { 1 };
            (0..ticks).for_each(|_| world.step(&mut scratch, &mut Vec::new()));
            let waiting = world.waiting_for_routes() as u64;
            assert!(waiting > 0);
            (scratch.navigation_bytes(), agents - waiting)
        };
        assert_eq!(work(80, 64), work(240, 400));
    }
}

#[test]
fn an_unlimited_order_plans_again_within_a_bound_and_gives_up() {
    let mut world = shut_out(240, 1, Order::to(CAVE).unlimited());
    let (mut scratch, mut searching) = (Scratch::default(), 0);
    for _ in 0..1000 {
        world.step(&mut scratch, &mut Vec::new());
        searching += world.waiting_for_routes();
    }
    let agent = world.agent(0).unwrap();
    assert_eq!((agent.state, agent.reason), (AgentState::Failed, Some(Failure::NoNearer)));
    // Two searches of 64 slices, where the sky has cells for over 250.
    assert_eq!(searching, 2 * 64 - 1);
}

#[test]
fn searches_that_nobody_finishes_do_not_lift_the_limit_on_memory() {
    let (terrain, mut navigator) = (cavern(400), Navigator::with_memory_limit(1 << 16));
    let sizes: Vec<_> = (0..200)
        .map(|index| {
            let from = Cell::new(index % 20 * 16 + 8, SKY.y, index / 20 * 16 + 8);
            let mut search = Search::new(from, CAVE, Extent::Unlimited);
            assert_eq!(navigator.resume(&terrain, &flyer(), &mut search, 1), None);
            navigator.bytes()
        })
        .collect();
    assert!(sizes.windows(2).any(|pair| pair[1] < pair[0]), "nothing was ever dropped");
}
