//! Steers a body along a course: what to ask of it now, and when a leg is done.

use serde::{Deserialize, Serialize};
use underfoot_core::canonical;
use underfoot_core::sim::Shared;
use underfoot_core::vector::Vector;

use super::{Action, Course, Leg};
use crate::profile::physics::Physics;
use crate::rule::Hold;
use crate::sim::physics::body::{Body, Drive};
use crate::sim::physics::ground::{Ground, Medium};
use crate::sim::physics::volume::{SKIN, metres};

/// The last few ticks of a leg cover equal distances, so that a corner has no very short step.
const EVENED_TICKS: f64 = 4.0;

/// The least share of its pace that a body slows to before it stops, and about how long for.
const CREEP: f64 = 0.25;
const CREEP_SECONDS: f64 = 0.5;

/// A body that a crowd has moved has arrived when it is this near the goal's middle.
const NEAR_ENOUGH: f64 = 0.2;

/// How near the end of a leg a body that is off its line starts to look for the next one.
const LOOK_AHEAD: f64 = 3.0;

/// A body this far below both ends of its leg has fallen off it.
const FALLEN: f64 = 0.75;

/// How far along a course a body is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub course: Shared<Course>,
    /// The index of the leg under way.
    pub leg: u32,
    /// How many legs, from the first, no edit has touched.
    #[serde(rename = "sound_legs")]
    pub valid_legs: u32,
    /// Whether it has left the line of its leg. Only that line is known to be safe.
    #[serde(rename = "astray")]
    pub off_line: bool,
    /// For how many ticks of this leg it has been off the line with its way blocked.
    #[serde(rename = "walled")]
    pub blocked_ticks: u8,
    /// The ticks spent on a block action, or since it last got nearer the end of its leg.
    pub ticks: u32,
    /// The nearest that it has been to the end of its leg.
    pub nearest: f64,
}
canonical!(Progress { course, leg, valid_legs, off_line, blocked_ticks, ticks, nearest });

impl Progress {
    pub(crate) fn new(course: Course) -> Self {
        let course = Shared::new(course);
        Self {
            course,
            leg: 0,
            valid_legs: u32::MAX,
            off_line: false,
            blocked_ticks: 0,
            ticks: 0,
            nearest: f64::MAX,
        }
    }

    /// Keeps the work done on a block that the new course begins by digging too.
    pub(crate) fn carry_on_from(&mut self, old: &Self) {
        let action = |progress: &Self| progress.legs_left().first().map(|leg| leg.action);
        if matches!(action(self), Some(Action::Edit(_))) && action(self) == action(old) {
            self.ticks = old.ticks;
        }
    }

    pub(crate) fn legs_left(&self) -> &[Leg] {
        self.course.legs.get(self.leg as usize..).unwrap_or_default()
    }

    pub(crate) fn is_on_valid_leg(&self) -> bool {
        self.leg < self.valid_legs
    }

    pub(crate) fn next_leg(&mut self) {
        (self.leg, self.blocked_ticks, self.ticks, self.nearest) = (self.leg + 1, 0, 0, f64::MAX);
    }

    /// The length of the way that is left, in metres.
    pub(crate) fn distance_left(&self, position: Vector) -> f64 {
        self.legs_left().first().map_or(0.0, |leg| (leg.to - position).length() + leg.beyond)
    }

    /// Passes the legs that are done. `slack` is how near the end of one is near enough.
    pub(crate) fn catch_up(&mut self, body: &Body, ground: &Ground, slack: f64) {
        while let [leg, rest @ ..] = self.legs_left() {
            if matches!(leg.action, Action::Edit(_)) || body.hold.is_none() {
                return;
            }
            let slack =
                if self.off_line && rest.is_empty() { slack.max(NEAR_ENOUGH) } else { slack };
            let to_go = leg.to - body.position;
            if to_go.length_squared() <= slack * slack {
                self.off_line &= to_go.length() > SKIN;
            } else if !(self.off_line && can_skip(leg, rest.first(), body, ground)) {
                return;
            }
            self.next_leg();
        }
    }

    /// Counts the ticks for which a body has got no nearer the end of its leg.
    pub(crate) fn watch(&mut self, leg: &Leg, body: &Body) {
        let distance = (leg.to - body.position).length();
        if distance < self.nearest - SKIN {
            (self.nearest, self.ticks) = (distance, 0);
        } else if body.hold.is_some() {
            self.ticks = self.ticks.saturating_add(1);
        }
    }
}

