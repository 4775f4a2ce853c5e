//! Turned rectangles, and how deeply they meet each other, points and lines.

use underfoot_core::vector::Vector2;

use crate::model::coordinates::WorldPoint;

/// The greatest distance between the points at which a footprint is sampled, in metres.
const LATTICE_SPACING: f64 = 0.45;

/// An upright box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub(crate) min: WorldPoint,
    pub(crate) max: WorldPoint,
}

impl Bounds {
    pub(crate) fn at(point: WorldPoint) -> Self {
        Self { min: point, max: point }
    }

    pub(crate) fn between(start: WorldPoint, end: WorldPoint) -> Self {
        Self::at(start).joined(Self::at(end))
    }

    pub(crate) fn grown(self, margin: f64) -> Self {
        let margin = Vector2::both(margin);
        Self { min: self.min.moved(margin * -1.0), max: self.max.moved(margin) }
    }

    pub(crate) fn joined(self, other: Self) -> Self {
        Self {
            min: WorldPoint::new(self.min.x.min(other.min.x), self.min.z.min(other.min.z)),
            max: WorldPoint::new(self.max.x.max(other.max.x), self.max.z.max(other.max.z)),
        }
    }

    pub(crate) fn area(&self) -> f64 {
        (self.max.x - self.min.x) * (self.max.z - self.min.z)
    }

    pub(crate) fn meets(&self, other: &Self) -> bool {
        self.min.x <= other.max.x
            && other.min.x <= self.max.x
            && self.min.z <= other.max.z
            && other.min.z <= self.max.z
    }
}

/// A rectangle that may be turned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rectangle {
    pub(crate) centre: WorldPoint,
    pub(crate) half: Vector2,
    /// The unit vector along its own x.
    pub(crate) axis: Vector2,
}

impl Rectangle {
    pub(crate) fn upright(centre: WorldPoint, half: Vector2) -> Self {
        Self { centre, half, axis: Vector2::EAST }
    }

    /// The rectangle whose middle line runs from `start` to `end`.
    pub(crate) fn along(start: WorldPoint, end: WorldPoint, width: f64) -> Self {
        let run = start.towards(end);
        let length = run.length();
        let axis = if length > 0.0 { run * (1.0 / length) } else { Vector2::EAST };
        Self { centre: start.mix(end, 0.5), half: Vector2::new(length, width) * 0.5, axis }
    }

    /// How far it extends from its centre along a unit vector.
    pub(crate) fn reach(&self, direction: Vector2) -> f64 {
        self.half.x * direction.dot(self.axis).abs()
            + self.half.z * direction.dot(self.axis.across()).abs()
    }

    /// The half extents of the upright box round it.
    pub(crate) fn upright_half(&self) -> Vector2 {
        Vector2::new(self.reach(Vector2::EAST), self.reach(Vector2::EAST.across()))
    }

    pub(crate) fn bounds(&self) -> Bounds {
        let half = self.upright_half();
        Bounds { min: self.centre.moved(half * -1.0), max: self.centre.moved(half) }
    }

    /// A point in the rectangle's own axes.
    pub(crate) fn local(&self, point: WorldPoint) -> Vector2 {
        let offset = self.centre.towards(point);
        Vector2::new(offset.dot(self.axis), offset.dot(self.axis.across()))
    }

    pub(crate) fn world(&self, local: Vector2) -> WorldPoint {
        self.centre.moved(self.axis * local.x + self.axis.across() * local.z)
    }

    pub(crate) fn corners(&self) -> [WorldPoint; 4] {
        self.local_corners().map(|corner| self.world(corner))
    }

    /// The distance from its outline to a point: negative inside.
    pub(crate) fn distance(&self, point: WorldPoint) -> f64 {
        self.local_distance(self.local(point))
    }

