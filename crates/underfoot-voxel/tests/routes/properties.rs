//! What holds on any world, for any profile.

use underfoot_core::Outcome;
use underfoot_core::sim::Random;
use underfoot_voxel::{
    Cell, ChunkPlace, Extent, Limit, MoveAbilities, Navigator, NoRoute, Profile, Route, Rule,
    Search, Terrain,
};

use crate::plain;
use crate::random::Dice;

/// Runs a check on many worlds, and fails unless it says of enough that it tested something.
fn for_each_world(seeds: u64, mut check: impl FnMut(&mut Dice, Terrain) -> usize) {
    let tested = (0..seeds).map(|seed| {
        println!("seed {seed}");
        let mut dice = Dice(Random::new(seed));
        let terrain = dice.terrain();
        check(&mut dice, terrain)
    });
    let tested: usize = tested.sum();
    assert!(tested >= seeds as usize / 2, "only {tested} cases were of any interest");
}

fn resolve(terrain: &Terrain, profile: &Profile, cell: Cell) -> Cell {
    Rule::new(terrain, &MoveAbilities::new(profile)).resolve(cell)
}

#[track_caller]
fn assert_walkable(terrain: &Terrain, profile: &Profile, route: &Route) {
    let abilities = MoveAbilities::new(profile);
    let mut rule = Rule::new(terrain, &abilities);
    for (from, step) in route.cells().zip(&route.steps) {
        assert_eq!(rule.step(from, step.to).as_ref(), Some(step), "from {from}");
    }
    assert_eq!(route.cost, route.steps.iter().map(|step| u64::from(step.cost)).sum::<u64>());
}

/// Checks routes and `reach` from one start against Dijkstra. Returns how many were cut off.
fn check_goals(
    dice: &mut Dice,
    navigator: &mut Navigator,
    terrain: &Terrain,
    profile: &Profile,
) -> usize {
    let from = dice.place(terrain, profile);
    let costs = plain::costs(terrain, profile, resolve(terrain, profile, from));
    let check = |_: &u32| {
        let to = dice.place(terrain, profile);
        let least = costs.get(&resolve(terrain, profile, to)).copied();
        let reach = navigator.reach(terrain, profile, from, to);
        match navigator.route(terrain, profile, from, to, Extent::Unlimited) {
            Outcome::Found(route) => {
                assert_walkable(terrain, profile, &route);
                assert_eq!(
                    (Some(route.cost), reach),
                    (least, Ok(())),
                    "{from} to {to}: {profile:?}"
                );
            }
            Outcome::Unreachable(reason) => {
                assert_eq!(reach, Err(reason), "{from} to {to}: {profile:?}");
                assert!(
                    reason != NoRoute::CutOff || least.is_none(),
                    "{from} to {to}: {profile:?}"
                );
            }
            Outcome::Partial(route) => panic!("an unlimited route is partial: {route:?}"),
        }
        reach == Err(NoRoute::CutOff)
    };
    (0..8).filter(check).count()
}

#[test]
fn routes_cost_what_dijkstra_finds_and_reach_agrees() {
    let mut navigator = Navigator::new();
    for_each_world(100, |dice, terrain| {
        let profiles = [dice.profile(), dice.profile(), dice.profile()];
        profiles.iter().map(|profile| check_goals(dice, &mut navigator, &terrain, profile)).sum()
    });
}

#[test]
fn data_that_follows_edits_answers_as_data_built_afresh() {
    for_each_world(24, |dice, mut terrain| {
        let (profiles, mut navigator) = ([dice.profile(), dice.profile()], Navigator::new());
        let (mut versions, mut cut_off) = (vec![terrain.clone()], 0);
        for _ in 0..12 {
            match dice.0.below(12) {
                0 => terrain.unload_chunk(ChunkPlace::of(dice.cell())),
                // As a rewind does. It also loads the chunks that have gone since.
                1 | 2 => terrain = versions[dice.0.below(versions.len() as u64) as usize].clone(),
                _ => (0..dice.pick(&[1, 1, 30]))
                    .for_each(|_| _ = terrain.set_block(dice.cell(), dice.block())),
            }
            versions.push(terrain.clone());
            for profile in &profiles {
                cut_off += check_goals(dice, &mut navigator, &terrain, profile);
                let [from, to] = [(); 2].map(|()| dice.place(&terrain, profile));
                let ask = |navigator: &mut Navigator| {
                    navigator.route(&terrain, profile, from, to, Extent::Limited)
                };
                assert_eq!(ask(&mut navigator), ask(&mut Navigator::new()), "{profile:?}");
            }
        }
        cut_off
    });
}

