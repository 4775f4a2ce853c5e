//! Pictures of a galaxy.

use serde::Deserialize;
use serde_json::Value;
use underfoot_core::draw::{Canvas, Colour, Draw, Layer, Outlook, Point, Rect, Style, Trip, View};
use underfoot_core::{Interrupt, Outcome, Simulation};

use crate::bodies::Body;
use crate::geometry::{Heading, Position, Sector};
use crate::perimeter::Edge;
use crate::route::{MAX_TICKS, NoRoute};
use crate::world::SpaceWorld;

const SECTORS: Layer = Layer { name: "sectors", shown: true };
const GENERATED: Layer = Layer { name: "generated", shown: true };
const BODIES: Layer = Layer { name: "bodies", shown: true };
const SHIPS: Layer = Layer { name: "ships", shown: true };

const VOID: Colour = Colour::rgb(0x12_17_2b);
const EXPLORED: Colour = Colour::rgb(0x26_3a_63);
const GRID: Colour = Colour::rgb(0x8f_a3_d1).alpha(50);
const NO_WIDTH: Colour = Colour::rgb(0xf0_c4_bd);
const PERIMETER: Colour = Colour::rgb(0xd6_45_3d);
const PLANET: Colour = Colour::rgb(0x8f_b8_9a);
const WORMHOLE: Colour = Colour::rgb(0xc0_7c_f2);
const SHIP: Colour = Colour::rgb(0xff_d8_4d);

/// From so many pixels a sector, its sides and each of its bodies are drawn. Below that, down to one
/// pixel, a sector that holds any is tinted.
const DETAIL_SCALE: f64 = 12.0;
const MAX_SHIPS_DRAWN: usize = 20_000;
const MAX_SHIPS_NAMED: usize = 50;

impl From<Position> for Point {
    fn from(Position { x, y }: Position) -> Self {
        Self::new(x, y)
    }
}

impl Draw for SpaceWorld {
    fn layers(&self) -> &'static [Layer] {
        &[SECTORS, GENERATED, BODIES, SHIPS]
    }

    fn bounds(&self) -> Rect {
        let radius = f64::from(self.perimeter().radius());
        square(-radius, radius + 1.0).grown(radius / 25.0)
    }

    /// Whole numbers name a sector, and any others a position.
    fn project(&self, place: &[f64]) -> Option<Point> {
        let position = Position::from(<[f64; 2]>::try_from(place).ok()?);
        let sector = position.sector();
        Some(if position == sector.at(0.0, 0.0) { sector.middle() } else { position }.into())
    }

    fn place_at(&self, Point { x, y }: Point, _: &View) -> Option<Vec<f64>> {
        let position = Position::new(x, y);
        let Sector { x, y } = position.sector();
        self.perimeter().contains(position).then(|| vec![x.into(), y.into()])
    }

    fn draw(&self, view: &View, canvas: &mut Canvas) {
        self.shade(view, canvas);
        let is_close = canvas.scale() >= DETAIL_SCALE;
        if is_close && view.shows(&SECTORS) {
            self.draw_grid(canvas);
        }
        self.draw_perimeter(canvas);
        if view.shows(&BODIES) && self.settings().planet_odds > 0 && canvas.scale() >= 1.0 {
            canvas.legend(PLANET, "planet");
            canvas.legend(WORMHOLE, "wormhole");
            if is_close {
                self.draw_bodies(canvas);
            }
        }
        if view.shows(&SHIPS) {
            self.draw_ships(canvas);
        }
    }

    fn draw_route(&self, answer: &Value, canvas: &mut Canvas) {
        for leg in Vec::<[Position; 2]>::deserialize(&answer["legs"]).unwrap_or_default() {
            canvas.route(&leg.map(Point::from));
        }
    }

    fn trip(&self, id: u64, interrupt: &Interrupt) -> Option<Trip> {
        let ship = self.copy_of_ship(id).ok()?;
        let Some(Sector { x, y }) = ship.voyage.as_ref().map(|voyage| voyage.aim.sector()) else {
            return Some(Trip::default());
        };
        let (legs, outlook) = match self.base.simulate(ship, MAX_TICKS, interrupt) {
            Outcome::Found(it) => (it.legs, Outlook::Arrives { tick: self.tick() + it.ticks }),
            Outcome::Partial(it) => (it.legs, Outlook::Open),
            Outcome::Unreachable(NoRoute::Impact { tick }) => {
                (Vec::new(), Outlook::Fails { tick: self.tick() + tick })
            }
            Outcome::Unreachable(_) => (Vec::new(), Outlook::Open),
        };
        let legs = legs.iter().map(|leg| leg.map(|end| vec![end.x, end.y]).to_vec()).collect();
        Some(Trip { goal: Some(vec![x.into(), y.into()]), legs, outlook, ignores_others: false })
    }
}

