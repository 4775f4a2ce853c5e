//! Pictures: the ground and what stands on it here, and what one traveller meets in `traveller`.

mod plane;
mod traveller;

pub(crate) use plane::bounds;
use serde_json::Value;
use underfoot_core::Interrupt;
use underfoot_core::draw::{Canvas, Colour, Draw, Layer, Point, Rect, Style, Trip, View};

use crate::coord::{Direction, Hex};
use crate::geometry::Layout;
use crate::rules::{Edge, FactionId, Terrain, TerrainId, Zone};
use crate::world::HexWorld;

const TERRAIN: Layer = Layer { name: "terrain", shown: true };
const EDGES: Layer = Layer { name: "edges", shown: true };
const REACH: Layer = Layer { name: "reach", shown: true };
const SIGHT: Layer = Layer { name: "sight", shown: false };
const ZONES: Layer = Layer { name: "zones", shown: true };
const BUILDINGS: Layer = Layer { name: "buildings", shown: true };
const LABELS: Layer = Layer { name: "labels", shown: true };
const AGENTS: Layer = Layer { name: "agents", shown: true };

/// From this many pixels a tile, rivers and other edges are drawn.
const EDGE_SCALE: f64 = 3.0;
/// From this many pixels a tile, tiles' outlines are drawn.
const GRID_SCALE: f64 = 9.0;
/// From this many pixels a tile, a footprint is large enough to be seen without a marker.
const FOOTPRINT_SCALE: f64 = 1.5;

const OPEN: Colour = Colour::rgb(0xe9_e6_cf);
const BLOCKED: Colour = Colour::rgb(0x6b_6a_68);
const NEUTRAL: Colour = Colour::rgb(0xb0_8d_2f);
const BUILDING: Colour = Colour::rgb(0x4a_35_6b);
const RIVER: Colour = Colour::rgb(0x1f_6f_c4);
const FACTIONS: [u32; 6] = [0xd6_3c_3c, 0x2e_9e_4f, 0x2f_6f_de, 0x9b_45_c9, 0x12_9f_a8, 0x8a_5a_2b];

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
        &[TERRAIN, EDGES, REACH, SIGHT, ZONES, BUILDINGS, LABELS, AGENTS]
    }

    fn bounds(&self) -> Rect {
        self.base.bounds
    }

    fn project(&self, place: &[f64]) -> Option<Point> {
        let [x, y] = *place else { return None };
        Some(match self.rules().layout {
            Layout::Axial => plane::project(x, y),
            layout => layout.middle(Hex::new(x.round() as i16, y.round() as i16)),
        })
    }

    fn place_at(&self, point: Point, _: &View) -> Option<Vec<f64>> {
        let (tile, _) = self.rules().layout.tile_at(point);
        self.terrain(tile).map(|_| vec![tile.x.into(), tile.y.into()])
    }

    fn draw(&self, view: &View, canvas: &mut Canvas) {
        self.draw_tiles(view, canvas);
        self.draw_traveller(view, canvas);
        if view.shows(&EDGES) && !self.rules().edges.is_empty() && canvas.scale() >= EDGE_SCALE {
            self.draw_edges(canvas);
        }
        if view.shows(&ZONES) {
            self.zones().for_each(|(_, zone)| self.draw_zone(zone, view, canvas));
        }
        if view.shows(&BUILDINGS) {
            self.mark_buildings(view, canvas);
        }
        if view.shows(&AGENTS) {
            let radius = (canvas.scale() * 0.35).clamp(2.0, 14.0);
            for (_, tile, faction) in self.positions() {
                let style =
                    Style::fill(faction_colour(faction)).outlined(Colour::PAPER, radius / 4.0);
                canvas.dot(self.rules().layout.middle(tile), radius, style);
            }
        }
    }

    fn draw_route(&self, answer: &Value, canvas: &mut Canvas) {
        self.draw_answer(answer, canvas);
    }

    fn trip(&self, id: u64, _: &Interrupt) -> Option<Trip> {
        self.trip_ahead(id)
    }
}

