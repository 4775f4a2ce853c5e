//! The server under load, on loopback. Linux only.
//!
//! It runs the `underfoot` beside this program, or `$UNDERFOOT`. Name sections to run only those:
//! `reads`, `writes`, `restart`, `replicas`.

mod load;
mod process;
mod replicas;

use std::time::{Duration, Instant};

use serde_json::{Value, json};
use underfoot_bench::{Scorecard, Table, shared, show, wants};

use crate::load::{Http, Tally, call, drive};
use crate::process::Server;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

const CLIENTS: usize = 256;
/// The loads are timed in turn, so that other work on the machine affects all alike.
const ROUNDS: usize = 5;
const ROUND_TIME: Duration = Duration::from_secs(1);

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let mut scores = Scorecard::default();
    if wants("reads") {
        reads(&mut scores).await?;
    }
    if wants("writes") {
        writes().await?;
    }
    if wants("restart") {
        restart().await?;
    }
    if wants("replicas") {
        replicas::measure().await?;
    }
    Ok(scores.publish()?)
}

async fn reads(scores: &mut Scorecard) -> Result<()> {
    let mut loads = vec![
        ("`getserver`, the empty method", vec![call("getserver", &json!({}))]),
        ("`getworld`", vec![call("getworld", &json!({}))]),
    ];
    let server = if let Some(hex) = shared("hex") {
        let server = Server::start(&[&hex.to_string_lossy()])?;
        let file: Value = std::fs::read_to_string(hex.join("bench-queries.json"))?.parse()?;
        let setup = call("setpathdata", &file["setpathdata"]);
        Http::connect(&server).await?.post(&setup).await?;
        let queries = file["queries"].as_array().into_iter().flatten();
        let short = queries.filter(|query| query["band"] == "short" && !query["dist"].is_null());
        let calls = short.map(|query| call("findpath", &query["params"]));
        loads.push(("short `findpath`", calls.collect()));
        server
    } else {
        let route = call("route", &json!({"from": [0.5, 0.5], "to": [3, 2]}));
        loads.push(("short `route` in a galaxy", vec![route]));
        Server::start(&["demo:space"])?
    };
    let share = compare(&server, &loads).await?;
    scores.at_least("short routes: share of an empty method's rate", share, 0.5);
    Ok(())
}

async fn writes() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let server = Server::start(&["demo:space", "--data", &folder.path().to_string_lossy()])?;
    server.spawn_ships(1000).await?;
    compare(&server, &[("`helm`, on disk", helms(1000))]).await.map(drop)
}

fn helms(ships: u64) -> Vec<String> {
    (0..ships).map(|id| call("helm", &json!({"id": id, "heading": id % 360}))).collect()
}

/// Returns the ratio of the last load's rate to the first's.
async fn compare(server: &Server, loads: &[(&str, Vec<String>)]) -> Result<f64> {
    let mut tallies: Vec<_> = loads.iter().map(|_| Tally::default()).collect();
    let mut memory = Vec::new();
    for _ in 0..ROUNDS {
        for ((_, calls), tally) in loads.iter().zip(&mut tallies) {
            let clients = Http::crowd(server).await?;
            let before = server.process.cpu_time()?;
            drive(clients, calls, ROUND_TIME, tally).await?;
            tally.server_time += server.process.cpu_time()?.saturating_sub(before);
        }
        memory.push(format!("{:.1}", server.process.resident_bytes()? as f64 / 1e6));
    }
    let mut table = Table::new(&["call", "calls/s", "of the first", "p50", "p99", "server CPU"]);
    let first = tallies[0].rate();
    for ((name, _), tally) in loads.iter().zip(&mut tallies) {
        table.row([
            (*name).to_owned(),
            format!("{:.0}", tally.rate()),
            format!("{:.2}", tally.rate() / first),
            show(tally.percentile(50)),
            show(tally.percentile(99)),
            show(tally.server_time_per_call()),
        ]);
    }
    println!("{table}\nResident MB after each round: {}\n", memory.join(", "));
    Ok(tallies[tallies.len() - 1].rate() / first)
}

async fn restart() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let arguments = ["demo:space", "--data", &folder.path().to_string_lossy()];
    let mut server = Server::start(&arguments)?;
    server.spawn_ships(1000).await?;
    let mut calls = helms(999);
    calls.push(call("step", &json!({"ticks": 10})));
    let batch = format!("[{}]", calls.join(","));
    let mut table = Table::new(&["changes", "start after `kill -9`", "store", "archive"]);
    let mut changes = 0;
    for goal in [100_000, 300_000, 1_000_000] {
        let mut client = Http::connect(&server).await?;
        while changes < goal {
            client.post(&batch).await?;
            changes += calls.len();
        }
        drop(server);
        let started = Instant::now();
        server = Server::start(&arguments)?;
        let took = show(started.elapsed());
        let [state, archive] = [folder.path(), &folder.path().join("archive")].map(|folder| {
            let files = folder.read_dir().into_iter().flatten().flatten();
            let bytes: u64 = files.filter_map(|file| Some(file.metadata().ok()?.len())).sum();
            format!("{:.0} MB", bytes as f64 / 1e6)
        });
        table.row([changes.to_string(), took, state, archive]);
    }
    println!("{table}");
    Ok(())
}
