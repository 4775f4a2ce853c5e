//! Locomotion profiles: how a creature moves, and what its routes cost.
//!
//! A new field goes in [`Profile`], with its limits in `validate` and its reader in
//! `formats/profiles/draft.rs`.

mod class;
pub(crate) mod constants;
mod custom_class;
mod parts;
pub(crate) mod physics;
pub(crate) mod registry;
mod validate;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use underfoot_crowd::{Avoidance, FlockWeights};

pub use class::{Class, Malus, PathType};
use constants::{
    NODE_BUDGETS, ROUNDING_ALLOWANCE, STANDARD_DROP, STANDARD_GRAVITY, STANDARD_JUMP, STANDARD_STEP,
};
pub use custom_class::{CustomClass, Movement};
pub use parts::{
    BodySize, DigProfile, DropMalus, Fit, GapJump, KnockbackSettings, SearchSettings, Speeds,
    SurfaceMalus,
};

/// How a creature moves, and what its routes cost.
///
/// ```
/// use underfoot_voxel::{Class, Malus, PathType, Profile};
///
/// let mut cat = Profile::new("pets:cat", Class::WalkerSmall);
/// cat.speed.walk = 5.0;
/// cat.malus.insert(PathType::Water, Malus::Cost(40));
/// assert_eq!(cat.gap(), 2);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(clippy::struct_excessive_bools, reason = "the abilities are independent")]
pub struct Profile {
    /// Its key: `mod:name`.
    pub id: String,
    /// Its way of moving, and the body that its routes are planned for unless `fit` says otherwise.
    pub class: Class,
    /// What its mod calls its class, if that is a custom one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub class_id: Option<String>,
    /// Its own body, which must fit in the class's.
    pub body: BodySize,
    /// Which of the two its routes are planned for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fit: Fit,
    /// How fast it goes.
    pub speed: Speeds,
    /// The highest ledge that it walks up, in metres.
    pub step: f64,
    /// The apex of its jump, in metres.
    pub jump: f64,
    /// The deepest drop that a route takes, in blocks.
    pub max_drop: u8,
    /// The widest gap that a route leaps.
    pub gap_jump: GapJump,
    /// Whether a leap may also follow a diagonal, and land up to `jump` higher or `max_drop` lower.
    #[serde(default, skip_serializing_if = "is_default")]
    pub parkour: bool,
    /// The deepest drop into water that a route takes, in blocks, if that is over `max_drop`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub max_dive: u8,
    /// Its fastest turn. Above 0.
    pub turn_rate_deg_per_s: f64,
    /// How far from its goal it starts to slow, in metres.
    pub arrive_radius: f64,
    /// Whether it can move one way while it faces another.
    pub strafe: bool,
    /// Whether routes may swim. True for a swimmer.
    pub can_swim: bool,
    /// True for a flyer, and for no other class.
    pub can_fly: bool,
    /// Whether routes may use ladders and vines.
    pub can_climb: bool,
    /// Whether routes may open doors, gates and trapdoors.
    pub can_open_doors: bool,
    /// Whether routes may tunnel, and through what.
    pub dig: Option<DigProfile>,
    /// Costs by type of cell, in place of [the class's](Class::default_malus).
    pub malus: BTreeMap<PathType, Malus>,
    /// The cost of drops.
    pub drop_malus: DropMalus,
    /// Costs by the block underfoot. Of two entries for one block, the later counts.
    pub surface_malus: Vec<SurfaceMalus>,
    /// The limits of one search.
    pub search: SearchSettings,
    /// How it keeps clear of others.
    pub avoidance: Avoidance,
    /// Used if `avoidance` is [`Avoidance::Flock`].
    pub flock: FlockWeights,
    /// What being knocked does to it.
    pub knockback: KnockbackSettings,
}

impl Profile {
    /// A plain creature of a class: a body that suits it, a walk of 3 m/s, and every default.
    pub fn new(id: impl Into<String>, class: Class) -> Self {
        let (width, height) = match class {
            Class::WalkerSmall | Class::Swimmer => (0.6, 0.6),
            Class::Walker | Class::Flyer => (0.6, 1.8),
            Class::WalkerLarge => (1.4, 2.7),
            Class::Custom(_) => (f64::from(class.width()) - 0.4, f64::from(class.height()) - 0.2),
        };
        Self {
            id: id.into(),
            class,
            class_id: None,
            body: BodySize { width, height },
            fit: Fit::Class,
            speed: Speeds { walk: 3.0, sprint: 0.0, swim: 0.0, climb: 0.0 },
            step: 0.5,
            jump: 1.1,
            max_drop: STANDARD_DROP,
            gap_jump: GapJump::Auto,
            parkour: false,
            max_dive: 0,
            turn_rate_deg_per_s: 360.0,
            arrive_radius: 1.0,
            strafe: false,
            can_swim: true,
            can_fly: class.flies(),
            can_climb: false,
            can_open_doors: false,
            dig: None,
            malus: BTreeMap::new(),
            drop_malus: DropMalus { free_blocks: 3, per_block: 12 },
            surface_malus: Vec::new(),
            search: SearchSettings { follow_range: 32, max_nodes: None },
            avoidance: Avoidance::Separation,
            flock: FlockWeights::default(),
            knockback: KnockbackSettings { lock_ticks: 8 },
        }
    }

    /// The widest gap that its routes leap, in blocks.
    pub fn gap(&self) -> u8 {
        self.gap_under(STANDARD_GRAVITY)
    }

