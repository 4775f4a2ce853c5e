//! The roads, rivers, bridges and lakes of a map's file.

use std::f64::consts::TAU;

use underfoot_core::LoadError;
use underfoot_core::vector::Vector2;

use super::json::{Limits, Object, Value};
use crate::model::buckets::{Layout, MAX_ENTRIES};
use crate::model::coordinates::{Frame, WorldPoint};
use crate::model::feature::{Feature, FeatureShape, Lake, Shore, Strip, StripKind};

/// In metres.
const WIDTH: Limits = 0.0..=500.0;
const LAKE_SIDE: Limits = 0.0..=10_000.0;
/// The most points that all the features may have between them. A lake counts as one.
const MAX_POINTS: usize = 50_000;

/// The shapes of a lake.
pub(super) const SHORES: &[(&[&str], Shore)] =
    &[(&["natural"], Shore::Natural), (&["round"], Shore::Round), (&["basin"], Shore::Basin)];

/// Every feature. The roads come first, so each has the number that it has in `roads`.
pub(super) fn read(root: &Object, frame: &Frame) -> Result<Vec<Feature>, LoadError> {
    let (mut features, mut load) = (Vec::new(), IndexUsage::new(frame));
    for (list, way) in
        [("roads", StripKind::Road), ("rivers", StripKind::River), ("bridges", StripKind::Bridge)]
    {
        for entry in root.list(list)? {
            let feature = Feature::strip(entry.key(), strip(&entry, way, frame)?);
            features.push(load.admit(&entry, feature)?);
        }
    }
    for (entry, lake) in lakes(root, frame)? {
        let feature = Feature { name: entry.key().to_owned(), form: FeatureShape::Lake(lake) };
        features.push(load.admit(&entry, feature)?);
    }
    Ok(features)
}

/// What the features so far would ask of the map's index, counted before any of it is allocated.
struct IndexUsage {
    layout: Layout,
    points: usize,
    entries: usize,
}

impl IndexUsage {
    fn new(frame: &Frame) -> Self {
        Self { layout: Layout::new(frame), points: 0, entries: 0 }
    }

    fn admit(&mut self, entry: &Object, feature: Feature) -> Result<Feature, LoadError> {
        let refuse = |excess: String| {
            let message = format!("with `{}`, the roads and the water {excess}", entry.key());
            Err(entry.value.fault("limit", message).into())
        };
        self.points += match &feature.form {
            FeatureShape::Strip(strip) => strip.points.len(),
            FeatureShape::Lake(_) => 1,
        };
        if self.points > MAX_POINTS {
            return refuse(format!("have more than {MAX_POINTS} points"));
        }
        let side = self.layout.side();
        for (_, bounds) in feature.boxes(side) {
            self.entries += self.layout.entries(bounds);
            if self.entries > MAX_ENTRIES {
                return refuse(format!("cover more than {MAX_ENTRIES} squares of {side:.0} m"));
            }
        }
        Ok(feature)
    }
}

fn strip(entry: &Object, way: StripKind, frame: &Frame) -> Result<Strip, LoadError> {
    let points = match way {
        StripKind::Road => course(entry)?,
        StripKind::River => river_course(entry)?,
        StripKind::Bridge => {
            let ends = entry.get("start").into_iter().chain(entry.get("end"));
            ends.map(|end| end.pair()).collect::<Result<_, _>>()?
        }
    };
    let points: Vec<WorldPoint> = points.into_iter().map(|point| frame.read(point)).collect();
    Ok(Strip::new(way, &points, width(entry, way)?))
}

pub(super) fn width(entry: &Object, way: StripKind) -> Result<f64, LoadError> {
    Ok(entry.within("width", WIDTH)?.unwrap_or(match way {
        StripKind::Road => 3.0,
        StripKind::River => 2.0,
        StripKind::Bridge => 8.0,
    }))
}

/// Its `start`, `waypoints` and `end`, as authored.
pub(super) fn course(entry: &Object) -> Result<Vec<[f64; 2]>, LoadError> {
    written_course(entry)?.iter().map(Value::pair).collect()
}

pub(super) fn written_course<'a>(entry: &Object<'a>) -> Result<Vec<Value<'a>>, LoadError> {
    let waypoints = entry.items("waypoints")?;
    Ok(entry.get("start").into_iter().chain(waypoints).chain(entry.get("end")).collect())
}

/// The points of a river, as authored.
pub(super) fn river_course(river: &Object) -> Result<Vec<[f64; 2]>, LoadError> {
    if river.word("shape")? == "ring" { ring(river) } else { course(river) }
}

/// The closed loop of a ring river, as if each of its points were authored. One with no
/// size has none.
fn ring(river: &Object) -> Result<Vec<[f64; 2]>, LoadError> {
    let [x, z] = river.position()?;
    let radius = river.number("radius")?.unwrap_or(0.0);
    let radius_z = river.number("radius_z")?.unwrap_or(radius);
    if radius.min(radius_z) <= 0.0 {
        return Ok(Vec::new());
    }
    let segments = river.number("segments")?.unwrap_or(48.0).clamp(12.0, 256.0) as u32;
    let point = |step: u32| {
        let unit = Vector2::at_angle(TAU * f64::from(step % segments) / f64::from(segments));
        [x + radius * unit.x, z + radius_z * unit.z]
    };
    Ok((0..=segments).map(point).collect())
}

/// The lakes among the `terrain`, and then the `lakes`.
pub(super) fn lakes<'a>(
    root: &Object<'a>,
    frame: &Frame,
) -> Result<Vec<(Object<'a>, Lake)>, LoadError> {
    let mut lakes = Vec::new();
    for (list, usual_radius) in [("terrain", 5.0), ("lakes", 4.0)] {
        for entry in root.list(list)? {
            if list == "terrain" && entry.word("type")? != "lake" {
                continue;
            }
            let given = |field| {
                Ok::<_, LoadError>(entry.within(field, LAKE_SIDE)?.filter(|&size| size > 0.0))
            };
            let across = 2.0 * given("radius")?.unwrap_or(usual_radius);
            let (width, depth) =
                (given("width")?.unwrap_or(across), given("depth")?.unwrap_or(across));
            let radians = entry.number("rotation")?.unwrap_or(0.0).to_radians();
            let mut lake = Lake::new(frame.read(entry.position()?), width, depth, radians);
            let shape = entry.word("shape")?;
            let named = SHORES.iter().find(|(spellings, _)| spellings.contains(&shape.as_str()));
            lake.shore = named.map_or(Shore::Natural, |(_, shore)| *shore);
            lakes.push((entry, lake));
        }
    }
    Ok(lakes)
}
