use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use serde_json::json;
use underfoot_core::Hosted;
use underfoot_core::kind::{Reload, Source};
use underfoot_core::sim::OnChangedBase;
use underfoot_core::text::TextFile;
use underfoot_engine::{Engine, Files, Threads, kinds};
use underfoot_server::journal::Writer;
use underfoot_server::{AccessConfig, Config, Limits, store};

use super::context::Context;
use crate::failure::{Failure, Verdict};

const DEFAULT_ADDRESS: (Ipv4Addr, u16) = (Ipv4Addr::LOCALHOST, 7411);

/// Answer JSON-RPC calls about a world, over HTTP, WebSocket or standard input
#[derive(clap::Args)]
pub(crate) struct Serve {
    /// The world to serve
    world: PathBuf,
    /// Take one message a line on standard input, and stop when it ends
    #[arg(long)]
    stdio: bool,
    /// The address, or just the port, to listen on [default without --stdio: 127.0.0.1:7411]
    #[arg(long, value_name = "ADDR", value_parser = address)]
    listen: Option<SocketAddr>,
    /// Run this many ticks a second without being asked
    #[arg(long, value_name = "HZ", default_value_t = 0.0, hide_default_value = true)]
    tick_rate: f64,
    /// Keep every change in this folder, and resume from it
    #[arg(long, value_name = "DIR", group = "journal")]
    data: Option<PathBuf>,
    /// The most that the store keeps of older changes [default: as last given, or else 1 GiB]
    #[arg(long, value_name = "N", requires = "data")]
    archive_bytes: Option<u64>,
    /// Put the stored state on a world that has changed, and report what that does to it
    #[arg(long, requires = "journal")]
    adopt: bool,
    #[command(flatten)]
    access: AccessFlags,
    #[command(flatten)]
    limits: LimitFlags,
    #[cfg(feature = "nats")]
    #[command(flatten)]
    replicas: ReplicaFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Access")]
struct AccessFlags {
    /// The secret that callers must give; any address but loopback needs one
    #[arg(long, env = "UNDERFOOT_TOKEN", hide_env_values = true)]
    token: Option<String>,
    /// Read the token from this file
    #[arg(long, value_name = "FILE")]
    token_file: Option<PathBuf>,
    /// Let web pages of this origin call, such as `https://tools.example`
    #[arg(long, value_name = "ORIGIN")]
    allow_origin: Vec<String>,
    /// Answer to this host name, beside localhost and addresses
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
struct LimitFlags {
    /// The longest message
    #[arg(long, value_name = "N", value_parser = count(), default_value_t = defaults().message_bytes)]
    max_message_bytes: usize,
    /// The most calls in a batch
    #[arg(long, value_name = "N", value_parser = count(), default_value_t = defaults().batch_calls)]
    max_batch: usize,
    /// The most ticks in one `step`
    #[arg(long, value_name = "N", default_value_t = defaults().ticks_per_call)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    max_ticks: u64,
    /// The most agents in the world
    #[arg(long, value_name = "N", default_value_t = defaults().agents)]
    max_agents: usize,
    /// The most open connections
    #[arg(long, value_name = "N", value_parser = count(), default_value_t = defaults().connections)]
    max_connections: usize,
    /// The most memory for answers that clients have not yet read
    #[arg(long, value_name = "N", value_parser = count(), default_value_t = defaults().unsent_bytes)]
    max_unsent_bytes: usize,
    /// The most reads that run at once
    #[arg(long, value_name = "N", default_value_t = defaults().parallel_reads)]
    #[arg(value_parser = count().range(1..=500))]
    max_reads: usize,
    /// How many milliseconds a read may take
    #[arg(long, value_name = "N", default_value_t = defaults().deadline.as_millis() as usize)]
    #[arg(value_parser = count())]
    deadline_ms: usize,
    /// How many ticks can always be rewound, after a restart too
    #[arg(long, value_name = "N", default_value_t = defaults().history_ticks)]
    history_ticks: u64,
}

#[cfg(feature = "nats")]
#[derive(clap::Args)]
#[command(next_help_heading = "Replicas")]
struct ReplicaFlags {
    /// Share the journal with other processes, through these NATS servers
    #[arg(long, value_name = "URL,…", group = "journal")]
    #[arg(env = "UNDERFOOT_NATS", hide_env_values = true)]
    nats: Option<String>,
    /// Tells this world's replicas from others on the same servers
    #[arg(long, value_name = "NAME", default_value = "world", requires = "nats")]
    nats_name: String,
    /// How many NATS servers keep the journal, when it is first created
    #[arg(long, value_name = "N", default_value_t = 1, requires = "nats")]
    #[arg(value_parser = count().range(1..=5))]
    nats_copies: usize,
    /// A .creds file, or a file with an nkey's seed
    #[arg(long, value_name = "FILE", requires = "nats")]
    nats_creds: Option<PathBuf>,
    /// Require TLS, and trust this certificate authority
    #[arg(long, value_name = "FILE", requires = "nats")]
    nats_ca: Option<PathBuf>,
    /// This client's TLS certificate
    #[arg(long, value_name = "FILE", requires_all = ["nats", "nats_key"])]
    nats_cert: Option<PathBuf>,
    /// The key of that certificate
    #[arg(long, value_name = "FILE", requires = "nats_cert")]
    nats_key: Option<PathBuf>,
}

fn defaults() -> Limits {
    Limits::default()
}

fn count() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=1 << 30)
}

