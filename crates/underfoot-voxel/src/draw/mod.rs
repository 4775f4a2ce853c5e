//! Pictures of a voxel world, from above, with north at the top.
//!
//! A new layer is listed and drawn here. `columns` finds what is visible, and `colours` paints it.
//! `faces` gives the blocks in three dimensions.

mod agents;
mod colours;
mod columns;
mod faces;
pub(crate) mod navigator;
mod trip;

use std::sync::{Arc, PoisonError};

use serde::Deserialize;
use serde_json::Value;
use underfoot_core::Interrupt;
use underfoot_core::draw::{
    Canvas, Colour, Draw, Layer, Point, Rect, Style, Triangles, Trip, View, project_path,
};

use crate::cell::Cell;
use crate::profile::{Class, Profile};
use crate::rule::moves::Move;
use crate::rule::{MoveAbilities, Rule};
use crate::world::VoxelWorld;
use columns::{ColumnView, Columns};

const TERRAIN: Layer = Layer { name: "terrain", shown: true };
const TYPES: Layer = Layer { name: "types", shown: false };
const REACH: Layer = Layer { name: "reach", shown: true };
const AGENTS: Layer = Layer { name: "agents", shown: true };

/// The option that cuts away every layer above the one that it names.
const HEIGHT: &str = "height";

impl Draw for VoxelWorld {
    fn layers(&self) -> &'static [Layer] {
        &[TERRAIN, TYPES, REACH, AGENTS]
    }

    fn bounds(&self) -> Rect {
        let Some(bounds) = self.terrain().extent() else {
            return Rect { min: Point::new(0.0, 0.0), max: Point::new(16.0, 16.0) };
        };
        let corner = |cell: Cell| Point::new(cell.x.into(), cell.z.into());
        Rect { min: corner(bounds.min), max: corner(bounds.max.offset(1, 0, 1)) }
    }

    /// Whole numbers name a cell, and any others a position.
    fn project(&self, place: &[f64]) -> Option<Point> {
        let &[x, _, z] = place else { return None };
        let middle = if place.iter().all(|along| along.fract() == 0.0) { 0.5 } else { 0.0 };
        Some(Point::new(x + middle, z + middle))
    }

    /// The highest cell there that the view's profile can reach, or else be in, or else the cell on
    /// the block that is seen. The rock round a start's cave stands for the surface above it.
    fn place_at(&self, point: Point, view: &View) -> Option<Vec<f64>> {
        let look = |view| self.look(view, &Columns::at(point), true).pop();
        let (mut seen, mut from_the_sky) = (look(view)?, view.clone());
        if seen.is_cut && !view.options.has(HEIGHT) {
            from_the_sky.options.add(HEIGHT, i32::MAX.to_string());
            seen = look(&from_the_sky)?;
        }
        let on_block = seen.block.map(|(cell, _)| cell.offset(0, (!seen.is_cut).into(), 0));
        let Cell { x, y, z } = seen.place.or(on_block)?;
        Some(vec![x.into(), y.into(), z.into()])
    }

    fn draw(&self, view: &View, canvas: &mut Canvas) {
        let bounds = self.bounds();
        let is_streamed = self.terrain().is_streamed();
        let columns = Columns::of(canvas, bounds, is_streamed);
        // From afar it would index more of a streamed terrain than memory holds.
        let with_reach = view.shows(&REACH) && (!is_streamed || columns.stride == 1);
        let column_views = self.look(view, &columns, with_reach);
        let mut paints = vec![Colour::CLEAR; column_views.len()];
        if view.shows(&TERRAIN) {
            let ground = self.ground_level(view, bounds);
            let legend = colours::paint_terrain(
                self.terrain(),
                &columns,
                &column_views,
                ground,
                &mut paints,
            );
            // The types paint over these colours.
            for (colour, meaning) in legend.into_iter().filter(|_| !view.shows(&TYPES)) {
                canvas.legend(colour, &meaning);
            }
        }
        if view.shows(&TYPES) {
            colours::paint_types(
                self.terrain(),
                &self.view_profile(view),
                &column_views,
                &mut paints,
                canvas,
            );
        }
        colours::paint_reach(&column_views, &mut paints, canvas);
        canvas.shade(|point| columns.index(point).map_or(Colour::CLEAR, |index| paints[index]));
        if view.shows(&AGENTS) {
            agents::draw(self, canvas);
        }
    }

    fn draw_route(&self, answer: &Value, canvas: &mut Canvas) {
        let points = project_path(self, answer);
        let moves = answer["moves"].as_array().into_iter().flatten();
        let kinds = moves.filter_map(|step| Move::deserialize(&step["move"]).ok());
        canvas.line(&points, Colour::PAPER, 7.0);
        for (ends, kind) in points.windows(2).zip(kinds) {
            let (colour, meaning) = colours::of_move(kind);
            canvas.line(ends, colour, 4.0);
            // A move straight up or down has no length from above.
            if ends[0] == ends[1] {
                canvas.dot(ends[0], 5.0, Style::fill(colour).outlined(Colour::PAPER, 1.5));
            }
            canvas.legend(colour, meaning);
        }
        let nearest = Vec::<f64>::deserialize(&answer["nearest"]).ok();
        if let Some(point) = nearest.and_then(|place| self.project(&place)) {
            canvas.marker(point, Colour::ROUTE, "nearest");
        }
    }

    fn trip(&self, id: u64, interrupt: &Interrupt) -> Option<Trip> {
        trip::of(self, id, interrupt)
    }

    fn draw_triangles(&self, view: &View, triangles: &mut Triangles) {
        let ceiling = view.options.parse(HEIGHT).ok().flatten().unwrap_or(i32::MAX);
        faces::add(self.terrain(), ceiling, &view.interrupt, triangles);
    }
}

