//! The methods that are about the server, and not about its world.

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use underfoot_core::api::{Access, CallError, Json, name_params, parse_params, to_json};

use super::envelope;
use super::subscription::Subscriber;
use crate::config::TICK_RATES;
use crate::runtime::shared::Shared;
use crate::service::Service;

pub(super) fn has(method: &str) -> bool {
    matches!(method, "getserver" | "settickrate" | "subscribe" | "unsubscribe" | "rpc.discover")
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TickRate {
    rate: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Subscribe {
    #[serde(default)]
    after: Option<u64>,
    #[serde(default)]
    mirror: bool,
}

pub(super) async fn call(
    service: &Service,
    method: &str,
    params: &RawValue,
    subscriber: Option<&Subscriber>,
) -> Result<Json, CallError> {
    let subscriber = || {
        let problem = format_args!("`{method}` needs a WebSocket or standard input");
        subscriber.ok_or_else(|| envelope::invalid(problem))
    };
    let result = match method {
        "getserver" => describe(&service.shared),
        "settickrate" => {
            let TickRate { rate } = parse_params(&name_params(method, &["rate"], params)?)?;
            service.set_tick_rate(rate)?;
            describe(&service.shared)
        }
        "subscribe" => {
            let Subscribe { after, mirror } =
                parse_params(&name_params(method, &["after", "mirror"], params)?)?;
            json!(subscriber()?.subscribe(after, mirror).await?)
        }
        "unsubscribe" => json!(subscriber()?.unsubscribe()),
        _ => discover(service).await?,
    };
    to_json(&result)
}

impl Service {
    pub(crate) fn set_tick_rate(&self, rate: f64) -> Result<(), CallError> {
        let reader = &self.shared.present().reader;
        if rate != 0.0 && !TICK_RATES.contains(&rate) {
            let (least, most) = TICK_RATES.into_inner();
            let problem = format_args!("{rate} is neither 0 nor within {least} to {most}");
            return Err(CallError::invalid("rate", problem));
        }
        if rate != 0.0 && reader.access("step") != Ok(Access::Write) {
            let problem = format_args!("a {} world does not run", reader.kind());
            return Err(CallError::invalid("rate", problem));
        }
        self.shared.tick_rate.send_replace(rate.abs());
        Ok(())
    }
}

fn describe(shared: &Shared) -> Value {
    json!({
        "version": env!("CARGO_PKG_VERSION"),
        "role": shared.role.borrow().name(),
        "sequence": shared.present().stamp.sequence,
        "tick_rate": *shared.tick_rate.borrow(),
    })
}

async fn discover(service: &Service) -> Result<Value, CallError> {
    let (document, _) = service.read(|world, _| world.read("rpc.discover", RawValue::NULL)).await?;
    let mut document: Value = parse_params(&document?)?;
    let method = |name: &str, summary: &str, params: Value, result: Value| {
        let result = json!({"name": "result", "schema": result});
        json!({"name": name, "summary": summary, "params": params, "result": result, "x-server": true})
    };
    let count = json!({"type": "integer", "minimum": 0});
    let rate = json!({"type": "number", "minimum": 0, "maximum": TICK_RATES.end()});
    let server = json!({"type": "object", "properties": {
        "version": {"type": "string"},
        "role": {"enum": ["writer", "replica", "read-only", "halted"]},
        "sequence": count,
        "tick_rate": rate,
    }});
    let state = json!({"type": "object", "properties": {
        "sequence": count, "tick": count, "hash": {"type": "string"},
    }});
    let own = [
        method("getserver", "Says what this process is doing.", json!([]), server.clone()),
        method(
            "settickrate",
            "Sets how many ticks a second run by themselves; 0 pauses.",
            json!([{"name": "rate", "required": true, "schema": rate}]),
            server,
        ),
        method(
            "subscribe",
            "Sends a `change` notification for each change after a sequence number, or from now.",
            json!([
                {"name": "after", "required": false, "schema": count},
                {"name": "mirror", "required": false, "schema": {"type": "boolean"}},
            ]),
            state,
        ),
        method("unsubscribe", "Ends the subscription.", json!([]), json!({"type": "boolean"})),
    ];
    if let Some(methods) = document["methods"].as_array_mut() {
        methods.extend(own);
    }
    Ok(document)
}
