//! Conventions, and a manifest's marks.

use super::{check, layer, open, picture, property, tileset, tmx};

const SHAPE: &str = "<objectgroup><object width='3' height='3'/></objectgroup>";

#[test]
fn a_tile_is_open_unless_its_shape_or_a_property_says_otherwise() {
    let set = tileset(&[
        "",
        SHAPE,
        &property("Collides", "true"),
        &property("is_walkable", "false"),
        &property("cost", "3"),
        &property("cost", "0"),
        &property("cost", "-1"),
        &(property("collides", "false") + SHAPE),
    ]);
    let text = tmx([9, 1], "", &(set + &layer("ground", "1,2,3,4,5,6,7,8,0")));
    check(&text, ".###3.#._");
    let painting = open(&[("map", &text)]).unwrap().painting;
    assert_eq!(Vec::from_iter(painting.undescribed), [1, 6]);
    let used = ["the property `collides`", "the property `cost`", "the property `walkable`"];
    assert_eq!(
        Vec::from_iter(painting.conventions),
        [&used[..], &["tiles' collision shapes"]].concat()
    );
}

#[test]
fn a_bridge_opens_what_is_below_it_and_a_flower_does_not() {
    let says = [("solid", "1"), ("walkable", "true"), ("solid", "false"), ("scent", "sweet")];
    let set = tileset(&says.map(|(name, it)| property(name, it)).each_ref().map(String::as_str));
    check(&tmx([4, 1], "", &(set + &layer("low", "1,1,1,2") + &layer("high", "2,3,4,1"))), ".###");
}

#[test]
fn a_collision_layer_blocks_with_any_tile_and_from_below_the_ground() {
    let (set, ground) = (tileset(&[&property("cost", "2")]), layer("ground", "1,1"));
    for name in ["Collisions", "tree colliders", "BLOCKED"] {
        let walls = layer(name, "1,0");
        check(&tmx([2, 1], "", &format!("{set}{ground}{walls}")), "#2");
        check(&tmx([2, 1], "", &format!("{set}{walls}{ground}")), "#2");
    }
    check(&tmx([2, 1], "", &format!("{ground}{}", layer("No collision", "1,0"))), "..");
    let group = format!("<group name='Collision'>{}</group>", layer("rocks", "0,7"));
    check(&tmx([2, 1], "", &format!("{ground}{group}")), ".#");
    check(&tmx([2, 1], "", &group), ".#");
}

const WANG: &str = "<tileset firstgid='1' name='land'>
    <tile id='3' type='Door'/><tile id='4'><properties><property name='depth' value='2.0'/></properties></tile>
    <wangsets><wangset><wangcolor name='Grass'/><wangcolor name='Water'/>
     <wangtile tileid='0' wangid='0,1,0,1,0,1,0,2'/><wangtile tileid='1' wangid='0,2,0,2,0,1,0,1'/></wangset>
    <wangset><wangedgecolor name='Fence'/><wangcornercolor name='Water'/>
     <wangtile tileid='2' wangid='0x10101010'/></wangset></wangsets></tileset>";

#[test]
fn a_manifest_marks_terrains_and_the_top_layer_wins() {
    let layers = layer("ground", "1,2,3,4,5,6,7,3,3,0") + &layer("Bridges", "0,0,0,0,0,0,0,9,4,0");
    let manifest = "kind = 'grid'\nmap = 'map.tmx'\nterrains = [
        { name = 'water', wang = ['Water'] }, { name = 'grass', wang = ['Grass', 'Gras'] },
        { name = 'door', classes = ['Door'] }, { name = 'pit', properties = { depth = 2 } },
        { name = 'rock', tiles = [6, 'land:6'] }, { name = 'bridge', layers = ['Bridges'] },
        { name = 'sky', tiles = [0] }]";
    let text = tmx([10, 1], "", &format!("{WANG}{layers}"));
    let map = open(&[("map.tmx", &text), ("world.toml", manifest)]).unwrap();
    assert_eq!(picture(&map), "gwwdprrbds");
    let [unused] = &map.painting.unused_marks[..] else { panic!("{:?}", map.painting) };
    assert!(
        unused.to_string().ends_with("no Wang terrain `Gras` (did you mean `Grass`?)"),
        "{unused}"
    );
}

#[test]
fn cells_with_no_tile_are_open_only_if_every_tile_blocks() {
    let set = tileset(&[SHAPE]);
    check(&tmx([3, 1], "", &format!("{set}{}", layer("level", "1,0,1"))), "#.#");
    check(&tmx([3, 1], "", &format!("{set}{}", layer("level", "1,0,2"))), "#_.");
}
