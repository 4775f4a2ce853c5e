//! The one rule for where a mover can step, and what the step costs.

use std::f64::consts::SQRT_2;
use std::sync::Arc;

use underfoot_core::cache::prefetch;
use underfoot_core::sim::Shared;

use super::base::{Base, Class};
use super::frame::Frame;
use super::ground::{Ground, gate_of};
use super::layer::Layer;
use super::portals::{Link, Portals};
use super::square::{Area, Square};
use super::table::{Breach, CostTable, TableKey, WALL, diagonal, weight_of};
use crate::cell::Cell;
use crate::grid::Grid;
use crate::rules::{Steps, TerrainId};
use crate::tiles::Tiles;

/// What keeps a mover off a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// There is no such cell.
    OffMap,
    /// The mover cannot cross this terrain.
    Terrain(TerrainId),
    /// This building, which may be another team's gate.
    Building(u64),
    /// The order says to avoid the cell.
    Avoided,
    /// This unit holds the cell, or has booked it.
    Unit(u64),
}

/// The ground as one class of mover finds it at one moment. Units are not on it. A clone is cheap.
#[derive(Clone, Debug)]
pub(crate) struct Board {
    base: Arc<Base>,
    table: Arc<CostTable>,
    edits: Layer<u8>,
    /// Empty for a mover that passes over buildings.
    access: Layer<u32>,
    /// The value in `access` that lets this mover in; zero if its team has no gate.
    gate: u32,
    portals: Shared<Portals>,
    overlay: Option<(Arc<str>, Layer<f64>)>,
    avoid: Option<Layer<bool>>,
    pub(crate) size: i32,
    pub(crate) steps: Steps,
    /// No square weighs less.
    pub(crate) least_weight: u32,
}

impl Board {
    pub(crate) fn new(ground: &Ground, class: Class) -> Self {
        let (base, table) = (Arc::clone(&ground.base), ground.base.table(class, Breach::Nothing));
        let profile = base.profile(class);
        let has_gate = ground.gates.get(&class.team).is_some_and(|&count| count > 0);
        let weights = ground.terrains_present().map(|terrain| table.weights[terrain.index()]);
        Self {
            edits: ground.edits.clone(),
            access: if profile.over_buildings { Layer::default() } else { ground.access.clone() },
            gate: if has_gate { gate_of(class.team) } else { 0 },
            portals: ground.portals.clone(),
            overlay: None,
            avoid: None,
            size: profile.size.into(),
            steps: base.rules.steps,
            least_weight: weights.min().unwrap_or(WALL),
            base,
            table,
        }
    }

    /// The same board with a layer of extra costs, if the ground has one of that name.
    pub(crate) fn with_overlay(self, ground: &Ground, name: Option<&str>) -> Self {
        let named = |name: &str| Some((name.into(), ground.overlays.get(name)?.clone()));
        Self { overlay: name.and_then(named), ..self }
    }

    /// The same board with more squares closed.
    pub(crate) fn avoiding(mut self, squares: impl IntoIterator<Item = Square>) -> Self {
        for square in squares {
            self.avoid.get_or_insert_with(|| Layer::new(self.base.frame())).set(square, true);
        }
        self
    }

    /// The same board with some obstacles open, at a high cost.
    pub(crate) fn breaching(&self, breach: Breach) -> Self {
        let TableKey { profile, medium, .. } = self.table.key;
        let table =
            self.base.table(Class { profile, team: 0, medium: medium.map(|it| it.0) }, breach);
        let least_weight = self.least_weight.min(table.closed);
        Self { table, least_weight, overlay: None, ..self.clone() }
    }

    #[inline]
    pub(crate) fn frame(&self) -> &Frame {
        self.base.frame()
    }

    #[inline]
    fn terrain(&self, square: Square) -> Option<TerrainId> {
        let authored = self.base.map.squares[self.frame().index(square)?];
        Some(self.edits.get(square).checked_sub(1).map_or(authored, TerrainId))
    }

    #[inline]
    pub(crate) fn prefetch(&self, square: Square) {
        self.frame().index(square).inspect(|&index| prefetch(&self.base.map.squares[index]));
    }

