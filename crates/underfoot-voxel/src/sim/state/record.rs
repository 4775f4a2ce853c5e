//! What has happened to an agent since it spawned.

use serde::{Deserialize, Serialize};
use underfoot_core::canonical;

use crate::sim::physics::collision::Contact;

/// Ticks of contact are added up when the contact ends, so that a tick does not change an agent
/// that rests in water or on a hazard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    pub closest: Option<f64>,
    hurt_ticks: u64,
    wet_ticks: u64,
    pub longest_fall: f64,
    /// The first tick of the current contact.
    #[serde(default)]
    hurt_since: Option<u64>,
    #[serde(default)]
    wet_since: Option<u64>,
}
canonical!(Record { closest, hurt_ticks, wet_ticks, longest_fall, hurt_since, wet_since });

impl Record {
    /// Notes what the body touches at the end of a tick.
    #[inline]
    pub(crate) fn note_contact(&mut self, contact: Contact, tick: u64) {
        let note = |touches, ticks: &mut u64, since: &mut Option<u64>| {
            if touches {
                since.get_or_insert(tick);
            } else if since.is_some() {
                *ticks = total(*ticks, since.take(), tick.saturating_sub(1));
            }
        };
        note(contact.hurt, &mut self.hurt_ticks, &mut self.hurt_since);
        note(contact.wet, &mut self.wet_ticks, &mut self.wet_since);
    }

    pub(crate) fn hurt_ticks(&self, last_tick: u64) -> u64 {
        total(self.hurt_ticks, self.hurt_since, last_tick)
    }

    pub(crate) fn wet_ticks(&self, last_tick: u64) -> u64 {
        total(self.wet_ticks, self.wet_since, last_tick)
    }
}

fn total(ticks: u64, since: Option<u64>, last_tick: u64) -> u64 {
    let lasting = since.map_or(0, |since| last_tick.saturating_add(1).saturating_sub(since));
    ticks.saturating_add(lasting)
}
