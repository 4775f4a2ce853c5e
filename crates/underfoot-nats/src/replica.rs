//! The life of a replica: it catches up, follows the journal, and takes over when the writer fails.

use std::time::Duration;

use futures_util::future::BoxFuture;
use tokio::sync::watch;
use tokio::task::{JoinHandle, JoinSet};
use tokio::time::{Instant, sleep, timeout};
use underfoot_core::sim::{Continuity, SnapshotError};
use underfoot_server::journal::{Journal, WriteRequest, Writer};
use underfoot_server::{Role, ServerError, Service};

use crate::cluster::Cluster;
use crate::connection::unavailable;
use crate::heartbeat::{self, LEASE, LastHeartbeat};
use crate::high_water::lost_changes;
use crate::log::{Log, Tail, TailEvent, superseded};
use crate::{forward, queries};

/// How often a follower looks at the writer's health, and a failed step is tried again.
const RETRY_PERIOD: Duration = Duration::from_millis(100);
/// How long a process that is starting keeps trying.
const JOIN_TIME: Duration = Duration::from_secs(15);
/// How often a full JetStream is tried again.
const FULL_RETRY_PERIOD: Duration = Duration::from_secs(1);
/// How long a clustered stream may seem to have lost changes. A new leader may still be applying them.
const SETTLING_TIME: Duration = Duration::from_secs(15);
/// The most writes that are forwarded in one request.
const FORWARDED_WRITES: usize = 256;

/// Takes part in a cluster until the server stops.
///
/// A process that does not fit the cluster fails before it takes any call. One that later replays an
/// entry to another hash, or finds that the journal has lost changes, stays up to say so, and
/// answers nothing else.
pub async fn replicate(cluster: &Cluster, mut writer: Writer) -> Result<(), ServerError> {
    let service = writer.service();
    let (log, last_heartbeat) = tokio::select! {
        joined = join(cluster, &mut writer) => joined?,
        () = service.stopping() => return Ok(()),
    };
    let queries = queries::join(&log.connection, service.clone()).await?;
    let mut replica =
        Replica { writer, service, log, last_heartbeat, matches_journal: true, loss_seen_at: None };
    let outcome = replica.run(&queries).await;
    // The queue group's last answers may still be on their way out.
    let _ = timeout(LEASE, queries).await;
    outcome
}

async fn join(
    cluster: &Cluster,
    writer: &mut Writer,
) -> Result<(Log, watch::Receiver<LastHeartbeat>), ServerError> {
    let connection = cluster.connect().await?;
    let last_heartbeat = heartbeat::listen(&connection, writer.service()).await?;
    let wait_deadline = Instant::now() + JOIN_TIME;
    loop {
        let attempt = async {
            let snapshots = cluster.stream(&connection, "snapshots").await?;
            let mut log = Log::new(
                connection.clone(),
                cluster.stream(&connection, "journal").await?,
                snapshots,
            );
            load(&mut log, writer).await?;
            catch_up(&mut log, writer).await?;
            if *writer.machine.continuity() != Continuity::Exact {
                adopt(&mut log, writer, &last_heartbeat).await?;
            }
            Ok(log)
        };
        match attempt.await {
            Ok(log) => {
                writer.machine.stop_adopting();
                writer.publish();
                return Ok((log, last_heartbeat));
            }
            Err(ServerError::Unavailable(_)) if Instant::now() < wait_deadline => {
                sleep(RETRY_PERIOD).await;
            }
            Err(error) => return Err(error),
        }
    }
}

/// Takes the latest snapshot. The first process of all stores its own.
async fn load(log: &mut Log, writer: &mut Writer) -> Result<(), ServerError> {
    loop {
        if let Some((position, bytes)) = log.snapshots.latest().await? {
            writer.machine.restore(&bytes)?;
            log.skip_to(position).await?;
            return require_same_rules(writer);
        }
        if log.extent().await?.1 == 0 && writer.machine.stamp().sequence == 0 {
            log.store_snapshot(writer.machine.snapshot()).await?;
        } else if log.snapshots.latest().await?.is_none() {
            return Err(ServerError::Damaged(
                "the journal has no snapshot to start from".to_owned(),
            ));
        }
    }
}

