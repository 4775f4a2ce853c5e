//! What `check` says of a map.

use std::collections::BTreeMap;

use underfoot_core::kind::CONVENTIONS;
use underfoot_core::{Diagnostic, Location};

use crate::model::Map;
use crate::tiled_map::{TiledMap, named_points};

/// The most ids that a message lists. Its `tiles` has them all.
const IDS_SHOWN: usize = 24;

impl TiledMap {
    pub(crate) fn notes(&self) -> Vec<Diagnostic> {
        let conventions: Vec<_> = self.painting.conventions.iter().cloned().collect();
        let mut findings = self.painting.unused_marks.clone();
        if !conventions.is_empty() && !self.has_manifest {
            let message = format!("terrain is taken from {}", conventions.join(", "));
            let remedy = "if that is wrong, mark the terrains in a manifest; `underfoot init MAP` \
                          writes one";
            let finding = self.warning(CONVENTIONS, message).remedy(remedy.to_owned());
            findings.push(finding.detail("conventions", conventions));
        }
        let undescribed = by_tileset(&self.map, self.painting.undescribed.iter().copied());
        findings.extend(undescribed.into_iter().map(|(set, tiles)| self.undescribed(set, tiles)));
        findings.extend(self.repeated_points());
        findings
    }

    fn warning(&self, class: &'static str, message: String) -> Diagnostic {
        Diagnostic::warning(class, message).located(Location::file(&self.map.path))
    }

    fn undescribed(&self, set: usize, tiles: Vec<u32>) -> Diagnostic {
        let mut ids: Vec<_> = tiles.iter().take(IDS_SHOWN).map(ToString::to_string).collect();
        if tiles.len() > IDS_SHOWN {
            ids.push(format!("and {} more", tiles.len() - IDS_SHOWN));
        }
        let (name, ids) = (&self.map.tilesets.all[set].name, ids.join(", "));
        let message =
            format!("nothing describes these tiles of `{name:.80}`, so they block nothing: {ids}");
        let remedy =
            "give them a property such as `collides` or `cost`, or a terrain in a manifest";
        self.warning("undescribed_tiles", message).remedy(remedy.to_owned()).detail("tiles", tiles)
    }

    fn repeated_points(&self) -> impl Iterator<Item = Diagnostic> {
        let repeated = named_points(&self.map).filter(|&(name, cell)| self.places[name] != cell);
        repeated.map(|(name, cell)| {
            self.about_point("repeated_place", name, cell, "has an earlier one's name")
        })
    }

    /// For a world whose own `check` knows of no places. `is_passable` is asked of the entries of
    /// the painting's palette, by index.
    #[cfg(feature = "hex")]
    pub(crate) fn blocked_places(&self, is_passable: impl Fn(usize) -> bool) -> Vec<Diagnostic> {
        let blocked = self
            .places
            .iter()
            .filter(|(_, cell)| !self.ground_at(**cell).is_some_and(&is_passable));
        let fault = "is off the map or on impassable terrain";
        blocked.map(|(name, &cell)| self.about_point("place_blocked", name, cell, fault)).collect()
    }

    fn about_point(
        &self,
        class: &'static str,
        name: &str,
        [x, y]: [i32; 2],
        fault: &str,
    ) -> Diagnostic {
        self.warning(class, format!("the point `{name:.80}` at {x},{y} {fault}")).at([x, y])
    }
}

/// Global ids, by the index of their tileset.
pub(crate) fn by_tileset(
    map: &Map,
    ids: impl IntoIterator<Item = u32>,
) -> BTreeMap<usize, Vec<u32>> {
    let mut sets = BTreeMap::<_, Vec<_>>::new();
    ids.into_iter().for_each(|id| sets.entry(map.tilesets.resolve(id).set).or_default().push(id));
    sets
}
