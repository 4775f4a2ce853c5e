//! Pictures of worlds. One [`Draw`] serves PNG files, SVG files and a viewer's tiles.
//!
//! A world draws shapes on a [`Canvas`]. Each image format is a file here that encodes a canvas.
//!
//! Outside the stable API.

mod canvas;
mod footer;
mod geometry;
#[cfg(feature = "render")]
mod png;
#[cfg(feature = "render")]
mod svg;
#[cfg(feature = "render")]
mod tile;
mod triangles;
mod trip;

use std::collections::BTreeSet;

pub use canvas::{Canvas, Colour, Style};
pub use geometry::{Point, Rect};
use serde_json::Value;
pub use triangles::Triangles;
pub use trip::{Outlook, Trip};

use crate::interrupt::Interrupt;
use crate::kind::Options;

/// A world that can be drawn on a plane whose x runs right and whose y runs down.
pub trait Draw {
    /// The parts of the picture that can be switched on and off, from the bottom up.
    fn layers(&self) -> &'static [Layer];

    /// The part of the plane that holds the whole world.
    fn bounds(&self) -> Rect;

    /// Where the middle of a place lies on the plane; `None` if it is no place of this world.
    fn project(&self, place: &[f64]) -> Option<Point>;

    /// The place that the view shows at a point.
    fn place_at(&self, point: Point, view: &View) -> Option<Vec<f64>>;

    /// Draws the canvas's area. The time taken must depend on the size of the canvas, not of the
    /// world.
    fn draw(&self, view: &View, canvas: &mut Canvas);

    /// Draws the answer of a `route` call over the world. By default, a line through its `path`.
    fn draw_route(&self, answer: &Value, canvas: &mut Canvas) {
        canvas.route(&project_path(self, answer));
    }

    /// What an agent will do under the order that it has; `None` if there is no such agent.
    fn trip(&self, _id: u64, _interrupt: &Interrupt) -> Option<Trip> {
        Some(Trip { outlook: Outlook::Untold, ..Trip::default() })
    }

    /// Adds the triangles over an area, if the world has three dimensions.
    fn draw_triangles(&self, _view: &View, _triangles: &mut Triangles) {}
}

/// A part of a picture.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Layer {
    /// Its name in `--layers`.
    pub name: &'static str,
    /// Whether it is drawn when no layers are named.
    pub shown: bool,
}

/// What a picture should show.
#[derive(Clone, Debug, Default)]
pub struct View {
    /// The layers to draw; `None` for the usual ones.
    pub layers: Option<BTreeSet<String>>,
    /// Whose view of the world this is.
    pub profile: Option<String>,
    /// Where that traveller starts, when the picture is of a route.
    pub from: Option<Vec<f64>>,
    /// The values of the kind's own flags.
    pub options: Options,
    /// Raised once nobody waits for the picture, which may then be left incomplete.
    pub interrupt: Interrupt,
}

impl View {
    /// Whether a layer is to be drawn.
    pub fn shows(&self, layer: &Layer) -> bool {
        self.layers.as_ref().map_or(layer.shown, |names| names.contains(layer.name))
    }
}

/// Where the places in the `path` of a `route` answer lie on the plane.
pub fn project_path(world: &(impl Draw + ?Sized), answer: &Value) -> Vec<Point> {
    let places = answer["path"].as_array().into_iter().flatten();
    places.filter_map(|place| world.project(&numbers(place)?)).collect()
}

fn numbers(place: &Value) -> Option<Vec<f64>> {
    place.as_array()?.iter().map(Value::as_f64).collect()
}
