//! Random worlds with every strategy rule at once, and those rules written plainly.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use underfoot_core::sim::Random;
use underfoot_core::sim::testing::pick;
use underfoot_hex::{
    Building, BuildingType, Edge, Faction, Hex, HexWorld, Layout, Map, Rotation, Rules, Terrain,
    TerrainId, Ties, Turns, VehicleType, Wrap, Zone,
};

const LAYOUTS: [Layout; 5] =
    [Layout::Axial, Layout::OddR, Layout::EvenR, Layout::OddQ, Layout::EvenQ];
pub(super) const FACTIONS: [&str; 3] = ["a", "b", "c"];
const KINDS: [&str; 4] = ["foot", "horse", "boat", "flyer"];

#[derive(Clone, Copy, Debug)]
pub(super) struct Unit {
    pub(super) at: Hex,
    faction: &'static str,
    kind: usize,
    pub(super) spent: u64,
}

impl Unit {
    pub(super) fn profile(self) -> String {
        format!("{}/{}", self.faction, KINDS[self.kind])
    }
}

/// What a query adds.
#[derive(Default)]
pub(super) struct Extras {
    pub(super) avoid: Vec<Hex>,
    pub(super) tolls: BTreeMap<Hex, u32>,
}

/// A world, and beside it the plain data that it should be equal to.
pub(super) struct Model {
    pub(super) world: HexWorld,
    pub(super) rules: Rules,
    pub(super) tiles: BTreeMap<Hex, TerrainId>,
    edges: BTreeMap<[Hex; 2], usize>,
    zones: BTreeMap<u32, (BTreeSet<Hex>, &'static str)>,
    /// Each tile that is built on, and who may pass.
    built: BTreeMap<Hex, Option<&'static str>>,
    pub(super) units: BTreeMap<u64, Unit>,
    west: i16,
    columns: i16,
}

fn rules(seed: u64, random: &mut Random) -> (Rules, Vec<TerrainId>) {
    let mut rules = Rules::default();
    rules.layout = LAYOUTS[seed as usize % 5];
    rules.wrap = pick(random, &[Wrap::None, Wrap::X]);
    rules.ties = pick(random, &[Ties::Direction, Ties::Straight]);
    rules.turns = (!random.one_in(4)).then(|| Turns::new(!random.one_in(3)));
    (rules.home_divisor, rules.crowd_factor) = (pick(random, &[1, 1, 2]), pick(random, &[1, 1, 3]));
    // With a unit, costs are small multiples of one number. With an odd point more, they are not.
    let (unit, odd) = pick(random, &[(1, 0), (2, 0), (500, 0), (100, 7)]);
    let cost = |points: u32| Some(points * unit + odd);
    let mut terrains = vec![rules.add_terrain(Terrain::new("open", cost(2))); 5];
    terrains.push(TerrainId::BLOCKED);
    for (name, cost, height) in [
        ("road", cost(1), 0),
        ("wood", cost(4), 1),
        ("hill", cost(5), 2),
        ("peak", cost(14), 3),
        ("sea", None, 0),
    ] {
        let mut terrain = Terrain::new(name, cost);
        (terrain.height, terrain.blocks_sight) = (height, name == "wood" && random.one_in(2));
        terrains.push(rules.add_terrain(terrain));
    }
    rules.edges =
        vec![Edge::new("river", cost(3)), Edge::new("cliff", None), Edge::new("hedge", Some(0))];
    rules.vehicles = vec![
        VehicleType::new("foot", 4 * unit),
        VehicleType::new("horse", 11 * unit).costing("wood", cost(6)).costing("peak", None),
        VehicleType::new("boat", 7 * unit).costing("sea", cost(1)).costing("hill", None),
        VehicleType::new("flyer", 19 * unit).costing("blocked", cost(2)),
    ];
    rules.factions = FACTIONS.map(Faction::new).into();
    let mut gate = BuildingType::new("gate", [Hex::default()], 1);
    gate.owner_passes = true;
    rules.building_types = vec![gate, BuildingType::new("tower", Hex::default().disc(1), 2)];
    (rules, terrains)
}

impl Model {
    pub(super) fn new(seed: u64, random: &mut Random) -> Self {
        let (rules, terrains) = rules(seed, random);
        let (columns, rows) = (4 + 2 * random.below(12) as u32, 3 + random.below(18) as u32);
        let origin = Hex::new(random.below(70) as i16 - 40, random.below(70) as i16 - 40);
        let mut tiles = BTreeMap::new();
        let lay = |tile| *tiles.entry(tile).or_insert(pick(random, &terrains));
        let (map, west) = match rules.layout {
            Layout::Axial => (Map::from_fn(columns, rows, lay), -(columns as i16) / 2),
            _ => (Map::from_columns(origin, columns, rows, lay), origin.x),
        };
        let world = HexWorld::new(&map.unwrap(), rules.clone()).unwrap();
        let (edges, zones, built, units) = Default::default();
        let mut model =
            Self { world, rules, tiles, edges, zones, built, units, west, columns: columns as i16 };
        for id in 1..=random.below(4) as u32 {
            model.build(id, random);
        }
        for _ in 0..random.below(u64::from(columns * rows) / 2) {
            model.edit(random);
        }
        let factions = &FACTIONS[..=random.below(3) as usize];
        for id in 0..=u64::from(columns * rows) / pick(random, &[3, 12, 40]) {
            let (at, kind) = (model.tile(random), random.below(4) as usize);
            let faction = if random.one_in(2) { "a" } else { pick(random, factions) };
            let unit = Unit { at, faction, kind, spent: 0 };
            if model.world.spawn(id, Some(at), &unit.profile()).is_ok() {
                model.units.insert(id, unit);
            }
        }
        model
    }

