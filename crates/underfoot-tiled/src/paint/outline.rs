//! An object's shape, as points among the map's pixels.

use std::f64::consts::FRAC_PI_2;

use underfoot_core::vector::Vector2;

use crate::geometry::Orientation;
use crate::model::{Map, Object, Shape};

/// How many straight pieces stand for a quarter of an ellipse.
const PIECES_PER_QUARTER: u8 = 12;

pub(super) struct Outline {
    pub(super) points: Vec<Vector2>,
    pub(super) is_closed: bool,
}

impl Outline {
    /// An object's own shape, from its position and before it is turned.
    fn of(object: &Object) -> Self {
        let half = object.size * 0.5;
        let (points, is_closed) = match &object.shape {
            Shape::Rectangle | Shape::Tile { .. } => (rectangle(object.size), true),
            Shape::Ellipse => (rounded(half, half), true),
            Shape::Capsule => (rounded(half, Vector2::both(half.x.min(half.z))), true),
            Shape::Point | Shape::Text => (Vec::new(), false),
            Shape::Polygon(points) => (points.clone(), true),
            Shape::Polyline(points) => (points.clone(), false),
        };
        Self { points, is_closed }
    }

    fn map(mut self, change: impl Fn(Vector2) -> Vector2) -> Self {
        self.points.iter_mut().for_each(|point| *point = change(*point));
        self
    }
}

/// The outlines of an object in a layer that is drawn `offset` from its place. Those of a tile
/// object are its tile's collision shapes, or else its whole picture.
pub(super) fn outlines(map: &Map, object: &Object, offset: Vector2) -> Vec<Outline> {
    // Tiled turns an object on the screen, in an isometric map too.
    let turn = turning(object);
    let place = |on_screen| object.position + map.geometry.step_on_map(turn(on_screen) + offset);
    let Shape::Tile { tile, flipped } = object.shape else {
        return vec![Outline::of(object).map(|point| place(map.geometry.step_on_screen(point)))];
    };
    let (set, tile) = (&map.tilesets.all[tile.set], map.tilesets.tile(tile));
    let natural = tile.and_then(|tile| tile.size).unwrap_or(set.tile_size);
    let natural = Vector2::new(natural.x.max(1.0), natural.z.max(1.0));
    let size = if object.size == Vector2::default() { natural } else { object.size };
    let is_isometric = map.geometry.orientation == Orientation::Isometric;
    let anchor = set.anchor.unwrap_or(Vector2::new(if is_isometric { 0.5 } else { 0.0 }, 1.0));
    let on_screen = |in_tile: Vector2| {
        let x = if flipped[0] { natural.x - in_tile.x } else { in_tile.x } + set.offset.x;
        let y = if flipped[1] { natural.z - in_tile.z } else { in_tile.z } + set.offset.z;
        Vector2::new((x / natural.x - anchor.x) * size.x, (y / natural.z - anchor.z) * size.z)
    };
    let picture = [Object { size: natural, ..Object::default() }];
    let shapes = tile.map(|tile| tile.shapes.as_slice()).filter(|shapes| !shapes.is_empty());
    let outline = |shape: &Object| {
        let turn = turning(shape);
        Outline::of(shape).map(|point| place(on_screen(shape.position + turn(point))))
    };
    shapes.unwrap_or(&picture).iter().map(outline).collect()
}

fn turning(object: &Object) -> impl Fn(Vector2) -> Vector2 + use<> {
    let Vector2 { x: cosine, z: sine } = Vector2::at_angle(object.degrees.to_radians());
    move |it| Vector2::new(it.x * cosine - it.z * sine, it.x * sine + it.z * cosine)
}

fn rectangle(size: Vector2) -> Vec<Vector2> {
    vec![Vector2::default(), Vector2::new(size.x, 0.0), size, Vector2::new(0.0, size.z)]
}

/// A rectangle from 0 to twice `half`, whose corners are quarters of an ellipse.
fn rounded(half: Vector2, radius: Vector2) -> Vec<Vector2> {
    let mut points = Vec::new();
    for (quarter, [x, y]) in (0_u8..).zip([[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]]) {
        let centre = half + Vector2::new((half.x - radius.x) * x, (half.z - radius.z) * y);
        points.extend((0..=PIECES_PER_QUARTER).map(|piece| {
            let quarters = f64::from(quarter) + f64::from(piece) / f64::from(PIECES_PER_QUARTER);
            let way = Vector2::at_angle(quarters * FRAC_PI_2);
            centre + Vector2::new(way.x * radius.x, way.z * radius.z)
        }));
    }
    points
}
