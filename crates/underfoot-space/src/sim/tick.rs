//! One tick of one ship: the one rule that both the galaxy and the planner fly by.

use super::event::EventKind;
use crate::geometry::Sector;
use crate::perimeter::{Crossing, Perimeter};
use crate::settings::Base;
use crate::ship::{Asleep, ONE_SECTOR_PER_TICK, Ship};

const IMPACT_DAMAGE: f64 = 17.0;
const WORMHOLE_DAMAGE: f64 = 5.5;

impl Ship {
    /// Flies for a tick. `on_event` gets each event, and the sector that it leaves the ship in.
    #[inline]
    pub(crate) fn fly(&mut self, base: &Base, mut on_event: impl FnMut(EventKind, Sector)) {
        let (perimeter, left) = (&base.perimeter, self.position.sector());
        if let Some(&voyage) = self.voyage.as_deref() {
            voyage.steer(self, perimeter);
        }
        self.heading.turn_toward(self.ordered_heading, self.turn_rate());
        let slowest = self.speed - self.braking();
        self.speed = self.ordered_speed.max(slowest).min(self.speed + self.acceleration);
        self.position = self.heading.advance(self.position, self.speed, ONE_SECTOR_PER_TICK);

        let crossing = perimeter.cross(self.position, self.speed);
        if let Some(crossing) = crossing {
            self.apply_crossing(crossing, perimeter, &mut on_event);
        }
        let sector = self.position.sector();
        if sector != left {
            on_event(EventKind::Entered, sector);
        }
        let exit = base.wormhole_exit(self.position, sector);
        if let Some(exit) = exit {
            self.position = exit;
            self.damage += WORMHOLE_DAMAGE;
            self.voyage.iter_mut().for_each(|voyage| voyage.pick_new_aim());
            on_event(EventKind::Wormhole, exit.sector());
        }
        if self.voyage.as_ref().is_some_and(|voyage| voyage.is_over(self, perimeter)) {
            (self.voyage, self.arrived) = (None, true);
            (self.ordered_heading, self.ordered_speed) = (self.heading.degrees(), 0.0);
            on_event(EventKind::Arrived, self.position.sector());
        }
        self.asleep = Asleep(self.is_still() && crossing.is_none() && exit.is_none());
    }

    #[cold]
    fn apply_crossing(
        &mut self,
        crossing: Crossing,
        perimeter: &Perimeter,
        on_event: &mut impl FnMut(EventKind, Sector),
    ) {
        match crossing {
            Crossing::Wrapped { to } => {
                self.position = to;
                // Under the classic rules the last sector has no width, so a ship bound for it
                // would circle the galaxy for ever.
                if self.voyage.take_if(|voyage| !perimeter.contains(voyage.aim)).is_some() {
                    self.ordered_speed = 0.0;
                }
                on_event(EventKind::Wrapped, to.sector());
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
                    on_event(EventKind::Impact, to.sector());
                }
            }
        }
    }
}
