//! `api-lister FOLDER JSON…` writes each crate's stable items, one a line, to `FOLDER/CRATE.txt`.
//!
//! It fails if such an item names a type that is hidden, or that is of a crate we do not vouch for.

use std::collections::{BTreeSet, HashSet};
use std::error::Error;
use std::path::PathBuf;

use public_api::{Builder, PublicApi};
use regex_lite::{Captures, Regex};

/// The crates whose types may show in ours.
const VOUCHED_FOR: [&str; 5] = ["alloc", "core", "std", "serde_core", "serde_json"];

/// Traits that the compiler implements, and that no program relies on.
const INCIDENTAL: [&str; 5] =
    ["Freeze", "RefUnwindSafe", "StructuralPartialEq", "Unpin", "UnwindSafe"];

struct Lister {
    /// A path, with its crate and its last name.
    path: Regex,
    /// The stable types and traits, as `crate::Name`.
    stable: BTreeSet<String>,
}

impl Lister {
    fn new<'a>(apis: impl Iterator<Item = &'a PublicApi>) -> Result<Self, Box<dyn Error>> {
        let definition = Regex::new(r"pub (?:struct|enum|trait|type) (\w+)(?:::\w+)*::(\w+)")?;
        let lines = apis.flat_map(PublicApi::items).map(ToString::to_string);
        let stable = lines.filter_map(|line| {
            definition.captures(&line).map(|it| format!("{}::{}", &it[1], &it[2]))
        });
        Ok(Self { stable: stable.collect(), path: Regex::new(r"\b([a-z]\w*)(?:::\w+)*::(\w+)")? })
    }

    /// The line without other crates' modules, which are free to move; or the type that it may not
    /// name.
    fn shorten(&self, line: &str, own_crate: &str) -> Result<String, String> {
        let mut unstable = None;
        let short = self.path.replace_all(line, |path: &Captures| {
            let (whole, from, name) = (&path[0], &path[1], &path[2]);
            if from == own_crate {
                return whole[from.len() + "::".len()..].to_owned();
            }
            if !VOUCHED_FOR.contains(&from) && !self.stable.contains(&format!("{from}::{name}")) {
                unstable = Some(whole.to_owned());
            }
            if from.starts_with("underfoot") { format!("{from}::{name}") } else { name.to_owned() }
        });
        unstable.map_or_else(|| Ok(short.into_owned()), Err)
    }

    fn list(&self, api: &PublicApi, own_crate: &str) -> Result<String, String> {
        let (mut trait_impls, mut left_out) = (HashSet::new(), HashSet::new());
        let mut list = BTreeSet::new();
        for item in api.items() {
            let line = item.to_string();
            let is_in = |impls: &HashSet<_>| item.parent_id().is_some_and(|id| impls.contains(&id));
            // A trait says what its methods are, but not what its types are.
            if is_in(&left_out) || (is_in(&trait_impls) && !line.starts_with("pub type")) {
                continue;
            }
            let short = self.shorten(&line, own_crate);
            if line.starts_with("impl") {
                // Inherent methods may be in any number of blocks.
                if !line.contains(" for ") {
                    continue;
                }
                let is_incidental = |name| line.contains(&format!("::{name} for "));
                if short.is_err() || INCIDENTAL.into_iter().any(is_incidental) {
                    left_out.insert(item.id());
                    continue;
                }
                trait_impls.insert(item.id());
            }
            let short =
                short.map_err(|name| format!("{name} is not stable, but is named by: {line}"))?;
            list.insert((self.subject(&line, own_crate), short + "\n"));
        }
        Ok(list.into_iter().map(|(_, line)| line).collect())
    }

    /// What a line is sorted by, so that moving code changes no list: the path that it is about.
    fn subject(&self, line: &str, own_crate: &str) -> String {
        let about = line.rsplit_once(" for ").map_or(line, |(_, implementor)| implementor);
        let own = self.path.captures_iter(about).find(|path| &path[1] == own_crate);
        own.map(|path| path[0].to_owned()).unwrap_or_default()
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let paths: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let (folder, files) = paths.split_first().ok_or("usage: api-lister FOLDER JSON…")?;
    let read = |file| Builder::from_rustdoc_json(file).omit_blanket_impls(true).build();
    let apis = files.iter().map(read).collect::<Result<Vec<_>, _>>()?;
    let lister = Lister::new(apis.iter())?;
    for (file, api) in files.iter().zip(&apis) {
        let name = file.file_stem().and_then(|stem| stem.to_str()).ok_or("no crate's name")?;
        std::fs::write(folder.join(name).with_extension("txt"), lister.list(api, name)?)?;
    }
    Ok(())
}
