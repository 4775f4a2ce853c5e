//! How agents keep apart and together. It only ever changes the velocity that one asks for.

mod nearness;
pub mod orca;
mod steering;

use std::sync::Arc;

pub(super) use nearness::Nearness;
use orca::{MAX_NEIGHBOURS, Solver};
use rustc_hash::FxHashMap;

use super::Detail;
use super::collision::size_of_body;
use super::index::Index;
use super::vector::Vector;
use crate::{Avoidance, Profile};

/// `Orca` is in force this near a player, with this many others this near.
pub(super) const ORCA_PLAYER_RANGE: f64 = 16.0;
pub(super) const ORCA_COMPANY: usize = 4;
pub(super) const ORCA_RANGE: f64 = 3.0;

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
    /// Its breed, which is that of all agents of its profile, if it flocks.
    pub flock: Option<u32>,
    pub is_under_way: bool,
    /// Whether it is free to step aside.
    pub yields: bool,
}

/// Some agents, and every player, arranged to be found by place.
#[derive(Debug, Default)]
pub(super) struct Crowd {
    /// By id.
    members: Vec<Member>,
    agents: Nearness,
    /// By breed.
    flocks: FxHashMap<u32, Nearness>,
    players: Arc<Nearness>,
    /// Of all agents, members or not.
    widest: f64,
    solver: Solver,
}

/// The nearest others that one agent heeds.
pub(super) struct Company<'a> {
    crowd: &'a Crowd,
    own: usize,
    /// Squared distances and indices, the nearest first.
    others: [(f64, u32); MAX_NEIGHBOURS],
    count: usize,
    /// The distance to the nearest other agent, if that is within the lookout that was asked for.
    pub nearest: Option<f64>,
    /// The mean offset and velocity of its flockmates, if it has any.
    flock: Option<(Vector, Vector)>,
    has_a_say: bool,
    /// The variant in force.
    pub avoidance: Avoidance,
}

impl Crowd {
    pub(super) fn gather(&mut self, members: impl Iterator<Item = Member>, index: &Index) {
        self.members.clear();
        self.members.extend(members);
        (self.widest, self.players) = (index.widest(), Arc::clone(index.players()));
        self.agents.rebuild(self.members.len(), |index| self.members[index].position);
        self.flocks.values_mut().for_each(Nearness::clear);
        if self.members.iter().any(|member| member.flock.is_some()) {
            for index in self.agents.in_order() {
                if let Member { flock: Some(breed), position, .. } = self.members[index] {
                    self.flocks.entry(breed).or_default().append(index, position);
                }
            }
        }
        self.flocks.retain(|_, flock| flock.in_order().next().is_some());
    }

    /// No agent steers one of this profile from farther, along x or z, than this and the width of
    /// the widest together.
    pub(super) fn range_of_turn(profile: &Profile) -> f64 {
        let range = match profile.avoidance {
            Avoidance::Separation => 0.0,
            Avoidance::Orca => ORCA_RANGE,
            Avoidance::Flock => Nearness::range_of_sample(profile.flock.radius),
        };
        range.max(size_of_body(profile).0)
    }

    pub(super) fn len(&self) -> usize {
        self.members.len()
    }

    pub(super) fn index_of(&self, id: u64) -> Option<usize> {
        self.members.binary_search_by_key(&id, |member| member.id).ok()
    }

    /// The index of every member, in an order in which each is near the last.
    pub(super) fn by_place(&self) -> impl Iterator<Item = usize> {
        self.agents.in_order()
    }

    pub(super) fn member(&self, index: usize) -> &Member {
        &self.members[index]
    }

    /// One search finds those that it heeds and, if there are none, the nearest within `lookout`.
    pub(super) fn company(
        &self,
        own: usize,
        profile: &Profile,
        detail: Detail,
        lookout: f64,
    ) -> Company<'_> {
        let me = &self.members[own];
        let may_use_orca = profile.avoidance == Avoidance::Orca
            && detail == Detail::Full
            && self.players.nearest(me.position, usize::MAX, ORCA_PLAYER_RANGE).is_some();
        let reach = (me.width + self.widest).max(if may_use_orca { ORCA_RANGE } else { 0.0 });
        let (mut others, mut count) = ([(0.0, 0); MAX_NEIGHBOURS], 0);
        let (mut beyond, mut lookout_squared) = (None, lookout * lookout);
        self.agents.visit(
            me.position,
            lookout_squared.max(reach * reach),
            |index, distance_squared| {
                if distance_squared > reach * reach {
                    (beyond, lookout_squared) =
                        (Some(distance_squared), distance_squared.next_down());
                } else if index != own {
                    count = (count + 1).min(MAX_NEIGHBOURS);
                    let mut place = count - 1;
                    while place > 0 && others[place - 1].0 > distance_squared {
                        others[place] = others[place - 1];
                        place -= 1;
                    }
                    others[place] = (distance_squared, index as u32);
                }
                match count {
                    0 => lookout_squared.max(reach * reach),
                    MAX_NEIGHBOURS => others[count - 1].0.next_down(),
                    _ => reach * reach,
                }
            },
        );
        let nearest = match count {
            0 => beyond.map(f64::sqrt),
            _ => Some(others[0].0.sqrt()).filter(|&distance| distance <= lookout),
        };
        let is_dense =
            count >= ORCA_COMPANY && others[ORCA_COMPANY - 1].0 <= ORCA_RANGE * ORCA_RANGE;
        let avoidance = match profile.avoidance {
            Avoidance::Orca if !(may_use_orca && is_dense) => Avoidance::Separation,
            avoidance => avoidance,
        };
        let mut company = Company {
            crowd: self,
            own,
            others,
            count,
            nearest,
            flock: None,
            has_a_say: false,
            avoidance,
        };
        company.flock = company.mean_flockmate(profile.flock.radius);
        company.has_a_say = company.flock.is_some() || company.sees_anyone();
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
        self.has_a_say
    }

    /// All agents of its profile, itself too, if they flock.
    fn kin(&self) -> Option<&Nearness> {
        self.crowd.flocks.get(&self.me().flock?)
    }

    fn mean_flockmate(&self, radius: f64) -> Option<(Vector, Vector)> {
        let here = self.me().position;
        let (mut count, mut offsets, mut velocities) = (0.0, Vector::ZERO, Vector::ZERO);
        self.kin()?.sample(here, radius, |index, weight| {
            if index != self.own {
                let mate = self.crowd.member(index);
                count += weight;
                offsets += (mate.position - here) * weight;
                velocities += mate.velocity * weight;
            }
        });
        (count > 0.0).then(|| (offsets * (1.0 / count), velocities * (1.0 / count)))
    }

    pub(super) fn count_flockmates(&self, radius: f64) -> u32 {
        let mut count = 0;
        if let Some(kin) = self.kin() {
            kin.visit(self.me().position, radius * radius, |index, _| {
                count += u32::from(index != self.own);
                radius * radius
            });
        }
        count
    }
}
