//! The moves of one ability set, as flat arrays that a search runs over without touching a block.

use std::num::NonZeroU32;

use rustc_hash::FxHashMap;

use crate::cell::{Bounds, Cell};
use crate::profile::PathType;
use crate::rule::moves::{MOST_COST, Move, Spot, Step};
use crate::rule::{Hold, Rule};
use crate::terrain::SectionPlace;
use crate::terrain::grid::Grid;

/// The most edges that are kept: 64 MiB. A search that needs more asks the rule each time.
const MAX_EDGES: usize = 8 << 20;

/// A node's index in the arrays. It depends on earlier searches, so no answer may depend on it.
pub(crate) type NodeId = u32;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub(crate) to: NodeId,
    /// The cost in the low 28 bits, and the kind of move in the top four.
    packed: u32,
}

impl Edge {
    const KIND_SHIFT: u32 = MOST_COST.count_ones();

    pub(crate) const NONE: Self = Self { to: 0, packed: 0 };

    /// The same kind and cost, with another end.
    pub(crate) fn leading_to(self, to: NodeId) -> Self {
        Self { to, ..self }
    }

    pub(crate) fn cost(self) -> u32 {
        self.packed & MOST_COST
    }

    fn kind(self) -> Move {
        Move::ALL[(self.packed >> Self::KIND_SHIFT) as usize]
    }
}

#[derive(Clone, Copy, Debug)]
struct Node {
    cell: Cell,
    part: u8,
    /// The type, floor and hold of its cell. If they change, every node that leads here is
    /// unlinked.
    arrival: (PathType, u8, Hold),
    /// Its run of edges, or [`Self::UNLINKED`] until the rule is asked.
    edges: (u32, u32),
}

impl Node {
    const UNLINKED: (u32, u32) = (u32::MAX, 0);

