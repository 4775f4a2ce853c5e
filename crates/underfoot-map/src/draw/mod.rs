//! Pictures of maps and grids. The plane is in the units of the map's own file.
//!
//! The layers are listed here, and drawn by [`ground`], [`objects`] and [`overlays`].

mod ground;
mod objects;
mod overlays;

use underfoot_core::draw::{Canvas, Colour, Draw, Layer, Point, Rect, View};
use underfoot_grid::{Grid, Route};

use crate::grid_world::GridWorld;
use crate::model::coordinates::{Frame, GridPoint, WorldPoint};
use crate::model::geometry::{Bounds, Rectangle};
use crate::world::MapWorld;

/// The flag that asks for the map as its repair leaves it.
pub(crate) const REPAIRED: &str = "repaired";

const TERRAIN: Layer = Layer { name: "terrain", shown: true };
const WALKABLE: Layer = Layer { name: "walkable", shown: false };
const WAYS: Layer = Layer { name: "ways", shown: true };
const BODIES: Layer = Layer { name: "bodies", shown: true };
const CROWNS: Layer = Layer { name: "crowns", shown: true };
const DEFECTS: Layer = Layer { name: "defects", shown: true };
const REPAIR: Layer = Layer { name: "repair", shown: false };

const OPEN: Colour = Colour::rgb(0xe9_e4_d4);
const BLOCKED: Colour = Colour::rgb(0x3d_46_52);

impl Draw for MapWorld {
    fn layers(&self) -> &'static [Layer] {
        &[TERRAIN, WALKABLE, WAYS, BODIES, CROWNS, DEFECTS, REPAIR]
    }

    fn bounds(&self) -> Rect {
        self.frame().plane()
    }

    fn project(&self, place: &[f64]) -> Option<Point> {
        project(place)
    }

    fn place_at(&self, point: Point, _: &View) -> Option<Vec<f64>> {
        let frame = self.frame();
        let place = frame.unplot(point);
        frame.contains(frame.to_grid(place).cell()).then(|| frame.write(place).into())
    }

    fn draw(&self, view: &View, canvas: &mut Canvas) {
        let is_after = view.options.has(REPAIRED);
        // The slow results are computed first, where the view's interrupt can stop them.
        let interrupt = &view.interrupt;
        if (is_after || view.shows(&REPAIR)) && self.try_repair(interrupt).is_err() {
            return;
        }
        let shown = if is_after { self.repaired() } else { self };
        if (view.shows(&WALKABLE) && shown.try_walkable(interrupt).is_err())
            || (view.shows(&DEFECTS) && shown.try_findings(interrupt).is_err())
        {
            return;
        }
        if view.shows(&TERRAIN) {
            ground::shade(&shown.surface, canvas);
        }
        if view.shows(&WALKABLE) {
            shade(shown.frame(), shown.walkable(), canvas, Colour::CLEAR, BLOCKED.alpha(130));
        }
        if view.shows(&WAYS) {
            shown.draw_features(canvas);
        }
        if view.shows(&BODIES) {
            shown.draw_bodies(canvas);
        }
        if view.shows(&CROWNS) {
            shown.draw_tree_crowns(canvas);
        }
        if is_after || view.shows(&REPAIR) {
            self.draw_repair(is_after, canvas);
        }
        if view.shows(&DEFECTS) {
            shown.draw_defects(canvas);
        }
    }
}

impl Draw for GridWorld {
    fn layers(&self) -> &'static [Layer] {
        &[TERRAIN]
    }

    fn bounds(&self) -> Rect {
        self.frame.plane()
    }

    fn project(&self, place: &[f64]) -> Option<Point> {
        project(place)
    }

    fn place_at(&self, point: Point, _: &View) -> Option<Vec<f64>> {
        let cell = GridPoint::new(point.x, point.y).cell();
        self.frame.contains(cell).then(|| vec![cell.x.into(), cell.z.into()])
    }

    fn draw(&self, view: &View, canvas: &mut Canvas) {
        if view.shows(&TERRAIN) {
            shade(&self.frame, &self.grid, canvas, OPEN, BLOCKED);
        }
    }
}

fn project(place: &[f64]) -> Option<Point> {
    <[f64; 2]>::try_from(place).ok().map(|[x, z]| Point::new(x, z))
}

fn shade(frame: &Frame, grid: &Grid, canvas: &mut Canvas, open: Colour, blocked: Colour) {
    canvas.shade(|point| match frame.to_grid(frame.unplot(point)).cell() {
        cell if grid.is_open(cell) => open,
        cell if frame.contains(cell) => blocked,
        _ => Colour::CLEAR,
    });
    canvas.legend(blocked, "not walkable");
}

impl MapWorld {
    pub(crate) fn plot_route(&self, route: &Route) -> Vec<Point> {
        let frame = self.frame();
        route.waypoints().iter().map(|&cell| frame.plot(frame.to_world(cell))).collect()
    }
}

impl Frame {
    fn plot(&self, point: WorldPoint) -> Point {
        let [x, z] = self.authored(point);
        Point::new(x, z)
    }

    fn unplot(&self, point: Point) -> WorldPoint {
        self.read([point.x, point.y])
    }

    fn outline(&self, shape: &Rectangle) -> [Point; 4] {
        shape.corners().map(|corner| self.plot(corner))
    }

    fn plane(&self) -> Rect {
        let corner = |x: usize, z: usize| {
            self.plot(self.to_world(GridPoint::new(x as f64 - 0.5, z as f64 - 0.5)))
        };
        Rect { min: corner(0, 0), max: corner(self.width(), self.height()) }
    }

    fn pixels_per_metre(&self, canvas: &Canvas) -> f64 {
        canvas.scale() / self.unit()
    }

    /// What a canvas shows, and a little more, so that the tiles of a viewer join up.
    fn seen_on(&self, canvas: &Canvas) -> Bounds {
        let Rect { min, max } = canvas.area().grown(8.0 / canvas.scale());
        Bounds::between(self.unplot(min), self.unplot(max))
    }
}
