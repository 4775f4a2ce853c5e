//! Worlds from files, and what `check` finds in them.

use underfoot_core::kind::{Kind, Source};
use underfoot_core::{Files, LoadError};
use underfoot_grid::kind::GridKind;
use underfoot_grid::{Cell, GridWorld, Mover, Scratch, World};

const KIND: GridKind = GridKind { editor: None };
const LAKE: &str = "type octile\nheight 3\nwidth 4\nmap\n.WW.\n.WW.\n.SS.\n";

fn open(keys: &str) -> Result<GridWorld, LoadError> {
    let files = Files::from_iter([
        ("world.toml", format!("kind = 'grid'\n{keys}")),
        ("lake.map", LAKE.into()),
    ]);
    KIND.world(&Source::locate(&files, "world.toml".as_ref())?)
}

fn cost(world: &GridWorld, from: [i32; 2], to: [i32; 2]) -> Option<f64> {
    let route =
        world.route(Cell::from(from), to.into(), &Mover::default(), &mut Scratch::default());
    route.found().map(|route| route.cost())
}

#[test]
fn moving_ais_water_is_crossed_only_from_water() {
    let lake = open("map = 'lake.map'").unwrap();
    assert_eq!([cost(&lake, [0, 0], [3, 0]), cost(&lake, [1, 0], [2, 0])], [Some(7.0), Some(1.0)]);
    assert_eq!([cost(&lake, [0, 0], [1, 0]), cost(&lake, [1, 0], [0, 0])], [None, None]);

    let waded = open("map = 'lake.map'\n[[terrains]]\nname = 'water'\ncost = 2").unwrap();
    assert_eq!(cost(&waded, [0, 0], [3, 0]), Some(5.0));
    let frogs =
        open("map = 'lake.map'\n[[profiles]]\nname = 'frog'\ncosts = { water = 1 }").unwrap();
    assert_eq!(cost(&frogs, [0, 0], [3, 0]), Some(3.0));
}

#[test]
fn rows_may_be_one_string_or_a_list() {
    let [text, list] =
        ["map = '''\n.#\n..'''", "map = ['.#', '..']"].map(|keys| open(keys).unwrap());
    assert_eq!(text.fingerprint(), list.fingerprint());
}

#[test]
fn a_fault_is_named_with_its_place() {
    for (keys, expected) in [
        ("neighbours = 6", "2:14: a cell has 4 or 8 neighbours"),
        ("size = [5000, 1]", "2:8: a grid of 5000 by 1 cells is out of range"),
        (
            "[[terrains]]\nname = 'ice'\ncost = 0",
            "2:1: terrain `ice`: cost: 0 is not within 0.01 to 1000",
        ),
        (
            "[[profiles]]\nname = 'a'\ncosts = { opn = 2 }",
            "2:1: profile `a`: costs: there is no terrain `opn`; did you mean `open`?",
        ),
        (
            "[[buildings]]\nat = [1, 1]\n[[buildings]]\nat = [1, 1]",
            "4:1: building 2: at: 1,1 is under building 1",
        ),
        ("[[portals]]\nfrom = [1, 1]\nto = [64, 1]", "2:1: portal 1: to: 64,1 is off the map"),
    ] {
        let error = open(keys).unwrap_err().to_string();
        assert!(error.starts_with(&format!("world.toml:{expected}")), "{error}");
    }
}

#[test]
fn check_finds_what_nobody_can_use_or_reach() {
    let keys = "map = ['..#.', '..#.']\nplaces = { wall = [2, 0], isle = [3, 0] }\n\
        buildings = [{ at = [2, 1], gate = 0 }]\nportals = [{ from = [0, 0], to = [2, 0] }]\n\
        profiles = [{ name = 'foot' }, { name = 'giant', size = 3 }]";
    let classes: Vec<_> = open(keys).unwrap().check().iter().map(|it| it.class).collect();
    assert_eq!(
        classes,
        ["gate_blocked", "portal_blocked", "place_blocked", "no_room", "cut_off", "place_cut_off"]
    );
}

#[test]
fn fuzz_manifests_from_the_template() {
    let template =
        String::from_utf8(KIND.template().remove(0).1).unwrap().replace("kind = \"grid\"", "");
    assert_eq!(open(&template).unwrap().check(), []);
    underfoot_fuzz::text(&[&template], 400, |keys| {
        open(keys).map(|world| (world.check(), cost(&world, [1, 1], [22, 4]))).is_ok()
    });
}
