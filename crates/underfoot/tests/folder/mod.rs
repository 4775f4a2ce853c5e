//! The command, run in a folder of its own.

use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// A folder with the world that `init` writes.
pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn new(kind: &str) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.run(&format!("init {kind} ."), 0);
        folder
    }

    pub(crate) fn write(&self, name: &str, contents: &str) {
        std::fs::write(self.0.path().join(name), contents).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap()
    }

    /// What a command prints: its results, or with exit code 2 its error.
    #[track_caller]
    pub(crate) fn run(&self, line: &str, exit_code: i32) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_underfoot"));
        let output = command.current_dir(&self.0).args(line.split(' ')).output().unwrap();
        assert_eq!(output.status.code(), Some(exit_code), "{line}: {output:?}");
        String::from_utf8(if exit_code == 2 { output.stderr } else { output.stdout }).unwrap()
    }

    #[track_caller]
    pub(crate) fn json(&self, line: &str, exit_code: i32) -> Value {
        self.run(&format!("{line} --json"), exit_code).parse().unwrap()
    }
}
