//! What the middle of a cell is to a body. Where every block is a span, that takes no layout.

use super::layout::Layouts;
use super::{BodyBox, BodyFit};
use crate::block::Traits;
use crate::cell::{Bounds, Cell, SIXTEENTHS, UNITS};
use crate::profile::PathType;
use crate::rule::Rule;
use crate::rule::site::{Hold, Site, ground_type};
use crate::terrain::cursor::Blocks;

/// What decides the type of a place that a body fits in.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    pub(super) hold: Option<Hold>,
    /// The height of the feet above the bottom of the cell.
    pub(super) level: i32,
    pub(super) is_supported: bool,
    pub(super) swims: bool,
    pub(super) needs_swing: bool,
    /// What the body touches or stands on.
    pub(super) met: Traits,
}

impl Setting {
    #[inline]
    pub(super) fn site(self, blocks: &mut Blocks, size: BodyBox, cell: Cell) -> Site {
        let Self { hold, level, met, .. } = self;
        let path_type = match () {
            () if met.any(Traits::LAVA) => PathType::HazardFluid,
            () if met.any(Traits::FIRE) => PathType::DamageFire,
            () if met.any(Traits::HARMFUL) => PathType::DamageOther,
            () if self.needs_swing => PathType::DoorClosed,
            () if self.swims => PathType::Water,
            () if hold == Some(Hold::Hang) => PathType::Climbable,
            () if !self.is_supported => PathType::Open,
            () => {
                let (out, layers) = (size.margin() + 1, (level + size.height - 1) / UNITS + 2);
                let around = blocks
                    .traits_in(cell.offset(-out, -1, -out), [2 * out + 1, layers, 2 * out + 1]);
                ground_type(around, met, met, met)
            }
        };
        Site::of_body(path_type, level, hold, self.swims || met.any(Traits::WATER))
    }
}

#[inline(never)]
pub(in crate::rule) fn classify(
    blocks: &mut Blocks,
    layouts: &mut Layouts,
    fit: BodyFit,
    cell: Cell,
) -> Site {
    among_spans(blocks, fit, cell).unwrap_or_else(|| layouts.get(blocks, fit, cell).site)
}

/// The site of a cell, if the body there meets only the spans of its own column.
#[inline]
fn among_spans(blocks: &mut Blocks, fit: BodyFit, cell: Cell) -> Option<Site> {
    let [below, own] = blocks.column(cell.offset(0, -1, 0));
    if own.is_plain_cube() {
        return Some(Site::without_hold(PathType::Blocked));
    } else if own.is(Traits::UNLOADED) {
        return Some(Site::without_hold(PathType::Unloaded));
    }
    let tops = [(below, i32::from(below.high) - SIXTEENTHS), (own, own.high.into())];
    let floors = tops.into_iter().filter(|it| it.0.high > 0 && (0..SIXTEENTHS).contains(&it.1));
    let support = floors.max_by_key(|&(_, top)| top);
    let level = support.map_or(0, |(_, top)| 2 * top);
    let (head, waist_layer) = (level + fit.size.height, (level + fit.size.height / 2) / UNITS);

    let (mut touched, mut waist, mut is_blocked) = (Traits::NONE, Traits::NONE, false);
    let layers = (head - 1) / UNITS + 1;
    for layer in 0..layers {
        let shape = if layer == 0 { own } else { blocks.shape(cell.offset(0, layer, 0)) };
        let [low, high] = [shape.low, shape.high].map(|it| layer * UNITS + 2 * i32::from(it));
        is_blocked |= shape.is(Traits::SOLID) && low < head && high > level;
        touched |= shape.traits;
        if layer == waist_layer {
            waist = shape.traits;
        }
    }
    let is_supported = support.is_some();
    let swims = waist.any(Traits::FLUID) || (!is_supported && own.is(Traits::FLUID));
    if (touched | below.traits).any(Traits::INTRICATE)
        || (level > 0 && (swims || fit.flies))
        || (fit.size.margin() > 0 && !is_margin_clear(blocks, fit.size, cell, layers, is_supported))
    {
        return None;
    } else if touched.any(Traits::UNLOADED) {
        return Some(Site::without_hold(PathType::Unloaded));
    } else if is_blocked {
        return Some(Site::without_hold(PathType::Blocked));
    }
    let hold = match () {
        () if fit.flies => Some(Hold::Fly),
        () if swims => Some(Hold::Swim),
        () => is_supported.then_some(Hold::Stand),
    };
    let met = touched | support.map_or(Traits::NONE, |(shape, _)| shape.traits & Traits::SLOW);
    let setting = Setting { hold, level, is_supported, swims, needs_swing: false, met };
    Some(setting.site(blocks, fit.size, cell))
}

/// Whether the other columns that a wide body covers change nothing.
#[cold]
fn is_margin_clear(
    blocks: &mut Blocks,
    size: BodyBox,
    cell: Cell,
    layers: i32,
    is_supported: bool,
) -> bool {
    let in_way = Traits::SOLID | Traits::INTRICATE | Traits::UNLOADED;
    let bears = if is_supported { Traits::TALL } else { Traits::SOLID };
    Bounds::of(cell).grown(size.margin(), 1, layers - 1).cells().all(|at| {
        let (shape, own) = (blocks.shape(at), blocks.shape(cell.at_layer(at.y)));
        if at.y < cell.y {
            !shape.is(bears | Traits::INTRICATE)
        } else {
            !shape.is(in_way) && shape.is(Traits::WATER) == own.is(Traits::WATER)
        }
    })
}

/// Whether a narrow body meets nothing but spans, wherever it is in a cell.
pub(super) fn is_plain_around(blocks: &mut Blocks, size: BodyBox, cell: Cell) -> bool {
    let (corner, layers) = (cell.offset(-1, -1, -1), size.layers_above() + 2);
    size.margin() == 0 && !blocks.traits_in(corner, [3, layers, 3]).any(Traits::INTRICATE)
}

impl Rule<'_> {
    /// The site of a cell, unless its body is among other blocks than spans.
    pub(crate) fn plain_site(&mut self, cell: Cell) -> Option<Site> {
        match self.abilities.body_fit() {
            Some(fit) => among_spans(&mut self.blocks, fit, cell),
            None => Some(self.site(cell)),
        }
    }

    /// Whether a body anywhere in a cell is either in its middle part or on the rim of a neighbour's.
    pub(crate) fn is_plain_around(&mut self, cell: Cell) -> bool {
        self.abilities.body.is_none_or(|size| is_plain_around(&mut self.blocks, size, cell))
    }
}
