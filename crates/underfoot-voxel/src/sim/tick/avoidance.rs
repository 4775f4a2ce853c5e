//! The part of a turn in which an agent avoids other agents.

use underfoot_core::vector::Vector;
use underfoot_crowd::{Headway, Intent};

use super::turn::Turn;
use crate::block::Traits;
use crate::cell::Cell;
use crate::rule::Hold;
use crate::sim::course::{Action, Leg};
use crate::sim::physics::body::Drive;
use crate::sim::physics::ground::Medium;
use crate::sim::physics::volume::SKIN;
use crate::sim::state::agent::{Agent, AgentState};

/// Slower than this share of its pace, an idle agent stays put.
const REST: f64 = 0.01;

/// An agent that others keep from getting any nearer its goal avoids them for this many times the
/// duration of its trip, plus this many seconds. Then it ignores them, so no crowd blocks it for ever.
const PATIENCE: f64 = 5.0;
const LEAST_PATIENCE: f64 = 3.0;

/// It also gets the time to turn this many degrees for each metre, since slow turners take longer.
const TURNING_PATIENCE: f64 = 300.0;

/// How near a point that it must pass exactly an agent stops stepping aside.
pub(super) const HOMING: f64 = 0.3;

/// After this many ticks of a wall or a ledge in its way, an agent that is off its line plans again.
const MAX_BLOCKED_TICKS: u8 = 6;

/// An agent jumps onto a ledge only if others leave it this share of its pace.
const ROOM_TO_JUMP: f64 = 0.5;

