//! The rules that a turn-based strategy game adds: wrapping, edges, turns and straight routes.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::coord::Hex;

/// Which sides of the map are joined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Wrap {
    /// None are.
    #[default]
    None,
    /// East is joined to west.
    X,
}

/// Which of several equally good routes is taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Ties {
    /// The one that, step by step from the start, takes the earliest
    /// [`Direction`](crate::Direction). On open ground it has one elbow.
    #[default]
    Direction,
    /// The one whose tiles lie nearest to the straight line, in sum.
    Straight,
}

/// Makes a tick a turn, and a vehicle's speed its points for one.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
#[non_exhaustive]
pub struct Turns {
    /// Whether a step onto a tile next to another faction's vehicle ends the turn.
    pub zone_of_control: bool,
}

impl Turns {
    /// The most points in a turn. A higher speed counts as this.
    pub const MAX_POINTS: u32 = 1_000_000;

    /// Turns with or without zones of control.
    pub const fn new(zone_of_control: bool) -> Self {
        Self { zone_of_control }
    }
}

/// Something that lies between two tiles, such as a river, a cliff or a wall.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Edge {
    /// Its name.
    pub name: String,
    /// What crossing it adds to a step, up to 1,000,000; `None` if it is impassable.
    pub cost: Option<u32>,
    /// The pairs of neighbouring tiles that it lies between at the start.
    pub between: Vec<[Hex; 2]>,
    /// Its colour in pictures, as `0xRRGGBB`.
    #[serde(skip)]
    pub colour: Option<u32>,
}

impl Edge {
    /// A kind of edge that lies nowhere yet.
    pub fn new(name: impl Into<String>, cost: Option<u32>) -> Self {
        Self { name: name.into(), cost, between: Vec::new(), colour: None }
    }
}

/// A cost as a manifest writes it: a number, or `"impassable"`.
struct WrittenCost(Option<u32>);

impl<'de> Deserialize<'de> for WrittenCost {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(Self(None))
    }
}

impl de::Visitor<'_> for WrittenCost {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a cost from 1 to 1000000, or \"impassable\"")
    }

    fn visit_i64<E: de::Error>(self, cost: i64) -> Result<Self, E> {
        let refuse = |_| E::invalid_value(de::Unexpected::Signed(cost), &self);
        cost.try_into().map(|cost| Self(Some(cost))).map_err(refuse)
    }

    fn visit_u64<E: de::Error>(self, cost: u64) -> Result<Self, E> {
        self.visit_i64(cost.try_into().unwrap_or(i64::MAX))
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(Self(None))
    }

    fn visit_str<E: de::Error>(self, word: &str) -> Result<Self, E> {
        match word {
            "impassable" => Ok(Self(None)),
            _ => Err(E::invalid_value(de::Unexpected::Str(word), &self)),
        }
    }
}

pub(super) fn read_costs<'de, D: Deserializer<'de>>(
    input: D,
) -> Result<BTreeMap<String, Option<u32>>, D::Error> {
    let costs = BTreeMap::<String, WrittenCost>::deserialize(input)?;
    Ok(costs.into_iter().map(|(terrain, WrittenCost(cost))| (terrain, cost)).collect())
}
