//! Finds the nodes of a cheapest route, by whichever means a mesh has earned so far.
//!
//! A new mesh has only its graph. Once searches have expanded as many nodes as the graph has, one
//! more row of the table, or one more landmark, is made. So a mesh that is soon replaced wastes at most
//! half of its time on them, no call makes them all, and none of them changes a route.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use underfoot_core::Interrupt;

use super::graph::{Arc, Cost, Graph, cost_of};
use super::landmarks::{Landmarks, Survey};
use super::search::{FAR, Finish, Search};
use super::table::{self, Miss, Table};
use super::visibility::Looker;
use crate::lattice::NONE;
use crate::nav::{Ground, Passage, Site};

/// A search's working memory.
#[derive(Debug, Default)]
pub(crate) struct Memory {
    looker: Looker,
    search: Search,
    entries: Vec<Arc>,
    exits: Vec<Arc>,
    /// The nodes of the latest route, from the last to the first.
    pub(super) nodes: Vec<u32>,
    pub interrupt: Interrupt,
}

#[derive(Debug)]
pub(crate) struct Router {
    pub(super) graph: Graph,
    table: Option<Table>,
    landmarks: OnceLock<Landmarks>,
    survey: Mutex<Option<Survey>>,
    /// The nodes that searches have expanded, less those spent on the table or the landmarks.
    credit: AtomicUsize,
}

impl Router {
    pub(crate) fn new(ground: &Ground, passages: &[Passage]) -> Self {
        Self::with_table_up_to(table::MAX_NODES, ground, passages)
    }

    pub(super) fn with_table_up_to(most: usize, ground: &Ground, passages: &[Passage]) -> Self {
        let graph = Graph::new(ground, passages);
        let table = (graph.nodes.len() <= most).then(|| Table::new(graph.nodes.len()));
        Self {
            graph,
            table,
            landmarks: OnceLock::new(),
            survey: Mutex::default(),
            credit: AtomicUsize::new(0),
        }
    }

    /// Makes all of the table, or all of the landmarks.
    pub(crate) fn prepare(&self, ground: &Ground, memory: &mut Memory) {
        for node in (0..self.graph.nodes.len() as u32).filter(|_| self.table.is_some()) {
            self.invest(ground, node, memory);
        }
        while self.table.is_none() && self.landmarks.get().is_none() && !self.survey.is_poisoned() {
            self.invest(ground, NONE, memory);
        }
    }

    /// The cost of a cheapest route, whose nodes it leaves in the memory.
    pub(super) fn find(
        &self,
        ground: &Ground,
        from: Site,
        to: Site,
        memory: &mut Memory,
    ) -> Option<Cost> {
        let Memory { looker, search, entries, exits, nodes, interrupt } = memory;
        let (graph, run) = (&self.graph, to.point - from.point);
        nodes.clear();
        let straight = ground.straight(from, to);
        let direct =
            Finish { cost: straight.map_or(FAR - 1, |rate| cost_of(run, rate)), last: NONE };
        if direct.cost <= (run.length() * graph.least_rate) as Cost + 2 {
            return Some(direct.cost);
        }
        graph.seen_from(ground, (from.polygon, from.point), looker, entries);
        graph.seen_from(ground, (to.polygon, to.point), looker, exits);
        let wanted =
            match self.table.as_ref().map(|table| table.find(entries, exits, direct, nodes)) {
                Some(Ok(finish)) => return Some(finish.cost),
                Some(Err(Miss::Row(node))) => Some(node),
                Some(Err(Miss::Search)) => None,
                None => self.landmarks.get().is_none().then_some(NONE),
            };

        search.begin(graph.nodes.len(), exits);
        let arcs = |node| graph.arcs(ground, node, looker);
        let by_distance = |node: u32| {
            ((to.point - graph.nodes[node as usize].point).length() * graph.least_rate) as i64
                as Cost
        };
        let finish = match self.landmarks.get().filter(|_| !exits.is_empty()) {
            Some(landmarks) => {
                let by_landmarks = landmarks.toward(exits);
                search.run(
                    entries,
                    direct,
                    arcs,
                    |node| by_distance(node).max(by_landmarks(node)),
                    Some(interrupt),
                )
            }
            None => search.run(entries, direct, arcs, by_distance, Some(interrupt)),
        };
        let before = |&node: &u32| (node != NONE).then(|| search.reached(node).1);
        nodes.extend(std::iter::successors(Some(finish.last), before).filter(|&node| node != NONE));

        let (work, price) = (search.expanded + entries.len(), graph.nodes.len());
        if let Some(node) = wanted
            && self.credit.fetch_add(work, Relaxed) + work >= price
        {
            self.credit.store(0, Relaxed);
            self.invest(ground, node, memory);
        }
        (finish.cost < FAR - 1).then_some(finish.cost)
    }

    /// Makes a node's row of the table, or takes the next step toward the landmarks.
    fn invest(&self, ground: &Ground, node: u32, Memory { looker, search, .. }: &mut Memory) {
        let arcs = |node| self.graph.arcs(ground, node, looker);
        if let Some(table) = &self.table {
            table.fill(node, search, arcs);
        } else if let Ok(mut slot) = self.survey.try_lock()
            && self.landmarks.get().is_none()
        {
            match slot.as_mut().map(|survey| survey.advance(search)) {
                None => *slot = Some(Survey::new(self.graph.nodes.len(), arcs)),
                Some(Some(landmarks)) => {
                    self.landmarks.get_or_init(|| landmarks);
                    *slot = None;
                }
                Some(None) => {}
            }
        }
    }

    /// The cost from one site to each of some others, where that is at most `budget`.
    pub(crate) fn costs(
        &self,
        ground: &Ground,
        from: Site,
        goals: &[Site],
        budget: f64,
        memory: &mut Memory,
    ) -> Vec<Option<f64>> {
        let Memory { looker, search, entries, exits, interrupt, .. } = memory;
        let (graph, budget) =
            (&self.graph, ((budget * ground.frame.per_metre) as Cost).min(FAR - 1));
        graph.seen_from(ground, (from.polygon, from.point), looker, entries);
        search.flood(graph.nodes.len(), entries, budget, |node| graph.arcs(ground, node, looker));
        let cost = |&to: &Site| {
            let run = to.point - from.point;
            if interrupt.is_raised() || run.length() * graph.least_rate > budget as f64 {
                return None;
            }
            graph.seen_from(ground, (to.polygon, to.point), looker, exits);
            let direct = ground.straight(from, to).map(|rate| cost_of(run, rate));
            let least =
                exits.iter().map(|exit| search.reached(exit.to).0 + exit.cost).chain(direct).min();
            least.filter(|&cost| cost <= budget).map(|cost| cost as f64 * ground.frame.unit)
        };
        goals.iter().map(cost).collect()
    }
}
