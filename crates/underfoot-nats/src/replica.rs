//! One process's part: it catches up, follows, and writes when nobody else does.

use std::time::Duration;

use futures_util::future::BoxFuture;
use tokio::sync::watch;
use tokio::task::{JoinHandle, JoinSet};
use tokio::time::{Instant, sleep, timeout};
use underfoot_core::sim::{Continuity, SnapshotError};
use underfoot_server::journal::{Journal, Order, Scribe};
use underfoot_server::{Fault, Service, Standing};

use crate::beacon::{self, Heard, LEASE};
use crate::cluster::{Cluster, unavailable};
use crate::log::{Arrival, Log, Tail, deposed};
use crate::reached::gone_back;
use crate::{forward, queries};

/// How often a follower looks at the writer's health, and a failed step is tried again.
const PAUSE: Duration = Duration::from_millis(100);
/// How long a process that is starting keeps trying.
const JOIN_TIME: Duration = Duration::from_secs(15);
/// How often a full JetStream is tried again.
const FULL_PAUSE: Duration = Duration::from_secs(1);
/// How long a clustered stream may seem to have lost changes. A new leader may still be applying them.
const SETTLING_TIME: Duration = Duration::from_secs(15);
/// So many writes go to the writer together.
const FORWARDED_WRITES: usize = 256;

/// Takes part in a cluster until the server stops.
///
/// A process that does not fit the cluster fails before it takes any call. One that later replays an
/// entry to another hash, or finds that the journal has lost changes, stays up to say so, and
/// answers nothing else.
pub async fn replicate(cluster: &Cluster, mut scribe: Scribe) -> Result<(), Fault> {
    let service = scribe.service();
    let (log, heard) = tokio::select! {
        joined = join(cluster, &mut scribe) => joined?,
        () = service.stopping() => return Ok(()),
    };
    let queries = queries::join(&log.link, service.clone()).await?;
    let mut replica = Replica { scribe, service, log, heard, is_sound: true, seems_lost: None };
    let outcome = replica.run(&queries).await;
    // The queue group's last answers may still be on their way out.
    let _ = timeout(LEASE, queries).await;
    outcome
}

async fn join(
    cluster: &Cluster,
    scribe: &mut Scribe,
) -> Result<(Log, watch::Receiver<Heard>), Fault> {
    let link = cluster.connect().await?;
    let heard = beacon::listen(&link, scribe.service()).await?;
    let gives_up = Instant::now() + JOIN_TIME;
    loop {
        let attempt = async {
            let snapshots = cluster.stream(&link, "snapshots").await?;
            let mut log =
                Log::new(link.clone(), cluster.stream(&link, "journal").await?, snapshots);
            load(&mut log, scribe).await?;
            catch_up(&mut log, scribe).await?;
            if *scribe.ledger.continuity() != Continuity::Exact {
                adopt(&mut log, scribe, &heard).await?;
            }
            Ok(log)
        };
        match attempt.await {
            Ok(log) => {
                scribe.ledger.stop_adopting();
                scribe.publish();
                return Ok((log, heard));
            }
            Err(Fault::Unavailable(_)) if Instant::now() < gives_up => sleep(PAUSE).await,
            Err(fault) => return Err(fault),
        }
    }
}

/// Takes the latest snapshot. The first process of all stores its own.
async fn load(log: &mut Log, scribe: &mut Scribe) -> Result<(), Fault> {
    loop {
        if let Some((position, bytes)) = log.snapshots.latest().await? {
            scribe.ledger.restore(&bytes)?;
            log.jump(position).await?;
            return require_same_rules(scribe);
        }
        if log.extent().await?.1 == 0 && scribe.ledger.stamp().sequence == 0 {
            log.keep(scribe.ledger.snapshot()).await?;
        } else if log.snapshots.latest().await?.is_none() {
            return Err(Fault::Damaged("the journal has no snapshot to start from".to_owned()));
        }
    }
}

fn require_same_rules(scribe: &Scribe) -> Result<(), Fault> {
    if *scribe.ledger.continuity() == Continuity::Exact || scribe.ledger.adopts() {
        return Ok(());
    }
    Err(Fault::Setup(
        "the cluster runs an earlier revision of the rules or the hash; \
         stop all replicas, and start the first of this release with --adopt"
            .to_owned(),
    ))
}

/// Replays all that the journal holds now, and gives the tail that goes on from there.
async fn catch_up(log: &mut Log, scribe: &mut Scribe) -> Result<Tail, Fault> {
    let (first, last) = log.extent().await?;
    if first > log.position + 1 {
        load(log, scribe).await?;
    }
    let mut tail = log.tail().await?;
    while tail.seen < last {
        let arrival = timeout(LEASE, tail.next()).await.unwrap_or(Ok(Arrival::Break))?;
        if !take_in(log, scribe, arrival, tail.seen)? {
            return Err(unavailable("the journal broke off"));
        }
    }
    Ok(tail)
}

