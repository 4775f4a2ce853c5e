//! Classes that a game or a mod defines.

use underfoot_core::sim::Random;
use underfoot_core::sim::testing::pick;
use underfoot_voxel::{Cell, Class, Extent, Mod, Movement, Navigator, Order, Profile, Profiles};

use crate::promise::walk;
use crate::random;
use crate::stage::Stage;

#[test]
fn routes_of_any_size_are_walked_and_agree_with_the_index() {
    let (mut walked, mut refused) = (0, 0);
    for seed in 0..150 {
        let mut random = Random::new(seed);
        let mut stage = Stage::on(random::terrain(&mut random));
        if random.one_in(3) {
            stage.fill([0, 2, 0], [7, 6, 7], "water");
        }
        for movement in [Movement::Walk, Movement::Walk, Movement::Swim, Movement::Fly] {
            let (width, height) = pick(&mut random, &[(1, 4), (2, 1), (3, 2), (3, 5), (4, 3)]);
            let class = Class::custom(movement, width, height).unwrap();
            let mut profile = random::profile(&mut random, class);
            profile.can_fly = movement == Movement::Fly;
            let terrain = stage.world.terrain();
            let mut node = || random::node(terrain, &profile, || random::cell(&mut random));
            let [Some(from), Some(to)] = [node(), node()] else { continue };

            let (plain, mut navigator) = (Profile::new("test:plain", class), Navigator::new());
            let route = navigator.route(terrain, &plain, from, to, Extent::Nodes(u32::MAX - 1));
            assert_eq!(
                navigator.reach(terrain, &plain, from, to).err(),
                route.reason(),
                "seed {seed}"
            );
            match walk(&mut stage, &profile, from, Order::to(to).unlimited()) {
                Ok(Some(_)) => walked += 1,
                Ok(None) => refused += 1,
                Err(fault) => panic!("seed {seed}: {fault}"),
            }
        }
    }
    assert!(walked > 200 && refused > 10, "{walked} walked, {refused} refused");
}

#[test]
fn a_mods_giant_needs_a_gate_of_its_size() {
    let giant =
        r#"(id: "m:giant", class: "m:huge", body: (width: 2.8, height: 4.5), speed: (walk: 3))"#;
    let load = |class: &str| {
        let files =
            Mod::new("m").with_file("data/classes/huge.ron", class).with_file("giant.ron", giant);
        Profiles::from_mods(&[files], Stage::plain(1, 1).world.terrain())
            .map(|(profiles, _)| profiles)
    };
    let fault = load(r#"(id: "m:huge", movement: Walk, width: 17, height: 5)"#).unwrap_err();
    assert_eq!(fault.diagnostics()[0].class, "NAV003");
    let fault = load(r#"(id: "m:huge", movement: Walk, width: 2, height: 5)"#).unwrap_err();
    assert_eq!(fault.diagnostics()[0].class, "NAV002");
    let profiles =
        load(r#"LocomotionClass(id: "m:huge", movement: Walk, width: 3, height: 5)"#).unwrap();

    for (width, height, fits) in [(3, 5, true), (2, 5, false), (3, 4, false)] {
        let mut stage = Stage::plain(20, 9);
        stage.fill([10, 1, 0], [10, 8, 8], "stone");
        stage.fill([10, 1, 4], [10, height, 3 + width], "air");
        let (from, order) = (Cell::new(0, 1, 0), Order::to(Cell::new(16, 1, 0)));
        let walked = walk(&mut stage, &profiles.get("m:giant").unwrap(), from, order);
        assert_eq!(walked.unwrap().is_some(), fits);
    }
}
