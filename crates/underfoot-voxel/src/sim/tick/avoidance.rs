//! The part of a turn in which an agent in the open avoids other agents.

use underfoot_core::vector::Vector;

use super::turn::Turn;
use crate::rule::Hold;
use crate::sim::physics::body::Drive;
use crate::sim::physics::ground::Medium;
use crate::sim::physics::volume::SKIN;

/// Slower than this share of its pace, an idle agent stays put.
const REST: f64 = 0.01;

/// An agent avoids others for this many times the duration of its trip, plus this many ticks. After
/// that it ignores them, so no crowd blocks it for ever.
const PATIENCE: f64 = 5.0;
const LEAST_PATIENCE: u32 = 60;

/// It also gets the time to turn this many degrees for each metre, since slow turners take longer.
const TURNING_PATIENCE: f64 = 300.0;

/// How near a point that it must pass exactly an agent stops stepping aside.
const HOMING: f64 = 0.3;

/// After this many ticks of a wall or a ledge in its way, an agent that is off its line plans again.
const MAX_BLOCKED_TICKS: u8 = 6;

impl Turn<'_> {
    /// An agent with no course makes room for others, and keeps with its flock.
    pub(crate) fn idle(&mut self) -> Drive {
        let body = self.agent.body;
        let Some(hold) = body.hold else { return self.coast(body.velocity) };
        if hold == Hold::Hang || self.agent.is_searching() || !self.neighbours.any_in_range() {
            return self.coast(Vector::ZERO);
        }
        let pace = self.pace(hold);
        let mut velocity = self.avoid_others(Vector::ZERO, hold, pace);
        if velocity.length() < REST * pace {
            return self.coast(Vector::ZERO);
        }
        velocity = self.turn_and_drive(velocity, true);
        let medium = Medium::any(hold, body.position.y, body.contact.wet);
        Drive {
            stride_level: body.position.y,
            ..self.coast(self.neighbours.keep_clear(self.safe_part(velocity, medium)))
        }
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
        let steps_aside = avoids && to_go.length() > HOMING;
        let mut velocity =
            if steps_aside { self.avoid_others(wanted, medium.hold, pace) } else { wanted };
        let is_turned = (velocity - wanted).length_squared() > SKIN * SKIN;
        if !is_turned {
            velocity = wanted;
        }
        let is_off_line = self.agent.progress.as_mut().is_some_and(|progress| {
            progress.off_line |= is_turned || self.is_external;
            progress.off_line
        });
        velocity = self.turn_and_drive(velocity, is_turned);
        if is_off_line {
            velocity = self.safe_part(velocity, medium);
            self.replan_if_blocked(wanted, medium);
        }
        if avoids {
            velocity = self.neighbours.keep_clear(velocity);
        }
        let position = self.agent.body.position;
        if let Some(active_order) =
            self.agent.active_order.as_mut().filter(|it| avoids || it.standoff > 0.0)
        {
            let progress = velocity.dot(wanted) / wanted.length_squared().max(SKIN * SKIN);
            active_order.standoff = self.neighbours.next_standoff(progress, || {
                let aside =
                    wanted.rightward() * (self.ground.collider.width / wanted.length().max(SKIN));
                ![aside, aside * -1.0]
                    .iter()
                    .any(|&it| self.ground.allows_sidestep(position, it, medium))
            });
        }
        velocity
    }

    /// Whether it avoids others in this tick, which uses up a tick of its patience.
    pub(crate) fn spend_patience(&mut self, pace: f64) -> bool {
        let (Some(active_order), Some(progress)) =
            (&mut self.agent.active_order, &self.agent.progress)
        else {
            return false;
        };
        let physics = self.ground.physics();
        let patience = active_order.patience.get_or_insert_with(|| {
            let ticks_a_metre =
                (PATIENCE / pace + TURNING_PATIENCE / self.agent.turn_rate) / physics.tick;
            (f64::from(physics.ticks(LEAST_PATIENCE)) + progress.course.length * ticks_a_metre)
                as u32
        });
        let avoids = *patience > 0 && self.neighbours.any_in_range();
        *patience -= u32::from(avoids);
        avoids
    }

    fn avoid_others(&self, wanted: Vector, hold: Hold, pace: f64) -> Vector {
        let velocity = self.neighbours.steer(wanted, pace, &self.ground.profile.flock);
        if hold == Hold::Stand { velocity.level() } else { velocity }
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
