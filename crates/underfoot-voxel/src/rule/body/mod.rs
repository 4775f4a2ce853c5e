//! The moves of a profile with `fit: Body`: its own box, among the blocks' real ones.
//!
//! Positions are *samples*, 32 to a block along x and z. Every box has its edges on samples, so a body
//! that fits at two neighbouring samples fits between them, and a gap that it fits has a sample.
//!
//! | module | job |
//! |---|---|
//! | `mask`, `obstacles` | sets of samples; the boxes around a cell, as the samples that they cover |
//! | `layout` | divides a cell into *parts*: connected samples with one floor, hold and type |
//! | `links` | the steps, jumps, drops and climbs from one part to the next |
//! | `passages` | joins and prices links as the moves between [`Spot`]s |
//! | `plain`, `direct` | the short way where every block is a span: one node in a cell, and no masks |
//! | `nodes`, `locate` | the spots in a section, around another spot, and under a position |

mod direct;
mod layout;
mod links;
mod locate;
mod mask;
mod nodes;
mod obstacles;
mod passages;
mod plain;

use super::moves::{Spot, Step};
use super::{Node, Rule, Scope};
use crate::cell::{Bounds, Cell, UNITS};
use crate::profile::BodySize;
pub(crate) use layout::{DoorState, Layouts, Part};
pub(crate) use links::Link;
pub(crate) use mask::{Mask, Sample};
pub(super) use passages::ESCAPE_LAYERS;
pub(super) use plain::classify;

/// A size this little over a whole number of samples is not rounded up. It is within the skin of the
/// physics.
const ROUNDING_ALLOWANCE: f64 = 1e-5;

/// A body's box, rounded up to whole samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BodyBox {
    /// Half its width. It overlaps whatever is nearer than this along both level axes.
    pub(crate) reach: i32,
    pub(crate) height: i32,
}

impl BodyBox {
    pub(crate) fn new(size: BodySize) -> Self {
        let units = |metres: f64| (metres * f64::from(UNITS) - ROUNDING_ALLOWANCE).ceil() as i32;
        // A profile that is not valid may have any size.
        let (reach, height) = (units(size.width / 2.0), units(size.height));
        Self { reach: reach.clamp(2, 16 * UNITS), height: height.clamp(1, 32 * UNITS) }
    }

    /// The least width at which a box under it at one sample bears it more than halfway to the next.
    pub(crate) fn least_width(self) -> f64 {
        2.0 * (f64::from(self.reach) - 0.45) / f64::from(UNITS)
    }

    /// How many columns to each side it overlaps from the middle of a cell.
    pub(crate) fn margin(self) -> i32 {
        (self.reach + UNITS / 2 - 1) / UNITS
    }

    /// How many columns to each side it may overlap from anywhere in a cell.
    fn overhang(self) -> i32 {
        (self.reach + UNITS - 1) / UNITS
    }

    /// How many layers above a cell it may reach from any height in that.
    fn layers_above(self) -> i32 {
        (self.height + UNITS - 2) / UNITS
    }

    /// A box that holds every cell whose layout depends on the blocks in another.
    pub(crate) fn cells_reading(self, blocks: Bounds) -> Bounds {
        // A door's other half, and a hazard beside the body, are one block farther.
        blocks.grown(self.overhang() + 1, self.layers_above() + 1, 2)
    }
}

/// All that the layout of a cell depends on, beside the blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BodyFit {
    pub(crate) size: BodyBox,
    pub(crate) swings_doors: bool,
    pub(crate) flies: bool,
}

impl Rule<'_> {
    pub(super) fn body_moves(
        &mut self,
        fit: BodyFit,
        scope: Scope,
        from: Spot,
        visit: &mut impl FnMut(Step),
    ) {
        let mut steps = std::mem::take(&mut self.steps);
        steps.clear();
        if from.part != 0 || !self.direct_moves(scope, from.cell, &mut steps) {
            // A search takes at most one move between two nodes.
            self.passages(fit, from, |step, _| {
                match steps.iter_mut().find(|known| known.spot() == step.spot()) {
                    Some(known) if step.cost < known.cost => *known = step,
                    Some(_) => {}
                    None => steps.push(step),
                }
            });
        }
        steps.iter().copied().for_each(visit);
        self.steps = steps;
    }

    /// The links that a move is made of. There are none if it goes from middle to middle as a
    /// class's does.
    pub(crate) fn links_of(&mut self, from: Spot, step: &Step) -> Vec<Link> {
        let (mut direct, mut found) = (Vec::new(), Vec::new());
        let Some(fit) = self.abilities.body_fit() else { return found };
        if from.part == 0 {
            self.direct_moves(Scope::All, from.cell, &mut direct);
        }
        if !direct.iter().any(|it| (it.spot(), it.kind) == (step.spot(), step.kind)) {
            let mut least = u32::MAX;
            self.passages(fit, from, |other, links| {
                if other.spot() == step.spot() && other.cost < least {
                    (least, found) = (other.cost, links.to_vec());
                }
            });
        }
        found
    }

    fn node_at(&mut self, cell: Cell) -> Node {
        Node { cell, site: self.site(cell) }
    }
}
