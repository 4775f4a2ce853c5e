//! Little worlds drawn in text. A letter or a digit marks an open cell.

use underfoot_grid::{Cell, GridWorld, Map, Mover, Profile, Rules, Terrain};

/// `=` is a road, `,` a forest and `~` water.
pub(crate) fn rules() -> Rules {
    let mut rules = Rules::default();
    rules.terrains[0].symbols.extend(('A'..='Z').chain('0'..='9'));
    rules.add_terrain(Terrain::new("road", 0.5).symbols("="));
    rules.add_terrain(Terrain::new("forest", 3.0).symbols(","));
    let mut water = Terrain::impassable("water").symbols("~");
    water.opaque = false;
    rules.add_terrain(water);
    rules.profiles = vec![
        Profile::new("foot"),
        Profile::new("slow").speed(0.3),
        Profile::new("fast").speed(2.5),
        Profile::new("wide").size(2),
        Profile::new("creep").solid(false),
        Profile::new("swimmer").cost("water", 2.0),
    ];
    rules
}

pub(crate) struct Sketch {
    pub(crate) world: GridWorld,
    rows: Vec<String>,
}

impl Sketch {
    pub(crate) fn new(picture: &str) -> Self {
        Self::under(rules(), picture)
    }

    pub(crate) fn under(rules: Rules, picture: &str) -> Self {
        let rows: Vec<_> = picture.split_whitespace().map(str::to_owned).collect();
        let map = Map::from_text(&rows.join("\n"), &rules).unwrap();
        Self { world: GridWorld::new(map, rules).unwrap(), rows }
    }

    /// The cell of a mark.
    pub(crate) fn at(&self, mark: char) -> Cell {
        let find = |(row, z): (&String, i32)| Some(Cell::new(row.find(mark)? as i32, z));
        self.rows.iter().zip(0..).find_map(find).unwrap()
    }

    pub(crate) fn mover(&self, profile: &str) -> Mover {
        self.world.mover(profile).unwrap()
    }

    /// Adds a unit on each digit, with that digit as its id.
    pub(crate) fn with_units(mut self, profile: &str) -> Self {
        for id in 0..10 {
            let mark = char::from_digit(id, 10).unwrap();
            if self.rows.iter().any(|row| row.contains(mark)) {
                self.world.spawn(id.into(), self.at(mark), &self.mover(profile)).unwrap();
            }
        }
        self
    }
}
