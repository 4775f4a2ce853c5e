//! Objects, and the templates that they start from.

use std::path::Path;

use underfoot_core::vector::Vector2;

use super::{Error, Reader, vector};
use crate::model::{Object, Shape, TileId, WITHOUT_FLIPS};
use crate::syntax::{Element, Fault, finite};

/// The bits of a global id that flip a tile left to right, and top to bottom.
const FLIPS: [u32; 2] = [1 << 31, 1 << 30];

impl Reader<'_> {
    /// An object of the map at `path`.
    pub(super) fn object(&mut self, element: &Element, path: &Path) -> Result<Object, Error> {
        let template = element.given("template").map(|name| self.template(name, element, path));
        let template = template.transpose()?.unwrap_or_default();
        Ok(template.with(element, |global| self.tilesets.resolve(global))?)
    }

    fn template(&mut self, name: &str, by: &Element, from: &Path) -> Result<Object, Error> {
        let [path, canonical] = self.locate(name, by, from)?;
        if !self.templates.contains_key(&canonical) {
            let template = self.read_file(&path, "template", by, |reader, root| {
                let object = root.child("object");
                let object = object.ok_or_else(|| root.fault("the template has no object"))?;
                // Its `gid` counts in a tileset of its own.
                let (set, first) = match root.child("tileset") {
                    Some(set) => (reader.tileset(set, &path)?, set.required("firstgid")?),
                    None => (0, 0),
                };
                let tile = |global: u32| TileId { set, local: global.saturating_sub(first) };
                Ok(Object::default().with(object, tile)?)
            })?;
            self.templates.insert(canonical.clone(), template);
        }
        self.spend(self.templates[&canonical].bytes(), by)?;
        Ok(self.templates[&canonical].clone())
    }
}

impl Object {
    /// Takes what an element gives, and keeps the rest.
    pub(super) fn with(
        self,
        element: &Element,
        tile_of: impl Fn(u32) -> TileId,
    ) -> Result<Self, Fault> {
        Ok(Self {
            label: self.label.with(element),
            position: vector(element, ["x", "y"], self.position)?,
            size: vector(element, ["width", "height"], self.size)?,
            degrees: element.number("rotation")?.unwrap_or(self.degrees),
            shape: shape(element, tile_of)?.unwrap_or(self.shape),
        })
    }

    /// About how much memory a copy takes.
    fn bytes(&self) -> u64 {
        let points = match &self.shape {
            Shape::Polygon(points) | Shape::Polyline(points) => size_of_val(points.as_slice()),
            _ => 0,
        };
        let properties = self.label.properties.iter();
        let texts =
            properties.flat_map(<[_; 2]>::from).chain([&self.label.name, &self.label.class]);
        (points + texts.map(|text| size_of::<String>() + text.len()).sum::<usize>()) as u64
    }
}

fn shape(object: &Element, tile_of: impl Fn(u32) -> TileId) -> Result<Option<Shape>, Fault> {
    if let Some(global) = object.integer::<i64>("gid")?.filter(|&global| global != 0) {
        let flipped = FLIPS.map(|bit| global as u32 & bit != 0);
        return Ok(Some(Shape::Tile { tile: tile_of(global as u32 & WITHOUT_FLIPS), flipped }));
    }
    if let Some(polygon) = object.child("polygon") {
        return Ok(Some(Shape::Polygon(points(polygon)?)));
    }
    if let Some(polyline) = object.child("polyline") {
        return Ok(Some(Shape::Polyline(points(polyline)?)));
    }
    let plain = [
        ("ellipse", Shape::Ellipse),
        ("capsule", Shape::Capsule),
        ("point", Shape::Point),
        ("text", Shape::Text),
    ];
    let is_given = |name| object.is_true(name) || object.child(name).is_some();
    Ok(plain.into_iter().find(|(name, _)| is_given(name)).map(|(_, shape)| shape))
}

/// XML has the points in one attribute, and JSON has an object for each.
fn points(list: &Element) -> Result<Vec<Vector2>, Fault> {
    let pair = |text: &str| {
        let point = text.split_once(',').and_then(|(x, y)| finite(x).zip(finite(y)));
        let (x, y) = point.ok_or_else(|| list.fault(format!("`{text:.40}` is not a point")))?;
        Ok(Vector2::new(x, y))
    };
    let pairs = list.attribute("points").unwrap_or_default().split_whitespace().map(pair);
    let objects = list.all("point").map(|point| vector(point, ["x", "y"], Vector2::default()));
    pairs.chain(objects).collect()
}
