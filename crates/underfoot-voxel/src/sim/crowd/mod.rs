//! How agents keep apart and together. It only ever changes the velocity that one asks for.

mod nearness;
pub mod orca;
mod steering;

use nearness::Nearness;
use orca::MAX_NEIGHBOURS;

use super::vector::Vector;
use super::{Detail, Player};
use crate::{Avoidance, Profile};

/// `Orca` is in force this near a player, with this many others this near.
const ORCA_PLAYER_RANGE: f64 = 16.0;
const ORCA_COMPANY: usize = 4;
const ORCA_RANGE: f64 = 3.0;

/// A flock heeds no more agents than this, so that a heap of them costs a bounded time.
const LARGEST_FLOCK: usize = 128;

/// One agent as the others see it: as it was when the tick began.
#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    pub id: u64,
    pub position: Vector,
    pub velocity: Vector,
    /// The level direction that it wants to go in: of length 1, or else zero.
    pub way: Vector,
    /// For how many ticks, lately, it has stood face to face with another.
    pub standoff: f64,
    pub width: f64,
    pub height: f64,
    /// Agents of one profile have one breed.
    pub breed: u32,
    pub is_under_way: bool,
    /// Whether it is free to step aside.
    pub yields: bool,
}

/// Every agent and player, arranged to be found by place.
#[derive(Debug, Default)]
pub(super) struct Crowd {
    /// By id.
    members: Vec<Member>,
    agents: Nearness,
    players: Nearness,
    widest: f64,
}

/// The nearest others that one agent heeds.
pub(super) struct Company<'a> {
    crowd: &'a Crowd,
    own: usize,
    /// Squared distances and indices, the nearest first.
    others: [(f64, u32); MAX_NEIGHBOURS],
    count: usize,
    /// The mean offset and velocity of its flockmates, if it has any.
    flock: Option<(Vector, Vector)>,
    /// The variant in force.
    pub avoidance: Avoidance,
}

impl Crowd {
    pub(super) fn gather(&mut self, members: impl Iterator<Item = Member>, players: &[Player]) {
        self.members.clear();
        self.members.extend(members);
        self.widest = self.members.iter().map(|member| member.width).fold(0.0, f64::max);
        self.agents.rebuild(self.members.iter().map(|member| member.position));
        self.players.rebuild(players.iter().map(|player| player.position.into()));
    }

    /// Beyond this distance, only the nearest agent shows in another's report.
    pub(super) fn range_of_report(profile: &Profile) -> f64 {
        if profile.avoidance == Avoidance::Flock { profile.flock.radius } else { ORCA_RANGE }
    }

    pub(super) fn index_of(&self, id: u64) -> Option<usize> {
        self.members.binary_search_by_key(&id, |member| member.id).ok()
    }

    pub(super) fn member(&self, index: usize) -> &Member {
        &self.members[index]
    }

    pub(super) fn company(&self, own: usize, profile: &Profile, detail: Detail) -> Company<'_> {
        let me = &self.members[own];
        let may_use_orca = profile.avoidance == Avoidance::Orca
            && detail == Detail::Full
            && self.players.nearest(me.position, usize::MAX, ORCA_PLAYER_RANGE).is_some();
        let reach = (me.width + self.widest).max(if may_use_orca { ORCA_RANGE } else { 0.0 });
        let (mut others, mut count) = ([(0.0, 0); MAX_NEIGHBOURS], 0);
        self.agents.visit(me.position, reach * reach, |index, distance_squared| {
            if index != own {
                count = (count + 1).min(MAX_NEIGHBOURS);
                let mut place = count - 1;
                while place > 0 && others[place - 1].0 > distance_squared {
                    others[place] = others[place - 1];
                    place -= 1;
                }
                others[place] = (distance_squared, index as u32);
            }
            if count == MAX_NEIGHBOURS { others[count - 1].0.next_down() } else { reach * reach }
        });
        let is_dense =
            count >= ORCA_COMPANY && others[ORCA_COMPANY - 1].0 <= ORCA_RANGE * ORCA_RANGE;
        let avoidance = match profile.avoidance {
            Avoidance::Orca if !(may_use_orca && is_dense) => Avoidance::Separation,
            avoidance => avoidance,
        };
        let mut company = Company { crowd: self, own, others, count, flock: None, avoidance };
        if avoidance == Avoidance::Flock {
            company.flock = company.mean_flockmate(profile.flock.radius);
        }
        company
    }
}

impl Company<'_> {
    fn me(&self) -> &Member {
        &self.crowd.members[self.own]
    }

    pub(super) fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Whether anyone is near enough to change its velocity.
    pub(super) fn has_a_say(&self) -> bool {
        !self.is_empty() || self.flock.is_some()
    }

    /// The distance to the nearest other agent, if one is within `reach`.
    pub(super) fn nearest(&self, reach: f64) -> Option<f64> {
        if self.is_empty() {
            self.crowd.agents.nearest(self.me().position, self.own, reach)
        } else {
            Some(self.others[0].0.sqrt()).filter(|&distance| distance <= reach)
        }
    }

    fn mean_flockmate(&self, radius: f64) -> Option<(Vector, Vector)> {
        let (mut count, mut offsets, mut velocities) = (0.0, Vector::ZERO, Vector::ZERO);
        self.each_flockmate(radius, LARGEST_FLOCK, |mate| {
            count += 1.0;
            offsets += mate.position - self.me().position;
            velocities += mate.velocity;
        });
        (count > 0.0).then(|| (offsets * (1.0 / count), velocities * (1.0 / count)))
    }

    /// Calls `visit` with each agent of the same profile within `radius`, until it has seen `most`
    /// agents of any profile.
    pub(super) fn each_flockmate(
        &self,
        radius: f64,
        mut most: usize,
        mut visit: impl FnMut(&Member),
    ) {
        let me = self.me();
        self.crowd.agents.visit(me.position, radius * radius, |index, _| {
            let other = &self.crowd.members[index];
            if index != self.own && other.breed == me.breed {
                visit(other);
            }
            most -= 1;
            if most == 0 { -1.0 } else { radius * radius }
        });
    }
}
