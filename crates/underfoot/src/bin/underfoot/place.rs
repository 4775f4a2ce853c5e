//! Places as people type them: `x,y` or `x,y,z`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_json::Number;

/// The numbers keep their form, since a world of cells takes `3` but not `3.0`.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Place(Vec<Number>);

impl Place {
    pub(crate) fn coordinates(&self) -> Vec<f64> {
        self.0.iter().filter_map(Number::as_f64).collect()
    }
}

impl FromStr for Place {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |part: &str| match part.parse::<i64>() {
            Ok(whole) => Some(whole.into()),
            Err(_) => Number::from_f64(part.parse().ok()?),
        };
        let numbers: Option<Vec<_>> = text.split(',').map(|part| number(part.trim())).collect();
        numbers
            .filter(|numbers| matches!(numbers.len(), 2 | 3))
            .map(Self)
            .ok_or_else(|| format!("`{text}` is not a place: write x,y or x,y,z in finite numbers"))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numbers: Vec<_> = self.0.iter().map(ToString::to_string).collect();
        f.write_str(&numbers.join(","))
    }
}
