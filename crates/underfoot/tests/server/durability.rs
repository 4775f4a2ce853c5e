//! `--data`: crashes, full disks and backups.

use std::collections::BTreeMap;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use underfoot_core::sim::Random;

use crate::harness::{
    Client, Process, Server, eventually, keyed, printed, replayed_hash, request, text, underfoot,
};

/// The `index`th write of a client. Each succeeds once, whatever the other clients do.
pub(crate) fn write(client: u64, index: u64) -> Value {
    let id = client << 32 | (index / 4);
    let call = match index % 4 {
        0 => request("spawn", json!({"id": id, "speed": 40_000})),
        1 => request("step", json!({"ticks": 1 + index % 3})),
        2 => request("helm", json!({"id": id, "heading": index % 360})),
        _ if index % 64 == 3 => request("stop", json!({"id": id})),
        _ => request("despawn", json!({"id": id})),
    };
    keyed(&format!("{client}/{index}"), call)
}

/// Writes until the server dies, and notes the state that each answer named.
fn write_until_killed(address: &str, client: u64, acknowledged: &mut Vec<Value>) {
    let Ok(mut connection) = Client::connect(address) else { return };
    while let Ok(mut answer) = connection.send(&write(client, acknowledged.len() as u64)) {
        assert!(answer.get("result").is_some(), "{answer}");
        acknowledged.push(answer["state"].take());
    }
}

#[test]
fn two_hundred_kills_under_writes_lose_nothing_and_halve_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let flags = ["--data", text(folder.path())];
    let (mut random, mut clients) = (Random::new(5), [const { Vec::new() }; 3]);
    for round in 0..200 {
        let mut wait = |most| std::thread::sleep(Duration::from_micros(random.below(most)));
        if round % 10 == 0 {
            // A kill may also fall on the making of the store, or on its recovery.
            let mut command = underfoot();
            command.args(["serve", "demo:space", "--listen", "0"]).args(flags);
            let _doomed =
                Process(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
            wait(20_000);
        }
        let server = Server::start("demo:space", &flags);
        let address = server.address.clone();
        std::thread::scope(|scope| {
            for (client, acknowledged) in (0..).zip(&mut clients) {
                let address = &address;
                scope.spawn(move || write_until_killed(address, client, acknowledged));
            }
            wait(40_000);
            drop(server);
        });
    }

    // The call that each client had in flight is settled, and then every change is accounted for.
    let server = Server::start("demo:space", &flags);
    let mut history = BTreeMap::new();
    for (client, acknowledged) in (0..).zip(&mut clients) {
        acknowledged.push(server.send(&write(client, acknowledged.len() as u64))["state"].take());
        for (index, state) in (0..).zip(&*acknowledged) {
            let twin = history.insert(state["sequence"].as_u64(), (write(client, index), state));
            assert!(twin.is_none(), "two changes were acknowledged as {state}");
        }
    }
    assert!(history.len() > 200, "only {} writes were made", history.len());
    assert_eq!(server.state()["sequence"], history.len());
    let witness = Server::start("demo:space", &[]);
    let mut connection = witness.client();
    for (call, state) in history.values() {
        assert_eq!(&connection.send(call).unwrap()["state"], *state);
    }
    assert_eq!(server.state(), witness.state());
    drop(server);
    assert_eq!(replayed_hash("demo:space", flags[1]), witness.state()["hash"]);
}

#[test]
fn rewinds_keys_and_subscriptions_outlive_a_crash_and_a_stop() {
    let folder = tempfile::tempdir().unwrap();
    let start = || Server::start("demo:space", &["--data", text(folder.path())]);
    let server = start();
    let spawn = keyed("once", request("spawn", json!({"id": 1, "speed": 9000, "npc": true})));
    let spawned = server.send(&spawn);
    let hashes = [10, 2990, 1000].map(|ticks| server.call("step", json!([ticks]))["hash"].take());
    let before = server.state();
    server.stop();

    let server = start();
    assert_eq!((server.state(), server.send(&spawn)), (before, spawned));
    let mut socket = server.socket();
    socket.ask("subscribe", json!({"after": 3}));
    assert_eq!(socket.next()["params"]["hash"], hashes[2]);
    assert_eq!(server.call("rewind", json!([3000]))["hash"], hashes[1]);
    let too_deep = server.send(&request("rewind", json!([10])))["error"]["message"].take();
    assert!(too_deep.as_str().unwrap().contains("history reaches from tick"), "{too_deep}");
    let before = server.state();
    drop(server);
    assert_eq!(start().state(), before);
}