fn require_same_rules(writer: &Writer) -> Result<(), ServerError> {
    if *writer.machine.continuity() == Continuity::Exact || writer.machine.adopts() {
        return Ok(());
    }
    Err(ServerError::Setup(
        "the cluster runs an earlier revision of the rules or the hash; \
         stop all replicas, and start the first of this release with --adopt"
            .to_owned(),
    ))
}

/// Replays all that the journal holds now, and gives the tail that goes on from there.
async fn catch_up(log: &mut Log, writer: &mut Writer) -> Result<Tail, ServerError> {
    let (first, last) = log.extent().await?;
    if first > log.position + 1 {
        load(log, writer).await?;
    }
    let mut tail = log.tail().await?;
    while tail.seen < last {
        let event = timeout(LEASE, tail.next()).await.unwrap_or(Ok(TailEvent::Gap))?;
        if !apply_event(log, writer, event, tail.seen)? {
            return Err(unavailable("the journal broke off"));
        }
    }
    Ok(tail)
}

/// Applies what the tail delivered. Returns `false` after a gap.
fn apply_event(
    log: &mut Log,
    writer: &mut Writer,
    event: TailEvent,
    seen: u64,
) -> Result<bool, ServerError> {
    match event {
        TailEvent::Gap => return Ok(false),
        TailEvent::Part => {}
        TailEvent::Record(entries, digest) => {
            entries.iter().try_for_each(|entry| writer.machine.replay(entry))?;
            require_same_rules(writer)?;
            log.advance(seen, Some(digest), !entries.is_empty());
            writer.publish();
        }
    }
    Ok(true)
}

/// Moves the cluster's state to this process's map and rules, if no writer is using the old ones.
async fn adopt(
    log: &mut Log,
    writer: &mut Writer,
    last_heartbeat: &watch::Receiver<LastHeartbeat>,
) -> Result<(), ServerError> {
    sleep(LEASE).await;
    let tail = catch_up(log, writer).await?;
    match writer.machine.continuity() {
        // Another process has just done it.
        Continuity::Exact => return Ok(()),
        Continuity::Adopted(changed) if last_heartbeat.borrow().is_alive() => {
            let changed = SnapshotError::BaseChanged(changed.clone());
            return Err(ServerError::Setup(format!("{changed}; stop all replicas before --adopt")));
        }
        _ if last_heartbeat.borrow().is_alive() => {
            return Err(ServerError::Setup("stop all replicas before --adopt".to_owned()));
        }
        _ => {}
    }
    if !log.append_after(tail.seen, &[writer.machine.begin_epoch()?]).await? {
        return Err(superseded());
    }
    log.store_snapshot(writer.machine.snapshot()).await
}

struct Replica {
    writer: Writer,
    service: Service,
    log: Log,
    last_heartbeat: watch::Receiver<LastHeartbeat>,
    /// False while the state machine may hold changes that the journal does not.
    matches_journal: bool,
    /// When the stream was first found to lack messages that this process has seen.
    loss_seen_at: Option<Instant>,
}

/// Why a process has stopped following.
enum FollowOutcome {
    BecameWriter,
    MustCatchUp,
    Stopped,
}

impl Replica {
    async fn run(&mut self, queries: &JoinHandle<()>) -> Result<(), ServerError> {
        loop {
            let outcome = match self.follow().await {
                Ok(FollowOutcome::Stopped) => return Ok(()),
                Ok(FollowOutcome::MustCatchUp) => continue,
                Ok(FollowOutcome::BecameWriter) => self.lead().await,
                Err(error) => Err(error),
            };
            let Err(error) = outcome else { return Ok(()) };
            if !matches!(error, ServerError::Unavailable(_)) {
                queries.abort();
                self.writer.set_role(Role::Halted(error.clone()));
                self.writer.refuse_writes(&error).await;
                return Err(error);
            }
            self.writer.set_role(Role::ReadOnly(error.clone()));
            let pause = if self.log.is_full { FULL_RETRY_PERIOD } else { RETRY_PERIOD };
            if timeout(pause, self.writer.refuse_writes(&error)).await.is_ok() {
                return Ok(());
            }
        }
    }

