//! Where troops meet water: the banks that bar them, and the fords and bridges that let them over.

use underfoot_core::vector::Vector2;
use underfoot_grid::Cell;

use super::bridge::Span;
use super::channel::{BANK, Channel};
use super::heightfield::{Heightfield, TooComplex, position, widened};
use super::noise::smooth;
use super::pair::Pair;
use crate::formats::iron::terrain_plan::Plan;
use crate::formats::iron::water_plan::{Bridge, Ford};
use crate::model::crossing::Crossing;
use crate::model::geometry::Rectangle;
use crate::model::surface::{Cover, Surface};

/// The work that a cell of a crossing is charged, which bounds the memory that crossings take.
const CROSSING_CELL_COST: usize = 32;

#[derive(Default)]
pub(crate) struct Crossings {
    pub(crate) all: Vec<Crossing>,
    /// For each of the plan's bridges, its deck as it is fitted.
    pub(crate) decks: Vec<Option<Rectangle>>,
    /// Which of the plan's fords are in no river.
    pub(crate) dry_fords: Vec<usize>,
}

/// Lays the rivers' banks, fords and bridges on a surface that has its heights.
pub(super) struct Waterways<'a> {
    /// Converts between cells and the world, and counts the work. Its samples are not read.
    pub(super) land: Heightfield,
    pub(super) channels: Vec<Channel>,
    pub(super) surface: &'a mut Surface,
    /// False if the heights already have their fords.
    pub(super) digs_fords: bool,
}

