//! The part of a turn in which an agent with a standing order decides to set off again.

use super::turn::Turn;
use crate::sim::course::Action;
use crate::sim::state::agent::{Agent, AgentState, Failure};
use crate::sim::state::order::Goal;
use crate::sim::state::target::Target;

/// How far a target moves before its follower plans again: just under a block, or this share of the
/// distance between them if that is more. Its course is then never over 24° off.
const REPLAN_DISTANCE: f64 = 0.9;
const REPLAN_SHARE: f64 = 0.4;

/// A follower that has arrived lets its target get this much farther before it sets off again.
const FOLLOW_MARGIN: f64 = 0.5;

impl Turn<'_> {
    #[inline]
    pub(super) fn watch_task(&mut self) {
        if self.agent.task_state().is_some() && self.event.is_none() {
            self.count_down();
            self.watch_target();
        }
    }

    /// Ends a pause, or the wait after a change to the blocks.
    fn count_down(&mut self) {
        let Some(state) = self.agent.task_state_mut() else { return };
        let Some(wait) = state.wait else { return };
        state.wait = wait.checked_sub(1).filter(|&left| left > 0);
        if state.wait.is_none() {
            self.agent.retry(self.tick);
        }
    }

    /// The target, unless the agent flees it.
    pub(super) fn pursued(&self) -> Option<Target> {
        let pursues = |agent: &Agent| {
            Some(matches!(agent.active_order.as_ref()?.order.goal, Goal::Pursue(_)))
        };
        self.target.filter(|_| pursues(self.agent) == Some(true))
    }

    pub(super) fn following_distance(&self, target: Target) -> f64 {
        let touching = self.ground.collider.width + target.width;
        self.ground.profile.arrive_radius.max(touching).max(self.ground.terms.options.within)
    }

    /// One that follows or flees plans again, and sets off again, once its target has moved.
    fn watch_target(&mut self) {
        let Some(active_order) = &self.agent.active_order else { return };
        let Some(task) = active_order.task().filter(|it| it.order.goal.target().is_some()) else {
            return;
        };
        let Some(target) = self.target else { return self.finish(Some(Failure::TargetGone)) };
        let distance = (target.position - self.agent.body.position).length();
        let moved = (target.position - active_order.target_position).length();
        let activity = self.agent.activity;
        let (is_wanted, enough) = if matches!(task.order.goal, Goal::Flee(_)) {
            // A safe agent reacts as soon as the threat is near, however little that has moved.
            let share = if activity == AgentState::Arrived { 0.0 } else { REPLAN_SHARE };
            (distance < task.safe_distance() || activity == AgentState::Failed, share * distance)
        } else {
            let is_in_range =
                task.order.unlimited || distance <= self.ground.profile.search.follow_range.into();
            let is_away = activity == AgentState::Failed
                || distance > self.following_distance(target) + FOLLOW_MARGIN;
            let share =
                if activity == AgentState::Moving { REPLAN_SHARE } else { REPLAN_SHARE / 4.0 };
            (is_in_range && is_away, share * distance)
        };
        let is_back_in_range = self.agent.failure == Some(Failure::OutOfRange);
        if !(moved > REPLAN_DISTANCE.max(enough) || is_back_in_range)
            || !(is_wanted || activity == AgentState::Moving)
            || self.leg().is_some_and(|leg| matches!(leg.action, Action::Edit(_)))
        {
            return;
        }
        if activity == AgentState::Arrived {
            self.agent.activity = AgentState::Moving;
        }
        self.agent.retry(self.tick);
    }

    /// At the end of a route to the closest place that a limited search saw, looks for a closer one
    /// from there. Returns whether it does.
    pub(super) fn looks_further(&mut self) -> bool {
        let Some(active_order) = self.agent.active_order.as_mut().filter(|it| !it.order.unlimited)
        else {
            return false;
        };
        let Some((shortfall, _)) = active_order.task.as_mut().and_then(|it| it.closest.take())
        else {
            return false;
        };
        (active_order.shortfall, active_order.patience) = (Some(shortfall), None);
        self.agent.progress = None;
        self.agent.want_route(self.tick);
        true
    }
}
