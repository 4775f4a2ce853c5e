//! Whether troops can still get over each ford and bridge.
//!
//! With every crossing closed, the ground falls into *banks*. A crossing is clear if it joins the
//! main parts of the banks at its two ends, so another way round does not hide that it is blocked.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use underfoot_core::Interrupt;
use underfoot_grid::{Cell, Regions, Tiles};

use super::parts::{Parts, beside, path_into};
use crate::model::crossing::Crossing;
use crate::world::MapWorld;

pub(super) struct Banks {
    parts: Parts<'static>,
    /// The regions of the crossings' own open cells.
    spans: Regions,
}

/// A way over a crossing.
struct Passage {
    /// Which of the spans it is on.
    span: usize,
    landings: [Landing; 2],
}

/// The best open cells on which troops can step off at one end.
#[derive(Default)]
struct Landing {
    cells: BTreeSet<Cell>,
    /// Whether they are in the main part of their bank.
    is_main: bool,
}

impl Passage {
    fn main_ends(&self) -> usize {
        self.landings.iter().filter(|landing| landing.is_main).count()
    }
}

impl Banks {
    /// For the crossings of a map, given its walkable cells without the bodies and with them.
    pub(super) fn new(map: &MapWorld, bare: &Tiles, open: &Tiles) -> Self {
        let (mut bare_banks, mut open_banks) = (bare.clone(), open.clone());
        let mut spans = Tiles::from_fn(map.frame().width(), map.frame().height(), |_| false);
        for cell in map.crossings.iter().flat_map(Crossing::cells) {
            bare_banks.set(cell, false);
            open_banks.set(cell, false);
            spans.set(cell, open.is_open(cell));
        }
        let parts = Parts::new(Regions::new(&bare_banks), Cow::Owned(Regions::new(&open_banks)));
        Self { parts, spans: Regions::new(&spans) }
    }

    /// Whether a crossing leads from the main part of one bank to that of the other.
    pub(super) fn is_clear(&self, crossing: &Crossing) -> bool {
        self.passage(crossing).is_some_and(|passage| passage.main_ends() == 2)
    }

    /// The cells to keep open so that a crossing serves as well `later` as it does now. There are
    /// none if it already does.
    pub(super) fn protected_cells(
        &self,
        crossing: &Crossing,
        later: &Self,
        interrupt: &Interrupt,
    ) -> Vec<Cell> {
        let left = later.passage(crossing).map(|passage| passage.main_ends());
        let Some(Passage { span, landings: [near, far] }) =
            self.passage(crossing).filter(|passage| Some(passage.main_ends()) > left)
        else {
            return Vec::new();
        };
        let is_across = |cell| far.cells.contains(&cell);
        let is_on_span = |cell| self.spans.of(cell) == Some(span) || is_across(cell);
        let mut path = path_into(near.cells.iter().copied(), is_on_span, is_across, 1, interrupt);
        for (landing, end) in [(&far, path.first().copied()), (&near, path.last().copied())] {
            if landing.is_main {
                path.extend(self.parts.path_out(end.into_iter(), &later.parts, interrupt));
            }
        }
        // A bank's main part can also change because another part has grown, which blocks nothing.
        let is_open = |&cell: &Cell| later.parts.is_open(cell) || later.spans.of(cell).is_some();
        if path.iter().all(is_open) { Vec::new() } else { path }
    }

    /// The way over a crossing that has the most ends in main parts.
    fn passage(&self, crossing: &Crossing) -> Option<Passage> {
        let mut by_span = BTreeMap::<usize, [Landing; 2]>::new();
        for (end, half) in crossing.halves.iter().enumerate() {
            for &cell in half {
                let Some(span) = self.spans.of(cell) else { continue };
                for next in beside(cell).into_iter().filter(|&next| self.parts.is_open(next)) {
                    by_span.entry(span).or_default()[end]
                        .offer(next, self.parts.in_main_part(next));
                }
            }
        }
        let passages = by_span.into_iter().map(|(span, landings)| Passage { span, landings });
        passages
            .filter(|passage| passage.landings.iter().all(|landing| !landing.cells.is_empty()))
            .max_by_key(Passage::main_ends)
    }
}

impl Landing {
    fn offer(&mut self, cell: Cell, is_main: bool) {
        if is_main && !self.is_main {
            *self = Self { cells: BTreeSet::new(), is_main };
        }
        if is_main == self.is_main {
            self.cells.insert(cell);
        }
    }
}
