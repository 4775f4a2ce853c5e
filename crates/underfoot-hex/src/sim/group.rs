//! One order for several vehicles, which settle on tiles of their own round the goal.

use std::collections::{BTreeMap, BTreeSet};

use underfoot_core::Outcome;

use super::journey::{Goal, Journey, RouteOptions};
use crate::board::Bitboard;
use crate::board::Obstacle;
use crate::coord::Hex;
use crate::refusal::Refusal;
use crate::route::{End, Mover, NoRoute, Planner, Scratch};
use crate::rules::{FactionId, VehicleId};
use crate::world::HexWorld;

const MAX_MEMBERS: u64 = 4096;

type Plan = Outcome<Journey, NoRoute>;

impl HexWorld {
    /// Sends vehicles to the free tiles nearest a goal, or all into a building, and gives their
    /// plans by id. The nearest vehicle gets the nearest tile. No plan allows for the others' moves.
    pub fn goto_group(
        &mut self,
        ids: &[VehicleId],
        goal: Goal,
        options: &RouteOptions,
        scratch: &mut Scratch,
    ) -> Result<Vec<(VehicleId, Plan)>, Refusal> {
        let ids = BTreeSet::from_iter(ids);
        Refusal::unless_within("ids", ids.len() as u64, 1, MAX_MEMBERS)?;
        let members =
            ids.into_iter().map(|&id| self.mobile(id).map(|(mover, from)| (id, mover, from)));
        let mut members = members.collect::<Result<Vec<_>, _>>()?;
        let avoid = Bitboard::group(options.avoid.iter().copied());
        let vacated = self.rules().turns.map(|_| self.vacated_by(&members));
        let planners = Planners {
            present: self.steered_planner(&avoid, options)?,
            vacated: vacated.as_ref().map(|it| it.steered_planner(&avoid, options)).transpose()?,
            // How far from its goal a group of this size may stand on open ground.
            radius: (members.len() as u32 / 3).isqrt() + 1,
        };
        let mut plans = Vec::new();
        if let Goal::Tile(tile) = goal {
            members.sort_by_key(|&(id, _, from)| (self.geometry().distance(from, tile), id));
            let mut muster = Muster {
                planners,
                goal: tile,
                options,
                size: members.len(),
                claimed: BTreeSet::new(),
                slots: BTreeMap::new(),
            };
            for (id, mover, from) in &members {
                plans.push((*id, muster.plan(*from, mover, scratch)?));
            }
            plans.sort_by_key(|(id, _)| *id);
        } else {
            for (id, mover, from) in &members {
                plans.push((*id, planners.journey(*from, goal, mover, options, scratch)?));
            }
        }
        plans.iter().try_for_each(|(id, plan)| self.set_off(*id, goal, plan))?;
        Ok(plans)
    }

    /// A copy to plan in, from which the members are gone.
    fn vacated_by(&self, members: &[(VehicleId, Mover, Hex)]) -> Self {
        let mut world = self.clone();
        for &(id, _, tile) in members {
            world.state.vehicles.remove(id);
            world.lift_vehicle(tile);
        }
        world
    }
}

/// With turns, a member may be walled in by the others, which are about to leave.
#[derive(Clone, Copy)]
struct Planners<'a> {
    present: Planner<'a>,
    /// Plans as if the members were gone. Only a world with turns needs it.
    vacated: Option<Planner<'a>>,
    /// A partial route that ends this near its goal has reached the group.
    radius: u32,
}

impl Planners<'_> {
    /// A journey among the other members or, if that does not get near the goal, without them.
    fn journey(
        &self,
        from: Hex,
        goal: Goal,
        mover: &Mover,
        options: &RouteOptions,
        scratch: &mut Scratch,
    ) -> Result<Plan, Refusal> {
        let plan = self.present.journey(from, goal, mover, options, scratch)?;
        let gets_near = match (&plan, goal) {
            (Outcome::Found(_), _) => true,
            (Outcome::Partial(journey), Goal::Tile(tile)) => {
                self.is_near(end_of(journey, from), tile)
            }
            _ => false,
        };
        match self.vacated {
            Some(vacated) if !gets_near => vacated.journey(from, goal, mover, options, scratch),
            _ => Ok(plan),
        }
    }

    fn is_near(&self, tile: Hex, goal: Hex) -> bool {
        self.present.world.geometry().distance(tile, goal) <= self.radius
    }
}

fn end_of(journey: &Journey, from: Hex) -> Hex {
    journey.route.waypoints.last().copied().unwrap_or(from)
}

/// Shares out the tiles round a goal.
struct Muster<'a> {
    planners: Planners<'a>,
    goal: Hex,
    options: &'a RouteOptions,
    size: usize,
    claimed: BTreeSet<Hex>,
    /// For each kind of mover and each centre, the empty tiles that are fewest steps from it. The
    /// nearest is last.
    slots: BTreeMap<(Option<FactionId>, Option<u16>, Hex), Vec<Hex>>,
}

impl Muster<'_> {
    fn plan(&mut self, from: Hex, mover: &Mover, scratch: &mut Scratch) -> Result<Plan, Refusal> {
        let planners = self.planners;
        // A goal that a vehicle stands on is still a place to gather round.
        let is_taken = planners.present.obstacle(self.goal, mover) == Some(Obstacle::Vehicle);
        let closest = self.options.closest || is_taken;
        let alone =
            RouteOptions { closest, within: self.options.within, ..RouteOptions::default() };
        let mut plan = planners.journey(from, Goal::Tile(self.goal), mover, &alone, scratch)?;
        let (Outcome::Found(journey) | Outcome::Partial(journey)) = &plan else { return Ok(plan) };
        let (end, mut shortfall) = (end_of(journey, from), journey.shortfall);
        if is_taken && planners.is_near(end, self.goal) {
            shortfall = None;
        } else if let Some(why) = shortfall.filter(|_| !self.options.closest) {
            return Ok(Outcome::Unreachable(why));
        }
        let is_shared = end != from && planners.present.obstacles.has_vehicle(end);
        if is_shared || !self.claimed.insert(end) {
            let Some(slot) = self.take_slot(end, mover) else {
                return Ok(Outcome::Unreachable(NoRoute::Blocked {
                    end: End::Goal,
                    by: Obstacle::Vehicle,
                }));
            };
            plan = planners.journey(
                from,
                Goal::Tile(slot),
                mover,
                &RouteOptions::default().closest(),
                scratch,
            )?;
        }
        Ok(match plan {
            Outcome::Found(journey) | Outcome::Partial(journey) => journey.falling_short(shortfall),
            Outcome::Unreachable(why) => Outcome::Unreachable(why),
        })
    }

    fn take_slot(&mut self, centre: Hex, mover: &Mover) -> Option<Hex> {
        let (planner, size) = (self.planners.present, self.size);
        let slots = self.slots.entry((mover.faction, mover.kind, centre)).or_insert_with(|| {
            let empty = planner
                .spread(centre, mover.clone())
                .filter(|&tile| !planner.obstacles.has_vehicle(tile));
            let mut slots: Vec<_> = empty.take(size).collect();
            slots.reverse();
            slots
        });
        std::iter::from_fn(|| slots.pop()).find(|&tile| self.claimed.insert(tile))
    }
}
