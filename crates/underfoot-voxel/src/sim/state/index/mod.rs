//! Where the agents are, so that an order or a tick reads only those that concern it.
//!
//! An agent with no goal, whose last turn left its body as it was, *sleeps*: its next turn would do
//! the same, until something changes within its reach. Each change leaves a *disturbance*, and the
//! sleepers that reach one take a turn in the next tick.
//!
//! All this is a cache. It is neither hashed nor saved, and a tick in which every agent takes a turn
//! ends in the same state.

pub(crate) mod selection;
#[cfg(test)]
mod tests;
mod tree;

use std::sync::Arc;

use underfoot_core::sim::Table;
use underfoot_core::vector::Vector;
use underfoot_crowd::StripIndex;

use super::agent::Agent;
use crate::profile::Profile;
use crate::profile::physics::Physics;
use crate::sim::orders::params::Player;
use crate::sim::physics::body::TOP_PACE;
use crate::sim::physics::collision::size_of_body;
use crate::sim::physics::volume::{SKIN, Volume, cell_along};
use crate::sim::tick::crowd::{Crowd, ORCA_PLAYER_RANGE};
use tree::{Point, Tree};

/// An awake agent is indexed by a square this wide, in metres, so that few moves change the index.
const SQUARE: i32 = 16;

/// A turn reads no block that is farther than this from where the body may go, in metres.
const BLOCK_RANGE: f64 = 5.0;

/// Finding and running the sleepers around one disturbance takes about as long as this many turns.
/// With fewer sleepers for each, every agent takes a turn.
const SLEEPERS_PER_DISTURBANCE: usize = 12;

#[derive(Clone, Debug, Default)]
pub(crate) struct Index {
    awake: Tree,
    sleepers: Tree,
    /// Since the last tick's turns, in the order that they came.
    disturbances: Table<u64, Disturbance>,
    /// In place of the disturbances, when they are many.
    is_all_disturbed: bool,
    /// How many agents have each width, by its bits, which sort as the widths do.
    widths: Table<u64, u32>,
    players: Arc<StripIndex>,
}

#[derive(Clone, Copy, Debug)]
struct Disturbance {
    area: Volume,
    /// Only agents that use `Orca` react to players.
    is_of_player: bool,
}

/// What an agent is indexed by.
#[derive(Clone, Copy, Debug)]
pub(crate) enum IndexKey {
    /// Its square, along x and z.
    Awake([i32; 2]),
    /// Its position, and the closest that another agent has come. A closer one changes its record.
    Asleep(Vector, f64),
}

impl IndexKey {
    #[inline]
    pub(crate) fn of(agent: &Agent) -> Self {
        let position = agent.body.position;
        if agent.is_asleep {
            Self::Asleep(position, agent.record.closest.unwrap_or(f64::INFINITY))
        } else {
            Self::Awake([
                cell_along(position.x).div_euclid(SQUARE),
                cell_along(position.z).div_euclid(SQUARE),
            ])
        }
    }

    /// Whether the index can stay as it is. The closest distance only shrinks, and too long a reach
    /// is harmless, so the entry is updated only when that distance passes a power of two.
    #[inline]
    pub(crate) fn is_valid_for(&self, later: &Self) -> bool {
        let exponent = |number: &f64| number.to_bits() >> (f64::MANTISSA_DIGITS - 1);
        match (self, later) {
            (Self::Awake(square), Self::Awake(later)) => square == later,
            (Self::Asleep(_, closest), Self::Asleep(_, later)) => {
                exponent(closest) == exponent(later)
            }
            _ => false,
        }
    }
}

fn middle_of(square: [i32; 2]) -> Vector {
    let [x, z] = square.map(|along| (f64::from(along) + 0.5) * f64::from(SQUARE));
    Vector::new(x, 0.0, z)
}

impl Index {
    /// An index with the same players, and no agents.
    pub(crate) fn emptied(&self) -> Self {
        Self { players: Arc::clone(&self.players), ..Self::default() }
    }

    /// The width of the widest agent.
    pub(crate) fn widest(&self) -> f64 {
        self.widths.last_key().map_or(0.0, f64::from_bits)
    }

    pub(crate) fn players(&self) -> &Arc<StripIndex> {
        &self.players
    }

    pub(crate) fn add(&mut self, id: u64, agent: &Agent, profile: &Profile) {
        self.count_width(profile, 1);
        self.insert_key(id, IndexKey::of(agent), profile);
        self.disturb_by_agent(Volume::of_point(agent.body.position));
    }

    pub(crate) fn remove(&mut self, id: u64, agent: &Agent, profile: &Profile) {
        self.remove_key(id, IndexKey::of(agent));
        self.disturb_by_agent(Volume::of_point(agent.body.position));
        self.count_width(profile, -1);
    }

