//! The rules of movement written plainly over hash maps, with the obstacles rebuilt in each block.

use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::BuildHasher;

use underfoot_core::Simulation;
use underfoot_hex::{Hex, HexWorld};

use crate::flat::FlatMap;

struct Character {
    position: Hex,
    speed: u32,
    waypoints: VecDeque<Hex>,
    points: u32,
    blocked: u32,
}

pub(crate) struct PlainWorld<'a, S> {
    world: &'a HexWorld,
    /// Terrain and zones only.
    map: &'a FlatMap,
    characters: HashMap<u64, Character, S>,
}

impl<'a, S: BuildHasher + Default> PlainWorld<'a, S> {
    pub(crate) fn new(world: &'a HexWorld, map: &'a FlatMap) -> Self {
        let characters = world.agents().map(|vehicle| {
            let waypoints = vehicle.trip.unwrap_or_default().waypoints.into();
            let position = vehicle.position.unwrap_or_default();
            (
                vehicle.id,
                Character { position, speed: vehicle.speed, waypoints, points: 0, blocked: 0 },
            )
        });
        Self { world, map, characters: characters.collect() }
    }

    pub(crate) fn agrees_with(&self, world: &HexWorld) -> bool {
        world.positions().all(|(id, tile, _)| self.characters[&id].position == tile)
    }

    pub(crate) fn step(&mut self) {
        let rules = self.world.rules();
        let built: HashSet<Hex, S> =
            self.world.buildings().flat_map(|(_, building)| rules.footprint(building)).collect();
        let mut vehicles = HashMap::<Hex, u32, S>::default();
        self.characters
            .values()
            .for_each(|character| *vehicles.entry(character.position).or_default() += 1);

        let mut moving: Vec<_> = self
            .characters
            .iter_mut()
            .filter(|(_, character)| !character.waypoints.is_empty())
            .collect();
        moving.sort_unstable_by_key(|(id, _)| **id);
        for (_, character) in moving {
            if let Some(others @ 1..) = vehicles.remove(&character.position).map(|count| count - 1)
            {
                vehicles.insert(character.position, others);
            }
            character.drive(rules.blocked_retries, |tile| {
                let cost = self.map.cost(tile).filter(|_| !built.contains(&tile))?;
                Some(if vehicles.contains_key(&tile) { cost * rules.crowd_factor } else { cost })
            });
            *vehicles.entry(character.position).or_default() += 1;
        }
    }
}

impl Character {
    fn drive(&mut self, retries: u32, cost: impl Fn(Hex) -> Option<u32>) {
        self.points += self.speed;
        while let Some(&waypoint) = self.waypoints.front() {
            if waypoint == self.position {
                self.waypoints.pop_front();
                continue;
            }
            let Some((direction, _)) = self.position.line_to(waypoint) else { break };
            let Some(cost) = cost(self.position.step(direction)) else {
                (self.points, self.blocked) = (0, self.blocked + 1);
                if self.blocked > retries {
                    break;
                }
                return;
            };
            self.blocked = 0;
            if self.points < cost {
                return;
            }
            (self.position, self.points) = (self.position.step(direction), self.points - cost);
        }
        self.waypoints.clear();
    }
}
