//! Tilesets, with their tiles' collision shapes and Wang terrains.

use std::ops::Range;
use std::path::Path;

use underfoot_core::vector::Vector2;

use super::{Error, Reader, vector};
use crate::model::{Label, Object, Shape, Tile, TileId, Tileset};
use crate::syntax::{Element, Fault};

/// How many edges and corners a Wang tile has. They alternate, from the top edge.
const WANG_SLOTS: usize = 8;

impl Reader<'_> {
    /// Reads the tileset that an element of the file `from` holds or names, and gives its index.
    pub(super) fn tileset(&mut self, element: &Element, from: &Path) -> Result<usize, Error> {
        // The tiles of automapping rules are inside the editor, and in no file.
        let is_built_in = |name: &&str| name.starts_with(":/") || name.starts_with("qrc:");
        let next = self.tilesets.all.len();
        let Some(name) = element.given("source").filter(|name| !is_built_in(name)) else {
            self.tilesets.all.push(tileset(element)?);
            return Ok(next);
        };
        let [path, canonical] = self.locate(name, element, from)?;
        let index = *self.tileset_files.entry(canonical).or_insert(next);
        if index == next {
            let read = self.read_file(&path, "tileset", element, |_, root| {
                root.given("tilewidth").ok_or_else(|| root.fault("this is not a Tiled tileset"))?;
                Ok(tileset(root)?)
            })?;
            self.tilesets.all.push(read);
        }
        Ok(index)
    }
}

fn tileset(element: &Element) -> Result<Tileset, Fault> {
    let offset = element.child("tileoffset").map(|it| vector(it, ["x", "y"], Vector2::default()));
    let mut set = Tileset {
        name: element.attribute("name").unwrap_or_default().to_owned(),
        tile_size: vector(element, ["tilewidth", "tileheight"], Vector2::default())?,
        offset: offset.transpose()?.unwrap_or_default(),
        anchor: element.given("objectalignment").and_then(anchor),
        ..Tileset::default()
    };
    // Before Tiled 1.5 a tileset had one list of terrains, and each tile named four of them.
    let terrains = set.add_wang(element.all("terrain"));
    for entry in element.all("tile") {
        let tile = set.tiles.entry(entry.required("id")?).or_default();
        describe(tile, entry)?;
        let corners = entry.attribute("terrain").into_iter().flat_map(indices).take(4);
        tile.add_commonest(corners.map(|index| terrains.clone().nth(index?)));
    }
    element.all("wangset").try_for_each(|wang_set| set.add_wang_set(wang_set))?;
    Ok(set)
}

fn describe(tile: &mut Tile, entry: &Element) -> Result<(), Fault> {
    tile.label = std::mem::take(&mut tile.label).with(entry);
    let image = match entry.child("image") {
        Some(image) => vector(image, ["width", "height"], Vector2::default())?,
        None => vector(entry, ["imagewidth", "imageheight"], Vector2::default())?,
    };
    let size = vector(entry, ["width", "height"], image)?;
    tile.size = tile.size.or((size.x > 0.0 && size.z > 0.0).then_some(size));
    for object in entry.all("objectgroup").flat_map(|group| group.all("object")) {
        let object = Object::default().with(object, |local| TileId { set: 0, local })?;
        if !matches!(object.shape, Shape::Point | Shape::Text) {
            tile.shapes.push(object);
        }
    }
    Ok(())
}

fn anchor(alignment: &str) -> Option<Vector2> {
    let share = |[first, last]: [&str; 2]| match alignment {
        _ if alignment.contains(first) => 0.0,
        _ if alignment.contains(last) => 1.0,
        _ => 0.5,
    };
    let anchor = Vector2::new(share(["left", "right"]), share(["top", "bottom"]));
    (alignment != "unspecified").then_some(anchor)
}

/// The entries of a list such as `0,,2,-1`, with `None` for each that is not an index.
fn indices(list: &str) -> impl Iterator<Item = Option<usize>> {
    list.split(',').map(|entry| entry.trim().parse().ok())
}

impl Tileset {
    fn add_wang<'a>(&mut self, terrains: impl Iterator<Item = &'a Element>) -> Range<usize> {
        let first = self.wang.len();
        self.wang.extend(terrains.map(Label::of));
        first..self.wang.len()
    }

    fn add_wang_set(&mut self, set: &Element) -> Result<(), Fault> {
        // Before Tiled 1.5 edges and corners each had a list, and a Wang id was a hex number.
        let [both, edges, corners] = ["wangcolor", "wangedgecolor", "wangcornercolor"]
            .map(|name| self.add_wang(set.all(name)));
        let lists = if both.is_empty() { [edges, corners] } else { [both.clone(), both] };
        for entry in set.all("wangtile") {
            let id = entry.attribute("wangid").unwrap_or_default();
            let colours: Vec<_> = match id.strip_prefix("0x") {
                Some(digits) => digits.chars().rev().take(WANG_SLOTS).map(hex_digit).collect(),
                None => indices(id).take(WANG_SLOTS).collect(),
            };
            // Colours count from 1.
            let terrain = |(slot, colour): (usize, Option<usize>)| {
                lists[slot % 2].clone().nth(colour?.checked_sub(1)?)
            };
            let tile = self.tiles.entry(entry.required("tileid")?).or_default();
            tile.add_commonest(colours.into_iter().enumerate().map(terrain));
        }
        Ok(())
    }
}

fn hex_digit(digit: char) -> Option<usize> {
    digit.to_digit(16).map(|value| value as usize)
}

impl Tile {
    /// Adds the Wang terrains that are on most of its edges and corners.
    fn add_commonest(&mut self, slots: impl Iterator<Item = Option<usize>>) {
        let mut slots: Vec<_> = slots.flatten().collect();
        slots.sort_unstable();
        let runs = || slots.chunk_by(PartialEq::eq);
        let most = runs().map(<[_]>::len).max();
        self.wang.extend(runs().filter(|run| Some(run.len()) == most).map(|run| run[0]));
    }
}
