//! The points of its course that an agent in a crowd need not reach: turning points, and the end.

use underfoot_core::vector::Vector;

use super::avoidance::HOMING;
use super::turn::Turn;
use crate::rule::Hold;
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
            // One that was stopped in the midst of the move does not go back to its start.
            let way = (next.to - next.from).level();
            let done = if way.length_squared() == 1.0 { -to_go.dot(way) } else { 0.0 };
            let off = to_go + way * done.clamp(0.0, 1.0);
            !self.ground.fits_body()
                && next.action.can_wait()
                && to_go.y == 0.0
                && off.x.abs().max(off.z.abs()) < margin
        };
        if can_go_on {
            progress.next_leg();
        } else {
            progress.cross_abreast(body.position, crowd.delay() > 0.0, self.ground);
        }
    }

    /// Whether those that share its goal have filled the room that is nearer, and it can stay here.
    pub(crate) fn is_crowded_out(&self, leg: &Leg) -> bool {
        let Agent { body, crowd, .. } = &*self.agent;
        let can_stay = if leg.commits() {
            leg.action.can_wait() && body.hold == Some(Hold::Stand) && !body.contact.hurt
        } else {
            body.hold.is_some()
        };
        can_stay && self.neighbours.may_settle(crowd)
    }

    /// Whether it is among others, and has come as near the end of a partial route as it need.
    pub(crate) fn is_near_partial_end(&self, leg: &Leg) -> bool {
        let Agent { progress: Some(progress), body, .. } = &*self.agent else { return false };
        self.neighbours.any_in_range()
            && progress.off_line
            && !progress.course.reaches_goal
            && !leg.commits()
            && body.hold.is_some()
            && progress.legs_left().len() == 1
            && progress.distance_left(body.position) < NEAR_PARTIAL_END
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
