use std::collections::BTreeSet;
use std::ops::ControlFlow;

use proptest::prelude::*;
use underfoot_core::{Interrupt, World};

use crate::check::contact::Contact;
use crate::check::defect::{Item, TOLERANCE};
use crate::model::body::{Body, Role};
use crate::model::class::Class;
use crate::model::feature::{Feature, FeatureShape};
use crate::model::surface::Ground;
use crate::repair::placement::PlacementSearch;
use crate::testing::{at, land, meadow, raised, random_map, seeded, sentences, square};
use crate::world::{FeatureSegment, MapWorld};

fn warnings(map: &MapWorld) -> Vec<&'static str> {
    map.check().iter().filter(|found| !found.is_error()).map(|found| found.class).collect()
}

#[test]
fn turned_bodies_are_measured_by_their_true_footprints() {
    let plank =
        |x, z| Body::new("plank", Role::Prop, at(x, z), 8.0, 1.0).turned(45_f64.to_radians());
    assert_eq!(meadow([plank(0.0, 0.0), plank(1.0, -1.0)]).defects(), []);
    let close = meadow([plank(0.0, 0.0), plank(0.5, -0.5)]);
    assert_eq!(sentences(&close), ["plank (world_prop) x plank (world_prop) overlap 0.44"]);
}

#[test]
fn a_crown_may_cover_a_plant_or_a_spawn_but_not_a_house() {
    let under = |role| {
        sentences(&meadow([
            square(Role::Tree, 0.0, 0.0, 1.0).with_crown(8.0),
            square(role, 2.0, 0.0, 1.0),
        ]))
    };
    assert!(under(Role::Plant).is_empty() && under(Role::Spawn).is_empty());
    assert_eq!(under(Role::Fill), ["tree (world_prop) crown over fill (structure) by 1.10"]);
}

#[test]
fn a_building_beside_a_wall_may_touch_it_and_stand_in_a_road() {
    let in_road = |bodies: &[Body]| {
        let mut map = meadow(bodies.to_vec());
        map.add_feature(Feature::road("road", &[at(0.0, -9.0), at(0.0, 9.0)], 3.0));
        sentences(&map)
    };
    let pair = [square(Role::Fill, 0.0, 0.0, 2.0), square(Role::Wall, 1.0, 0.0, 2.0)];
    assert!(in_road(&pair).is_empty());
    assert_eq!(in_road(&pair[..1]), ["fill (structure) in road by 2.70"]);
}

#[test]
fn a_slope_is_a_defect_under_a_prop_and_a_warning_under_an_anchor() {
    let on_slope = |role| land(|x, _| Ground::at(x as f32 / 2.0), [square(role, 0.0, 0.0, 2.0)]);
    assert_eq!(
        sentences(&on_slope(Role::Prop)),
        ["prop (world_prop) on broken ground, relief 1.00 m"]
    );
    assert_eq!(on_slope(Role::Tree).defects(), [], "only its roots count");
    assert_eq!(on_slope(Role::Anchor).defects(), []);
    assert_eq!(warnings(&on_slope(Role::Anchor)), ["anchor-ground"]);
}

#[test]
fn a_ramp_is_measured_by_the_share_of_the_footprint_on_it() {
    let map = land(
        |x, _| Ground { ramp: x > 0.0, ..Ground::at(0.0) },
        [square(Role::Prop, 0.5, 0.0, 2.0)],
    );
    assert_eq!(sentences(&map), ["prop (world_prop) on a hill entrance, 50% of footprint"]);
}

#[test]
fn either_body_can_accept_an_overlap() {
    let (first, second) = (square(Role::Prop, 0.0, 0.0, 2.0), square(Role::Fill, 1.0, 0.0, 2.0));
    assert_eq!(meadow([first.clone(), second.clone().accepting(Class::Overlap)]).defects(), []);
    assert_eq!(meadow([first.accepting(Class::Road), second]).defects().len(), 1);
}

#[test]
fn a_flooded_cell_a_cramped_shrine_and_a_place_off_the_map_are_warnings() {
    let flooded =
        land(|_, _| Ground { water: true, ..Ground::at(0.0) }, [square(Role::Prop, 0.0, 0.0, 1.0)]);
    assert_eq!(warnings(&flooded), ["water-cell"]);
    let shrine = Body { room: 4.5, ..square(Role::Prop, 0.0, 0.0, 2.0) };
    assert_eq!(warnings(&meadow([shrine, square(Role::Prop, 4.0, 0.0, 2.0)])), ["room"]);
    for (x, z) in [(99.0, 0.0), (30.6, 0.0), (0.0, 31.0), (-30.6, 0.0)] {
        assert_eq!(warnings(&meadow([square(Role::Prop, x, z, 1.0)])), ["off-map"]);
    }
    assert!(warnings(&meadow([square(Role::Prop, 30.4, -30.4, 1.0)])).is_empty());
}

