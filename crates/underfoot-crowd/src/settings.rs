//! What a game chooses: for a whole crowd, and for each kind of body.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What holds for a whole crowd.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// The length of a tick, in seconds.
    pub tick_seconds: f64,
    /// How far a body looks for neighbours at least, in metres. It lets a narrow body see one that
    /// stands on a ledge beside it.
    pub least_range: f64,
    /// How far [`Avoidance::Orca`] looks for neighbours, in metres.
    pub orca_range: f64,
    /// If set, `Orca` is used only within so many metres of an
    /// [observer](crate::Crowd::set_observers). Elsewhere the cheaper `Separation` is.
    pub observer_range: Option<f64>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { tick_seconds: 0.05, least_range: 0.0, orca_range: 3.0, observer_range: None }
    }
}

/// How a body keeps clear of others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub enum Avoidance {
    /// It edges away from those that are too close. The other variants do this too.
    Separation,
    /// In a dense crowd, it picks velocities that will not collide.
    Orca,
    /// It also matches and joins the others of its flock.
    Flock,
}

/// How strongly a flocking body follows each rule, as shares of its pace.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FlockWeights {
    /// Away from those that are too close.
    pub separation: f64,
    /// Along with its flockmates.
    pub alignment: f64,
    /// Toward the middle of its flockmates.
    pub cohesion: f64,
    /// How near a flockmate is, in metres.
    pub radius: f64,
}

impl FlockWeights {
    /// The three weights, and how near a flockmate is.
    pub const fn new(separation: f64, alignment: f64, cohesion: f64, radius: f64) -> Self {
        Self { separation, alignment, cohesion, radius }
    }
}

impl Default for FlockWeights {
    fn default() -> Self {
        Self { separation: 1.0, alignment: 0.3, cohesion: 0.2, radius: 4.0 }
    }
}
