//! A world with all that it takes to run it.

use underfoot_core::{Outcome, Simulation};
use underfoot_voxel::{
    AgentReport, Cell, Class, Event, EventKind, NoRoute, Order, Player, Profile, Profiles, Route,
    Scene, Scratch, Spawn, Task, Terrain, VoxelWorld,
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

    pub(crate) fn assign(&mut self, id: u64, task: &Task) -> Outcome<Route, NoRoute> {
        self.world.assign(id, task, &mut self.scratch).unwrap()
    }

    pub(crate) fn fill(&mut self, from: [i32; 3], to: [i32; 3], block: &str) {
        self.world.fill(from.into(), to.into(), block).unwrap();
    }

    pub(crate) fn put_player(&mut self, id: u64, position: [f64; 3]) {
        self.world.set_players(&[Player::at(position).with_id(id)]).unwrap();
    }

    /// How far an agent is from a point, seen from above.
    pub(crate) fn distance(&self, id: u64, [x, _, z]: [f64; 3]) -> f64 {
        let [own_x, _, own_z] = self.agent(id).position;
        ((own_x - x) * (own_x - x) + (own_z - z) * (own_z - z)).sqrt()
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
