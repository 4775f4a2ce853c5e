//! Roads and water: what bodies must keep out of.

use underfoot_core::vector::Vector2;

use crate::model::coordinates::WorldPoint;
use crate::model::geometry::{Bounds, Rectangle};

/// Points closer than this, in metres, are one point.
pub(crate) const SAME_POINT: f64 = 0.01;

/// A road, a river, a bridge or a lake.
#[derive(Clone, Debug, PartialEq)]
pub struct Feature {
    pub(crate) name: String,
    pub(crate) form: FeatureShape,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum FeatureShape {
    Strip(Strip),
    Lake(Lake),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StripKind {
    Road,
    River,
    Bridge,
}

/// Everything within half a width of a line.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Strip {
    pub(crate) way: StripKind,
    pub(crate) points: Vec<WorldPoint>,
    pub(crate) width: f64,
    /// A bridge's deck, if its game has fitted it to the river. The surface then has its cells.
    pub(crate) deck: Option<Rectangle>,
}

impl Strip {
    pub(crate) fn new(way: StripKind, points: &[WorldPoint], width: f64) -> Self {
        let mut points = points.to_vec();
        points.dedup_by(|point, earlier| point.distance(*earlier) <= SAME_POINT);
        Self { way, points, width, deck: None }
    }

    pub(crate) fn segments(&self) -> impl Iterator<Item = [WorldPoint; 2]> {
        self.points.windows(2).map(|pair| [pair[0], pair[1]])
    }
}

impl Feature {
    /// A road through `points`, `width` metres wide.
    pub fn road(name: &str, points: &[WorldPoint], width: f64) -> Self {
        Self::strip(name, Strip::new(StripKind::Road, points, width))
    }

    /// A river through `points`, `width` metres wide.
    pub fn river(name: &str, points: &[WorldPoint], width: f64) -> Self {
        Self::strip(name, Strip::new(StripKind::River, points, width))
    }

    /// A bridge, which bodies keep off as they keep out of water.
    pub fn bridge(name: &str, start: WorldPoint, end: WorldPoint, width: f64) -> Self {
        Self::strip(name, Strip::new(StripKind::Bridge, &[start, end], width))
    }

    /// A lake: an ellipse of `width` by `depth` metres, turned by `radians`, with a wavy shore.
    pub fn lake(name: &str, centre: WorldPoint, width: f64, depth: f64, radians: f64) -> Self {
        let lake = Lake::new(centre, width, depth, radians);
        Self { name: name.to_owned(), form: FeatureShape::Lake(lake) }
    }

    /// What reports call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn strip(name: &str, strip: Strip) -> Self {
        Self { name: name.to_owned(), form: FeatureShape::Strip(strip) }
    }

    pub(crate) fn covers(&self, point: WorldPoint) -> bool {
        match &self.form {
            FeatureShape::Lake(lake) => lake.inset(point, 0.0) >= 0.0,
            FeatureShape::Strip(strip) => {
                let is_near = |[start, end]: [WorldPoint; 2]| {
                    Rectangle::along(start, end, 0.0).distance(point) <= strip.width / 2.0
                };
                strip.segments().any(is_near)
                    || strip.deck.is_some_and(|deck| deck.distance(point) <= 0.0)
            }
        }
    }

    /// Boxes that hold it between them, each with the number of its segment. The box round a long
    /// diagonal is mostly empty, so a segment is cut into lengths that suit buckets of `side` metres.
    pub(crate) fn boxes(&self, side: f64) -> Box<dyn Iterator<Item = (usize, Bounds)> + '_> {
        let strip = match &self.form {
            FeatureShape::Lake(lake) => return Box::new(std::iter::once((0, lake.bounds()))),
            FeatureShape::Strip(strip) => strip,
        };
        let length = 2.0 * side.max(strip.width);
        Box::new(strip.segments().enumerate().flat_map(move |(segment, [start, end])| {
            let count = (start.distance(end) / length).ceil().clamp(1.0, 512.0);
            let at = move |step: u32| start.mix(end, f64::from(step) / count);
            (0..count as u32).map(move |step| {
                (segment, Bounds::between(at(step), at(step + 1)).grown(strip.width / 2.0))
            })
        }))
    }

    pub(crate) fn as_strip(&self, way: StripKind) -> Option<&Strip> {
        match &self.form {
            FeatureShape::Strip(strip) if strip.way == way => Some(strip),
            _ => None,
        }
    }
}

