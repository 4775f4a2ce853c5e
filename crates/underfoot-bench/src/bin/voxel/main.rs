//! Routes through real regions beside two peers, and how reachability scales with the world.
//!
//! Name `routes`, `classes` or `scaling` to run only that part. `MINEFLAYER_ANSWERS` may name a file
//! of what `mineflayer/peer.js` printed, to use in place of running it.

mod classes;
mod peers;
mod routes;
mod scaling;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;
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
    let file = underfoot_bench::shared("voxel/peer-queries.json");
    let suite = Suite::read(file.ok_or("set UNDERFOOT_SHARED to the folder of recorded data")?)?;
    let wanted = |part: &str| std::env::args().nth(1).is_none_or(|only| only == part);
    if wanted("routes") {
        routes::report(&suite)?;
    }
    if wanted("classes") {
        println!("{}", classes::table(&suite));
    }
    if wanted("scaling") {
        println!("{}", scaling::table(&suite)?);
    }
    Ok(())
}

/// Like the peer's bot, it drops three blocks, leaps one, swims, and opens no door.
fn walker() -> Profile {
    Profile::new("bench:walker", Class::Walker)
}

fn median(times: impl IntoIterator<Item = Duration>) -> Duration {
    let mut times: Vec<_> = times.into_iter().collect();
    times.sort_unstable();
    (times[(times.len() - 1) / 2] + times[times.len() / 2]) / 2
}
