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
        let planner = self.steered_planner(&avoid, options)?;
        let mut plans = Vec::new();
        if let Goal::Tile(tile) = goal {
            members.sort_by_key(|&(id, _, from)| (self.geometry().distance(from, tile), id));
            let mut muster = Muster {
                planner,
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
                plans.push((*id, planner.journey(*from, goal, mover, options, scratch)?));
            }
        }
        plans.iter().try_for_each(|(id, plan)| self.set_off(*id, goal, plan))?;
        Ok(plans)
    }
}

/// Shares out the tiles round a goal.
struct Muster<'a> {
    planner: Planner<'a>,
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
        // A goal that a vehicle stands on is still a place to gather round.
        let is_taken = self.planner.obstacle(self.goal, mover) == Some(Obstacle::Vehicle);
        let closest = self.options.closest || is_taken;
        let alone =
            RouteOptions { closest, within: self.options.within, ..RouteOptions::default() };
        let mut plan = self.planner.journey(from, Goal::Tile(self.goal), mover, &alone, scratch)?;
        let (Outcome::Found(journey) | Outcome::Partial(journey)) = &plan else { return Ok(plan) };
        let end = journey.route.waypoints.last().copied().unwrap_or(from);
        let (mut shortfall, geometry) = (journey.shortfall, self.planner.world.geometry());
        if is_taken && geometry.distance(end, self.goal) <= self.reach() {
            shortfall = None;
        } else if let Some(why) = shortfall.filter(|_| !self.options.closest) {
            return Ok(Outcome::Unreachable(why));
        }
        let is_shared = end != from && self.planner.obstacles.has_vehicle(end);
        if is_shared || !self.claimed.insert(end) {
            let Some(slot) = self.take_slot(end, mover) else {
                return Ok(Outcome::Unreachable(NoRoute::Blocked {
                    end: End::Goal,
                    by: Obstacle::Vehicle,
                }));
            };
            plan = self.planner.journey(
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

    /// How far from its goal a group of this size may stand on open ground.
    fn reach(&self) -> u32 {
        (self.size as u32 / 3).isqrt() + 1
    }

    fn take_slot(&mut self, centre: Hex, mover: &Mover) -> Option<Hex> {
        let (planner, size) = (self.planner, self.size);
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
