//! Dispatch: from a JSON-RPC message to its answer, on any transport.
//!
//! A method of the server itself goes in `server_methods`. A world's methods are registered in its
//! own crate, and need nothing here.

mod caller;
mod envelope;
mod read;
mod server_methods;
mod subscription;
#[cfg(test)]
pub(crate) mod tests;

use std::collections::VecDeque;
use std::pin::pin;
use std::sync::Arc;

use serde_json::Map;
use serde_json::value::RawValue;
use tokio::time::Instant;
use underfoot_core::api::{Access, CallError, Json, parse_params, to_json};

pub(crate) use self::caller::{Caller, ReplyQuota, over_budget};
use self::envelope::{BATCH_ANSWER_BYTES, ENVELOPE_BYTES, Message, Request, batch_too_long};
use self::read::Read;
pub(crate) use self::subscription::Subscriber;
use crate::journal::{Stamp, WriteCall};
use crate::service::{Service, Writing};

/// How many consecutive calls of a batch are in flight: reads run in parallel, and writes share a
/// flush.
const BATCH_WINDOW: usize = 64;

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
    /// The latest state that any of its answers refers to.
    pub state: Option<Stamp>,
    /// Counts the text towards the cap on unsent answers, until this is dropped.
    pub(crate) quota: Option<Arc<ReplyQuota>>,
}

/// What a call takes from the message that it came in.
#[derive(Clone, Copy)]
struct Context<'a> {
    headers: &'a Headers,
    quota: &'a Arc<ReplyQuota>,
    subscriber: Option<&'a Subscriber>,
    /// When all of the message's waits for a `min_sequence` end.
    wait_deadline: Instant,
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

/// A call that has been dispatched, and may not have finished.
pub(crate) struct Call {
    id: Option<Json>,
    wants_state: bool,
    /// The method and its start time, for metrics. `None` for an unknown method.
    timing: Option<(String, Instant)>,
    progress: Result<Progress, CallError>,
}

enum Progress {
    Done(Json, Stamp),
    Reading(Read),
    Writing(Writing),
}

/// A message whose writes have finished. A single read may still be running.
pub(crate) enum Accepted {
    Answered(Reply),
    Reading(Call, Arc<ReplyQuota>),
}

impl Accepted {
    pub(crate) async fn reply(self, service: &Service) -> Reply {
        match self {
            Self::Answered(reply) => reply,
            Self::Reading(read, quota) => service.finish(read, &quota, 0).await,
        }
    }

    pub(crate) fn is_reading(&self) -> bool {
        matches!(self, Self::Reading(..))
    }
}

impl Service {
    /// Answers a call or a batch. The reply counts as unsent until it is dropped.
    pub async fn answer(&self, message: &[u8], headers: &Headers) -> Reply {
        self.accept(message, headers, &Caller::brokered(self), None).await.reply(self).await
    }

    /// Completes when a blocked send has held its memory too long while other answers wait. The
    /// transport must then abort the send and drop its [`Reply`].
    pub async fn stalled(&self) {
        Arc::clone(&self.shared.unsent).stalled().await;
    }

    /// The reply to a message that is refused whole.
    pub fn refuse(&self, error: &CallError) -> Reply {
        Reply { text: Some(self.refusal(error)), ..Reply::default() }
    }

