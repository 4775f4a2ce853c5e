//! The agents, as discs that show which way they face.

use underfoot_core::Simulation;
use underfoot_core::draw::{Canvas, Colour, Point, Style};

use crate::sim::state::agent::AgentState;
use crate::world::VoxelWorld;

pub(super) fn draw(world: &VoxelWorld, canvas: &mut Canvas) {
    for agent in world.agents() {
        let (colour, meaning) = match agent.state {
            AgentState::Idle => (Colour::PAPER, "idle"),
            AgentState::Moving => (Colour::ROUTE, "moving"),
            AgentState::Arrived => (Colour::START, "arrived"),
            AgentState::Failed => (Colour::GOAL, "failed"),
        };
        let ([x, _, z], radius) = (agent.position, agent.width / 2.0);
        let (east, north) = libm::sincos(agent.heading.to_radians());
        let (middle, nose) = (Point::new(x, z), Point::new(x + east * radius, z - north * radius));
        canvas.disc(middle, radius, Style::fill(colour).outlined(Colour::INK, 1.0));
        canvas.line(&[middle, nose], Colour::INK, 1.0);
        canvas.legend(colour, meaning);
    }
}
