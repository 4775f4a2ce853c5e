//! The points of its course that an agent in a crowd need not reach: turning points, and the end.

use underfoot_core::vector::Vector;

use super::avoidance::HOMING;
use super::turn::Turn;
use crate::sim::course::pilot::Progress;
use crate::sim::course::{Action, Leg};
use crate::sim::physics::ground::Medium;
use crate::sim::physics::volume::SKIN;
use crate::sim::state::agent::Agent;

/// Every so many ticks, an agent that is held up looks whether it can leave out the turning point
/// ahead, if that is within so many metres. All would otherwise queue for the one point.
const SHORT_CUT_INTERVAL: u64 = 4;
const SHORT_CUT_RANGE: f64 = 16.0;

/// The end of a partial route is only on the way, so in a crowd it is reached from this far.
const NEAR_PARTIAL_END: f64 = 4.0;

impl Turn<'_> {
    /// The direction of the next leg, if the agent is near it and free to go wide of its start.
    pub(super) fn onward(&self) -> Vector {
        match self.agent.progress.as_ref().map(Progress::legs_left) {
            Some([leg, next, ..])
                if !next.commits()
                    && (leg.to - self.agent.body.position).length() < SHORT_CUT_RANGE =>
            {
                let way = (next.to - next.from).level();
                way * (1.0 / way.length().max(SKIN))
            }
            _ => Vector::ZERO,
        }
    }

    /// Spares an agent among others the turning point ahead, if it can go on from where it is.
    pub(crate) fn take_short_cut(&mut self) {
        let Agent { progress: Some(progress), body, crowd, .. } = &mut *self.agent else { return };
        let [leg, next, ..] = *progress.legs_left() else { return };
        if !progress.off_line || !matches!(leg.action, Action::Roam { .. }) || body.hold.is_none() {
            return;
        }
        let (width, to_go) = (self.ground.collider.width, leg.to - body.position);
        let can_go_on = if let Action::Roam { hold, wet } = next.action {
            crowd.delay() > 0.0
                && self.tick.is_multiple_of(SHORT_CUT_INTERVAL)
                && to_go.length() < SHORT_CUT_RANGE
                && self.ground.is_open_between(
                    body.position,
                    next.to,
                    width,
                    Medium::any(hold, next.to.y, wet),
                )
        } else {
            // The rule found room for the whole of the class's box.
            let margin = ((self.ground.class_width() - width) / 2.0).min(HOMING);
            !self.ground.fits_body()
                && next.action.can_wait()
                && to_go.y == 0.0
                && to_go.x.abs().max(to_go.z.abs()) < margin
        };
        if can_go_on {
            progress.next_leg();
        } else {
            progress.cross_abreast(body.position, self.ground);
        }
    }

    /// Whether others keep it from the end of its course, and it has come as near as it need.
    pub(crate) fn is_crowded_out(&self, leg: &Leg) -> bool {
        let Agent { progress: Some(progress), body, crowd, .. } = &*self.agent else {
            return false;
        };
        if !self.neighbours.any_in_range() || leg.commits() || body.hold.is_none() {
            return false;
        }
        let is_near_partial_end = progress.off_line
            && !progress.course.reaches_goal
            && progress.legs_left().len() == 1
            && progress.distance_left(body.position) < NEAR_PARTIAL_END;
        is_near_partial_end || self.neighbours.may_settle(crowd)
    }

    /// Tells those with the same goal that they may stop beside it.
    pub(crate) fn settle(&mut self) {
        if let Agent {
            active_order: Some(active_order),
            progress: Some(progress),
            body,
            crowd,
            ..
        } = &mut *self.agent
        {
            crowd.settle(active_order.order.goal.number(), progress.distance_left(body.position));
        }
    }
}
