//! Many worlds in one command, where a bad one does not stop the rest.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use underfoot_core::kind::{NOT_A_WORLD, Options};
use underfoot_core::{Diagnostic, Files, LoadError, manifest};
use underfoot_engine::kinds;

use crate::failure::Failure;
use crate::flags;

/// What became of one world.
pub(crate) enum Attempt<T> {
    Done(T),
    /// The file is sound, but it is not a world. Folders of maps hold such files.
    Skipped(Vec<Diagnostic>),
    Failed(Vec<Diagnostic>),
}

/// The worlds that were named, each once; or else those where a game usually keeps them; or else
/// the one in this folder.
pub(crate) fn named_or_default(
    mut named: Vec<PathBuf>,
    options: &Options,
) -> Result<Vec<PathBuf>, Failure> {
    let mut seen = BTreeSet::new();
    named.retain(|path| seen.insert(path.clone()));
    let usual: Vec<_> = kinds::ALL.iter().filter_map(|kind| kind.usual_files()).collect();
    if named.is_empty() {
        named = usual.iter().flat_map(|(folder, ending)| files_in(folder, ending)).collect();
    }
    if named.is_empty() && Path::new(manifest::FILE_NAME).is_file() {
        named.push(manifest::FILE_NAME.into());
    }
    if named.is_empty() {
        let tried = usual
            .iter()
            .map(|(folder, ending)| format!(", and nothing matches {folder}/*.{ending}"));
        return Err(Failure::usage(format!(
            "no WORLD was named, there is no {} here{}",
            manifest::FILE_NAME,
            tried.collect::<Vec<_>>().concat()
        )));
    }
    flags::warn_of_ignored(options, |name| {
        named.iter().any(|world| {
            kinds::identify(&Files::disk(), world).is_ok_and(|(kind, _)| kind.name() == name)
        })
    });
    Ok(named)
}

fn files_in(folder: &str, ending: &str) -> BTreeSet<PathBuf> {
    let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let is_hidden = |path: &Path| {
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    let has_ending =
        |path: &Path| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(ending));
    paths.filter(|path| has_ending(path) && !is_hidden(path)).collect()
}

/// Does `work` on as many worlds at a time as there are cores, and hands over the results in order.
pub(crate) fn each<T: Send>(
    worlds: &[PathBuf],
    work: impl Fn(&Path) -> Result<T, LoadError> + Sync,
    mut take: impl FnMut(&Path, Attempt<T>) -> Result<(), Failure>,
) -> Result<(), Failure> {
    for some in worlds.chunks(rayon::current_num_threads()) {
        let results: Vec<_> = some.par_iter().map(|world| work(world)).collect();
        for (world, result) in some.iter().zip(results) {
            take(world, result.map(Attempt::Done).or_else(classify_error)?)?;
        }
    }
    Ok(())
}

fn classify_error<T>(error: LoadError) -> Result<Attempt<T>, Failure> {
    match error.diagnostics() {
        // A bad flag is as bad for every other world.
        [only] if only.class == "usage" => Err(error.into()),
        [only] if only.class == NOT_A_WORLD => {
            let mut note = only.clone().allowed();
            note.message.insert_str(0, "skipped: ");
            Ok(Attempt::Skipped(vec![note]))
        }
        all => Ok(Attempt::Failed(all.to_vec())),
    }
}
