use std::collections::BTreeSet;

use proptest::prelude::*;
use underfoot_core::api::Served;
use underfoot_core::{Interrupt, World};
use underfoot_grid::Scratch;

use super::state::RepairState;
use crate::cache::Interrupted;
use crate::check::defect::Defect;
use crate::model::body::{Body, Role};
use crate::model::buckets::Buckets;
use crate::model::class::Class;
use crate::model::feature::Feature;
use crate::model::surface::Ground;
use crate::repair::outcome::{Blocker, Move};
use crate::route::access::Access;
use crate::testing::{at, land, meadow, raised, random_map, seeded, square};
use crate::world::MapWorld;

fn moved(map: &MapWorld) -> Vec<usize> {
    map.repair().moves.iter().map(|step| step.body).collect()
}

fn blockers(map: &MapWorld) -> Vec<Blocker> {
    map.repair().unrepaired.iter().map(|unrepaired| unrepaired.blocker).collect()
}

fn cut_off(map: &MapWorld) -> usize {
    map.check().iter().filter(|found| found.class == "cut-off").count()
}

#[test]
fn the_lower_priority_goes_to_the_nearest_free_place() {
    let map = meadow([square(Role::Prop, 1.0, 0.0, 2.0), square(Role::Fill, 0.0, 0.0, 2.0)]);
    assert_eq!(map.repair().moves, [Move { body: 0, from: at(1.0, 0.0), to: at(2.16, 0.0) }]);
}

#[test]
fn the_other_yields_when_the_lower_priority_cannot_move() {
    let (prop, house) =
        (square(Role::Prop, 1.0, 0.0, 2.0).pinned(), square(Role::Fill, 0.0, 0.0, 2.0));
    assert_eq!(moved(&meadow([prop.clone(), house.clone()])), [1]);
    assert_eq!(blockers(&meadow([prop, house.pinned()])), [Blocker::Pinned]);
}

#[test]
fn neighbours_make_room_when_no_free_place_is_in_reach() {
    // A level lane one crate wide, closed at its west end. The free place is 3.5 m off.
    let lane = |x: f64, z: f64| Ground { ramp: z != 0.0 || x < 0.0, ..Ground::at(0.0) };
    let crate_at = |x| Body::new("crate", Role::Prop, at(x, 0.0), 1.4, 0.8);
    let mut map = land(lane, [crate_at(-0.5), crate_at(1.4), crate_at(3.0)]);
    map.rules.max_travel = 1.5;
    assert_eq!(moved(&map), [0, 1, 2]);
    assert_eq!(map.repaired().defects(), []);
}

#[test]
fn a_road_stops_at_the_doorway_and_the_anchor_stays() {
    let mut map = meadow([square(Role::Anchor, 0.0, 0.0, 4.0)]);
    map.add_feature(Feature::road("road", &[at(0.0, 0.0), at(16.0, 0.0)], 3.0));
    assert_eq!(map.repair().trims[0].points, [at(3.75, 0.0), at(16.0, 0.0)]);
    assert!(moved(&map).is_empty() && map.repair().left.is_empty());
}

#[test]
fn a_road_runs_on_into_a_building_that_accepts_it() {
    let temple = square(Role::Anchor, 0.0, 0.0, 4.0).pinned().accepting(Class::Road);
    let mut map =
        meadow([temple, square(Role::Prop, 1.0, 20.0, 2.0), square(Role::Fill, 0.0, 20.0, 2.0)]);
    map.add_feature(Feature::road("road", &[at(0.0, 0.0), at(16.0, 0.0)], 3.0));
    assert_eq!((moved(&map), map.repair().trims.len()), (vec![1], 0));
}

#[test]
fn a_place_that_is_left_is_offered_to_whatever_travels_furthest() {
    let mut map = meadow([square(Role::Fill, -20.0, 0.0, 2.0)]);
    (map.rules.max_travel, map.rules.max_travel_structure) = (1.0, 25.0);
    let interrupt = Interrupt::default();
    let (access, protected_cells) =
        (Access::new(&map, &interrupt).unwrap(), Buckets::new(map.frame()));
    assert!(
        RepairState::new(&map, &access, &protected_cells, &interrupt)
            .around(at(0.0, 0.0))
            .contains(&0)
    );
}

#[test]
fn anchors_do_not_move_for_each_other() {
    assert_eq!(
        blockers(&meadow([
            square(Role::Anchor, 0.0, 0.0, 4.0),
            square(Role::Anchor, 1.0, 0.0, 4.0)
        ])),
        [Blocker::Anchor]
    );
}

