//! Small maps in text, and the ground that each gives.

mod formats;
mod ground;
mod refusals;
mod shapes;
#[cfg(all(feature = "grid", feature = "hex"))]
mod worlds;

use underfoot_core::manifest::Manifest;
use underfoot_core::{Files, LoadError};

use crate::paint::Ground;
use crate::tiled_map::TiledMap;

/// Opens the first of some files.
fn open(files: &[(&str, &str)]) -> Result<TiledMap, LoadError> {
    read(&files.iter().copied().collect(), files[0].0)
}

/// Reads a map, with `world.toml` if there is one.
fn read(files: &Files, map: &str) -> Result<TiledMap, LoadError> {
    let path = "world.toml".as_ref();
    let manifest = files.is_file(path).then(|| Manifest::read(files, path)).transpose()?;
    TiledMap::read(files, map.as_ref(), manifest.as_ref())
}

fn tiles_at(map: &TiledMap, cell: [i32; 2]) -> Vec<u32> {
    map.map.tile_stacks().get(cell).unwrap_or_default().to_vec()
}

/// A map of 10-pixel tiles. `attributes` may replace those that it has.
fn tmx([width, height]: [u32; 2], attributes: &str, body: &str) -> String {
    format!(
        "<map {attributes} orientation='orthogonal' width='{width}' height='{height}' \
         tilewidth='10' tileheight='10'>{body}</map>"
    )
}

fn layer(name: &str, tiles: &str) -> String {
    format!("<layer name='{name}'><data encoding='csv'>{tiles}</data></layer>")
}

/// A tileset from 1, with what is in each `<tile>` in turn.
fn tileset(tiles: &[&str]) -> String {
    let tiles = tiles.iter().enumerate().map(|(id, body)| format!("<tile id='{id}'>{body}</tile>"));
    let tiles = tiles.collect::<Vec<_>>().concat();
    format!("<tileset firstgid='1' name='set' tilewidth='10' tileheight='10'>{tiles}</tileset>")
}

fn property(name: &str, value: &str) -> String {
    format!("<properties><property name='{name}' value='{value}'/></properties>")
}

/// A word for each row: `.` open, `#` blocked, `_` empty, a digit for a cost, and for a terrain
/// its initial.
fn picture(map: &TiledMap) -> String {
    let symbol = |ground| match ground {
        Ground::Empty => '_',
        Ground::Open => '.',
        Ground::Blocked => '#',
        Ground::Costing { thousandths } => char::from_digit(thousandths / 1000, 10).unwrap(),
        Ground::Terrain(index) => map.terrains[index].chars().next().unwrap(),
    };
    let symbols: Vec<_> = map.painting.grounds().map(symbol).collect();
    let rows = symbols.chunks(map.map.bounds.size[0] as usize).map(String::from_iter);
    rows.collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn check(text: &str, expected: &str) {
    assert_eq!(picture(&open(&[("map.tmx", text)]).unwrap()), expected);
}