#[test]
fn a_walled_in_spawn_or_crown_is_cut_off_until_there_is_a_gate() {
    let wall = |x, z, width, depth| Body::new("wall", Role::Wall, at(x, z), width, depth);
    let mut map = meadow([
        wall(0.0, -6.0, 13.0, 1.0),
        wall(0.0, 6.0, 13.0, 1.0),
        wall(-6.0, 0.0, 1.0, 13.0),
        wall(6.0, 0.0, 1.0, 13.0),
    ]);
    map.add_body(square(Role::Spawn, 0.0, 0.0, 1.0));
    map.add_hill_crown("knoll", at(2.0, 2.0), 1.0);
    assert_eq!(warnings(&map), ["cut-off", "cut-off"]);
    map.add_body(square(Role::Gate, 6.0, 0.0, 2.0));
    assert!(warnings(&map).is_empty());
}

#[test]
fn an_interrupted_audit_examines_no_body() {
    let map = meadow([0.0, 1.0, 99.0].map(|x| square(Role::Prop, x, 0.0, 2.0)));
    let work = |interrupt: &Interrupt| {
        let open = map.walkable_among(&map.bodies, interrupt).regions().all().len();
        [map.defects_among(0..3, interrupt).len(), map.warnings(&[], interrupt).len(), open]
    };
    assert_eq!(work(&raised()), [0; 3]);
    assert_eq!(work(&Interrupt::default()), [1; 3]);
}

/// The defects between bodies, and with features, found with no index.
fn all_pairs(map: &MapWorld) -> BTreeSet<(Class, Item, Option<Item>)> {
    let bodies = map.bodies.iter().enumerate();
    let pieces: Vec<_> = bodies
        .flat_map(|(id, body)| body.pieces(body.centre()).map(move |piece| (id, piece)))
        .collect();
    let mut found = BTreeSet::new();
    let mut note = |Contact { defect, .. }| {
        found.extend((defect.amount > TOLERANCE).then(|| defect.identity()));
        ControlFlow::Continue(())
    };
    for (id, piece) in &pieces {
        for (other, theirs) in pieces.iter().filter(|(other, _)| other < id) {
            let _ = map.pair((*id, piece), (*other, theirs), &mut note);
        }
        for (feature, it) in map.features.iter().enumerate() {
            let segments = if let FeatureShape::Strip(strip) = &it.form {
                strip.segments().count()
            } else {
                1
            };
            let parts = (0..segments).map(|segment| FeatureSegment { feature, segment });
            let _ = parts
                .filter_map(|part| map.feature_contact(*id, piece, part))
                .try_for_each(&mut note);
        }
    }
    found
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_index_finds_what_all_pairs_find(seed: u64, clearance in 0.0..3.0, road_margin in 0.0..3.0) {
        let mut map = random_map(seed, 120);
        (map.rules.clearance, map.rules.road_margin) = (clearance, road_margin);
        let defects = map.defects().into_iter().filter(|defect| defect.other.is_some());
        let mut indexed: Vec<_> = defects.map(|defect| defect.identity()).collect();
        indexed.sort();
        prop_assert_eq!(indexed, Vec::from_iter(all_pairs(&map)));
    }

    #[test]
    fn the_nearest_place_is_legal_and_none_on_a_lattice_is_nearer(seed: u64, angle in 0.0..3.0) {
        let (map, tent) = (random_map(seed, 90), square(Role::Prop, 14.0, 2.0, 3.0).turned(angle));
        let place = map.nearest_place(&tent, 12.0);
        prop_assert!(place.is_none_or(|place| map.defects_of(&tent.clone().at(place)).is_empty()));
        let nearest = place.map_or(12.0, |place| place.distance(tent.centre()));
        let lattice = (-24..=24).flat_map(|x| (-24..=24).map(move |z| at(14.0 + f64::from(x) / 2.0, 2.0 + f64::from(z) / 2.0)));
        let search = PlacementSearch::new(&map, map.bodies.len(), &tent);
        for point in lattice.filter(|point| point.distance(tent.centre()) < nearest - 0.1) {
            prop_assert!(search.obstacle(point).is_some(), "{point:?} is nearer than {place:?}");
        }
    }
}
