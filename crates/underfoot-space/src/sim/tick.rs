//! One tick of one ship: the one rule that both the galaxy and the planner fly by.

use super::EventKind;
use crate::settings::Base;
use crate::ship::{SECTOR_A_TICK, Settled, Ship};
use crate::{Crossing, Perimeter, Sector};

const IMPACT_DAMAGE: f64 = 17.0;
const WORMHOLE_DAMAGE: f64 = 5.5;

impl Ship {
    /// Flies for a tick. `raise` gets each event, and the sector that it leaves the ship in.
    #[inline]
    pub(crate) fn fly(&mut self, base: &Base, mut raise: impl FnMut(EventKind, Sector)) {
        let (perimeter, left) = (&base.perimeter, self.position.sector());
        if let Some(&voyage) = self.voyage.as_deref() {
            voyage.steer(self, perimeter);
        }
        self.heading.turn_toward(self.ordered_heading, self.turn_rate());
        let slowest = self.speed - self.braking();
        self.speed = self.ordered_speed.max(slowest).min(self.speed + self.acceleration);
        self.position = self.heading.advance(self.position, self.speed, SECTOR_A_TICK);

        let crossing = perimeter.cross(self.position, self.speed);
        if let Some(crossing) = crossing {
            self.suffer(crossing, perimeter, &mut raise);
        }
        let sector = self.position.sector();
        if sector != left {
            raise(EventKind::Entered, sector);
        }
        let exit = base.wormhole_exit(self.position, sector);
        if let Some(exit) = exit {
            self.position = exit;
            self.damage += WORMHOLE_DAMAGE;
            self.voyage.iter_mut().for_each(|voyage| voyage.aim_anew());
            raise(EventKind::Wormhole, exit.sector());
        }
        if self.voyage.as_ref().is_some_and(|voyage| voyage.is_over(self, perimeter)) {
            (self.voyage, self.arrived) = (None, true);
            (self.ordered_heading, self.ordered_speed) = (self.heading.degrees(), 0.0);
            raise(EventKind::Arrived, self.position.sector());
        }
        self.settled = Settled(self.is_still() && crossing.is_none() && exit.is_none());
    }

    #[cold]
    fn suffer(
        &mut self,
        crossing: Crossing,
        perimeter: &Perimeter,
        raise: &mut impl FnMut(EventKind, Sector),
    ) {
        match crossing {
            Crossing::Wrapped { to } => {
                self.position = to;
                // A ship bound for the sector that has no width would lap the galaxy for ever.
                if self.voyage.take_if(|voyage| !perimeter.contains(voyage.aim)).is_some() {
                    self.ordered_speed = 0.0;
                }
                raise(EventKind::Wrapped, to.sector());
            }
            Crossing::Repelled { to, impacts, inward } => {
                (self.position, self.speed, self.voyage) = (to, 0.0, None);
                if let Some(inward) = inward {
                    (self.heading, self.ordered_heading) = (inward.into(), inward);
                }
                if !(self.npc && inward.is_some()) {
                    self.ordered_speed = 0.0;
                }
                for _ in 0..impacts {
                    self.damage += IMPACT_DAMAGE;
                    raise(EventKind::Impact, to.sector());
                }
            }
        }
    }
}
