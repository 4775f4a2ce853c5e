//! The level itself in grey, under the mesh: its highest point in each pixel.

use underfoot_core::draw::{Canvas, Colour, Point, Rect};
use underfoot_core::vector::Vector;

use crate::bake::Baker;

/// With more tiles than this in view, a triangle is smaller than a pixel, and none is drawn.
const MAX_TILES: usize = 4096;

const LOW: Colour = Colour::rgb(0xe2_e0_da);
const HIGH: Colour = Colour::rgb(0x6e_70_76);

pub(super) struct Relief {
    area: Rect,
    scale: f64,
    size: [usize; 2],
    heights: Vec<f32>,
}

impl Relief {
    /// Triangles are cut off at `ceiling`.
    pub(super) fn new(baker: &Baker, ceiling: f64, canvas: &Canvas) -> Self {
        let (area, scale) = (canvas.area(), canvas.scale());
        let size = [area.width(), area.height()]
            .map(|side| ((side * scale) as usize + 1).min(Canvas::MAX_SIDE + 1));
        let mut relief = Self { area, scale, size, heights: vec![f32::MIN; size[0] * size[1]] };
        let [low, high] =
            [(area.min, f64::MIN), (area.max, ceiling)].map(|(it, y)| Vector::new(it.x, y, it.y));
        if baker.bins.grid.tiles_in(baker.frame.point(low), baker.frame.point(high)).count()
            <= MAX_TILES
        {
            for corners in baker.bins.near(&baker.level, &baker.frame, low, high) {
                let in_pixels = |it: Vector| {
                    Vector::new((it.x - area.min.x) * scale, it.y, (it.z - area.min.y) * scale)
                };
                relief.add(corners.map(in_pixels), ceiling);
            }
        }
        relief
    }

    /// Each row's span is taken from all of the triangle that is in that row, so a wall is a line.
    fn add(&mut self, [a, b, c]: [Vector; 3], ceiling: f64) {
        let pixels = |low: f64, high: f64, count: usize| {
            (low.max(0.0) as usize)..((high + 1.0) as usize).min(count)
        };
        for row in pixels(a.z.min(b.z).min(c.z), a.z.max(b.z).max(c.z), self.size[1]) {
            let clip = |(from, to): (Vector, Vector)| {
                let share =
                    |z: f64| if to.z == from.z { 0.0 } else { (z - from.z) / (to.z - from.z) };
                let shares = [row, row + 1].map(|z| share(z as f64).clamp(0.0, 1.0));
                let is_in_row =
                    from.z.min(to.z) <= (row + 1) as f64 && from.z.max(to.z) >= row as f64;
                is_in_row.then(|| shares.map(|share| from + (to - from) * share))
            };
            let points = [(a, b), (b, c), (c, a)].into_iter().filter_map(clip).flatten();
            let widen = |[left, right]: [Vector; 2], [it, _]: [Vector; 2]| {
                [
                    if (it.x, -it.y) < (left.x, -left.y) { it } else { left },
                    if (it.x, it.y) > (right.x, right.y) { it } else { right },
                ]
            };
            let Some([left, right]) = points.map(|it| [it; 2]).reduce(widen) else { continue };
            for column in pixels(left.x, right.x, self.size[0]) {
                let share =
                    ((column as f64 + 0.5 - left.x) / (right.x - left.x).max(1e-9)).clamp(0.0, 1.0);
                let height = &mut self.heights[row * self.size[0] + column];
                *height = height.max((left.y + (right.y - left.y) * share).min(ceiling) as f32);
            }
        }
    }

    pub(super) fn colour(&self, point: Point, [low, high]: [f64; 2]) -> Colour {
        let [column, row] = [point.x - self.area.min.x, point.y - self.area.min.y]
            .map(|it| (it * self.scale) as usize);
        let height = self
            .heights
            .get(row * self.size[0] + column.min(self.size[0] - 1))
            .filter(|&&it| it > f32::MIN);
        height.map_or(Colour::CLEAR, |&it| {
            LOW.mix(HIGH, ((f64::from(it) - low) / (high - low)).clamp(0.0, 1.0).sqrt())
        })
    }
}
