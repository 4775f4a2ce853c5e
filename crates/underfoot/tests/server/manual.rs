//! Follows each page of the manual from top to bottom, in an empty folder.
//!
//! | block | what is done with it |
//! |---|---|
//! | `sh` | each line is run. It must succeed, unless its comment says `exits with 1` |
//! | a language and a file's name | it is written to that file |
//! | `json` | each call in it is sent to the page's last server, and must be taken |
//! | `rust` | it is a doctest of `underfoot-bench`, the one crate that may read outside its folder |
//!
//! Servers listen on loopback, on a free port in place of the page's.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::folder::Folder;
use crate::harness::Server;
use crate::nats::Nats;

const DEFAULT_PORT: &str = "7411";

/// Commands that are for those who work on Underfoot, and need a checkout.
const DEVELOPERS_TOOLS: [&str; 5] = ["cargo ", "cd ", ".ci/", "node ", "VIEWER_FROM_DISK="];

#[derive(Default)]
struct Reader {
    /// By the port that the page gives them.
    servers: BTreeMap<String, Server>,
    nats: Option<Nats>,
    variables: BTreeMap<String, String>,
    commands: usize,
}

impl Reader {
    fn follow(page: &Path) -> usize {
        let (mut reader, folder) = (Self::default(), Folder::with(&[]));
        if page.ends_with("taurion.md") {
            stand_in_for_taurion(&folder);
        }
        for block in fs::read_to_string(page).unwrap().split("```").skip(1).step_by(2) {
            println!("{}: {block}", page.display());
            let (label, text) = block.split_once('\n').unwrap();
            match label.split_whitespace().collect::<Vec<_>>()[..] {
                ["sh"] => text.lines().for_each(|line| reader.run(&folder, line)),
                ["json"] => reader.send_calls(text),
                [_, file] => folder.write(file, text),
                _ => {}
            }
        }
        reader.commands
    }

    fn run(&mut self, folder: &Folder, line: &str) {
        let (line, comment) = line.split_once(" # ").unwrap_or((line, ""));
        let line = line.trim_end_matches([' ', '&']);
        if line.is_empty() || DEVELOPERS_TOOLS.iter().any(|tool| line.starts_with(tool)) {
            return;
        }
        self.commands += 1;
        match line.split_once(' ').unwrap() {
            ("underfoot", rest) if rest.starts_with("serve ") => self.serve(folder, rest),
            ("underfoot", rest) => {
                // What reads a store needs its server stopped.
                if comment.contains("stopped") {
                    self.servers.pop_last().unwrap().1.stop();
                }
                let (rest, file) = rest.split_once(" > ").unwrap_or((rest, "printed"));
                folder.write(file, folder.run(rest, i32::from(comment.contains("exits with 1"))));
            }
            ("curl", rest) => self.curl(&shlex::split(rest).unwrap()),
            ("export", rest) => {
                let (name, _) = rest.split_once('=').unwrap();
                self.variables.insert(name.to_owned(), "0123456789abcdef".repeat(4));
            }
            ("nats-server", _) => self.nats = Some(Nats::start("")),
            _ => panic!("no test follows `{line}`"),
        }
    }

    fn serve(&mut self, folder: &Folder, line: &str) {
        let (mut words, mut port) = (line.split_whitespace(), DEFAULT_PORT);
        let mut kept = vec!["--listen".to_owned(), "0".to_owned()];
        while let Some(word) = words.next() {
            match word {
                "serve" | "--stdio" => {}
                "--listen" => port = words.next().unwrap().rsplit(':').next().unwrap(),
                _ if word.starts_with("nats://") => kept.push(self.nats.as_ref().unwrap().url()),
                _ => kept.push(word.to_owned()),
            }
        }
        let server = Server::launch(folder.command("serve").args(kept).envs(&self.variables));
        assert_eq!(server.get("/healthz").status, 200, "{line}");
        self.servers.insert(port.to_owned(), server);
    }

    fn curl(&self, words: &[String]) {
        let place = words[0].strip_prefix("localhost:").unwrap();
        let (port, path) = place.split_once('/').unwrap_or((place, ""));
        let after = |flag| words.iter().skip_while(|word| *word != flag).nth(1);
        let header = after("-H").map(|header| {
            let (text, variable) = header.split_once('$').unwrap();
            format!("{text}{}", self.variables[variable])
        });
        let (verb, body) = after("-d").map_or(("GET", ""), |body| ("POST", body));
        let (mut client, headers) =
            (self.servers[port].client(), Vec::from_iter(header.as_deref()));
        let response = client.http(&format!("{verb} /{path}"), &headers, body).unwrap();
        assert!(response.status == 200 && !response.body.contains("\"error\""), "{response:?}");
    }

    fn send_calls(&mut self, text: &str) {
        for value in serde_json::Deserializer::from_str(text).into_iter::<Value>() {
            let mut value = value.unwrap();
            let is_notification = value.get("jsonrpc").is_some() && value.get("id").is_none();
            if value.get("method").is_some() && !is_notification {
                (value["jsonrpc"], value["id"]) = ("2.0".into(), 1.into());
                let answer = self.servers[DEFAULT_PORT].send(&value);
                assert!(answer.get("result").is_some(), "{value}: {answer}");
                self.commands += 1;
            }
        }
    }
}

/// That page starts from a checkout of the game. This is a small one, whose map is open from 0,0 to 9,9.
fn stand_in_for_taurion(folder: &Folder) {
    let tiles = (0..100).flat_map(|index| [index % 10, index / 10, 1]);
    let map: Vec<u8> = [10, 10].into_iter().chain(tiles).flat_map(i16::to_le_bytes).collect();
    folder.write("data/obstacledata.dat.xz", map);
    folder.write(
        "proto/roconfig/game.pb.text",
        r#"fungible_items { key: "rv st" value { vehicle { speed: 2000 } } }"#,
    );
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

#[test]
fn each_page_can_be_followed_in_an_empty_folder() {
    let docs = root().join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.is_file() && !path.ends_with("replicas.md"));
    let commands: usize =
        pages.chain([root().join("README.md")]).map(|page| Reader::follow(&page)).sum();
    assert!(commands > 50, "only {commands} commands were found");
}

#[test]
#[ignore = "needs nats-server"]
fn the_page_on_replicas_can_be_followed() {
    assert!(Reader::follow(&root().join("docs/replicas.md")) > 5);
}
