//! Pictures. Neighbouring tiles are one unit of the plane apart, and rows run level.

use underfoot_core::draw::{Canvas, Colour, Draw, Layer, Point, Rect, Style, View};

use crate::coord::{Direction, Hex};
use crate::map::Map;
use crate::rules::{FactionId, Terrain, TerrainId, Zone};
use crate::world::HexWorld;

const TERRAIN: Layer = Layer { name: "terrain", shown: true };
const ZONES: Layer = Layer { name: "zones", shown: true };
const BUILDINGS: Layer = Layer { name: "buildings", shown: true };
const LABELS: Layer = Layer { name: "labels", shown: true };
const AGENTS: Layer = Layer { name: "agents", shown: true };

/// The distance between rows: √3 / 2.
const ROW: f64 = 0.866_025_403_784_438_6;
/// From this many pixels a tile, tiles' edges are drawn.
const GRID_SCALE: f64 = 9.0;
/// From this many pixels a tile, a footprint is large enough to be seen without a marker.
const FOOTPRINT_SCALE: f64 = 1.5;

const OPEN: Colour = Colour::rgb(0xe9_e6_cf);
const BLOCKED: Colour = Colour::rgb(0x6b_6a_68);
const NEUTRAL: Colour = Colour::rgb(0xb0_8d_2f);
const BUILDING: Colour = Colour::rgb(0x4a_35_6b);
const FACTIONS: [u32; 6] = [0xd6_3c_3c, 0x2e_9e_4f, 0x2f_6f_de, 0x9b_45_c9, 0x12_9f_a8, 0x8a_5a_2b];
/// The corners of a zone, clockwise.
const CORNERS: [Direction; 6] = [
    Direction::East,
    Direction::SouthEast,
    Direction::SouthWest,
    Direction::West,
    Direction::NorthWest,
    Direction::NorthEast,
];

impl From<Hex> for Point {
    fn from(Hex { x, y }: Hex) -> Self {
        project(x.into(), y.into())
    }
}

fn project(x: f64, y: f64) -> Point {
    Point::new(x + y / 2.0, y * ROW)
}

/// The tile at a point, and how far toward its edge the point lies, from 0 to 1.
fn tile_at(point: Point) -> (Hex, f64) {
    let (y, x) = (point.y / ROW, point.x - point.y / ROW / 2.0);
    let cube = [x, y, -x - y];
    // Adding a large number makes the cast round down, which is quicker than `round`.
    let mut whole = cube.map(|axis| f64::from((axis + 100_000.5) as i32) - 100_000.0);
    let error = |axis: usize| (whole[axis] - cube[axis]).abs();
    let worst = if error(0) > error(1).max(error(2)) {
        0
    } else if error(1) > error(2) {
        1
    } else {
        2
    };
    whole[worst] -= whole.iter().sum::<f64>();
    let offset = |axis: usize| cube[axis % 3] - whole[axis % 3];
    let outward = (0..3).map(|axis| (offset(axis) - offset(axis + 1)).abs()).fold(0.0, f64::max);
    (Hex::new(whole[0] as i16, whole[1] as i16), outward)
}

pub(crate) fn bounds(map: &Map) -> Rect {
    let origin = Rect { min: Point::default(), max: Point::default() };
    Rect::around(map.row_ends().map(Point::from)).unwrap_or(origin).grown(1.0)
}

pub(crate) fn faction_colour(faction: Option<FactionId>) -> Colour {
    faction.map_or(Colour::INK, |faction| Colour::rgb(FACTIONS[faction.index() % FACTIONS.len()]))
}

/// Pure white and black are how maps are stored, but are hard on the eye.
fn terrain_colour(terrain: &Terrain) -> Colour {
    match (terrain.colour, terrain.cost) {
        (Some(0xff_ff_ff), _) => OPEN,
        (Some(0), _) | (None, None) => BLOCKED,
        (Some(colour), _) => Colour::rgb(colour),
        (None, Some(cost)) => OPEN.mix(BLOCKED, f64::from(cost) / (f64::from(cost) + 8000.0)),
    }
}

