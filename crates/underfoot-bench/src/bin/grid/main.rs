//! Weighted routes, edits, flow fields and units on square tiles.
//!
//! `routes`, `fields`, `units` or `bookings` runs one part.

mod peer;
mod routes;
mod scene;
mod units;

use std::error::Error;

use underfoot_bench::{Scorecard, wants};

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    let mut scores = Scorecard::default();
    let (world, queries) = (scene::marsh()?, scene::queries("dustwallowkeys.weighted")?);
    if wants("routes") {
        println!("{}", routes::table(&world, &queries, &mut scores)?);
    }
    if wants("fields") {
        println!("{}", routes::fields(&world, &queries, &mut scores)?);
    }
    if wants("units") {
        println!("{}", units::table(&mut scores)?);
    }
    if wants("bookings") {
        println!("{}", units::bookings(&world, queries[0][0])?);
    }
    Ok(scores.publish()?)
}
