//! One agent's tick. It reads the world as the tick found it, and changes only the agent, so agents
//! can take their turns on any threads in any order.

use underfoot_core::vector::Vector;
use underfoot_crowd::Neighbours;

use crate::profile::constants::STANDARD_TICK_RATE;
use crate::rule::Hold;
use crate::sim::course::pilot::Pilot;
use crate::sim::course::{Action, BlockAction, Leg};
use crate::sim::physics::body::{Body, Drive, TOP_PACE};
use crate::sim::physics::ground::{Ground, Medium};
use crate::sim::physics::volume::SKIN;
use crate::sim::state::agent::{Agent, AgentState, Failure};
use crate::sim::state::target::Target;

/// The share of a knock's velocity that is left after a standard tick, unless the body is falling.
const FRICTION: f64 = 0.6;

/// After this many ticks with no progress, alone or among others, an agent plans again. After so
/// many such plans within so many metres it gives up.
const STALL_TICKS: u32 = 30;
const QUEUE_TICKS: u32 = 100;
const MAX_STALLS: u8 = 3;
const STALL_RANGE: f64 = 2.0;

/// How near a game's own physics has to bring a body to the end of a leg, and to a ledge's height.
const EXTERNAL_SLACK: f64 = 0.2;
const EXTERNAL_LEDGE_SLACK: f64 = 0.03;

/// What happened in a turn, for the tick to apply or report.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TurnEvent {
    Arrived,
    Failed(Failure),
    Edited(BlockAction),
}

pub(crate) struct Turn<'a> {
    pub agent: &'a mut Agent,
    pub ground: &'a Ground<'a>,
    pub neighbours: &'a Neighbours<'a>,
    /// `None` if it neither follows nor flees, or its target is gone.
    pub target: Option<Target>,
    pub tick: u64,
    /// Whether the game moves its body.
    pub is_external: bool,
    pub event: Option<TurnEvent>,
}

