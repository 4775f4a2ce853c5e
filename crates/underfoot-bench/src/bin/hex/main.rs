//! Hex routes beside three other searches, and blocks beside the same rules over hash maps.
//!
//! Name `routes`, `scenes`, `blocks` or `edits` to run just those. A peer answers a band's queries
//! until it has had three seconds, or with `--full` all of them; with `--alone` no peer runs.
//! `--band=NAME` keeps one band of the routes.

mod blocks;
mod edits;
mod flat;
mod peers;
mod plain_blocks;
mod routes;
mod scenes;

use std::error::Error;
use std::time::Duration;

use underfoot_bench::{memory, show, timed};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let has = |name: &str| arguments.iter().any(|given| given == name);
    let wants = |part| has(part) || arguments.iter().all(|given| given.starts_with("--"));
    let patience = match (has("--alone"), has("--full")) {
        (true, _) => None,
        (_, true) => Some(Duration::MAX),
        _ => Some(Duration::from_secs(3)),
    };

    let (continent, start_up) = timed(scenes::continent);
    let peak = memory("VmHWM").map_or("?".to_owned(), |bytes| (bytes / 1_000_000).to_string());
    let mut continent = continent?;
    if let Some(only) = arguments.iter().find_map(|given| given.strip_prefix("--band=")) {
        continent.bands.retain(|(band, _)| band == only);
    }
    println!("{}: ready in {}, with a peak of {peak} MB\n", continent.name, show(start_up));
    if wants("routes") {
        routes::compare(&[&continent], patience)?;
    }
    if wants("scenes") {
        routes::compare(
            &[&scenes::cluttered()?, &scenes::walled_in()?, &scenes::five_terrains()?],
            patience,
        )?;
    }
    if wants("blocks") {
        blocks::compare(&continent.world, patience.is_some())?;
    }
    if wants("edits") {
        edits::measure()?;
    }
    Ok(())
}
