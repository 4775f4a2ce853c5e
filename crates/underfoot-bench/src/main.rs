//! Builds and runs every benchmark, then prints one table of their figures and targets.
//!
//! Name areas to run just those. Flags, such as `--full`, are passed on.

use std::error::Error;
use std::process::{Command, ExitCode};

use underfoot_bench::{SCORES_FILE, Scorecard, wants};

/// Each is a program of its own, so that none inherits another's memory.
const AREAS: [&str; 7] = ["grid", "hex", "voxel", "creatures", "map", "space", "server"];

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let is_known = |word: &String| word.starts_with("--") || AREAS.contains(&word.as_str());
    if let Some(word) = std::env::args().skip(1).find(|word| !is_known(word)) {
        return Err(format!("{word} is none of {}", AREAS.join(", ")).into());
    }
    let mut build = Command::new(env!("CARGO"));
    build.args(["build", "--release", "--workspace", "--all-features", "--bins"]);
    if !build.status()?.success() {
        return Ok(ExitCode::FAILURE);
    }
    let (mut scores, mut failed) = (Scorecard::default(), Vec::new());
    for area in AREAS.into_iter().filter(|area| wants(area)) {
        println!("## {area}\n");
        match run(area)? {
            Some(card) => scores.include(area, card),
            None => failed.push(area),
        }
    }
    println!("## Figures and targets\n\n{scores}");
    if failed.is_empty() {
        return Ok(ExitCode::SUCCESS);
    }
    eprintln!("These did not finish, and said why above: {}.", failed.join(", "));
    Ok(ExitCode::FAILURE)
}

/// An area's scores, or `None` if it failed.
fn run(area: &str) -> Result<Option<Scorecard>, Box<dyn Error>> {
    let program = std::env::current_exe()?.with_file_name(area);
    let scores = program.with_extension("scores.json");
    let flags = std::env::args().skip(1).filter(|word| word.starts_with("--"));
    if !Command::new(program).args(flags).env(SCORES_FILE, &scores).status()?.success() {
        return Ok(None);
    }
    Ok(Some(serde_json::from_slice(&std::fs::read(scores)?)?))
}
