//! The command, run in a folder of its own.

#![allow(dead_code, reason = "each test program uses a part")]

use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// A world among the stores' fixtures, which never change.
pub(crate) fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stores/version-1").join(name).join("world")
}

pub(crate) struct Folder(TempDir);

/// How a command ended, and what it printed.
#[derive(Debug)]
pub(crate) struct Ran {
    /// `None` if a signal ended it.
    pub(crate) code: Option<i32>,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Folder {
    /// A folder with the world that `init` writes.
    pub(crate) fn new(kind: &str) -> Self {
        let folder = Self::with(&[]);
        folder.run(&format!("init {kind} ."), 0);
        folder
    }

    /// A folder with these files, by name.
    pub(crate) fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, text) in files {
            folder.write(name, text);
        }
        folder
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path().join(name)).unwrap()
    }

    /// The command, with the words of a line as a shell parts them.
    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_underfoot"));
        command.current_dir(self.path()).args(shlex::split(line).unwrap());
        command.env_remove("UNDERFOOT_TOKEN").env_remove("UNDERFOOT_NATS");
        command
    }

    /// Runs the command with this on its standard input, whatever comes of it.
    pub(crate) fn feed(&self, line: &str, input: &str) -> Ran {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_bytes()).and_then(|()| file.rewind()).unwrap();
        let output = self.command(line).stdin(file).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Ran { code: output.status.code(), out, err }
    }

    /// What a command prints: its results, or with exit code 2 its error.
    #[track_caller]
    pub(crate) fn run(&self, line: &str, exit_code: i32) -> String {
        let ran = self.feed(line, "");
        assert_eq!(ran.code, Some(exit_code), "{line}\n{}{}", ran.out, ran.err);
        if exit_code == 2 { ran.err } else { ran.out }
    }

    #[track_caller]
    pub(crate) fn json(&self, line: &str, exit_code: i32) -> Value {
        self.run(&format!("{line} --json"), exit_code).parse().unwrap()
    }
}
