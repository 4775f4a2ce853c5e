//! The results that several methods share.

use std::fmt::Write;

use schemars::JsonSchema;
use serde::Serialize;
use underfoot_core::Outcome;
use underfoot_core::api::Status;

use crate::{
    Ability, Cell, Explanation, Hold, Limit, Move, NoRoute, PathType, Route, Site, Step, Terrain,
};

#[derive(Serialize, JsonSchema)]
pub(crate) struct RouteAnswer {
    status: Status,
    /// How many nodes the search for this route expanded; 0 if there is none.
    nodes: u32,
    /// How long an undisturbed agent takes, if `timed` was asked for and the route is found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) ticks: Option<u64>,
    #[serde(flatten)]
    way: Option<Way>,
    #[serde(flatten)]
    pub(super) reasons: Option<Reasons>,
}

impl RouteAnswer {
    pub(crate) fn new(outcome: &Outcome<Route, NoRoute>) -> Self {
        let (status, route, reason) = match outcome {
            Outcome::Found(route) => (Status::Found, Some(route), None),
            Outcome::Partial(route) => (Status::Partial, Some(route), None),
            Outcome::Unreachable(reason) => (Status::Unreachable, None, Some(*reason)),
        };
        let nodes = route.map_or(0, |route| route.nodes);
        Self {
            status,
            nodes,
            ticks: None,
            way: route.map(Way::new),
            reasons: reason.map(Reasons::new),
        }
    }
}

#[derive(Serialize, JsonSchema)]
struct Way {
    cost: u64,
    /// What stopped a partial route.
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<Limit>,
    end: Cell,
    /// Every cell, from the start to the end.
    path: Vec<Cell>,
    moves: Vec<MoveAnswer>,
}

impl Way {
    fn new(route: &Route) -> Self {
        let answer =
            |&Step { kind, to, path_type, cost, .. }| MoveAnswer { kind, to, path_type, cost };
        Self {
            cost: route.cost,
            limit: route.limit,
            end: route.end(),
            path: route.cells().collect(),
            moves: route.steps.iter().map(answer).collect(),
        }
    }
}

#[derive(Serialize, JsonSchema)]
struct MoveAnswer {
    #[serde(rename = "move")]
    kind: Move,
    to: Cell,
    #[serde(rename = "type")]
    path_type: PathType,
    cost: u32,
}

#[derive(Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Reason {
    Start,
    Goal,
    CutOff,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Reasons {
    reason: Reason,
    message: String,
    /// What the start or the goal is, if that is the reason.
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    path_type: Option<PathType>,
    /// With `explain`: whether the way back exists.
    #[serde(skip_serializing_if = "Option::is_none")]
    one_way: Option<bool>,
    /// With `explain`: the changes to the profile that would each alone open a route.
    #[serde(skip_serializing_if = "Option::is_none")]
    needs: Option<Vec<Ability>>,
    /// With `explain`: the cell nearest the goal that can be reached.
    #[serde(skip_serializing_if = "Option::is_none")]
    nearest: Option<Cell>,
    /// With `explain` on a limited route: present if a search ran out of nodes, so that there may be
    /// a way back, another change or a nearer cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    incomplete: Option<bool>,
}

impl Reasons {
    pub(super) fn new(why: NoRoute) -> Self {
        let (reason, path_type) = match why {
            NoRoute::Start { path_type, .. } => (Reason::Start, Some(path_type)),
            NoRoute::Goal { path_type, .. } => (Reason::Goal, Some(path_type)),
            NoRoute::CutOff => (Reason::CutOff, None),
        };
        let message = why.to_string();
        Self {
            reason,
            message,
            path_type,
            one_way: None,
            needs: None,
            nearest: None,
            incomplete: None,
        }
    }

    pub(super) fn explain(&mut self, explanation: Explanation) {
        let Explanation { one_way, needs, nearest, incomplete } = explanation;
        if one_way {
            self.message.push_str(", though one leads back");
        }
        if !needs.is_empty() {
            let needs: Vec<_> = needs.iter().map(ToString::to_string).collect();
            let _ = write!(self.message, "; {} would open one", needs.join(" or "));
        }
        if let Some(nearest) = nearest {
            let reached = if incomplete { "a limited search reached" } else { "can be reached" };
            let _ = write!(self.message, "; the nearest place that {reached} is {nearest}");
        }
        (self.nearest, self.incomplete) = (nearest, incomplete.then_some(true));
        if self.reason == Reason::CutOff {
            (self.one_way, self.needs) = (Some(one_way), Some(needs));
        }
    }
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct BlockAnswer {
    loaded: bool,
    /// `namespace:name`.
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    /// The name with its properties, sorted.
    #[serde(skip_serializing_if = "Option::is_none")]
    block: Option<String>,
    /// The bottom and top of what bodies collide with, in sixteenths.
    #[serde(skip_serializing_if = "Option::is_none")]
    span: Option<[u8; 2]>,
}

impl BlockAnswer {
    pub(crate) fn at(terrain: &Terrain, cell: Cell) -> Self {
        let block = terrain.block(cell);
        Self {
            loaded: block.is_some(),
            name: block.map(|block| block.name().to_owned()),
            block: block.map(|block| block.text().to_owned()),
            span: block.and_then(crate::Block::span),
        }
    }
}

#[derive(Serialize, JsonSchema)]
pub(super) struct SiteAnswer {
    #[serde(rename = "type")]
    path_type: PathType,
    /// The height of the feet, in sixteenths above the bottom of the cell, if the body fits.
    #[serde(skip_serializing_if = "Option::is_none")]
    floor: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hold: Option<Hold>,
}

impl From<Site> for SiteAnswer {
    fn from(Site { path_type, floor, hold, .. }: Site) -> Self {
        Self { path_type, floor: path_type.fits().then_some(floor), hold }
    }
}