impl Waterways<'_> {
    pub(super) fn lay(mut self, plan: &Plan) -> Result<Crossings, TooComplex> {
        let mut found = Crossings::default();
        (0..self.channels.len()).try_for_each(|channel| self.bar(channel))?;
        let mut first = 0;
        for (index, river) in plan.rivers.iter().enumerate() {
            let count = self.channels[first..].partition_point(|channel| channel.river == index);
            if let Some(depth) = river.ford_depth.filter(|_| count > 0) {
                found.all.push(self.wade_river(&river.name, first..first + count, depth)?);
            }
            first += count;
        }
        for (index, ford) in plan.fords.iter().enumerate() {
            match self.lay_ford(ford)? {
                Some(crossing) => found.all.push(crossing),
                None => found.dry_fords.push(index),
            }
        }
        for bridge in &plan.bridges {
            let (deck, crossing) = self.lay_bridge(bridge)?.unzip();
            found.decks.push(deck);
            found.all.extend(crossing);
        }
        Ok(found)
    }

    fn world(&self, cell: Cell) -> Pair {
        self.land.to_world(position(cell))
    }

    /// The cells within `reach` metres of a segment, and some more.
    fn cells_along(
        &mut self,
        ends: [Pair; 2],
        reach: f32,
    ) -> Result<impl Iterator<Item = Cell> + use<>, TooComplex> {
        self.land.swath(ends, reach / self.land.tile + 1.0)
    }

    /// A surface that knows where the game lets troops walk keeps that.
    fn set_walkable(&mut self, cell: Cell, is_walkable: bool) {
        if !self.surface.is_bridged {
            self.surface.cell_mut(cell).walkable = is_walkable;
        }
    }

    fn bar(&mut self, channel: usize) -> Result<(), TooComplex> {
        let (ends, reach) = (self.channels[channel].ends, self.channels[channel].reach());
        for cell in self.cells_along(ends, reach)? {
            let ground = *self.surface.cell_mut(cell);
            let is_settled = !ground.walkable && (ground.water || ground.cover == Cover::Bank);
            if is_settled || !self.channels[channel].bars(self.world(cell), self.land.edition) {
                continue;
            }
            self.set_walkable(cell, false);
            if !ground.water && ground.cover != Cover::Mountain {
                self.surface.cell_mut(cell).cover = Cover::Bank;
            }
        }
        Ok(())
    }

    /// Makes a ford of every cell that some channels of one river bar.
    fn wade_river(
        &mut self,
        name: &str,
        channels: std::ops::Range<usize>,
        depth: f32,
    ) -> Result<Crossing, TooComplex> {
        let middle = self.channels[channels.start.midpoint(channels.end)].at(0.5);
        let mut crossing = Crossing::new(name, widened(middle));
        for index in channels {
            let &Channel { ends, level, .. } = &self.channels[index];
            let (reach, normal) = (self.channels[index].reach(), self.channels[index].normal());
            let cells = self.cells_along(ends, reach)?;
            let is_barred =
                |&cell: &Cell| self.channels[index].bars(self.world(cell), self.land.edition);
            let cells = self.wade(cells.filter(is_barred).collect(), level, depth)?;
            self.add_cells(&mut crossing, &cells, ends[0], normal)?;
        }
        Ok(crossing)
    }

    /// `None` if the ford is in no river.
    fn lay_ford(&mut self, ford: &Ford) -> Result<Option<Crossing>, TooComplex> {
        self.land.spend(2 * self.channels.len())?;
        let centre = self.land.authored_to_world(ford.centre);
        let offsets = self.channels.iter().filter_map(|it| Some((it, it.on_bank(centre)?)));
        let Some((host, _)) = offsets.min_by(|a, b| a.1.distance.total_cmp(&b.1.distance)) else {
            return Ok(None);
        };
        let (direction, normal, level) = (host.direction, host.normal(), host.level);
        let on_line = host.at(host.fraction(centre));
        let half = Pair { x: ford.length / 2.0, z: 0.81 * host.width + 2.1 };
        let mut cells = self.cells_in(centre, direction, half)?;
        let near = self.channels_near(&cells)?;
        cells.retain(|&cell| {
            near.iter().any(|&it| self.channels[it].bars(self.world(cell), self.land.edition))
        });
        let cells = self.wade(cells, level, ford.depth)?;
        let mut crossing = Crossing::new(&ford.name, widened(centre));
        self.add_cells(&mut crossing, &cells, on_line, normal)?;
        Ok(Some(crossing))
    }

    /// The cells of a rectangle in the world, whose half extents lie along and across `axis`.
    fn cells_in(&mut self, centre: Pair, axis: Pair, half: Pair) -> Result<Vec<Cell>, TooComplex> {
        let cells = self.cells_along([centre - axis * half.x, centre + axis * half.x], half.z)?;
        let is_inside = |&cell: &Cell| {
            let local = (self.world(cell) - centre).along(axis);
            local.x.abs() <= half.x && local.z.abs() <= half.z
        };
        Ok(cells.filter(is_inside).collect())
    }

    /// The channels that might bar one of some cells. The work of asking them all is counted.
    fn channels_near(&mut self, cells: &[Cell]) -> Result<Vec<usize>, TooComplex> {
        let [min, max] = Pair::bounds(cells.iter().map(|&cell| self.world(cell)));
        let is_near = |&index: &usize| {
            let channel = &self.channels[index];
            let [low, high] = Pair::bounds(channel.ends);
            (low - max).greatest().max((min - high).greatest()) <= channel.reach()
        };
        let near: Vec<_> = (0..self.channels.len()).filter(is_near).collect();
        self.land.spend(cells.len().saturating_mul(near.len()) + self.channels.len())?;
        Ok(near)
    }

    /// Makes ford cells of those that are not mountain, and gives them.
    fn wade(
        &mut self,
        mut cells: Vec<Cell>,
        level: f32,
        depth: f32,
    ) -> Result<Vec<Cell>, TooComplex> {
        cells.retain(|&cell| self.surface.cell_mut(cell).cover != Cover::Mountain);
        let near = if self.digs_fords { self.channels_near(&cells)? } else { Vec::new() };
        for &cell in &cells {
            self.set_walkable(cell, true);
            let point = self.world(cell);
            let ground = self.surface.cell_mut(cell);
            ground.cover = Cover::Ford;
            for offset in near.iter().filter_map(|&channel| self.channels[channel].on_bank(point)) {
                let inside = offset.half_width - offset.across;
                if inside > 0.0 {
                    let incline = (0.45 * offset.half_width).clamp(0.8, 3.0);
                    ground.height = ground.height.min(level - depth * smooth(inside / incline));
                }
            }
        }
        Ok(cells)
    }

    /// The deck and its crossing, unless the bridge has no length.
    fn lay_bridge(&mut self, bridge: &Bridge) -> Result<Option<(Rectangle, Crossing)>, TooComplex> {
        let Some(ends) = bridge.ends else { return Ok(None) };
        self.land.spend(4 * (self.channels.len() + bridge.width as usize))?;
        let ends = ends.map(|end| self.land.authored_to_world(end));
        let Span { ends: [start, end], width } =
            Span::fitted(ends, bridge.width, &self.channels, self.land.edition);
        let (centre, length) = ((start + end) * 0.5, (end - start).length());
        if length < 0.01 {
            return Ok(None);
        }
        let axis = (end - start).map(|metres| metres / length);
        let half = Pair { x: length / 2.0 + self.land.tile, z: width / 2.0 - BANK };
        let cells = self.cells_in(centre, axis, half)?;
        for &cell in &cells {
            self.set_walkable(cell, true);
        }
        let mut crossing = Crossing::new(&bridge.name, widened(centre));
        self.add_cells(&mut crossing, &cells, centre, axis)?;
        let deck = Rectangle {
            centre: widened(centre),
            half: Vector2::new(length.into(), width.into()) * 0.5,
            axis: Vector2::new(axis.x.into(), axis.z.into()),
        };
        Ok(Some((deck, crossing)))
    }

    /// Adds cells to a crossing that leads in some direction over a line through a point.
    fn add_cells(
        &mut self,
        crossing: &mut Crossing,
        cells: &[Cell],
        on_line: Pair,
        direction: Pair,
    ) -> Result<(), TooComplex> {
        self.land.spend(cells.len() * CROSSING_CELL_COST)?;
        for &cell in cells {
            let is_beyond = (self.world(cell) - on_line).dot(direction) > 0.0;
            crossing.halves[usize::from(is_beyond)].push(cell);
        }
        Ok(())
    }
}