#[test]
fn a_second_signal_ends_a_long_step_and_loses_nothing_acknowledged() {
    let folder = tempfile::tempdir().unwrap();
    let flags = ["--data", text(folder.path()), "--max-ticks", "1000000000000"];
    let mut server = Server::start("demo:space", &flags);
    let acknowledged = server.send(&write(0, 0))["state"].take();
    let mut socket = server.socket();
    let endless = request("step", json!({"ticks": 1_000_000_000_000_u64}));
    socket.0.send(endless.to_string().into()).unwrap();
    // A write that has to wait shows that the step has begun.
    let mut waiting = Vec::new();
    eventually(|| {
        let mut socket = server.socket();
        socket.0.send(request("stop", json!({"id": 99})).to_string().into()).unwrap();
        waiting.push(socket);
        std::thread::sleep(Duration::from_millis(50));
        (!server.get("/metrics").body.contains("underfoot_queued_writes 0")).then_some(())
    });
    let status = eventually(|| {
        server.process.signal("INT");
        server.process.0.try_wait().unwrap()
    });
    assert_eq!(status.code(), Some(130));
    assert_eq!(Server::start("demo:space", &flags).state(), acknowledged);
}

#[test]
fn backups_and_exports_under_writes_hold_all_that_was_acknowledged_before() {
    let (folder, copies) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let server = Server::start("demo:space", &["--data", text(folder.path())]);
    let address = server.address.clone();
    std::thread::scope(|scope| {
        scope.spawn(|| write_until_killed(&address, 0, &mut Vec::new()));
        for name in ["a", "b", "c"] {
            let (copy, before) = (copies.path().join(name), server.state());
            printed(underfoot().args(["backup", text(folder.path()), text(&copy)]));
            let restored = Server::start("demo:space", &["--data", text(&copy)]).state();
            assert!(restored["sequence"].as_u64() >= before["sequence"].as_u64());
            assert_eq!(replayed_hash("demo:space", text(&copy)), restored["hash"]);
            let script = printed(underfoot().args(["export", text(folder.path())]));
            assert!(Some(script.lines().count() as u64) >= restored["sequence"].as_u64());
        }
        drop(server);
    });
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_refuses_writes_keeps_reads_right_and_is_recovered_from() {
    let folder = tempfile::tempdir().unwrap();
    // A limit on the size of files fails a write as a full disk does, and needs no privilege.
    let mut command = Command::new("sh");
    command.args(["-c", r#"trap '' XFSZ; exec "$@""#, "sh", env!("CARGO_BIN_EXE_underfoot")]);
    command.args(["serve", "demo:space", "--listen", "0", "--data", text(folder.path())]);
    let server = Server::launch(&mut command);
    let limit_files = |bytes: &str| {
        let id = server.process.0.id();
        printed(Command::new("prlimit").args([format!("--pid={id}"), format!("--fsize={bytes}:")]));
    };
    let kept = server.send(&write(0, 0))["state"].take();
    limit_files("64");
    assert_eq!(server.send(&write(0, 1))["error"]["code"], -32004);
    let refused = server.send(&write(0, 1))["error"].take();
    assert!(refused["code"] == -32003 || refused["code"] == -32004, "{refused}");
    assert_eq!((server.state(), server.get("/healthz").status), (kept, 503));

    limit_files("unlimited");
    let state = eventually(|| server.send(&write(0, 1)).get("state").cloned());
    assert_eq!((&state["sequence"], server.get("/healthz").status), (&json!(2), 200));
    drop(server);
    assert_eq!(Server::start("demo:space", &["--data", text(folder.path())]).state(), state);
}

#[test]
fn no_tick_of_the_clock_that_was_seen_is_lost_in_a_crash() {
    let folder = tempfile::tempdir().unwrap();
    let data = ["--data", text(folder.path())];
    let mut seen = json!({"tick": 0});
    for round in 0..5 {
        let server = Server::start("demo:space", &[&data[..], &["--tick-rate", "500"]].concat());
        server.send(&write(round, 0));
        let goal = server.state()["tick"].as_u64().unwrap() + 30;
        seen = eventually(|| Some(server.state()).filter(|it| it["tick"].as_u64() > Some(goal)));
    }
    let server = Server::start("demo:space", &data);
    assert_eq!(server.call("rewind", json!([seen["tick"]]))["hash"], seen["hash"]);
}

#[test]
fn a_store_and_its_backup_remember_the_limit_of_the_archive() {
    let folder = tempfile::tempdir().unwrap();
    let [store, copy] = ["store", "copy"].map(|name| folder.path().join(name));
    Server::start("demo:space", &["--data", text(&store), "--archive-bytes", "0"]).stop();
    printed(underfoot().args(["backup", text(&store), text(&copy)]));
    for data in [store, copy] {
        for index in 0..2 {
            let server = Server::start("demo:space", &["--data", text(&data)]);
            server.send(&write(0, index));
            server.stop();
        }
        assert_eq!(data.join("archive").read_dir().unwrap().count(), 0);
    }
}
