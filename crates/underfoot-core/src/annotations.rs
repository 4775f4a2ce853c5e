//! What a map from an editor says beside its terrain. Outside the stable API.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde_json::value::RawValue;

use crate::api::{CallError, to_json};
use crate::diagnostic::Diagnostic;
use crate::text::did_you_mean;
use crate::world::Fingerprint;

/// The parameters that hold a place or a list of places, in any world that can have names for them.
const PLACE_PARAMS: [&str; 15] = [
    "at", "avoid", "between", "cells", "centre", "from", "goals", "near", "path", "places",
    "position", "starts", "tiles", "to", "waypoints",
];

/// Looks up the editor's tile ids in a cell, from the bottom layer up.
pub type TileLookup = Arc<dyn Fn([i32; 2]) -> Vec<u32> + Send + Sync>;

/// A map's named places and tiles, and how its terrain was made out.
#[derive(Clone)]
pub struct Annotations {
    /// Columns and rows by name. A call may give such a name for a place.
    pub places: BTreeMap<String, [i32; 2]>,
    /// For `inspect`.
    pub tiles: TileLookup,
    /// Each convention by which a terrain was assumed, in words.
    pub conventions: Vec<String>,
    /// For `check`.
    pub findings: Vec<Diagnostic>,
}

impl Annotations {
    /// Adds the places, since they change what a call does. Tiles do not: to repaint a map with
    /// the same terrain leaves its saved games valid.
    pub fn add_to(&self, fingerprint: Fingerprint) -> Fingerprint {
        if self.places.is_empty() {
            return fingerprint;
        }
        fingerprint.with("places", &serde_json::to_vec(&self.places).unwrap_or_default())
    }

    /// The place of a name, or why there is none.
    pub fn place(&self, name: &str) -> Result<[i32; 2], String> {
        self.places.get(name).copied().ok_or_else(|| {
            let hint = did_you_mean(name, self.places.keys().take(1000));
            let hint = hint.as_deref().unwrap_or("`getworld` lists the `places`");
            format!("the map has no point named `{name:.80}`; {hint}")
        })
    }

    /// A call's parameters, with each name of a place replaced by that place.
    pub(crate) fn resolve<'a>(
        annotations: Option<&Self>,
        params: Cow<'a, RawValue>,
    ) -> Result<Cow<'a, RawValue>, CallError> {
        let Some(annotations) = annotations else { return Ok(params) };
        // Parameters that are not sound are left for the method to refuse.
        let parsed = serde_json::from_str::<BTreeMap<String, &RawValue>>(params.get());
        let (mut members, mut has_names) = (BTreeMap::new(), false);
        for (key, value) in parsed.unwrap_or_default() {
            let mut value = Cow::Borrowed(value);
            if PLACE_PARAMS.contains(&key.as_str()) && value.get().contains('"') {
                has_names = true;
                let resolve = |item| annotations.resolve_one(&key, item);
                value = Cow::Owned(match serde_json::from_str::<Vec<&RawValue>>(value.get()) {
                    Ok(list) => to_json(&list.into_iter().map(resolve).collect::<Result<Vec<_>, _>>()?)?,
                    Err(_) => resolve(&value)?.into_owned(),
                });
            }
            members.insert(key, value);
        }
        if has_names { to_json(&members).map(Cow::Owned) } else { Ok(params) }
    }

    fn resolve_one<'a>(&self, key: &str, value: &'a RawValue) -> Result<Cow<'a, RawValue>, CallError> {
        let Ok(name) = serde_json::from_str::<String>(value.get()) else {
            return Ok(Cow::Borrowed(value));
        };
        let place = self.place(&name).map_err(|problem| CallError::invalid(key, problem))?;
        to_json(&place).map(Cow::Owned)
    }
}

impl fmt::Debug for Annotations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Annotations").field("places", &self.places).finish_non_exhaustive()
    }
}