#[test]
fn what_is_out_of_reach_is_explained_and_only_dressing_is_dropped() {
    let ramp = |x: f64, _| Ground { ramp: x < 15.0, ..Ground::at(0.0) };
    let mut map =
        land(ramp, [square(Role::Prop, 0.0, 0.0, 1.0), square(Role::Fill, 0.0, 9.0, 1.0)]);
    assert_eq!(blockers(&map.clone()), [Blocker::Reach; 2]);
    let report = map.clone().unrepaired_diagnostics(&Interrupt::default())[0].to_string();
    assert!(
        report.contains("held by a hill entrance (the nearest legal place is 15.0"),
        "{report}"
    );
    map.rules.drop_unplaceable = true;
    assert_eq!(map.repair().drops, [0]);
}

#[test]
fn a_body_is_not_moved_into_the_only_way_out() {
    // A pen of cliffs with one gap, into which the nearest push would put the cart.
    let pen = |x: f64, z: f64| Ground {
        walkable: x.abs().max(z.abs()) != 5.0 || (x == 5.0 && z == 0.0),
        ..Ground::at(0.0)
    };
    let cart = Body::new("cart", Role::Prop, at(7.0, 0.0), 1.0, 2.0);
    let shed = Body::new("shed", Role::Anchor, at(8.6, 0.0), 4.0, 9.0);
    let map = land(pen, [cart.clone(), shed.clone(), square(Role::Spawn, 0.0, 0.0, 1.0)]);
    let without_cart = land(pen, [shed, square(Role::Spawn, 0.0, 0.0, 1.0)]);
    let mut closed = without_cart.clone();
    closed.add_body(cart.clone().at(without_cart.nearest_place(&cart, 10.0).unwrap()));
    assert_eq!((cut_off(&map), cut_off(&closed)), (0, 1));
    assert_eq!((map.repaired().defects().len(), cut_off(map.repaired())), (0, 0));
}

#[test]
fn an_interrupted_repair_tries_no_place_and_explains_nothing() {
    let mut map = random_map(1, 90);
    map.rules.drop_unplaceable = true;
    let (defects, never) = (map.defects(), Interrupt::default());
    let (access, protected_cells) = (Access::new(&map, &never).unwrap(), Buckets::new(map.frame()));
    let work = |interrupt: &Interrupt| {
        let mut state = RepairState::new(&map, &access, &protected_cells, interrupt);
        let measurements = state.search(0, &[]).nearest(at(0.0, 0.0), 10.0).1;
        let explained = state.explain(&defects[..1]).len();
        state.run();
        let repair = state.into_repair();
        [measurements, explained, repair.moves.len() + repair.trims.len() + repair.drops.len()]
    };
    assert_eq!(work(&raised()), [0; 3]);
    assert!(work(&never).iter().all(|&count| count > 0));
}

#[test]
fn interrupted_reads_leave_nothing_in_the_caches() {
    let (map, fresh, interrupt) = (random_map(2, 40), random_map(2, 40), raised());
    let mut scratch = Scratch::default();
    MapWorld::set_interrupt(&mut scratch, &interrupt);
    assert!(map.check_with(&mut scratch).is_empty());
    assert!(map.try_walkable(&interrupt).is_err() && map.try_findings(&interrupt).is_err());
    assert_eq!(map.try_repair(&interrupt), Err(Interrupted));

    MapWorld::set_interrupt(&mut scratch, &Interrupt::default());
    assert_eq!(map.check_with(&mut scratch).len(), fresh.check().len());
    assert_eq!(map.try_repair(scratch.interrupt()), Ok(fresh.repair()));
    assert!(!fresh.repair().moves.is_empty());
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_repair_adds_no_defect_keeps_its_limits_and_cuts_nothing_off(seed: u64) {
        let map = random_map(seed, 90);
        // Joining the ring changes a building's priority, and so which of a pair is the subject.
        let unordered = |defect: &Defect| {
            let (class, subject, other) = defect.identity();
            (class, Some(subject).min(other), Some(subject).max(other))
        };
        let [before, after] = [&map, map.repaired()].map(|map| map.defects().iter().map(unordered).collect::<BTreeSet<_>>());
        prop_assert!(after.is_subset(&before) && after.len() < before.len());
        prop_assert_eq!(after, map.repair().left.iter().map(unordered).collect());
        prop_assert!(cut_off(map.repaired()) <= cut_off(&map));
        for step in &map.repair().moves {
            prop_assert!(step.from.distance(step.to) <= map.rules.reach(&map.bodies[step.body]));
        }
    }

    #[test]
    fn a_second_repair_changes_nothing_unless_it_cures_more(seed: u64, may_drop: bool) {
        let mut map = random_map(seed, 70);
        map.rules.drop_unplaceable = may_drop;
        let (first, second) = (map.repair(), map.repaired().repair());
        let is_idle = second.moves.is_empty() && second.trims.is_empty() && second.drops.is_empty();
        prop_assert!(is_idle || second.left.len() < first.left.len());
        let may_go = |&id: &usize| may_drop && map.bodies[id].role.is_dressing() && !map.bodies[id].pinned;
        prop_assert!(first.drops.iter().all(may_go));
    }
}
