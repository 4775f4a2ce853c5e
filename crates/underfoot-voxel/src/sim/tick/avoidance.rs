//! The part of a turn that is spent in the open, where other agents have a say.

use underfoot_core::vector::Vector;

use super::turn::Turn;
use crate::rule::Hold;
use crate::sim::physics::body::{Drive, TICK};
use crate::sim::physics::ground::Going;
use crate::sim::physics::volume::SKIN;

/// Slower than this share of its pace, an idle agent stays put.
const REST: f64 = 0.01;

/// An agent heeds others for this many times the length of its trip, and this many ticks more. So
/// no crowd holds it up for ever.
const PATIENCE: f64 = 5.0;
const LEAST_PATIENCE: f64 = 60.0;

/// And for the time that it takes to turn this many degrees for each metre, since the time that a
/// route is allowed grows with that too.
const TURNING_PATIENCE: f64 = 300.0;

/// How near a point that it must pass exactly an agent stops stepping aside.
const HOMING: f64 = 0.3;

/// After this many ticks of a wall or a ledge in its way, an agent that is off its line plans again.
const WALLED_TICKS: u8 = 6;

impl Turn<'_> {
    /// An agent with no course makes room for others, and keeps with its flock.
    pub(crate) fn loiter(&mut self) -> Drive {
        let body = self.agent.body;
        let Some(hold) = body.hold else { return self.coast(body.velocity) };
        if hold == Hold::Hang || self.agent.is_pondering() || !self.neighbours.any_in_range() {
            return self.coast(Vector::ZERO);
        }
        let pace = self.pace(hold);
        let mut velocity = self.jostle(Vector::ZERO, hold, pace);
        if velocity.length() < REST * pace {
            return self.coast(Vector::ZERO);
        }
        velocity = self.turn_and_drive(velocity, true);
        let going = Going::any(hold, body.position.y, body.contact.wet);
        Drive {
            stride_level: body.position.y,
            ..self.coast(self.neighbours.keep_clear(self.safe_part(velocity, going)))
        }
    }

    /// The velocity of an agent on a leg in the open.
    pub(crate) fn roam(
        &mut self,
        wanted: Vector,
        to_go: Vector,
        pace: f64,
        going: Going,
    ) -> Vector {
        let heeds = self.spend_patience(pace);
        let steps_aside = heeds && to_go.length() > HOMING;
        let mut velocity = if steps_aside { self.jostle(wanted, going.hold, pace) } else { wanted };
        let is_turned = (velocity - wanted).length_squared() > SKIN * SKIN;
        if !is_turned {
            velocity = wanted;
        }
        let is_astray = self.agent.progress.as_mut().is_some_and(|progress| {
            progress.astray |= is_turned || self.is_foreign;
            progress.astray
        });
        velocity = self.turn_and_drive(velocity, is_turned);
        if is_astray {
            velocity = self.safe_part(velocity, going);
            self.mind_walls(wanted, going);
        }
        if heeds {
            velocity = self.neighbours.keep_clear(velocity);
        }
        let position = self.agent.body.position;
        if let Some(errand) = self.agent.errand.as_mut().filter(|it| heeds || it.standoff > 0.0) {
            let progress = velocity.dot(wanted) / wanted.length_squared().max(SKIN * SKIN);
            errand.standoff = self.neighbours.next_standoff(progress, || {
                let aside =
                    wanted.rightward() * (self.ground.collider.width / wanted.length().max(SKIN));
                ![aside, aside * -1.0]
                    .iter()
                    .any(|&it| self.ground.allows_shove(position, it, going))
            });
        }
        velocity
    }

    /// Whether it heeds others in this tick.
    pub(crate) fn spend_patience(&mut self, pace: f64) -> bool {
        let (Some(errand), Some(progress)) = (&mut self.agent.errand, &self.agent.progress) else {
            return false;
        };
        let patience = errand.patience.get_or_insert_with(|| {
            let ticks_a_metre = (PATIENCE / pace + TURNING_PATIENCE / self.agent.turn_rate) / TICK;
            (LEAST_PATIENCE + progress.course.length * ticks_a_metre) as u32
        });
        let heeds = *patience > 0 && self.neighbours.any_in_range();
        *patience -= u32::from(heeds);
        heeds
    }

    fn jostle(&self, wanted: Vector, hold: Hold, pace: f64) -> Vector {
        let velocity = self.neighbours.steer(wanted, pace, &self.ground.profile.flock);
        if hold == Hold::Stand { velocity.level() } else { velocity }
    }

    fn mind_walls(&mut self, wanted: Vector, going: Going) {
        let Some(progress) = &mut self.agent.progress else { return };
        let is_walled = !self.ground.allows_shove(self.agent.body.position, wanted * TICK, going);
        progress.walled = progress.walled.saturating_add(is_walled.into());
        if progress.walled >= WALLED_TICKS {
            self.agent.want_route(self.tick);
        }
    }

    /// A velocity, or else its part along one axis, that leads off no ledge and into no harm.
    fn safe_part(&self, velocity: Vector, going: Going) -> Vector {
        let Vector { x, y, z } = velocity;
        let (east, south) = (Vector::new(x, 0.0, 0.0), Vector::new(0.0, 0.0, z));
        let [larger, smaller] = if x.abs() >= z.abs() { [east, south] } else { [south, east] };
        let position = self.agent.body.position;
        let is_safe = |&part: &Vector| self.ground.allows_shove(position, part * TICK, going);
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
