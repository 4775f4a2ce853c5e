//! What one traveller meets: its reach and its view, its route, and the barrier if it has none.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::Value;
use underfoot_core::Simulation;
use underfoot_core::draw::{Canvas, Colour, Outlook, Style, Trip, View};

use super::{REACH, SIGHT};
use crate::coord::Hex;
use crate::route::{Mover, Scratch};
use crate::world::HexWorld;

/// How far the `sight` layer looks.
const SIGHT_RADIUS: u32 = 10;
/// The most tiles that are tinted for one answer.
const MAX_TINTED: usize = 12_000;
/// The most turns that are numbered.
const MAX_NUMBERED: usize = 200;

const IN_REACH: Colour = Colour::START;
const HIDDEN: Colour = Colour::INK;
const BARRIER: Colour = Colour::rgb(0xd9_1e_18);

/// The parts of a route's answer that are drawn.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Answer {
    path: Vec<Hex>,
    turns: Vec<Hex>,
    query: Option<Query>,
}

#[derive(Deserialize)]
struct Query {
    from: Hex,
    to: Option<Hex>,
    profile: String,
}

impl HexWorld {
    pub(super) fn draw_traveller(&self, view: &View, canvas: &mut Canvas) {
        let Some(&[x, y]) = view.from.as_deref() else { return };
        let (from, mut scratch) = (Hex::new(x as i16, y as i16), Scratch::default());
        scratch.interrupt = view.interrupt.clone();
        if view.shows(&SIGHT)
            && let Ok(seen) = self.visible(from, SIGHT_RADIUS, &mut scratch)
        {
            let (seen, geometry) = (BTreeSet::from_iter(seen), self.geometry());
            let near = (0..=SIGHT_RADIUS as u16).flat_map(|radius| geometry.ring(from, radius));
            let near: BTreeSet<_> = near.filter(|&tile| self.terrain(tile).is_some()).collect();
            self.tint(&(&near - &seen), HIDDEN.alpha(130), canvas);
            self.outline(&near, HIDDEN, 1.5, canvas);
            canvas.legend(
                HIDDEN.mix(Colour::PAPER, 0.5),
                &format!("hidden, within {SIGHT_RADIUS} steps"),
            );
        }
        if view.shows(&REACH)
            && self.rules().turns.is_some()
            && let Ok(mover) = self.mover(view.profile.as_deref().unwrap_or(""))
        {
            let reach = self.reach_of(from, &mover, &mut scratch).into_iter().map(|(tile, _)| tile);
            let reach = reach.take(MAX_TINTED).collect();
            self.tint(&reach, IN_REACH.alpha(70), canvas);
            self.outline(&reach, IN_REACH, 2.5, canvas);
            canvas.legend(IN_REACH, "within one turn");
        }
    }

    pub(super) fn draw_answer(&self, answer: &Value, canvas: &mut Canvas) {
        let Answer { path, turns, query } = Answer::deserialize(answer).unwrap_or_default();
        if let Some(query) = query
            && let Ok(mover) = self.mover(&query.profile)
        {
            self.draw_barrier(&query, &mover, canvas);
        }
        let layout = self.rules().layout;
        for part in self.between_seams(&path) {
            canvas.route(&part.iter().map(|&tile| layout.middle(tile)).collect::<Vec<_>>());
        }
        for (tile, turn) in turns.into_iter().zip(1..).take(MAX_NUMBERED) {
            canvas.dot(
                layout.middle(tile),
                5.0,
                Style::fill(Colour::PAPER).outlined(Colour::INK, 2.0),
            );
            // The goal has a label of its own.
            if path.last() != Some(&tile) {
                canvas.label(layout.middle(tile), &format!("{turn}"));
            }
            canvas.legend(Colour::INK, "where a turn ends");
        }
    }

    /// A path, cut where it wraps round the map.
    fn between_seams<'a>(&self, path: &'a [Hex]) -> impl Iterator<Item = &'a [Hex]> {
        let geometry = self.geometry();
        path.chunk_by(move |&a, &b| {
            geometry.line(a, b).is_none_or(|(way, _)| !geometry.crosses_seam(a, way))
        })
    }

    /// A vehicle keeps to its waypoints whatever it meets, so they are its trip.
    pub(super) fn trip_ahead(&self, id: u64) -> Option<Trip> {
        let vehicle = self.agent(id)?;
        let (Some(start), Some(orders)) = (vehicle.position, vehicle.trip) else {
            return Some(Trip::default());
        };
        let path = [vec![start], orders.waypoints].concat();
        let place = |&tile: &Hex| <[i16; 2]>::from(tile).map(f64::from).to_vec();
        Some(Trip {
            goal: path.last().map(place),
            legs: self.between_seams(&path).map(|leg| leg.iter().map(place).collect()).collect(),
            outlook: vehicle.arrival.map_or(Outlook::Open, |tick| Outlook::Arrives { tick }),
            ignores_others: self.population() > 1,
        })
    }

    /// Tints what the start can reach, and outlines it where no step leads on. If that is too much
    /// to show, it does so for the goal's side.
    fn draw_barrier(&self, query: &Query, mover: &Mover, canvas: &mut Canvas) {
        let (planner, geometry) = (self.planner(), self.geometry());
        let region =
            |from| planner.spread(from, mover.clone()).take(MAX_TINTED).collect::<BTreeSet<_>>();
        if self.terrain(query.from).is_none() {
            return;
        }
        let mut shown = (region(query.from), IN_REACH, "can be reached");
        if shown.0.len() == MAX_TINTED {
            let beyond = query.to.filter(|&to| planner.step_cost(to, mover).is_some()).map(region);
            shown = match beyond.filter(|tiles| tiles.len() < MAX_TINTED) {
                Some(tiles) => (tiles, Colour::GOAL, "cut off"),
                None => (shown.0, IN_REACH, "can be reached (the nearest part)"),
            };
        }
        let (tiles, colour, meaning) = shown;
        self.tint(&tiles, colour.alpha(60), canvas);
        canvas.legend(colour, meaning);
        for &tile in &tiles {
            for (side, ends) in geometry.layout().sides(tile) {
                let beyond = geometry.step(tile, side);
                if !tiles.contains(&beyond)
                    && self.terrain(beyond).is_some()
                    && !planner.can_step(tile, side, mover)
                {
                    canvas.line(&ends, BARRIER, 2.5);
                    canvas.legend(BARRIER, "barrier");
                }
            }
        }
    }

    fn tint(&self, tiles: &BTreeSet<Hex>, colour: Colour, canvas: &mut Canvas) {
        for &tile in tiles {
            canvas.polygon(&self.rules().layout.corners(tile), Style::fill(colour));
        }
    }

    fn outline(&self, tiles: &BTreeSet<Hex>, colour: Colour, pixels: f64, canvas: &mut Canvas) {
        for &tile in tiles {
            let sides = self.rules().layout.sides(tile);
            for (_, ends) in
                sides.filter(|&(side, _)| !tiles.contains(&self.geometry().step(tile, side)))
            {
                canvas.line(&ends, colour, pixels);
            }
        }
    }
}