    /// As [`refuse`](Self::refuse), but only the text.
    pub fn refusal(&self, error: &CallError) -> String {
        self.shared.metrics.count_error(error.code);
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
        caller: &Arc<Caller>,
        subscriber: Option<&Subscriber>,
    ) -> Accepted {
        let parsed = if message.len() > self.limits().message_bytes {
            Err(self.too_long())
        } else {
            Message::parse(message, self.limits().batch_calls)
        };
        let (quota, wait_deadline) = (Arc::new(caller.quota()), self.deadline());
        let context = Context { headers, quota: &quota, subscriber, wait_deadline, position: None };
        Accepted::Answered(match parsed {
            Err(error) => self.refuse(&error),
            Ok(Message::Batch(calls)) => self.answer_batch(calls, context).await,
            Ok(Message::Single(json)) => {
                let call = self.begin(parse(json), context).await;
                if matches!(call.progress, Ok(Progress::Reading(_))) {
                    return Accepted::Reading(call, quota);
                }
                self.finish(call, &quota, 0).await
            }
        })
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
                batch.append(self.finish(call, context.quota, batch.len()).await);
            }
            if batch.len() > BATCH_ANSWER_BYTES {
                request =
                    request.and_then(|request| Err(Call::refused(request.id, batch_too_long())));
            }
            let context = Context { position: Some(position), ..context };
            window.push_back(self.begin(request, context).await);
        }
        for call in window {
            batch.append(self.finish(call, context.quota, batch.len()).await);
        }
        Reply { text: batch.text.map(|text| text + "]"), ..batch }
    }

    fn access(&self, method: &str) -> Result<Access, CallError> {
        self.shared.state.borrow().reader.access(method)
    }

    async fn begin(&self, request: Result<Request, Box<Call>>, context: Context<'_>) -> Call {
        let mut request = match request {
            Ok(request) => request,
            Err(refused) => return *refused,
        };
        let exists = server_methods::has(&request.method) || self.access(&request.method).is_ok();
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
        if server_methods::has(&method) {
            let result = server_methods::call(self, &method, &params, context.subscriber).await?;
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
        let state = pin!(self.state_from(min_sequence, context.wait_deadline));
        let state = context.quota.caller.while_connected(state).await??;
        Ok(Progress::Reading(Read::begin(self, state, (method, params), context.quota)))
    }

    /// `answered_bytes` is how long the answer of the call's batch is so far.
    async fn finish(&self, call: Call, quota: &Arc<ReplyQuota>, answered_bytes: usize) -> Reply {
        let mut reserved_bytes = 0;
        let (answer, state) = match call.progress {
            Err(error) => (Err(error), None),
            Ok(Progress::Done(result, state)) => (Ok(result), Some(state)),
            Ok(Progress::Reading(read)) => {
                let state = read.state();
                let result = pin!(read.finish(self, quota, answered_bytes));
                let result = quota.caller.while_connected(result).await.flatten();
                reserved_bytes = result.as_ref().map_or(0, |it| it.get().len() + ENVELOPE_BYTES);
                (result, Some(state))
            }
            Ok(Progress::Writing(writing)) => match writing.finish().await {
                Ok(receipt) => (Ok(receipt.result), Some(receipt.state)),
                Err(error) => (Err(error), None),
            },
        };
        if let Some((method, started)) = call.timing {
            self.shared.metrics.count_call(method, started.elapsed());
        }
        if let Err(error) = &answer {
            self.shared.metrics.count_error(error.code);
        }
        let shown = state.filter(|_| call.wants_state);
        let Some(id) = call.id else { return Reply { state, ..Reply::default() } };
        let mut text = envelope::response(&id, answer.as_ref(), shown);
        let is_made = answer.map(drop).is_ok();
        if text.len() > reserved_bytes && !quota.reserve(text.len() - reserved_bytes, self).await {
            let error = answer_dropped(is_made);
            self.shared.metrics.count_error(error.code);
            let id = if id.get().len() <= ENVELOPE_BYTES { &id } else { RawValue::NULL };
            text = envelope::response(id, Err(&error), shown);
        }
        Reply { text: Some(text), state, quota: Some(Arc::clone(quota)) }
    }
}

fn answer_dropped(is_made: bool) -> CallError {
    let outcome = if is_made { "was made" } else { "failed" };
    let cause = "unsent answers are at the limit of --max-unsent-bytes";
    let message = format_args!("the call {outcome}, but its answer was dropped: {cause}");
    CallError::new(CallError::OVER_LIMIT, message)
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
    fn len(&self) -> usize {
        self.text.as_ref().map_or(0, String::len)
    }

    /// Adds an answer to those of a batch, whose closing bracket is still to come.
    fn append(&mut self, next: Self) {
        self.state = self.state.into_iter().chain(next.state).max_by_key(|state| state.sequence);
        if let Some(answer) = next.text {
            self.quota = next.quota;
            let separator = if self.text.is_some() { "," } else { "[" };
            self.text.get_or_insert_default().extend([separator, &answer]);
        }
    }
}
