//! A record of each tick of a run, and the first place in which another run departs from it.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use underfoot_core::Host;
use underfoot_core::api::to_json;

use crate::failure::Failure;
use crate::input::json_lines::JsonLines;
use crate::output::file::{OutputFile, Replaces};

const VERSION: u32 = 1;

const EARLIER_TRACE: Replaces = Replaces::Earlier {
    sort: "a trace",
    recognises: |head| {
        let first_line = head.split(|&byte| byte == b'\n').next().unwrap_or_default();
        serde_json::from_slice::<Map<String, Value>>(first_line)
            .is_ok_and(|header| header.len() == 1 && header.get("trace").is_some_and(Value::is_u64))
    },
};

#[derive(Serialize, Deserialize)]
struct Header {
    trace: u32,
}

/// One line of a trace: the state after a tick, or at the end of the run.
#[derive(Serialize, Deserialize)]
struct Frame {
    tick: u64,
    hash: String,
    agents: Vec<Value>,
}

pub(crate) enum Tracer<'a> {
    Recording(OutputFile<'a>),
    Comparing(JsonLines),
    Differed(Value),
}

impl<'a> Tracer<'a> {
    pub(crate) fn new(
        record: Option<&'a Path>,
        compare: Option<&Path>,
    ) -> Result<Option<Self>, Failure> {
        if let Some(path) = record {
            let mut file = OutputFile::create(path, EARLIER_TRACE)?;
            write_line(&mut file, &Header { trace: VERSION })?;
            return Ok(Some(Self::Recording(file)));
        }
        let Some(mut lines) = compare.map(JsonLines::open).transpose()? else { return Ok(None) };
        match lines.next() {
            Ok(Some(Header { trace: VERSION })) => Ok(Some(Self::Comparing(lines))),
            _ => Err(lines.fault(format_args!(
                "this is not a trace of version {VERSION}, as `underfoot run --trace` writes"
            ))),
        }
    }

    pub(crate) fn difference(&self) -> Option<&Value> {
        if let Self::Differed(difference) = self { Some(difference) } else { None }
    }

    pub(crate) fn observe(&mut self, host: &dyn Host) -> Result<(), Failure> {
        match self {
            Self::Recording(file) => write_line(file, &Frame::of(host)?)?,
            Self::Comparing(lines) => {
                let (tick, hash) = (host.reader().tick(), host.reader().hash().to_string());
                match lines.next::<Frame>()? {
                    Some(traced) if traced.hash == hash => {}
                    Some(traced) => *self = Self::Differed(Frame::of(host)?.against(&traced)),
                    None => *self = Self::Differed(difference_at(tick, "the trace has ended")),
                }
            }
            Self::Differed(_) => {}
        }
        Ok(())
    }

    /// Takes in the final state, which shows the calls that followed the last tick.
    pub(crate) fn finish(&mut self, host: &dyn Host) -> Result<(), Failure> {
        self.observe(host)?;
        match self {
            Self::Recording(file) => file.finish()?,
            Self::Comparing(lines) => {
                if lines.next::<Frame>()?.is_some() {
                    *self =
                        Self::Differed(difference_at(host.reader().tick(), "the trace goes on"));
                }
            }
            Self::Differed(_) => {}
        }
        Ok(())
    }
}

fn write_line(file: &mut OutputFile, value: &impl Serialize) -> Result<(), Failure> {
    file.write(&serde_json::to_vec(value)?)?;
    Ok(file.write(b"\n")?)
}

fn difference_at(tick: u64, how: &str) -> Value {
    json!({"tick": tick, "message": format!("the runs differ in tick {tick}: {how}")})
}

impl Frame {
    fn of(host: &dyn Host) -> Result<Self, Failure> {
        let listed = host.read("getagents", &to_json(&Map::new())?)?;
        let mut listed: Value = serde_json::from_str(listed.get())?;
        let agents = serde_json::from_value(listed["agents"].take())?;
        Ok(Self { tick: host.reader().tick(), hash: host.reader().hash().to_string(), agents })
    }

    fn against(&self, traced: &Self) -> Value {
        if self.tick != traced.tick {
            return difference_at(self.tick, &format!("the trace is at tick {} here", traced.tick));
        }
        let mut pairs = BTreeMap::new();
        for (side, frame) in [self, traced].into_iter().enumerate() {
            for agent in &frame.agents {
                pairs.entry(agent["id"].as_u64()).or_insert([&Value::Null; 2])[side] = agent;
            }
        }
        let mut differing = pairs.into_iter().filter(|(_, [ours, theirs])| ours != theirs);
        let Some((id, [ours, theirs])) = differing.next() else {
            return difference_at(
                self.tick,
                "the agents look alike, but the rest of the state does not",
            );
        };
        let (field, ours, theirs) = first_field(ours, theirs);
        let how = match (field.as_str(), ours) {
            ("", Value::Null) => "is only in the trace".to_owned(),
            ("", _) => "is not in the trace".to_owned(),
            _ => format!("has {field} {ours} here, and {theirs} in the trace"),
        };
        let mut difference = difference_at(self.tick, &format!("agent {} {how}", json!(id)));
        let facts = [json!(id), json!(field), ours.clone(), theirs.clone()];
        for (key, fact) in ["id", "field", "here", "trace"].into_iter().zip(facts) {
            difference[key] = fact;
        }
        difference
    }
}

/// The dotted name of the first field in which two values differ, and what each has there.
fn first_field<'a>(ours: &'a Value, theirs: &'a Value) -> (String, &'a Value, &'a Value) {
    let objects = ours.as_object().zip(theirs.as_object());
    let mut keys = objects.into_iter().flat_map(|(one, other)| one.keys().chain(other.keys()));
    let Some(key) = keys.find(|key| ours[key] != theirs[key]) else {
        return (String::new(), ours, theirs);
    };
    let (inner, ours, theirs) = first_field(&ours[key], &theirs[key]);
    (if inner.is_empty() { key.clone() } else { format!("{key}.{inner}") }, ours, theirs)
}
