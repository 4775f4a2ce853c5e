//! Pictures. A cell is one unit of the plane wide, and its middle is its place. A staggered map is drawn
//! turned by 45°, as its editor shows it.

use std::f64::consts::FRAC_1_SQRT_2;

use serde_json::Value;
use underfoot_core::Interrupt;
use underfoot_core::draw::{
    Canvas, Colour, Draw, Layer, Point, Rect, Style, Trip, View, project_path,
};

use crate::arrays::coordinates;
use crate::board::{Frame, Square};
use crate::cell::Cell;
use crate::rules::{Team, Terrain, TerrainId};
use crate::world::GridWorld;

const TERRAIN: Layer = Layer { name: "terrain", shown: true };
const BUILDINGS: Layer = Layer { name: "buildings", shown: true };
const BOOKINGS: Layer = Layer { name: "bookings", shown: true };
const LABELS: Layer = Layer { name: "labels", shown: true };
const AGENTS: Layer = Layer { name: "agents", shown: true };

/// From this many pixels a cell, cells' edges are drawn.
const GRID_SCALE: f64 = 9.0;
/// From this many pixels a cell, a booked cell is labelled with its tick.
const TIMETABLE_SCALE: f64 = 28.0;

const OPEN: Colour = Colour::rgb(0xe9_e6_cf);
const DEAR: Colour = Colour::rgb(0x8c_7a_3c);
const BLOCKED: Colour = Colour::rgb(0x6b_6a_68);
const BUILDING: Colour = Colour::rgb(0x4a_35_6b);
const PORTAL: Colour = Colour::rgb(0x9b_45_c9);
const TEAMS: [u32; 6] = [0x2f_6f_de, 0xd6_3c_3c, 0x2e_9e_4f, 0xe0_9b_1a, 0x12_9f_a8, 0x8a_5a_2b];

pub(crate) fn team_colour(team: Team) -> Colour {
    Colour::rgb(TEAMS[usize::from(team) % TEAMS.len()])
}

/// Darker than its team's, since a paler blue is that of water.
fn gate_colour(team: Team) -> Colour {
    team_colour(team).mix(BUILDING, 0.25)
}

/// Pure white and black are how maps are stored, but are hard on the eye.
fn terrain_colour(terrain: &Terrain) -> Colour {
    match (terrain.colour, terrain.cost) {
        (Some(0xff_ff_ff), _) => OPEN,
        (Some(0), _) | (None, None) => BLOCKED,
        (Some(colour), _) => Colour::rgb(colour),
        (None, Some(cost)) if cost < 1.0 => OPEN.mix(Colour::PAPER, 1.0 - cost * cost),
        (None, Some(cost)) => OPEN.mix(DEAR, (cost - 1.0) / (cost + 2.0)),
    }
}

impl Frame {
    /// Where a point that is counted in squares lies on the plane.
    pub(crate) fn on_plane(&self, [x, y]: [f64; 2]) -> Point {
        let (x, y) = (x + f64::from(self.corner.x), y + f64::from(self.corner.z));
        match self.stagger() {
            None => Point::new(x, y),
            Some(_) => Point::new((x - y) * FRAC_1_SQRT_2, (x + y) * FRAC_1_SQRT_2),
        }
    }

    pub(crate) fn middle(&self, cell: Cell) -> Point {
        self.on_plane(<[i32; 2]>::from(self.square(cell)).map(f64::from))
    }

    /// The square at a point of the plane, and how far the point is from its middle on the further axis.
    fn square_at(&self, Point { x, y }: Point) -> (Square, f64) {
        let turned = match self.stagger() {
            None => [x, y],
            Some(_) => [(y + x) * FRAC_1_SQRT_2, (y - x) * FRAC_1_SQRT_2],
        };
        // Adding a large number makes the cast round down, which is quicker than `round`.
        let [x, y] = turned.map(|axis| (axis.clamp(-4e6, 4e6) + 4_000_000.5) as i32 - 4_000_000);
        let outward = (turned[0] - f64::from(x)).abs().max((turned[1] - f64::from(y)).abs());
        (Square::new(x - self.corner.x, y - self.corner.z), outward)
    }
}

