//! Replicas on a `nats-server` that this starts.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::json;
use underfoot_bench::{Table, show};

use crate::load::{Client, Http, Tally, call, drive};
use crate::process::{Process, Server};
use crate::{CLIENTS, ROUND_TIME, Result, helms};

impl Client for async_nats::Client {
    async fn exchange(&mut self, message: &str) -> Result<Vec<u8>> {
        Ok(self.request("underfoot.queries.rpc", message.to_owned().into()).await?.payload.into())
    }
}

pub(crate) async fn measure() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let port = std::net::TcpListener::bind("127.0.0.1:0")?.local_addr()?.port().to_string();
    let mut command = Command::new("nats-server");
    command.args(["-a", "127.0.0.1", "-p", &port, "-js", "-sd"]).arg(folder.path());
    let nats = Process(command.stderr(Stdio::null()).spawn()?);
    tokio::time::sleep(Duration::from_secs(1)).await;
    let (url, world) = (format!("nats://127.0.0.1:{port}"), folder.path().join("world.toml"));
    std::fs::write(&world, "kind = \"space\"\nunivmax = 32000\n")?;
    // One read at a time gives each replica one core, as if it had a small machine to itself.
    let replica = |name: &str| {
        let world = world.to_string_lossy();
        Server::start(&[&world, "--nats", &url, "--nats-name", name, "--max-reads", "1"])
    };
    queries(&async_nats::connect(&url).await?, &nats, || replica("queries")).await?;
    replay(&[replica("replay")?, replica("replay")?]).await?;

    let mut table = Table::new(&["ships", "from its start until a new replica answers"]);
    for ships in [1000, 100_000] {
        let name = format!("catch-up-{ships}");
        let writer = replica(&name)?;
        writer.spawn_ships(ships).await?;
        Http::connect(&writer).await?.post(&call("settickrate", &json!([10]))).await?;
        tokio::time::sleep(3 * ROUND_TIME).await;
        let started = Instant::now();
        let _newcomer = replica(&name)?;
        table.row([ships.to_string(), show(started.elapsed())]);
    }
    println!("{table}");
    Ok(())
}

async fn queries(
    client: &async_nats::Client,
    nats: &Process,
    replica: impl Fn() -> Result<Server>,
) -> Result<()> {
    let mut table = Table::new(&["route", "replicas", "queries/s", "replica CPU", "NATS CPU"]);
    let mut servers = Vec::new();
    for _ in 0..2 {
        servers.push(replica()?);
        let cpu_time = || servers.iter().map(|it| it.process.cpu_time()).sum::<Result<Duration>>();
        for sectors in [5, 1000] {
            let route = [call("route", &json!({"from": [0.5, 0.5], "to": [sectors, 2]}))];
            let (mut tally, before, nats_before) =
                (Tally::default(), cpu_time()?, nats.cpu_time()?);
            drive(vec![client.clone(); CLIENTS], &route, 3 * ROUND_TIME, &mut tally).await?;
            table.row([
                format!("{sectors} sectors"),
                servers.len().to_string(),
                format!("{:.0}", tally.rate()),
                show(tally.per_call(cpu_time()?.saturating_sub(before))),
                show(tally.per_call(nats.cpu_time()?.saturating_sub(nats_before))),
            ]);
        }
    }
    println!("{table}");
    Ok(())
}

async fn replay([writer, follower]: &[Server; 2]) -> Result<()> {
    writer.spawn_ships(1000).await?;
    let mut table = Table::new(&["change", "acknowledged/s", "replayed per CPU second"]);
    let steps = vec![call("step", &json!({}))];
    for (name, calls) in [("`helm`", helms(1000)), ("a tick of 1,000 ships", steps)] {
        let (mut tally, before) = (Tally::default(), follower.process.cpu_time()?);
        drive(Http::crowd(writer).await?, &calls, 3 * ROUND_TIME, &mut tally).await?;
        // A write through a replica is answered once that replica has replayed it.
        Http::connect(follower).await?.post(&calls[0]).await?;
        let each = tally.per_call(follower.process.cpu_time()?.saturating_sub(before));
        let replayed = each.as_secs_f64().recip();
        table.row([name.to_owned(), format!("{:.0}", tally.rate()), format!("{replayed:.0}")]);
    }
    println!("{table}");
    Ok(())
}
