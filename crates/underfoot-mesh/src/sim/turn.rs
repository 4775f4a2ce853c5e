//! One agent's part of a tick.

use underfoot_core::sim::Random;
use underfoot_core::vector::Vector;
use underfoot_crowd::{FlockWeights, Headway, Intent, Neighbours};

use super::agent::{Agent, AgentState, Task};
use super::course::Course;
use super::event::{Event, EventKind};
use super::replan::seat;
use crate::nav::{Ground, Site};
use crate::order::Goal;
use crate::route::{PARTS_OF_TICK, Pace};
use crate::world::mesh::Mesh;

/// Slower than this share of its speed, an idle agent stays put.
const REST: f64 = 0.01;

/// An agent that others have kept from getting nearer for so many seconds ignores them for so many.
/// So no crowd blocks it for ever.
const PATIENCE: f64 = 20.0;
const IMPATIENCE: f64 = 1.0;

/// Within so many radii of a corner, an agent tells the crowd which way it goes on.
const NEAR_CORNER: f64 = 6.0;

/// Within so many radii, an agent that has been pushed is at a corner, a link or its goal.
const AT_HAND: f64 = 1.5;

pub(super) struct Turn<'a> {
    pub id: u64,
    pub tick: u64,
    pub agent: Agent,
    pub mesh: &'a Mesh,
    pub pace: Pace,
    pub neighbours: &'a Neighbours<'a>,
    pub events: &'a mut Vec<Event>,
}

impl<'a> Turn<'a> {
    /// Gives the agent as it is after the tick.
    pub(super) fn take(mut self) -> Agent {
        let before = self.agent.position;
        if self.agent.course.is_none() {
            self.agent.crowd.rest();
        }
        let is_in_crowd = self.neighbours.any_in_range() || self.agent.crowd.is_giving_way();
        if is_in_crowd
            && !self.agent.is_on_link()
            && let Some(site) = self.mesh.ground.snap(before)
        {
            self.in_crowd(site);
        } else {
            self.agent.crowd.stop_giving_way();
            self.advance();
            self.note_headway(1.0, None);
        }
        self.agent.velocity = (self.agent.position - before) * self.pace.tick_rate;
        if self.agent.velocity.level() != Vector::ZERO {
            self.agent.facing = direction(self.agent.velocity.level());
        }
        self.agent
    }

    /// Moves along the course by one tick of the clock.
    fn advance(&mut self) {
        let Some(mut course) = self.agent.course.take() else { return };
        let (mut time, mut from) = (PARTS_OF_TICK, self.agent.position);
        loop {
            if course.elapsed == 0 {
                self.tell(EventKind::LinkEntered, &course, course.anchor);
            }
            let left = course.duration(self.pace).saturating_sub(course.elapsed);
            if left > time {
                course.elapsed += time;
                let place = course.place(self.pace);
                self.agent.position = if course.link().is_some() {
                    place
                } else {
                    drape(&self.mesh.ground, from, place)
                };
                self.agent.course = Some(course);
                return;
            }
            (time, from) = (time - left, course.target());
            self.tell(EventKind::LinkLeft, &course, from);
            if course.following().is_none() {
                self.agent.position = seat(self.mesh, from).unwrap_or(from);
                // Its refusal was for the end of a link, from which an obstacle may have moved it.
                if self.agent.state == AgentState::Blocked {
                    self.agent.want_route(self.tick);
                }
                return self.arrive(0.0);
            }
            course.next_leg(from);
            // The next leg starts with the next tick, unless it takes no time.
            if time == 0 && course.duration(self.pace) > 0 {
                (self.agent.position, self.agent.course) = (from, Some(course));
                return;
            }
        }
    }

    fn tell(&mut self, kind: EventKind, course: &Course, at: Vector) {
        if let Some(link) = course.link() {
            self.events.push(Event {
                link: Some(link.clone()),
                ..Event::new(kind, self.id, self.tick, at)
            });
        }
    }

    /// Ends its course, so many metres from the end.
    fn arrive(&mut self, remaining: f64) {
        self.agent.course = None;
        match &self.agent.task {
            None => self.agent.state = AgentState::Idle,
            // It has only finished a link, and has no route on from there yet.
            Some(task) if task.refusal.is_some() || task.waiting_since.is_some() => {}
            Some(task) => {
                self.agent.crowd.settle(goal_number(task), remaining);
                self.agent.state = AgentState::Arrived;
                self.agent.task.take_if(|task| task.order.goal.agent().is_none());
                self.events.push(Event::new(
                    EventKind::Arrived,
                    self.id,
                    self.tick,
                    self.agent.position,
                ));
            }
        }
    }

