use std::sync::mpsc;
use std::time::Duration;

use serde::de::IgnoredAny;
use serde_json::{Value, json};
use underfoot_fuzz as fuzz;

use super::*;
use crate::journal::Writer;
use crate::journal::tests::{call, machine};
use crate::runtime::shared::Phase;
use crate::{Limits, code};

pub(crate) fn start(limits: Limits) -> Service {
    let (shared, writer) = Writer::open(machine(), limits);
    tokio::spawn(writer.run_in_memory());
    Service::new(shared)
}

async fn ask(service: &Service, message: impl AsRef<[u8]>) -> Value {
    let reply = service.answer(message.as_ref(), &Headers::default()).await;
    reply.text.map_or(Value::Null, |text| serde_json::from_str(&text).unwrap())
}

fn request(method: &str) -> String {
    json!({"jsonrpc": "2.0", "id": 1, "method": method, "state": true}).to_string()
}

#[tokio::test]
async fn malformed_messages_get_the_codes_of_the_standard() {
    let service = start(Limits::default());
    for (message, code, id) in [
        (r#"{"jsonrpc": "2.0", "method": "foo"#, -32700, json!(null)),
        ("", -32700, json!(null)),
        ("[]", -32600, json!(null)),
        ("7", -32600, json!(null)),
        (r#"{"jsonrpc": "2.0", "method": 1, "id": "a"}"#, -32600, json!("a")),
        (r#"{"jsonrpc": "1.0", "method": "step", "id": 1}"#, -32600, json!(1)),
        (r#"{"jsonrpc": "2.0", "method": "step", "id": {}}"#, -32600, json!(null)),
        (r#"{"jsonrpc": "2.0", "method": "step", "params": 3, "id": 1}"#, -32600, json!(1)),
        (r#"{"jsonrpc": "2.0", "method": "step", "key": "", "id": 1}"#, -32600, json!(1)),
        (r#"{"jsonrpc": "2.0", "method": "stpe", "id": null}"#, -32601, json!(null)),
        (r#"{"jsonrpc": "2.0", "method": "step", "params": [1, 2], "id": 1}"#, -32602, json!(1)),
    ] {
        let answer = ask(&service, message).await;
        assert_eq!((&answer["error"]["code"], &answer["id"]), (&json!(code), &id), "{message}");
    }
    assert_eq!(service.stamp().sequence, 0);
}

#[tokio::test]
async fn a_long_batch_runs_in_order() {
    let service = start(Limits::default());
    let methods = (0..900).map(|index| if index % 100 < 70 { "step" } else { "getworld" });
    let batch: Vec<_> = methods.clone().map(request).collect();
    let answers = ask(&service, format!("[{}]", batch.join(","))).await;
    let mut tick = 0;
    for (index, method) in methods.enumerate() {
        tick += u64::from(method == "step");
        assert_eq!(answers[index]["result"]["tick"], tick);
        assert_eq!(answers[index]["state"]["sequence"], tick);
    }
}

#[tokio::test]
async fn a_long_read_holds_up_no_tick_keeps_its_state_and_has_a_deadline() {
    let deadline = Duration::from_millis(500);
    let service = start(Limits { deadline, parallel_reads: 2, ..Limits::default() });
    let held_read = async || {
        let (release, held) = mpsc::channel::<()>();
        let reading = service
            .begin_read(0, service.deadline(), move |world, _| held.recv().map(|()| world.tick()));
        (release, reading.await.unwrap())
    };
    let (release, first) = held_read().await;
    assert_eq!(ask(&service, request("getworld")).await["result"]["tick"], 0);
    assert_eq!(ask(&service, request("step")).await["result"]["tick"], 1);
    release.send(()).unwrap();
    assert_eq!(first.finish().await, Ok(Ok(0)));

    let ((_never, second), _third) = (held_read().await, held_read().await);
    assert_eq!(ask(&service, request("getworld")).await["error"]["code"], code::DEADLINE);
    assert_eq!(second.finish().await.unwrap_err().code, code::DEADLINE);
    assert_eq!(ask(&service, request("step")).await["result"]["tick"], 2);
}

#[tokio::test]
async fn a_batch_waits_once_for_a_state_and_its_other_reads_are_answered() {
    let service = start(Limits { deadline: Duration::from_millis(500), ..Limits::default() });
    let early = r#"{"jsonrpc": "2.0", "id": 1, "method": "getworld", "min_sequence": 1}"#;
    let step = request("step");
    let batch = format!("[{0},{early},{early},{early},{0}]", request("getworld"));
    // The state comes after the first deadline, but before a second and a third would end.
    let late_step = async {
        tokio::time::sleep(Duration::from_millis(1200)).await;
        ask(&service, step).await
    };
    let (answers, _) = tokio::join!(ask(&service, batch), late_step);
    let codes: Vec<_> = (0..5).map(|index| answers[index]["error"]["code"].as_i64()).collect();
    let missed = Some(code::DEADLINE.into());
    assert_eq!(codes, [None, missed, missed, missed, None], "{answers}");
}

#[tokio::test]
async fn the_key_in_a_batchs_header_is_judged_as_it_was_sent() {
    let (service, batch) = (start(Limits::default()), format!("[{0},{0}]", request("step")));
    for (length, is_valid) in [(0, false), (201, false), (200, true), (200, true)] {
        let headers = Headers { key: Some("k".repeat(length)), min_sequence: 0 };
        let reply = service.answer(batch.as_bytes(), &headers).await;
        assert_eq!(reply.text.unwrap().contains("1 to 200 bytes"), !is_valid);
        // A refused write is of no state.
        assert_eq!(reply.state.map(|state| state.sequence), is_valid.then_some(2));
    }
}

#[tokio::test]
async fn the_writes_that_wait_when_the_server_stops_are_refused() {
    let (shared, writer) = Writer::open(machine(), Limits::default());
    let (service, step) = (writer.service(), || call("step", &json!({}), None));
    let waiting = service.begin_write(step()).await.unwrap();
    shared.advance(Phase::Stopped);
    writer.run_in_memory().await.unwrap();
    assert_eq!(waiting.finish().await.unwrap_err().code, code::UNAVAILABLE);
    assert_eq!(service.write(step()).await.unwrap_err().code, code::UNAVAILABLE);
    assert_eq!(service.stamp().sequence, 0);
}

#[test]
fn fuzz_messages() {
    let samples = [
        r#"[{"jsonrpc":"2.0","id":1,"method":"spawn","params":[1,[0.5,2]],"key":"k"},
        {"jsonrpc":"2.0","id":"b","method":"route","params":{"id":1,"to":[3,4]},"state":true}]"#,
        r#"{"jsonrpc": "2.0", "id": null, "method": "getserver", "min_sequence": 0}"#,
        r#"{"jsonrpc": "2.0", "id": -1.5, "method": "settickrate", "params": {"rate": 0}}"#,
    ];
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
    // A damaged `min_sequence` waits for the deadline, and a damaged `step` may be long.
    let deadline = Duration::from_millis(200);
    let limits = Limits { deadline, ticks_per_call: 10, ..Limits::default() };
    let service = runtime.block_on(async { start(limits) });
    fuzz::bytes(&samples, 1000, |message| {
        let reply = runtime.block_on(service.answer(message, &Headers::default()));
        let answer = reply.text.unwrap_or_else(|| "null".to_owned());
        // An id is echoed as it came, and may be too large for a `Value`.
        assert!(serde_json::from_str::<IgnoredAny>(&answer).is_ok(), "{answer}");
        let has = |code: i32| answer.contains(&format!(r#""code":{code}"#));
        assert!(!has(CallError::INTERNAL), "{answer}");
        !has(-32700) && !has(code::INVALID_REQUEST)
    });
}

#[tokio::test]
async fn a_deeply_nested_message_is_refused() {
    let nested = ask(&start(Limits::default()), "[".repeat(1 << 20) + &"]".repeat(1 << 20)).await;
    assert_eq!(nested[0]["error"]["code"], code::INVALID_REQUEST);
}