    async fn follow(&mut self) -> Result<FollowOutcome, ServerError> {
        let suspected_loss = self.log.suspected_loss();
        self.verify().await?;
        let last_heartbeat = *self.last_heartbeat.borrow();
        self.log.is_full &= !last_heartbeat.is_alive();
        if self.log.is_full {
            let outcome = self.compact().await;
            if outcome.is_err() {
                let sequence = self.service.stamp().sequence;
                heartbeat::resign(
                    &self.log.connection,
                    last_heartbeat.heartbeat.term,
                    sequence,
                    true,
                )
                .await;
            }
            return outcome;
        }
        let mut tail = self.catch_up().await?;
        self.writer.set_role(Role::Replica);
        let mut forwarding = JoinSet::new();
        let outcome = self.follow_tail(&mut tail, &mut forwarding, suspected_loss).await;
        while let Some(requeued) = forwarding.join_next().await {
            self.writer.requeue(requeued.unwrap_or_default());
        }
        outcome
    }

    /// Fails for good if the stream has lost what this process has seen.
    async fn verify(&mut self) -> Result<(), ServerError> {
        let since = self.loss_seen_at.take().unwrap_or_else(Instant::now);
        self.log.connection.require_connection()?;
        let cluster = self.log.stream.cached_info().cluster.as_ref();
        let may_settle =
            cluster.is_some_and(|it| it.name.is_some()) && since.elapsed() < SETTLING_TIME;
        match self.log.extent().await {
            Err(ServerError::Damaged(loss)) if may_settle => {
                self.loss_seen_at = Some(since);
                Err(unavailable(loss))
            }
            outcome => outcome.map(drop),
        }
    }

    async fn catch_up(&mut self) -> Result<Tail, ServerError> {
        if !self.matches_journal {
            load(&mut self.log, &mut self.writer).await?;
            self.matches_journal = true;
        }
        let tail = catch_up(&mut self.log, &mut self.writer).await?;
        let (found, shown) = (self.writer.machine.stamp(), self.service.stamp());
        if found.sequence < shown.sequence {
            let (found, shown) = (found.sequence, shown.sequence);
            return Err(lost_changes(format_args!(
                "it leads to state {found}, and once led to {shown}"
            )));
        }
        self.writer.publish();
        Ok(tail)
    }

    /// Replaces the whole journal with a snapshot, and takes over if there is room after that.
    async fn compact(&mut self) -> Result<FollowOutcome, ServerError> {
        self.log.trim_to_latest().await?;
        let tail = self.catch_up().await?;
        self.log.store_snapshot(self.writer.machine.snapshot()).await?;
        self.log.trim_to_latest().await?;
        self.take_over(&tail).await
    }

    async fn take_over(&mut self, tail: &Tail) -> Result<FollowOutcome, ServerError> {
        // An empty record: it changes nothing, and fences off whoever wrote before.
        let has_won = self.log.append_after(tail.seen, &[]).await?;
        Ok(if has_won { FollowOutcome::BecameWriter } else { FollowOutcome::MustCatchUp })
    }

