//! Seeded worlds that use every feature, and random edits to them.

use underfoot_core::sim::Random;
use underfoot_core::sim::testing::pick;
use underfoot_grid::{
    Building, Cell, Command, Frame, GridWorld, Map, Portal, Profile, Rules, Stagger, Steps,
    Terrain, TerrainId,
};

pub(crate) const PROFILES: [&str; 5] = ["foot", "slow", "fast", "wide", "flyer"];
const TERRAINS: [&str; 5] = ["open", "blocked", "road", "forest", "mud"];

pub(crate) fn world(random: &mut Random, most_side: u64, stagger: Option<Stagger>) -> GridWorld {
    let mut rules = Rules::default();
    for (name, cost) in [("road", 0.5), ("forest", 3.0), ("mud", 1.35)] {
        rules.add_terrain(Terrain::new(name, cost));
    }
    let mut flyer = Profile::new("flyer").solid(false).cost("blocked", 2.0).cost("forest", None);
    flyer.over_buildings = true;
    rules.profiles = vec![
        Profile::new("foot"),
        Profile::new("slow").speed(0.4),
        Profile::new("fast").speed(2.2),
        Profile::new("wide").size(2 + random.below(2) as u8).speed(0.9),
        flyer,
    ];
    rules.steps = pick(random, &[Steps::Eight, Steps::Eight, Steps::CutCorners, Steps::Four]);
    let size = [(); 2].map(|()| (most_side / 3 + random.below(most_side * 2 / 3)) as u32);
    let origin = Cell::new(random.below(40) as i32 - 20, random.below(40) as i32 - 20);
    let (seed, patch, walls) = (random.bits(), 1 + random.below(6) as i32, random.fraction() * 0.3);
    let is_even = random.one_in(4);
    let map = Map::in_frame(Frame::new(origin, size, stagger).unwrap(), |cell| {
        let mut random =
            Random::new(seed).fork(((cell.x + 99) / patch * 999 + (cell.z + 99) / patch) as u64);
        match random.fraction() < walls {
            true => TerrainId::BLOCKED,
            false if is_even => TerrainId::OPEN,
            false => TerrainId::at(pick(&mut random, &[0, 0, 2, 3, 4])),
        }
    });
    GridWorld::new(map, rules).unwrap()
}

pub(crate) fn cell(world: &GridWorld, random: &mut Random) -> Cell {
    let [x, z] = world.frame().size().map(|side| random.below(side.into()) as i32);
    world.frame().origin().step(x, z)
}

/// Most are valid.
pub(crate) fn edit(world: &GridWorld, random: &mut Random, has_portals: bool) -> Command {
    let (at, id) = (cell(world, random), random.below(4));
    let [columns, rows] = [(); 2].map(|()| random.below(7) as i32);
    match random.below(if has_portals { 9 } else { 7 }) {
        0 | 1 => Command::Fill { from: at, to: at, terrain: pick(random, &TERRAINS).into() },
        2 | 3 => Command::Fill {
            from: at,
            to: at.step(columns, rows),
            terrain: pick(random, &TERRAINS).into(),
        },
        4 => {
            let building = Building::new(at, columns as u16, rows as u16 + 1);
            let building =
                if random.one_in(2) { building.gate(random.below(2) as u16) } else { building };
            Command::SetBuilding { id, building }
        }
        5 => Command::RemoveBuilding { id },
        6 => {
            let costs = (0..30).map(|_| (cell(world, random), random.below(9) as f64)).collect();
            Command::SetOverlay { name: "threat".into(), costs }
        }
        7 => Command::SetPortal {
            id,
            portal: Portal::new(at, cell(world, random), 0.5 + random.below(9) as f64),
        },
        _ => Command::RemovePortal { id },
    }
}