fn address(text: &str) -> Result<SocketAddr, String> {
    if let Ok(port) = text.parse() {
        return Ok((DEFAULT_ADDRESS.0, port).into());
    }
    let found = text.to_socket_addrs().ok().and_then(Iterator::min);
    found.ok_or_else(|| "give a port, or an address such as 127.0.0.1:7411".to_owned())
}

impl Serve {
    pub(super) fn run(self, context: &Context) -> Result<Verdict, Failure> {
        let (kind, source) = kinds::identify(&Files::disk(), &self.world)?;
        let reopens = |reload: &Reload| reload.method == Reload::REOPEN;
        let reload = kind.reload(&source, &context.options);
        let reload = reload.filter(|reload| !(reopens(reload) && self.keeps_journal()));
        let mut host = context.open_source(kind, &source)?.into_host();
        if reload.as_ref().is_some_and(reopens) {
            let (world, options) = (self.world.clone(), context.options.clone());
            host = Hosted::reopening(host, move || {
                let source = Source::locate(&Files::disk(), &world)?;
                Ok(Engine::from_source(kind, &source, &options, Threads::global())?.into_host())
            });
        }
        let config = Config {
            stdio: self.stdio,
            listen: self.listen.or((!self.stdio).then(|| DEFAULT_ADDRESS.into())),
            access: self.access.config()?,
            tick_rate: self.tick_rate,
            on_changed_base: if self.adopt { OnChangedBase::Adopt } else { OnChangedBase::Refuse },
            limits: self.limits.limits(),
            reload,
        };
        let (stdio, json) = (self.stdio, context.json);
        start_logging(json, stdio && self.listen.is_none());
        let announce = move |address| {
            let url = format!("http://{address}");
            let line = if json { json!({"url": url}).to_string() } else { url };
            // With --stdio, standard output carries the protocol. A failed write must not stop the
            // server.
            let _ = (!stdio).then(|| writeln!(io::stdout(), "{line}"));
        };
        let write = async |writer: Writer| {
            #[cfg(feature = "nats")]
            if let Some(cluster) = self.replicas.cluster()? {
                return Box::pin(underfoot_nats::replicate(&cluster, writer)).await;
            }
            match &self.data {
                Some(folder) => store::write(folder, self.archive_bytes, writer).await,
                None => writer.run_in_memory().await,
            }
        };
        underfoot_server::serve(host, config, write, announce)
            .map_err(|error| Failure::of_server(&error, self.data.as_deref()))?;
        Ok(Verdict::Success)
    }

    fn keeps_journal(&self) -> bool {
        #[cfg(feature = "nats")]
        if self.replicas.nats.is_some() {
            return true;
        }
        self.data.is_some()
    }
}

fn start_logging(json: bool, quiet: bool) {
    let level = std::env::var("UNDERFOOT_LOG").ok().and_then(|level| level.parse().ok());
    let default_level = if quiet { tracing::Level::WARN } else { tracing::Level::INFO };
    let logs =
        tracing_subscriber::fmt().with_writer(|| crate::output::terminal::Log).with_target(false);
    let logs = logs.with_max_level(level.unwrap_or(default_level)).log_internal_errors(false);
    if json {
        logs.json().flatten_event(true).init();
    } else {
        logs.init();
    }
}

impl AccessFlags {
    fn config(self) -> Result<AccessConfig, Failure> {
        let file = self.token_file.as_deref().map(TextFile::read).transpose()?;
        let token = file.map(|file| file.text().trim().to_owned()).or(self.token);
        Ok(AccessConfig { token, origins: self.allow_origin, hosts: self.allow_host })
    }
}

#[cfg(feature = "nats")]
impl ReplicaFlags {
    fn cluster(self) -> Result<Option<underfoot_nats::Cluster>, underfoot_server::ServerError> {
        let Some(urls) = self.nats else { return Ok(None) };
        let mut cluster = underfoot_nats::Cluster::new(&urls, &self.nats_name)?;
        cluster.copies = self.nats_copies;
        cluster.credentials = self.nats_creds;
        cluster.authority = self.nats_ca;
        cluster.identity = self.nats_cert.zip(self.nats_key);
        Ok(Some(cluster))
    }
}

impl LimitFlags {
    fn limits(&self) -> Limits {
        Limits {
            message_bytes: self.max_message_bytes,
            batch_calls: self.max_batch,
            ticks_per_call: self.max_ticks,
            agents: self.max_agents,
            connections: self.max_connections,
            unsent_bytes: self.max_unsent_bytes,
            parallel_reads: self.max_reads,
            deadline: Duration::from_millis(self.deadline_ms as u64),
            history_ticks: self.history_ticks,
        }
    }
}
