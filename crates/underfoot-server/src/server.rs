//! A server's life, from binding its address to its clean stop.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::{TcpListener, TcpSocket};
use tokio::task::JoinSet;
use underfoot_core::Host;

use crate::config::Config;
use crate::error::ServerError;
use crate::journal::{StateMachine, Writer};
use crate::runtime::shared::Phase;
use crate::service::Service;
use crate::transport::{AccessControl, serve_http, serve_stdio};
use crate::viewer::Viewer;

/// How long calls that are under way get to finish when the server is asked to stop.
const DRAIN_TIME: Duration = Duration::from_secs(10);
/// The exit status that shells give a program that Ctrl-C ended.
const INTERRUPTED_STATUS: i32 = 130;

/// Serves a world until SIGTERM, Ctrl-C or the end of standard input. A second signal ends the
/// process at once.
///
/// `write` runs on this thread and makes all changes: it is [`Writer::run_in_memory`],
/// [`store::write`](crate::store::write), or a replica. `announce` gets the address once the server
/// accepts calls.
pub fn serve(
    host: Box<dyn Host>,
    config: Config,
    write: impl AsyncFnOnce(Writer) -> Result<(), ServerError>,
    announce: impl FnOnce(SocketAddr) + Send + 'static,
) -> Result<(), ServerError> {
    let Config { stdio, listen, access, tick_rate, on_changed_base, limits, reload } = config;
    let runtime = tokio::runtime::Runtime::new()
        .map_err(|error| ServerError::Setup(format!("cannot start threads: {error}")))?;
    let (shared, mut writer) =
        Writer::open(StateMachine::new(host, limits, on_changed_base), limits);
    writer.reload_method = reload.as_ref().map(|reload| reload.method);
    let service = Service::new(Arc::clone(&shared));
    service
        .set_tick_rate(tick_rate)
        .map_err(|error| ServerError::Setup(format!("tick {error}")))?;
    let outcome = runtime.block_on(async {
        let mut network = None;
        if let Some(address) = listen {
            let access_control = AccessControl::new(access, address)?;
            let refuse = |error| ServerError::Setup(format!("cannot listen on {address}: {error}"));
            network = Some((bind(address).map_err(refuse)?, access_control, Viewer::new(reload)));
        }
        let mut signals =
            StopSignals::new().map_err(|error| ServerError::Setup(error.to_string()))?;
        let signalled = Arc::clone(&shared);
        tokio::spawn(async move {
            signals.next().await;
            signalled.advance(Phase::Draining);
            signals.next().await;
            // The journal has all that was acknowledged, so the write under way can be dropped.
            tracing::warn!("stopped at once by a second signal");
            std::process::exit(INTERRUPTED_STATUS);
        });
        let front = tokio::spawn(take_calls(service, stdio, network, announce));
        let outcome = write(writer).await;
        // Drain after an error too, so that waiting callers get their answers.
        shared.advance(Phase::Draining);
        let _ = front.await;
        outcome
    });
    // No caller waits for the tasks that remain.
    runtime.shutdown_background();
    outcome.inspect(|()| tracing::info!(sequence = shared.present().stamp.sequence, "stopped"))
}

fn bind(address: SocketAddr) -> std::io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this would let two servers share the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(1024)
}

async fn take_calls(
    service: Service,
    stdio: bool,
    network: Option<(TcpListener, AccessControl, Viewer)>,
    announce: impl FnOnce(SocketAddr),
) {
    let shared = Arc::clone(&service.shared);
    shared.reached(Phase::Serving).await;
    let mut transports = JoinSet::new();
    if !shared.is_stopping() {
        if let Some((listener, access_control, viewer)) = network {
            if let Ok(address) = listener.local_addr() {
                tracing::info!(url = %format_args!("http://{address}"), "listening");
                announce(address);
            }
            transports.spawn(serve_http(service.clone(), listener, access_control, viewer));
        }
        if stdio {
            transports.spawn(serve_stdio(service.clone()));
        }
    }
    tokio::select! {
        _ = transports.join_next() => shared.advance(Phase::Draining),
        () = service.stopping() => {}
    }
    let _ = tokio::time::timeout(DRAIN_TIME, transports.join_all()).await;
    shared.advance(Phase::Stopped);
}

#[cfg(unix)]
struct StopSignals([tokio::signal::unix::Signal; 2]);

#[cfg(unix)]
impl StopSignals {
    fn new() -> std::io::Result<Self> {
        use tokio::signal::unix::{SignalKind, signal};
        Ok(Self([signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?]))
    }

    async fn next(&mut self) {
        let [terminate, interrupt] = &mut self.0;
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    }
}

#[cfg(windows)]
struct StopSignals(tokio::signal::windows::CtrlC);

#[cfg(windows)]
impl StopSignals {
    fn new() -> std::io::Result<Self> {
        tokio::signal::windows::ctrl_c().map(Self)
    }

    async fn next(&mut self) {
        self.0.recv().await;
    }
}
