//! Questions and orders about several ships or several sectors at once.

use std::collections::BTreeSet;

use underfoot_core::{Interrupt, Outcome};

use crate::geometry::{Position, Sector};
use crate::refusal::Refusal;
use crate::route::{MAX_TICKS, NoRoute, Route};
use crate::world::SpaceWorld;

const MAX_GROUP: u32 = 4096;
/// No point of a sector is farther than this from its middle.
const HALF_DIAGONAL: f64 = 0.7072;

/// The plans of a group, by id.
pub(crate) type Plans = Vec<(u64, Outcome<Route, NoRoute>)>;

impl SpaceWorld {
    /// The distance that the autopilot would fly: across the edge, if it takes that way.
    pub fn distance(&self, from: Position, to: Position) -> f64 {
        from.distance(self.perimeter().nearest_image(from, to))
    }

    /// Each ship's id and position, by id.
    pub fn positions(&self) -> impl Iterator<Item = (u64, Position)> {
        self.state.ships.iter().map(|(id, ship)| (id, ship.position))
    }

    /// The first of the nearest of some sectors. One that the autopilot can stop in comes before any
    /// that it cannot.
    pub fn nearest(
        &self,
        from: Position,
        goals: impl IntoIterator<Item = Sector>,
    ) -> Option<Sector> {
        let is_outside = |goal: &Sector| !self.perimeter().contains(goal.middle());
        let distance = |goal: &Sector| self.distance(from, goal.middle());
        goals.into_iter().min_by(|a, b| {
            is_outside(a).cmp(&is_outside(b)).then(distance(a).total_cmp(&distance(b)))
        })
    }

    /// A sector on the way to another, whose middle is at most `within` from that one's.
    pub fn sector_within(
        &self,
        from: Position,
        to: Sector,
        within: f64,
    ) -> Result<Sector, Refusal> {
        self.perimeter().check_sector("to", to)?;
        let within = Refusal::unless_within("within", within, &(0.0..=1e6))?;
        if self.distance(from.sector().middle(), to.middle()) <= within {
            return Ok(from.sector());
        }
        if within <= HALF_DIAGONAL {
            return Ok(to);
        }
        let goal = self.perimeter().nearest_image(from, to.middle());
        let share = ((within - HALF_DIAGONAL) / from.distance(goal)).min(1.0);
        let short =
            Position::new(goal.x + (from.x - goal.x) * share, goal.y + (from.y - goal.y) * share);
        // Across the edge, that is an image of the sector.
        let radius = i32::from(self.settings().univmax);
        let inside = |number: i32| (number + radius).rem_euclid(2 * radius + 1) - radius;
        Ok(Sector::new(inside(short.sector().x), inside(short.sector().y)))
    }

    /// As [`Self::goto`] for each of some ships, which stop [`within`](Self::sector_within) a
    /// distance of the sector. They share the limit on the ticks that are planned.
    pub fn goto_group(
        &mut self,
        ids: &[u64],
        to: Sector,
        within: f64,
        speed: f64,
    ) -> Result<Plans, Refusal> {
        let ids = BTreeSet::from_iter(ids);
        Refusal::unless_within(
            "ids",
            u32::try_from(ids.len()).unwrap_or(u32::MAX),
            &(1..=MAX_GROUP),
        )?;
        let (most_ticks, mut plans) = (MAX_TICKS / ids.len() as u64, Vec::new());
        for &id in ids {
            let ship = self.copy_of_ship(id)?;
            let sector = self.sector_within(ship.position, to, within)?;
            plans.push((
                id,
                sector,
                self.base.plan_for(ship, sector, speed, most_ticks, &Interrupt::default())?,
            ));
        }
        let set_off =
            |(id, sector, plan)| self.set_off(id, sector, speed, &plan).map(|()| (id, plan));
        plans.into_iter().map(set_off).collect()
    }
}
