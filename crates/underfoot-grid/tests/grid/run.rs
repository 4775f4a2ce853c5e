//! Runs a world, and holds every tick to the rules of movement.

use std::collections::{BTreeMap, HashMap};

use underfoot_grid::{
    Cell, Event, EventKind, GridWorld, Journey, Order, Scratch, Simulation, UnitReport, UnitState,
};

pub(crate) struct Run {
    pub(crate) world: GridWorld,
    pub(crate) scratch: Scratch,
    pub(crate) events: Vec<Event>,
}

impl Run {
    pub(crate) fn new(world: GridWorld) -> Self {
        Self { world, scratch: Scratch::default(), events: Vec::new() }
    }

    pub(crate) fn goto(&mut self, id: u64, order: impl Into<Order>) -> Journey {
        let plan = self.world.goto(id, order, &mut self.scratch).unwrap();
        plan.clone().found().unwrap_or_else(|| panic!("unit {id}: {plan:?}"))
    }

    pub(crate) fn unit(&self, id: u64) -> UnitReport {
        self.world.agent(id).unwrap()
    }

    /// The tick of each unit's last event of a kind.
    pub(crate) fn ticks_of(&self, kind: EventKind) -> BTreeMap<u64, u64> {
        self.events.iter().filter(|it| it.kind == kind).map(|it| (it.id, it.tick)).collect()
    }

    /// No two solid units share a cell, and none that makes one step a tick swaps or crosses another.
    pub(crate) fn step(&mut self) {
        let before: Vec<_> = self.world.positions().collect();
        self.world.step(&mut self.scratch, &mut self.events);
        let (world, mut held, mut steps) = (&self.world, HashMap::new(), HashMap::new());
        let is_square = world.frame().stagger().is_none();
        let cheapest = world.rules().terrains.iter().filter_map(|it| it.cost).fold(1.0, f64::min);
        for (unit, (_, from)) in world.agents().zip(before) {
            let profile = world.rules().profiles.iter().find(|it| it.name == unit.profile).unwrap();
            let (to, far) =
                (unit.position, if is_square { i32::from(profile.size) - 1 } else { 0 });
            for cell in to.through(to.step(far, far)).filter(|_| profile.solid) {
                assert_eq!(held.insert(cell, unit.id), None, "tick {}: {unit:?}", world.tick());
                assert_eq!(world.unit_at(cell), Some(unit.id));
            }
            let has_portals = world.portals().next().is_some();
            if is_square && from != to && profile.solid && profile.speed <= cheapest && !has_portals
            {
                assert_eq!(
                    (from.x - to.x).abs().max((from.z - to.z).abs()),
                    1,
                    "{unit:?} from {from}"
                );
                // Two steps that swap or cross have the same middle.
                let middle = (from.x + to.x, from.z + to.z, far);
                assert_eq!(
                    steps.insert(middle, unit.id).filter(|_| far == 0),
                    None,
                    "tick {}: {unit:?}",
                    world.tick()
                );
            }
        }
    }

    pub(crate) fn steps(&mut self, ticks: u64) {
        (0..ticks).for_each(|_| self.step());
    }

    /// Runs until every unit is idle.
    pub(crate) fn settle(&mut self, most_ticks: u64) {
        let last = self.world.tick() + most_ticks;
        while self.world.agents().any(|unit| unit.state != UnitState::Idle) {
            let busy =
                || self.world.agents().filter(|it| it.state != UnitState::Idle).collect::<Vec<_>>();
            assert!(
                self.world.tick() < last,
                "{} are busy, such as {:?}",
                busy().len(),
                &busy()[..busy().len().min(4)]
            );
            self.step();
        }
    }

    pub(crate) fn at(&self, id: u64) -> Cell {
        self.unit(id).position
    }
}
