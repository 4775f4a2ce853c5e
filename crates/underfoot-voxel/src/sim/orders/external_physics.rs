//! Steering without movement, for a game that has its own physics.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use underfoot_core::vector::Vector;

use super::refusal::Refusal;
use crate::rule::Hold;
use crate::sim::physics::ground::Ground;
use crate::sim::physics::volume::FARTHEST;
use crate::sim::state::agent::{Agent, AgentState};
use crate::sim::tick::event::Event;
use crate::world::{Scratch, VoxelWorld};

/// A body this near the ground stands on it.
const TOUCHING: f64 = 0.02;

/// No body is taken to move faster along any axis, in metres a second.
const FASTEST: f64 = 500.0;

/// A body that has moved farther than this in a tick, in metres, has left its course.
const TELEPORT: f64 = 12.0;

/// Where the game's physics has put an agent's body.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Placement {
    /// The agent.
    pub id: u64,
    /// The middle of its feet.
    pub position: [f64; 3],
    /// In metres a second. If left out, it is worked out from the last position.
    pub velocity: Option<[f64; 3]>,
    /// Whether it stands on something. If left out, it is worked out from the blocks.
    pub on_ground: Option<bool>,
}

impl Placement {
    /// A position, from which the rest is worked out.
    pub fn new(id: u64, position: [f64; 3]) -> Self {
        Self { id, position, velocity: None, on_ground: None }
    }
}

/// What an agent asks of its body until the next tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Steering {
    /// The agent.
    pub id: u64,
    /// In metres a second. It is level, unless the body is carried.
    pub velocity: [f64; 3],
    /// If it jumps now, its upward speed, for the world's gravity.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub jump: Option<f64>,
    /// What bears its weight, if gravity should leave it alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub carried: Option<Hold>,
    /// In degrees: 0 is north, and 90 east.
    pub heading: f64,
    /// What it is doing.
    pub state: AgentState,
}

impl VoxelWorld {
    /// Runs one tick, in which the game moves these bodies itself. Returns what each asks for, by
    /// id. They still plan, avoid others, open doors and dig; all other agents move as usual.
    pub fn steer(
        &mut self,
        bodies: &[Placement],
        scratch: &mut Scratch,
        events: &mut Vec<Event>,
    ) -> Result<Vec<Steering>, Refusal> {
        let mut ids = Vec::with_capacity(bodies.len());
        for body in bodies {
            self.row(body.id)?;
            Refusal::unless_all_within("position", body.position, FARTHEST)?;
            Refusal::unless_all_within("velocity", body.velocity.unwrap_or_default(), FASTEST)?;
            ids.push(body.id);
        }
        ids.sort_unstable();
        if let Some(pair) = ids.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(Refusal::ListedTwice { field: "bodies", id: pair[0] });
        }
        let tick = self.state.tick;
        for body in bodies {
            self.state.update_agent(body.id, |agent, profile_table| {
                if (agent.body.position - body.position.into()).length() > TELEPORT {
                    agent.drop_course(tick);
                }
                agent.place(body, &profile_table.ground(agent.profile_index, &self.terrain));
            });
        }
        let drives = self.run_tick(&ids, scratch, events);
        let steering = ids.into_iter().zip(drives).map(|(id, drive)| {
            let agent = self.row(id)?;
            let velocity =
                if drive.carried.is_some() { drive.velocity } else { drive.velocity.level() };
            let (velocity, heading, state) =
                (velocity.reported(), agent.body.heading, agent.activity);
            Ok(Steering { id, velocity, jump: drive.jump, carried: drive.carried, heading, state })
        });
        steering.collect()
    }
}

impl Agent {
    fn place(&mut self, placement: &Placement, ground: &Ground) {
        let (body, physics) = (&mut self.body, ground.physics());
        // Adding zero turns −0 into 0, which would otherwise hash apart from it.
        let given = |numbers| Vector::from(numbers) + Vector::ZERO;
        let position = given(placement.position);
        let mean_velocity = ((position - body.position) * physics.tick_rate).capped(FASTEST);
        let is_on_ground = placement.on_ground.unwrap_or_else(|| {
            let mut probe = position.with_y(position.y + TOUCHING);
            ground.collider.advance(&mut probe, Vector::ZERO.with_y(-2.0 * TOUCHING)).is_some()
        });
        let was_airborne = body.hold.is_none();
        let leg = self.progress.as_ref().and_then(|progress| progress.legs_left().first());
        body.hold = (leg.and_then(|leg| leg.action.carried()))
            .or_else(|| {
                ground
                    .catch(position, 0.0)
                    .map(|(_, hold)| hold)
                    .filter(|_| leg.is_none_or(|leg| leg.ends_held(position)))
            })
            .or(is_on_ground.then_some(Hold::Stand));
        // In free fall, the speed at the end of a tick is half a tick's gravity below its mean.
        let gravity = if body.hold.is_none() { physics.gravity * physics.tick / 2.0 } else { 0.0 };
        let upward = if body.hold == Some(Hold::Stand) { 0.0 } else { mean_velocity.y - gravity };
        body.velocity = placement.velocity.map_or(mean_velocity.with_y(upward), given);
        body.position = position;
        self.record.longest_fall =
            self.record.longest_fall.max(body.note_landing(was_airborne, &ground.collider));
    }
}
