//! Clients that each send their next call when the last is answered.

use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

use crate::process::Server;
use crate::{CLIENTS, Result};

pub(crate) fn call(method: &str, params: &Value) -> String {
    json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).to_string()
}

pub(crate) trait Client {
    async fn exchange(&mut self, message: &str) -> Result<Vec<u8>>;
}

/// Fails on a refusal, which would otherwise count as a very quick answer.
fn accepted(answer: Vec<u8>) -> Result<Vec<u8>> {
    let text = str::from_utf8(&answer)?;
    if text.contains(r#""error":"#) { Err(format!("{text:.300}").into()) } else { Ok(answer) }
}

pub(crate) struct Http(BufReader<TcpStream>);

impl Http {
    pub(crate) async fn connect(server: &Server) -> Result<Self> {
        Ok(Self(BufReader::new(TcpStream::connect(&server.address).await?)))
    }

    pub(crate) async fn crowd(server: &Server) -> Result<Vec<Self>> {
        futures_util::future::try_join_all((0..CLIENTS).map(|_| Self::connect(server))).await
    }

    pub(crate) async fn post(&mut self, message: &str) -> Result<Vec<u8>> {
        accepted(self.exchange(message).await?)
    }
}

impl Client for Http {
    async fn exchange(&mut self, message: &str) -> Result<Vec<u8>> {
        let head = "POST / HTTP/1.1\r\nhost: localhost\r\ncontent-length";
        self.0.write_all(format!("{head}: {}\r\n\r\n{message}", message.len()).as_bytes()).await?;
        let (mut line, mut length) = (String::new(), None);
        while self.0.read_line(&mut line).await? > 2 {
            length = line.strip_prefix("content-length: ").map(|it| it.trim().parse()).or(length);
            line.clear();
        }
        let mut body = vec![0; length.ok_or("no answer")??];
        self.0.read_exact(&mut body).await?;
        Ok(body)
    }
}

#[derive(Default)]
pub(crate) struct Tally {
    latencies: Vec<Duration>,
    wall_time: Duration,
    pub(crate) server_time: Duration,
}

impl Tally {
    pub(crate) fn rate(&self) -> f64 {
        self.latencies.len() as f64 / self.wall_time.as_secs_f64()
    }

    pub(crate) fn percentile(&mut self, percent: usize) -> Duration {
        let rank = self.latencies.len() * percent / 100;
        *self.latencies.select_nth_unstable(rank).1
    }

    pub(crate) fn per_call(&self, time: Duration) -> Duration {
        time / self.latencies.len() as u32
    }

    pub(crate) fn server_time_per_call(&self) -> Duration {
        self.per_call(self.server_time)
    }
}

pub(crate) async fn drive(
    clients: Vec<impl Client>,
    calls: &[String],
    time: Duration,
    tally: &mut Tally,
) -> Result<()> {
    let started = Instant::now();
    let runs = clients.into_iter().enumerate().map(async |(index, mut client)| -> Result<_> {
        let mut latencies = Vec::new();
        for message in calls.iter().cycle().skip(index).take_while(|_| started.elapsed() < time) {
            let sent = Instant::now();
            accepted(client.exchange(message).await?)?;
            latencies.push(sent.elapsed());
        }
        Ok(latencies)
    });
    tally.latencies.extend(futures_util::future::try_join_all(runs).await?.concat());
    tally.wall_time += started.elapsed();
    Ok(())
}
