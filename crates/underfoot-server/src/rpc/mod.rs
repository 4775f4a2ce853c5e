//! From a JSON-RPC message to its answer.

mod envelope;
mod own_methods;
mod subscription;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use serde_json::Map;
use serde_json::value::RawValue;
use tokio::time::Instant;
use underfoot_core::api::{Access, CallError, Json, parse_params, to_json};

use self::envelope::{Message, Request};
pub(crate) use self::subscription::Subscriber;
use crate::Service;
use crate::journal::{Stamp, WriteCall};
use crate::service::{Reading, Writing};

/// So many neighbouring reads of a batch run at once, or so many writes share a flush.
const BATCH_WINDOW: usize = 64;
/// Once a batch's answers have grown to this, its remaining calls are refused.
const BATCH_ANSWER_BYTES: usize = 256 << 20;

/// What a transport's headers say for the calls of a message.
#[derive(Clone, Debug, Default)]
pub struct Headers {
    /// The idempotency key. Each call of a batch gets its own, made from this and its position.
    pub key: Option<String>,
    /// Reads wait for a state with this number or a higher one.
    pub min_sequence: u64,
}

impl Headers {
    /// Reads the values of `Idempotency-Key` and `Underfoot-Min-Sequence`.
    pub fn parse(key: Option<&str>, min_sequence: Option<&str>) -> Result<Self, CallError> {
        let min_sequence = min_sequence.map_or(Ok(0), |text| {
            parse_params(serde_json::from_str(text).map_err(drop)?).map_err(drop)
        });
        let not_a_number =
            |()| envelope::invalid("Underfoot-Min-Sequence: it must be a whole number");
        Ok(Self { key: key.map(str::to_owned), min_sequence: min_sequence.map_err(not_a_number)? })
    }
}

/// The answer to a message.
#[derive(Debug, Default)]
pub struct Reply {
    /// What to send; `None` after notifications alone.
    pub text: Option<String>,
    /// The latest state that any answer in it is of.
    pub state: Option<Stamp>,
}

/// What a call takes from the message that it came in.
#[derive(Clone, Copy)]
struct Context<'a> {
    headers: &'a Headers,
    subscriber: Option<&'a Subscriber>,
    /// When all of the message's waits for a `min_sequence` end.
    gives_up: Instant,
    /// The call's position, in a batch.
    position: Option<usize>,
}

impl Context<'_> {
    /// A write's own key, or else the one that the header gives it.
    fn key(&self, own: Option<String>) -> Result<Option<String>, CallError> {
        let position = self.position.filter(|_| own.is_none());
        let Some(key) = own.or_else(|| self.headers.key.clone()) else { return Ok(None) };
        envelope::check_key(&key)?;
        Ok(Some(match position {
            Some(position) => format!("{key}/{position}"),
            None => key,
        }))
    }
}

/// A call that has its place in the order of things.
struct Call {
    id: Option<Json>,
    wants_state: bool,
    /// Only of a method that exists.
    timing: Option<(String, Instant)>,
    progress: Result<Progress, CallError>,
}

enum Progress {
    Done(Json, Stamp),
    Reading(Reading<Result<Json, CallError>>),
    Writing(Writing),
}

/// A message whose changes are made, and which may still have a read to wait for.
pub(crate) struct Accepted(Result<Reply, Call>);

impl Accepted {
    pub(crate) async fn reply(self, service: &Service) -> Reply {
        match self.0 {
            Ok(reply) => reply,
            Err(read) => service.finish(read).await,
        }
    }

    pub(crate) fn is_reading(&self) -> bool {
        self.0.is_err()
    }
}

impl Service {
    /// Answers a call or a batch.
    pub async fn answer(&self, message: &[u8], headers: &Headers) -> Reply {
        self.accept(message, headers, None).await.reply(self).await
    }

    /// The answer to a message that is refused whole.
    pub fn refusal(&self, error: &CallError) -> String {
        self.hub.metrics.count_error(error.code);
        envelope::response(RawValue::NULL, Err(error), None)
    }

    pub(crate) fn too_long(&self) -> CallError {
        let limit = self.limits().message_bytes;
        let message = format_args!("the message is longer than the limit of {limit} bytes");
        CallError::new(CallError::OVER_LIMIT, message)
    }

    pub(crate) async fn accept(
        &self,
        message: &[u8],
        headers: &Headers,
        subscriber: Option<&Subscriber>,
    ) -> Accepted {
        let parsed = if message.len() > self.limits().message_bytes {
            Err(self.too_long())
        } else {
            Message::parse(message, self.limits().batch_calls)
        };
        let context = Context { headers, subscriber, gives_up: self.deadline(), position: None };
        Accepted(Ok(match parsed {
            Err(error) => Reply { text: Some(self.refusal(&error)), state: None },
            Ok(Message::Batch(calls)) => self.answer_batch(calls, context).await,
            Ok(Message::Single(json)) => {
                let call = self.begin(parse(json), context).await;
                if matches!(call.progress, Ok(Progress::Reading(_))) {
                    return Accepted(Err(call));
                }
                self.finish(call).await
            }
        }))
    }

