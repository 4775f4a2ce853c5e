//! Every way of writing one map reads alike.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use underfoot_core::Files;

use super::{open, picture, read, tiles_at, tmx};
use crate::geometry::Cells;
use crate::read::recognise;

const TILES: [u32; 4] = [1, 0, 0xf000_0002, 3];

fn packed(compression: &str) -> String {
    let bytes = TILES.map(u32::to_le_bytes).concat();
    let mut packed = Vec::new();
    match compression {
        "zlib" => ZlibEncoder::new(&mut packed, Compression::fast()).write_all(&bytes).unwrap(),
        "gzip" => GzEncoder::new(&mut packed, Compression::fast()).write_all(&bytes).unwrap(),
        "zstd" => packed = compress_to_vec(bytes.as_slice(), CompressionLevel::Fastest),
        _ => packed = bytes,
    }
    STANDARD.encode(packed)
}

fn tmj(members: &str) -> String {
    format!(
        r#"{{"height": 2, {members}, "orientation": "orthogonal", "tileheight": 10,
            "tilewidth": 10, "width": 2}}"#
    )
}

fn encodings() -> Vec<String> {
    let xml = |data: &str| tmx([2, 2], "", &format!("<layer><data {data}</data></layer>"));
    let json = |data: &str| tmj(&format!(r#""layers": [{{"type": "tilelayer", {data}}}]"#));
    let mut maps = vec![
        xml("encoding='csv'>\r\n1,0,\r\n4026531842,3\r\n"),
        xml("><tile gid='1'/><tile/><tile gid='4026531842'/><tile gid='3'/>"),
        json(r#""data": [1, 0, 4026531842, 3]"#),
        json(r#""data": [1.0, 0.0, -268435454, 3.0]"#),
    ];
    for kind in ["", "zlib", "gzip", "zstd"] {
        let data = packed(kind);
        maps.push(xml(&format!("encoding='base64' compression='{kind}'>\n  {data}\n")));
        let data = data.replace('/', "\\/");
        maps.push(json(&format!(
            r#""encoding": "base64", "compression": "{kind}", "data": "{data}""#
        )));
    }
    maps
}

#[test]
fn every_encoding_gives_the_same_tiles() {
    for text in encodings() {
        let map = open(&[("map", &text)]).unwrap();
        let tiles = [[0, 0], [1, 0], [0, 1], [1, 1], [2, 0]].map(|cell| tiles_at(&map, cell));
        assert_eq!(tiles, [vec![1], vec![], vec![2], vec![3], vec![]], "{text}");
    }
}

const INFINITE_XML: &str = "<?xml version='1.0'?><!DOCTYPE map SYSTEM 'map.dtd'>
    <map orientation='orthogonal' infinite='1' width='9' height='9' tilewidth='10' tileheight='10'>
     <tileset firstgid='1' source='sets\\a.tsj'/>
     <layer><data encoding='csv'><chunk x='-2' y='-2' width='2' height='2'>0,0,1,2</chunk>
      <chunk x='0' y='-2' width='2' height='2'>0,0,1,1</chunk></data></layer>
     <group visible='0' offsetx='10'><layer><data><chunk x='-2' y='-1' width='1' height='1'>
       <tile gid='3'/></chunk></data></layer>
      <objectgroup><object template='sets/tree.tj' x='0' y='0'/>
       <object name='a &amp; b' x='-5' y='-5'><point/></object></objectgroup></group>
    </map>";
const INFINITE_JSON: &str = r#"{"height": 9, "infinite": true, "layers": [
    {"type": "tilelayer", "chunks": [{"x": -2, "y": -2, "width": 2, "height": 2, "data": [0, 0, 1, 2]},
        {"x": 0, "y": -2, "width": 2, "height": 2, "data": [0, 0, 1, 1]}]},
    {"type": "group", "offsetx": 10, "layers": [
        {"type": "tilelayer", "chunks": [{"x": -2, "y": -1, "width": 1, "height": 1, "data": [3]}]},
        {"type": "objectgroup", "objects": [{"template": "sets/tree.tx", "x": 0, "y": 0},
            {"name": "a & b", "point": true, "x": -5, "y": -5}]}]}],
    "orientation": "orthogonal", "tileheight": 10, "tilewidth": 10, "width": 9,
    "tilesets": [{"firstgid": 1, "source": "sets/a.tsx"}]}"#;
const NAMED_FILES: [(&str, &str); 4] = [
    (
        "sets/a.tsx",
        "<tileset name='a' tilewidth='10' tileheight='10'><tile id='1'><properties>
         <property name='Biome' type='class'><properties><property name='moveCost' value='4'/>
         </properties></property></properties></tile><tile id='5'><objectgroup><object x='1' y='1'>
         <polygon points='0,0 8,0 8,8'/></object></objectgroup></tile></tileset>",
    ),
    (
        "sets/a.tsj",
        r#"{"name": "a", "tilewidth": 10, "tileheight": 10, "type": "tileset", "tiles": [
            {"id": 1, "properties": [{"name": "Biome", "type": "class", "value": {"moveCost": 4}}]},
            {"id": 5, "objectgroup": {"objects": [{"x": 1, "y": 1,
                "polygon": [{"x": 0, "y": 0}, {"x": 8, "y": 0}, {"x": 8, "y": 8}]}]}}]}"#,
    ),
    (
        "sets/tree.tx",
        "<template><tileset firstgid='1' source='a.tsj'/><object gid='6'/></template>",
    ),
    (
        "sets/tree.tj",
        r#"{"type": "template", "tileset": {"firstgid": 1, "source": "a.tsx"}, "object": {"gid": 6}}"#,
    ),
];

