//! Changes to zones. Each touches only the chunks that the zone lies in.

use underfoot_core::sim::Shared;

use crate::board::{Bitboard, tiles_of};
use crate::coord::Disc;
use crate::refusal::Refusal;
use crate::rules::{MAX_ZONES, Zone, ZoneId};
use crate::world::{HexWorld, Index, homes};

impl HexWorld {
    /// Adds a zone, in place of any of this id. Where two overlap, the lower id has the tile. A
    /// vehicle that it shuts in stays where it is.
    pub fn set_zone(&mut self, id: ZoneId, zone: Zone) -> Result<(), Refusal> {
        let mut zones = self.zone_list().to_vec();
        match zones.binary_search_by_key(&id, |(id, _)| *id) {
            Ok(index) => zones[index].1 = zone,
            Err(index) => zones.insert(index, (id, zone)),
        }
        self.replace_zones(zones)
    }

    /// Takes a zone away.
    pub fn remove_zone(&mut self, id: ZoneId) -> Result<(), Refusal> {
        let mut zones = self.zone_list().to_vec();
        let index = zones.iter().position(|(known, _)| *known == id);
        zones.remove(index.ok_or(Refusal::UnknownZone(id))?);
        self.replace_zones(zones)
    }

    /// `zones` is sorted by id.
    pub(super) fn replace_zones(&mut self, zones: Vec<(ZoneId, Zone)>) -> Result<(), Refusal> {
        Refusal::unless_within("id", zones.len() as u64, 0, MAX_ZONES.into())?;
        for name in zones.iter().filter_map(|(_, zone)| zone.faction.as_ref()) {
            self.rules().find_faction("faction", name)?;
        }
        let only_in = |these: &[(ZoneId, Zone)], those: &[(ZoneId, Zone)]| -> Vec<Disc> {
            let changed =
                these.iter().filter(|entry| entry.1.faction.is_some() && !those.contains(entry));
            changed.map(|(_, zone)| zone.disc()).collect()
        };
        let changed =
            [only_in(&zones, self.zone_list()), only_in(self.zone_list(), &zones)].concat();
        let (geometry, owned) = (self.geometry(), self.rules().faction_zones(&zones));
        for disc in changed {
            let tiles = Bitboard::cover(self.ground.extent(), disc, geometry);
            for (chunk, _) in &tiles {
                self.ground.set_zones(*chunk, geometry, &owned, &self.base.cost_table);
            }
            self.mark_special(tiles_of(&tiles));
            if let Index::Regions(regions) = &mut self.index {
                regions.note_new_zones();
            }
        }
        self.homes = homes(self.rules(), &owned);
        self.state.strategy.make_mut().zones =
            (zones != self.base.zones).then(|| Shared::new(zones));
        Ok(())
    }
}