    pub(super) fn tile(&self, random: &mut Random) -> Hex {
        *self.tiles.keys().nth(random.below(self.tiles.len() as u64) as usize).unwrap()
    }

    fn build(&mut self, id: u32, random: &mut Random) {
        let (centre, is_gate, owner) =
            (self.tile(random), random.one_in(2), pick(random, &FACTIONS));
        let footprint = self.disc(centre, u32::from(!is_gate));
        if footprint.iter().all(|tile| !self.built.contains_key(tile)) {
            let mut building =
                Building::new(if is_gate { "gate" } else { "tower" }, centre, Rotation::default());
            building.faction = Some(owner.to_owned());
            self.world.set_building(id, building).unwrap();
            self.built.extend(footprint.into_iter().map(|tile| (tile, is_gate.then_some(owner))));
        }
    }

    /// Changes an edge, a tile or a zone.
    pub(super) fn edit(&mut self, random: &mut Random) {
        let tile = self.tile(random);
        match random.below(60) {
            0 => {
                let (id, radius, owner) =
                    (random.below(2) as u32, random.below(3) as u16, pick(random, &FACTIONS));
                self.world.set_zone(id, Zone::new(tile, radius).owned_by(owner)).unwrap();
                self.zones.insert(id, (self.disc(tile, radius.into()), owner));
            }
            1 => assert_eq!(self.world.remove_zone(1).is_ok(), self.zones.remove(&1).is_some()),
            2..12 => {
                let terrain = self.tiles[&self.tile(random)];
                self.world.set_tile(tile, terrain).unwrap();
                self.tiles.insert(tile, terrain);
            }
            _ => {
                let (other, index) =
                    (pick(random, &self.neighbours(tile)), random.below(4) as usize);
                let name = self.rules.edges.get(index).map(|edge| &*edge.name);
                assert_eq!(
                    self.world.set_edge([tile, other], name).is_ok(),
                    self.tiles.contains_key(&other)
                );
                self.edges.extend([([tile, other], index), ([other, tile], index)]);
            }
        }
    }

    /// In the order of the directions, on the map or off it.
    pub(super) fn neighbours(&self, Hex { x, y }: Hex) -> [Hex; 6] {
        let shifted = |line: i16, odd| i16::from((line % 2 != 0) == odd);
        let layout = self.rules.layout;
        let offsets = match layout {
            Layout::Axial => [(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)],
            Layout::OddR | Layout::EvenR => {
                let right = shifted(y, layout == Layout::OddR);
                [(1, 0), (-1, 0), (right, 1), (right - 1, -1), (right, -1), (right - 1, 1)]
            }
            Layout::OddQ | Layout::EvenQ => {
                let down = shifted(x, layout == Layout::OddQ);
                [(1, down), (-1, down - 1), (0, 1), (0, -1), (1, down - 1), (-1, down)]
            }
        };
        offsets.map(|(dx, dy)| {
            let (x, y) = (x + dx, y + dy);
            let column = x - self.west + if layout == Layout::Axial { y.div_euclid(2) } else { 0 };
            let laps = if self.rules.wrap == Wrap::X { column.div_euclid(self.columns) } else { 0 };
            Hex::new(x - laps * self.columns, y)
        })
    }

    pub(super) fn disc(&self, centre: Hex, radius: u32) -> BTreeSet<Hex> {
        (0..radius).fold([centre].into(), |disc: BTreeSet<_>, _| {
            disc.iter().flat_map(|&tile| self.neighbours(tile).into_iter().chain([tile])).collect()
        })
    }

    pub(super) fn speed(&self, unit: Unit) -> u64 {
        self.rules.vehicles[unit.kind].speed.into()
    }

    fn others(&self, unit: Unit) -> impl Iterator<Item = &Unit> {
        self.units.values().filter(move |other| other.at != unit.at)
    }

    fn is_free(&self, unit: Unit, tile: Hex) -> bool {
        self.rules.turns.is_none() || self.others(unit).all(|other| other.at != tile)
    }

