//! What the solver is given: one agent, and its neighbours.

/// A position or a velocity on the ground plane.
pub type Planar = [f32; 2];

/// The most neighbours that are avoided.
pub const MAX_NEIGHBOURS: usize = 10;

/// Another body, as one agent sees it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Neighbour {
    /// From the agent to it. Not zero.
    pub offset: Planar,
    /// Its own velocity.
    pub velocity: Planar,
    /// The distance at which the two touch.
    pub clearance: f32,
    /// The agent's share of the work of avoiding: a half if the other does the same. Not zero.
    pub share: f32,
}

/// One agent's situation.
#[derive(Clone, Copy, Debug)]
pub struct Mover {
    /// Its velocity now.
    pub velocity: Planar,
    /// The velocity that it would take if it were alone. No faster than `top_speed`.
    pub wanted: Planar,
    /// Its greatest speed.
    pub top_speed: f32,
    /// How many seconds ahead it looks.
    pub horizon: f32,
    /// In how many seconds an overlap should be undone.
    pub recovery: f32,
}
