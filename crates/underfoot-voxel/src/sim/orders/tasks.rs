//! Sends agents off, and keeps the overlays that steer their routes.

use underfoot_core::AgentError::UnknownAgent;
use underfoot_core::Outcome;
use underfoot_core::sim::{Random, Shared};
use underfoot_core::text::did_you_mean;

use super::refusal::Refusal;
use crate::cell::Cell;
use crate::profile::Profile;
use crate::route::navigation::objectives::Departure;
use crate::route::options::{Overlay, RouteOptions};
use crate::route::outcome::{NoRoute, Route};
use crate::route::query::Extent;
use crate::sim::physics::ground::MediumCache;
use crate::sim::state::order::{ActiveOrder, Goal, Order};
use crate::sim::state::target::TargetId;
use crate::sim::state::task::{Routine, Task, TaskState};
use crate::world::{Scratch, VoxelWorld};

/// The most that `within` and a wanderer's radius may be, in metres.
const LONGEST_DISTANCE: f64 = 1024.0;

const MAX_AVOIDED: usize = 1 << 16;
const MAX_STOPS: usize = 4096;
const MAX_OVERLAYS: usize = 256;
const MAX_OVERLAY_CELLS: usize = 1 << 20;
const MAX_NAME_BYTES: usize = 200;

impl VoxelWorld {
    /// Sends an agent off, and returns its route. With none, the agent has failed.
    ///
    /// The search is made at once, outside the budget of the ticks.
    pub fn goto(
        &mut self,
        id: u64,
        order: Order,
        scratch: &mut Scratch,
    ) -> Result<Outcome<Route, NoRoute>, Refusal> {
        self.assign(id, &order.into(), scratch)
    }

    /// As [`goto`](Self::goto), with options or a routine. It returns the first route.
    pub fn assign(
        &mut self,
        id: u64,
        task: &Task,
        scratch: &mut Scratch,
    ) -> Result<Outcome<Route, NoRoute>, Refusal> {
        let active_order = self.activate(id, task)?;
        self.apply_changes_to(id);
        self.send_off(id, active_order, None, None, scratch)
    }

    /// Gives an agent its order, and a route for it if one has been found already.
    pub(crate) fn send_off(
        &mut self,
        id: u64,
        active_order: ActiveOrder,
        route: Option<Route>,
        media: Option<&MediumCache>,
        scratch: &mut Scratch,
    ) -> Result<Outcome<Route, NoRoute>, Refusal> {
        self.state.wake(id);
        let mut agent = self.row(id)?.clone();
        let task = active_order.task().cloned();
        let mut ground = self.state.profile_table.ground(agent.profile_index, &self.terrain);
        ground.media = media;
        if let Some(task) = &task {
            ground.terms = self.state.terms(&task.options);
        }
        let outcome =
            agent.set_out(active_order, route, &ground, self.state.tick, &mut scratch.navigator);
        *self.state.agents.get_mut(id).ok_or(Refusal::Agent(UnknownAgent(id)))? = agent;
        Ok(outcome)
    }

    /// The task as an agent would hold it, if it is valid.
    pub(crate) fn activate(&self, id: u64, task: &Task) -> Result<ActiveOrder, Refusal> {
        self.row(id)?;
        check_task(task)?;
        self.check_overlay(&task.options)?;
        let goal = if task.routine.is_some() {
            Goal::Cell(Cell::default())
        } else {
            self.state.resolve(task.order.goal)
        };
        let mut active_order = ActiveOrder::new(Order { goal, ..task.order });
        if let Some(target) = goal.target() {
            let found = self.state.target(target).filter(|_| target != TargetId::Agent(id));
            let field = if matches!(goal, Goal::Flee(_)) { "flee" } else { "follow" };
            let refusal = match task.order.goal {
                Goal::Follow(id) => Refusal::UnknownTarget(id),
                _ => Refusal::NoSuchTarget { field, target },
            };
            active_order.target_position = found.ok_or(refusal)?.position;
        }
        if !task.is_plain() {
            let seed = Random::new(id).fork(self.state.tick).bits();
            active_order.task = Some(
                TaskState::new(Task { order: active_order.order, ..task.clone() }, seed).into(),
            );
        }
        Ok(active_order)
    }

    /// As [`Navigator::route`](crate::Navigator::route), with options.
    pub fn route_with(
        &self,
        [from, to]: [Cell; 2],
        profile: &Profile,
        extent: Extent,
        options: &RouteOptions,
        scratch: &mut Scratch,
    ) -> Result<Outcome<Route, NoRoute>, Refusal> {
        check_options(options)?;
        self.check_overlay(options)?;
        let (profile, terms) =
            (&self.physics().adapt(profile.clone().into()), self.state.terms(options));
        let departure = Departure { terrain: &self.terrain, profile, from, extent, terms };
        Ok(scratch.navigator.route_with(departure, to).0)
    }

    /// Replaces a named layer of extra costs for entering cells, or with no cells removes it. Of two
    /// costs for one cell the later counts. Agents whose tasks name it plan again.
    pub fn set_overlay(&mut self, name: &str, costs: &[(Cell, u16)]) -> Result<(), Refusal> {
        Refusal::unless_count("name", "bytes", name.len(), 1..=MAX_NAME_BYTES)?;
        Refusal::unless_count("tiles", "places", costs.len(), 0..=MAX_OVERLAY_CELLS)?;
        let overlays = &mut self.state.overlays;
        if costs.is_empty() {
            overlays.make_mut().remove(name);
        } else {
            let count = overlays.len() + usize::from(!overlays.contains_key(name));
            Refusal::unless_count("name", "overlays", count, 0..=MAX_OVERLAYS)?;
            overlays.make_mut().insert(name.to_owned(), Shared::new(Overlay::new(costs)));
        }
        let names_it = |state: &TaskState| state.task.options.overlay.as_deref() == Some(name);
        let users =
            self.state.agents.active().filter(|(_, it)| it.task_state().is_some_and(names_it));
        let tick = self.state.tick;
        for id in users.map(|(id, _)| id).collect::<Vec<_>>() {
            self.state.update_agent(id, |agent, _| agent.want_route(tick));
        }
        Ok(())
    }

    fn check_overlay(&self, options: &RouteOptions) -> Result<(), Refusal> {
        match &options.overlay {
            Some(name) if !self.state.overlays.contains_key(name) => Err(Refusal::UnknownOverlay {
                name: name.chars().take(80).collect(),
                hint: did_you_mean(name, self.state.overlays.keys()),
            }),
            _ => Ok(()),
        }
    }
}

fn check_options(options: &RouteOptions) -> Result<(), Refusal> {
    Refusal::unless_within("within", options.within, 0.0..=LONGEST_DISTANCE)?;
    Refusal::unless_count("avoid", "places", options.avoid.len(), 0..=MAX_AVOIDED)
}

pub(crate) fn check_task(task: &Task) -> Result<(), Refusal> {
    match &task.routine {
        Some(Routine::Patrol(stops)) => {
            Refusal::unless_count("patrol", "stops", stops.len(), 1..=MAX_STOPS)?;
        }
        Some(Routine::Wander { radius, .. }) => {
            Refusal::unless_within("wander", *radius, 1.0..=LONGEST_DISTANCE)?;
        }
        None => {}
    }
    check_options(&task.options)
}
