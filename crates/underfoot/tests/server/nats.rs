//! A real `nats-server` on loopback, and as much of a client as the tests need.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::harness::{PATIENCE, Process, eventually, printed, text};

pub(crate) struct Nats {
    process: Option<Process>,
    pub(crate) port: u16,
    folder: tempfile::TempDir,
}

impl Nats {
    pub(crate) fn start(configuration: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("nats.conf"), configuration).unwrap();
        let mut nats = Self { process: None, port: 0, folder };
        nats.resume();
        nats
    }

    pub(crate) fn signal(&self, name: &str) {
        self.process.as_ref().unwrap().signal(name);
    }

    pub(crate) fn kill(&mut self) {
        self.process = None;
    }

    /// Copies its store, to which nothing may be written meanwhile.
    pub(crate) fn back_up(&self) {
        printed(Command::new("cp").current_dir(&self.folder).args(["-R", "jetstream", "backup"]));
    }

    /// Puts that copy in the place of its store, while it is stopped.
    pub(crate) fn restore(&self) {
        let [backup, store] = ["backup", "jetstream"].map(|name| self.folder.path().join(name));
        std::fs::remove_dir_all(&store).and_then(|()| std::fs::rename(backup, store)).unwrap();
    }

    /// Starts it again, on its port and its store.
    pub(crate) fn resume(&mut self) {
        let folder = text(self.folder.path());
        let port = if self.port == 0 { "-1".to_owned() } else { self.port.to_string() };
        let mut command = Command::new("nats-server");
        command.args(["-a", "127.0.0.1", "-p", &port, "-js", "-sd", folder]);
        command.args(["-c", &format!("{folder}/nats.conf"), "--ports_file_dir", folder]);
        let process = Process(command.stderr(Stdio::null()).spawn().expect("nats-server on PATH"));
        let ports = format!("{folder}/nats-server_{}.ports", process.0.id());
        self.port = eventually(|| {
            let ports: Value = std::fs::read_to_string(&ports).ok()?.parse().ok()?;
            ports["nats"][0].as_str()?.rsplit(':').next()?.parse().ok()
        });
        self.process = Some(process);
    }

    pub(crate) fn url(&self) -> String {
        format!("nats://127.0.0.1:{}", self.port)
    }

    /// Sends a message, and gives the connection on which an answer would come.
    pub(crate) fn publish(&self, subject: &str, headers: &str, payload: &[u8]) -> TcpStream {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let options = json!({"verbose": false, "headers": true, "no_responders": true});
        let inbox = format!("inbox.{}", stream.local_addr().unwrap().port());
        let headers = format!("NATS/1.0\r\n{headers}\r\n");
        let (head, all) = (headers.len(), headers.len() + payload.len());
        let opening = format!(
            "CONNECT {options}\r\nSUB {inbox} 1\r\nHPUB {subject} {inbox} {head} {all}\r\n{headers}"
        );
        stream.write_all(&[opening.as_bytes(), payload, b"\r\n"].concat()).unwrap();
        stream
    }

    /// The answer to one request; `None` if nobody listens.
    pub(crate) fn request(&self, subject: &str, headers: &str, payload: &[u8]) -> Option<Value> {
        let mut reader = BufReader::new(self.publish(subject, headers, payload));
        let line =
            reader.by_ref().lines().map(Result::unwrap).find(|line| line.contains("MSG "))?;
        let mut sizes = line.rsplit(' ').map_while(|size| size.parse::<usize>().ok());
        let mut message = vec![0; sizes.next()?];
        reader.read_exact(&mut message).unwrap();
        let head = if line.starts_with('H') { sizes.next()? } else { 0 };
        serde_json::from_slice(&message[head..]).ok()
    }

    pub(crate) fn call(&self, message: &Value) -> Option<Value> {
        self.request("underfoot.world.rpc", "", message.to_string().as_bytes())
    }

    pub(crate) fn stream_state(&self, leaf: &str) -> Value {
        let subject = format!("$JS.API.STREAM.INFO.underfoot_world_{leaf}");
        self.request(&subject, "", b"").unwrap()["state"].take()
    }
}
