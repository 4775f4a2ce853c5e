use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;
use serde_json::{Map, Value, json};
use underfoot_core::api::{Access, CallError, parse_params, to_json};
use underfoot_core::sim::{Limits, OnChangedBase, StateHash};
use underfoot_core::{Change, Host};

use super::context::Context;
use crate::failure::{Failure, Verdict};
use crate::input::json_lines::JsonLines;
use crate::output::printable::printable;
use crate::output::terminal::{self, Pipe};
use crate::trace::Tracer;

/// Long steps are cut into calls of about this many agent-ticks, so events never pile up.
const AGENT_TICKS_PER_CALL: u64 = 100_000;

/// Replay a script of calls, run some ticks, and print the events and the final hash
#[derive(clap::Args)]
pub(crate) struct Run {
    /// The world to run
    world: PathBuf,
    /// The calls to make first: {"method": …, "params": …} on each line; - is standard input
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// How many ticks to run after the script
    #[arg(long, value_name = "N", default_value_t = 0)]
    ticks: u64,
    /// Record each tick's hash and agents in this file
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Stop at the first tick, agent and field that differ from this trace
    #[arg(long, value_name = "FILE", conflicts_with = "trace")]
    compare: Option<PathBuf>,
    /// How many ticks can always be rewound; for a journal, give what its server had
    #[arg(long, value_name = "N", default_value_t = Limits::default().history_ticks)]
    history_ticks: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Line {
    method: Option<String>,
    params: Option<Box<RawValue>>,
    /// A recorded conversation names its world on the first line, and marks the calls that fail.
    world: Option<Value>,
    error: Option<Value>,
    /// An exported journal gives the hash after each call, and may give a whole state in Base64.
    hash: Option<StateHash>,
    snapshot: Option<String>,
    // What a request or a recorded conversation may also hold, and a run has no use for.
    #[serde(rename = "jsonrpc")]
    _jsonrpc: Option<IgnoredAny>,
    #[serde(rename = "id")]
    _id: Option<IgnoredAny>,
    #[serde(rename = "key")]
    _key: Option<IgnoredAny>,
    #[serde(rename = "min_sequence")]
    _min_sequence: Option<IgnoredAny>,
    #[serde(rename = "state")]
    _state: Option<IgnoredAny>,
    #[serde(rename = "result")]
    _result: Option<IgnoredAny>,
    #[serde(rename = "note")]
    _note: Option<IgnoredAny>,
    #[serde(rename = "about")]
    _about: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Step {
    ticks: u64,
}

impl Run {
    pub(super) fn run(self, context: &Context) -> Result<Verdict, Failure> {
        let mut host = context.open(&self.world)?.into_host();
        check_can_step(host.as_ref(), self.ticks)?;
        let mut limits = Limits::default();
        limits.history_ticks = self.history_ticks;
        host.set_limits(limits, u64::MAX);
        let script = self.script.as_deref().map(JsonLines::open).transpose()?;
        let tracer = Tracer::new(self.trace.as_deref(), self.compare.as_deref())?;
        let printer = Printer::new(context.json)?;
        let mut runner = Runner { host, tracer, printer, only_prints: false };
        let played = runner.play(script, self.ticks);
        // The output is whole even when the script fails, so a program can read how far it came.
        let difference = runner.tracer.as_ref().and_then(Tracer::difference);
        runner.printer.finish(runner.host.as_ref(), difference)?;
        played.map(|()| Verdict::success_if(difference.is_none()))
    }
}

fn check_can_step(host: &dyn Host, ticks: u64) -> Result<(), CallError> {
    if ticks > 0 && host.reader().access("step") != Ok(Access::Write) {
        let message = format_args!("a {} world does not run", host.kind());
        return Err(CallError::new(CallError::UNKNOWN_METHOD, message));
    }
    Ok(())
}

struct Runner<'a> {
    host: Box<dyn Host>,
    tracer: Option<Tracer<'a>>,
    printer: Printer,
    /// No script is left to check and no trace to follow, so a closed pipe ends the run.
    only_prints: bool,
}

impl Runner<'_> {
    fn play(&mut self, script: Option<JsonLines>, ticks: u64) -> Result<(), Failure> {
        if let Some(script) = script {
            self.replay(script)?;
        }
        self.only_prints = self.tracer.is_none();
        self.step(ticks)??;
        self.tracer.as_mut().map_or(Ok(()), |tracer| tracer.finish(self.host.as_ref()))
    }

    fn has_differed(&self) -> bool {
        self.tracer.as_ref().is_some_and(|tracer| tracer.difference().is_some())
    }

    fn output_is_closed(&self) -> bool {
        self.only_prints && self.printer.out.get_ref().is_closed()
    }

