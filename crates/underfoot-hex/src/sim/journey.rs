//! Routes with their times.
//!
//! A vehicle gains its speed in points each tick, and keeps what it does not spend. So if nothing
//! blocks it, it reaches a tile once its total points cover the route's cost to that tile. In a
//! world with turns it keeps nothing, and the route itself says where each turn ends.

use serde::{Deserialize, Serialize};
use underfoot_core::{Cause, Outcome};

use crate::board::{Bitboard, ChunkedTiles, Obstacle, Pricer, Steering, StepPricer, Steps};
use crate::coord::{Disc, Hex};
use crate::refusal::Refusal;
use crate::route::{End, Mover, NoRoute, Planner, Route, Scratch};
use crate::rules::{BuildingId, FactionId, VehicleId};
use crate::world::HexWorld;

const OFF_MAP: NoRoute = NoRoute::Blocked { end: End::Goal, by: Obstacle::OffMap };

/// Where a journey ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Goal {
    /// On a tile.
    Tile(Hex),
    /// Inside a building, which is entered from the cheapest tile that is near enough.
    Building(BuildingId),
}

/// What else an order may ask of its route.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct RouteOptions {
    /// With no route to the goal, takes a partial one to the nearest tile that can be reached.
    pub closest: bool,
    /// Any tile within this many steps of a goal that is a tile will do.
    pub within: u32,
    /// Tiles to keep out of. A start that is among them may be left.
    pub avoid: Vec<Hex>,
    /// The name of an [overlay](HexWorld::set_overlay), whose costs steer the route.
    pub overlay: Option<String>,
}

impl RouteOptions {
    /// Sets [`closest`](field@Self::closest).
    #[must_use]
    pub fn closest(self) -> Self {
        Self { closest: true, ..self }
    }

    /// Sets [`within`](field@Self::within).
    #[must_use]
    pub fn within(self, steps: u32) -> Self {
        Self { within: steps, ..self }
    }

    /// Adds to [`avoid`](Self::avoid).
    #[must_use]
    pub fn avoiding(mut self, tiles: impl IntoIterator<Item = Hex>) -> Self {
        self.avoid.extend(tiles);
        self
    }

    /// Sets [`overlay`](field@Self::overlay).
    #[must_use]
    pub fn overlay(self, name: impl Into<String>) -> Self {
        Self { overlay: Some(name.into()), ..self }
    }
}

/// A route, and how long it takes if nothing else moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Journey {
    /// The route.
    pub route: Route,
    /// The ticks until the vehicle is at the route's end; `None` if its speed is 0.
    pub ticks: Option<u64>,
    /// Why a partial route does not reach its goal.
    pub shortfall: Option<NoRoute>,
    faction: Option<FactionId>,
    kind: Option<u16>,
    speed: u32,
}

impl Journey {
    /// The tile that the vehicle has reached after some ticks, in the world as it was planned in.
    pub fn position_after(&self, ticks: u64, world: &HexWorld) -> Hex {
        let start = self.route.waypoints.first().copied().unwrap_or_default();
        let board = world.vehicle_view(self.faction, self.kind);
        let points = ticks.saturating_mul(self.speed.into());
        match world.cells() {
            None => self.position_for(points, start, &mut StepPricer::new(&board, start)),
            Some(cells) if cells.turns.is_none() => {
                self.position_for(points, start, &mut Steps::new(board, cells, start))
            }
            Some(_) => {
                let turns = ticks.min(self.route.turns.len() as u64) as usize;
                self.route.turns[..turns].last().copied().unwrap_or(start)
            }
        }
    }

    fn position_for(&self, mut points: u64, start: Hex, pricer: &mut impl Pricer) -> Hex {
        let afford = |tile: &mut Hex, next| {
            let (direction, _) = pricer.line(*tile, next)?;
            points = points.checked_sub(pricer.step(*tile, direction)?.1.into())?;
            *tile = next;
            Some(next)
        };
        self.route.steps().scan(start, afford).last().unwrap_or(start)
    }

    /// It is partial if it has a shortfall.
    pub(crate) fn falling_short(self, shortfall: Option<NoRoute>) -> Outcome<Self, NoRoute> {
        match shortfall {
            Some(_) => Outcome::Partial(Self { shortfall, ..self }),
            None => Outcome::Found(Self { shortfall, ..self }),
        }
    }
}

impl HexWorld {
    /// The journey that [`Self::goto`] would start.
    pub fn plan(
        &self,
        id: VehicleId,
        goal: Goal,
        scratch: &mut Scratch,
    ) -> Result<Outcome<Journey, NoRoute>, Refusal> {
        self.plan_with(id, goal, &RouteOptions::default(), scratch)
    }

    /// The journey that [`Self::goto_with`] would start.
    pub fn plan_with(
        &self,
        id: VehicleId,
        goal: Goal,
        options: &RouteOptions,
        scratch: &mut Scratch,
    ) -> Result<Outcome<Journey, NoRoute>, Refusal> {
        let (mover, from) = self.mover_of(id)?;
        self.plan_for(&mover, from, goal, options, scratch)
    }

    /// The journey of a new vehicle of a profile, which is as for [`Self::spawn`].
    pub fn plan_from(
        &self,
        from: Hex,
        goal: Goal,
        profile: &str,
        scratch: &mut Scratch,
    ) -> Result<Outcome<Journey, NoRoute>, Refusal> {
        self.plan_for(&self.mover(profile)?, from, goal, &RouteOptions::default(), scratch)
    }

