//! When each tile is reached, and what is still to be expanded.
//!
//! Without turns, a label is a route's cost. With them it has two parts: the points of the turns
//! that are over, to which an overlay adds its tolls; and the points spent in the present turn.
//!
//! As a rule the least label of a tile is the best. There are two exceptions, in which a tile keeps
//! each label that no other beats. No turn can end on a friend's tile, so it may be better to come a
//! turn later with more points. And a route that paid less toll may have fewer points left.

#![allow(clippy::inline_always, reason = "these are the body of the search's loop")]

use rustc_hash::FxHashMap;
use underfoot_core::collections::BucketQueue;

use crate::board::{Cell, Step, Turn};

pub(super) type Label = u64;

/// The bits of a label that hold the points spent in the present turn.
const SPENT_BITS: u32 = 20;
/// Entries of the queue from this one up are indices into `Labels::queued`, and not cells.
const FIRST_QUEUED: u32 = 1 << 31;

/// How steps change labels.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    /// The mover's turn at the start.
    turn: Option<Turn>,
    spent_bits: u32,
    /// Whether a route may go on into later turns.
    pub(super) may_rest: bool,
}

impl Clock {
    pub(super) fn new(turn: Option<Turn>, may_rest: bool) -> Self {
        Self { turn, spent_bits: if turn.is_some() { SPENT_BITS } else { 0 }, may_rest }
    }

    pub(super) fn turn(self) -> Option<Turn> {
        self.turn
    }

    /// A step that costs more than this counts as this, at the least.
    pub(super) fn most_per_step(self) -> u32 {
        self.turn.map_or(u32::MAX, |turn| turn.points)
    }

    pub(super) fn first(self) -> Label {
        self.turn.map_or(0, |turn| turn.spent.into())
    }

    #[inline(always)]
    fn parts(self, label: Label) -> (u64, u64) {
        (label >> self.spent_bits, label & ((1 << self.spent_bits) - 1))
    }

    /// What the search minimises.
    #[inline(always)]
    pub(super) fn total(self, label: Label) -> u64 {
        let (earlier, spent) = self.parts(label);
        earlier + spent
    }

    /// The labels after an open step: if it is taken in this turn, and if it is the first of the next.
    /// `can_rest` says whether a turn can end before it.
    #[inline(always)]
    pub(super) fn after(self, label: Label, step: Step, can_rest: bool) -> [Option<Label>; 2] {
        let Some(Turn { points, .. }) = self.turn else {
            return [Some(label + u64::from(step.cost) + u64::from(step.toll)), None];
        };
        let (earlier, spent) = (label >> SPENT_BITS, label as u32 % (1 << SPENT_BITS));
        let (turn, earlier) = (Turn { points, spent }, earlier + u64::from(step.toll));
        let label =
            |earlier: u64, turn: Turn| earlier << SPENT_BITS | u64::from(turn.after(step).spent);
        [
            turn.affords(step).then_some(label(earlier, turn)),
            can_rest.then_some(label(earlier + u64::from(points), turn.next())),
        ]
    }

    /// Whether one label of a tile is at least as good as another, whatever follows.
    fn beats(self, label: Label, other: Label, can_rest: bool) -> bool {
        let ((earlier, spent), (other_earlier, other_spent)) =
            (self.parts(label), self.parts(other));
        (earlier <= other_earlier && spent <= other_spent)
            || (can_rest && earlier + u64::from(self.most_per_step()) <= other_earlier)
    }
}

/// The bits of a cell's flags.
pub(super) struct Flag;

impl Flag {
    /// Its least label has been expanded.
    pub(super) const EXPANDED: u8 = 1;
    pub(super) const GOAL: u8 = 2;
    /// It has labels in `Labels::several`.
    const SEVERAL: u8 = 4;
    /// The mover's turn ends on it.
    pub(super) const HALTS: u8 = 8;
    /// A friend stands on it.
    pub(super) const TAKEN: u8 = 16;
}