    fn replay(&mut self, mut script: JsonLines) -> Result<(), Failure> {
        let no_params = to_json(&Map::new())?;
        while !self.has_differed()
            && let Some(line) = script.next::<Line>()?
        {
            if let Some(snapshot) = line.snapshot {
                let bytes =
                    BASE64_STANDARD.decode(snapshot).map_err(|error| script.fault(error))?;
                let restored = self.host.restore(&bytes, OnChangedBase::Refuse);
                restored.map_err(|error| script.fault(error))?;
                continue;
            }
            let method = match line.method {
                Some(method) => method,
                None if line.world.is_some() => continue,
                None => return Err(script.fault("a call needs a `method`")),
            };
            let params = line.params.as_ref().unwrap_or(&no_params);
            let outcome = match (method == "step").then(|| parse_params(params)) {
                Some(Ok(Step { ticks })) => self.step(ticks)?,
                _ => self.call(&method, params)?,
            };
            if let (Err(refusal), None) = (outcome, line.error) {
                return Err(script.fault(format_args!("`{method}` was refused: {refusal}")));
            }
            let (tick, found) = (self.host.reader().tick(), || self.host.reader().hash());
            // With a trace, leave the difference to it: it can name the agent and the field.
            if self.tracer.is_none() && line.hash.is_some_and(|recorded| recorded != found()) {
                let problem = format_args!("`{method}` gives another hash here, in tick {tick}");
                return Err(script.fault(problem));
            }
        }
        Ok(())
    }

    fn step(&mut self, mut ticks: u64) -> Result<Result<(), CallError>, Failure> {
        if let Err(refusal) = check_can_step(self.host.as_ref(), ticks) {
            return Ok(Err(refusal));
        }
        while ticks > 0 && !self.has_differed() && !self.output_is_closed() {
            let most = AGENT_TICKS_PER_CALL / (self.host.population() as u64).max(1);
            let now = if self.tracer.is_some() { 1 } else { most.clamp(1, ticks) };
            if let Err(refusal) = self.call("step", &to_json(&json!({"ticks": now}))?)? {
                return Ok(Err(refusal));
            }
            ticks -= now;
        }
        Ok(Ok(()))
    }

    /// The outer error ends the run; the inner one is the world's answer.
    fn call(&mut self, method: &str, params: &RawValue) -> Result<Result<(), CallError>, Failure> {
        let written = match self.host.write(method, params) {
            Ok(written) => written,
            Err(refusal) => return Ok(Err(refusal)),
        };
        if let Some(events) = &written.events {
            self.printer.events(events)?;
        }
        if let (Some(tracer), Some(Change::Ticked)) = (&mut self.tracer, written.change) {
            tracer.observe(self.host.as_ref())?;
        }
        Ok(Ok(()))
    }
}

/// Prints events as they come: one to a line, or in one JSON object with the final state.
struct Printer {
    out: BufWriter<Pipe<io::StdoutLock<'static>>>,
    json: bool,
    separator: &'static str,
}

impl Printer {
    fn new(json: bool) -> io::Result<Self> {
        let mut out = BufWriter::new(terminal::plain_stdout());
        if json {
            write!(out, r#"{{"events":["#)?;
        }
        Ok(Self { out, json, separator: "" })
    }

    fn events(&mut self, events: &RawValue) -> Result<(), Failure> {
        for event in serde_json::from_str::<Vec<&RawValue>>(events.get())? {
            if self.json {
                write!(self.out, "{}{event}", std::mem::replace(&mut self.separator, ","))?;
            } else {
                writeln!(self.out, "{}", printable(describe(serde_json::from_str(event.get())?)))?;
            }
        }
        Ok(())
    }

    fn finish(mut self, host: &dyn Host, difference: Option<&Value>) -> io::Result<()> {
        let (tick, hash) = (host.reader().tick(), host.reader().hash());
        if self.json {
            let difference = difference.map(|found| format!(r#","difference":{found}"#));
            let difference = difference.unwrap_or_default();
            writeln!(self.out, r#"],"tick":{tick},"hash":"{hash}"{difference}}}"#)?;
        } else {
            if let Some(message) = difference.and_then(|found| found["message"].as_str()) {
                writeln!(self.out, "{}", printable(message))?;
            }
            writeln!(self.out, "tick {tick}, hash {hash}")?;
        }
        self.out.flush()
    }
}

/// An event in one line, such as `tick 3: 7 entered sector=[1,0]`.
fn describe(mut event: Map<String, Value>) -> String {
    let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let [tick, id, kind] =
        ["tick", "id", "type"].map(|key| plain(&event.shift_remove(key).unwrap_or_default()));
    let details = event.iter().map(|(key, value)| format!(" {key}={}", plain(value)));
    std::iter::once(format!("tick {tick}: {id} {kind}")).chain(details).collect()
}
