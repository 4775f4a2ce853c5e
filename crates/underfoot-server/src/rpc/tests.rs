use std::sync::mpsc;
use std::time::Duration;

use serde::de::IgnoredAny;
use serde_json::{Value, json};
use underfoot_core::fuzz;

use super::*;
use crate::hub::Hub;
use crate::journal::tests::ledger;
use crate::{Limits, code};

fn start(limits: Limits) -> Service {
    let (hub, scribe) = Hub::open(ledger(), limits);
    tokio::spawn(scribe.forget());
    Service::new(hub)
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
        let reading = service.begin_read(0, move |world| held.recv().map(|()| world.tick()));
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
