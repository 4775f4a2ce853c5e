//! The address and credentials of a cluster, and connecting to it.

use std::fmt::{self, Display};
use std::path::PathBuf;
use std::time::Duration;

use async_nats::jetstream;
use async_nats::jetstream::stream::{self, Stream};
use async_nats::{ConnectOptions, ServerAddr};
use underfoot_core::text::TextFile;
use underfoot_server::ServerError;

use crate::connection::Connection;

/// How long JetStream gets to answer. While it elects a leader, it leaves requests unanswered.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(2);

/// The NATS servers and the name that a set of replicas shares.
pub struct Cluster {
    servers: Vec<ServerAddr>,
    name: String,
    /// How many NATS servers keep each stream, if this process is the one to create them.
    pub copies: usize,
    /// A `.creds` file, or a file with an nkey's seed.
    pub credentials: Option<PathBuf>,
    /// The certificate of the authority that signed the servers' own. It makes TLS required.
    pub authority: Option<PathBuf>,
    /// This client's certificate and key.
    pub identity: Option<(PathBuf, PathBuf)>,
}

impl Cluster {
    /// `urls` are separated by commas. `name` tells one world's replicas from another's.
    pub fn new(urls: &str, name: &str) -> Result<Self, ServerError> {
        let is_plain = |character: char| character.is_ascii_alphanumeric() || character == '-';
        if !(1..=64).contains(&name.len()) || !name.chars().all(is_plain) {
            let rule = "a cluster's name is 1 to 64 letters, digits and dashes";
            return Err(ServerError::Setup(format!("`{name}`: {rule}")));
        }
        // The parser's own message would repeat the URL, and with it the password.
        let servers = urls.split(',').map(|url| url.trim().parse()).collect::<Result<_, _>>();
        let servers = servers.map_err(|_| {
            ServerError::Setup("a NATS URL is nats://HOST:PORT or tls://HOST:PORT".to_owned())
        })?;
        let name = name.to_owned();
        Ok(Self { servers, name, copies: 1, credentials: None, authority: None, identity: None })
    }

    /// One of this cluster's subjects.
    pub fn subject(&self, suffix: &str) -> String {
        format!("underfoot.{}.{suffix}", self.name)
    }

    pub(crate) async fn connect(&self) -> Result<Connection, ServerError> {
        let connected = self.options()?.connect(self.servers.as_slice()).await;
        let client = connected
            .map_err(|error| ServerError::Setup(format!("cannot connect to {self:?}: {error}")))?;
        let builder =
            jetstream::ContextBuilder::new().timeout(REQUEST_TIMEOUT).ack_timeout(REQUEST_TIMEOUT);
        Ok(Connection {
            jetstream: builder.build(client.clone()),
            client,
            prefix: self.subject(""),
        })
    }

    fn options(&self) -> Result<ConnectOptions, ServerError> {
        let mut options = ConnectOptions::new()
            .name("underfoot")
            .ping_interval(3 * REQUEST_TIMEOUT)
            .reconnect_delay_callback(|tries| Duration::from_millis(100 * tries.min(10) as u64));
        let login = self.servers.iter().find_map(|url| Some((url.username()?, url.password())));
        options = match login.map(|(user, password)| (unescape(user), password.map(unescape))) {
            Some((user, Some(password))) => options.user_and_password(user, password),
            Some((token, None)) => options.token(token),
            None => options,
        };
        if let Some(path) = &self.credentials {
            let refuse =
                |error: &dyn Display| ServerError::Setup(format!("{}: {error}", path.display()));
            let file =
                TextFile::read(path).map_err(|error| ServerError::Setup(error.to_string()))?;
            options = match file.text().trim() {
                seed if seed.starts_with("SU") => options.nkey(seed.to_owned()),
                _ => options.credentials(file.text()).map_err(|error| refuse(&error))?,
            };
        }
        if let Some(authority) = &self.authority {
            options = options.add_root_certificates(authority.clone()).require_tls(true);
        }
        if let Some((certificate, key)) = self.identity.clone() {
            options = options.add_client_certificate(certificate, key).require_tls(true);
        }
        Ok(options)
    }

    /// The stream that keeps a subject and those under it. The first process creates it.
    pub(crate) async fn stream(
        &self,
        connection: &Connection,
        suffix: &str,
    ) -> Result<Stream, ServerError> {
        let config = stream::Config {
            name: format!("underfoot_{}_{suffix}", self.name),
            subjects: vec![self.subject(suffix), self.subject(&format!("{suffix}.>"))],
            num_replicas: self.copies,
            // Its own limits must never drop what no snapshot covers yet.
            discard: stream::DiscardPolicy::New,
            ..stream::Config::default()
        };
        crate::streams::open(connection, config).await
    }
}

fn unescape(text: &str) -> String {
    percent_encoding::percent_decode_str(text).decode_utf8_lossy().into_owned()
}

/// The servers' addresses, without what their URLs say of users and passwords.
impl fmt::Debug for Cluster {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let addresses = self.servers.iter().map(|url| format!("{}:{}", url.host(), url.port()));
        write!(f, "NATS at {}", addresses.collect::<Vec<_>>().join(", "))
    }
}