#[test]
fn infinite_maps_groups_tilesets_and_templates_mix_both_syntaxes() {
    for text in [INFINITE_XML, INFINITE_JSON] {
        let map = open(&[&[("map", text)], &NAMED_FILES[..]].concat()).unwrap();
        assert_eq!((map.map.bounds.origin, picture(&map).as_str()), ([-2, -1], ".4.#"));
        assert_eq!((tiles_at(&map, [-2, -1]), map.places["a & b"]), (vec![1, 3], [0, -1]));
    }
}

#[test]
fn json_from_before_tiled_1_2_keeps_its_properties() {
    let text = tmj(r#""layers": [{"type": "tilelayer", "data": [1, 2, 3, 1]}], "tilesets": [{
        "firstgid": 1, "tileproperties": {"1": {"collides": "true"}},
        "terrains": [{"name": "mud", "properties": {"cost": "3"}}],
        "tiles": {"2": {"terrain": [0, 0, -1, 0]}}}]"#);
    assert_eq!(picture(&open(&[("map.json", &text)]).unwrap()), ".# 3.");
}

#[test]
fn maps_are_told_from_other_files_by_content() {
    let cells =
        |name: &str, text: &str| recognise(&Files::from_iter([(name, text)]), name.as_ref());
    assert_eq!(cells("a.json", INFINITE_JSON), Some(Cells::Squares));
    assert_eq!(
        cells("a.json", &INFINITE_JSON.replace("orthogonal", "hexagonal")),
        Some(Cells::Hexagons)
    );
    assert_eq!(cells("a.json", &INFINITE_JSON[..200]), Some(Cells::Squares));
    assert_eq!(cells("a.xml", "<!-- x --><map orientation='hexagonal'>"), Some(Cells::Hexagons));
    assert_eq!(cells("a.tmx", ""), Some(Cells::Squares));
    for (name, text) in
        NAMED_FILES.into_iter().chain([("a.json", r#"{"layers": [], "name": "x"}"#)])
    {
        assert_eq!(cells(name, text), None, "{text}");
    }
}

fn opens(name: &str, bytes: &[u8]) -> bool {
    let others = NAMED_FILES.into_iter().chain([("map", INFINITE_XML)]);
    let files = others.map(|(name, text)| (name, text.as_bytes())).chain([(name, bytes)]);
    read(&files.collect(), "map").is_ok()
}

#[test]
fn fuzz_maps() {
    let shapes = "<objectgroup name='collision'><object x='3' y='4' width='20' height='9' \
                  rotation='30'><ellipse/></object><object><polyline points='0,0 9,30'/></object>\
                  </objectgroup>";
    let hexagonal =
        tmx([4, 4], "orientation='hexagonal' hexsidelength='4' staggeraxis='x'", shapes);
    let samples =
        [encodings(), vec![INFINITE_XML.into(), INFINITE_JSON.into(), hexagonal]].concat();
    underfoot_fuzz::bytes(&samples, 1000, |bytes| opens("map", bytes));
}

#[test]
fn fuzz_tilesets_and_templates() {
    let [xml_set, json_set, xml_template, json_template] = NAMED_FILES.map(|(_, text)| text);
    underfoot_fuzz::bytes(&[xml_set, json_set], 1000, |bytes| opens("sets/a.tsj", bytes));
    let templates = [xml_template, json_template];
    underfoot_fuzz::bytes(&templates, 1000, |bytes| opens("sets/tree.tj", bytes));
}

#[test]
fn fuzz_marks() {
    let sample = "kind = 'grid'\nmap = 'map'\n[[terrains]]\nname = 'a'\ntiles = [0, 2, 'a:5']\n\
                  classes = ['b']\nwang = ['c']\nlayers = ['']\nproperties = { move_cost = 4 }";
    underfoot_fuzz::bytes(&[sample], 1000, |bytes| opens("world.toml", bytes));
}
