//! The commands that the manual gives to a newcomer.

#![cfg(all(feature = "cli", feature = "hex", feature = "space"))]

use std::path::Path;
use std::process::Command;

const PAGES: [&str; 4] = ["README.md", "docs/command.md", "docs/hex.md", "docs/space.md"];

#[test]
fn each_page_can_be_followed_in_an_empty_folder() {
    for page in PAGES {
        let text =
            std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(page))
                .unwrap();
        let commands = text.lines().filter_map(|line| line.strip_prefix("underfoot "));
        // A server does not end by itself, and has tests of its own.
        let commands: Vec<_> = commands.filter(|line| !line.starts_with("serve")).collect();
        assert!(!commands.is_empty(), "{page} has no commands");
        let folder = tempfile::tempdir().unwrap();
        for line in commands {
            let words = line.split_whitespace().take_while(|word| *word != "#");
            let output = Command::new(env!("CARGO_BIN_EXE_underfoot"))
                .args(words)
                .current_dir(&folder)
                .output()
                .unwrap();
            assert!(output.status.success(), "{page}: underfoot {line}: {output:?}");
        }
    }
}
