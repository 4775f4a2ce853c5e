//! What a galaxy is made from.

use std::ops::RangeInclusive;

use underfoot_core::Fingerprint;
use underfoot_core::sim::StateHash;

use crate::perimeter::{Edge, Perimeter, Rules};
use crate::refusal::Refusal;

/// What a galaxy is made from. The defaults are those of Galactic Empire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// U, the radius in sectors: 1 to 32,000. The default is 300.
    pub univmax: u16,
    /// What the perimeter does. By default it repels.
    pub edge: Edge,
    /// Which rules apply at the galaxy's edge.
    pub rules: Rules,
    /// Decides what each sector holds, and where ships are placed at random. The default is 1.
    pub seed: u64,
    /// One sector in this many may hold bodies; 0 for an empty galaxy. The default is 3.
    pub planet_odds: u32,
    /// One body in this many is a wormhole; 0 for none. The default is 6.
    pub wormhole_odds: u32,
    /// The most bodies in a sector: 1 to 9. The default is 4.
    pub max_bodies: u8,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            univmax: 300,
            edge: Edge::Repels,
            rules: Rules::Next,
            seed: 1,
            planet_odds: 3,
            wormhole_odds: 6,
            max_bodies: 4,
        }
    }
}

/// The validated settings, and what is derived from them. No order changes these.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Base {
    pub(crate) settings: Settings,
    pub(crate) perimeter: Perimeter,
    /// The hash of the settings' fingerprint.
    pub(crate) digest: StateHash,
}

impl Base {
    pub(crate) fn new(settings: Settings) -> Result<Self, Refusal> {
        Refusal::unless_within("max_bodies", settings.max_bodies, &Settings::BODY_COUNTS)?;
        let perimeter = Perimeter::new(settings.univmax, settings.edge, settings.rules)?;
        Ok(Self { settings, perimeter, digest: settings.fingerprint().digest() })
    }
}

impl Settings {
    pub(crate) const BODY_COUNTS: RangeInclusive<u8> = 1..=9;

    /// Each setting is a part of its own, so that a refused store names the one that changed.
    pub(crate) fn fingerprint(self) -> Fingerprint {
        let Self { univmax, edge, rules, seed, planet_odds, wormhole_odds, max_bodies } = self;
        Fingerprint::default()
            .with("univmax", &univmax.to_le_bytes())
            .with("wrap", &[edge as u8])
            .with("rules", &[rules as u8])
            .with("seed", &seed.to_le_bytes())
            .with("planet_odds", &planet_odds.to_le_bytes())
            .with("wormhole_odds", &wormhole_odds.to_le_bytes())
            .with("max_bodies", &[max_bodies])
    }
}
