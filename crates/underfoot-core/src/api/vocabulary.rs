//! Parameters and results of the methods that several worlds have, each with its own places.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::error::CallError;
use super::route::Status;
use crate::world::Cause;

/// The parameters of `sight`.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SightParams<Place> {
    /// Where the eye is.
    pub from: Place,
    /// The place to look at.
    pub to: Place,
}

/// The result of `sight`.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[schemars(rename = "SightAnswer")]
pub struct SightAnswer<Place> {
    /// Whether nothing is in the way.
    pub visible: bool,
    /// The first place that is in the way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blocked_at: Option<Place>,
}

impl<Place> SightAnswer<Place> {
    /// The answer for a line that is blocked at this place, or at none.
    pub fn new(blocked_at: Option<Place>) -> Self {
        Self { visible: blocked_at.is_none(), blocked_at }
    }
}

/// The parameters of `visible`.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct VisibleParams<Place> {
    /// Where the eye is.
    pub from: Place,
    /// How far it sees.
    pub radius: u32,
}

/// The result of `visible`.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "VisibleAnswer")]
pub struct VisibleAnswer<Place> {
    /// The places that can be seen.
    pub tiles: Vec<Place>,
}

/// The parameters of `getpositions`.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PositionsParams<Place> {
    /// Lists only the agents within `radius` of this place.
    pub near: Option<Place>,
    /// How far from `near` an agent may be.
    pub radius: Option<f64>,
}

impl<Place> PositionsParams<Place> {
    /// The centre and the radius, or `None` if every agent is wanted.
    pub fn area(self) -> Result<Option<(Place, f64)>, CallError> {
        match (self.near, self.radius) {
            (None, None) => Ok(None),
            (Some(near), Some(radius)) if radius >= 0.0 => Ok(Some((near, radius))),
            (Some(_), Some(radius)) => {
                Err(CallError::invalid("radius", format_args!("{radius} is below 0")))
            }
            (Some(_), None) => Err(CallError::invalid("radius", "it is needed with `near`")),
            (None, Some(_)) => Err(CallError::invalid("near", "it is needed with `radius`")),
        }
    }
}

/// The result of `fill`.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct Filled {
    /// How many places are not as they were.
    pub changed: u64,
}

/// What a `goto` with `ids` did for one agent.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct GroupMember {
    /// The agent.
    pub id: u64,
    /// Whether it has a route.
    pub status: Status,
    /// Why it has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<Cause>,
}

/// The result of a `goto` with `ids`.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct GroupAnswer {
    /// `found` if every agent has a whole route, `unreachable` if none has any, or else `partial`.
    pub status: Status,
    /// The agents, by id.
    pub agents: Vec<GroupMember>,
}

impl From<Vec<GroupMember>> for GroupAnswer {
    fn from(agents: Vec<GroupMember>) -> Self {
        let all_are = |status| agents.iter().all(|agent| agent.status == status);
        let shared = [Status::Found, Status::Unreachable].into_iter().find(|&it| all_are(it));
        Self { status: shared.unwrap_or(Status::Partial), agents }
    }
}

/// The result of a `goto`: a route for `id`, or a list for `ids`.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(untagged)]
#[schemars(rename = "GotoAnswer")]
pub enum GotoAnswer<Route> {
    /// The one agent's route.
    One(Route),
    /// How each of the group fared.
    Group(GroupAnswer),
}

/// The agents that a `goto` names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Recipients {
    /// The one in `id`.
    One(u64),
    /// Those in `ids`, in rising order and each once.
    Group(Vec<u64>),
}

impl Recipients {
    /// Reads `id` and `ids`, of which a call gives one.
    pub fn new(id: Option<u64>, ids: Option<Vec<u64>>) -> Result<Self, CallError> {
        match (id, ids) {
            (Some(id), None) => Ok(Self::One(id)),
            (None, Some(mut ids)) => {
                ids.sort_unstable();
                ids.dedup();
                Ok(Self::Group(ids))
            }
            (None, None) => Err(CallError::invalid("id", "give `id`, or `ids` for a group")),
            (Some(_), Some(_)) => Err(CallError::invalid("ids", "give `id` or `ids`, not both")),
        }
    }
}