    async fn follow_tail(
        &mut self,
        tail: &mut Tail,
        forwarding: &mut JoinSet<Vec<WriteRequest>>,
        mut suspected_loss: BoxFuture<'static, ServerError>,
    ) -> Result<FollowOutcome, ServerError> {
        let mut check = tokio::time::interval(RETRY_PERIOD);
        check.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
        let (mut arrived, mut is_reachable) = (Instant::now(), true);
        loop {
            // One group is in flight at a time, which keeps the writes of a batch in order.
            let forwards =
                forwarding.is_empty() && is_reachable && self.last_heartbeat.borrow().is_alive();
            tokio::select! {
                event = tail.next() => {
                    if !apply_event(&mut self.log, &mut self.writer, event?, tail.seen)? {
                        return Ok(FollowOutcome::MustCatchUp);
                    }
                    arrived = Instant::now();
                }
                request = self.writer.next_request(), if forwards => {
                    let Some(request) = request else { return Ok(FollowOutcome::Stopped) };
                    let waiting = std::iter::from_fn(|| self.writer.try_next_request());
                    let requests = std::iter::once(request).chain(waiting).take(FORWARDED_WRITES);
                    let (connection, service) = (self.log.connection.clone(), self.service.clone());
                    forwarding.spawn(forward::send(connection, service, self.last_heartbeat.clone(), requests.collect()));
                }
                Some(requeued) = forwarding.join_next() => {
                    let requeued = requeued.unwrap_or_default();
                    is_reachable = requeued.is_empty();
                    self.writer.requeue(requeued);
                }
                error = &mut suspected_loss => return Err(error),
                _ = check.tick() => {
                    is_reachable = true;
                    if let Some(outcome) = self.check_writer(tail, arrived.elapsed()).await? {
                        return Ok(outcome);
                    }
                }
            }
        }
    }

    /// Takes over from a writer that has gone. `quiet` is the time since the journal last grew.
    async fn check_writer(
        &mut self,
        tail: &Tail,
        quiet: Duration,
    ) -> Result<Option<FollowOutcome>, ServerError> {
        self.log.connection.require_connection()?;
        let last_heartbeat = *self.last_heartbeat.borrow();
        let is_behind = last_heartbeat.heartbeat.sequence > self.writer.machine.stamp().sequence;
        if last_heartbeat.is_alive() {
            return Ok((is_behind && quiet > LEASE).then_some(FollowOutcome::MustCatchUp));
        }
        if self.service.is_stopping() {
            return Ok(Some(FollowOutcome::Stopped));
        }
        if last_heartbeat.is_full() {
            self.log.is_full = true;
            return Err(ServerError::Unavailable("JetStream is full".to_owned()));
        }
        // Skip the lease after a resignation, unless the journal has grown since: then a successor
        // has already taken over.
        let has_resigned =
            last_heartbeat.heartbeat.resigned && quiet + RETRY_PERIOD > last_heartbeat.at.elapsed();
        if !(tail.seen == 0 || has_resigned || quiet > LEASE) {
            return Ok(None);
        }
        self.verify().await?;
        self.take_over(tail).await.map(Some)
    }

    async fn lead(&mut self) -> Result<(), ServerError> {
        let (connection, term) = (self.log.connection.clone(), self.log.position);
        let forwarded = forward::subscribe(&connection, term).await?;
        let mut tasks = JoinSet::new();
        tasks.spawn(forward::receive(connection.clone(), self.service.clone(), forwarded));
        tasks.spawn(heartbeat::send_periodically(connection.clone(), self.service.clone(), term));
        self.matches_journal = false;
        let suspected_loss = self.log.suspected_loss();
        let outcome = tokio::select! {
            outcome = self.writer.lead(&mut self.log) => outcome,
            _ = self.last_heartbeat.wait_for(|last_heartbeat| last_heartbeat.is_alive() && last_heartbeat.heartbeat.term > term) => Err(superseded()),
            // Replicas learn from the end of the term that their forwarded writes may be lost.
            error = suspected_loss => Err(error),
        };
        tasks.shutdown().await;
        heartbeat::resign(&connection, term, self.service.stamp().sequence, self.log.is_full).await;
        // Even a panic is recoverable: its change never reached the journal, which is loaded again.
        outcome.map_err(|error| ServerError::Unavailable(error.to_string()))
    }
}