    fn gap_under(&self, gravity: f64) -> u8 {
        if !self.class.can_climb_and_leap() || self.jump_sixteenths() == 0 {
            return 0;
        }
        match self.gap_jump {
            GapJump::Blocks(blocks) => blocks,
            GapJump::Auto => {
                let airtime = 2.0 * (2.0 * gravity * self.jump).sqrt() / gravity;
                (self.speed.walk * airtime - 0.5) as u8
            }
        }
    }

    /// How many cells one limited search may expand.
    pub fn max_nodes(&self) -> u32 {
        let wanted = self.search.max_nodes.unwrap_or(u32::from(self.search.follow_range) * 16);
        wanted.clamp(*NODE_BUDGETS.start(), *NODE_BUDGETS.end())
    }

    /// Whether it is neither stricter nor looser than its class, so that reachability is a look-up.
    pub fn is_standard(&self) -> bool {
        self.strictness().is_empty() && !self.is_looser()
    }

    /// What it pays to enter a type of cell.
    pub fn malus_of(&self, path_type: PathType) -> Malus {
        let own = self.malus.get(&path_type).filter(|_| path_type.fits());
        own.copied().unwrap_or(self.class.default_malus(path_type))
    }

    /// The highest ledge that its routes walk up, in sixteenths of a block.
    pub(crate) fn step_sixteenths(&self) -> i32 {
        sixteenths(self.step)
    }

    /// The highest ledge that its routes jump up, in sixteenths of a block.
    pub(crate) fn jump_sixteenths(&self) -> i32 {
        sixteenths(self.jump)
    }

    /// Each way in which it refuses what its class allows, as a phrase.
    pub(crate) fn strictness(&self) -> Vec<String> {
        let limits = [
            (self.step_sixteenths() < STANDARD_STEP, "`step` is under 0.5"),
            (self.jump_sixteenths() < STANDARD_JUMP, "`jump` is under 1.0625"),
            (self.max_drop < STANDARD_DROP, "`max_drop` is under 3"),
            (!self.can_swim, "it cannot swim"),
        ];
        let limits = limits.into_iter().filter(|&(holds, _)| holds && self.class.walks());
        let closed = self.overridden_types().filter(|&kind| self.malus_of(kind).cost().is_none());
        limits
            .map(|(_, phrase)| phrase.to_owned())
            .chain(closed.map(|kind| format!("`{kind}` is impassable")))
            .collect()
    }

    /// Whether it can go where its class cannot.
    pub(crate) fn is_looser(&self) -> bool {
        let exceeds_walkers = self.step_sixteenths() > STANDARD_STEP
            || self.jump_sixteenths() > STANDARD_JUMP
            || self.max_drop > STANDARD_DROP;
        (exceeds_walkers && self.class.walks())
            || self.dig.is_some()
            || self.fit == Fit::Body
            || self.parkour
            || self.max_dive > 0
            || self.overridden_types().any(|kind| self.malus_of(kind).cost().is_some())
    }

    /// The types that are passable to it or to its class, but not to both.
    fn overridden_types(&self) -> impl Iterator<Item = PathType> {
        self.malus.keys().copied().filter(|&kind| {
            self.malus_of(kind).cost().is_some() != self.class.default_malus(kind).cost().is_some()
        })
    }
}

/// Stores and hashes leave out a field that a profile does not use.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Whole sixteenths in a length, up to more than any world is high.
fn sixteenths(metres: f64) -> i32 {
    ((16.0 * metres + ROUNDING_ALLOWANCE) as i32).clamp(0, 1 << 20)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn walker(change: impl FnOnce(&mut Profile)) -> Profile {
        let mut profile = Profile::new("test:walker", Class::Walker);
        change(&mut profile);
        profile
    }

    #[test]
    fn a_plain_profile_of_every_class_is_standard() {
        assert!(Class::ALL.iter().all(|&class| Profile::new("a:b", class).is_standard()));
    }

    #[test]
    fn the_automatic_gap_grows_with_the_walk() {
        let gaps = [2.8, 2.9, 5.0, 7.0].map(|walk| walker(|it| it.speed.walk = walk).gap());
        assert_eq!(gaps, [0, 1, 2, 3]);
    }

    #[test]
    fn no_gap_is_leapt_without_a_jump_or_by_a_large_body() {
        let leaper = walker(|it| it.gap_jump = GapJump::Blocks(2));
        assert_eq!(Profile { jump: 0.05, ..leaper.clone() }.gap(), 0);
        assert_eq!(Profile { class: Class::WalkerLarge, ..leaper }.gap(), 0);
    }

    #[test]
    fn costs_keep_a_profile_standard_but_opening_or_closing_a_type_does_not() {
        let with = |kind, malus| walker(|it| it.malus = [(kind, malus)].into());
        assert!(with(PathType::Water, Malus::Cost(900)).is_standard());
        assert!(with(PathType::Blocked, Malus::Cost(0)).is_standard());
        assert!(with(PathType::DamageFire, Malus::Cost(9)).is_looser());
        let dry = with(PathType::Water, Malus::Impassable);
        assert_eq!(dry.strictness(), ["`Water` is impassable"]);
    }

    #[test]
    fn digging_time_is_rounded_up_but_not_for_a_float_error() {
        let dig = DigProfile::new(2.0, 0.1);
        let ticks = [0.0, 0.2, 1.5, 2.5, -1.0].map(|hardness| dig.ticks(hardness));
        assert_eq!(ticks, [Some(0), Some(1), Some(3), None, None]);
    }
}
