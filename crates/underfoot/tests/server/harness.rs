//! A server in a process of its own, and plain clients for it.

use std::fmt::Write as _;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

pub(crate) const PATIENCE: Duration = Duration::from_mins(1);

pub(crate) fn underfoot() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_underfoot"));
    command.env_remove("UNDERFOOT_TOKEN").env_remove("UNDERFOOT_NATS").stdin(Stdio::null());
    command
}

/// What a command that must succeed prints.
pub(crate) fn printed(command: &mut Command) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    assert!(status.success(), "{command:?}: {}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

/// Why a server would not start.
pub(crate) fn refusal(world: &str, flags: &[&str]) -> String {
    let output = underfoot().args(["serve", world, "--stdio"]).args(flags).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2), "{message}");
    message
}

/// The hash that a store's exported journal replays to.
pub(crate) fn replayed_hash(world: &str, data: &str) -> Value {
    let script = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&script, printed(underfoot().args(["export", data]))).unwrap();
    let run = printed(underfoot().args(["run", world, "--json", "--script", text(script.path())]));
    serde_json::from_str::<Value>(&run).unwrap()["hash"].take()
}

pub(crate) fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

/// Writes the manifest of a galaxy, and gives its path.
pub(crate) fn galaxy(folder: &Path, univmax: u32) -> String {
    let path = folder.join(format!("galaxy-{univmax}.toml"));
    std::fs::write(&path, format!("kind = \"space\"\nunivmax = {univmax}\n")).unwrap();
    text(&path).to_owned()
}

#[track_caller]
pub(crate) fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(started.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(20));
    }
}

pub(crate) fn request(method: &str, params: Value) -> Value {
    let mut request = json!({"jsonrpc": "2.0", "id": 1, "method": method, "state": true});
    request["params"] = params;
    request
}

pub(crate) fn keyed(key: &str, mut request: Value) -> Value {
    request["key"] = key.into();
    request
}

/// A child process that is killed when it is dropped.
pub(crate) struct Process(pub(crate) Child);

impl Process {
    pub(crate) fn signal(&self, name: &str) {
        printed(Command::new("sh").args(["-c", &format!("kill -{name} {}", self.0.id())]));
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub(crate) struct Server {
    pub(crate) process: Process,
    pub(crate) address: String,
    log: std::fs::File,
}

impl Server {
    pub(crate) fn start(world: &str, flags: &[&str]) -> Self {
        Self::launch(underfoot().args(["serve", world, "--listen", "0"]).args(flags))
    }

    pub(crate) fn launch(command: &mut Command) -> Self {
        let log = tempfile::tempfile().unwrap();
        command.stdout(Stdio::piped()).stderr(log.try_clone().unwrap());
        let (mut process, mut url) = (Process(command.spawn().unwrap()), String::new());
        BufReader::new(process.0.stdout.take().unwrap()).read_line(&mut url).unwrap();
        let address =
            url.split_once("://").map(|(_, rest)| rest.trim_end_matches(['\n', '}', '"']));
        let server = Self { process, address: address.unwrap_or_default().to_owned(), log };
        assert!(!server.address.is_empty(), "{}", server.log());
        server
    }

    pub(crate) fn log(&self) -> String {
        (&self.log).rewind().unwrap();
        io::read_to_string(&self.log).unwrap()
    }

    /// Sends SIGTERM, and gives the log once the server has stopped cleanly.
    pub(crate) fn stop(mut self) -> String {
        self.process.signal("TERM");
        let status = eventually(|| self.process.0.try_wait().unwrap());
        assert!(status.success(), "{}", self.log());
        self.log()
    }

    pub(crate) fn client(&self) -> Client {
        Client::connect(&self.address).unwrap()
    }

    pub(crate) fn send(&self, message: &Value) -> Value {
        self.client().send(message).unwrap()
    }

    /// The result of a call that must succeed.
    #[track_caller]
    pub(crate) fn call(&self, method: &str, params: Value) -> Value {
        let mut answer = self.send(&request(method, params));
        assert!(answer.get("result").is_some(), "{method}: {answer}");
        answer["result"].take()
    }

    /// Its sequence number, tick and hash.
    pub(crate) fn state(&self) -> Value {
        self.send(&request("getworld", json!({})))["state"].take()
    }

    pub(crate) fn get(&self, path: &str) -> Response {
        self.client().http(&format!("GET {path}"), &[], "").unwrap()
    }

    pub(crate) fn metric(&self, name: &str) -> Option<u64> {
        let metrics = self.get("/metrics").body;
        metrics.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' ')?.parse().ok())
    }

    pub(crate) fn socket(&self) -> Socket {
        let stream = self.client().0.into_inner();
        Socket(tungstenite::client(format!("ws://{}/", self.address), stream).unwrap().0)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("The log of {}:\n{}", self.address, self.log());
        }
    }
}

pub(crate) struct Client(BufReader<TcpStream>);

#[derive(Debug)]
pub(crate) struct Response {
    pub(crate) status: u16,
    pub(crate) head: String,
    pub(crate) body: String,
}

impl Client {
    pub(crate) fn connect(address: &str) -> io::Result<Self> {
        let stream = TcpStream::connect(address)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        Ok(Self(BufReader::new(stream)))
    }

    pub(crate) fn send(&mut self, message: &Value) -> io::Result<Value> {
        Ok(serde_json::from_str(&self.http("POST /", &[], &message.to_string())?.body)?)
    }

    pub(crate) fn http(
        &mut self,
        line: &str,
        headers: &[&str],
        body: &str,
    ) -> io::Result<Response> {
        let mut message = format!("{line} HTTP/1.1\r\ncontent-length: {}\r\n", body.len());
        let has_host = headers.iter().any(|header| header.starts_with("host:"));
        for header in headers.iter().chain((!has_host).then_some(&"host: localhost")) {
            write!(message, "{header}\r\n").unwrap();
        }
        self.0.get_mut().write_all((message + "\r\n" + body).as_bytes())?;
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            if self.0.read_line(&mut head)? == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
        }
        let length = head.lines().find_map(|line| line.strip_prefix("content-length: "));
        let length = length.map_or(0, |length| length.parse().unwrap());
        let body = io::read_to_string(self.0.by_ref().take(length))?;
        Ok(Response { status: head[9..12].parse().unwrap(), head, body })
    }
}

pub(crate) struct Socket(pub(crate) tungstenite::WebSocket<TcpStream>);

impl Socket {
    pub(crate) fn ask(&mut self, method: &str, params: Value) -> Value {
        self.0.send(request(method, params).to_string().into()).unwrap();
        self.next()
    }

    pub(crate) fn next(&mut self) -> Value {
        serde_json::from_str(self.0.read().unwrap().to_text().unwrap()).unwrap()
    }
}
