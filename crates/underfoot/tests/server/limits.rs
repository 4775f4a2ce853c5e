//! Who is let in, and how much they may ask.

use serde_json::json;

use crate::harness::{Server, eventually, refusal, request};

fn step() -> String {
    request("step", json!({})).to_string()
}

#[test]
fn a_page_of_another_origin_or_a_rebound_name_changes_nothing() {
    let server = Server::start("demo:space", &["--allow-origin", "https://tools.example"]);
    let post = |headers: &[&str]| server.client().http("POST /", headers, &step()).unwrap();
    assert_eq!(post(&["origin: https://other.example"]).status, 403);
    assert_eq!(post(&["host: other.example", "origin: http://other.example"]).status, 403);
    let upgrade = ["origin: https://other.example", "connection: upgrade", "upgrade: websocket"];
    assert_eq!(server.client().http("GET /", &upgrade, "").unwrap().status, 403);
    assert_eq!(server.state()["tick"], 0);

    let allowed = ["origin: https://tools.example"];
    for response in [server.client().http("OPTIONS /", &allowed, "").unwrap(), post(&allowed)] {
        assert!(response.head.contains("access-control-allow-origin: https://tools.example"));
    }
    assert_eq!(server.state()["tick"], 1);
}

#[test]
fn an_allowed_name_or_origin_matches_as_it_was_meant_or_is_refused_at_the_start() {
    let flags =
        ["--allow-host", "Game.Example:8443", "--allow-origin", "HTTPS://Tools.Example:443/"];
    let server = Server::start("demo:space", &flags);
    let preflight = |host| {
        let headers =
            [host, "origin: https://tools.example", "access-control-request-headers: x-a,x-b"];
        server.client().http("OPTIONS /", &headers, "").unwrap()
    };
    let head = preflight("host: game.example:8443").head;
    assert!(head.contains("allow-headers: x-a,x-b") && head.contains("max-age: 86400"), "{head}");
    assert_eq!(preflight("host: game.example:8444").status, 403);
    for flag in [["--allow-host", "*.example"], ["--allow-origin", "https://*.example"]] {
        let refused = refusal("demo:space", &["--listen", "0", flag[0], flag[1]]);
        assert!(refused.contains(flag[0]) && refused.contains("wildcards"), "{refused}");
    }
}

#[test]
fn a_token_guards_all_but_the_health_check() {
    let server = Server::start("demo:space", &["--token", "open-sesame"]);
    let post = |headers: &[&str]| server.client().http("POST /", headers, &step()).unwrap().status;
    assert_eq!((post(&[]), post(&["authorization: Bearer open"])), (401, 401));
    assert_eq!(post(&["authorization: Bearer open-sesame"]), 200);
    let statuses = ["/", "/metrics", "/healthz"].map(|path| server.get(path).status);
    assert_eq!(statuses, [401, 401, 200]);
    assert!(!server.stop().contains("open-sesame"));
}

#[test]
fn each_limit_is_named_in_its_refusal() {
    let flags = "--max-message-bytes 1000 --max-batch 2 --max-ticks 5 --max-agents 1";
    let server = Server::start("demo:space", &flags.split(' ').collect::<Vec<_>>());
    server.call("spawn", json!({"id": 1}));
    let step = request("step", json!({}));
    for (message, limit) in [
        (json!("x".repeat(1000)), "limit of 1000 bytes"),
        (json!("x".repeat(8 << 20)), "limit of 1000 bytes"),
        (json!([step, step, step]), "3 calls, and the limit is 2"),
        (request("step", json!({"ticks": 6})), "0 to 5"),
        (request("spawn", json!({"id": 2})), "the limit is 1"),
    ] {
        let refusal = server.send(&message)["error"]["message"].take();
        assert!(refusal.as_str().unwrap().contains(limit), "{refusal}");
    }
    assert_eq!(server.socket().ask("step", json!(["x".repeat(1000)]))["error"]["code"], -32001);
    assert_eq!(server.state()["sequence"], 1);
}

#[test]
fn a_message_of_sixteen_mebibytes_is_taken() {
    let server = Server::start("demo:space", &[]);
    let message = step() + &" ".repeat((16 << 20) - step().len());
    assert_eq!(server.client().http("POST /", &[], &message).unwrap().status, 200);
}

#[test]
fn a_connection_over_the_limit_is_told_so_and_let_in_later() {
    let server = Server::start("demo:space", &["--max-connections", "2"]);
    let (first, _second) = (server.socket(), server.socket());
    let refused = server.get("/healthz");
    assert!(refused.status == 503 && refused.body.contains("limit of 2 connections"));
    drop(first);
    eventually(|| (server.get("/healthz").status == 200).then_some(()));
}
