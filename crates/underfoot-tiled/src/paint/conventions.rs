//! The ways in which Tiled's users commonly say what blocks a cell, or slows a unit in it.

use super::{Ground, Statement};
use crate::model::{Label, folded};
use crate::syntax::finite;

/// Properties that block when true.
const BLOCKING: [&str; 14] = [
    "collides",
    "collide",
    "collision",
    "collidable",
    "collider",
    "solid",
    "blocked",
    "blocking",
    "blocks",
    "block",
    "obstacle",
    "wall",
    "impassable",
    "unwalkable",
];
/// Properties that block when false.
const PASSING: [&str; 4] = ["walkable", "passable", "traversable", "navigable"];
/// Properties that say how many times as much a cell costs as open ground.
const COSTS: [&str; 5] = ["cost", "movecost", "movementcost", "walkcost", "travelcost"];

impl Statement {
    fn by_convention(ground: Option<Ground>, convention: String) -> Self {
        Self { ground, convention: Some(convention) }
    }

    /// What a tile's collision shapes say.
    pub(super) fn of_shapes() -> Self {
        Self::by_convention(Some(Ground::Blocked), "tiles' collision shapes".to_owned())
    }

    /// What some properties say. One that blocks comes first, and then a cost.
    pub(super) fn of_properties(label: &Label) -> Option<Self> {
        let flags = |names: &'static [&str], wanted: bool| {
            let is_wanted =
                move |name: &&str| property(label, name).and_then(truth) == Some(wanted);
            names.iter().copied().filter(is_wanted)
        };
        let cost = |name| Some((name, Some(ground_costing(property(label, name)?)?)));
        let blocking = flags(&BLOCKING, true).chain(flags(&PASSING, false));
        let mut said = blocking
            .map(|name| (name, Some(Ground::Blocked)))
            .chain(COSTS.into_iter().filter_map(cost))
            .chain(flags(&PASSING, true).map(|name| (name, Some(Ground::Open))))
            // Authors set `collides` on a whole tileset at once, and then tick some. So a false one
            // is on roofs and flowers too, and must not open the wall below them.
            .chain(flags(&BLOCKING, false).map(|name| (name, None)));
        let (name, ground) = said.next()?;
        Some(Self::by_convention(ground, format!("the property `{name}`")))
    }

    /// What the class of a tile or an object says.
    pub(super) fn of_class(label: &Label) -> Option<Self> {
        let class = &label.class;
        (means_collision(class) || means_obstacle(class))
            .then(|| Self::by_convention(Some(Ground::Blocked), format!("the class `{class:.80}`")))
    }

    /// What the name or the class of a layer says.
    pub(super) fn of_layer_name(label: &Label) -> Option<Self> {
        let blocks = is_collision_layer(label)
            || [&label.name, &label.class].map(|it| means_obstacle(it)) != [false; 2];
        let convention = || format!("the layer `{:.80}`", label.name);
        blocks.then(|| Self::by_convention(Some(Ground::Blocked), convention()))
    }
}

/// Whether a layer is there only to block, so that it does not matter what it is painted with.
pub(super) fn is_collision_layer(label: &Label) -> bool {
    means_collision(&label.name) || means_collision(&label.class)
}

fn means_collision(name: &str) -> bool {
    let name = folded(name);
    let is_denied =
        |before: &str| ["no", "non", "not", "without"].iter().any(|it| before.ends_with(it));
    let named = ["collision", "collid"].into_iter().find_map(|word| name.split_once(word));
    named.is_some_and(|(before, _)| !is_denied(before))
        || ["blocked", "blocking", "impassable", "unwalkable"].contains(&name.as_str())
}

fn means_obstacle(name: &str) -> bool {
    let name = folded(name);
    ["wall", "obstacle", "solid"].contains(&name.strip_suffix('s').unwrap_or(&name))
}

/// A property, also where it is called `isSolid` for `solid`.
fn property<'a>(label: &'a Label, name: &str) -> Option<&'a str> {
    let properties = &label.properties;
    if properties.is_empty() {
        return None;
    }
    properties.get(name).or_else(|| properties.get(&format!("is{name}"))).map(String::as_str)
}

/// Before Tiled 0.16 every property was a string, and many still are.
pub(super) fn truth(value: &str) -> Option<bool> {
    let is_among = |words: [&str; 3]| words.iter().any(|word| value.eq_ignore_ascii_case(word));
    (is_among(["true", "yes", "1"]).then_some(true))
        .or(is_among(["false", "no", "0"]).then_some(false))
}

/// A new number in Tiled is 0 until somebody sets it, so 0 says nothing.
fn ground_costing(value: &str) -> Option<Ground> {
    let cost = finite(value).filter(|&cost| cost != 0.0)?;
    Some(match (cost * 1000.0).round() as u32 {
        _ if cost < 0.0 => Ground::Blocked,
        1000 => Ground::Open,
        thousandths => Ground::Costing { thousandths: thousandths.max(1) },
    })
}