    #[inline]
    fn is_built_on(&self, square: Square) -> bool {
        let access = self.access.get(square);
        access != 0 && access != self.gate
    }

    #[inline]
    fn is_avoided(&self, square: Square) -> bool {
        self.avoid.as_ref().is_some_and(|avoid| avoid.get(square))
    }

    /// Whether anything but terrain may be in the way.
    pub(crate) fn has_closed_squares(&self) -> bool {
        !self.access.is_empty() || self.avoid.is_some()
    }

    /// The weight of one square, whatever the mover's size.
    #[inline]
    pub(crate) fn square_weight(&self, square: Square) -> u32 {
        let Some(terrain) = self.terrain(square) else { return WALL };
        let weight = self.table.weights[terrain.index()];
        if self.is_built_on(square) || self.is_avoided(square) {
            return weight.max(self.table.closed);
        }
        let Some((_, overlay)) = &self.overlay else { return weight };
        (weight + weight_of(overlay.get(square))).min(WALL)
    }

    /// The weight of the dearest square under the mover at a place.
    #[inline]
    pub(crate) fn weight(&self, place: Square) -> u32 {
        if self.size == 1 {
            return self.square_weight(place);
        }
        place.body(self.size).squares().map(|it| self.square_weight(it)).fold(0, u32::max)
    }

    /// Whether the mover can be at a place.
    #[inline]
    pub(crate) fn is_open(&self, place: Square) -> bool {
        self.weight(place) != WALL
    }

    /// What crossing the dearest square under the mover costs, at an open place.
    #[inline]
    pub(crate) fn cost(&self, place: Square) -> f64 {
        let cost = |square| {
            let terrain = self.terrain(square).unwrap_or(TerrainId::OFF_MAP);
            let extra = self.overlay.as_ref().map_or(0.0, |(_, overlay)| overlay.get(square));
            self.table.costs[terrain.index()] + extra
        };
        if self.size == 1 {
            return cost(place);
        }
        place.body(self.size).squares().map(cost).fold(0.0, f64::max)
    }

    /// A cost that no open square is below, and whether they may not all have it.
    pub(crate) fn least_cost(&self, ground: &Ground) -> (f64, bool) {
        let costs = || ground.terrains_present().map(|terrain| self.table.costs[terrain.index()]);
        let least = costs().fold(f64::INFINITY, f64::min);
        (least, self.overlay.is_some() || costs().any(|cost| cost.is_finite() && cost != least))
    }

    /// What a step or a portal between two places costs in a search's units, if it is allowed.
    #[inline]
    pub(crate) fn step(&self, from: Square, to: Square) -> Option<u32> {
        let (here, there) = (self.weight(from), self.weight(to));
        if here == WALL || there == WALL {
            return None;
        }
        let walk = match from.to(to) {
            [0, -1 | 1] | [-1 | 1, 0] => Some(here + there),
            [-1 | 1, -1 | 1] if self.allows_diagonal(from, to) => {
                Some(diagonal(here) + diagonal(there))
            }
            _ => None,
        };
        if self.portals.links.is_empty() {
            return walk;
        }
        walk.into_iter().chain(self.link(from, to).map(Self::link_units)).min()
    }

    #[inline]
    fn allows_diagonal(&self, from: Square, to: Square) -> bool {
        let is_open = |x, y| self.is_open(Square::new(x, y));
        match self.steps {
            Steps::Four => false,
            Steps::Eight => is_open(from.x, to.y) && is_open(to.x, from.y),
            Steps::CutCorners => is_open(from.x, to.y) || is_open(to.x, from.y),
        }
    }

    /// The cost of an allowed step, as a number of straight steps and a number of diagonal ones.
    /// They are summed apart, so that a route's cost is rounded once.
    #[inline]
    pub(crate) fn step_parts(&self, from: Square, to: Square) -> [f64; 2] {
        let link = self.link(from, to);
        if let Some(link) = link.filter(|&it| Some(Self::link_units(it)) == self.step(from, to)) {
            return [link.cost, 0.0];
        }
        let mean = f64::midpoint(self.cost(from), self.cost(to));
        if from.x == to.x || from.y == to.y { [mean, 0.0] } else { [0.0, mean] }
    }

