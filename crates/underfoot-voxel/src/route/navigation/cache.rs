//! The navigation data that one navigator keeps, and how it follows a changing terrain.

use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;
use underfoot_core::Interrupt;

use super::graph::Graph;
use crate::cell::Cell;
use crate::profile::Class;
use crate::route::reach::Index;
use crate::route::search::astar::{Errand, Frontier};
use crate::rule::site_cache::{Atlas, sites_reading};
use crate::rule::{Gait, Rule};
use crate::terrain::Terrain;

/// How many gaits have their graphs kept, and their indexes.
const MAX_GAITS: usize = 64;

/// How many questions pass between two looks at the size of the data, unless one was large.
const AUDIT_INTERVAL: u32 = 64;

/// If more chunks have changed since the last question, the data is dropped and not repaired.
const MAX_CHANGED_CHUNKS: usize = 1024;

#[derive(Debug, Default)]
pub(crate) struct Memory {
    /// The terrain that the rest describes.
    terrain: Option<Terrain>,
    atlases: [Atlas; Class::ALL.len()],
    graphs: ByGait<Graph>,
    indexes: ByGait<Index>,
    frontier: Frontier,
    flood: Flood,
    /// The search that the frontier holds, of the gait last used, if it can be resumed.
    suspended: Option<Errand>,
    questions: u32,
}

/// All that answers questions for one gait.
pub(crate) struct Kit<'a> {
    pub(crate) rule: Rule<'a>,
    pub(crate) graph: &'a mut Graph,
    pub(crate) frontier: &'a mut Frontier,
    pub(crate) suspended: &'a mut Option<Errand>,
    pub(crate) indexes: &'a mut ByGait<Index>,
    pub(crate) flood: &'a mut Flood,
    /// How many nodes its fills have expanded.
    pub(crate) filled: u32,
    pub(crate) interrupt: &'a Interrupt,
}

impl Memory {
    /// Brings the data up to date with a terrain. If it has outgrown `limit` bytes, it starts anew.
    pub(crate) fn kit<'a>(
        &'a mut self,
        terrain: &'a Terrain,
        gait: &'a Gait,
        limit: usize,
        interrupt: &'a Interrupt,
    ) -> Kit<'a> {
        self.questions = self.questions.wrapping_add(1);
        let is_due = self.questions.is_multiple_of(AUDIT_INTERVAL)
            || self.frontier.nodes() > AUDIT_INTERVAL * 1024;
        if is_due && self.suspended.is_none() && self.bytes() > limit {
            *self = Self::default();
        }
        if !self.terrain.as_ref().is_some_and(|known| known.is(terrain)) {
            self.follow(terrain, interrupt);
        }
        if self.graphs.0.first().is_none_or(|(last, _)| last != gait) {
            self.suspended = None;
            self.graphs.promote(gait);
        }
        Kit {
            rule: Rule::new(terrain, gait).with_atlas(&mut self.atlases[gait.class as usize]),
            graph: &mut self.graphs.0[0].1,
            frontier: &mut self.frontier,
            suspended: &mut self.suspended,
            indexes: &mut self.indexes,
            flood: &mut self.flood,
            filled: 0,
            interrupt,
        }
    }

    /// Gives up the suspended search unless it has come so far. Data is not dropped under a
    /// suspended search, so one that nobody resumes would lift the limit on memory.
    pub(crate) fn abandon_unless_at(&mut self, nodes: u32) {
        self.suspended.take_if(|_| self.frontier.nodes() != nodes);
    }

    /// Forgets what depends on the blocks that differ from those last seen.
    #[cold]
    fn follow(&mut self, terrain: &Terrain, interrupt: &Interrupt) {
        let known = self.terrain.replace(terrain.clone());
        let changes = known.and_then(|known| terrain.changes_since(&known, MAX_CHANGED_CHUNKS));
        let Some(changes) = changes else { return self.drop_data() };
        for blocks in changes {
            if interrupt.is_raised() {
                return self.drop_data();
            }
            for (class, atlas) in Class::ALL.into_iter().zip(&mut self.atlases) {
                atlas.for_each_in(sites_reading(blocks, class), |site| *site = None);
            }
            for (age, (gait, graph)) in self.graphs.0.iter_mut().enumerate() {
                graph.unlink(gait.sources(sites_reading(blocks, gait.class)), |node| {
                    self.suspended.take_if(|_| age == 0 && self.frontier.has_expanded(node));
                });
            }
            for (gait, index) in &mut self.indexes.0 {
                index.invalidate(gait.vicinity(sites_reading(blocks, gait.class)));
            }
        }
    }

    fn drop_data(&mut self) {
        *self = Self { terrain: self.terrain.take(), ..Self::default() };
    }

    pub(crate) fn bytes(&self) -> usize {
        let atlases = self.atlases.iter().map(Atlas::bytes);
        let graphs = self.graphs.0.iter().map(|(_, graph)| graph.bytes());
        let indexes = self.indexes.0.iter().map(|(_, index)| index.bytes());
        atlases.chain(graphs).chain(indexes).sum::<usize>() + self.frontier.bytes()
    }
}

/// A value for each of the gaits last used, the latest first.
#[derive(Debug, Default)]
pub(crate) struct ByGait<T>(Vec<(Gait, Box<T>)>);

impl<T: Default> ByGait<T> {
    /// The value of a gait, which is made if there is none, and is now the latest.
    pub(crate) fn promote(&mut self, gait: &Gait) -> &mut T {
        if let Some(age) = self.0.iter().position(|(known, _)| known == gait) {
            self.0[..=age].rotate_right(1);
        } else {
            self.0.truncate(MAX_GAITS - 1);
            self.0.insert(0, (gait.clone(), Box::default()));
        }
        &mut self.0[0].1
    }
}

/// The working memory of a fill.
#[derive(Debug, Default)]
pub(crate) struct Flood {
    pub(crate) found: FxHashSet<Cell>,
    /// The cells to expand, after their priorities.
    pub(crate) pending: BinaryHeap<(u64, Cell)>,
    /// The next cells that a walk along a heading may take.
    pub(crate) ahead: Vec<Cell>,
}

impl Flood {
    pub(crate) fn restart(&mut self, origin: Cell) {
        self.found.clear();
        self.found.insert(origin);
        self.pending.clear();
        self.pending.push((0, origin));
    }

    /// The cells that the last fill came to, in no set order.
    pub(crate) fn found(&self) -> impl Iterator<Item = Cell> {
        self.found.iter().copied()
    }
}
