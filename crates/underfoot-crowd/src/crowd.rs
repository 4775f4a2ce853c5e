//! The bodies of one tick, and the search for each one's neighbours.

use std::sync::Arc;

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;
use underfoot_core::vector::Vector;

use crate::nearby::{Nearby, SEPARATION_RANGE};
use crate::orca::{MAX_NEIGHBOURS, Solver};
use crate::settings::{Avoidance, Settings};
use crate::state::{CrowdState, Yielding};
use crate::strip_index::StripIndex;

/// [`Avoidance::Orca`] is used only with this many others within [`Settings::orca_range`].
pub const ORCA_MIN_NEIGHBOURS: usize = 4;

/// One agent as the others see it: as it was when the tick began.
#[derive(Clone, Copy, Debug)]
pub struct Member {
    /// Unique in the crowd. It breaks ties.
    pub id: u64,
    /// The middle of its base, in metres.
    pub position: Vector,
    /// In metres a second.
    pub velocity: Vector,
    /// The level direction that it wants to go in: of length 1, or else zero.
    pub direction: Vector,
    /// What it remembers of the crowd.
    pub state: CrowdState,
    /// In metres.
    pub width: f64,
    /// In metres. Bodies that share no height ignore each other.
    pub height: f64,
    /// The number of its flock, if it has one.
    pub flock: Option<u32>,
    /// Whether it is going somewhere.
    pub is_under_way: bool,
    /// Whether it is free to step aside.
    pub yields: bool,
}

impl Member {
    /// The direction that it means to move in now.
    #[inline]
    pub(crate) fn way(&self) -> Vector {
        self.state.yielding.filter(Yielding::is_moving).map_or(self.direction, |it| it.direction())
    }
}

/// The bodies of one tick, arranged to be found by place.
#[derive(Debug, Default)]
pub struct Crowd {
    /// By id.
    members: Vec<Member>,
    agents: StripIndex,
    /// Each member's place in the order of `agents`.
    places: Vec<u32>,
    /// By flock.
    flocks: FxHashMap<u32, StripIndex>,
    observers: Arc<StripIndex>,
    /// The width of the widest agent, member or not.
    widest: f64,
    pub(crate) settings: Settings,
    pub(crate) solver: Solver,
}

/// The nearest others of one member, which decide how it steers.
#[derive(Debug)]
pub struct Neighbours<'a> {
    pub(crate) crowd: &'a Crowd,
    own: usize,
    /// Those that are at its height and near enough to matter, the nearest first.
    pub(crate) nearby: ArrayVec<Nearby<'a>, MAX_NEIGHBOURS>,
    /// The distance to the nearest other agent, if that is within the search radius.
    pub nearest: Option<f64>,
    /// The mean offset and velocity of its flockmates, if it has any.
    pub(crate) flock: Option<(Vector, Vector)>,
    /// The kind of avoidance that it uses now.
    pub avoidance: Avoidance,
}

impl Crowd {
    /// A crowd with no members.
    pub fn new(settings: Settings) -> Self {
        Self { settings, ..Self::default() }
    }

    /// Sets the places that [`Settings::observer_range`] is measured from, such as the players'.
    pub fn set_observers(&mut self, observers: Arc<StripIndex>) {
        self.observers = observers;
    }

    /// Replaces the members, which must come in the order of their ids. `widest` is at least the
    /// width of each; a game that passes only some of its bodies gives that of the widest of all.
    pub fn rebuild(&mut self, members: impl IntoIterator<Item = Member>, widest: f64) {
        self.members.clear();
        self.members.extend(members);
        self.widest = widest;
        self.agents.rebuild(self.members.len(), |index| self.members[index].position);
        self.places.resize(self.members.len(), 0);
        for (place, index) in (0..).zip(self.agents.in_order()) {
            self.places[index] = place;
        }
        self.flocks.values_mut().for_each(StripIndex::clear);
        if self.members.iter().any(|member| member.flock.is_some()) {
            for index in self.agents.in_order() {
                if let Member { flock: Some(flock), position, .. } = self.members[index] {
                    self.flocks.entry(flock).or_default().append(index, position);
                }
            }
        }
        self.flocks.retain(|_, flock| flock.in_order().next().is_some());
    }

    /// Whether it has no members.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    /// How many members it has.
    #[inline]
    pub fn len(&self) -> usize {
        self.members.len()
    }

    /// The index of the member with an id.
    #[inline]
    pub fn index_of(&self, id: u64) -> Option<usize> {
        self.members.binary_search_by_key(&id, |member| member.id).ok()
    }

    /// The index of every member, in an order in which each is near the last.
    #[inline]
    pub fn by_place(&self) -> impl Iterator<Item = usize> {
        self.agents.in_order()
    }

    /// The member at an index.
    #[inline]
    pub fn member(&self, index: usize) -> &Member {
        &self.members[index]
    }

