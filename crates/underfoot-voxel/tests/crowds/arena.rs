//! A floor with walls on it, and the figures of a crowd that crosses it.

use underfoot_core::Simulation;
use underfoot_core::sim::Random;
use underfoot_crowd::StripIndex;
use underfoot_voxel::{
    BlockTable, Cell, Class, EventKind, Order, Profile, Profiles, Scratch, Spawn, Terrain,
    VoxelWorld,
};

/// Of the default walker.
const WIDTH: f64 = 0.6;

const MOST_TICKS: u64 = 3000;

/// The height of a column that is a wall. The floor's is 1.
pub(crate) const WALL: i32 = 4;

pub(crate) struct Arena {
    pub world: VoxelWorld,
    pub scratch: Scratch,
    pub profile: Profile,
    height: Box<dyn Fn(i32, i32) -> i32>,
}

/// How a crowd fared.
#[derive(Debug, Default)]
pub(crate) struct Figures {
    /// Until the last had arrived.
    pub ticks: u64,
    /// The least distance between two, in widths, or 1. Below 0.5, one was half inside another.
    pub closest: f64,
}

impl Arena {
    /// Columns of stone, whose heights follow from x and z.
    pub(crate) fn new(size: [u32; 2], height: impl Fn(i32, i32) -> i32 + 'static) -> Self {
        let mut terrain = Terrain::new(BlockTable::new("test"));
        let [stone, air] = ["stone", "air"].map(|name| terrain.intern(name).unwrap());
        let block = |Cell { x, y, z }| if y < height(x, z) { stone } else { air };
        terrain.load_box([size[0], 10, size[1]], block).unwrap();
        Self {
            world: VoxelWorld::new(terrain, Profiles::default()),
            scratch: Scratch::default(),
            profile: Profile::new("test:walker", Class::Walker),
            height: Box::new(height),
        }
    }

    /// From rows in which `#` is a wall and a digit is a step of that height.
    pub(crate) fn drawn(rows: &'static str) -> Self {
        let rows: Vec<_> = rows.split_whitespace().map(str::as_bytes).collect();
        Self::new([rows[0].len() as u32, rows.len() as u32], move |x, z| {
            match rows[z as usize][x as usize] {
                b'#' => 8,
                digit @ b'1'..=b'9' => 1 + i32::from(digit - b'0'),
                _ => 1,
            }
        })
    }

    pub(crate) fn cell(&self, [x, z]: [i32; 2]) -> Cell {
        Cell::new(x, (self.height)(x, z), z)
    }

    pub(crate) fn spawn(&mut self, at: [i32; 2]) -> u64 {
        let id = self.world.population() as u64;
        self.world.spawn(id, &Spawn::new(self.profile.clone(), self.cell(at))).unwrap();
        id
    }

    pub(crate) fn send(&mut self, from: [i32; 2], to: [i32; 2]) -> u64 {
        let id = self.spawn(from);
        let outcome = self.world.goto(id, Order::to(self.cell(to)).unlimited(), &mut self.scratch);
        assert!(outcome.unwrap().found().is_some());
        id
    }

    pub(crate) fn positions(&self) -> Vec<[f64; 3]> {
        self.world.poses().map(|(_, position, _)| position).collect()
    }

    pub(crate) fn run_for(&mut self, ticks: u64) {
        for _ in 0..ticks {
            self.world.step(&mut self.scratch, &mut Vec::new());
        }
    }

    /// Runs until so many have arrived, and shows `watch` the positions after each tick.
    pub(crate) fn run(
        &mut self,
        name: &str,
        arrivals: usize,
        mut watch: impl FnMut(&[[f64; 3]]),
    ) -> Figures {
        let mut figures = Figures { closest: 1.0, ..Figures::default() };
        let (mut events, mut index) = (Vec::new(), StripIndex::default());
        while events.len() < arrivals && figures.ticks < MOST_TICKS {
            self.world.step(&mut self.scratch, &mut events);
            figures.ticks += 1;
            let positions = self.positions();
            index.rebuild(positions.len(), |it| positions[it].into());
            let nearest = (0..positions.len())
                .filter_map(|it| Some(index.nearest(positions[it].into(), it, WIDTH)? / WIDTH));
            figures.closest = nearest.fold(figures.closest, f64::min);
            watch(&positions);
        }
        println!("{name}: {figures:.2?}");
        let arrived = events.iter().filter(|it| it.kind == EventKind::Arrived).count();
        assert_eq!(arrived, arrivals, "{name}");
        figures
    }
}

/// So many different columns of a rectangle, which has a north-west corner and a size.
pub(crate) fn scatter(count: usize, [x, z]: [i32; 2], [across, along]: [i32; 2]) -> Vec<[i32; 2]> {
    let mut columns: Vec<_> =
        (0..across * along).map(|it| [x + it % across, z + it / across]).collect();
    let mut random =
        Random::new(std::env::var("UNDERFOOT_SEED").map_or(1, |it| it.parse().unwrap()));
    (0..count).map(|_| columns.swap_remove(random.below(columns.len() as u64) as usize)).collect()
}