impl HexWorld {
    fn draw_tiles(&self, view: &View, canvas: &mut Canvas) {
        let mut colours = [Colour::CLEAR; TerrainId::COUNT];
        let viewer = view.profile.as_deref().and_then(|profile| self.rules().profile(profile).ok());
        let costs = self.cost_table(viewer.and_then(|viewer| viewer.kind));
        let terrains = self.rules().terrains.iter().enumerate();
        for (index, terrain) in terrains.filter(|_| view.shows(&TERRAIN)) {
            colours[index] = terrain_colour(terrain);
            if self.ground.has_had(TerrainId::at(index)) {
                let cost = costs
                    .cost(TerrainId::at(index), false, false)
                    .map_or("impassable".to_owned(), |cost| format!("{cost} a step"));
                canvas.legend(colours[index], &format!("{} ({cost})", terrain.name));
            }
        }
        let (scale, has_buildings) = (canvas.scale(), view.shows(&BUILDINGS));
        let edge = if scale >= GRID_SCALE { 1.0 - 1.1 / scale } else { f64::INFINITY };
        canvas.shade(|point| {
            let (tile, outward) = self.rules().layout.tile_at(point);
            let Some(terrain) = self.terrain(tile) else { return Colour::CLEAR };
            let building = self.obstacles.building_at(tile).filter(|_| has_buildings);
            let building = building.and_then(|id| self.state.buildings.get(id));
            let colour =
                building.map_or(colours[terrain.index()], |placed| building_colour(placed.faction));
            if outward > edge { colour.mix(Colour::INK, 0.14) } else { colour }
        });
    }

    fn draw_edges(&self, canvas: &mut Canvas) {
        let (layout, width) = (self.rules().layout, (canvas.scale() * 0.16).clamp(1.0, 9.0));
        for tile in layout.tiles_in(canvas.area()) {
            for (side, ends) in layout.sides(tile) {
                let beyond = self.geometry().step(tile, side);
                // An edge is drawn from one of its tiles, or from both if they are across the seam.
                let is_drawn = tile < beyond || self.geometry().crosses_seam(tile, side);
                if let Some(edge) = is_drawn.then(|| self.edge([tile, beyond])).flatten() {
                    let cost = edge
                        .cost
                        .map_or("impassable".to_owned(), |cost| format!("{cost} to cross"));
                    canvas.line(&ends, edge_colour(edge), width);
                    canvas.legend(edge_colour(edge), &format!("{} ({cost})", edge.name));
                }
            }
        }
    }

    fn draw_zone(&self, zone: &Zone, view: &View, canvas: &mut Canvas) {
        let owner = zone.faction.as_deref().and_then(|name| self.rules().faction_named(name));
        let colour = if owner.is_some() { faction_colour(owner) } else { NEUTRAL };
        let (layout, reach) = (self.rules().layout, f64::from(zone.radius) + 0.5);
        // A zone that reaches over the seam is drawn on both sides.
        let period = self
            .geometry()
            .period()
            .filter(|_| self.geometry().is_near_seam(zone.centre, zone.radius.into()));
        let laps = period
            .into_iter()
            .flat_map(|columns| [columns as i16, (columns as i16).wrapping_neg()]);
        let centres = laps.chain([0]).map(|lap| layout.middle(zone.centre + Hex::new(lap, 0)));
        for centre in centres {
            let corners = Direction::CLOCKWISE.map(|direction| {
                let unit =
                    layout.project([direction.offset().x, direction.offset().y].map(f64::from));
                Point::new(centre.x + unit.x * reach, centre.y + unit.y * reach)
            });
            canvas.polygon(&corners, Style::fill(colour.alpha(50)).outlined(colour, 1.5));
        }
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
            let centre = self.rules().layout.middle(placed.building.centre);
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

fn edge_colour(edge: &Edge) -> Colour {
    edge.colour.map_or(edge.cost.map_or(Colour::INK, |_| RIVER), Colour::rgb)
}

fn building_colour(faction: Option<FactionId>) -> Colour {
    faction.map_or(BUILDING, |_| faction_colour(faction).mix(Colour::INK, 0.35))
}
