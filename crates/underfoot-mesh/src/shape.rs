//! Upright boxes and cylinders: the shapes of obstacles and of marked volumes.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use underfoot_core::canonical;
use underfoot_core::vector::{Vector, Vector2};

use crate::level::FARTHEST;
use crate::refusal::{Refusal, place, within};

/// An upright box or cylinder. In plan it is every point within `radius` of a rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Shape {
    /// The middle of its base.
    pub at: [f64; 3],
    /// Its extent along x, y and z before it is turned. A cylinder has only a height.
    pub size: [f64; 3],
    /// A cylinder's radius; 0 for a box.
    pub radius: f64,
    /// How far it is turned, in degrees clockwise as seen from above.
    pub heading: f64,
}
canonical!(Shape { at, size, radius, heading });

impl Shape {
    /// A box that stands on `at`.
    pub fn cuboid(at: [f64; 3], size: [f64; 3]) -> Self {
        Self { at, size, radius: 0.0, heading: 0.0 }
    }

    /// A cylinder that stands on `at`.
    pub fn cylinder(at: [f64; 3], radius: f64, height: f64) -> Self {
        Self { at, size: [0.0, height, 0.0], radius, heading: 0.0 }
    }

    /// This shape, turned clockwise as seen from above.
    #[must_use]
    pub fn turned(self, degrees: f64) -> Self {
        Self { heading: degrees, ..self }
    }

    /// Reads the keys that a manifest and the protocol give a shape by.
    pub(crate) fn from_keys(
        at: [f64; 3],
        size: Option<[f64; 3]>,
        [radius, height]: [Option<f64>; 2],
        heading: f64,
    ) -> Result<Self, Refusal> {
        let shape = match (size, radius, height) {
            (Some(size), None, None) => Self::cuboid(at, size).turned(heading),
            (None, Some(radius), Some(height)) => {
                within("height", height, 0.0..=FARTHEST)?;
                Self::cylinder(at, radius, height)
            }
            _ => {
                let problem = "give `size` for a box, or `radius` and `height` for a cylinder";
                return Err(Refusal::invalid("size", problem));
            }
        };
        shape.validate().map(|()| shape)
    }

    pub(crate) fn validate(&self) -> Result<(), Refusal> {
        place("at", self.at)?;
        self.size.iter().try_for_each(|&side| within("size", side, 0.0..=FARTHEST))?;
        within("radius", self.radius, 0.0..=FARTHEST)?;
        within("heading", self.heading, -FARTHEST..=FARTHEST)
    }
}

/// A shape with its turn worked out, for many tests.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Prism {
    centre: Vector2,
    axis: Vector2,
    half: Vector2,
    radius: f64,
    pub bottom: f64,
    pub top: f64,
}

impl From<&Shape> for Prism {
    fn from(&Shape { at: [x, y, z], size, radius, heading }: &Shape) -> Self {
        let (centre, axis) = (Vector2::new(x, z), Vector2::at_angle(heading.to_radians()));
        let half = Vector2::new(size[0], size[2]) * 0.5;
        Self { centre, axis, half, radius, bottom: y, top: y + size[1] }
    }
}

impl Prism {
    fn local(&self, place: Vector) -> Vector2 {
        let offset = Vector2::new(place.x, place.z) - self.centre;
        Vector2::new(offset.dot(self.axis), offset.dot(self.axis.across()))
    }

    /// Whether a place is within `margin` of it in plan.
    pub(crate) fn covers(&self, place: Vector, margin: f64) -> bool {
        let local = self.local(place);
        let beyond = Vector2::new(local.x.abs(), local.z.abs()) - self.half;
        let reach = self.radius + margin;
        Vector2::new(beyond.x.max(0.0), beyond.z.max(0.0)).length_squared() <= reach * reach
    }

    /// The least and the greatest corner of the box round it, with a margin in plan.
    pub(crate) fn bounds(&self, margin: f64) -> [Vector; 2] {
        let (along, across) = (self.axis.x.abs(), self.axis.z.abs());
        let x = along * self.half.x + across * self.half.z + self.radius + margin;
        let z = across * self.half.x + along * self.half.z + self.radius + margin;
        let Vector2 { x: east, z: south } = self.centre;
        [Vector::new(east - x, self.bottom, south - z), Vector::new(east + x, self.top, south + z)]
    }

    /// The share of a segment at which it first meets the shape, grown by `margin` in plan.
    pub(crate) fn entry(&self, from: Vector, to: Vector, margin: f64) -> Option<f64> {
        let (start, run) = (self.local(from), self.local(to) - self.local(from));
        let reach = self.radius + margin;
        let slab = |start: f64, run: f64, low: f64, high: f64| {
            if run == 0.0 {
                return if (low..=high).contains(&start) { [0.0, 1.0] } else { [1.0, 0.0] };
            }
            let (a, b) = ((low - start) / run, (high - start) / run);
            [a.min(b), a.max(b)]
        };
        let mut spans = [
            slab(from.y, to.y - from.y, self.bottom, self.top),
            slab(start.x, run.x, -self.half.x - reach, self.half.x + reach),
            slab(start.z, run.z, -self.half.z - reach, self.half.z + reach),
            [0.0, 1.0],
        ];
        if self.half == Vector2::default() && run != Vector2::default() {
            let middle = -start.dot(run) / run.length_squared();
            let inside = reach * reach - (start + run * middle).length_squared();
            if inside < 0.0 {
                return None;
            }
            let half_chord = (inside / run.length_squared()).sqrt();
            spans[1] = [middle - half_chord, middle + half_chord];
        }
        let [enters, leaves] = spans.iter().fold(spans[3], |a, b| [a[0].max(b[0]), a[1].min(b[1])]);
        (enters <= leaves).then_some(enters)
    }

    /// Its outline in plan.
    pub(crate) fn outline(&self) -> Vec<Vector2> {
        let (count, first) = if self.radius > 0.0 { (24, 7.5_f64) } else { (4, 45.0) };
        let corner = |index: i32| {
            let way = Vector2::at_angle((first + f64::from(index * 360 / count)).to_radians());
            let local = Vector2::new(self.half.x.copysign(way.x), self.half.z.copysign(way.z))
                + way * self.radius;
            self.centre + self.axis * local.x + self.axis.across() * local.z
        };
        (0..count).map(corner).collect()
    }

    /// The same in plan, at every height.
    pub(crate) fn endless(self) -> Self {
        Self { bottom: f64::MIN, top: f64::MAX, ..self }
    }
}