/// Whether a body that is near the end of its leg, or past it, can make for the end of the next.
fn can_skip(leg: &Leg, next: Option<&Leg>, body: &Body, ground: &Ground) -> bool {
    let (Action::Roam { .. }, Some(&Leg { action: Action::Roam { hold, wet }, to, .. })) =
        (leg.action, next)
    else {
        return false;
    };
    let to_go = leg.to - body.position;
    (to_go.length_squared() < LOOK_AHEAD * LOOK_AHEAD || to_go.dot(leg.to - leg.from) < 0.0)
        && ground.is_open_between(
            body.position,
            to,
            ground.collider.width,
            Medium::any(hold, to.y, wet),
        )
}

/// A body on one leg.
pub(crate) struct Pilot<'a> {
    pub ground: &'a Ground<'a>,
    pub body: &'a Body,
    pub leg: &'a Leg,
    /// How far below a ledge the body may be and still count as up on it.
    pub slack: f64,
}

impl Pilot<'_> {
    pub(crate) fn has_fallen_off(&self) -> bool {
        self.body.position.y < self.leg.from.y.min(self.leg.to.y) - FALLEN
    }

    /// The hold whose pace the leg is taken at.
    pub(crate) fn pace_hold(&self) -> Hold {
        match self.leg.action {
            // Stepping on or off a ladder is no climb.
            Action::Carry(Hold::Hang) if self.leg.from.y == self.leg.to.y => Hold::Stand,
            Action::Carry(hold) | Action::Roam { hold, .. } => hold,
            _ => Hold::Stand,
        }
    }

    /// The share of its pace that it keeps as it nears its goal: it brakes evenly.
    pub(crate) fn braking(&self, course: &Course, pace: f64) -> f64 {
        let radius = self.ground.profile.arrive_radius.min(course.length);
        if !course.reaches_goal || self.leg.beyond >= radius || self.leg.action == Action::Jump {
            return 1.0;
        }
        let left = (self.leg.to - self.body.position).length() + self.leg.beyond;
        // However wide the radius, it is below half its pace only for a moment.
        let least = (left / (pace * CREEP_SECONDS)).sqrt().clamp(CREEP, 0.55);
        (left / radius).sqrt().clamp(least, 1.0)
    }

    /// The direction to face.
    pub(crate) fn to_go(&self) -> Vector {
        let (to_go, level) = match self.leg.action {
            Action::Edit(block_action) => {
                (self.ground.middle(block_action.at, 0) - self.body.position, true)
            }
            _ => (self.leg.to - self.body.position, self.carried().is_none()),
        };
        let is_overhead = to_go.level().length_squared() <= SKIN * SKIN / 4.0;
        let level_part = if is_overhead { Vector::ZERO } else { to_go.level() };
        if level { level_part } else { level_part.with_y(to_go.y) }
    }

    fn carried(&self) -> Option<Hold> {
        match self.leg.action {
            // A door may be about to swing under its feet.
            Action::Edit(_) => self.body.hold,
            action => action.carried(),
        }
    }

    /// What to ask of a body that is alone, and faces its way.
    pub(crate) fn drive(&self, pace: f64) -> Drive {
        let Self { leg, body, .. } = *self;
        let physics = self.ground.physics();
        let step = metres(self.ground.profile.step_sixteenths());
        let mut drive = Drive {
            carried: self.carried(),
            step_to: body.position.y + step,
            stride_level: leg.from.y.min(leg.to.y),
            platform_level: leg.from.y.max(leg.to.y),
            ..Drive::plain(Vector::ZERO)
        };
        let to_go = self.to_go();
        let distance = to_go.length();
        let mut speed = evened(distance, pace, physics.tick);
        match leg.action {
            Action::Edit(_) => return drive,
            Action::Roam { .. } | Action::Carry(_) => {}
            Action::Stair => drive.step_to = drive.step_to.max(leg.to.y),
            Action::Walk(hold) => {
                // Between the two cells, the rule checked nothing below the higher floor.
                drive.stride_level = leg.from.y.max(leg.to.y);
                drive.step_to = drive.step_to.max(leg.to.y);
                // A slow body may sink again before it is far enough over the ledge to be borne.
                let can_mount = body.hold.is_some() || body.position.y > leg.from.y + SKIN;
                let is_below = can_mount && leg.to.y > body.position.y + SKIN;
                drive.ledge = is_below.then(|| (leg.to.y, self.to_edge(distance)));
                drive.catch = (hold != Hold::Stand).then_some((leg.to.y, hold));
            }
            Action::Jump => (speed, drive.jump) = self.jump(distance, pace),
            Action::Leap => (speed, drive.jump) = self.leap(distance, pace),
        }
        if distance > 0.0 {
            drive.velocity = to_go * (speed / distance).min(physics.tick_rate);
        }
        drive
    }

    /// How far the body is from the next column, when it is `distance` from the next cell's middle.
    fn to_edge(&self, distance: f64) -> f64 {
        let margin = (self.ground.class_width() - self.ground.collider.width) / 2.0;
        let Vector { x, z, .. } = self.leg.to - self.leg.from;
        let column = if x.abs() == z.abs() { std::f64::consts::SQRT_2 } else { 1.0 };
        (distance - column + column * margin).max(0.0)
    }

    /// The speed and launch of a jump. The body stays in its own columns until its feet clear the
    /// ledge, which may overhang.
    fn jump(&self, distance: f64, pace: f64) -> (f64, Option<f64>) {
        let Self { body, leg, slack, .. } = *self;
        let physics @ &Physics { gravity, tick_rate, .. } = self.ground.physics();
        let rise = leg.to.y - body.position.y;
        let to_edge = self.to_edge(distance);
        let launch = (body.hold == Some(Hold::Stand) && rise > slack).then(|| {
            let speed = physics.launch_speed(self.apex(rise));
            let seconds_rising =
                (speed - (speed * speed - 2.0 * gravity * rise).max(0.0).sqrt()) / gravity;
            // Half, so that it is at the edge in time even if it is slowed.
            (to_edge <= pace * seconds_rising / 2.0 + self.slack).then_some(speed)
        });
        let launch = launch.flatten();
        let clears = physics.rise_and_fall(launch.unwrap_or(body.velocity.y)).0 >= rise - slack;
        (if clears { pace } else { pace.min(to_edge * tick_rate) }, launch)
    }

    /// The speed and launch of a leap, which reaches the far side before it falls below either end. It
    /// keeps out of a higher landing's column until its feet clear that.
    fn leap(&self, distance: f64, pace: f64) -> (f64, Option<f64>) {
        let Self { body, leg, .. } = *self;
        let physics @ &Physics { gravity, tick_rate, tick } = self.ground.physics();
        if distance < 1.0 && body.hold.is_some() {
            return (pace, None);
        }
        let launch =
            (body.hold == Some(Hold::Stand)).then(|| physics.launch_speed(self.apex(metres(1))));
        let upward = launch.unwrap_or(body.velocity.y);
        let height = body.position.y - leg.from.y.max(leg.to.y);
        let seconds =
            (upward + (upward * upward + 2.0 * gravity * height).max(0.0).sqrt()) / gravity;
        let ticks = (seconds * tick_rate).floor().max(1.0);
        let needed = distance / (ticks * tick);
        let clears =
            leg.to.y <= leg.from.y || physics.rise_and_fall(upward).0 >= -height - self.slack;
        (if clears { needed } else { needed.min(self.to_edge(distance) * tick_rate) }, launch)
    }

    /// The profile's jump, or less under a roof, water or a hazard; but at least `needed`.
    fn apex(&self, needed: f64) -> f64 {
        let Self { ground, body, leg, .. } = *self;
        let top = body.position.y.max(leg.to.y);
        let [here, there] =
            [body.position, leg.to].map(|it| ground.collider.volume(it.with_y(top)));
        let rise = top - body.position.y;
        let headroom = ground.collider.headroom(&here.union(there), ground.profile.jump - rise);
        needed.max(rise + headroom)
    }
}

fn evened(distance: f64, pace: f64, tick: f64) -> f64 {
    let ticks = distance / (pace * tick);
    if ticks > EVENED_TICKS { pace } else { distance / ((ticks - SKIN).ceil().max(1.0) * tick) }
}
