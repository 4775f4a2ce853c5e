//! What a world's [`Draw`] gives a viewer.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use axum::body::Bytes;
use axum::extract::State;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use underfoot_core::Interrupt;
use underfoot_core::api::{AgentId, CallError, parse_params};
use underfoot_core::draw::{Canvas, Draw, Point, Rect, Triangles, View};
use underfoot_core::kind::Options;

use super::answer::Answer;
use crate::service::Service;

/// The side of a tile, in CSS pixels.
const TILE_SIDE: usize = 256;
/// Pixels per unit of the plane.
const SCALES: RangeInclusive<f64> = 1e-6..=1e5;
const DENSITIES: RangeInclusive<usize> = 1..=3;
/// How far from the origin a viewer may look. Worlds turn coordinates into 32-bit integers.
const FURTHEST: f64 = 1e9;

/// A [`View`], as the page writes it.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ViewParams {
    layers: Option<BTreeSet<String>>,
    profile: Option<String>,
    from: Option<Vec<f64>>,
    options: BTreeMap<String, String>,
}

impl ViewParams {
    fn into_view(self, interrupt: &Interrupt) -> Result<View, CallError> {
        let Self { layers, profile, from, options: flags } = self;
        check_reach("from", from.iter().flatten().copied())?;
        let mut options = Options::default();
        for (flag, value) in flags {
            options.add(&flag, value);
        }
        Ok(View { layers, profile, from, options, interrupt: interrupt.clone() })
    }
}

fn check_reach(field: &str, numbers: impl IntoIterator<Item = f64>) -> Result<(), CallError> {
    if numbers.into_iter().all(|number| number.abs() <= FURTHEST) {
        return Ok(());
    }
    Err(CallError::invalid(field, format_args!("it must lie within ±{FURTHEST} on each axis")))
}

/// Draws on the pool that reads run on, and under their limits.
async fn picture<P: DeserializeOwned>(
    service: &Service,
    body: Bytes,
    draw: impl FnOnce(&dyn Draw, P, &Interrupt) -> Result<Value, CallError> + Send + 'static,
) -> Answer {
    let drawn = service.read(move |reader, interrupt| {
        let json = serde_json::from_slice(&body);
        let json = json.map_err(|cause| CallError::invalid(CallError::ALL_PARAMS, cause))?;
        draw(reader.picture(), parse_params(json)?, interrupt)
    });
    Answer(drawn.await.and_then(|(result, _)| result))
}

/// The world's `bounds` and `layers`.
pub(super) async fn plane(State(service): State<Service>, body: Bytes) -> Answer {
    picture(&service, body, |world, _: Value, _| {
        Ok(json!({"bounds": world.bounds(), "layers": world.layers(), "tile_side": TILE_SIDE}))
    })
    .await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TileParams {
    /// In tiles from the origin.
    at: [i32; 2],
    scale: f64,
    density: usize,
    #[serde(default)]
    view: ViewParams,
}

pub(super) async fn tile(State(service): State<Service>, body: Bytes) -> Answer {
    picture(&service, body, draw_tile).await
}

fn draw_tile(
    world: &dyn Draw,
    params: TileParams,
    interrupt: &Interrupt,
) -> Result<Value, CallError> {
    let TileParams { at, scale, density, view } = params;
    if !SCALES.contains(&scale) {
        return Err(CallError::invalid("scale", format_args!("it is not within {SCALES:?}")));
    }
    if !DENSITIES.contains(&density) {
        return Err(CallError::invalid("density", format_args!("it is not within {DENSITIES:?}")));
    }
    let side = TILE_SIDE as f64 / scale;
    let [x, y] = at.map(|index| f64::from(index) * side);
    check_reach("at", [x, y])?;
    let area = Rect { min: Point::new(x, y), max: Point::new(x + side, y + side) };
    let mut canvas = Canvas::tile(area, TILE_SIDE, density);
    if area.meets(world.bounds()) {
        world.draw(&view.into_view(interrupt)?, &mut canvas);
    }
    Ok(canvas.to_tile())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PlaceParams {
    at: [f64; 2],
    #[serde(default)]
    view: ViewParams,
}

/// The place that is shown at a point, or null.
pub(super) async fn place(State(service): State<Service>, body: Bytes) -> Answer {
    picture(&service, body, |world, PlaceParams { at: [x, y], view }, interrupt| {
        let (point, view) = (Point::new(x, y), view.into_view(interrupt)?);
        let is_inside = world.bounds().meets(Rect { min: point, max: point });
        Ok(json!(is_inside.then(|| world.place_at(point, &view))))
    })
    .await
}

/// The answer of a `route` call, as shapes.
pub(super) async fn route(State(service): State<Service>, body: Bytes) -> Answer {
    picture(&service, body, |world, answer: Value, _| {
        let mut canvas = Canvas::tile(world.bounds(), 1, 1);
        world.draw_route(&answer, &mut canvas);
        Ok(canvas.to_sketch())
    })
    .await
}

/// What an agent will do, or null if there is no such agent.
pub(super) async fn trip(State(service): State<Service>, body: Bytes) -> Answer {
    picture(&service, body, |world, AgentId { id }, interrupt| Ok(json!(world.trip(id, interrupt))))
        .await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TrianglesParams {
    min: [f64; 2],
    max: [f64; 2],
    #[serde(default)]
    view: ViewParams,
}

/// The triangles over an area of the plane.
pub(super) async fn triangles(State(service): State<Service>, body: Bytes) -> Answer {
    picture(&service, body, |world, TrianglesParams { min, max, view }, interrupt| {
        check_reach("min", min)?;
        check_reach("max", max)?;
        let [min, max] = [min, max].map(|[x, y]| Point::new(x, y));
        let mut triangles = Triangles::new(Rect { min, max });
        world.draw_triangles(&view.into_view(interrupt)?, &mut triangles);
        Ok(triangles.to_json())
    })
    .await
}

#[cfg(test)]
mod tests {
    use underfoot_space::{Settings, SpaceWorld};

    use super::*;

    fn draw(at: [i32; 2], scale: f64, density: usize) -> Result<Value, CallError> {
        let galaxy = SpaceWorld::new(Settings::default()).unwrap();
        draw_tile(
            &galaxy,
            TileParams { at, scale, density, view: ViewParams::default() },
            &Interrupt::default(),
        )
    }

    #[test]
    fn a_tile_has_its_image_and_its_legend() {
        let tile = draw([-1, 0], 16.0, 2).unwrap();
        assert!(tile["image"].as_str().unwrap().starts_with("data:image/png;base64,"));
        assert!(tile["legend"].as_array().unwrap().iter().any(|entry| entry["text"] == "planet"));
        assert_eq!(draw([1000, 0], 16.0, 1).unwrap()["legend"], json!([]));
    }

    #[test]
    fn a_tile_out_of_range_is_refused_by_its_field() {
        for (field, refused) in [
            ("scale", draw([0, 0], 0.0, 1)),
            ("density", draw([0, 0], 1.0, 100)),
            ("at", draw([i32::MAX, 0], 1.0, 1)),
        ] {
            assert!(refused.unwrap_err().message.starts_with(field));
        }
    }
}