    /// What a step costs, and whether it ends the turn.
    pub(super) fn step(&self, unit: Unit, from: Hex, to: Hex) -> Option<(u64, bool)> {
        let terrain = &self.rules.terrains[self.tiles.get(&to)?.index()];
        let mut cost =
            (*self.rules.vehicles[unit.kind].costs.get(&terrain.name).unwrap_or(&terrain.cost))?;
        if let Some((_, owner)) = self.zones.values().find(|(tiles, _)| tiles.contains(&to)) {
            cost = (*owner == unit.faction).then_some((cost / self.rules.home_divisor).max(1))?;
        }
        if self.built.get(&to).is_some_and(|&passes| passes != Some(unit.faction)) {
            return None;
        }
        if self.others(unit).any(|other| other.at == to) {
            cost *= self.rules.crowd_factor;
        }
        cost += self
            .edges
            .get(&[from, to])
            .and_then(|&index| self.rules.edges.get(index))
            .map_or(Some(0), |edge| edge.cost)?;
        let Some(turns) = self.rules.turns else { return Some((cost.into(), false)) };
        let has_enemy =
            |tile| self.others(unit).any(|it| it.at == tile && it.faction != unit.faction);
        let halts = turns.zone_of_control && self.neighbours(to).into_iter().any(has_enemy);
        (!has_enemy(to)).then_some((cost.into(), halts))
    }

    /// Every step that a unit can take, by where it starts.
    fn graph(&self, unit: Unit) -> BTreeMap<Hex, Vec<(Hex, u64, bool)>> {
        let from = |tile| {
            self.neighbours(tile).into_iter().filter_map(move |to| {
                self.step(unit, tile, to).map(|(cost, halts)| (to, cost, halts))
            })
        };
        self.tiles.keys().map(|&tile| (tile, from(tile).collect())).collect()
    }

    /// Dijkstra's algorithm over tiles and points spent. For each tile on which a route can end, it
    /// gives the least sum of tolls and points, in which a turn that is over counts in full.
    pub(super) fn totals(&self, unit: Unit, extras: &Extras) -> BTreeMap<Hex, u64> {
        let (graph, speed) = (self.graph(unit), self.speed(unit));
        let (mut totals, mut seen) = (BTreeMap::new(), BTreeSet::new());
        let mut queue = BinaryHeap::from([Reverse((unit.spent, unit.at, unit.spent))]);
        while let Some(Reverse((total, tile, spent))) = queue.pop() {
            if !seen.insert((tile, spent)) {
                continue;
            }
            if self.is_free(unit, tile) {
                totals.entry(tile).or_insert(total);
                queue.push(Reverse((total - spent + speed, tile, 0)));
            }
            for &(to, cost, halts) in
                graph[&tile].iter().filter(|(to, ..)| !extras.avoid.contains(to))
            {
                let total = total + u64::from(extras.tolls.get(&to).copied().unwrap_or(0));
                if self.rules.turns.is_none() {
                    queue.push(Reverse((total + cost, to, 0)));
                } else if spent == 0 || spent + cost <= speed {
                    let after = if halts { speed } else { speed.min(spent + cost) };
                    queue.push(Reverse((total - spent + after, to, after)));
                }
            }
        }
        totals
    }

    /// The tiles on which a unit could end this tick, with their costs.
    pub(super) fn reach(&self, unit: Unit) -> Vec<(Hex, u64)> {
        let (graph, left) = (self.graph(unit), self.speed(unit) - unit.spent);
        let (mut costs, mut queue) =
            (BTreeMap::new(), BinaryHeap::from([Reverse((0, unit.at, false))]));
        while let Some(Reverse((total, tile, is_over))) = queue.pop() {
            if costs.contains_key(&tile) {
                continue;
            }
            costs.insert(tile, total);
            let is_first = self.rules.turns.is_some() && unit.spent + total == 0;
            let steps = graph[&tile]
                .iter()
                .filter(|(_, cost, _)| !is_over && (is_first || total + cost <= left));
            queue.extend(steps.map(|&(to, cost, halts)| Reverse((total + cost, to, halts))));
        }
        costs.into_iter().filter(|&(tile, _)| self.is_free(unit, tile)).collect()
    }

    /// Walks some tiles, going as far in each turn as it can. Gives where each turn ends, and the
    /// points spent in the last.
    pub(super) fn walk(&self, unit: Unit, tiles: &[Hex]) -> (Vec<Hex>, u64) {
        let (speed, mut at, mut spent, mut ends) = (self.speed(unit), 0, unit.spent, Vec::new());
        loop {
            let mut ahead = spent;
            for index in at + 1..tiles.len() {
                let (cost, halts) = self.step(unit, tiles[index - 1], tiles[index]).unwrap();
                if ahead > 0 && ahead + cost > speed {
                    break;
                }
                ahead = if halts { speed } else { speed.min(ahead + cost) };
                if self.is_free(unit, tiles[index]) {
                    (at, spent) = (index, ahead);
                }
            }
            ends.push(tiles[at]);
            assert!(ends.len() <= tiles.len(), "the route cannot be walked");
            if at == tiles.len() - 1 {
                return (ends, spent);
            }
            spent = 0;
        }
    }
}
