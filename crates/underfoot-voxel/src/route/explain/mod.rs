//! Why a goal is out of reach, and how near a creature can come.

mod alternatives;
mod limited;

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::navigation::navigator::Navigator;
use super::reach::Index;
use crate::cell::{Cell, SIXTEENTHS};
use crate::profile::{PathType, Profile};
use crate::rule::MoveAbilities;
use crate::terrain::Terrain;
pub use alternatives::Alternative;

/// One change to a profile that might open a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ability {
    /// Opening doors, gates and trapdoors.
    CanOpenDoors,
    /// Using ladders.
    CanClimb,
    /// Swimming.
    CanSwim,
    /// Jumping one block higher.
    Jump,
    /// Dropping any distance.
    MaxDrop,
    /// Leaping one more block of gap.
    GapJump,
    /// Entering every type of cell that the body fits in.
    Malus,
}

impl Ability {
    pub(crate) const ALL: [Self; 7] = [
        Self::CanOpenDoors,
        Self::CanClimb,
        Self::CanSwim,
        Self::Jump,
        Self::MaxDrop,
        Self::GapJump,
        Self::Malus,
    ];

    pub(crate) fn granted_to(self, abilities: &MoveAbilities) -> MoveAbilities {
        let (mut abilities, can_climb_and_leap) =
            (abilities.clone(), abilities.class.can_climb_and_leap());
        match self {
            Self::CanOpenDoors => abilities.opens_doors = true,
            Self::CanClimb => abilities.climbs |= can_climb_and_leap,
            Self::CanSwim => abilities.swims = true,
            Self::Jump if abilities.class.walks() => abilities.jump += SIXTEENTHS,
            Self::MaxDrop if abilities.class.walks() => abilities.max_drop = u8::MAX,
            Self::GapJump if can_climb_and_leap && abilities.jump > 0 => abilities.gap += 1,
            Self::Jump | Self::MaxDrop | Self::GapJump => {}
            Self::Malus => {
                for path_type in PathType::ALL.into_iter().filter(|it| it.fits()) {
                    abilities.malus[path_type as usize].get_or_insert(0);
                }
            }
        }
        abilities
    }
}

/// A phrase that names the field of the profile.
impl fmt::Display for Ability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::CanOpenDoors => "`can_open_doors`",
            Self::CanClimb => "`can_climb`",
            Self::CanSwim => "`can_swim`",
            Self::Jump => "a `jump` one block higher",
            Self::MaxDrop => "a deeper `max_drop`",
            Self::GapJump => "a `gap_jump` one block wider",
            Self::Malus => "a `malus` in place of `Impassable`",
        })
    }
}

/// More on why there is no route.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// Whether the goal is cut off, but the way back from it exists.
    pub one_way: bool,
    /// The changes that would each alone open a route to a goal that is cut off.
    pub needs: Vec<Ability>,
    /// The other ways of moving with which a limited search has found a route.
    pub alternatives: Vec<Alternative>,
    /// The cell that can be reached which is nearest the goal in a straight line. `None` if the
    /// creature cannot be at the start.
    pub nearest: Option<Cell>,
    /// Whether a search ran out of nodes. What it names is still true, but there may be a way back,
    /// another change that opens a route, or a nearer cell.
    pub incomplete: bool,
}

impl Navigator {
    /// Why a goal is out of reach. It searches once for each [`Ability`], with no limit, so its work
    /// may grow with the world. That of [`explain_limited`](Self::explain_limited) does not.
    pub fn explain(
        &mut self,
        terrain: &Terrain,
        profile: &Profile,
        from: Cell,
        to: Cell,
    ) -> Explanation {
        let explanation = self.explain_by_index(terrain, profile, from, to);
        self.with_alternatives(explanation, terrain, profile, [from, to])
    }

    fn explain_by_index(
        &mut self,
        terrain: &Terrain,
        profile: &Profile,
        from: Cell,
        to: Cell,
    ) -> Explanation {
        let abilities = MoveAbilities::new(profile);
        let mut cache = self.cache(terrain, &abilities);
        let Ok(start) = cache.start(from) else { return Explanation::default() };
        let goal = cache.rule.resolve(to);
        let index = cache.indexes.promote(&abilities.without_costs());
        let nearest = index.nearest(&mut cache.rule, start, goal, cache.interrupt);
        if nearest == goal || !cache.rule.admits(goal) {
            return Explanation { nearest: Some(nearest), ..Explanation::default() };
        }
        let one_way = cache.ends(goal, start).is_ok() && cache.connects(goal, start);
        let opens_route = |ability: &Ability| {
            let extended = ability.granted_to(&abilities);
            let rule = &mut cache.rule.for_abilities(&extended);
            extended != abilities && Index::default().connects(rule, start, goal, cache.interrupt)
        };
        let needs = Ability::ALL.into_iter().filter(opens_route).collect();
        Explanation { one_way, needs, nearest: Some(nearest), ..Explanation::default() }
    }

    /// A test of whether a node can be reached from a start, unless the creature cannot be there.
    pub(crate) fn reach_from<'a>(
        &'a mut self,
        terrain: &'a Terrain,
        abilities: &'a MoveAbilities,
        from: Cell,
    ) -> Option<impl FnMut(Cell) -> bool> {
        let mut cache = self.cache(terrain, abilities);
        let start = cache.start(from).ok()?;
        let index = cache.indexes.promote(&abilities.without_costs());
        Some(move |node| index.connects(&mut cache.rule, start, node, cache.interrupt))
    }
}
