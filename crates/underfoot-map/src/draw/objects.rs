//! Roads, water and bodies.

use underfoot_core::draw::{Canvas, Colour, Style};
use underfoot_core::vector::Vector2;
use underfoot_grid::Cell;

use super::ground::{FORD, WATER};
use crate::model::body::{Body, Piece, Role};
use crate::model::crossing::Crossing;
use crate::model::feature::{FeatureShape, StripKind};
use crate::model::geometry::{Bounds, Rectangle};
use crate::model::surface::Cover;
use crate::world::MapWorld;

const ROAD: Colour = Colour::rgb(0xf3_ea_d3);
const KERB: Colour = Colour::rgb(0xa8_97_74);
const BRIDGE: Colour = Colour::rgb(0xb0_85_57);
const SHORE: Colour = Colour::rgb(0x4d_8a_b8);
const CROWN: Colour = Colour::rgb(0x3f_7d_45);

impl Piece {
    /// Its colour, and what the legend calls that.
    fn look(&self) -> (Colour, &'static str) {
        let (colour, meaning) = match self.role {
            _ if self.is_yard => (0xd9_b3_6c, "yard"),
            Role::Prop => (0x9a_8a_76, "prop"),
            Role::Plant | Role::Tree => (0x2f_63_3a, "tree or plant"),
            Role::Spawn => (0x25_63_d9, "spawn"),
            Role::Fill | Role::Anchor => (0x8c_55_3f, "building"),
            Role::Wall => (0x4a_4f_58, "wall"),
            Role::Gate => (0xc9_cd_d4, "gate"),
        };
        (Colour::rgb(colour), meaning)
    }
}

impl MapWorld {
    pub(super) fn draw_features(&self, canvas: &mut Canvas) {
        let frame = self.frame();
        for feature in &self.features {
            if let FeatureShape::Lake(lake) = &feature.form {
                let shore: Vec<_> = lake.outline().map(|point| frame.plot(point)).collect();
                canvas.polygon(&shore, Style::fill(WATER).outlined(SHORE, 1.0));
            }
        }
        self.draw_strips(canvas, StripKind::River, WATER, 0.0);
        self.draw_fords(canvas);
        // Every kerb goes under every road, so that junctions are open.
        self.draw_strips(canvas, StripKind::Road, KERB, 1.5);
        self.draw_strips(canvas, StripKind::Road, ROAD, 0.0);
        self.draw_strips(canvas, StripKind::Bridge, BRIDGE, 0.0);
        for (way, colour, meaning) in
            [(StripKind::Road, ROAD, "road"), (StripKind::Bridge, BRIDGE, "bridge")]
        {
            if self.strips(way).next().is_some() {
                canvas.legend(colour, meaning);
            }
        }
    }

    /// Draws the ford cells again, a run at a time, since the rivers have covered them.
    fn draw_fords(&self, canvas: &mut Canvas) {
        let frame = self.frame();
        let seen = frame.seen_on(canvas).grown(frame.tile_size());
        let is_shown = |&cell: &Cell| {
            self.surface.ground(cell).is_some_and(|ground| ground.cover == Cover::Ford)
                && seen.meets(&Bounds::at(frame.to_world(cell)))
        };
        let mut cells: Vec<_> =
            self.crossings.iter().flat_map(Crossing::cells).filter(is_shown).collect();
        cells.sort_unstable_by_key(|cell| (cell.z, cell.x));
        for run in cells.chunk_by(|a, b| a.z == b.z && b.x - a.x <= 1) {
            let [west, east] = [run[0], run[run.len() - 1]].map(|cell| frame.to_world(cell));
            let half = (west.towards(east) + Vector2::both(frame.tile_size())) * 0.5;
            let outline = frame.outline(&Rectangle::upright(west.mix(east, 0.5), half));
            canvas.polygon(&outline, Style::fill(FORD).outlined(FORD, 1.0));
            canvas.legend(FORD, "ford");
        }
    }

    /// Draws each strip of one kind, `extra` pixels wider than it is.
    fn draw_strips(&self, canvas: &mut Canvas, way: StripKind, colour: Colour, extra: f64) {
        let frame = self.frame();
        for strip in self.strips(way) {
            let points: Vec<_> = strip.points.iter().map(|&point| frame.plot(point)).collect();
            let pixels = (strip.width * frame.pixels_per_metre(canvas)).max(1.0) + extra;
            // Troops walk on the fitted deck, but bodies are measured against the authored bridge.
            canvas.line(
                &points,
                if strip.deck.is_some() { colour.alpha(70) } else { colour },
                pixels,
            );
            if let Some(deck) = &strip.deck {
                canvas.polygon(&frame.outline(deck), Style::fill(colour));
            }
        }
    }

    /// The bodies on a canvas, with the lowest priorities last, and so on top.
    fn seen_bodies(&self, canvas: &Canvas) -> impl Iterator<Item = &Body> + use<'_> {
        let mut ids = self.body_index.near(self.frame().seen_on(canvas));
        ids.sort_unstable_by_key(|&id| (std::cmp::Reverse(self.bodies[id].priority), id));
        ids.into_iter().map(|id| &self.bodies[id])
    }

    pub(super) fn draw_bodies(&self, canvas: &mut Canvas) {
        let (frame, scale) = (self.frame(), self.frame().pixels_per_metre(canvas));
        for piece in self.seen_bodies(canvas).flat_map(|body| body.pieces(body.centre())) {
            let (colour, meaning) = piece.look();
            if piece.role == Role::Spawn {
                let style = Style::fill(colour).outlined(Colour::PAPER, 1.0);
                canvas.dot(
                    frame.plot(piece.shape.centre),
                    (piece.shape.half.x * scale).max(2.5),
                    style,
                );
            } else {
                let edge = if scale < 4.0 { colour } else { colour.mix(Colour::INK, 0.6) };
                canvas
                    .polygon(&frame.outline(&piece.shape), Style::fill(colour).outlined(edge, 1.0));
            }
            canvas.legend(colour, meaning);
        }
    }

    pub(super) fn draw_tree_crowns(&self, canvas: &mut Canvas) {
        for crown in self.seen_bodies(canvas).filter_map(|body| body.piece(body.centre()).crown()) {
            let style = Style::fill(CROWN.alpha(55)).outlined(CROWN.alpha(110), 1.0);
            canvas.polygon(&self.frame().outline(&crown), style);
        }
    }
}
