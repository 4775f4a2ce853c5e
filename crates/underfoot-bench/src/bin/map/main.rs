//! Routes on the Moving AI benchmarks, and how the audit and the repair grow with a map.
//!
//! `routes` or `growth` runs one part. `--all` gives the peer every scenario, not every tenth.

mod growth;
mod routes;

use std::error::Error;

use underfoot_bench::shared;

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    let is_given = |word: &str| std::env::args().any(|argument| argument == word);
    let data = |path| shared(path).ok_or(format!("there is no {path} under $UNDERFOOT_SHARED"));
    if !is_given("growth") {
        println!("{}", routes::table(&data("grid")?, if is_given("--all") { 1 } else { 10 })?);
    }
    if !is_given("routes") {
        println!("{}", growth::table(&data("maps/generated/dense_city.json")?)?);
    }
    Ok(())
}
