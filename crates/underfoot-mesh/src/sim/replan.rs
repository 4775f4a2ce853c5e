//! The first half of a tick: agents whose routes are out of date plan again.

use underfoot_core::vector::Vector;

use super::agent::{Agent, AgentState, Task};
use super::course::Course;
use super::event::{Event, EventKind};
use crate::nav::Site;
use crate::order::Goal;
use crate::world::mesh::Mesh;
use crate::world::{MeshWorld, Mover, Scratch};

/// The most routes that one tick plans. Those that have waited longest go first.
const PLANS_PER_TICK: usize = 256;

/// A pursuer plans again once its target has moved by this share of the distance between them.
const DRIFT: f64 = 0.1;

/// How far an agent is moved out of a new obstacle at most, in its own heights.
const FARTHEST_PUSH: f64 = 16.0;

impl MeshWorld {
    pub(super) fn replan(&mut self, scratch: &mut Scratch, events: &mut Vec<Event>) {
        let is_doubtful = |agent: &Agent| {
            agent.is_unsettled
                || agent.course.as_ref().is_some_and(|course| course.is_suspect)
                || agent.task.as_ref().is_some_and(|task| self.is_outdated(agent, task))
        };
        let doubtful: Vec<_> = self
            .agents
            .active()
            .filter(|(_, it)| is_doubtful(it))
            .map(|(id, it)| (id, it.clone()))
            .collect();
        for (id, mut agent) in doubtful {
            self.review(id, &mut agent, events);
            self.agents.insert(id, agent);
        }

        let since = |(id, agent): (u64, &Agent)| Some((agent.task.as_ref()?.waiting_since?, id));
        let mut waiting: Vec<_> = self.agents.active().filter_map(since).collect();
        waiting.sort_unstable();
        for (_, id) in waiting.into_iter().take(PLANS_PER_TICK) {
            self.plan_again(id, scratch, events);
        }
    }

    /// Whether the agent that an order names has gone, or has moved enough to matter.
    fn is_outdated(&self, agent: &Agent, task: &Task) -> bool {
        let (order, radius) = (&task.order, self.baker(agent.mover()).profile.radius);
        let Some(target) = self.target(order.goal) else { return true };
        let distance = (target - agent.position).length();
        let is_content = agent.course.is_none()
            && match order.goal {
                Goal::Place(_) => true,
                Goal::Follow(_) => distance <= self.range(order, agent.mover()) + radius,
                Goal::Flee(_) => distance >= self.range(order, agent.mover()),
            };
        !is_content && (target - task.target).length() > radius.max(DRIFT * distance)
    }

    fn review(&self, id: u64, agent: &mut Agent, events: &mut Vec<Event>) {
        if agent.is_unsettled && !agent.is_on_link() {
            let (mesh, old) = (self.mesh(agent.mover()), agent.position);
            agent.position = seat(&mesh, old).unwrap_or(old);
            agent.is_unsettled = false;
            // Its course can stand a shift of the outline, but not a push out of an obstacle.
            if (agent.position - old).level().length() > 3.0 * mesh.ground.frame.cell {
                agent.course = None;
                agent.want_route(self.tick);
            }
        }
        if let Some(course) = &mut agent.course
            && std::mem::take(&mut course.is_suspect)
            && let Some(task) = &agent.task
            && !is_open(&self.mesh_for(Mover(agent.profile), &task.order), course)
        {
            agent.leave_course();
            agent.want_route(self.tick);
        }
        match &agent.task {
            Some(task) if self.target(task.order.goal).is_none() => {
                agent.stop();
                events.push(Event::new(EventKind::GaveUp, id, self.tick, agent.position));
            }
            Some(task) if self.is_outdated(agent, task) => agent.want_route(self.tick),
            _ => {}
        }
    }

    fn plan_again(&mut self, id: u64, scratch: &mut Scratch, events: &mut Vec<Event>) {
        let Some(mut agent) = self.agents.get(id).cloned() else { return };
        let Some(mut task) = agent.task.take() else { return };
        let (plan, course) = self.chart(&agent, &task.order, scratch);
        let target = self.target(task.order.goal).unwrap_or(task.target);
        if let Some(course) = course {
            // A route that only makes up for a push goes on measuring its progress as before.
            if target != task.target || agent.crowd.delay() == 0.0 {
                agent.crowd.set_out(course.route.length());
            }
            (agent.course, agent.state) = (Some(course), AgentState::Moving);
        } else {
            agent.leave_course();
            if std::mem::replace(&mut agent.state, AgentState::Blocked) != AgentState::Blocked {
                events.push(Event::new(EventKind::Blocked, id, self.tick, agent.position));
            }
        }
        (task.target, task.waiting_since, task.refusal) = (target, None, plan.reason());
        self.agents.insert(id, Agent { task: Some(task), ..agent });
    }
}

/// The nearest place on the ground, on about the same floor.
pub(super) fn seat(mesh: &Mesh, place: Vector) -> Option<Vector> {
    let (ground, height) = (&mesh.ground, mesh.ground.headroom);
    let is_level = |site: Site| (site.y - place.y).abs() <= height;
    let pushed = || mesh.snapper().nearest(place, FARTHEST_PUSH * height, is_level);
    ground.under(place).or_else(pushed).map(|site| ground.place_for(site, place))
}

/// Whether each leg that is left can still be taken. A link that has been begun always can.
fn is_open(mesh: &Mesh, course: &Course) -> bool {
    let ground = &mesh.ground;
    let legs = course.legs_from(course.anchor);
    legs.skip(course.link().is_some().into()).all(|(ends, link)| {
        let [Some(from), Some(to)] = ends.map(|end| ground.under(end)) else { return false };
        match link {
            None => ground.straight(from, to).is_some(),
            Some(link) => mesh.passages.iter().any(|it| {
                (it.from.point, it.to.point, it.id, it.seconds)
                    == (from.point, to.point, link.id, link.seconds)
            }),
        }
    })
}
