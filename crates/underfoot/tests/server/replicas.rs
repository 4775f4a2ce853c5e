//! `--nats`. These need `nats-server` and `openssl`, so `.ci/checks/replicas.sh` runs them.

use std::collections::BTreeMap;
use std::io::Write;
use std::process::Command;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use nkeys::KeyPair;
use serde_json::{Value, json};
use underfoot_core::sim::StateHash;
use underfoot_server::journal::Entry;

use crate::durability::write;
use crate::harness::{Client, Server, eventually, galaxy, printed, refusal, request, text};
use crate::nats::Nats;

pub(crate) fn replica(nats: &Nats) -> Server {
    Server::start("demo:space", &["--nats", &nats.url()])
}

fn role(server: &Server) -> Value {
    server.call("getserver", json!({}))["role"].take()
}

fn writer_among(servers: &[Server]) -> usize {
    eventually(|| servers.iter().position(|server| role(server) == "writer"))
}

/// Sends one write to one replica after another, until one acknowledges it.
fn insist(addresses: &Mutex<Vec<String>>, mut turn: usize, call: &Value) -> Value {
    eventually(|| {
        turn += 1;
        let address = addresses.lock().map(|all| all[turn % all.len()].clone()).unwrap();
        let answer = Client::connect(&address).ok()?.send(call).ok()?;
        let is_passing = [-32003, -32004].iter().any(|code| answer["error"]["code"] == *code);
        assert!(is_passing || answer.get("result").is_some(), "{answer}");
        answer.get("state").cloned()
    })
}

#[test]
#[ignore = "needs nats-server"]
fn no_acknowledged_write_is_lost_to_dead_replicas_a_dead_writer_or_a_restart_of_nats() {
    let mut nats = Nats::start("");
    let mut servers: Vec<_> = (0..3).map(|_| replica(&nats)).collect();
    let addresses = Mutex::new(servers.iter().map(|server| server.address.clone()).collect());
    let (is_done, count) = (AtomicBool::new(false), AtomicUsize::new(0));
    let history = Mutex::new(BTreeMap::new());
    let run_client = |client: u64| {
        for index in (0..).take_while(|_| !is_done.load(Ordering::Relaxed)) {
            let call = write(client, index);
            let state = insist(&addresses, index as usize, &call);
            let twin = history.lock().unwrap().insert(state["sequence"].as_u64(), (call, state));
            assert!(twin.is_none(), "two changes were acknowledged as {twin:?}");
            count.fetch_add(1, Ordering::Relaxed);
        }
    };
    let see_progress = |nats: &Nats| {
        let before = count.load(Ordering::Relaxed);
        eventually(|| (count.load(Ordering::Relaxed) > before + 100).then_some(()));
        let route = request("route", json!({"from": [0.5, 0.5], "to": [3, 3]}));
        eventually(|| nats.call(&route).filter(|answer| answer["result"]["status"] == "found"));
    };
    let upset = || {
        for distance_from_writer in [1, 0] {
            see_progress(&nats);
            let victim = (writer_among(&servers) + distance_from_writer) % 3;
            servers[victim].process.signal("KILL");
            see_progress(&nats);
            servers[victim] = replica(&nats);
            addresses.lock().unwrap()[victim].clone_from(&servers[victim].address);
        }
        nats.kill();
        eventually(|| (servers[0].get("/healthz").status == 503).then_some(()));
        nats.resume();
        see_progress(&nats);
    };
    std::thread::scope(|scope| {
        for client in 0..3 {
            scope.spawn(move || run_client(client));
        }
        let upsets = scope.spawn(upset).join();
        is_done.store(true, Ordering::Relaxed);
        upsets.unwrap();
    });

    let witness = Server::start("demo:space", &[]);
    let mut connection = witness.client();
    for (call, state) in history.into_inner().unwrap().values() {
        assert_eq!(&connection.send(call).unwrap()["state"], state);
    }
    for server in &servers {
        eventually(|| (server.state() == witness.state()).then_some(()));
    }
}

