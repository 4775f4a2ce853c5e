//! A* over labels. It goes on until every label on every best route is final, so that the choice
//! among those routes does not depend on the order of its work.

#![allow(clippy::inline_always, reason = "these are the body of the search's loop")]

use underfoot_core::Interrupt;

use super::labels::{Clock, Flag, Label, Labels, Node};
use super::landmarks::Bound;
use crate::board::{Cell, Frame, Step, Steps, common_divisor, ones};
use crate::coord::{Direction, Disc};
use crate::route::scratch::Scratch;

/// How many labels are expanded between two looks at the interrupt.
pub(super) const POLL_INTERVAL: u64 = 4096;

/// A lower bound on what is still to pay, from a cell to the goals.
#[derive(Clone, Copy)]
pub(super) enum Estimate<'a> {
    None,
    /// The steps to a disc round the goals, at the least cost of one.
    Distance {
        goals: Disc,
        cheapest: u32,
    },
    Landmarks(Bound<'a>),
}

impl Estimate<'_> {
    pub(super) fn distance(steps: &Steps, goals: &[Cell], cheapest: u32) -> Self {
        let frame = &steps.cells.frame;
        let Some(centre) = goals.get(goals.len() / 2).map(|&goal| frame.tile(goal)) else {
            return Self::None;
        };
        let radii = goals.iter().map(|&goal| frame.geometry.distance(centre, frame.tile(goal)));
        Self::Distance { goals: Disc { centre, radius: radii.max().unwrap_or(0) }, cheapest }
    }

    #[inline(always)]
    fn at(&self, cell: Cell, frame: &Frame) -> u64 {
        match self {
            Self::None => 0,
            Self::Distance { goals, cheapest } => {
                let steps = frame.geometry.distance(frame.tile(cell), goals.centre);
                u64::from(steps.saturating_sub(goals.radius)) * u64::from(*cheapest)
            }
            Self::Landmarks(bound) => bound.at(cell),
        }
    }
}

pub(super) struct Search<'a> {
    pub(super) steps: &'a Steps<'a>,
    pub(super) clock: Clock,
    pub(super) labels: &'a mut Labels,
    estimate: Estimate<'a>,
    interrupt: &'a Interrupt,
    /// Totals differ by at least 2 to this power, so dropping these bits keeps their order.
    unit_bits: u32,
    /// Whether every tile may need several labels.
    has_tolls: bool,
    pub(super) expansions: u64,
}

/// The base 2 logarithm of a number that divides every cost that a mover can meet, and `others`.
pub(super) fn unit_bits(steps: &Steps, others: [u32; 2]) -> u32 {
    let steering = steps.board.steering.copied().unwrap_or_default();
    let own = steering.pricing.map_or(steps.board.cost_table.unit, |_| 1);
    let tolls = steering.overlay.map(|overlay| overlay.unit);
    others.into_iter().chain(tolls).fold(own, common_divisor).ilog2()
}

impl<'a> Search<'a> {
    pub(super) fn new(
        steps: &'a Steps<'a>,
        clock: Clock,
        estimate: Estimate<'a>,
        scratch: &'a mut Scratch,
    ) -> Self {
        let turn = clock.turn();
        Self {
            steps,
            clock,
            estimate,
            labels: scratch.labels.get_or_insert_default(),
            interrupt: &scratch.interrupt,
            unit_bits: unit_bits(steps, turn.map_or([0; 2], |turn| [turn.points, turn.spent])),
            has_tolls: turn.is_some()
                && steps.board.steering.is_some_and(|it| it.overlay.is_some()),
            expansions: 0,
        }
    }

    /// Gives the best labels of the goals: none if there is no route, and several if they tie.
    pub(super) fn run(&mut self, start: Cell, goals: &[Cell]) -> Vec<(Cell, Label)> {
        let first = self.clock.first();
        let estimate = self.estimate_of(start, first);
        self.labels.restart(self.steps.cells.frame.len(), estimate);
        for &goal in goals {
            self.labels.flags[goal as usize] = Flag::GOAL;
        }
        self.labels.lower(start, first);
        self.labels.push(start, estimate);

        let (mut ends, mut best) = (Vec::new(), u64::MAX);
        while let Some(node) = self.labels.pop() {
            self.expansions += 1;
            let is_stopped =
                self.expansions.is_multiple_of(POLL_INTERVAL) && self.interrupt.is_raised();
            if is_stopped || self.labels.queue.last_estimate() > best >> self.unit_bits {
                break;
            }
            if self.labels.has(node.cell, Flag::GOAL) && !node.is_taken {
                best = best.min(self.clock.total(node.label));
                ends.push((node.cell, node.label));
            } else {
                self.expand(node);
            }
        }
        for &goal in goals {
            self.labels.flags[goal as usize] &= !Flag::GOAL;
        }
        ends.retain(|&(_, label)| self.clock.total(label) == best && !self.interrupt.is_raised());
        ends
    }

    #[inline(always)]
    fn estimate_of(&self, cell: Cell, label: Label) -> u64 {
        (self.clock.total(label) + self.estimate.at(cell, &self.steps.cells.frame))
            >> self.unit_bits
    }

    /// Which neighbours are improved cannot be predicted. So all six are relaxed with no branch on
    /// that, and only then are the improved ones queued.
    #[inline(always)]
    fn expand(&mut self, node: Node) {
        let (mut improved, mut neighbours) = (0_u32, [0; 6]);
        let can_rest = self.clock.may_rest && !node.is_taken;
        macro_rules! relax {
            ($($index:literal)*) => {$(
                let step = self.steps.step(node.cell, Direction::ALL[$index]);
                neighbours[$index] = step.to;
                improved |= u32::from(self.relax(node.label, step, can_rest)) << $index;
            )*};
        }
        relax!(0 1 2 3 4 5);
        for cell in ones(improved).map(|index| neighbours[index]) {
            self.labels.push(cell, self.estimate_of(cell, self.labels.least(cell)));
        }
    }

    /// Says whether the least label of the step's end has been lowered.
    #[inline(always)]
    fn relax(&mut self, label: Label, step: Step, can_rest: bool) -> bool {
        if step.is_taken | self.has_tolls {
            self.relax_several(label, step, can_rest);
            return false;
        }
        let [now, later] = self.clock.after(label, step, can_rest);
        let reached = now.unwrap_or(later.unwrap_or(Label::MAX));
        self.labels
            .lower(step.to, std::hint::select_unpredictable(step.is_open(), reached, Label::MAX))
    }

    #[inline(never)]
    fn relax_several(&mut self, label: Label, step: Step, can_rest: bool) {
        for label in
            self.clock.after(label, step, can_rest).into_iter().flatten().filter(|_| step.is_open())
        {
            let node = Node { cell: step.to, label, is_taken: step.is_taken };
            self.labels.add(node, self.clock, self.estimate_of(step.to, label));
        }
    }
}
