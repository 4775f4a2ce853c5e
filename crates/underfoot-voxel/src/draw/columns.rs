//! What is seen from above, in each column of a picture.

use underfoot_core::draw::{Canvas, Point, Rect};

use crate::block::{BlockId, Traits};
use crate::cell::Cell;
use crate::rule::Rule;
use crate::terrain::{ChunkPlace, Terrain};

/// The view stops at so many solid blocks in a row. Fewer are a roof or a tree, and more are ground.
const BEDROCK_DEPTH: usize = 8;

/// From afar, a picture of a streamed terrain shows one column for so many pixels each way. That
/// bounds the chunks that it reads by its own size.
const OVERVIEW_PIXELS: f64 = 6.0;

/// The columns that a picture shows: all in its area, or one for each pixel if those are fewer.
pub(super) struct Columns {
    /// The x and z of the first.
    origin: [i32; 2],
    pub(super) counts: [usize; 2],
    pub(super) stride: i32,
}

impl Columns {
    pub(super) fn at(point: Point) -> Self {
        Self { origin: [point.x, point.y].map(|it| it.floor() as i32), counts: [1, 1], stride: 1 }
    }

    pub(super) fn of(canvas: &Canvas, world: Rect, is_streamed: bool) -> Self {
        let skips_chunks = is_streamed && OVERVIEW_PIXELS / canvas.scale() > 16.0;
        let pixels = if skips_chunks { OVERVIEW_PIXELS } else { 1.0 };
        let stride = (pixels / canvas.scale()).ceil().clamp(1.0, f64::from(1 << 24));
        // A column more to the north and west, which the shading of slopes looks at.
        let area = canvas.area().grown(stride);
        let axis = |min: f64, max: f64| {
            let first = (min / stride).floor();
            ((first * stride) as i32, ((max / stride).ceil() - first) as usize)
        };
        let x = axis(area.min.x.max(world.min.x), area.max.x.min(world.max.x));
        let z = axis(area.min.y.max(world.min.y), area.max.y.min(world.max.y));
        let counts = if x.1 == 0 || z.1 == 0 { [0, 0] } else { [x.1, z.1] };
        Self { origin: [x.0, z.0], counts, stride: stride as i32 }
    }

    /// Each column's cell in a layer, row by row.
    pub(super) fn cells(&self, y: i32) -> impl Iterator<Item = Cell> {
        let along = move |axis: usize| {
            (0..self.counts[axis] as i32).map(move |index| self.origin[axis] + index * self.stride)
        };
        along(1).flat_map(move |z| along(0).map(move |x| Cell::new(x, y, z)))
    }

    pub(super) fn index(&self, point: Point) -> Option<usize> {
        let along = |axis: usize, at: f64| {
            let index = (at - f64::from(self.origin[axis])) / f64::from(self.stride);
            (index >= 0.0 && (index as usize) < self.counts[axis]).then_some(index as usize)
        };
        Some(along(1, point.y)? * self.counts[0] + along(0, point.x)?)
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct ColumnView {
    /// The block that is seen.
    pub(super) block: Option<(Cell, BlockId)>,
    /// Whether the ceiling of the view cuts through it.
    pub(super) is_cut: bool,
    /// The highest cell that the view's profile reaches, or else that holds its body.
    pub(super) place: Option<Cell>,
    /// `None` if the view has no start.
    pub(super) is_reached: Option<bool>,
}

impl ColumnView {
    pub(super) fn down_from(
        top: Cell,
        rule: &mut Rule,
        can_reach: Option<&mut impl FnMut(Cell) -> bool>,
    ) -> Self {
        let terrain = rule.terrain();
        let Some(block) = blocks_down_from(terrain, top).next() else { return Self::default() };
        let with_id = |cell| (cell, terrain.id(cell));
        let is_cut = block == top && terrain.shape(top).is(Traits::CUBE);
        let places = || places_down_from(terrain, top);
        let is_reached = can_reach.is_some().then_some(false);
        let reached = can_reach.and_then(|can_reach| {
            places().find(|&cell| rule.node(cell).is_some() && can_reach(cell))
        });
        if let Some(place) = reached {
            let block = blocks_down_from(terrain, place).next().map(with_id);
            return Self { block, is_cut: false, place: reached, is_reached: Some(true) };
        }
        let place = places().take_while(|_| !is_cut).find(|&cell| rule.site(cell).hold.is_some());
        Self { block: Some(with_id(block)), is_cut, place, is_reached }
    }
}

/// If a start is too deep to be seen from the sky, the layer at which to cut its roof away.
pub(super) fn roof_over(rule: &mut Rule, start: Cell) -> Option<i32> {
    let terrain = rule.terrain();
    let lowest = places_down_from(terrain, start.at_layer(i32::MAX)).last()?;
    let is_buried = lowest.y > start.y && rule.site(start).path_type.fits();
    is_buried.then(|| start.y + rule.abilities().class.height() - 1)
}

/// The cells of a column that hold more than air, from a cell down.
fn blocks_down_from(terrain: &Terrain, top: Cell) -> impl Iterator<Item = Cell> {
    let is_seen = move |id| {
        let traits = terrain.palette().shape(id).traits;
        traits != Traits::NONE && traits != Traits::UNLOADED
    };
    let chunk = terrain.chunk(ChunkPlace::of(top));
    let sections = chunk.into_iter().flat_map(move |chunk| {
        chunk.levels().rev().filter_map(move |level| {
            let section = chunk.section(level)?;
            let is_clear = matches!(section.blocks(), &[only] if !is_seen(only));
            (!is_clear).then(|| (level, section.clone()))
        })
    });
    sections.flat_map(move |(level, section)| {
        let cells = (level * 16..=top.y.min(level * 16 + 15)).rev().map(move |y| top.at_layer(y));
        cells.filter(move |&cell| is_seen(section.get(cell)))
    })
}

/// The cells in and on those blocks, as far down as the ground.
fn places_down_from(terrain: &Terrain, top: Cell) -> impl Iterator<Item = Cell> {
    let blocks = blocks_down_from(terrain, top).scan((0, None), |(depth, above), cell| {
        let is_open_above = above.replace(cell.y) != Some(cell.y + 1);
        let is_cube = terrain.shape(cell).is(Traits::CUBE);
        *depth = if is_cube && !is_open_above { *depth + 1 } else { usize::from(is_cube) };
        let places = [is_open_above.then(|| cell.offset(0, 1, 0)), (!is_cube).then_some(cell)];
        (*depth < BEDROCK_DEPTH).then_some(places)
    });
    blocks.flatten().flatten().filter(move |cell| cell.y <= top.y)
}
