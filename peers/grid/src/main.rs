//! The grid world beside `polyanya` and `bevy_northstar`, which are too heavy for CI.
//!
//! `any-angle` or `weighted` runs one part.

mod any_angle;
mod navmesh;
#[allow(dead_code, reason = "its flow field has no part here")]
#[path = "../../../crates/underfoot-bench/src/bin/grid/peer.rs"]
mod peer;
#[path = "../../../crates/underfoot-bench/src/bin/grid/scene.rs"]
mod scene;
mod weighted;

use std::error::Error;

use underfoot_bench::{Scorecard, wants};

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    let mut scores = Scorecard::default();
    if wants("weighted") {
        println!("{}", weighted::table(&mut scores)?);
    }
    if wants("any-angle") {
        println!("{}", any_angle::table(&mut scores)?);
    }
    Ok(scores.publish()?)
}
