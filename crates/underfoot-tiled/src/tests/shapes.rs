//! The cells that objects cover, in each orientation.

use underfoot_core::vector::Vector2;

use super::{check, open, tileset, tmx};

#[track_caller]
fn check_covers(attributes: &str, objects: &str, expected: &str) {
    let set = tileset(&["<objectgroup><object x='0' y='5' width='5' height='5'/></objectgroup>"]);
    let body = format!("{set}<objectgroup name='Collision'>{objects}</objectgroup>");
    check(&tmx([4, 4], attributes, &body), expected);
}

#[test]
fn a_rectangle_covers_the_cells_that_it_overlaps_by_more_than_a_slip_of_the_hand() {
    check_covers("", "<object x='10' y='10' width='20' height='10'/>", ".... .##. .... ....");
    check_covers("", "<object x='9.6' y='9.6' width='21' height='11'/>", ".... .##. .... ....");
    check_covers("", "<object x='7' y='10' width='20' height='10'/>", ".... ###. .... ....");
    check_covers(
        "",
        "<object x='-900' y='-900' width='1800' height='910'/>",
        "#### .... .... ....",
    );
}

#[test]
fn a_thin_wall_or_a_line_leaves_no_gap_and_a_point_covers_nothing() {
    check_covers("", "<object x='19.5' y='0' width='0.5' height='40'/>", ".#.. .#.. .#.. .#..");
    check_covers(
        "",
        "<object x='0' y='20'><polyline points='0,0 40,0'/></object>",
        ".... .... #### ....",
    );
    check_covers("", "<object><polyline points='0,0 40,40'/></object>", "#... .#.. ..#. ...#");
    check_covers("", "<object x='5' y='5'><point/></object>", ".... .... .... ....");
}

#[test]
fn round_turned_and_hollow_shapes_cover_what_the_editor_shows() {
    check_covers(
        "",
        "<object x='6' y='6' width='28' height='28'><ellipse/></object>",
        ".##. #### #### .##.",
    );
    check_covers(
        "",
        "<object x='20' width='30' height='10' rotation='90'/>",
        ".#.. .#.. .#.. ....",
    );
    let horseshoe =
        "<object><polygon points='0,0 40,0 40,40 30,40 30,10 10,10 10,40 0,40'/></object>";
    check_covers("", horseshoe, "#### #..# #..# #..#");
}

#[test]
fn a_tile_object_stands_on_its_position_and_blocks_by_its_shapes() {
    let object = |gid: u32| format!("<object gid='{gid}' x='10' y='30' width='20' height='20'/>");
    check_covers("", &object(1), ".... .... .#.. ....");
    check_covers("", &object(0xc000_0001), ".... ..#. .... ....");
    check_covers("", &object(2), ".... .##. .##. ....");
}

#[test]
fn shapes_follow_each_orientation() {
    let isometric = "orientation='isometric' tilewidth='20'";
    check_covers(
        isometric,
        "<object x='10' y='20' width='20' height='10'/>",
        ".... .... .##. ....",
    );
    let dot = |x, y| format!("<object x='{x}' y='{y}' width='2' height='2'/>");
    let staggered = "orientation='staggered' tilewidth='20' staggeraxis='y' staggerindex='odd'";
    check_covers(staggered, &dot(39, 9), ".... .#.. .... ....");
    let flat = "orientation='hexagonal' hexsidelength='4' staggeraxis='x' staggerindex='even'";
    check_covers(flat, &dot(18, 19), ".... ..#. .... ....");
}

#[test]
fn a_point_in_a_regular_hexagon_is_nearest_to_its_centre() {
    let attributes =
        "orientation='hexagonal' tilewidth='866' tileheight='1000' hexsidelength='500'";
    let lattice = open(&[("map", &tmx([1, 1], attributes, ""))]).unwrap().map.geometry.lattice();
    let centre = |[column, row]: [i32; 2]| {
        Vector2::new(f64::from(866 * column + 433 * (1 + (row & 1))), f64::from(750 * row + 500))
    };
    for (x, y) in (-30..30).flat_map(|x| (-30..30).map(move |y| (x, y))) {
        let pixel = Vector2::new(x.into(), y.into()) * 61.0;
        let distance = |cell| (centre(cell) - pixel).length();
        let cells = (-4..4).flat_map(|column| (-4..4).map(move |row| [column, row]));
        let least = cells.map(distance).fold(f64::MAX, f64::min);
        assert!(distance(lattice.cell_at(lattice.point(pixel))) < least + 0.1, "{pixel:?}");
    }
}
