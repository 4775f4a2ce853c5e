//! The results that several methods share.

use std::fmt::Write;

use schemars::JsonSchema;
use serde::Serialize;
use underfoot_core::{Outcome, api};

use crate::block::{Block, Cuboid};
use crate::cell::Cell;
use crate::profile::PathType;
use crate::route::explain::{Ability, Alternative, Explanation};
use crate::route::outcome::{Limit, NoRoute, Route};
use crate::rule::moves::{Move, Step};
use crate::rule::{Hold, Site};
use crate::terrain::Terrain;

/// Its `path` is every cell, from the start to the end.
pub(crate) type RouteAnswer = api::RouteAnswer<u64, Cell, Details, Reason, Limit>;

pub(super) fn route_answer(outcome: &Outcome<Route, NoRoute>) -> RouteAnswer {
    match outcome {
        Outcome::Found(route) | Outcome::Partial(route) => {
            let answer =
                |&Step { kind, to, path_type, cost, .. }| MoveAnswer { kind, to, path_type, cost };
            let details = Details {
                nodes: route.nodes,
                end: Some(route.end()),
                moves: Some(route.steps.iter().map(answer).collect()),
                ..Details::default()
            };
            let mut answer =
                RouteAnswer::route(route.cost, route.cells().collect(), route.limit, details);
            if let Some(why) = route.reason {
                let Reasons { reason, message, details } = Reasons::new(why);
                (answer.reason, answer.cause, answer.message) =
                    (Some(reason), Some(why.cause()), Some(message));
                answer.details.unreachable = details;
            }
            answer
        }
        Outcome::Unreachable(why) => {
            let Reasons { reason, message, details } = Reasons::new(*why);
            let details = Details { unreachable: details, ..Details::default() };
            RouteAnswer::unreachable(reason, why.cause(), message, details)
        }
    }
}

/// Adds an explanation to an answer that has no route.
pub(super) fn explain_answer(answer: &mut RouteAnswer, explanation: Explanation) {
    if let (Some(reason), Some(message)) = (answer.reason, &mut answer.message) {
        answer.details.unreachable.explain(reason, message, explanation);
    }
}

#[derive(Default, Serialize, JsonSchema)]
pub(crate) struct Details {
    /// How many nodes the search for this route expanded; 0 if there is none.
    nodes: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    end: Option<Cell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<MoveAnswer>>,
    #[serde(flatten)]
    unreachable: ReasonDetails,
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
pub(crate) enum Reason {
    Start,
    Goal,
    CutOff,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Reasons {
    reason: Reason,
    message: String,
    #[serde(flatten)]
    details: ReasonDetails,
}

#[derive(Default, Serialize, JsonSchema)]
struct ReasonDetails {
    /// What the start or the goal is, if that is the reason.
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    path_type: Option<PathType>,
    /// With `explain`: whether the way back exists.
    #[serde(skip_serializing_if = "Option::is_none")]
    one_way: Option<bool>,
    /// With `explain`: the changes to the profile that would each alone open a route.
    #[serde(skip_serializing_if = "Option::is_none")]
    needs: Option<Vec<Ability>>,
    /// With `explain`: present if the profile's own body would fit, or digging would open the way.
    #[serde(skip_serializing_if = "Option::is_none")]
    alternatives: Option<Vec<Alternative>>,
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
            NoRoute::Avoided { .. } => (Reason::Goal, None),
            NoRoute::CutOff => (Reason::CutOff, None),
        };
        let details = ReasonDetails { path_type, ..ReasonDetails::default() };
        Self { reason, message: why.to_string(), details }
    }

    pub(super) fn explain(&mut self, explanation: Explanation) {
        self.details.explain(self.reason, &mut self.message, explanation);
    }
}

impl ReasonDetails {
    fn explain(&mut self, reason: Reason, message: &mut String, explanation: Explanation) {
        let Explanation { one_way, needs, alternatives, nearest, incomplete } = explanation;
        if one_way {
            message.push_str(", though one leads back");
        }
        if !needs.is_empty() {
            let needs: Vec<_> = needs.iter().map(ToString::to_string).collect();
            let _ = write!(message, "; {} would open one", needs.join(" or "));
        }
        for alternative in &alternatives {
            let _ = write!(message, "; {alternative}");
        }
        self.alternatives = Some(alternatives).filter(|it| !it.is_empty());
        if let Some(nearest) = nearest {
            let reached = if incomplete { "a limited search reached" } else { "can be reached" };
            let _ = write!(message, "; the nearest place that {reached} is {nearest}");
        }
        (self.nearest, self.incomplete) = (nearest, incomplete.then_some(true));
        if reason == Reason::CutOff {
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
    /// What a profile with `fit: Body` collides with, unless that is just the span: each box's two
    /// corners, in sixteenths.
    #[serde(skip_serializing_if = "Option::is_none")]
    boxes: Option<Vec<[f64; 6]>>,
}

impl BlockAnswer {
    pub(crate) fn at(terrain: &Terrain, cell: Cell) -> Self {
        let block = terrain.block(cell);
        let shaped = block.filter(|it| it.boxes() != it.span().map(Cuboid::of_span).as_slice());
        Self {
            loaded: block.is_some(),
            name: block.map(|block| block.name().to_owned()),
            block: block.map(|block| block.text().to_owned()),
            span: block.and_then(Block::span),
            boxes: shaped.map(|block| block.boxes().iter().map(|it| it.corners()).collect()),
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