impl Draw for GridWorld {
    fn layers(&self) -> &'static [Layer] {
        &[TERRAIN, BUILDINGS, BOOKINGS, LABELS, AGENTS]
    }

    fn bounds(&self) -> Rect {
        let frame = self.frame();
        let (min, max) = (frame.middle(frame.origin()), frame.middle(frame.last()));
        Rect { min, max }.grown(if frame.stagger().is_some() { 1.5 } else { 0.5 })
    }

    fn project(&self, place: &[f64]) -> Option<Point> {
        let [x, y] = *place else { return None };
        Some(self.frame().on_plane(self.frame().in_squares([x, y])))
    }

    fn place_at(&self, point: Point, _: &View) -> Option<Vec<f64>> {
        let cell = self.frame().cell(self.frame().square_at(point).0);
        self.terrain(cell).map(|_| coordinates(cell).to_vec())
    }

    fn draw(&self, view: &View, canvas: &mut Canvas) {
        self.draw_cells(view, canvas);
        if view.shows(&BUILDINGS) {
            self.draw_portals(canvas);
        }
        if view.shows(&BOOKINGS) {
            self.draw_bookings(canvas);
        }
        if view.shows(&AGENTS) {
            let area = canvas.area().grown(16.0);
            for (middle, size, team) in
                self.bodies().filter(|&(it, ..)| area.meets(Rect { min: it, max: it }))
            {
                let radius = (canvas.scale() * (f64::from(size) / 2.0 - 0.1)).max(1.5);
                let style = Style::fill(team_colour(team));
                canvas.dot(
                    middle,
                    radius,
                    if radius > 4.0 { style.outlined(Colour::PAPER, 1.0) } else { style },
                );
            }
        }
        if view.shows(&LABELS) {
            for (name, &cell) in self.map().places() {
                canvas.dot(self.frame().middle(cell), 3.0, Style::fill(Colour::INK));
                canvas.label(self.frame().middle(cell), name);
            }
        }
    }

    fn draw_route(&self, answer: &Value, canvas: &mut Canvas) {
        canvas.route(&project_path(self, answer));
        if let Ok(cell) = serde_json::from_value::<Cell>(answer["blocked_at"].clone()) {
            canvas.marker(self.frame().middle(cell), team_colour(1), "blocked");
        }
    }

    fn trip(&self, id: u64, interrupt: &Interrupt) -> Option<Trip> {
        self.foresee(id, interrupt)
    }
}

impl GridWorld {
    fn draw_cells(&self, view: &View, canvas: &mut Canvas) {
        let (ground, mut colours) = (&self.ground, [Colour::CLEAR; 256]);
        for id in ground.terrains_present().filter(|_| view.shows(&TERRAIN)) {
            let terrain = &self.rules().terrains[id.index()];
            colours[id.index()] = terrain_colour(terrain);
            let cost = terrain.cost.map_or("impassable".to_owned(), |cost| format!("cost {cost}"));
            canvas.legend(colours[id.index()], &format!("{} ({cost})", terrain.name));
        }
        let (scale, has_buildings) = (canvas.scale(), view.shows(&BUILDINGS));
        let edge = if scale >= GRID_SCALE { 0.5 - 0.55 / scale } else { f64::INFINITY };
        let mut seen = std::collections::BTreeSet::new();
        canvas.shade(|point| {
            let (square, outward) = ground.frame().square_at(point);
            let terrain = ground.terrain(square);
            let building = ground.building_at(square).filter(|_| has_buildings);
            let colour = match building.and_then(|id| self.building(id)) {
                Some(building) => {
                    seen.insert(building.gate);
                    building.gate.map_or(BUILDING, gate_colour)
                }
                None => colours[terrain.index()],
            };
            let is_edge = outward > edge && terrain != TerrainId::OFF_MAP;
            if is_edge { colour.mix(Colour::INK, 0.14) } else { colour }
        });
        for gate in seen.into_iter().take(TEAMS.len()) {
            match gate {
                Some(team) => canvas.legend(gate_colour(team), &format!("gate of team {team}")),
                None => canvas.legend(BUILDING, "building"),
            }
        }
    }

    fn draw_bookings(&self, canvas: &mut Canvas) {
        for (team, timetable) in self.timetables() {
            let colour = team_colour(team).alpha(110);
            canvas.legend(colour, &format!("booked by team {team}, with its tick"));
            for (cell, tick) in timetable {
                let middle = self.frame().middle(cell);
                canvas.dot(middle, (canvas.scale() * 0.3).max(1.0), Style::fill(colour));
                if canvas.scale() >= TIMETABLE_SCALE {
                    canvas.label(middle, &tick.to_string());
                }
            }
        }
    }

    fn draw_portals(&self, canvas: &mut Canvas) {
        let radius = (canvas.scale() * 0.4).max(3.0);
        for (_, portal) in self.portals() {
            let ends = [portal.from, portal.to].map(|cell| self.frame().middle(cell));
            canvas.legend(PORTAL, "portal");
            canvas.line(&ends, PORTAL.alpha(90), 1.0);
            for end in ends {
                canvas.dot(end, radius, Style::stroke(PORTAL, 2.0));
            }
        }
    }
}
