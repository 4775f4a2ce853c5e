//! Names for places, in a world whose own parameters take only numbers.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::error::CallError;
use super::params::to_json;
use crate::text::did_you_mean;

/// Places by name.
pub type NamedPlaces = BTreeMap<String, [i32; 2]>;

/// The parameters that hold a place or a list of places.
const PLACE_PARAMS: [&str; 10] =
    ["at", "avoid", "between", "centre", "from", "goals", "near", "path", "tiles", "to"];

/// A call's parameters, with each name of a place replaced by that place.
pub(crate) fn resolve_names<'a>(
    places: Option<&NamedPlaces>,
    params: Cow<'a, RawValue>,
) -> Result<Cow<'a, RawValue>, CallError> {
    let Some(places) = places.filter(|places| !places.is_empty()) else { return Ok(params) };
    // Parameters that are not sound are left for the method to refuse.
    let members: BTreeMap<String, &RawValue> =
        serde_json::from_str(params.get()).unwrap_or_default();
    let has_name =
        |key: &str, value: &RawValue| PLACE_PARAMS.contains(&key) && value.get().contains('"');
    if !members.iter().any(|(key, value)| has_name(key, value)) {
        return Ok(params);
    }
    let mut resolved = BTreeMap::new();
    for (key, &value) in &members {
        let resolve = |value| resolve_one(places, key, value);
        let value = match serde_json::from_str::<Vec<&RawValue>>(value.get()) {
            _ if !has_name(key, value) => Cow::Borrowed(value),
            Ok(list) => {
                Cow::Owned(to_json(&list.into_iter().map(resolve).collect::<Result<Vec<_>, _>>()?)?)
            }
            Err(_) => resolve(value)?,
        };
        resolved.insert(key, value);
    }
    to_json(&resolved).map(Cow::Owned)
}

fn resolve_one<'a>(
    places: &NamedPlaces,
    key: &str,
    value: &'a RawValue,
) -> Result<Cow<'a, RawValue>, CallError> {
    let Ok(name) = serde_json::from_str::<String>(value.get()) else {
        return Ok(Cow::Borrowed(value));
    };
    let place = places.get(&name).ok_or_else(|| {
        let hint = did_you_mean(&name, places.keys());
        let hint = hint.as_deref().unwrap_or("`getworld` lists the `places`");
        CallError::invalid(key, format_args!("there is no place `{name:.80}`; {hint}"))
    })?;
    to_json(place).map(Cow::Owned)
}
