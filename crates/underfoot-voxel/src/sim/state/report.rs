//! What callers see of an agent.

use schemars::JsonSchema;
use serde::Serialize;
use underfoot_crowd::{Avoidance, Neighbours};

use super::agent::{Agent, AgentState, Failure};
use crate::profile::Profile;
use crate::rule::Hold;
use crate::sim::physics::collision::size_of_body;

/// An agent, as callers see it.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct AgentReport {
    /// The number that it was spawned with.
    pub id: u64,
    /// The id of its profile.
    pub profile: String,
    /// The width of its box, in metres.
    pub width: f64,
    /// The middle of its feet.
    pub position: [f64; 3],
    /// In metres a second.
    pub velocity: [f64; 3],
    /// In degrees: 0 is north, and 90 east.
    pub heading: f64,
    /// What its paces are multiplied by, unless that is 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed_factor: Option<f64>,
    /// What keeps it up, unless it is airborne.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hold: Option<Hold>,
    /// What it is doing.
    pub state: AgentState,
    /// Why it has failed, if it has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Failure>,
    /// For how many more ticks a knock keeps it from steering.
    pub locked: u16,
    /// The kind of avoidance that it uses now.
    pub avoidance: Avoidance,
    /// How many agents it flocks with.
    pub flockmates: u32,
    /// The distance to the nearest other agent, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nearest: Option<f64>,
    /// The least that `nearest` has been.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub closest: Option<f64>,
    /// For how many ticks it has touched or stood on a hazard or lava.
    pub hurt_ticks: u64,
    /// For how many ticks it has touched water.
    pub wet_ticks: u64,
    /// Its longest fall, from apex to landing, in metres.
    pub longest_fall: f64,
}

impl Agent {
    pub(crate) fn report(
        &self,
        id: u64,
        profile: &Profile,
        neighbours: &Neighbours,
        tick: u64,
    ) -> AgentReport {
        let nearest = neighbours.nearest;
        AgentReport {
            id,
            profile: profile.id.clone(),
            width: size_of_body(profile).0,
            position: self.body.position.reported(),
            velocity: self.body.velocity.reported(),
            heading: self.body.heading,
            speed_factor: Some(self.speed_factor).filter(|&factor| factor != 1.0),
            hold: self.body.hold,
            state: self.activity,
            reason: self.failure,
            locked: self.locked,
            avoidance: neighbours.avoidance,
            flockmates: neighbours.count_flockmates(profile.flock.radius),
            nearest,
            closest: nearest.into_iter().chain(self.record.closest).reduce(f64::min),
            hurt_ticks: self.record.hurt_ticks(tick),
            wet_ticks: self.record.wet_ticks(tick),
            longest_fall: self.record.longest_fall,
        }
    }
}
