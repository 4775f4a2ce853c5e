//! What no call can change: the map, the rules, and the tables that follow from them.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use underfoot_core::Fingerprint;
use underfoot_core::sim::StateHash;

use super::frame::Frame;
use super::table::{Breach, CostTable};
use crate::grid::Grid;
use crate::map::Map;
use crate::rules::{Profile, Rules, Team, TerrainId};

/// All about a mover that decides where it can go, and at what cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Class {
    pub(crate) profile: u16,
    pub(crate) team: Team,
    /// The separate terrain that it started on, and is kept to.
    pub(crate) medium: Option<u8>,
}

underfoot_core::canonical!(Class { profile, team, medium });

#[derive(Debug)]
pub(crate) struct Base {
    pub(crate) map: Map,
    pub(crate) rules: Rules,
    pub(crate) fingerprint: Fingerprint,
    pub(crate) digest: StateHash,
    /// For each profile. Those that find the ground alike share one.
    tables: Vec<Arc<CostTable>>,
    /// For each table, the unedited map as a bare grid, if its open cells all cost the same.
    pub(super) even_ground: Vec<OnceLock<Option<(Grid, f64)>>>,
}

impl Base {
    /// For valid rules that have a profile.
    pub(crate) fn new(map: Map, rules: Rules) -> Self {
        let fingerprint = Fingerprint::default()
            .with("map", &map.canonical_bytes())
            .with("rules", StateHash::of(&rules).as_bytes());
        let mut tables: Vec<Arc<CostTable>> = Vec::new();
        for (index, profile) in rules.profiles.iter().enumerate() {
            let alike = rules.profiles[..index].iter().position(|other| {
                (other.size, other.over_buildings, &other.costs)
                    == (profile.size, profile.over_buildings, &profile.costs)
            });
            let own = || Arc::new(CostTable::new(&rules, index as u16, None, Breach::Nothing));
            tables.push(alike.map_or_else(own, |other| Arc::clone(&tables[other])));
        }
        let even_ground = tables.iter().map(|_| OnceLock::new()).collect();
        Self { digest: fingerprint.digest(), map, rules, fingerprint, tables, even_ground }
    }

    #[inline]
    pub(crate) fn frame(&self) -> &Frame {
        self.map.frame()
    }

    #[inline]
    pub(crate) fn profile(&self, class: Class) -> &Profile {
        &self.rules.profiles[usize::from(class.profile)]
    }

    pub(super) fn table(&self, class: Class, breach: Breach) -> Arc<CostTable> {
        let usual = &self.tables[usize::from(class.profile)];
        if class.medium.is_none() && breach == Breach::Nothing {
            return Arc::clone(usual);
        }
        let medium = class.medium.map(TerrainId);
        Arc::new(CostTable::new(&self.rules, usual.key.profile, medium, breach))
    }
}