#[test]
fn a_limited_route_keeps_its_limits_and_is_partial_only_when_it_must_be() {
    let mut navigator = Navigator::new();
    for_each_world(60, |dice, terrain| {
        let profile = dice.profile();
        let from = resolve(&terrain, &profile, dice.place(&terrain, &profile));
        let costs = plain::costs(&terrain, &profile, from);
        let is_in_range = |Cell { x, y, z }| {
            let squares = [x - from.x, y - from.y, z - from.z].map(|along| along * along);
            squares.iter().sum::<i32>() <= i32::from(profile.search.follow_range).pow(2)
        };
        let check = |_: &u32| {
            let to = resolve(&terrain, &profile, dice.place(&terrain, &profile));
            let Outcome::Partial(route) =
                navigator.route(&terrain, &profile, from, to, Extent::Limited)
            else {
                return false;
            };
            assert_walkable(&terrain, &profile, &route);
            assert!(route.steps.len() as u32 <= route.nodes && route.nodes <= profile.max_nodes());
            assert!(costs.contains_key(&to) || !profile.is_standard());
            if is_in_range(to) {
                let cheaper =
                    costs.values().filter(|&cost| costs.get(&to).is_none_or(|it| cost <= it));
                assert!(cheaper.count() as u32 > profile.max_nodes());
                assert_eq!(route.limit, Some(Limit::MaxNodes));
            } else {
                assert!(route.cells().all(is_in_range));
                assert_eq!(route.limit, Some(Limit::FollowRange));
            }
            true
        };
        (0..8).filter(check).count()
    });
}

#[test]
fn in_a_small_world_a_search_of_one_node_knows_what_is_cut_off() {
    let mut navigator = Navigator::new();
    for_each_world(150, |dice, terrain| {
        let profile = dice.profile();
        let check = |_: &u32| {
            let [from, to] = [(); 2].map(|()| dice.place(&terrain, &profile));
            let reason = navigator.reach(&terrain, &profile, from, to).err();
            let outcome = navigator.route(&terrain, &profile, from, to, Extent::Nodes(1));
            assert_eq!(outcome.reason(), reason, "{from} to {to}: {profile:?}");
            reason == Some(NoRoute::CutOff)
        };
        (0..40).filter(check).count()
    });
}

#[test]
fn a_search_in_slices_ends_as_a_whole_one_whichever_navigator_resumes_it() {
    for_each_world(80, |dice, mut terrain| {
        let (profile, extent) = (dice.profile(), dice.pick(&[Extent::Limited, Extent::Unlimited]));
        let [from, to] = [(); 2].map(|()| dice.place(&terrain, &profile));
        let (mut search, mut navigator) = (Search::new(from, to, extent), Navigator::new());
        for slices in 0.. {
            let (mut twin, before, budget) = (search, search.nodes(), dice.pick(&[1, 7, 30]));
            let outcome = navigator.resume(&terrain, &profile, &mut search, budget);
            assert_eq!(Navigator::new().resume(&terrain, &profile, &mut twin, budget), outcome);
            assert_eq!(twin, search);
            assert!(search.nodes() - before <= budget);
            if let Some(outcome) = outcome {
                assert_eq!(outcome, navigator.route(&terrain, &profile, from, to, extent));
                return slices.min(1);
            }
            if dice.0.one_in(3) {
                terrain.set_block(dice.cell(), dice.block()).unwrap();
            }
        }
        unreachable!()
    });
}

#[test]
fn an_explanation_names_the_nearest_cell_and_knows_the_way_back() {
    let mut navigator = Navigator::new();
    for_each_world(60, |dice, terrain| {
        let profile = dice.profile();
        let check = |_: &u32| {
            let [from, to] =
                [(); 2].map(|()| resolve(&terrain, &profile, dice.place(&terrain, &profile)));
            if matches!(
                navigator.reach(&terrain, &profile, from, to),
                Ok(()) | Err(NoRoute::Start { .. })
            ) {
                return false;
            }
            let explanation = navigator.explain(&terrain, &profile, from, to);
            let distance = |cell: &Cell| {
                [cell.x - to.x, cell.y - to.y, cell.z - to.z].map(|it| it * it).iter().sum::<i32>()
            };
            let nearest = plain::costs(&terrain, &profile, from).into_keys().min_by_key(distance);
            assert_eq!(explanation.nearest, nearest, "{from} to {to}: {profile:?}");
            let is_cut_off = navigator.reach(&terrain, &profile, from, to) == Err(NoRoute::CutOff);
            let leads_back = navigator.reach(&terrain, &profile, to, from).is_ok();
            assert_eq!(explanation.one_way, is_cut_off && leads_back);
            assert_eq!(navigator.explain_limited(&terrain, &profile, from, to), explanation);
            true
        };
        (0..4).filter(check).count()
    });
}
