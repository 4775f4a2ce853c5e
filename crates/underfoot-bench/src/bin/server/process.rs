//! Servers in processes of their own.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::json;

use crate::Result;
use crate::load::{Http, call};

/// A child process that is killed when it is dropped.
pub(crate) struct Process(pub(crate) Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub(crate) struct Server {
    pub(crate) process: Process,
    pub(crate) address: String,
}

impl Server {
    /// Returns once it takes calls.
    pub(crate) fn start(arguments: &[&str]) -> Result<Self> {
        let beside = std::env::current_exe()?.with_file_name("underfoot");
        let mut command = Command::new(std::env::var_os("UNDERFOOT").unwrap_or(beside.into()));
        command.args(["serve", "--listen", "0"]).args(arguments).env("UNDERFOOT_LOG", "warn");
        let (mut process, mut url) =
            (Process(command.stdout(Stdio::piped()).spawn()?), String::new());
        BufReader::new(process.0.stdout.take().ok_or("no output")?).read_line(&mut url)?;
        let address = url.trim().strip_prefix("http://").ok_or("the server did not start")?;
        Ok(Self { process, address: address.to_owned() })
    }

    pub(crate) async fn spawn_ships(&self, count: u64) -> Result<()> {
        let spawn = |id| call("spawn", &json!({"id": id, "speed": 5000, "npc": true}));
        let mut client = Http::connect(self).await?;
        for batch in (0..count).map(spawn).collect::<Vec<_>>().chunks(1000) {
            client.post(&format!("[{}]", batch.join(","))).await?;
        }
        Ok(())
    }
}

impl Process {
    /// The fields of `/proc/PID/stat` at some positions, counted from 1, added up.
    fn statistic(&self, positions: &[usize]) -> Result<u64> {
        let line = std::fs::read_to_string(format!("/proc/{}/stat", self.0.id()))?;
        let fields: Vec<_> = line.split(' ').collect();
        positions.iter().map(|position| Ok(fields[position - 1].parse::<u64>()?)).sum()
    }

    pub(crate) fn cpu_time(&self) -> Result<Duration> {
        Ok(Duration::from_millis(10 * self.statistic(&[14, 15])?))
    }

    pub(crate) fn resident_bytes(&self) -> Result<u64> {
        Ok(4096 * self.statistic(&[24])?)
    }
}