    /// The journey of any mover, such as one from [`Self::mover`].
    pub fn plan_for(
        &self,
        mover: &Mover,
        from: Hex,
        goal: Goal,
        options: &RouteOptions,
        scratch: &mut Scratch,
    ) -> Result<Outcome<Journey, NoRoute>, Refusal> {
        let avoid = Bitboard::group(options.avoid.iter().copied());
        self.steered_planner(&avoid, options)?.journey(from, goal, mover, options, scratch)
    }

    /// Sends a vehicle to a goal by the best route. If there is none, it goes on as before.
    pub fn goto(
        &mut self,
        id: VehicleId,
        goal: Goal,
        scratch: &mut Scratch,
    ) -> Result<Outcome<Journey, NoRoute>, Refusal> {
        self.goto_with(id, goal, &RouteOptions::default(), scratch)
    }

    /// As [`Self::goto`], with options. The vehicle sets off on a partial route too.
    pub fn goto_with(
        &mut self,
        id: VehicleId,
        goal: Goal,
        options: &RouteOptions,
        scratch: &mut Scratch,
    ) -> Result<Outcome<Journey, NoRoute>, Refusal> {
        let (mover, from) = self.mobile(id)?;
        let plan = self.plan_for(&mover, from, goal, options, scratch)?;
        self.set_off(id, goal, &plan).map(|()| plan)
    }

    /// As [`Self::mover_of`], for a vehicle that has a speed.
    pub(super) fn mobile(&self, id: VehicleId) -> Result<(Mover, Hex), Refusal> {
        if self.state.vehicle(id)?.speed == 0 {
            Err(Refusal::Immobile(id))
        } else {
            self.mover_of(id)
        }
    }

    /// `avoid` holds the options' tiles.
    pub(super) fn steered_planner<'a>(
        &'a self,
        avoid: &'a ChunkedTiles,
        options: &RouteOptions,
    ) -> Result<Planner<'a>, Refusal> {
        let overlay = options.overlay.as_deref().map(|name| self.overlay(name)).transpose()?;
        Ok(Planner { steering: Steering { avoid, overlay, pricing: None }, ..self.planner() })
    }

    pub(super) fn set_off(
        &mut self,
        id: VehicleId,
        goal: Goal,
        plan: &Outcome<Journey, NoRoute>,
    ) -> Result<(), Refusal> {
        let (Outcome::Found(journey) | Outcome::Partial(journey)) = plan else { return Ok(()) };
        self.follow(id, &journey.route.waypoints)?;
        self.state.vehicle_mut(id)?.entering = match (goal, journey.shortfall) {
            (Goal::Building(building), None) => Some(building),
            _ => None,
        };
        Ok(())
    }
}

impl Planner<'_> {
    /// Of the options, this reads `closest` and `within`. The planner's steering has the others.
    pub(super) fn journey(
        &self,
        from: Hex,
        goal: Goal,
        mover: &Mover,
        options: &RouteOptions,
        scratch: &mut Scratch,
    ) -> Result<Outcome<Journey, NoRoute>, Refusal> {
        let area = match goal {
            Goal::Tile(centre) => Disc { centre, radius: options.within },
            Goal::Building(building) => self.world.entrance(building, mover.faction)?,
        };
        let route = self.blaming_steering(|planner| match (goal, area.radius) {
            (Goal::Tile(to), 0) => planner.route_to_tile(from, to, mover, scratch),
            _ => planner.route_into(from, area, mover, scratch),
        });
        Ok(match route {
            Ok(route) => {
                // Entering takes a tick, even from where the vehicle stands.
                let least_ticks = u64::from(matches!(goal, Goal::Building(_)));
                let journey = self.timed(route, mover);
                Outcome::Found(Journey {
                    ticks: journey.ticks.map(|ticks| ticks.max(least_ticks)),
                    ..journey
                })
            }
            Err(why) => {
                let tries = options.closest
                    && why.cause() != Cause::Start
                    && self.world.terrain(from).is_some();
                match tries.then(|| self.closest(from, area.centre, mover, scratch)).flatten() {
                    Some(route) => self.timed(route, mover).falling_short(Some(why)),
                    None => Outcome::Unreachable(why),
                }
            }
        })
    }

    fn route_into(
        &self,
        from: Hex,
        area: Disc,
        mover: &Mover,
        scratch: &mut Scratch,
    ) -> Result<Route, NoRoute> {
        let (geometry, extent) = (self.world.geometry(), self.world.ground.extent());
        // If the start is in the area, the rest of it does not matter.
        let area =
            if geometry.contains(area, from) { Disc { centre: from, radius: 0 } } else { area };
        let tiles = Bitboard::cover(extent, area, geometry);
        if tiles.is_empty() { Err(OFF_MAP) } else { self.route_to_any(from, tiles, mover, scratch) }
    }

    pub(crate) fn timed(&self, mut route: Route, mover: &Mover) -> Journey {
        let speed = self.world.speed_of(mover);
        let ticks = if speed == 0 {
            route.turns.clear();
            None
        } else if self.world.rules().turns.is_some() {
            Some(route.turns.len() as u64)
        } else {
            let tolls = self
                .steering
                .overlay
                .map(|it| route.steps().map(|tile| u64::from(it.toll(tile))).sum());
            Some((route.cost - tolls.unwrap_or(0)).div_ceil(speed.into()))
        };
        Journey { route, ticks, shortfall: None, faction: mover.faction, kind: mover.kind, speed }
    }
}
