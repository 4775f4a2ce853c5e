//! Replicas on streams that go back, fill up, or were made by someone else. These need
//! `nats-server`, so `.ci/checks/replicas.sh` runs them.

use serde_json::{Value, json};

use crate::harness::{Server, eventually, refusal, request};
use crate::nats::Nats;
use crate::replicas::replica;

/// Creates or updates a stream, as an operator would.
fn configure(nats: &Nats, verb: &str, leaf: &str, settings: &Value) {
    let (name, subject) = (format!("underfoot_world_{leaf}"), format!("underfoot.world.{leaf}"));
    let mut config =
        json!({"name": name, "subjects": [subject, format!("{subject}.>")], "discard": "new"});
    config.as_object_mut().unwrap().extend(settings.as_object().unwrap().clone());
    let subject = format!("$JS.API.STREAM.{verb}.{name}");
    let answer = nats.request(&subject, "", config.to_string().as_bytes()).unwrap();
    assert!(answer.get("error").is_none(), "{answer}");
}

fn delete_journal(nats: &Nats) {
    nats.request("$JS.API.STREAM.DELETE.underfoot_world_journal", "", b"").unwrap();
}

/// A `step` whose entry is about `bytes` long.
fn padded_step(server: &Server, bytes: usize) -> Value {
    let padding = " ".repeat(bytes);
    let call = format!(r#"{{"jsonrpc":"2.0","id":1,"method":"step","params":{{{padding}}}}}"#);
    server.client().http("POST /", &[], &call).unwrap().body.parse().unwrap()
}

fn assert_halts(server: &Server, cause: &str) {
    let health =
        eventually(|| Some(server.get("/healthz")).filter(|it| it.body.contains("halted")));
    assert!(health.status == 503 && health.body.contains(cause), "{health:?}");
    for method in ["getworld", "step"] {
        assert_eq!(server.send(&request(method, json!({})))["error"]["code"], -32003);
    }
}

/// Two replicas whose last two changes are not in the backup. NATS is left stopped, and restored.
fn replicas_ahead_of_their_stream(nats: &mut Nats) -> [Server; 2] {
    let servers = [replica(nats), replica(nats)];
    servers[0].call("step", json!({}));
    // The first write takes a snapshot, which a writer goes back to when it loses its connection.
    eventually(|| (nats.stream_state("snapshots")["last_seq"] == 4).then_some(()));
    nats.back_up();
    servers[0].call("step", json!({}));
    servers[1].call("step", json!({}));
    nats.kill();
    nats.restore();
    servers
}

#[test]
#[ignore = "needs nats-server"]
fn the_writer_and_its_replicas_halt_on_an_older_stream() {
    let mut nats = Nats::start("");
    let servers = replicas_ahead_of_their_stream(&mut nats);
    nats.resume();
    for server in &servers {
        assert_halts(server, "once reached");
    }
    assert_eq!(replica(&nats).call("step", json!({}))["tick"], 2);
}

#[test]
#[ignore = "needs nats-server"]
fn they_halt_too_if_the_older_stream_has_grown_since() {
    let mut nats = Nats::start("");
    let servers = replicas_ahead_of_their_stream(&mut nats);
    for server in &servers {
        server.process.signal("STOP");
    }
    nats.resume();
    let newcomer = replica(&nats);
    (0..5).for_each(|id| drop(newcomer.call("spawn", json!({"id": id}))));
    for server in &servers {
        server.process.signal("CONT");
        assert_halts(server, "is now another");
    }
    assert_eq!(newcomer.call("step", json!({}))["tick"], 2);
}

#[test]
#[ignore = "needs nats-server"]
fn they_halt_if_the_stream_is_deleted_while_they_are_connected() {
    let nats = Nats::start("");
    let servers = [replica(&nats), replica(&nats)];
    servers[1].call("step", json!({}));
    delete_journal(&nats);
    for server in &servers {
        assert_halts(server, "no longer exists");
    }
}

#[test]
#[ignore = "needs nats-server"]
fn a_stream_that_would_lose_entries_is_refused_by_its_setting() {
    let nats = Nats::start("");
    for (name, settings) in [
        ("max_age", json!({"max_age": 3_600_000_000_000_u64})),
        ("max_msgs", json!({"max_msgs": 1000})),
        ("max_msgs_per_subject", json!({"max_msgs_per_subject": 1000})),
        ("max_msg_size", json!({"max_msg_size": 1000})),
        ("storage", json!({"storage": "memory"})),
        ("retention", json!({"retention": "interest"})),
        ("retention", json!({"retention": "workqueue"})),
        ("discard", json!({"max_bytes": 1 << 20, "discard": "old"})),
        ("deny_purge", json!({"deny_purge": true})),
    ] {
        configure(&nats, "CREATE", "journal", &settings);
        let refused = refusal("demo:space", &["--nats", &nats.url()]);
        assert!(
            refused.contains("_journal") && refused.contains(&format!("`{name}`")),
            "{refused}"
        );
        delete_journal(&nats);
    }
    configure(&nats, "UPDATE", "snapshots", &json!({"max_msgs": 1000}));
    assert!(refusal("demo:space", &["--nats", &nats.url()]).contains("_snapshots"));
}

#[test]
#[ignore = "needs nats-server"]
fn a_stream_with_max_bytes_takes_many_times_as_much() {
    let nats = Nats::start("");
    configure(&nats, "CREATE", "journal", &json!({"max_bytes": 20_000}));
    let (writer, follower) = (replica(&nats), replica(&nats));
    for tick in 1..=200 {
        let answer = padded_step(&writer, 1000);
        assert_eq!(answer["result"]["tick"], tick, "{answer}");
    }
    eventually(|| (follower.state() == writer.state()).then_some(()));
    assert_eq!(replica(&nats).state(), writer.state());
}

#[test]
#[ignore = "needs nats-server"]
fn large_entries_are_trimmed_though_they_replay_quickly() {
    let nats = Nats::start("");
    let writer = replica(&nats);
    (0..30).for_each(|_| assert!(padded_step(&writer, 8 << 20).get("result").is_some()));
    eventually(|| (nats.stream_state("journal")["bytes"].as_u64() < Some(200 << 20)).then_some(()));
    assert!(nats.stream_state("snapshots")["messages"].as_u64() <= Some(6));
}

/// Writes until there is no room, sees that all stay read-only, and has `free` make some.
fn fill_and_recover(servers: &[Server], free: impl FnOnce()) {
    let made = (0..1000).take_while(|_| padded_step(&servers[0], 20_000).get("result").is_some());
    let made = made.count() as u64;
    let is_full = |server: &Server| {
        let health = server.get("/healthz");
        health.status == 503 && health.body.contains("JetStream is full")
    };
    eventually(|| servers.iter().all(is_full).then_some(()));
    for _ in 0..20 {
        for server in servers {
            assert_eq!(server.get("/healthz").status, 503);
            assert_eq!(server.send(&request("step", json!({})))["error"]["code"], -32003);
        }
        std::thread::sleep(std::time::Duration::from_millis(150));
    }
    assert_eq!(servers[0].state()["tick"], made);
    free();
    eventually(|| servers.iter().all(|server| server.get("/healthz").status == 200).then_some(()));
    eventually(|| padded_step(&servers[1], 20_000).get("result").map(drop));
}

#[test]
#[ignore = "needs nats-server"]
fn full_streams_give_503_until_there_is_room() {
    let nats = Nats::start("");
    configure(&nats, "CREATE", "journal", &json!({"max_bytes": 100_000}));
    let servers = [replica(&nats), replica(&nats)];
    configure(
        &nats,
        "UPDATE",
        "snapshots",
        &json!({"max_bytes": nats.stream_state("snapshots")["bytes"]}),
    );
    fill_and_recover(&servers, || configure(&nats, "UPDATE", "snapshots", &json!({})));
}

#[test]
#[ignore = "needs nats-server"]
fn a_full_server_gives_503_until_there_is_room() {
    let nats = Nats::start("jetstream { max_file_store: 1MB }");
    let servers = [replica(&nats), replica(&nats)];
    servers[0].call("step", json!({"ticks": 0}));
    configure(&nats, "CREATE", "other", &json!({}));
    let add = || nats.request("underfoot.world.other", "", &vec![0; 100_000]).unwrap();
    while add().get("error").is_none() {}
    let purge = || drop(nats.request("$JS.API.STREAM.PURGE.underfoot_world_other", "", b""));
    fill_and_recover(&servers, purge);
}