/// One label, ready to be expanded.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub(super) cell: Cell,
    pub(super) label: Label,
    pub(super) is_taken: bool,
}

/// The memory of a search that goes tile by tile.
#[derive(Debug, Default)]
pub(crate) struct Labels {
    /// Each cell's least label, inverted. A new array is thus all zeros, and the system gives it
    /// memory only where a search writes.
    least: Vec<Label>,
    pub(super) flags: Vec<u8>,
    several: FxHashMap<Cell, Vec<Label>>,
    queued: Vec<Node>,
    pub(super) queue: BucketQueue,
}

impl Labels {
    /// Forgets the last search. It must have cleared its goals' flags itself.
    pub(super) fn restart(&mut self, cells: usize, estimate: u64) {
        if self.least.len() < cells {
            (self.least, self.flags) = (vec![0; cells], vec![0; cells]);
        } else {
            for cell in self.queue.history().filter(|&entry| entry < FIRST_QUEUED) {
                (self.least[cell as usize], self.flags[cell as usize]) = (0, 0);
            }
            self.queued.iter().for_each(|node| self.flags[node.cell as usize] = 0);
        }
        self.several.clear();
        self.queued.clear();
        self.queue.restart(estimate);
    }

    /// `Label::MAX` if the cell has none.
    #[inline(always)]
    pub(super) fn least(&self, cell: Cell) -> Label {
        !self.least[cell as usize]
    }

    /// Gives a cell a label, if that is less than the one that it has.
    #[inline(always)]
    pub(super) fn lower(&mut self, cell: Cell, label: Label) -> bool {
        let slot = &mut self.least[cell as usize];
        let is_less = !label > *slot;
        *slot = (*slot).max(!label);
        is_less
    }

    /// Queues a cell whose label has been lowered.
    #[inline(always)]
    pub(super) fn push(&mut self, cell: Cell, estimate: u64) {
        self.flags[cell as usize] &= !Flag::EXPANDED;
        self.queue.batch(1).push(estimate, cell);
    }

    /// Adds one of a tile's several labels and queues it, unless another beats it.
    pub(super) fn add(&mut self, node: Node, clock: Clock, estimate: u64) {
        let (labels, can_rest) = (self.several.entry(node.cell).or_default(), !node.is_taken);
        if labels.iter().any(|&other| clock.beats(other, node.label, can_rest)) {
            return;
        }
        labels.retain(|&other| !clock.beats(node.label, other, can_rest));
        labels.push(node.label);
        self.flags[node.cell as usize] |=
            Flag::SEVERAL | if node.is_taken { Flag::TAKEN } else { 0 };
        self.queue.batch(1).push(estimate, FIRST_QUEUED + self.queued.len() as u32);
        self.queued.push(node);
    }

    /// The next label to expand.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<Node> {
        loop {
            let entry = self.queue.pop()?;
            if let Some(index) = entry.checked_sub(FIRST_QUEUED) {
                let node = self.queued[index as usize];
                if self.several[&node.cell].contains(&node.label) {
                    return Some(node);
                }
            } else if self.flags[entry as usize] & Flag::EXPANDED == 0 {
                self.flags[entry as usize] |= Flag::EXPANDED;
                return Some(Node { cell: entry, label: self.least(entry), is_taken: false });
            }
        }
    }

    #[inline(always)]
    pub(super) fn has(&self, cell: Cell, flag: u8) -> bool {
        self.flags[cell as usize] & flag != 0
    }

    /// Every label of a cell.
    #[inline]
    pub(super) fn of(&self, cell: Cell) -> impl Iterator<Item = Label> {
        let several = if self.has(cell, Flag::SEVERAL) { &self.several[&cell][..] } else { &[] };
        several.iter().copied().chain(Some(self.least(cell)).filter(|&label| label != Label::MAX))
    }

    /// The cells that have one label only, some of them more than once.
    pub(super) fn reached(&self) -> impl Iterator<Item = Cell> {
        self.queue.history().filter(|&entry| entry < FIRST_QUEUED)
    }
}