    /// Each call sees the changes of those before it, and none of those after it.
    async fn answer_batch(&self, calls: Vec<&RawValue>, context: Context<'_>) -> Reply {
        let (mut batch, mut window) = (Reply::default(), VecDeque::new());
        let mut previous = None;
        for (position, json) in calls.into_iter().enumerate() {
            let mut request = parse(json);
            let access =
                request.as_ref().ok().and_then(|request| self.access(&request.method).ok());
            let most_open = if access == previous { BATCH_WINDOW - 1 } else { 0 };
            previous = access;
            while window.len() > most_open
                && let Some(call) = window.pop_front()
            {
                batch.append(self.finish(call).await);
            }
            if batch.text.as_ref().is_some_and(|text| text.len() > BATCH_ANSWER_BYTES) {
                let message = "the batch's answers are over the limit of 256 MiB";
                let refusal = CallError::new(CallError::OVER_LIMIT, message);
                request = request.and_then(|request| Err(Call::refused(request.id, refusal)));
            }
            let context = Context { position: Some(position), ..context };
            window.push_back(self.begin(request, context).await);
        }
        for call in window {
            batch.append(self.finish(call).await);
        }
        Reply { text: batch.text.map(|text| text + "]"), ..batch }
    }

    fn access(&self, method: &str) -> Result<Access, CallError> {
        self.hub.state.borrow().reader.access(method)
    }

    async fn begin(&self, request: Result<Request, Box<Call>>, context: Context<'_>) -> Call {
        let mut request = match request {
            Ok(request) => request,
            Err(refused) => return *refused,
        };
        let exists = own_methods::has(&request.method) || self.access(&request.method).is_ok();
        Call {
            id: request.id.take(),
            wants_state: request.state,
            timing: exists.then(|| (request.method.clone(), Instant::now())),
            progress: self.dispatch(request, context).await,
        }
    }

    async fn dispatch(
        &self,
        request: Request,
        context: Context<'_>,
    ) -> Result<Progress, CallError> {
        let Request { method, params, key, min_sequence, .. } = request;
        let params = params.map_or_else(|| to_json(&Map::new()), Ok)?;
        if own_methods::has(&method) {
            let result = own_methods::call(self, &method, &params, context.subscriber).await?;
            return Ok(Progress::Done(result, self.stamp()));
        }
        if self.access(&method)? == Access::Write {
            let key = context.key(key)?;
            return self
                .begin_write(WriteCall { method, params, key })
                .await
                .map(Progress::Writing);
        }
        let min_sequence = min_sequence.unwrap_or(context.headers.min_sequence);
        let reading = self.begin_read(min_sequence, context.gives_up, move |reader, stop| {
            reader.read_until(&method, &params, stop)
        });
        reading.await.map(Progress::Reading)
    }

    async fn finish(&self, call: Call) -> Reply {
        let (answer, state) = match call.progress {
            Err(error) => (Err(error), None),
            Ok(Progress::Done(result, state)) => (Ok(result), Some(state)),
            Ok(Progress::Reading(reading)) => {
                let state = reading.state;
                (reading.finish().await.flatten(), Some(state))
            }
            Ok(Progress::Writing(writing)) => match writing.finish().await {
                Ok(receipt) => (Ok(receipt.result), Some(receipt.state)),
                Err(error) => (Err(error), None),
            },
        };
        if let Some((method, started)) = call.timing {
            self.hub.metrics.count_call(method, started.elapsed());
        }
        if let Err(error) = &answer {
            self.hub.metrics.count_error(error.code);
        }
        let shown = state.filter(|_| call.wants_state);
        Reply { text: call.id.map(|id| envelope::response(&id, answer.as_ref(), shown)), state }
    }
}

fn parse(json: &RawValue) -> Result<Request, Box<Call>> {
    Request::parse(json).map_err(|error| Call::refused(Some(Request::salvage_id(json)), error))
}

impl Call {
    fn refused(id: Option<Json>, error: CallError) -> Box<Self> {
        Box::new(Self { id, wants_state: false, timing: None, progress: Err(error) })
    }
}

impl Reply {
    /// Adds an answer to those of a batch, whose closing bracket is still to come.
    fn append(&mut self, next: Self) {
        self.state = self.state.into_iter().chain(next.state).max_by_key(|state| state.sequence);
        if let Some(answer) = next.text {
            let separator = if self.text.is_some() { "," } else { "[" };
            self.text.get_or_insert_default().extend([separator, &answer]);
        }
    }
}