    fn in_crowd(&mut self, site: Site) {
        let (speed, flock, allows) = (self.pace.speed, FlockWeights::default(), self.allows(site));
        let stalled = self.agent.task.as_ref().map_or(0, |task| task.stalled);
        if self.agent.course.is_some() && f64::from(stalled) >= PATIENCE * self.pace.tick_rate {
            self.agent.crowd.stop_giving_way();
            self.advance();
            return self.note_headway(1.0, Some(site));
        }
        let mut intent = Intent {
            velocity: Vector::ZERO,
            pace: speed,
            heading: self.agent.facing,
            onward: Vector::ZERO,
            is_on_route: false,
        };
        if let Some(velocity) = self.neighbours.give_way(&mut self.agent.crowd, speed, &allows) {
            self.agent.task.iter_mut().for_each(|task| task.stalled += 1);
            if velocity != Vector::ZERO {
                return self.sidestep(
                    site,
                    self.neighbours.steer(Intent { velocity, ..intent }, &flock, &allows),
                );
            }
        }
        let Some(course) = self.agent.course.as_ref().filter(|_| !self.agent.crowd.is_giving_way())
        else {
            let velocity = self.neighbours.make_room(speed, &flock);
            if velocity.level().length() >= REST * speed {
                self.sidestep(site, velocity);
            }
            return;
        };

        let (to_go, radius) =
            ((course.target() - self.agent.position).level(), self.mesh.baker.profile.radius);
        let (is_last, is_at_hand) =
            (course.following().is_none(), to_go.length() <= AT_HAND * radius);
        let wanted = if is_last {
            (to_go * self.pace.tick_rate).capped(speed)
        } else {
            direction(to_go) * speed
        };
        if let Some(following) =
            course.following().filter(|_| to_go.length() <= NEAR_CORNER * radius)
        {
            intent.onward = direction((following - course.target()).level());
        }
        let steered = self.neighbours.steer(
            Intent { velocity: wanted, is_on_route: true, ..intent },
            &flock,
            &allows,
        );
        let (velocity, before) = (self.neighbours.keep_clear(steered), self.agent.position);
        if velocity == wanted || wanted == Vector::ZERO {
            self.advance();
            return self.note_headway(1.0, Some(site));
        }
        self.sidestep(site, velocity);
        let share = (self.agent.position - before).dot(wanted) * self.pace.tick_rate
            / wanted.length_squared();
        self.note_headway(share, Some(site));
        let is_taken = || {
            is_at_hand
                || (to_go.length() <= 2.0 * AT_HAND * radius && self.neighbours.blocks_way(to_go))
        };
        if self.agent.course.is_some()
            && ((is_last && is_taken()) || self.neighbours.may_settle(&self.agent.crowd))
        {
            self.arrive(self.remaining());
        }
    }

