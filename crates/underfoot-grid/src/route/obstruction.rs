//! Where a route is blocked, and by what.

use underfoot_core::Cause;

use super::answer::NoRoute;
use super::planner::Planner;
use super::scratch::Scratch;
use super::target::Target;
use crate::board::{Board, Breach, Obstacle, Square};
use crate::cell::Cell;
use crate::rules::Rules;

/// Why there is no route, with the place that blocks it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
#[non_exhaustive]
pub struct Obstruction {
    /// Why there is no route.
    pub reason: NoRoute,
    /// The cell that blocks it, and what is there. Where the ends are cut apart, it is the first
    /// obstacle on the route that breaks through the least, and a building if buildings alone are
    /// at fault.
    pub blocker: Option<(Cell, Obstacle)>,
}

impl Obstruction {
    /// The reason as one stable word, for programs.
    pub fn word(&self) -> &'static str {
        self.reason.word()
    }

    /// What is at fault, in the word that every world uses.
    pub fn cause(&self) -> Cause {
        self.reason.cause()
    }

    /// A sentence for people, with the names that the rules give.
    pub fn explain(&self, rules: &Rules) -> String {
        match self.blocker {
            Some((cell, by)) => format!("{}: {cell} is {}", self.reason, by.describe(rules)),
            None => self.reason.to_string(),
        }
    }
}

impl Obstacle {
    /// The words that follow "this cell is".
    pub(crate) fn describe(self, rules: &Rules) -> String {
        match self {
            Self::OffMap => "off the map".to_owned(),
            Self::Terrain(id) => {
                format!("`{}`", rules.terrains.get(id.index()).map_or("?", |it| &it.name))
            }
            Self::Building(id) => format!("under building {id}"),
            Self::Avoided => "to be avoided".to_owned(),
            Self::Unit(id) => format!("taken by unit {id}"),
        }
    }
}

impl Planner<'_> {
    /// Finds the place to blame for a search that has failed.
    pub(crate) fn obstruction(
        &self,
        from: Square,
        target: &Target,
        reason: NoRoute,
        scratch: &mut Scratch,
    ) -> Obstruction {
        let place = match reason {
            NoRoute::StartOffMap(_) | NoRoute::StartBlocked => Some(from),
            NoRoute::GoalOffMap(_) | NoRoute::GoalBlocked => target.nearest(from),
            NoRoute::NoBooking => None,
            NoRoute::Separated => {
                let seeds = target.seeds(&self.board);
                [Breach::Buildings, Breach::Everything]
                    .into_iter()
                    .skip(usize::from(!self.board.has_closed_squares()))
                    .find_map(|breach| first_breach(&self.board, breach, from, &seeds, scratch))
            }
        };
        let blocker = place.and_then(|place| self.board.obstacle(self.ground, place));
        Obstruction { reason, blocker: blocker.map(|(at, by)| (self.board.frame().cell(at), by)) }
    }
}

/// The first closed place that the cheapest route through some obstacles enters, or cuts the corner of.
fn first_breach(
    board: &Board,
    breach: Breach,
    from: Square,
    seeds: &[Square],
    scratch: &mut Scratch,
) -> Option<Square> {
    let breached = board.breaching(breach);
    let field = scratch.sweeper.search(&breached, seeds, from);
    let mut steps = field.descent(&breached, from).zip(field.descent(&breached, from).skip(1));
    let (here, there) = steps.find(|&(here, there)| board.step(here, there).is_none())?;
    let places = [there, Square::new(here.x, there.y), Square::new(there.x, here.y)];
    places.into_iter().find(|&place| !board.is_open(place))
}
