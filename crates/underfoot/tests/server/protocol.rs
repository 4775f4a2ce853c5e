//! Calls, subscriptions and what an operator sees.

use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::harness::{Server, eventually, keyed, refusal, request, underfoot};

#[test]
fn a_batch_takes_notifications_and_both_kinds_of_parameters() {
    let server = Server::start("demo:space", &[]);
    let answers = server.send(&json!([
        {"jsonrpc": "2.0", "method": "spawn", "params": [7, [0.5, 0.5]]},
        {"jsonrpc": "2.0", "id": "a", "method": "step", "params": {"ticks": 2}},
        1,
        {"jsonrpc": "2.0", "id": 2, "method": "getagents", "params": []},
    ]));
    assert_eq!((&answers[0]["id"], &answers[0]["result"]["tick"]), (&json!("a"), &json!(2)));
    assert_eq!(answers[1]["error"]["code"], -32600);
    assert_eq!(answers[2]["result"]["agents"][0]["position"], json!([0.5, 0.5]));
    assert_eq!(answers[2].as_object().unwrap().len(), 3, "a strict client knows every member");

    let notification = r#"[{"jsonrpc": "2.0", "method": "step"}]"#;
    let response = server.client().http("POST /", &[], notification).unwrap();
    assert_eq!((response.status, &*response.body), (204, ""));
    assert!(response.head.contains("underfoot-sequence: 3\r\nunderfoot-tick: 3"), "{response:?}");
}

#[test]
fn every_discovered_method_exists() {
    let server = Server::start("demo:space", &[]);
    let document = server.call("rpc.discover", json!({}));
    let methods = document["methods"].as_array().unwrap();
    let names: Vec<_> = methods.iter().map(|method| method["name"].as_str().unwrap()).collect();
    assert!(["route", "rewind", "subscribe"].iter().all(|name| names.contains(name)));
    for name in names {
        assert_ne!(server.send(&request(name, json!({})))["error"]["code"], -32601, "{name}");
    }
}

#[test]
fn a_retry_with_a_key_acts_once() {
    let server = Server::start("demo:space", &[]);
    let step = keyed("first", request("step", json!({})));
    assert_eq!(server.send(&step), server.send(&step));
    let batch = json!([request("step", json!({})), request("step", json!({}))]).to_string();
    let post =
        || server.client().http("POST /", &["idempotency-key: second"], &batch).unwrap().body;
    assert_eq!(post(), post());
    assert_eq!(server.state()["tick"], 3);
}

#[test]
fn a_read_waits_for_the_state_that_it_names() {
    let server = Server::start("demo:space", &["--tick-rate", "200"]);
    let mut read = request("getworld", json!({}));
    let wanted = server.state()["sequence"].as_u64().unwrap() + 20;
    read["min_sequence"] = wanted.into();
    let answer = server.send(&read);
    assert!(answer["state"]["sequence"].as_u64().unwrap() >= wanted);
    assert_eq!(answer["state"]["hash"], answer["result"]["hash"]);
}

#[test]
fn a_world_ticks_by_itself_until_it_is_paused() {
    let server = Server::start("demo:space", &["--tick-rate", "500"]);
    eventually(|| (server.state()["tick"].as_u64() > Some(5)).then_some(()));
    assert_eq!(server.call("settickrate", json!([0]))["tick_rate"], 0.0);
    let paused = server.call("step", json!({"ticks": 0}))["tick"].take();
    std::thread::sleep(std::time::Duration::from_millis(50));
    assert_eq!(server.state()["tick"], paused);
    assert!(refusal("demo:space", &["--tick-rate", "NaN"]).contains("0.001 to 1000"));
}

#[test]
fn a_subscriber_resumes_where_it_broke_off_and_hears_of_rewinds() {
    let server = Server::start("demo:space", &[]);
    let mut socket = server.socket();
    assert_eq!(socket.ask("subscribe", json!({}))["result"]["sequence"], 0);
    server.call("spawn", json!({"id": 1, "at": [0.5, 0.5], "speed": 65_000}));
    assert_eq!(socket.next()["params"]["change"], "edited");
    drop(socket);
    let stepped = server.call("step", json!({"ticks": 3}));
    let rewound = server.call("rewind", json!({"tick": 1}));

    let mut socket = server.socket();
    assert_eq!(socket.ask("subscribe", json!({"after": 9}))["error"]["data"]["newest"], 3);
    assert_eq!(socket.ask("subscribe", json!({"after": 1}))["result"]["sequence"], 3);
    let tick = socket.next()["params"].take();
    assert_eq!((&tick["sequence"], &tick["events"]), (&json!(2), &stepped["events"]));
    assert_eq!(tick["events"][0]["type"], "entered");
    let rewind = socket.next()["params"].take();
    assert_eq!((&rewind["change"], &rewind["hash"]), (&json!("rewound"), &rewound["hash"]));

    assert_eq!(socket.ask("unsubscribe", json!({}))["result"], true);
    server.call("step", json!({}));
    assert_eq!(socket.ask("getworld", json!({}))["result"]["tick"], 2);
}

#[test]
fn standard_input_is_answered_in_order_to_its_end() {
    let mut command = underfoot();
    command.args(["serve", "demo:space", "--stdio", "--max-message-bytes", "200"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let [subscribe, read, step] =
        ["subscribe", "getworld", "step"].map(|it| request(it, json!({})));
    let input = format!("\u{feff}{subscribe}\r\n\r\n{read}\n{}\n{step}", "x".repeat(201));
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    let lines: Vec<Value> = output.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(lines[1]["result"]["kind"], "space");
    assert_eq!(lines[2]["error"]["code"], -32001);
    assert_eq!((&lines[3]["result"]["tick"], &lines[4]["method"]), (&json!(1), &json!("change")));
}

#[test]
fn an_operator_sees_health_metrics_logs_and_a_clean_stop() {
    let server = Server::start("demo:space", &["--json"]);
    let (mut socket, _idle) = (server.socket(), server.client());
    socket.ask("step", json!({"ticks": 4}));
    socket.ask("no such method", json!({}));
    assert_eq!(server.get("/healthz").status, 200);
    let metrics = server.get("/metrics").body;
    for line in [
        "underfoot_tick 4",
        r#"underfoot_call_seconds_count{method="step"} 1"#,
        r#"underfoot_errors_total{code="-32601"} 1"#,
    ] {
        assert!(metrics.lines().any(|found| found == line), "{line} in {metrics}");
    }
    assert!(!metrics.contains("no such method"));
    let log: Vec<Value> = server.stop().lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(log.last().unwrap()["message"], "stopped");
    assert!(socket.0.read().unwrap().is_close());
}
