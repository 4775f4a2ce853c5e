//! A world with all that it takes to run it.

use underfoot_core::{Outcome, Simulation};
use underfoot_voxel::{
    AgentReport, Cell, Class, Event, EventKind, NoRoute, Order, Profile, Profiles, Route, Scene,
    Scratch, Spawn, Terrain, VoxelWorld,
};

pub(crate) struct Stage {
    pub world: VoxelWorld,
    pub scratch: Scratch,
    pub events: Vec<Event>,
}

pub(crate) fn walker(change: impl FnOnce(&mut Profile)) -> Profile {
    let mut profile = Profile::new("test:walker", Class::Walker);
    change(&mut profile);
    profile
}

impl Stage {
    pub(crate) fn on(terrain: Terrain) -> Self {
        let world = VoxelWorld::new(terrain, Profiles::default());
        Self { world, scratch: Scratch::default(), events: Vec::new() }
    }

    pub(crate) fn of(scene: &Scene) -> Self {
        Self::on(scene.build(underfoot_minecraft::blocks()).unwrap())
    }

    /// A stone floor, to be stood on at y = 1.
    pub(crate) fn plain(width: usize, depth: usize) -> Self {
        Self::of(&Scene::new(format!("{}\n", "#".repeat(width)).repeat(depth)))
    }

    pub(crate) fn spawn(&mut self, id: u64, profile: &Profile, at: [i32; 3]) {
        self.world.spawn(id, &Spawn::new(profile.clone(), at.into())).unwrap();
    }

    pub(crate) fn order(&mut self, id: u64, order: Order) -> Outcome<Route, NoRoute> {
        self.world.goto(id, order, &mut self.scratch).unwrap()
    }

    pub(crate) fn send(&mut self, id: u64, profile: &Profile, from: [i32; 3], to: [i32; 3]) {
        self.spawn(id, profile, from);
        assert!(self.order(id, Order::to(Cell::from(to)).unlimited()).found().is_some());
    }

    pub(crate) fn run(&mut self, ticks: u64) {
        for _ in 0..ticks {
            self.world.step(&mut self.scratch, &mut self.events);
        }
    }

    pub(crate) fn agent(&self, id: u64) -> AgentReport {
        self.world.agent(id).unwrap()
    }

    pub(crate) fn count(&self, kind: EventKind) -> usize {
        self.events.iter().filter(|event| event.kind == kind).count()
    }
}
