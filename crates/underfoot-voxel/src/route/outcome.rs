//! What a search gives: a route, or the reason why there is none.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use underfoot_core::{Cause, canonical};

use crate::cell::Cell;
use crate::profile::PathType;
use crate::rule::moves::Step;

/// A list of moves that a creature can make, one after another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Route {
    /// The cell that it starts in.
    pub start: Cell,
    /// Its moves. There are none if it starts where it ends.
    pub steps: Vec<Step>,
    /// The sum of their costs.
    pub cost: u64,
    /// How many nodes the search expanded.
    pub nodes: u32,
    /// What stopped it short of the goal, if it is partial.
    pub limit: Option<Limit>,
    /// Why no route reaches the goal, if its limit is [`Limit::Closest`].
    #[serde(default)]
    pub reason: Option<NoRoute>,
}

impl Route {
    /// The cell that it ends in.
    pub fn end(&self) -> Cell {
        self.steps.last().map_or(self.start, |step| step.to)
    }

    /// Its cells, from the start to the end.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        std::iter::once(self.start).chain(self.steps.iter().map(|step| step.to))
    }
}

/// What made a route partial.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Limit {
    /// The goal is beyond the profile's range, and the route stays within it.
    FollowRange,
    /// The search ran out of nodes.
    MaxNodes,
    /// No route reaches the goal, and this one leads to the nearest cell that can be reached.
    Closest,
}

canonical!(enum Limit);

/// Why there is no route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum NoRoute {
    /// The creature cannot be at the start.
    Start {
        /// The start.
        at: Cell,
        /// What that cell is.
        path_type: PathType,
    },
    /// The creature does not enter the goal.
    Goal {
        /// The goal.
        at: Cell,
        /// What that cell is.
        path_type: PathType,
    },
    /// No chain of moves leads from the start to the goal.
    /// [`Navigator::explain`](crate::Navigator::explain) says more.
    CutOff,
    /// The body would touch a cell that it was asked to avoid, at the goal.
    Avoided {
        /// The goal.
        at: Cell,
    },
}

impl NoRoute {
    /// What is at fault, in the word that every world uses.
    pub fn cause(&self) -> Cause {
        match self {
            Self::Start { .. } => Cause::Start,
            Self::Goal { .. } | Self::Avoided { .. } => Cause::Goal,
            Self::CutOff => Cause::CutOff,
        }
    }

    /// The reason as one stable word, for programs.
    pub fn word(&self) -> &'static str {
        match self {
            Self::Start { .. } => "start",
            Self::Goal { .. } | Self::Avoided { .. } => "goal",
            Self::CutOff => "cut_off",
        }
    }
}

impl fmt::Display for NoRoute {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (end, at, path_type) = match *self {
            Self::Start { at, path_type } => ("start", at, path_type),
            Self::Goal { at, path_type } => ("goal", at, path_type),
            Self::CutOff => return f.write_str("no way leads from the start to the goal"),
            Self::Avoided { at } => return write!(f, "the goal {at} is among the places to avoid"),
        };
        let cause = match path_type {
            PathType::Unloaded => "is not loaded, or has no headroom that is",
            PathType::Blocked => "has no room for the body",
            PathType::Open => "has nothing that holds the body",
            _ => "is no place for this profile",
        };
        write!(f, "the {end} {at} {cause} ({path_type})")
    }
}

impl std::error::Error for NoRoute {}