    /// The least [`distance`](Self::distance) of any point of a segment.
    pub(crate) fn distance_to_segment(&self, start: WorldPoint, end: WorldPoint) -> f64 {
        let (start, end) = (self.local(start), self.local(end));
        let (run, half) = (end - start, self.half);
        let at_ends = self.local_distance(start).min(self.local_distance(end));
        // Inside, the distance is linear but for creases along the axes and from each corner.
        let on_axes = [-start.x / run.x, -start.z / run.z];
        let on_diagonals = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)].map(|(x, z)| {
            let normal = Vector2::new(x, -z);
            (half.x - half.z - start.dot(normal)) / run.dot(normal)
        });
        let creases = on_axes.into_iter().chain(on_diagonals).filter(|at| (0.0..1.0).contains(at));
        let least = creases.map(|at| self.local_distance(start + run * at)).fold(at_ends, f64::min);
        if least <= 0.0 {
            return least;
        }
        let from_corners =
            self.local_corners().map(|corner| corner.distance_to_segment(start, end));
        from_corners.into_iter().fold(least, f64::min)
    }

    /// Each axis along which two rectangles could part, with how far they overlap on it.
    pub(crate) fn overlaps(&self, other: &Self) -> [(Vector2, f64); 4] {
        let apart = self.centre.towards(other.centre);
        [self.axis, self.axis.across(), other.axis, other.axis.across()]
            .map(|axis| (axis, self.reach(axis) + other.reach(axis) - apart.dot(axis).abs()))
    }

    /// How far one rectangle must move to be out of the other: negative when they are apart.
    pub(crate) fn depth(&self, other: &Self) -> f64 {
        self.overlaps(other).into_iter().map(|(_, depth)| depth).fold(f64::INFINITY, f64::min)
    }

    /// How many points [`lattice`](Self::lattice) gives.
    pub(crate) fn lattice_size(&self) -> usize {
        let [columns, rows] = self.lattice_steps();
        (columns as usize + 1) * (rows as usize + 1)
    }

    /// Evenly spaced points from corner to corner.
    pub(crate) fn lattice(&self) -> impl Iterator<Item = WorldPoint> + use<> {
        let (shape, [columns, rows]) = (*self, self.lattice_steps());
        let step = Vector2::new(shape.half.x / columns as f64, shape.half.z / rows as f64) * 2.0;
        (0..=columns).flat_map(move |column| {
            (0..=rows).map(move |row| {
                shape.world(Vector2::new(step.x * column as f64, step.z * row as f64) - shape.half)
            })
        })
    }

    fn lattice_steps(&self) -> [u32; 2] {
        [self.half.x, self.half.z].map(|half| ((2.0 * half / LATTICE_SPACING).ceil() as u32).max(1))
    }

    fn local_corners(&self) -> [Vector2; 4] {
        let Vector2 { x, z } = self.half;
        [Vector2::new(-x, -z), Vector2::new(x, -z), Vector2::new(x, z), Vector2::new(-x, z)]
    }

    fn local_distance(&self, point: Vector2) -> f64 {
        let gap = Vector2::new(point.x.abs(), point.z.abs()) - self.half;
        if gap.x > 0.0 && gap.z > 0.0 { gap.length() } else { gap.x.max(gap.z) }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn point() -> impl Strategy<Value = WorldPoint> {
        (-6.0..6.0, -6.0..6.0).prop_map(|(x, z)| WorldPoint::new(x, z))
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn the_distance_to_a_segment_is_the_least_along_it(
            (start, end) in (point(), point()),
            (x, z, angle) in (0.2..4.0, 0.2..4.0, 0.0..7.0),
        ) {
            let (half, axis) = (Vector2::new(x, z), Vector2::at_angle(angle));
            let shape = Rectangle { centre: WorldPoint::default(), half, axis };
            let samples = (0..=2000).map(|step| start.mix(end, f64::from(step) / 2000.0));
            let sampled = samples.map(|point| shape.distance(point)).fold(f64::MAX, f64::min);
            let exact = shape.distance_to_segment(start, end);
            prop_assert!((-1e-9..0.005).contains(&(sampled - exact)), "{sampled} {exact}");
        }
    }
}