    fn new(Spot { cell, part }: Spot) -> Self {
        Self { cell, part, arrival: (PathType::Unloaded, 0, Hold::Stand), edges: Self::UNLINKED }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Graph {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// Each cell's id, plus one.
    ids: Grid<Option<NonZeroU32>>,
    /// The nodes of a cell's other parts, by the id of its middle.
    parts: FxHashMap<NodeId, Vec<NodeId>>,
    /// How many edges belong to no node any more.
    orphans: usize,
}

impl Graph {
    pub(crate) fn len(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub(crate) fn cell(&self, node: NodeId) -> Cell {
        self.nodes[node as usize].cell
    }

    #[inline]
    pub(crate) fn spot(&self, node: NodeId) -> Spot {
        let Node { cell, part, .. } = self.nodes[node as usize];
        Spot { cell, part }
    }

    /// Whether a node is the middle of its cell. Only there does a route end.
    #[inline]
    pub(crate) fn is_middle(&self, node: NodeId) -> bool {
        self.nodes[node as usize].part == 0
    }

    /// The id of a spot or a cell, which is given one if it has none.
    #[inline]
    pub(crate) fn id(&mut self, spot: impl Into<Spot>) -> NodeId {
        let spot = spot.into();
        let id = self.ids.entry(spot.cell).get_or_insert_with(|| {
            self.nodes.push(Node::new(spot.cell.into()));
            NonZeroU32::MIN.saturating_add(self.nodes.len() as u32 - 1)
        });
        let middle = id.get() - 1;
        if spot.part == 0 { middle } else { self.id_of_part(middle, spot) }
    }

    #[inline(never)]
    fn id_of_part(&mut self, middle: NodeId, spot: Spot) -> NodeId {
        let (ids, nodes) = (self.parts.entry(middle).or_default(), &mut self.nodes);
        ids.iter().copied().find(|&id| nodes[id as usize].part == spot.part).unwrap_or_else(|| {
            ids.push(nodes.len() as NodeId);
            nodes.push(Node::new(spot));
            nodes.len() as NodeId - 1
        })
    }

    /// A node's edges, unless it has yet to be [linked](Self::link).
    #[inline]
    pub(crate) fn edges(&self, node: NodeId) -> Option<&[Edge]> {
        let (first, end) = self.nodes[node as usize].edges;
        self.edges.get(first as usize..end as usize)
    }

    /// Asks the rule for a node's moves. Returns where they start, for [`Self::last_linked`].
    #[inline(never)]
    pub(crate) fn link(&mut self, node: NodeId, rule: &mut Rule) -> usize {
        self.edges.truncate(MAX_EDGES);
        let first = self.edges.len();
        rule.moves_from(self.spot(node), |step| {
            let to = self.id(step.spot());
            self.nodes[to as usize].arrival = (step.path_type, step.floor, step.hold);
            self.edges
                .push(Edge { to, packed: (step.kind as u32) << Edge::KIND_SHIFT | step.cost });
        });
        if self.edges.len() <= MAX_EDGES {
            self.nodes[node as usize].edges = (first as u32, self.edges.len() as u32);
        }
        first
    }

    /// The spots that the moves out of one end in. It links that if need be.
    pub(crate) fn targets(&mut self, spot: Spot, rule: &mut Rule) -> impl Iterator<Item = Spot> {
        let node = self.id(spot);
        let linked = self.edges(node).is_none().then(|| self.link(node, rule));
        let edges = linked.map(|first| self.last_linked(first)).or_else(|| self.edges(node));
        edges.unwrap_or_default().iter().map(|edge| self.spot(edge.to))
    }

    /// The cheapest move from one spot to another, if there is any. It links the first if need be.
    pub(crate) fn step_between(&mut self, from: Spot, to: Spot, rule: &mut Rule) -> Option<Step> {
        let node = self.id(from);
        let linked = self.edges(node).is_none().then(|| self.link(node, rule));
        let edges = linked.map(|first| self.last_linked(first)).or_else(|| self.edges(node))?;
        let edge = edges.iter().filter(|it| self.spot(it.to) == to).min_by_key(|it| it.cost())?;
        Some(self.step(*edge))
    }

    /// The move along an edge, in full.
    #[inline]
    pub(crate) fn step(&self, edge: Edge) -> Step {
        let Node { cell, part, arrival: (path_type, floor, hold), .. } =
            self.nodes[edge.to as usize];
        Step { kind: edge.kind(), to: cell, part, path_type, floor, hold, cost: edge.cost() }
    }

    pub(crate) fn last_linked(&self, first: usize) -> &[Edge] {
        &self.edges[first..]
    }

    /// Forgets the moves out of every cell in a box, and names each node that was there.
    pub(crate) fn unlink(&mut self, cells: Bounds, mut unlinked: impl FnMut(NodeId)) {
        self.ids.for_each_in(cells, |id| {
            let Some(middle) = id.map(|id| id.get() - 1) else { return };
            for &id in [middle].iter().chain(self.parts.get(&middle).into_iter().flatten()) {
                let (first, end) =
                    std::mem::replace(&mut self.nodes[id as usize].edges, Node::UNLINKED);
                self.orphans += end.saturating_sub(first) as usize;
                unlinked(id);
            }
        });
        if self.orphans > self.edges.len() / 2 {
            self.compact();
        }
    }

    fn compact(&mut self) {
        let mut kept = Vec::with_capacity(self.edges.len() - self.orphans);
        for node in self.nodes.iter_mut().filter(|node| node.edges != Node::UNLINKED) {
            let first = kept.len() as u32;
            kept.extend_from_slice(&self.edges[node.edges.0 as usize..node.edges.1 as usize]);
            node.edges = (first, kept.len() as u32);
        }
        (self.edges, self.orphans) = (kept, 0);
    }

    /// The sections that it has nodes in, in no set order.
    pub(crate) fn sections(&self) -> impl Iterator<Item = SectionPlace> {
        self.ids.places()
    }

    pub(crate) fn bytes(&self) -> usize {
        let parts = self.parts.len() * 2 * size_of::<(NodeId, Vec<NodeId>)>();
        parts + size_of_val(&*self.nodes) + size_of_val(&*self.edges) + self.ids.bytes()
    }
}
