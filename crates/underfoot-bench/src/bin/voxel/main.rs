//! Routes through real regions beside two peers, and how reachability scales with the world.
//!
//! Name `routes`, `classes`, `fit`, `scaling` or `saves` to run only that part. `MINEFLAYER_ANSWERS` may
//! name a file of what `mineflayer/peer.js` printed, to use in place of running it.

mod classes;
mod fit;
mod peers;
mod routes;
mod saves;
mod scaling;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use underfoot_bench::{Scorecard, shared, wants};
use underfoot_voxel::{Cell, Class, Profile, Terrain};

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

#[derive(Deserialize)]
struct Query {
    world: String,
    band: String,
    from: Cell,
    to: Cell,
}

/// The recorded queries, and the regions that they are on.
struct Suite {
    file: PathBuf,
    queries: Vec<Query>,
    worlds: BTreeMap<String, Terrain>,
}

impl Suite {
    fn read(file: PathBuf) -> Fallible<Self> {
        #[derive(Deserialize)]
        struct Recording {
            queries: Vec<Query>,
        }
        let Recording { queries } = serde_json::from_slice(&std::fs::read(&file)?)?;
        let (folder, mut worlds) = (file.parent().unwrap_or(Path::new(".")), BTreeMap::new());
        for Query { world, .. } in &queries {
            if !worlds.contains_key(world) {
                let blocks = underfoot_minecraft::blocks();
                let reading = underfoot_minecraft::read(folder.join(world), blocks)?;
                worlds.insert(world.clone(), reading.terrain);
            }
        }
        Ok(Self { file, queries, worlds })
    }
}

fn main() -> Fallible<()> {
    if let [_, mode, game, ends] = &std::env::args().collect::<Vec<_>>()[..]
        && mode == saves::ROUTE_ALONE
    {
        return saves::route_alone(Path::new(game), ends);
    }
    let file = shared("voxel/peer-queries.json");
    let suite = Suite::read(file.ok_or("set UNDERFOOT_SHARED to the folder of recorded data")?)?;
    let mut scores = Scorecard::default();
    if wants("routes") {
        routes::report(&suite, &mut scores)?;
    }
    if wants("classes") {
        println!("{}", classes::table(&suite));
    }
    if wants("fit") {
        println!("{}", fit::table(&suite, &mut scores)?);
    }
    if wants("scaling") {
        println!("{}", scaling::table(&suite, &mut scores)?);
    }
    if wants("saves") {
        println!("{}", saves::table(&suite, &mut scores)?);
    }
    Ok(scores.publish()?)
}

/// Like the peer's bot, it drops three blocks, leaps one, swims, and opens no door.
fn walker() -> Profile {
    Profile::new("bench:walker", Class::Walker)
}
