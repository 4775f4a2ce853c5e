//! What a repair changes, and what it leaves.

use crate::check::defect::{Defect, Item};
use crate::model::coordinates::WorldPoint;

/// The changes that repair a map. Bodies and features are numbered as in the map before them.
///
/// A repair adds no defect, does not deepen the worst defect of any class, and cuts off no spawn,
/// hill crown, ford or bridge. It is empty unless it removes a defect.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Repair {
    /// The bodies to move.
    pub moves: Vec<Move>,
    /// The roads to shorten.
    pub trims: Vec<Trim>,
    /// The bodies to delete, in rising order.
    pub drops: Vec<usize>,
    /// The defects that remain, deepest first.
    pub left: Vec<Defect>,
    /// Why the subject of each of those is still misplaced.
    pub unrepaired: Vec<Unrepaired>,
}

/// A new place for a body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Move {
    /// Which body.
    pub body: usize,
    /// Where it was authored.
    pub from: WorldPoint,
    /// Where it goes.
    pub to: WorldPoint,
}

/// A road that now stops at a doorway.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trim {
    /// Which feature.
    pub road: usize,
    /// The points that it now runs through.
    pub points: Vec<WorldPoint>,
    /// How many of its old points it loses at its start, and how many at its end.
    pub(crate) cut: [usize; 2],
}

/// What keeps a body from being repaired.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Blocker {
    /// The designer pinned it.
    Pinned,
    /// It is part of the ring of walls.
    Ring,
    /// It is a major building, and is in no road and no water.
    Anchor,
    /// Within its reach there is no place, even if every neighbour that may move did.
    Reach,
    /// There is such a place, but its neighbours have nowhere to go.
    Neighbours,
    /// There is a free place, but the repair ran out of passes or of work, or would have cut something off.
    Limits,
    /// The search for a place was cut short, so there may be one.
    Unknown,
}

/// A body that is still misplaced after a repair.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Unrepaired {
    /// Which body.
    pub body: usize,
    /// What keeps it there.
    pub blocker: Blocker,
    /// The legal place nearest to where it was authored, if one was found within 100 metres.
    pub nearest: Option<WorldPoint>,
    /// Whether the search for that place ran out of work.
    pub(super) is_cut_short: bool,
    /// What takes up most of the ground within its reach.
    pub(super) obstacles: Vec<Obstacle>,
    /// Its defects, deepest first.
    pub(super) defects: Vec<Defect>,
}

/// What is in the way of a body at one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Obstacle {
    /// Another body, a road or water.
    Item(Item),
    Slope,
    Ramp,
    /// The edge of the map.
    Edge,
    /// A cell that the engine floods.
    Flood,
    /// Standing here would cut something off.
    Access,
}
