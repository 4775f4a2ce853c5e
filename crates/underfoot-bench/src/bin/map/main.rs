//! Routes on the Moving AI benchmarks, and how the audit and the repair grow with a map.
//!
//! `routes` or `growth` runs one part. `--full` gives the peer every scenario, not every tenth.

mod growth;
mod routes;

use std::error::Error;

use underfoot_bench::{Scorecard, is_given, shared, wants};

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    let mut scores = Scorecard::default();
    let data = |path| shared(path).ok_or(format!("there is no {path} under $UNDERFOOT_SHARED"));
    if wants("routes") {
        println!(
            "{}",
            routes::table(&data("grid")?, if is_given("--full") { 1 } else { 10 }, &mut scores)?
        );
    }
    if wants("growth") {
        println!("{}", growth::table(&data("maps/generated/dense_city.json")?, &mut scores)?);
    }
    Ok(scores.publish()?)
}