    /// Whether an allowed step is made by a portal.
    pub(crate) fn takes_portal(&self, from: Square, to: Square) -> bool {
        self.link(from, to).is_some_and(|link| Some(Self::link_units(link)) == self.step(from, to))
    }

    /// The cost of an allowed step.
    #[inline]
    pub(crate) fn step_cost(&self, from: Square, to: Square) -> f64 {
        let [straight, diagonal] = self.step_parts(from, to);
        straight + diagonal * SQRT_2
    }

    /// Every place that one step or portal might lead to. Ask [`Self::step`] which do.
    #[inline]
    pub(crate) fn around(&self, from: Square) -> impl Iterator<Item = Square> {
        from.neighbours().into_iter().chain(self.portals.from(from).iter().map(|link| link.to))
    }

    pub(crate) fn links(&self) -> &[Link] {
        &self.portals.links
    }

    #[inline]
    fn link(&self, from: Square, to: Square) -> Option<&Link> {
        self.portals.from(from).iter().find(|link| link.to == to)
    }

    pub(crate) fn link_units(link: &Link) -> u32 {
        2 * weight_of(link.cost)
    }

    /// The first square under the mover at a place that keeps it from being there, and why.
    pub(crate) fn obstacle(&self, ground: &Ground, place: Square) -> Option<(Square, Obstacle)> {
        let square = place.body(self.size).squares().find(|&it| self.square_weight(it) == WALL)?;
        let obstacle = match (ground.terrain(square), ground.building_at(square)) {
            (TerrainId::OFF_MAP, _) => Obstacle::OffMap,
            (terrain, _) if self.table.weights[terrain.index()] == WALL => {
                Obstacle::Terrain(terrain)
            }
            (_, Some(id)) if self.is_built_on(square) => Obstacle::Building(id),
            _ => Obstacle::Avoided,
        };
        Some((square, obstacle))
    }

    /// A bit for each square that the mover can stand on, whatever its size.
    pub(crate) fn open_squares(&self) -> Tiles {
        let is_open = |Cell { x, z }| self.square_weight(Square::new(x, z)) != WALL;
        Tiles::from_fn(self.frame().width as usize, self.frame().height as usize, is_open)
    }

    /// The map as a bare grid, with the cost of each open cell, if nothing has changed it and such a
    /// grid has the same routes.
    pub(crate) fn even_ground(&self) -> Option<&(Grid, f64)> {
        let TableKey { profile, medium, breach } = self.table.key;
        let is_bare = self.edits.is_empty() && !self.has_closed_squares() && self.overlay.is_none();
        let is_plain = self.size == 1 && self.steps == Steps::Eight && self.links().is_empty();
        if !is_bare || !is_plain || medium.is_some() || breach != Breach::Nothing {
            return None;
        }
        let find = || {
            let costs = self.base.map.squares.iter().map(|it| self.table.costs[it.index()]);
            let mut costs = costs.filter(|cost| cost.is_finite());
            let cost = costs.next().filter(|&first| costs.all(|cost| cost == first))?;
            Some((Grid::new(self.open_squares()), cost))
        };
        self.base.even_ground[usize::from(profile)].get_or_init(find).as_ref()
    }

    /// Whether two boards are of one world and one class, though perhaps of different moments.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.base, &other.base)
            && (self.table.key, self.gate) == (other.table.key, other.gate)
            && self.overlay.as_ref().map(|it| &it.0) == other.overlay.as_ref().map(|it| &it.0)
            && self.avoid.is_some() == other.avoid.is_some()
    }

    /// Visits areas that hold every square whose weight differs on a board that [`Self::is_like`]
    /// this one. Says whether the portals differ too.
    pub(crate) fn differences(&self, other: &Self, visit: &mut dyn FnMut(Area)) -> bool {
        self.edits.differences(&other.edits, visit);
        self.access.differences(&other.access, visit);
        if let (Some((_, ours)), Some((_, theirs))) = (&self.overlay, &other.overlay) {
            ours.differences(theirs, visit);
        }
        if let (Some(ours), Some(theirs)) = (&self.avoid, &other.avoid) {
            ours.differences(theirs, visit);
        }
        !std::ptr::eq(self.links(), other.links()) && self.links() != other.links()
    }
}
