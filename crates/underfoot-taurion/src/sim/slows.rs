//! Attacks that slow. Targets are chosen at the end of a block, and slowed at the start of the
//! next.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use underfoot_hex::{FactionId, Hex, HexWorld, Modifier, Place, VehicleId};

use super::random::BlockRandom;
use super::state::{Character, Target};
use crate::world::TaurionWorld;

/// Every character on the map and every building of a faction, sorted by row.
struct Combatants<'a> {
    world: &'a HexWorld,
    by_row: Vec<(Hex, Option<FactionId>, Target)>,
}

impl<'a> Combatants<'a> {
    fn new(world: &'a HexWorld) -> Self {
        let characters =
            world.positions().map(|(id, tile, faction)| (tile, faction, Target::Character(id)));
        let buildings = world.buildings().filter_map(|(id, building)| {
            let faction = world.rules().faction_named(building.faction.as_ref()?);
            Some((building.centre, faction, Target::Building(id)))
        });
        let mut by_row: Vec<_> = characters.chain(buildings).collect();
        by_row.sort_unstable_by_key(|(tile, ..)| tile.y);
        Self { world, by_row }
    }

    /// A faction's enemies within a distance of a tile, with their distances, in no fixed order.
    fn enemies(
        &self,
        of: Option<FactionId>,
        centre: Hex,
        radius: u32,
    ) -> impl Iterator<Item = (u32, Target)> {
        let is_in_rows = move |tile: Hex| u32::from(tile.y.abs_diff(centre.y)) <= radius;
        let first =
            self.by_row.partition_point(|(tile, ..)| tile.y < centre.y && !is_in_rows(*tile));
        (self.by_row[first..].iter().take_while(move |(tile, ..)| is_in_rows(*tile)))
            .filter(move |(tile, faction, _)| {
                *faction != of && centre.distance(*tile) <= radius && !is_safe(self.world, *tile)
            })
            .map(move |(tile, _, target)| (centre.distance(*tile), *target))
    }
}

fn is_safe(world: &HexWorld, tile: Hex) -> bool {
    world.zones().any(|(_, zone)| zone.contains(tile))
}

impl TaurionWorld {
    pub(super) fn compute_slows(&self) -> Vec<(VehicleId, Modifier)> {
        let (combatants, mut slows) =
            (LazyCell::new(|| Combatants::new(&self.hex)), BTreeMap::<_, Modifier>::new());
        for (_, character, tile, faction) in self.attackers() {
            let Some(target) = character.target else { continue };
            let aimed_at = self.position_of(target);
            for attack in &character.attacks {
                let centre = match attack.range {
                    None => Some(tile),
                    Some(range) => aimed_at.filter(|&aimed_at| tile.distance(aimed_at) <= range),
                };
                let hit = centre.into_iter().flat_map(|centre| {
                    combatants.enemies(faction, centre, attack.area.unwrap_or(0))
                });
                for (_, enemy) in hit.filter(|(_, enemy)| attack.area.is_some() || *enemy == target)
                {
                    if let Target::Character(id) = enemy {
                        let total = slows.entry(id).or_default();
                        *total = *total + attack.slow;
                    }
                }
            }
        }
        slows.into_iter().collect()
    }

    pub(super) fn choose_targets(&mut self, random: &mut BlockRandom) {
        let combatants = LazyCell::new(|| Combatants::new(&self.hex));
        let choose = |(id, character, tile, faction): (VehicleId, &Character, Hex, _)| {
            let reach =
                character.attacks.iter().filter_map(|attack| attack.range.or(attack.area)).max();
            let reach = reach.filter(|_| !is_safe(&self.hex, tile));
            let mut enemies: Vec<_> = reach
                .into_iter()
                .flat_map(|reach| combatants.enemies(faction, tile, reach))
                .collect();
            enemies.sort_unstable();
            let nearest = enemies.chunk_by(|a, b| a.0 == b.0).next();
            (id, nearest.map(|nearest| nearest[random.below(nearest.len() as u64) as usize].1))
        };
        let choices: Vec<_> = self.attackers().map(choose).collect();
        drop(combatants);
        for (id, target) in choices {
            self.set_target(id, target);
        }
    }

    pub(super) fn set_target(&mut self, id: VehicleId, target: Option<Target>) {
        // An unchanged row is neither copied nor hashed again.
        if self.game.characters.get(id).is_some_and(|character| character.target != target)
            && let Some(character) = self.game.characters.get_mut(id)
        {
            character.target = target;
        }
    }

    /// The characters on the map that have attacks, by id.
    fn attackers(&self) -> impl Iterator<Item = (VehicleId, &Character, Hex, Option<FactionId>)> {
        self.game.characters.active().filter_map(|(id, character)| match self.hex.locate(id)? {
            (Place::Tile(tile), faction) => Some((id, character, tile, faction)),
            (Place::Inside(_), _) => None,
        })
    }

    fn position_of(&self, target: Target) -> Option<Hex> {
        match target {
            Target::Building(id) => self.hex.building(id).map(|building| building.centre),
            Target::Character(id) => match self.hex.locate(id)? {
                (Place::Tile(tile), _) => Some(tile),
                (Place::Inside(_), _) => None,
            },
        }
    }
}