impl Turn<'_> {
    /// Returns what was asked of the body.
    pub(crate) fn take(&mut self) -> Drive {
        let record = &mut self.agent.record;
        record.closest = self.neighbours.nearest.or(record.closest);
        if self.is_external {
            self.check_progress(EXTERNAL_SLACK);
        }
        self.watch_task();
        let is_locked = self.agent.locked > 0;
        let drive = match self.leg() {
            _ if is_locked => self.coast(self.agent.body.velocity),
            leg => match (self.give_way(leg.as_ref()), leg) {
                (Some(drive), _) => drive,
                (None, Some(leg)) => self.follow(&leg),
                (None, None) => self.idle(),
            },
        };
        let Agent { body, record, locked, .. } = &mut *self.agent;
        *locked = locked.saturating_sub(1);
        if !self.is_external {
            record.longest_fall =
                record.longest_fall.max(body.advance(&drive, &self.ground.collider));
        }
        if is_locked && body.hold.is_some() {
            let standard_ticks = STANDARD_TICK_RATE / self.ground.physics().tick_rate;
            body.velocity = body.velocity * libm::pow(FRICTION, standard_ticks);
        }
        record.note_contact(body.contact, self.tick);
        if !self.is_external {
            self.check_progress(SKIN);
        }
        drive
    }

    /// The leg to be on. A body in the air finishes its leg, whatever has happened to its plans.
    pub(super) fn leg(&mut self) -> Option<Leg> {
        let Agent { progress, body, activity, .. } = &mut *self.agent;
        let is_current = progress.as_ref()?.is_on_valid_leg() && *activity == AgentState::Moving;
        if body.hold.is_some() && !is_current {
            *progress = None;
        }
        progress.as_ref()?.legs_left().first().copied()
    }

    pub(crate) fn pace(&self, hold: Hold) -> f64 {
        let speed = &self.ground.profile.speed;
        let sprints =
            self.agent.active_order.as_ref().is_some_and(|active_order| active_order.order.sprint);
        let pace = match hold {
            Hold::Swim if speed.swim > 0.0 => speed.swim,
            Hold::Swim => speed.walk / 2.0,
            Hold::Hang if speed.climb > 0.0 => speed.climb,
            _ if sprints && speed.sprint > 0.0 => speed.sprint,
            _ => speed.walk,
        };
        let factor = self.agent.speed_factor * self.agent.body.contact.speed_factor();
        // The index of sleepers counts on an idle agent being no faster than its profile.
        let factor = if self.agent.active_order.is_some() { factor } else { factor.min(1.0) };
        (pace.min(TOP_PACE) * factor).min(TOP_PACE)
    }

    /// A body with no course keeps what hold it has, and otherwise falls until it gets one.
    pub(crate) fn coast(&self, velocity: Vector) -> Drive {
        let (ground, body) = (self.ground, &self.agent.body);
        let mut drive = Drive::plain(velocity);
        match body.hold {
            _ if ground.profile.can_fly => drive.carried = Some(Hold::Fly),
            Some(Hold::Stand) if !body.contact.wet => {}
            hold => {
                let fall = ground.physics().rise_and_fall(body.velocity.y).1;
                let support = hold.and_then(|_| ground.catch(body.position, 0.0));
                drive.carried = support.map(|(_, hold)| hold);
                drive.catch =
                    if support.is_some() { None } else { ground.catch(body.position, fall) };
            }
        }
        drive
    }

    fn follow(&mut self, leg: &Leg) -> Drive {
        let body = self.agent.body;
        let slack = if self.is_external { EXTERNAL_LEDGE_SLACK } else { SKIN };
        let pilot = Pilot { ground: self.ground, body: &body, leg, slack };
        let Some(progress) = self.agent.progress.as_ref().filter(|_| !pilot.has_fallen_off())
        else {
            self.agent.drop_course(self.tick);
            return self.coast(body.velocity);
        };
        let (full_pace, to_go) = (self.pace(pilot.pace_hold()), pilot.to_go());
        let mut drive = pilot.drive(full_pace * pilot.braking(&progress.course, full_pace));
        match leg.action {
            Action::Roam { hold, wet } if body.hold.is_some() => {
                drive.velocity =
                    self.roam(drive.velocity, to_go, full_pace, Medium::any(hold, leg.to.y, wet));
            }
            _ => {
                self.keep_in_line(&mut drive, leg, to_go, full_pace);
                if self.turn_and_drive(to_go, false) != to_go {
                    (drive.velocity, drive.jump) = (Vector::ZERO, None);
                }
            }
        }
        if let Action::Edit(block_action) = leg.action {
            self.work_on_block(block_action);
        }
        drive
    }

    /// Turns toward a velocity, and returns as much of it as the heading allows. Only a body that
    /// `may_swerve` goes anywhere but exactly that way.
    pub(crate) fn turn_and_drive(&mut self, velocity: Vector, may_swerve: bool) -> Vector {
        let Agent { body, turn_rate, progress, .. } = &mut *self.agent;
        let off_heading = body.turn_toward(velocity, *turn_rate * self.ground.physics().tick);
        if self.ground.profile.strafe || Body::is_within_arc(off_heading) {
            return velocity;
        }
        if may_swerve {
            return body.drivable_part(velocity, off_heading);
        }
        // Turning on the spot does not count as a stall.
        if let Some(progress) = progress {
            progress.nearest = f64::MAX;
        }
        Vector::ZERO
    }

    fn work_on_block(&mut self, block_action: BlockAction) {
        let Some(progress) = &mut self.agent.progress else { return };
        progress.ticks += 1;
        if progress.ticks >= block_action.ticks && self.event.is_none() {
            progress.next_leg();
            self.event = Some(TurnEvent::Edited(block_action));
        }
    }

    /// Passes the legs that are done, and finds out whether the agent has arrived or is stuck.
    fn check_progress(&mut self, slack: f64) {
        if self.event.is_some() || self.agent.activity != AgentState::Moving {
            return;
        }
        if self.neighbours.any_in_range() {
            self.take_short_cut();
        }
        let Agent { progress: Some(progress), body, active_order: Some(_), .. } = &mut *self.agent
        else {
            return;
        };
        progress.catch_up(body, self.ground, slack);
        let Some(&leg) = progress.legs_left().first() else { return self.end_course(false) };
        if matches!(leg.action, Action::Edit(_)) {
            return;
        }
        progress.watch(&leg, body);
        let most_ticks = if self.neighbours.any_in_range() { QUEUE_TICKS } else { STALL_TICKS };
        let has_stalled = progress.ticks > self.ground.physics().ticks(most_ticks);
        if self.is_as_near_as_others_allow(&leg) {
            self.settle();
            self.finish(None);
        } else if self.is_crowded_out(&leg) {
            self.end_course(true);
        } else if self.is_near_partial_end(&leg) {
            self.end_course(false);
        } else if has_stalled {
            self.stall();
        }
    }

    fn end_course(&mut self, is_crowded_out: bool) {
        self.settle();
        let Agent { progress: Some(progress), active_order: Some(active_order), .. } =
            &mut *self.agent
        else {
            return;
        };
        // A course that was only cut short would be planned again, and be crowded out again.
        let is_there =
            progress.course.reaches_goal || (is_crowded_out && progress.course.shortfall.is_none());
        if is_there && active_order.waiting_since.is_none() {
            return self.finish(None);
        }
        (active_order.shortfall, active_order.patience) = (progress.course.shortfall, None);
        self.agent.progress = None;
        self.agent.want_route(self.tick);
    }

    fn is_as_near_as_others_allow(&self, leg: &Leg) -> bool {
        let Agent { progress: Some(progress), body, .. } = &*self.agent else { return false };
        let radius = self.ground.profile.arrive_radius;
        if !progress.course.reaches_goal || leg.commits() || body.hold.is_none() {
            return false;
        }
        if let Some(target) = self.pursued() {
            let near = self.following_distance(target);
            return (target.position - body.position).length() <= near
                && progress.distance_left(body.position) <= near + 1.0;
        }
        self.neighbours.any_in_range()
            && progress.distance_left(body.position) <= radius
            && self.neighbours.blocks_way(leg.to - body.position)
    }

    fn stall(&mut self) {
        let position = self.agent.body.position;
        let is_alone = !self.neighbours.any_in_range() && self.agent.crowd.delay() == 0.0;
        if let Some(active_order) = self.agent.active_order.as_mut().filter(|_| is_alone) {
            let last = active_order
                .last_stuck
                .filter(|&(place, _)| (place - position).length() < STALL_RANGE);
            let count = last.map_or(1, |(_, count)| count.saturating_add(1));
            active_order.last_stuck = Some((position, count));
            if count >= MAX_STALLS {
                return self.finish(Some(Failure::Stuck));
            }
        }
        self.agent.progress = None;
        self.agent.want_route(self.tick);
    }

    pub(super) fn finish(&mut self, failure: Option<Failure>) {
        if failure.is_none() && self.looks_further() {
            return;
        }
        self.agent.finish(failure);
        self.event = Some(self.agent.failure.map_or(TurnEvent::Arrived, TurnEvent::Failed));
        if self.agent.body.hold.is_some() {
            self.agent.progress = None;
        }
    }
}