/// How a lake's outline departs from its ellipse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shore {
    /// It waves in and out.
    Natural,
    /// It does not.
    Round,
    /// It nearly fills the box round the ellipse.
    Basin,
}

/// An ellipse, with a shore that may depart from it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lake {
    /// The box round the plain ellipse.
    pub(crate) frame: Rectangle,
    pub(crate) shore: Shore,
    phase: f64,
}

impl Lake {
    /// An upper bound on the wavy shore's distance from the centre, in radii of the ellipse.
    const FAR: f64 = 1.1;
    /// The same for a basin, which reaches that far only towards the corners of its box.
    const FAR_CORNER: f64 = 1.4;
    /// How many times faster than a body moves its [`depth`](Self::depth) can change.
    pub(crate) const STEEPEST: f64 = 1.6;

    pub(crate) fn new(centre: WorldPoint, width: f64, depth: f64, radians: f64) -> Self {
        let (half, axis) = (Vector2::new(width, depth) * 0.5, Vector2::at_angle(radians));
        let phase = 0.071 * centre.x + 0.113 * centre.z;
        Self { frame: Rectangle { centre, half, axis }, shore: Shore::Natural, phase }
    }

    /// How far inside the shore a point is, in radii, after `padding` metres are added to each.
    pub(crate) fn inset(&self, point: WorldPoint, padding: f64) -> f64 {
        let (local, radii) = (self.frame.local(point), self.frame.half + Vector2::both(padding));
        let scaled = Vector2::new(local.x / radii.x, local.z / radii.z);
        let far = if self.shore == Shore::Basin { Self::FAR_CORNER } else { Self::FAR };
        match scaled.length() {
            radius if radius > far => f64::NEG_INFINITY,
            radius => self.radius(libm::atan2(scaled.z, scaled.x)) - radius,
        }
    }

    /// About how many metres of a footprint are in the water.
    pub(crate) fn depth(&self, shape: &Rectangle) -> f64 {
        let insets = shape.lattice().map(|point| self.inset(point, 0.0));
        insets.fold(f64::NEG_INFINITY, f64::max) * self.frame.half.x.min(self.frame.half.z)
    }

    pub(crate) fn bounds(&self) -> Bounds {
        Rectangle { half: self.frame.half * Self::FAR, ..self.frame }.bounds()
    }

    pub(crate) fn outline(&self) -> impl Iterator<Item = WorldPoint> {
        (0..120).map(|step| {
            let angle = f64::from(step * 3).to_radians();
            let (unit, radii) = (Vector2::at_angle(angle) * self.radius(angle), self.frame.half);
            self.frame.world(Vector2::new(unit.x * radii.x, unit.z * radii.z))
        })
    }

    /// How far out the shore is at some angle, in radii of the ellipse.
    fn radius(&self, angle: f64) -> f64 {
        match self.shore {
            Shore::Natural => {
                1.0 + 0.055 * libm::sin(3.0 * angle + self.phase)
                    + 0.025 * libm::sin(7.0 * angle - 1.7 * self.phase)
            }
            Shore::Round => 1.0,
            Shore::Basin => {
                let Vector2 { x, z } = Vector2::at_angle(angle);
                libm::pow(libm::pow(x.abs(), 12.0) + libm::pow(z.abs(), 12.0), -1.0 / 12.0)
            }
        }
    }
}