fn square(least: f64, most: f64) -> Rect {
    Rect { min: Point::new(least, least), max: Point::new(most, most) }
}

impl SpaceWorld {
    /// The part of the plane that whole sectors cover.
    fn extent(&self) -> Rect {
        let least = -f64::from(self.perimeter().radius());
        square(least, least + f64::from(self.perimeter().sectors_per_axis()))
    }

    /// The first and the last sector that the canvas shows.
    fn visible(&self, canvas: &Canvas) -> [Sector; 2] {
        let (Rect { min, max }, area) = (self.extent(), canvas.area());
        [area.min, area.max].map(|corner| {
            Position::new(corner.x.clamp(min.x, max.x - 1.0), corner.y.clamp(min.y, max.y - 1.0))
                .sector()
        })
    }

    fn shade(&self, view: &View, canvas: &mut Canvas) {
        let tinted = view.shows(&BODIES) && (1.0..DETAIL_SCALE).contains(&canvas.scale());
        let explored = view.shows(&GENERATED) && self.generated() > 0;
        let colour_of = |sector: Sector| {
            if !self.perimeter().contains(sector.middle()) {
                let is_numbered = self.perimeter().contains(sector.at(0.0, 0.0));
                return if is_numbered { NO_WIDTH } else { Colour::PAPER };
            }
            let ground =
                if explored && self.state.visited.contains(sector) { EXPLORED } else { VOID };
            let bodies = self.base.bodies(sector).take_while(|_| tinted);
            bodies.fold(ground, |colour, body| colour.mix(colour_of_body(&body), 0.2))
        };
        let mut last = None;
        canvas.shade(|Point { x, y }| {
            let sector = Position::new(x, y).sector();
            let known = last.filter(|(other, _)| *other == sector);
            last.insert(known.unwrap_or_else(|| (sector, colour_of(sector)))).1
        });
        if explored {
            canvas.legend(EXPLORED, "entered or scanned");
        }
        if self.perimeter().sectors_per_axis().is_multiple_of(2) {
            canvas.legend(NO_WIDTH, "accepted but unreachable");
        }
    }

    fn draw_grid(&self, canvas: &mut Canvas) {
        let [first, last] = self.visible(canvas);
        let (min, max) = (first.at(0.0, 0.0), last.at(1.0, 1.0));
        for x in (first.x..=last.x).map(f64::from) {
            canvas.line(&[Point::new(x, min.y), Point::new(x, max.y)], GRID, 1.0);
        }
        for y in (first.y..=last.y).map(f64::from) {
            canvas.line(&[Point::new(min.x, y), Point::new(max.x, y)], GRID, 1.0);
        }
    }

    fn draw_perimeter(&self, canvas: &mut Canvas) {
        let Rect { min, max } = self.extent();
        let corners = [min, Point::new(max.x, min.y), max, Point::new(min.x, max.y)];
        canvas.polygon(&corners, Style::stroke(PERIMETER, 2.0));
        let wraps = self.perimeter().edge() == Edge::Wraps;
        canvas.legend(PERIMETER, if wraps { "edge, which wraps" } else { "edge, which repels" });
    }

    fn draw_bodies(&self, canvas: &mut Canvas) {
        let [first, last] = self.visible(canvas);
        let pixels = (canvas.scale() * 0.03).clamp(1.5, 12.0);
        for y in first.y..=last.y {
            for body in (first.x..=last.x).flat_map(|x| self.base.bodies(Sector::new(x, y))) {
                canvas.dot(body.position().into(), pixels, Style::fill(colour_of_body(&body)));
            }
        }
    }

    fn draw_ships(&self, canvas: &mut Canvas) {
        let (area, scale) = (canvas.area(), canvas.scale());
        let is_seen = |at: Point| area.meets(Rect { min: at, max: at }.grown(10.0 / scale));
        let seen = self.agents().filter(|ship| is_seen(ship.position.into()));
        let ships: Vec<_> = seen.take(MAX_SHIPS_DRAWN).collect();
        for ship in &ships {
            let corners = [(0.0, 9.0), (140.0, 7.0), (220.0, 7.0)].map(|(turn, pixels)| {
                Heading::from(ship.heading + turn).advance(ship.position, pixels, scale).into()
            });
            canvas.polygon(&corners, Style::fill(SHIP).outlined(VOID, 1.0));
            canvas.legend(SHIP, "ship");
            if ships.len() <= MAX_SHIPS_NAMED {
                canvas.label(ship.position.into(), &ship.id.to_string());
            }
        }
    }
}

fn colour_of_body(body: &Body) -> Colour {
    match body {
        Body::Planet { .. } => PLANET,
        Body::Wormhole { .. } => WORMHOLE,
    }
}