impl Draw for HexWorld {
    fn layers(&self) -> &'static [Layer] {
        &[TERRAIN, ZONES, BUILDINGS, LABELS, AGENTS]
    }

    fn bounds(&self) -> Rect {
        self.base.bounds
    }

    fn project(&self, place: &[f64]) -> Option<Point> {
        let [x, y] = *place else { return None };
        Some(project(x, y))
    }

    fn place_at(&self, point: Point, _: &View) -> Option<Vec<f64>> {
        let (tile, _) = tile_at(point);
        self.terrain(tile).map(|_| vec![tile.x.into(), tile.y.into()])
    }

    fn draw(&self, view: &View, canvas: &mut Canvas) {
        self.draw_tiles(view, canvas);
        if view.shows(&ZONES) {
            self.rules().zones.iter().for_each(|zone| self.draw_zone(zone, view, canvas));
        }
        if view.shows(&BUILDINGS) {
            self.mark_buildings(view, canvas);
        }
        if view.shows(&AGENTS) {
            let radius = (canvas.scale() * 0.35).clamp(2.0, 14.0);
            for (_, tile, faction) in self.positions() {
                let style =
                    Style::fill(faction_colour(faction)).outlined(Colour::PAPER, radius / 4.0);
                canvas.dot(tile.into(), radius, style);
            }
        }
    }
}

impl HexWorld {
    fn draw_tiles(&self, view: &View, canvas: &mut Canvas) {
        let mut colours = [Colour::CLEAR; TerrainId::COUNT];
        let terrains = self.rules().terrains.iter().enumerate();
        for (index, terrain) in terrains.filter(|_| view.shows(&TERRAIN)) {
            colours[index] = terrain_colour(terrain);
            if self.ground.has_had(TerrainId::at(index)) {
                let cost =
                    terrain.cost.map_or("impassable".to_owned(), |cost| format!("{cost} a step"));
                canvas.legend(colours[index], &format!("{} ({cost})", terrain.name));
            }
        }
        let (scale, has_buildings) = (canvas.scale(), view.shows(&BUILDINGS));
        let edge = if scale >= GRID_SCALE { 1.0 - 1.1 / scale } else { f64::INFINITY };
        canvas.shade(|point| {
            let (tile, outward) = tile_at(point);
            let Some(terrain) = self.terrain(tile) else { return Colour::CLEAR };
            let building = self.obstacles.building_at(tile).filter(|_| has_buildings);
            let building = building.and_then(|id| self.state.buildings.get(id));
            let colour =
                building.map_or(colours[terrain.index()], |placed| building_colour(placed.faction));
            if outward > edge { colour.mix(Colour::INK, 0.14) } else { colour }
        });
    }

    fn draw_zone(&self, zone: &Zone, view: &View, canvas: &mut Canvas) {
        let owner = zone.faction.as_deref().and_then(|name| self.rules().faction_named(name));
        let colour = if owner.is_some() { faction_colour(owner) } else { NEUTRAL };
        let (centre, reach) = (Point::from(zone.centre), f64::from(zone.radius) + 0.5);
        let corners = CORNERS.map(|direction| {
            let unit = Point::from(direction.offset());
            Point::new(centre.x + unit.x * reach, centre.y + unit.y * reach)
        });
        canvas.polygon(&corners, Style::fill(colour.alpha(50)).outlined(colour, 1.5));
        let viewer = view.profile.as_deref().and_then(|profile| self.rules().profile(profile).ok());
        let meaning = match (&zone.faction, viewer) {
            (None, _) => "safe zone".to_owned(),
            (Some(name), None) => format!("zone of {name}"),
            (Some(name), Some(viewer)) if viewer.faction == owner => {
                format!("zone of {name} (own)")
            }
            (Some(name), Some(_)) => format!("zone of {name} (closed)"),
        };
        canvas.legend(colour.mix(OPEN, 0.5), &meaning);
    }

    fn mark_buildings(&self, view: &View, canvas: &mut Canvas) {
        let is_close = canvas.scale() >= FOOTPRINT_SCALE;
        for (id, placed) in self.state.buildings.iter() {
            let centre = placed.building.centre.into();
            canvas.legend(BUILDING, "building");
            if !is_close {
                canvas.dot(
                    centre,
                    3.0,
                    Style::fill(building_colour(placed.faction)).outlined(Colour::PAPER, 1.0),
                );
            } else if view.shows(&LABELS) {
                canvas.label(centre, &format!("{id} {}", placed.building.kind));
            }
        }
    }
}

fn building_colour(faction: Option<FactionId>) -> Colour {
    faction.map_or(BUILDING, |_| faction_colour(faction).mix(Colour::INK, 0.35))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_belongs_to_the_tile_whose_middle_is_nearest() {
        for step in 0..2000 {
            let point =
                Point::new(f64::from(step % 50) * 0.131 - 3.0, f64::from(step / 50) * 0.173 - 3.0);
            let away = |tile: Hex| {
                let (dx, dy) = (Point::from(tile).x - point.x, Point::from(tile).y - point.y);
                dx * dx + dy * dy
            };
            let (tile, outward) = tile_at(point);
            assert!(tile.neighbours().into_iter().all(|other| away(tile) <= away(other) + 1e-9));
            assert!(outward <= 1.0 + 1e-9);
        }
    }
}