#[test]
#[ignore = "needs nats-server"]
fn a_writer_that_wakes_after_its_replacement_is_fenced_off() {
    let nats = Nats::start("");
    let sleeper = replica(&nats);
    sleeper.call("step", json!({}));
    let heir = replica(&nats);
    sleeper.process.signal("STOP");
    writer_among(std::slice::from_ref(&heir));
    heir.call("spawn", json!({"id": 1}));
    // It finds this waiting when it wakes, and to its own state the id is free.
    let answer = std::thread::scope(|scope| {
        let asked = scope.spawn(|| sleeper.send(&request("spawn", json!({"id": 1, "npc": true}))));
        std::thread::sleep(std::time::Duration::from_millis(100));
        sleeper.process.signal("CONT");
        asked.join().unwrap()
    });
    assert!(answer.get("error").is_some(), "{answer}");
    eventually(|| (role(&sleeper) == "replica" && sleeper.state() == heir.state()).then_some(()));
    assert_eq!(heir.state()["sequence"], 2);
}

#[test]
#[ignore = "needs nats-server"]
fn queries_spread_over_the_replicas_and_see_the_callers_own_write() {
    let nats = Nats::start("");
    let servers = [replica(&nats), replica(&nats)];
    for tick in 1..=40 {
        let written = nats.call(&request("step", json!({}))).unwrap();
        let header = format!("Underfoot-Min-Sequence: {}\r\n", written["state"]["sequence"]);
        let read = request("getworld", json!({})).to_string();
        let answer = nats.request("underfoot.world.rpc", &header, read.as_bytes()).unwrap();
        assert_eq!(
            (&answer["state"], &answer["result"]["tick"]),
            (&written["state"], &json!(tick))
        );
    }
    for server in &servers {
        assert!(server.metric(r#"underfoot_call_seconds_count{method="getworld"}"#) > Some(0));
        assert_eq!(server.metric("underfoot_replica_lag"), Some(0));
    }
    let beacon = json!({"term": 1000, "sequence": 47, "resigned": false}).to_string();
    let _open = nats.publish("underfoot.world.beacon", "", beacon.as_bytes());
    eventually(|| (servers[1].metric("underfoot_replica_lag") == Some(7)).then_some(()));
}

#[test]
#[ignore = "needs nats-server"]
fn the_names_of_headers_match_in_any_case() {
    let nats = Nats::start("");
    let _server = replica(&nats);
    let ask = |header: &str, method| {
        let call = request(method, json!({})).to_string();
        nats.request("underfoot.world.rpc", &format!("{header}\r\n"), call.as_bytes()).unwrap()
    };
    for name in ["idempotency-key", "Idempotency-Key", "IDEMPOTENCY-KEY"] {
        assert_eq!(ask(&format!("{name}: once"), "step")["result"]["tick"], 1, "{name}");
    }
    assert_eq!(ask("underfoot-min-sequence: soon", "getworld")["error"]["code"], -32600);
}

#[test]
#[ignore = "needs nats-server"]
fn writes_that_reach_one_replica_are_made_in_the_order_they_came() {
    let nats = Nats::start("");
    let server = replica(&nats);
    let publish = |method, id: u64| {
        let call = request(method, json!({"id": id})).to_string();
        format!("PUB underfoot.world.rpc {}\r\n{call}\r\n", call.len())
    };
    let calls: String =
        (0..1000).flat_map(|id| ["spawn", "despawn"].map(|it| publish(it, id))).collect();
    let mut connection = nats.publish("nobody", "", b"");
    connection.write_all(calls.as_bytes()).unwrap();
    let despawns = r#"underfoot_call_seconds_count{method="despawn"}"#;
    eventually(|| (server.metric(despawns) == Some(1000)).then_some(()));
    assert_eq!(server.state()["sequence"], 2000);
}

#[test]
#[ignore = "needs nats-server"]
fn answers_that_wait_for_a_hung_nats_stay_under_the_cap_and_lock_nobody_out() {
    let (nats, cap) = (Nats::start(""), 4 << 20);
    let flags = ["--nats", &nats.url(), "--max-unsent-bytes", &cap.to_string()];
    let (server, read) = (Server::start("demo:space", &flags), request("getagents", json!({})));
    server.send(&(0..1000).map(|id| request("spawn", json!({"id": id}))).collect());
    let call = format!("PUB underfoot.world.rpc nobody {}\r\n{read}\r\n", read.to_string().len());
    let mut connection = nats.publish("nobody", "", b"");
    connection.write_all(call.repeat(600).as_bytes()).unwrap();
    let reads = r#"underfoot_call_seconds_count{method="getagents"}"#;
    eventually(|| server.metric(reads));
    nats.signal("STOP");
    let unsent = eventually(|| server.metric("underfoot_unsent_bytes").filter(|it| *it > cap / 2));
    assert!(unsent <= cap, "{unsent}");
    assert_eq!(server.call("getagents", json!({}))["agents"].as_array().unwrap().len(), 1000);
}

#[test]
#[ignore = "needs nats-server"]
fn a_new_replica_starts_from_a_snapshot_and_records_outgrow_one_message() {
    let nats = Nats::start("max_payload: 4096");
    let (first, follower) = (replica(&nats), replica(&nats));
    let spawns = (0..300).map(|id| request("spawn", json!({"id": id, "speed": 50_000})));
    let answers = follower.send(&spawns.collect());
    assert!((0..300).all(|index| answers[index]["state"]["sequence"] == index + 1), "{answers}");
    follower.call("step", json!({"ticks": 1200}));
    follower.call("rewind", json!({"tick": 100}));
    let too_large = nats.call(&request("getagents", json!({}))).unwrap();
    assert!(too_large["error"]["message"].as_str().unwrap().contains("max_payload"));
    first.stop();
    follower.call("step", json!({}));
    let state = follower.state();
    follower.stop();

    let journal = nats.stream_state("journal");
    assert!(journal["first_seq"].as_u64() > Some(10) && journal["messages"].as_u64() < Some(5));
    assert_eq!(replica(&nats).state(), state);
}

#[test]
#[ignore = "needs nats-server"]
fn a_replica_that_reaches_another_hash_halts_and_names_the_tick() {
    let nats = Nats::start("");
    let (writer, follower) = (replica(&nats), replica(&nats));
    follower.call("step", json!({"ticks": 6}));
    drop(writer);
    // What a writer with a fault in its rules would record.
    let state = json!({"sequence": 2, "tick": 7, "hash": StateHash::from([0; 32])});
    let entry = serde_json::from_value(json!({"method": "step", "params": "{}", "state": state}));
    let record = Entry::encode(&[entry.unwrap()]).unwrap();
    nats.request("underfoot.world.journal", "Underfoot-Part: 1/1\r\n", &record).unwrap();

    let health = eventually(|| Some(follower.get("/healthz")).filter(|it| it.status == 503));
    assert!(health.body.contains("replays differently in tick 7"), "{health:?}");
    let read = request("getworld", json!({}));
    assert_eq!(follower.send(&read)["error"]["code"], -32003);
    std::thread::sleep(std::time::Duration::from_millis(200));
    assert_eq!(nats.call(&read), None);
}

#[test]
#[ignore = "needs nats-server"]
fn another_world_may_not_join_but_may_adopt_a_stopped_cluster() {
    let (nats, worlds) = (Nats::start(""), tempfile::tempdir().unwrap());
    let (wide, narrow) = (galaxy(worlds.path(), 50), galaxy(worlds.path(), 5));
    let (join, adopt) = (["--nats", &nats.url()], ["--nats", &nats.url(), "--adopt"]);
    let server = Server::start(&wide, &join);
    server.call("spawn", json!({"id": 2, "at": [40.5, 1.5]}));
    assert!(refusal(&narrow, &join).contains("in its univmax"));
    assert!(refusal(&narrow, &adopt).contains("stop all replicas"));
    server.stop();

    let adopter = Server::start(&narrow, &adopt);
    assert!(adopter.log().contains("stranded=[2]"));
    assert_eq!(Server::start(&narrow, &join).state(), adopter.state());
    assert!(refusal(&wide, &join).contains("in its univmax"));
}

#[test]
#[ignore = "needs nats-server and openssl"]
fn a_password_and_mutual_tls_let_a_replica_in() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| text(&folder.path().join(name)).to_owned();
    let certify = |name: &str, flags: &str| {
        let line = format!(
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 \
             -subj /CN={name} -keyout {name}.key -out {name}.pem {flags}"
        );
        printed(Command::new("openssl").current_dir(&folder).args(line.split_whitespace()));
    };
    certify("ca", "");
    let leaf = "-addext basicConstraints=CA:FALSE -addext subjectAltName=IP:127.0.0.1";
    certify("leaf", &format!("-CA ca.pem -CAkey ca.key {leaf}"));
    let [ca, cert, key] = ["ca.pem", "leaf.pem", "leaf.key"].map(path);
    let nats = Nats::start(&format!(
        "authorization {{ user: game, password: \"s@cret\" }}\n\
         tls {{ cert_file: {cert:?}, key_file: {key:?}, ca_file: {ca:?}, verify: true }}"
    ));
    let url = |password| format!("tls://game:{password}@127.0.0.1:{}", nats.port);
    let (right, wrong) = (url("s%40cret"), url("mistaken"));
    let flags = |url| ["--nats", url, "--nats-ca", &ca, "--nats-cert", &cert, "--nats-key", &key];
    assert_eq!(Server::start("demo:space", &flags(&right)).call("step", json!({}))["tick"], 1);
    let refused = refusal("demo:space", &flags(&wrong));
    assert!(refused.contains("authorization") && !refused.contains("mistaken"), "{refused}");
    assert!(refusal("demo:space", &flags(&right)[..4]).contains("cannot connect"));
    assert!(refusal("demo:space", &["--nats", &right]).contains("cannot connect"));
}

fn token(issuer: &KeyPair, subject: &KeyPair, claims: &Value) -> String {
    let encode = |json: Value| BASE64_URL_SAFE_NO_PAD.encode(json.to_string());
    let body = json!({"iss": issuer.public_key(), "sub": subject.public_key(), "nats": claims});
    let signed = [json!({"typ": "JWT", "alg": "ed25519-nkey"}), body].map(encode).join(".");
    format!("{signed}.{}", BASE64_URL_SAFE_NO_PAD.encode(issuer.sign(signed.as_bytes()).unwrap()))
}

#[test]
#[ignore = "needs nats-server"]
fn a_credentials_file_or_an_nkey_lets_a_replica_in() {
    let (operator, user) = (KeyPair::new_operator(), KeyPair::new_user());
    let (system, account) = (KeyPair::new_account(), KeyPair::new_account());
    let free = ["subs", "data", "payload", "conn", "disk_storage", "streams", "consumer"];
    let free: Value = free.into_iter().map(|limit| (limit, -1)).collect();
    let accounts = [(&system, json!({})), (&account, free)].map(|(account, limits)| {
        let claims = json!({"type": "account", "version": 2, "limits": limits});
        format!("{}: {:?}", account.public_key(), token(&operator, account, &claims))
    });
    let by_operator = format!(
        "operator: {:?}\nsystem_account: {}\nresolver: MEMORY\nresolver_preload {{ {} }}",
        token(&operator, &operator, &json!({"type": "operator", "version": 2})),
        system.public_key(),
        accounts.join(", "),
    );
    let claims = json!({"type": "user", "version": 2, "subs": -1, "data": -1, "payload": -1});
    let seed = user.seed().unwrap();
    let credentials =
        [("NATS USER JWT", &token(&account, &user, &claims)), ("USER NKEY SEED", &seed)].map(
            |(name, body)| format!("-----BEGIN {name}-----\n{body}\n------END {name}------\n"),
        );
    let by_nkey = format!("authorization {{ users: [{{ nkey: {} }}] }}", user.public_key());

    for (configuration, secret) in [(by_operator, credentials.concat()), (by_nkey, seed)] {
        let (nats, file) = (Nats::start(&configuration), tempfile::NamedTempFile::new().unwrap());
        std::fs::write(&file, secret).unwrap();
        let flags = ["--nats", &nats.url(), "--nats-creds", text(file.path())];
        assert_eq!(Server::start("demo:space", &flags).call("step", json!({}))["tick"], 1);
        assert!(refusal("demo:space", &flags[..2]).contains("authorization"));
    }
}
