//! A*, over an ability set's graph, which can stop after any node and go on later.

use underfoot_core::collections::BucketQueue;

use super::heuristic::Heuristic;
use crate::cell::Cell;
use crate::route::navigation::graph::{Edge, Graph, NodeId};
use crate::route::outcome::{Limit, Route};
use crate::rule::Rule;

/// Room for so many steps is made at once.
const USUAL_STEPS: usize = 40;

/// What one search looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SearchGoal {
    pub(crate) start: Cell,
    pub(crate) goal: Cell,
    /// No cell is expanded that is farther from the start. Squared, in blocks.
    pub(crate) range_squared: Option<u64>,
}

/// Why a search stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Arrived,
    /// There is no cell left to expand.
    Exhausted,
    /// It has expanded as many nodes as it may.
    Paused,
}

/// The best way to a node that is known.
#[derive(Clone, Copy, Debug)]
struct Visit {
    cost: u64,
    /// The last move, turned round: it leads to the node before.
    back: Edge,
}

impl Visit {
    const NONE: Self = Self { cost: u64::MAX, back: Edge::NONE };
    /// In place of the cost of a node that is expanded, which nothing can improve on.
    const CLOSED: u64 = 0;
}

#[derive(Debug, Default)]
pub(crate) struct AStar {
    /// By node id. Between searches, only those in the queue's history are set.
    visits: Vec<Visit>,
    queue: BucketQueue,
    expanded: Vec<NodeId>,
    /// The node that is expanded next. It is out of the queue, so that a search whose budget is
    /// just spent still sees that it has arrived.
    next: Option<NodeId>,
    heuristic: Heuristic,
    start: NodeId,
    goal: NodeId,
    range: Option<(Cell, u64)>,
    was_clipped: bool,
}

impl AStar {
    pub(crate) fn begin(&mut self, graph: &mut Graph, rule: &Rule, search_goal: SearchGoal) {
        for node in self.queue.history() {
            self.visits[node as usize] = Visit::NONE;
        }
        self.expanded.clear();
        (self.start, self.goal) = (graph.id(search_goal.start), graph.id(search_goal.goal));
        self.range = search_goal.range_squared.map(|range| (search_goal.start, range));
        self.was_clipped = false;
        self.heuristic = Heuristic::new(rule.abilities(), search_goal.goal);
        self.cover(graph);

        let estimate = self.heuristic.estimate(search_goal.start);
        self.queue.restart(estimate);
        self.queue.batch(1).push(estimate, self.start);
        // Costs count from one, so that none is mistaken for `CLOSED`.
        self.visits[self.start as usize].cost = 1;
        self.next = self.queue.pop();
    }

    /// Goes on until it has expanded `budget` nodes in all.
    pub(crate) fn run(&mut self, graph: &mut Graph, rule: &mut Rule, budget: u32) -> Stop {
        // A fill may have added nodes since it paused.
        self.cover(graph);
        while let Some(node) = self.next {
            if node == self.goal {
                return Stop::Arrived;
            }
            if self.expanded.len() >= budget as usize {
                return Stop::Paused;
            }
            if let Some(edges) = graph.edges(node) {
                self.expand(graph, node, edges);
            } else {
                let first = graph.link(node, rule);
                self.cover(graph);
                self.expand(graph, node, graph.last_linked(first));
            }
            self.next = self.pop(graph);
        }
        Stop::Exhausted
    }

    fn cover(&mut self, graph: &Graph) {
        if self.visits.len() < graph.len() {
            self.visits.resize(graph.len() + graph.len() / 2, Visit::NONE);
        }
    }

    #[inline(always)]
    #[expect(clippy::inline_always, reason = "it is the inner loop")]
    fn expand(&mut self, graph: &Graph, node: NodeId, edges: &[Edge]) {
        self.expanded.push(node);
        let so_far = std::mem::replace(&mut self.visits[node as usize].cost, Visit::CLOSED);
        let (visits, heuristic) = (&mut self.visits[..], self.heuristic);
        let mut queue = self.queue.batch(edges.len());
        for edges in edges.chunks(u32::BITS as usize) {
            // Which edges improve a cost is unpredictable, so they are found without branching.
            let mut better = edges.iter().rev().fold(0_u32, |bits, edge| {
                bits << 1
                    | u32::from(so_far + u64::from(edge.cost()) < visits[edge.to as usize].cost)
            });
            while better != 0 {
                let edge = edges[better.trailing_zeros() as usize];
                let cost = so_far + u64::from(edge.cost());
                visits[edge.to as usize] = Visit { cost, back: edge.leading_to(node) };
                queue.push(cost - 1 + heuristic.estimate(graph.cell(edge.to)), edge.to);
                better &= better - 1;
            }
        }
    }

    #[inline]
    fn pop(&mut self, graph: &Graph) -> Option<NodeId> {
        loop {
            let node = self.queue.pop()?;
            if self.visits[node as usize].cost == Visit::CLOSED {
                continue;
            }
            if self
                .range
                .is_none_or(|(start, most)| start.distance_squared(graph.cell(node)) <= most)
            {
                return Some(node);
            }
            self.was_clipped = true;
        }
    }

    /// How many nodes it has expanded.
    pub(crate) fn nodes(&self) -> u32 {
        self.expanded.len() as u32
    }

    pub(crate) fn has_expanded(&self, node: NodeId) -> bool {
        self.visits.get(node as usize).is_some_and(|visit| visit.cost == Visit::CLOSED)
    }

    /// Whether the range has kept it from any cell.
    pub(crate) fn was_clipped(&self) -> bool {
        self.was_clipped
    }

    /// The route to the goal or, if a limit stopped it, to the first of the nearest nodes expanded.
    pub(crate) fn route(&self, graph: &Graph, limit: Option<Limit>) -> Route {
        let goal = graph.cell(self.goal);
        let nearest = || {
            let distance = |&node: &NodeId| graph.cell(node).distance_squared(goal);
            let middles = self.expanded.iter().copied().filter(|&node| graph.is_middle(node));
            middles.min_by_key(distance).unwrap_or(self.start)
        };
        let end = if limit.is_some() { nearest() } else { self.goal };
        let mut steps = Vec::with_capacity(self.expanded.len().min(USUAL_STEPS));
        let (mut node, mut cost) = (end, 0);
        while node != self.start {
            let back = self.visits[node as usize].back;
            steps.push(graph.step(back.leading_to(node)));
            (node, cost) = (back.to, cost + u64::from(back.cost()));
        }
        steps.reverse();
        Route {
            start: graph.cell(self.start),
            steps,
            cost,
            nodes: self.nodes(),
            limit,
            reason: None,
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&*self.visits)
    }
}