/// Whether the tail is still whole.
fn take_in(log: &mut Log, scribe: &mut Scribe, arrival: Arrival, seen: u64) -> Result<bool, Fault> {
    match arrival {
        Arrival::Break => return Ok(false),
        Arrival::Part => {}
        Arrival::Record(entries, digest) => {
            entries.iter().try_for_each(|entry| scribe.ledger.replay(entry))?;
            require_same_rules(scribe)?;
            log.advance(seen, Some(digest), !entries.is_empty());
            scribe.publish();
        }
    }
    Ok(true)
}

/// Moves the cluster's state to this process's map and rules, if no writer is using the old ones.
async fn adopt(
    log: &mut Log,
    scribe: &mut Scribe,
    heard: &watch::Receiver<Heard>,
) -> Result<(), Fault> {
    sleep(LEASE).await;
    let tail = catch_up(log, scribe).await?;
    match scribe.ledger.continuity() {
        // Another process has just done it.
        Continuity::Exact => return Ok(()),
        Continuity::Adopted(changed) if heard.borrow().is_alive() => {
            let changed = SnapshotError::BaseChanged(changed.clone());
            return Err(Fault::Setup(format!("{changed}; stop all replicas before --adopt")));
        }
        _ if heard.borrow().is_alive() => {
            return Err(Fault::Setup("stop all replicas before --adopt".to_owned()));
        }
        _ => {}
    }
    if !log.append_after(tail.seen, &[scribe.ledger.mark()?]).await? {
        return Err(deposed());
    }
    log.keep(scribe.ledger.snapshot()).await
}

struct Replica {
    scribe: Scribe,
    service: Service,
    log: Log,
    heard: watch::Receiver<Heard>,
    /// False while the ledger may hold changes that the journal does not.
    is_sound: bool,
    /// Since when the stream has lacked what this process has seen.
    seems_lost: Option<Instant>,
}

/// Why a process has stopped following.
enum Turn {
    Writes,
    LostTheTail,
    Stopped,
}

impl Replica {
    async fn run(&mut self, queries: &JoinHandle<()>) -> Result<(), Fault> {
        loop {
            let outcome = match self.follow().await {
                Ok(Turn::Stopped) => return Ok(()),
                Ok(Turn::LostTheTail) => continue,
                Ok(Turn::Writes) => self.lead().await,
                Err(fault) => Err(fault),
            };
            let Err(fault) = outcome else { return Ok(()) };
            if !matches!(fault, Fault::Unavailable(_)) {
                queries.abort();
                self.scribe.stand(Standing::Halted(fault.clone()));
                self.scribe.refuse_writes(&fault).await;
                return Err(fault);
            }
            self.scribe.stand(Standing::ReadOnly(fault.clone()));
            let pause = if self.log.is_full { FULL_PAUSE } else { PAUSE };
            if timeout(pause, self.scribe.refuse_writes(&fault)).await.is_ok() {
                return Ok(());
            }
        }
    }

    async fn follow(&mut self) -> Result<Turn, Fault> {
        let needs_verifying = self.log.needs_verifying();
        self.verify().await?;
        let heard = *self.heard.borrow();
        self.log.is_full &= !heard.is_alive();
        if self.log.is_full {
            let turn = self.make_room().await;
            if turn.is_err() {
                let sequence = self.service.stamp().sequence;
                beacon::resign(&self.log.link, heard.beacon.term, sequence, true).await;
            }
            return turn;
        }
        let mut tail = self.catch_up().await?;
        self.scribe.stand(Standing::Replica);
        let mut forwarding = JoinSet::new();
        let turn = self.follow_tail(&mut tail, &mut forwarding, needs_verifying).await;
        while let Some(returned) = forwarding.join_next().await {
            self.scribe.put_back(returned.unwrap_or_default());
        }
        turn
    }

    /// Fails for good if the stream has lost what this process has seen.
    async fn verify(&mut self) -> Result<(), Fault> {
        let since = self.seems_lost.take().unwrap_or_else(Instant::now);
        self.log.link.require_connection()?;
        let cluster = self.log.stream.cached_info().cluster.as_ref();
        let may_settle =
            cluster.is_some_and(|it| it.name.is_some()) && since.elapsed() < SETTLING_TIME;
        match self.log.extent().await {
            Err(Fault::Damaged(loss)) if may_settle => {
                self.seems_lost = Some(since);
                Err(unavailable(loss))
            }
            outcome => outcome.map(drop),
        }
    }

    async fn catch_up(&mut self) -> Result<Tail, Fault> {
        if !self.is_sound {
            load(&mut self.log, &mut self.scribe).await?;
            self.is_sound = true;
        }
        let tail = catch_up(&mut self.log, &mut self.scribe).await?;
        let (found, shown) = (self.scribe.ledger.stamp(), self.service.stamp());
        if found.sequence < shown.sequence {
            let (found, shown) = (found.sequence, shown.sequence);
            return Err(gone_back(format_args!(
                "it leads to state {found}, and once led to {shown}"
            )));
        }
        self.scribe.publish();
        Ok(tail)
    }