impl VoxelWorld {
    /// The profile that a view names, or else the world's default.
    fn view_profile(&self, view: &View) -> Arc<Profile> {
        let named = view.profile.as_deref().and_then(|name| self.profiles().get(name));
        let named = named.or_else(|| self.profiles().get(self.default_profile));
        named.unwrap_or_else(|| Arc::new(Profile::new(Class::Walker.name(), Class::Walker)))
    }

    /// The median layer of nine columns across the whole world, so that a viewer's tiles agree on it.
    fn ground_level(&self, view: &View, Rect { min, max }: Rect) -> Option<i32> {
        let spread = |min: f64, max: f64| [0.2, 0.5, 0.8].map(|share| min + (max - min) * share);
        let rows = spread(min.y, max.y).map(|z| spread(min.x, max.x).map(|x| Point::new(x, z)));
        let top = |point| Some(self.look(view, &Columns::at(point), false).first()?.block?.0.y);
        let mut layers: Vec<_> = rows.into_iter().flatten().filter_map(top).collect();
        layers.sort_unstable();
        layers.get(layers.len() / 2).copied()
    }

    /// What is seen in each column. With a start, the view passes through whatever hides the ground
    /// that can be reached from it, such as the crown of a tree.
    fn look(&self, view: &View, columns: &Columns, with_reach: bool) -> Vec<ColumnView> {
        let (terrain, profile) = (self.terrain(), self.view_profile(view));
        let abilities = MoveAbilities::new(&profile);
        let mut rule = Rule::new(terrain, &abilities);
        let start = view.from.as_deref().and_then(|place| <[f64; 3]>::try_from(place).ok());
        let start = start.map(|place| Cell::from(place.map(|along| along.floor() as i32)));
        let ceiling = match view.options.parse::<i32>(HEIGHT) {
            Ok(Some(height)) => height,
            _ => start.and_then(|start| columns::roof_over(&mut rule, start)).unwrap_or(i32::MAX),
        };

        let mut navigator = self.draw_navigator.0.lock().unwrap_or_else(PoisonError::into_inner);
        navigator.set_interrupt(&view.interrupt);
        let start = start.filter(|_| with_reach);
        let mut reaches = start.and_then(|start| navigator.reach_from(terrain, &abilities, start));
        columns
            .cells(ceiling)
            .map(|top| {
                let see = || ColumnView::down_from(top, &mut rule, reaches.as_mut());
                (!view.interrupt.is_raised()).then(see).unwrap_or_default()
            })
            .collect()
    }
}