    /// Whether the ground lets it move straight by an offset.
    fn allows(&self, site: Site) -> impl Fn(Vector) -> bool + use<'a> {
        let ground = &self.mesh.ground;
        move |offset| {
            ground.ray(site, ground.frame.point(ground.place(site) + offset)).wall.is_none()
        }
    }

    /// Moves off its line, along any wall that it meets.
    fn sidestep(&mut self, site: Site, velocity: Vector) {
        let ground = &self.mesh.ground;
        let aim = |velocity: Vector| {
            ground.frame.point(ground.place(site) + velocity * (1.0 / self.pace.tick_rate))
        };
        let mut velocity = velocity.level().capped(self.pace.speed);
        if let Some((wall, share)) = ground.ray(site, aim(velocity)).wall {
            let (wall, share) = (ground.edge(wall), share.clamp(0.0, 1.0));
            let along =
                direction(ground.frame.place(wall.to, 0.0) - ground.frame.place(wall.from, 0.0));
            // It stays a hair off the wall, so that rounding does not stop it there.
            let clear = along.rightward() * (2.0 * ground.frame.unit * self.pace.tick_rate);
            velocity = velocity * share + along * (velocity.dot(along) * (1.0 - share)) + clear;
        }
        let (end, _) = ground.walk(site, aim(self.neighbours.keep_clear(velocity)));
        if end.point != site.point {
            self.agent.position = ground.place(end);
        }
        self.agent.rejoin(self.mesh, self.tick);
    }

    fn remaining(&self) -> f64 {
        self.agent
            .course
            .as_ref()
            .map_or(0.0, |it| (it.target() - self.agent.position).level().length() + it.later)
    }

    /// `site` is where it stood, if it is among others.
    fn note_headway(&mut self, share: f64, site: Option<Site>) {
        let (remaining, mut crowd) = (self.remaining(), self.agent.crowd);
        let Some(task) = self.agent.task.as_ref().filter(|_| self.agent.course.is_some()) else {
            return;
        };
        let headway = Headway { goal: goal_number(task), remaining, share };
        let has_gained = self.neighbours.note_headway(&mut crowd, headway, |offset| {
            site.is_some_and(|site| self.allows(site)(offset))
        });
        let seconds = f64::from(task.stalled) / self.pace.tick_rate;
        let is_over = site.is_none()
            || seconds >= PATIENCE + IMPATIENCE
            || (has_gained && seconds < PATIENCE);
        let stalled = if is_over { 0 } else { task.stalled + 1 };
        self.agent.task.iter_mut().for_each(|task| task.stalled = stalled);
        self.agent.crowd = crowd;
    }
}

impl Agent {
    /// Starts its leg anew from where it has been moved to. It passes a corner that it no longer needs,
    /// and asks for a new route if it has lost sight of its way.
    pub(super) fn rejoin(&mut self, mesh: &Mesh, tick: u64) {
        let (ground, position) = (&mesh.ground, self.position);
        let Some(course) = &mut self.course else { return };
        let cost = |from: Vector, to: Vector| {
            Some(
                ground.straight(ground.snap(from)?, ground.snap(to)?)?
                    * (to - from).level().length(),
            )
        };
        // The terms of an order are not in this mesh, so under any it cuts no corner from afar.
        let is_plain = self
            .task
            .as_ref()
            .is_none_or(|it| it.order.avoid.is_empty() && it.order.overlay.is_none());
        let (target, next_is_link) =
            (course.target(), course.route.link(course.leg as usize + 1).is_some());
        let (to_target, is_at_hand) = (
            cost(position, target),
            (target - position).length() <= AT_HAND * mesh.baker.profile.radius,
        );
        let passes = |following: Vector| {
            let is_cheaper = |direct: f64| {
                to_target.zip(cost(target, following)).is_none_or(|(a, b)| direct <= a + b)
            };
            cost(position, following)
                .is_some_and(|direct| is_at_hand || (is_plain && is_cheaper(direct)))
        };
        (course.anchor, course.elapsed) = (position, 0);
        if course.following().is_some_and(|it| {
            if next_is_link { is_at_hand && to_target.is_some() } else { passes(it) }
        }) {
            course.next_leg(position);
        } else if to_target.is_none() {
            self.course = None;
            self.want_route(tick);
        }
    }
}

/// Brings `to` down to the ground that leads there from `from`, in steps too short to change floors.
fn drape(ground: &Ground, from: Vector, to: Vector) -> Vector {
    const MOST_STEPS: f64 = 1024.0;
    let run = (to - from).level();
    let steps = (run.length() / (ground.headroom / 4.0)).min(MOST_STEPS) as u32 + 1;
    let step = |last: Vector, index: u32| {
        let place =
            (if index == steps { to } else { from + run * (f64::from(index) / f64::from(steps)) })
                .with_y(last.y);
        ground.snap(place).map_or(place, |site| ground.place_for(site, place))
    };
    (1..=steps).fold(from, step)
}

/// Of length 1, or else zero.
pub(super) fn direction(offset: Vector) -> Vector {
    let length = offset.length();
    if length > 1e-12 { offset * (1.0 / length) } else { Vector::ZERO }
}

/// A number that is the same for all agents with one goal.
fn goal_number(task: &Task) -> u64 {
    let mix = |hash: u64, part: u64| Random::new(hash ^ part).bits();
    match task.order.goal {
        Goal::Place(at) => at.map(f64::to_bits).into_iter().fold(0, mix),
        Goal::Follow(id) => mix(1, id),
        Goal::Flee(id) => mix(mix(2, id), task.target.x.to_bits()),
    }
}