    /// Replaces an agent. The old and the new each come with their profile.
    pub(crate) fn replace(&mut self, id: u64, [old, new]: [(&Agent, &Profile); 2]) {
        // Its width stays counted meanwhile, or the widest agent would disturb all others.
        self.count_width(new.1, 1);
        self.remove(id, old.0, old.1);
        self.add(id, new.0, new.1);
        self.count_width(new.1, -1);
    }

    pub(crate) fn update_key(
        &mut self,
        id: u64,
        [before, after]: [IndexKey; 2],
        profile: &Profile,
    ) {
        if !before.is_valid_for(&after) {
            self.remove_key(id, before);
            self.insert_key(id, after, profile);
        }
    }

    fn insert_key(&mut self, id: u64, key: IndexKey, profile: &Profile) {
        match key {
            IndexKey::Awake(square) => {
                self.awake.insert(Point { id, position: middle_of(square), reach: 0.0 });
            }
            IndexKey::Asleep(position, closest) => {
                let speed = &profile.speed;
                let sidestep =
                    speed.walk.max(speed.swim).min(TOP_PACE) / Physics::TICK_RATES.start();
                // A disturbance is grown by the widest body, which is at least as wide as its own.
                let others = Crowd::range_of_turn(profile).max(closest - size_of_body(profile).0);
                self.sleepers.insert(Point { id, position, reach: others.max(sidestep) });
            }
        }
    }

    fn remove_key(&mut self, id: u64, key: IndexKey) {
        match key {
            IndexKey::Awake(square) => self.awake.remove(id, middle_of(square)),
            IndexKey::Asleep(position, _) => self.sleepers.remove(id, position),
        }
    }

    fn count_width(&mut self, profile: &Profile, change: i32) {
        let (widest, width) = (self.widest(), size_of_body(profile).0.to_bits());
        match self.widths.get(width).unwrap_or(&0).saturating_add_signed(change) {
            0 => self.widths.remove(width),
            count => self.widths.insert(width, count),
        };
        // The widest width sets how far every agent looks for neighbours.
        self.is_all_disturbed |= self.widest() != widest;
    }

    pub(crate) fn replace_players(&mut self, before: &[Player], after: &[Player]) {
        for (players, others) in [(before, after), (after, before)] {
            for (place, player) in players.iter().enumerate() {
                if others.get(place).is_none_or(|other| other.position != player.position) {
                    let area = Volume::of_point(player.position.into());
                    self.disturb(area, ORCA_PLAYER_RANGE, true);
                }
            }
        }
        let mut players = StripIndex::default();
        players.rebuild(after.len(), |place| after[place].position.into());
        self.players = Arc::new(players);
    }

    /// An agent has changed, somewhere in an area.
    pub(crate) fn disturb_by_agent(&mut self, area: Volume) {
        self.disturb(area, self.widest(), false);
    }

    pub(crate) fn disturb_by_blocks(&mut self, blocks: Volume) {
        self.disturb(blocks, BLOCK_RANGE + self.widest(), false);
    }

    fn disturb(&mut self, area: Volume, margin: f64, is_of_player: bool) {
        let count = self.disturbances.len();
        self.is_all_disturbed |= !self.has_sleepers_for(count);
        if !self.is_all_disturbed {
            let margin = Vector::new(1.0, 0.0, 1.0) * (margin + SKIN);
            let area = area.grown(margin, margin);
            self.disturbances.insert(count as u64, Disturbance { area, is_of_player });
        }
    }

    fn has_sleepers_for(&self, disturbances: usize) -> bool {
        self.sleepers.len() > SLEEPERS_PER_DISTURBANCE * disturbances
    }

    /// Replaces the disturbances with the boxes that the awake agents moved through in this tick.
    pub(crate) fn end_turns<Ways: Iterator<Item = Volume>>(&mut self, ways: impl FnOnce() -> Ways) {
        if !self.disturbances.is_empty() {
            self.disturbances = Table::new();
        }
        self.is_all_disturbed = !self.has_sleepers_for(self.awake.len());
        if !self.is_all_disturbed {
            ways().for_each(|way| self.disturb_by_agent(way));
        }
    }

    /// Visits each agent within `radius` of a place, and some that are farther. `visit` returns the
    /// radius that is still of interest.
    pub(crate) fn near(&self, place: Vector, mut radius: f64, mut visit: impl FnMut(u64) -> f64) {
        for (tree, slack) in [(&self.sleepers, SKIN), (&self.awake, f64::from(SQUARE / 2) + SKIN)] {
            tree.near(&Volume::of_point(place), radius + slack, |point| {
                radius = visit(point.id);
                radius + slack
            });
        }
    }

    /// Visits each sleeper whose body may overlap a box, and some others.
    pub(crate) fn sleepers_at(&self, volume: &Volume, mut visit: impl FnMut(u64)) {
        let widest = self.widest();
        self.sleepers.near(volume, widest, |point| {
            visit(point.id);
            widest
        });
    }
}
