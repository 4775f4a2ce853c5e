//! For a small graph: the cheapest way between any two nodes, so that a route needs no search.
//!
//! A route is then the best pair of a node that the start sees and one that the goal sees, as in Shen
//! and others, "Euclidean pathfinding with compressed path databases" (2020).

use std::sync::OnceLock;

use super::graph::{Arc, Cost};
use super::search::{Finish, Search};
use crate::lattice::NONE;

/// The most nodes that get a table. When full, it has 6 bytes for each pair.
pub(super) const MAX_NODES: usize = 4096;

/// The ways from one node.
#[derive(Debug)]
struct Row {
    /// `u32::MAX` for a node that cannot be reached, or whose cost is too great to store.
    costs: Box<[u32]>,
    parents: Box<[u16]>,
}

#[derive(Debug)]
pub(super) struct Table {
    rows: Box<[OnceLock<Row>]>,
}

/// Why the table has no answer.
pub(super) enum Miss {
    /// It lacks this node's row.
    Row(u32),
    /// Only a search can tell: two ways tie, or the cost is too great.
    Search,
}

impl Table {
    pub(super) fn new(nodes: usize) -> Self {
        Self { rows: (0..nodes).map(|_| OnceLock::new()).collect() }
    }

    pub(super) fn fill<'a>(
        &self,
        from: u32,
        search: &mut Search,
        arcs: impl FnMut(u32) -> &'a [Arc],
    ) {
        self.rows[from as usize].get_or_init(|| {
            let (count, most) = (self.rows.len(), Cost::from(u32::MAX));
            search.flood(count, &[Arc { to: from, cost: 0, passage: NONE }], most, arcs);
            let reached = || (0..count as u32).map(|node| search.reached(node));
            Row {
                costs: reached().map(|(cost, _)| cost.min(most) as u32).collect(),
                parents: reached().map(|(_, parent)| parent as u16).collect(),
            }
        });
    }

    /// What a search would find. It appends the route's nodes, from the last to the first.
    pub(super) fn find(
        &self,
        entries: &[Arc],
        exits: &[Arc],
        mut best: Finish,
        nodes: &mut Vec<u32>,
    ) -> Result<Finish, Miss> {
        let (mut first, mut is_tied) = (None, false);
        for entry in entries {
            let row = self.rows[entry.to as usize].get().ok_or(Miss::Row(entry.to))?;
            for exit in exits {
                let cost = entry.cost + Cost::from(row.costs[exit.to as usize]) + exit.cost;
                if cost > best.cost {
                    continue;
                }
                if best.offer(cost, exit.to) {
                    (first, is_tied) = (Some((entry.to, row)), false);
                } else if best.last == exit.to {
                    is_tied |= first.is_some_and(|(node, _)| node != entry.to);
                }
            }
        }
        if is_tied || best.cost >= u32::MAX.into() {
            return Err(Miss::Search);
        }
        if let Some((first, row)) = first {
            let before = |&node: &u32| (node != first).then(|| row.parents[node as usize].into());
            nodes.extend(std::iter::successors(Some(best.last), before));
        }
        Ok(best)
    }
}
