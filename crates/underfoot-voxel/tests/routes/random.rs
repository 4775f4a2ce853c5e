//! Random worlds and profiles, with every kind of block and ability.

use underfoot_core::sim::Random;
use underfoot_core::sim::testing::pick;
use underfoot_voxel::{
    BlockTable, Cell, Chunk, ChunkPlace, Class, DigProfile, GapJump, Malus, MoveAbilities,
    PathType, Profile, Rule, Section, SurfaceMalus, Terrain,
};

const BLOCKS: &str = r#"block = [
  { names = "slab", span = [0, 8] },
  { names = "ledge", span = [8, 16] },
  { names = "carpet", span = [0, 1] },
  { names = "fence", span = [0, 24] },
  { names = "stairs", stairs = true },
  { names = "mud", span = [0, 14], slow = true, hardness = 0.5 },
  { names = "cactus", hazard = "other" },
  { names = "door", door = "door" },
  { names = "gate", door = "gate", span = [0, 24] },
  { names = "hatch", door = "trapdoor", span = [0, 3] },
  { names = "bedrock", hardness = -1 },
]"#;

const CLUTTER: &str = "air air air stone stone road slab slab ledge carpet fence mud cactus fire lava \
    water water ladder ladder stairs[facing=east] stairs[facing=north] door door[open=true] gate \
    hatch hatch[open=true,facing=west] slab[waterlogged=true] bedrock";

/// The worlds are this far from the origin each way, so that they lie across eight sections.
const REACH: i32 = 7;

pub(crate) struct Dice(pub(crate) Random);

impl Dice {
    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        pick(&mut self.0, choices)
    }

    pub(crate) fn block(&mut self) -> &'static str {
        self.pick(&CLUTTER.split_whitespace().collect::<Vec<_>>())
    }

    pub(crate) fn cell(&mut self) -> Cell {
        let mut along = |reach: i32| self.0.below(2 * reach as u64) as i32 - reach;
        Cell::new(along(REACH), along(5), along(REACH))
    }

    /// Mostly a node, but now and then any cell.
    pub(crate) fn place(&mut self, terrain: &Terrain, profile: &Profile) -> Cell {
        let abilities = MoveAbilities::new(profile);
        let (mut rule, tries) = (Rule::new(terrain, &abilities), self.pick(&[0, 60, 60, 60, 60]));
        let node = (0..tries).map(|_| self.cell()).find(|&cell| rule.node(cell).is_some());
        node.unwrap_or_else(|| self.cell())
    }

    /// Terraces, some flooded, strewn with clutter.
    pub(crate) fn terrain(&mut self) -> Terrain {
        let table =
            BlockTable::new("test").with_file("blocks.toml", BLOCKS).expect("a sound table");
        let mut terrain = Terrain::new(table);
        let heights: [[i32; 4]; 4] = std::array::from_fn(|_| {
            std::array::from_fn(|_| self.pick(&[-4, -2, -1, -1, 0, 0, 0, 1, 2]))
        });
        let (sea, odds) = (self.pick(&[-9, -9, 0, 2]), self.pick(&[5, 12, 40]));
        for (x, z) in [(-1, -1), (-1, 0), (0, -1), (0, 0)] {
            let mut chunk = Chunk::new();
            for level in [-1, 0] {
                let blocks = std::array::from_fn(|index| {
                    let index = index as i32;
                    let [x, y, z] =
                        [16 * x + index % 16, 16 * level + index / 256, 16 * z + index / 16 % 16];
                    if [x, y, z].iter().any(|along| !(-REACH..REACH).contains(along)) {
                        return underfoot_voxel::BlockId::UNLOADED;
                    }
                    let height = heights[(x + REACH) as usize / 4][(z + REACH) as usize / 4];
                    let block = match y {
                        _ if y < height + 3 && self.0.one_in(odds) => self.block(),
                        _ if y < height => "stone",
                        _ if y < sea => "water",
                        _ => "air",
                    };
                    terrain.intern(block).expect("a sound block")
                });
                chunk.set_section(level, Section::new(&blocks));
            }
            terrain.load_chunk(ChunkPlace::new(x, z), chunk);
        }
        terrain
    }

    /// About half are standard.
    pub(crate) fn profile(&mut self) -> Profile {
        use Class::{Flyer, Swimmer, Walker, WalkerLarge, WalkerSmall};
        let class =
            self.pick(&[WalkerSmall, WalkerSmall, Walker, Walker, WalkerLarge, Swimmer, Flyer]);
        let mut profile = Profile::new("test:creature", class);
        profile.can_climb = matches!(class, WalkerSmall | Walker) && self.0.one_in(2);
        profile.can_open_doors = self.0.one_in(2);
        profile.gap_jump = GapJump::Blocks(self.pick(&[0, 1, 1, 2, 5]));
        profile.drop_malus.free_blocks = self.pick(&[0, 3]);
        profile.search.follow_range = self.pick(&[4, 8, 32]);
        profile.search.max_nodes = self.pick(&[None, Some(16), Some(40)]);
        profile.malus.insert(PathType::Slow, Malus::Cost(self.pick(&[0, 50, 900])));
        for mask in ["test:stone", "test:road", "test:water"] {
            let surface = SurfaceMalus::new(mask, self.pick(&[-40, -7, -3, 9]));
            profile.surface_malus.extend(self.0.one_in(4).then_some(surface));
        }
        match self.0.below(12) {
            0 => {
                (profile.step, profile.jump) =
                    (self.pick(&[0.0, 1.0]), self.pick(&[0.0, 0.6, 3.2]));
            }
            1 => profile.max_drop = self.pick(&[0, 1, 9]),
            2 => profile.dig = Some(DigProfile::new(2.0, 0.3)),
            3 => profile.can_swim = class == Swimmer,
            4 => _ = profile.malus.insert(PathType::Water, Malus::Impassable),
            5 => {
                let hazards = [PathType::DamageFire, PathType::DamageOther, PathType::HazardFluid];
                profile.malus.extend(hazards.map(|hazard| (hazard, Malus::Cost(5))));
            }
            _ => {}
        }
        profile
    }
}