impl Turn<'_> {
    /// What an agent does in place of its leg, if another has the right of way.
    #[inline]
    pub(crate) fn give_way(&mut self, leg: Option<&Leg>) -> Option<Drive> {
        if self.agent.activity != AgentState::Moving {
            self.agent.crowd.rest();
        }
        let is_in_crowd = self.neighbours.any_in_range() || self.agent.crowd.is_giving_way();
        if is_in_crowd { self.give_way_in_crowd(leg) } else { None }
    }

    fn give_way_in_crowd(&mut self, leg: Option<&Leg>) -> Option<Drive> {
        let body = self.agent.body;
        let Some(hold) = body.hold.filter(|_| self.agent.can_give_way(leg)) else {
            self.agent.crowd.stop_giving_way();
            return None;
        };
        let (pace, medium) =
            (self.pace(hold), Medium::any(hold, body.position.y, body.contact.wet));
        let allows = self.footing(medium);
        let wanted = self.neighbours.give_way(&mut self.agent.crowd, pace, allows)?;
        let velocity = (wanted != Vector::ZERO).then(|| self.steer(wanted, pace, true, medium));
        // On a brink it may have nowhere to step to, and it clears the way by going on.
        if velocity == Some(Vector::ZERO) && self.is_on_brink() {
            self.agent.crowd.stop_giving_way();
            return None;
        }
        self.spend_patience(pace);
        match &mut self.agent.progress {
            // Giving way does not count as a stall.
            Some(progress) if leg.is_some_and(|leg| !leg.commits()) => {
                (progress.off_line, progress.nearest) = (true, f64::MAX);
            }
            Some(_) => {
                self.agent.progress = None;
                self.agent.want_route(self.tick);
            }
            None => {}
        }
        let Some(velocity) = velocity else { return Some(self.idle()) };
        let velocity = self.turn_and_drive(velocity, false);
        Some(self.sidestep(velocity, medium))
    }

    /// Whether it is under way, and stands with its middle past the edge of its floor.
    fn is_on_brink(&self) -> bool {
        let Agent { body, activity, .. } = &*self.agent;
        let underfoot = Cell::containing(body.position - Vector::ZERO.with_y(SKIN));
        *activity == AgentState::Moving
            && body.hold == Some(Hold::Stand)
            && !self.ground.terrain.shape(underfoot).is(Traits::SOLID)
    }

    /// An agent with no course makes room for others, and keeps with its flock.
    pub(crate) fn idle(&mut self) -> Drive {
        let body = self.agent.body;
        let Some(hold) = body.hold else { return self.coast(body.velocity) };
        if hold == Hold::Hang || self.agent.is_searching() || !self.neighbours.any_in_range() {
            return self.coast(Vector::ZERO);
        }
        let pace = self.pace(hold);
        let velocity = self.neighbours.make_room(pace, &self.ground.profile.flock);
        let velocity = if hold == Hold::Stand { velocity.level() } else { velocity };
        if velocity.length() < REST * pace {
            return self.coast(Vector::ZERO);
        }
        let velocity = self.turn_and_drive(velocity, true);
        self.sidestep(velocity, Medium::any(hold, body.position.y, body.contact.wet))
    }

    /// As much of a velocity off its course as the ground and the others allow.
    fn sidestep(&self, velocity: Vector, medium: Medium) -> Drive {
        let velocity = self.neighbours.keep_clear(self.safe_part(velocity, medium));
        Drive { stride_level: self.agent.body.position.y, ..self.coast(velocity) }
    }

    /// The velocity of an agent on a leg in the open.
    pub(crate) fn roam(
        &mut self,
        wanted: Vector,
        to_go: Vector,
        pace: f64,
        medium: Medium,
    ) -> Vector {
        let avoids = self.spend_patience(pace);
        let was_off_line = self.agent.progress.as_ref().is_some_and(|progress| progress.off_line);
        let mut velocity = wanted;
        if avoids && to_go.length() > HOMING {
            velocity = self.steer(wanted, pace, !was_off_line, medium);
        }
        let is_turned = (velocity - wanted).length_squared() > SKIN * SKIN;
        let is_off_line = was_off_line || is_turned || self.is_external;
        if let Some(progress) = &mut self.agent.progress {
            progress.off_line = is_off_line;
        }
        if velocity == Vector::ZERO {
            // One that has to wait faces its way meanwhile.
            self.agent.body.turn_toward(wanted, self.agent.turn_rate * self.ground.physics().tick);
        }
        let steered = if is_turned { velocity } else { wanted };
        velocity = self.turn_and_drive(steered, is_turned);
        if is_off_line {
            velocity = self.safe_part(velocity, medium);
            self.replan_if_blocked(wanted, medium);
        }
        let mut share = 1.0;
        if avoids {
            if velocity != steered {
                velocity = velocity * self.neighbours.share_in_line(velocity);
            }
            velocity = self.neighbours.keep_clear(velocity);
            share = velocity.dot(wanted) / wanted.length_squared().max(SKIN * SKIN);
        }
        self.note_headway(share, self.footing(medium));
        velocity
    }

    /// Slows an agent on a leg that it cannot leave, for those that are in its way.
    pub(crate) fn keep_in_line(&mut self, drive: &mut Drive, leg: &Leg, to_go: Vector, pace: f64) {
        let (has_hold, mut share) = (self.agent.body.hold.is_some(), 1.0);
        // A jump that is cut short ends where it began. A leap or a fall would not.
        let can_wait = leg.action.can_wait() && (has_hold || leg.action == Action::Jump);
        if self.spend_patience(pace) {
            if can_wait {
                share = self.neighbours.share_in_line(to_go * (pace / to_go.length().max(SKIN)));
                drive.velocity = drive.velocity.capped(pace * share);
                drive.jump = drive.jump.filter(|_| share >= ROOM_TO_JUMP);
            } else if has_hold && drive.jump.is_none() {
                drive.velocity = drive.velocity * self.neighbours.share_in_single_file(to_go);
            }
        }
        self.note_headway(share, |_| false);
    }

    /// Whether it avoids others in this tick, which uses up a tick of its patience.
    fn spend_patience(&mut self, pace: f64) -> bool {
        let Agent {
            active_order: Some(active_order),
            progress: Some(progress),
            body,
            crowd,
            turn_rate,
            ..
        } = &mut *self.agent
        else {
            return false;
        };
        let physics = self.ground.physics();
        let patience = active_order.patience.get_or_insert_with(|| {
            crowd.set_out(progress.distance_left(body.position));
            let seconds_a_metre = PATIENCE / pace + TURNING_PATIENCE / *turn_rate;
            ((LEAST_PATIENCE + progress.course.length * seconds_a_metre) * physics.tick_rate) as u32
        });
        let avoids = *patience > 0 && self.neighbours.any_in_range();
        *patience -= u32::from(avoids);
        avoids
    }

    fn note_headway(&mut self, share: f64, allows: impl Fn(Vector) -> bool) {
        let Agent {
            active_order: Some(active_order), progress: Some(progress), body, crowd, ..
        } = &mut *self.agent
        else {
            return;
        };
        let goal = active_order.order.goal.number();
        let headway = Headway { goal, remaining: progress.distance_left(body.position), share };
        let has_gained = self.neighbours.note_headway(crowd, headway, allows);
        // One that has run out of patience gets clear of the others first.
        if has_gained && (active_order.patience != Some(0) || !self.neighbours.any_in_range()) {
            active_order.patience = None;
        }
    }

    fn steer(&self, velocity: Vector, pace: f64, is_on_route: bool, medium: Medium) -> Vector {
        let heading = Vector::of_bearing(self.agent.body.heading);
        let intent = Intent { velocity, pace, heading, onward: self.onward(), is_on_route };
        let velocity =
            self.neighbours.steer(intent, &self.ground.profile.flock, self.footing(medium));
        if medium.hold == Hold::Stand { velocity.level() } else { velocity }
    }

    fn replan_if_blocked(&mut self, wanted: Vector, medium: Medium) {
        let Some(progress) = &mut self.agent.progress else { return };
        let is_blocked = !self.ground.allows_sidestep(
            self.agent.body.position,
            wanted * self.ground.physics().tick,
            medium,
        );
        progress.blocked_ticks = progress.blocked_ticks.saturating_add(is_blocked.into());
        if progress.blocked_ticks >= MAX_BLOCKED_TICKS {
            self.agent.want_route(self.tick);
        }
    }

    /// A velocity, or else its part along one axis, that leads off no ledge and into no harm.
    fn safe_part(&self, velocity: Vector, medium: Medium) -> Vector {
        let Vector { x, y, z } = velocity;
        let (east, south) = (Vector::new(x, 0.0, 0.0), Vector::new(0.0, 0.0, z));
        let [larger, smaller] = if x.abs() >= z.abs() { [east, south] } else { [south, east] };
        let position = self.agent.body.position;
        let is_safe = |&part: &Vector| {
            self.ground.allows_sidestep(position, part * self.ground.physics().tick, medium)
        };
        let parts = [
            velocity,
            velocity.level(),
            larger.with_y(y),
            smaller.with_y(y),
            Vector::ZERO.with_y(y),
        ];
        parts.into_iter().find(is_safe).unwrap_or_default()
    }
}

impl<'a> Turn<'a> {
    /// Whether the ground lets the agent move by an offset from where it is now.
    fn footing(&self, medium: Medium) -> impl Fn(Vector) -> bool + use<'a> {
        let (ground, position) = (self.ground, self.agent.body.position);
        move |offset| ground.allows_sidestep(position, offset, medium)
    }
}