    /// The neighbours of the member at index `own`. If it has none, the same search finds the
    /// [nearest](Neighbours::nearest) member within `search_radius`.
    pub fn neighbours(
        &self,
        own: usize,
        avoidance: Avoidance,
        flock_radius: f64,
        search_radius: f64,
    ) -> Neighbours<'_> {
        let (me, Settings { least_range, orca_range, observer_range, .. }) =
            (&self.members[own], self.settings);
        let is_observed = |range| self.observers.nearest(me.position, usize::MAX, range).is_some();
        let may_use_orca = avoidance == Avoidance::Orca && observer_range.is_none_or(is_observed);
        let reach = (me.width + self.widest).max(least_range).max(if may_use_orca {
            orca_range
        } else {
            0.0
        });
        let closest = self.closest(own, reach, search_radius);
        let others = &closest.others[..closest.count];
        let nearest = match others.first() {
            None => closest.beyond.map(f64::sqrt),
            Some(it) => Some(it.0.sqrt()).filter(|&distance| distance <= search_radius),
        };
        let is_dense =
            others.get(ORCA_MIN_NEIGHBOURS - 1).is_some_and(|it| it.0 <= orca_range * orca_range);
        let avoidance = match avoidance {
            Avoidance::Orca if !(may_use_orca && is_dense) => Avoidance::Separation,
            avoidance => avoidance,
        };
        let flock = me.flock.and_then(|_| self.mean_flockmate(own, flock_radius));
        let range = if avoidance == Avoidance::Orca { f64::MAX } else { SEPARATION_RANGE };
        // Built in the answer, which is too large to copy for those that have no neighbours.
        let alone =
            || Neighbours { crowd: self, own, nearby: ArrayVec::new(), nearest, flock, avoidance };
        if others.is_empty() {
            return alone();
        }
        let mut neighbours = alone();
        for &(_, index) in others {
            if let Some(nearby) = Nearby::within(range, me, self.member(index as usize)) {
                neighbours.nearby.push(nearby);
            }
        }
        neighbours
    }

    #[inline]
    fn closest(&self, own: usize, reach: f64, search_radius: f64) -> Closest {
        let mut closest = Closest { others: [(0.0, 0); MAX_NEIGHBOURS], count: 0, beyond: None };
        let (reach_squared, place) = (reach * reach, self.places[own] as usize);
        let farthest = reach_squared.max(search_radius * search_radius);
        self.agents.visit_round(place, farthest, |index, distance_squared| {
            let Closest { others, count, beyond } = &mut closest;
            if distance_squared > reach_squared {
                *beyond = Some(distance_squared);
                return distance_squared.next_down();
            }
            *count = (*count + 1).min(MAX_NEIGHBOURS);
            let mut place = *count - 1;
            while place > 0 && others[place - 1].0 > distance_squared {
                others[place] = others[place - 1];
                place -= 1;
            }
            others[place] = (distance_squared, index as u32);
            if *count == MAX_NEIGHBOURS { others[*count - 1].0.next_down() } else { reach_squared }
        });
        closest
    }

    /// The index of a member's whole flock, itself included.
    fn flock_of(&self, own: usize) -> Option<&StripIndex> {
        self.flocks.get(&self.members[own].flock?)
    }

    fn mean_flockmate(&self, own: usize, radius: f64) -> Option<(Vector, Vector)> {
        let here = self.members[own].position;
        let (mut count, mut offsets, mut velocities) = (0.0, Vector::ZERO, Vector::ZERO);
        self.flock_of(own)?.sample(here, radius, |index, weight| {
            if index != own {
                let mate = self.member(index);
                count += weight;
                offsets += (mate.position - here) * weight;
                velocities += mate.velocity * weight;
            }
        });
        (count > 0.0).then(|| (offsets * (1.0 / count), velocities * (1.0 / count)))
    }
}

/// What a search round a member has found.
struct Closest {
    /// The squared distance and index of the first `count` in its reach, the nearest first.
    others: [(f64, u32); MAX_NEIGHBOURS],
    count: usize,
    /// The squared distance to the nearest, if none is in its reach.
    beyond: Option<f64>,
}

impl Neighbours<'_> {
    #[inline]
    pub(crate) fn me(&self) -> &Member {
        &self.crowd.members[self.own]
    }

    /// Whether anyone is near enough to change its velocity.
    #[inline]
    pub fn any_in_range(&self) -> bool {
        self.flock.is_some() || !self.nearby.is_empty()
    }

    /// Adds those with its goal that are where a drop of this depth would land it. It then waits on
    /// the brink, or settles there, as it would behind them on level ground.
    #[cold]
    pub fn look_down(&mut self, depth: f64) {
        let (crowd, me) = (self.crowd, *self.me());
        let landed = Member { position: me.position - Vector::ZERO.with_y(depth), ..me };
        let reach_squared = (me.width + crowd.widest) * (me.width + crowd.widest);
        crowd.agents.visit(landed.position, reach_squared, |index, _| {
            let other = crowd.member(index);
            let is_new = other.id != me.id && self.nearby.iter().all(|it| it.other.id != other.id);
            if is_new
                && other.state.goal == me.state.goal
                && let Some(below) = Nearby::within(SEPARATION_RANGE, &landed, other)
            {
                let place = self.nearby.partition_point(|it| it.distance <= below.distance);
                if place < MAX_NEIGHBOURS {
                    self.nearby.truncate(MAX_NEIGHBOURS - 1);
                    self.nearby.insert(place, below);
                }
            }
            reach_squared
        });
    }

    /// How many others of its flock are within `radius`.
    pub fn count_flockmates(&self, radius: f64) -> u32 {
        let mut count = 0;
        if let Some(flock_index) = self.crowd.flock_of(self.own) {
            flock_index.visit(self.me().position, radius * radius, |index, _| {
                count += u32::from(index != self.own);
                radius * radius
            });
        }
        count
    }
}
