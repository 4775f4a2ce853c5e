//! Obstacles, links and overlays come and go, and the agents that they may concern are marked.

use underfoot_core::sim::Shared;

use super::agent::{Agent, AgentState};
use super::course::Course;
use crate::nav::TILE;
use crate::refusal::{Refusal, within};
use crate::rules::Link;
use crate::shape::{Prism, Shape};
use crate::world::MeshWorld;
use crate::world::edits::{MAX_SHAPES, validate_overlay};

impl MeshWorld {
    /// Adds an obstacle, or moves the one with this id. A shut door is one too.
    pub fn set_obstacle(&mut self, id: u64, shape: Shape) -> Result<(), Refusal> {
        shape.validate()?;
        self.require_bake("at")?;
        check_room(self.edits.obstacles.len(), self.edits.obstacles.get(id).is_some())?;
        let old = self.edit(|edits| edits.obstacles.insert(id, shape));
        if old != Some(shape) {
            self.note_obstacle(Some(&shape), old.as_ref());
        }
        Ok(())
    }

    /// Takes an obstacle away, and gives it.
    pub fn remove_obstacle(&mut self, id: u64) -> Result<Shape, Refusal> {
        let shape = *self.edits.obstacles.get(id).ok_or(Refusal::UnknownId {
            field: "id",
            what: "obstacle",
            id,
        })?;
        self.edit(|edits| edits.obstacles.remove(id));
        self.note_obstacle(None, Some(&shape));
        Ok(shape)
    }

    /// Adds a link, or replaces the one with this id. It serves each profile that has ground at both ends.
    pub fn set_link(&mut self, id: u64, link: Link) -> Result<(), Refusal> {
        link.validate(self.rules())?;
        check_room(self.edits.links.len(), self.edits.links.get(id).is_some())?;
        self.edit(|edits| edits.links.insert(id, link));
        self.note_link(id);
        Ok(())
    }

    /// Takes a link away, and gives it. An agent that is on it finishes it.
    pub fn remove_link(&mut self, id: u64) -> Result<Link, Refusal> {
        let link = self
            .edits
            .links
            .get(id)
            .ok_or(Refusal::UnknownId { field: "id", what: "link", id })?
            .clone();
        self.edit(|edits| edits.links.remove(id));
        self.note_link(id);
        Ok(link)
    }

    /// Sets a layer of shapes, each with what it adds to the cost of a metre. With none, the layer is
    /// taken away. Agents keep the routes that they have.
    pub fn set_overlay(&mut self, name: &str, costs: &[(Shape, f64)]) -> Result<(), Refusal> {
        self.require_bake("name")?;
        validate_overlay(costs, self.edits.overlays.keys().filter(|it| *it != name).count())?;
        let overlays = self.edits.overlays.make_mut();
        if costs.is_empty() {
            overlays.remove(name);
        } else {
            overlays.insert(name.to_owned(), Shared::new(costs.to_vec()));
        }
        Ok(())
    }

    fn note_obstacle(&mut self, added: Option<&Shape>, removed: Option<&Shape>) {
        let [added, removed] =
            [added, removed].map(|shape| shape.map(|it| Prism::from(it).endless()));
        self.mark(|world, agent| {
            let (baker, position) = (world.baker(agent.mover()), agent.position);
            // A tile's outlines may shift a little anywhere when it is baked again.
            let is_near =
                |prism: Prism| prism.covers(position, f64::from(2 * TILE) * baker.frame.cell);
            let margin = baker.profile.radius + 3.0 * baker.frame.cell;
            let meets = |(course, prism): (&Course, Prism)| {
                course
                    .legs_from(position)
                    .any(|([from, to], _)| prism.entry(from, to, margin).is_some())
            };
            [
                added.into_iter().chain(removed).any(is_near),
                agent.course.as_ref().zip(added).is_some_and(meets),
            ]
        });
    }

    fn note_link(&mut self, id: u64) {
        let takes_it = |course: &Course| course.route.links.iter().any(|link| link.id == Some(id));
        self.mark(|_, agent| [false, agent.course.as_ref().is_some_and(takes_it)]);
    }

    /// `doubts` says whether an agent's footing, and whether its course, must be checked. Every blocked
    /// agent tries again.
    pub(super) fn mark(&mut self, doubts: impl Fn(&Self, &Agent) -> [bool; 2]) {
        let judged = self
            .agents
            .iter()
            .map(|(id, it)| (id, doubts(self, it), it.state == AgentState::Blocked));
        let concerned: Vec<_> =
            judged.filter(|&(_, doubts, is_blocked)| is_blocked || doubts != [false; 2]).collect();
        let tick = self.tick;
        for (id, [footing, route], is_blocked) in concerned {
            self.change(id, |agent| {
                agent.is_unsettled |= footing;
                agent.course.iter_mut().for_each(|course| course.is_suspect |= route);
                if is_blocked {
                    agent.want_route(tick);
                }
            });
        }
    }
}

fn check_room(count: usize, is_replaced: bool) -> Result<(), Refusal> {
    within("id", (count + usize::from(!is_replaced)) as f64, 0.0..=MAX_SHAPES as f64).map_err(
        |_| Refusal::invalid("id", format_args!("a world holds at most {MAX_SHAPES} of these")),
    )
}