    /// Replaces the whole journal with a snapshot, and takes over if there is room after that.
    async fn make_room(&mut self) -> Result<Turn, Fault> {
        self.log.trim_to_latest().await?;
        let tail = self.catch_up().await?;
        self.log.keep(self.scribe.ledger.snapshot()).await?;
        self.log.trim_to_latest().await?;
        self.take_over(&tail).await
    }

    async fn take_over(&mut self, tail: &Tail) -> Result<Turn, Fault> {
        // An empty record: it changes nothing, and fences off whoever wrote before.
        let has_won = self.log.append_after(tail.seen, &[]).await?;
        Ok(if has_won { Turn::Writes } else { Turn::LostTheTail })
    }

    async fn follow_tail(
        &mut self,
        tail: &mut Tail,
        forwarding: &mut JoinSet<Vec<Order>>,
        mut needs_verifying: BoxFuture<'static, Fault>,
    ) -> Result<Turn, Fault> {
        let mut check = tokio::time::interval(PAUSE);
        check.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
        let (mut arrived, mut is_reachable) = (Instant::now(), true);
        loop {
            // One group is in flight at a time, which keeps the writes of a batch in order.
            let forwards = forwarding.is_empty() && is_reachable && self.heard.borrow().is_alive();
            tokio::select! {
                arrival = tail.next() => {
                    if !take_in(&mut self.log, &mut self.scribe, arrival?, tail.seen)? {
                        return Ok(Turn::LostTheTail);
                    }
                    arrived = Instant::now();
                }
                order = self.scribe.next_order(), if forwards => {
                    let Some(order) = order else { return Ok(Turn::Stopped) };
                    let waiting = std::iter::from_fn(|| self.scribe.waiting_order());
                    let orders = std::iter::once(order).chain(waiting).take(FORWARDED_WRITES);
                    let (link, service) = (self.log.link.clone(), self.service.clone());
                    forwarding.spawn(forward::send(link, service, self.heard.clone(), orders.collect()));
                }
                Some(returned) = forwarding.join_next() => {
                    let returned = returned.unwrap_or_default();
                    is_reachable = returned.is_empty();
                    self.scribe.put_back(returned);
                }
                fault = &mut needs_verifying => return Err(fault),
                _ = check.tick() => {
                    is_reachable = true;
                    if let Some(turn) = self.check_writer(tail, arrived.elapsed()).await? {
                        return Ok(turn);
                    }
                }
            }
        }
    }

    /// Takes over from a writer that has gone. `quiet` is the time since the journal last grew.
    async fn check_writer(&mut self, tail: &Tail, quiet: Duration) -> Result<Option<Turn>, Fault> {
        self.log.link.require_connection()?;
        let heard = *self.heard.borrow();
        let is_behind = heard.beacon.sequence > self.scribe.ledger.stamp().sequence;
        if heard.is_alive() {
            return Ok((is_behind && quiet > LEASE).then_some(Turn::LostTheTail));
        }
        if self.service.is_stopping() {
            return Ok(Some(Turn::Stopped));
        }
        if heard.is_full() {
            self.log.is_full = true;
            return Err(Fault::Unavailable("JetStream is full".to_owned()));
        }
        // Whatever the journal gains after a resignation is a successor's claim.
        let has_resigned = heard.beacon.resigned && quiet + PAUSE > heard.at.elapsed();
        if !(tail.seen == 0 || has_resigned || quiet > LEASE) {
            return Ok(None);
        }
        self.verify().await?;
        self.take_over(tail).await.map(Some)
    }

    async fn lead(&mut self) -> Result<(), Fault> {
        let (link, term) = (self.log.link.clone(), self.log.position);
        let forwarded = forward::subscribe(&link, term).await?;
        let mut tasks = JoinSet::new();
        tasks.spawn(forward::receive(link.clone(), self.service.clone(), forwarded));
        tasks.spawn(beacon::shine(link.clone(), self.service.clone(), term));
        self.is_sound = false;
        let needs_verifying = self.log.needs_verifying();
        let outcome = tokio::select! {
            outcome = self.scribe.lead(&mut self.log) => outcome,
            _ = self.heard.wait_for(|heard| heard.is_alive() && heard.beacon.term > term) => Err(deposed()),
            // Ending the term is what tells replicas that their writes may have been lost.
            fault = needs_verifying => Err(fault),
        };
        tasks.shutdown().await;
        beacon::resign(&link, term, self.service.stamp().sequence, self.log.is_full).await;
        // The journal lacks the change that panicked, so its state is still good to go on from.
        outcome.map_err(|fault| Fault::Unavailable(fault.to_string()))
    }
}
