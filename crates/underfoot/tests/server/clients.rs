//! Clients that stop reading or sending, and clients that leave.

use std::io::{self, Write};
use std::net::{Shutdown, TcpStream};

use serde_json::{Value, json};

use crate::harness::{PATIENCE, Server, eventually, request};

const CAP_BYTES: u64 = 8 << 20;

/// Sends a request, and reads nothing.
fn post(server: &Server, message: &Value) -> TcpStream {
    let (mut stream, body) = (TcpStream::connect(&server.address).unwrap(), message.to_string());
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    let head = format!("POST / HTTP/1.1\r\nhost: localhost\r\ncontent-length: {}", body.len());
    stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).unwrap();
    stream
}

/// A server whose `getagents` is longer than a socket's buffers, with that answer's length.
fn crowded() -> (Server, u64) {
    let cap = CAP_BYTES.to_string();
    let server = Server::start("demo:space", &["--max-unsent-bytes", &cap, "--max-batch", "6000"]);
    server
        .send(&(0..6000).map(|id| request("spawn", json!({"id": id, "speed": 65_000}))).collect());
    let bytes = server.call("getagents", json!({})).to_string().len() as u64;
    assert!((CAP_BYTES / 16..CAP_BYTES / 2).contains(&bytes), "{bytes}");
    (server, bytes)
}

#[test]
fn clients_that_stop_reading_stay_under_the_cap_and_lock_nobody_out() {
    let ((server, answer_bytes), read) = (crowded(), request("getagents", json!({})));
    let mut stalled = Vec::new();
    for _ in 0..4 {
        let mut socket = server.socket();
        (0..6).for_each(|_| socket.0.send(read.to_string().into()).unwrap());
        stalled.push((socket, post(&server, &read), post(&server, &json!([read, read, read]))));
    }
    let unsent = || server.metric("underfoot_unsent_bytes").unwrap();
    eventually(|| (unsent() > CAP_BYTES / 2).then_some(()));
    std::thread::scope(|scope| {
        let reader = scope.spawn(|| server.call("getagents", json!({})));
        while !reader.is_finished() {
            // One message may pass the cap, and the longest is a batch of three.
            assert!(unsent() <= CAP_BYTES + 3 * answer_bytes);
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        assert_eq!(reader.join().unwrap()["agents"].as_array().unwrap().len(), 6000);
    });
    drop(stalled);
    eventually(|| (unsent() == 0).then_some(()));
    assert!(server.stop().contains("closed a connection that reads nothing"));
}

#[test]
fn clients_that_read_get_every_answer_however_far_they_pass_the_cap() {
    let ((server, _), read) = (crowded(), request("getagents", json!({})));
    let before = server.send(&read);
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| {
                let answers = server.send(&vec![read.clone(); 10].into());
                assert!((0..10).all(|index| answers[index]["result"].is_object()));
            });
        }
        let mut socket = server.socket();
        (0..12).for_each(|_| socket.0.send(read.to_string().into()).unwrap());
        socket.0.send(request("step", json!({})).to_string().into()).unwrap();
        // A read that had to wait for room is still of the state before the step.
        assert_eq!((0..13).filter(|_| socket.next() == before).count(), 12);
    });
}

#[test]
fn clients_that_stop_sending_stay_under_a_cap_and_lock_nobody_out() {
    const LONGEST: usize = 1 << 20;
    let over_http: fn(&Server) -> (TcpStream, Vec<u8>) = |server| {
        let head =
            format!("POST / HTTP/1.1\r\nhost: localhost\r\ncontent-length: {LONGEST}\r\n\r\n");
        (TcpStream::connect(&server.address).unwrap(), head.into())
    };
    let over_websocket = |server: &Server| {
        let head = [&[0x81, 0xff][..], &(LONGEST as u64).to_be_bytes(), &[0; 4]].concat();
        (server.socket().0.into_inner(), head)
    };
    for connect in [over_http, over_websocket] {
        let server = Server::start("demo:space", &["--max-message-bytes", &LONGEST.to_string()]);
        let held = || server.metric("underfoot_incoming_bytes").unwrap() as usize;
        let stall = |_| {
            let (mut stream, opening) = connect(&server);
            let unfinished = [opening, vec![b' '; LONGEST - 1]].concat();
            std::thread::spawn(move || stream.write_all(&unfinished).map(|()| stream))
        };
        let stalled: Vec<_> = (0..12).map(stall).collect();
        let has_dropped_one = || server.log().contains("stopped arriving");
        eventually(|| (held() > 6 * LONGEST || has_dropped_one()).then_some(()));
        let long = request("getworld", json!({})).to_string() + &" ".repeat(LONGEST - 100);
        let mut socket = server.socket();
        socket.0.send(long.as_str().into()).unwrap();
        assert!(socket.next()["result"].is_object());
        assert_eq!(server.client().http("POST /", &[], &long).unwrap().status, 200);
        assert!(held() <= 8 * LONGEST && has_dropped_one());
        for sender in stalled {
            drop(sender.join().unwrap());
        }
        eventually(|| (held() == 0).then_some(()));
    }
}

#[test]
fn a_notification_that_waits_for_its_subscriber_is_counted() {
    let (server, _) = crowded();
    let mut subscriber = server.socket();
    subscriber.ask("subscribe", json!({}));
    server.call("step", json!({"ticks": 10}));
    let unsent = || server.metric("underfoot_unsent_bytes").unwrap();
    eventually(|| (unsent() > 1 << 20).then_some(()));
    assert_eq!(subscriber.next()["params"]["tick"], 10);
    eventually(|| (unsent() == 0).then_some(()));
}

#[test]
fn the_reads_of_a_caller_that_leaves_end_and_its_writes_are_made() {
    let server = Server::start("demo:space", &["--deadline-ms", "100000000"]);
    let (step, mut endless) = (request("step", json!({})), request("getworld", json!({})));
    endless["min_sequence"] = 1000.into();
    let batch = json!([step, endless, step]);
    // The one that is left asks for the metrics.
    let all_ended = |tick: u64| {
        eventually(|| (server.metric("underfoot_connections") == Some(1)).then_some(()));
        eventually(|| (server.state()["tick"] == tick).then_some(()));
    };
    drop((post(&server, &endless), post(&server, &batch)));
    all_ended(2);

    let mut polite = server.socket();
    polite.0.send(batch.to_string().into()).unwrap();
    polite.0.close(None).unwrap();
    all_ended(4);

    let mut abrupt = server.socket();
    (0..50).for_each(|_| abrupt.0.send(endless.to_string().into()).unwrap());
    drop(abrupt);
    all_ended(4);
}

#[test]
fn a_client_that_closes_only_its_sending_side_is_answered() {
    let server = Server::start("demo:space", &[]);
    let stream = post(&server, &request("step", json!({"ticks": 3})));
    stream.shutdown(Shutdown::Write).unwrap();
    assert!(io::read_to_string(stream).unwrap().contains(r#""result":{"tick":3"#));
}
