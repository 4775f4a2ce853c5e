//! The defects that a project already has, so that only new ones fail a check.
//!
//! A baseline is what `check --json` printed earlier.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;
use underfoot_core::text::TextFile;
use underfoot_core::{Diagnostic, LoadError};

/// The version of what `check --json` prints.
pub(crate) const VERSION: u32 = 1;

/// A known defect is new again once its `amount` has grown by more than this.
const TOLERANCE: f64 = 0.01;

#[derive(Deserialize)]
pub(crate) struct Baseline {
    version: Option<u32>,
    files: Vec<File>,
}

#[derive(Deserialize)]
struct File {
    path: PathBuf,
    defects: Vec<Record>,
    #[serde(default)]
    known: Vec<Record>,
}

#[derive(Deserialize)]
struct Record {
    class: String,
    message: String,
    /// A name that outlasts edits elsewhere in the file, if the world gives one.
    identity: Option<String>,
    #[serde(default)]
    amount: f64,
}

impl Baseline {
    pub(crate) fn read(path: &Path) -> Result<Self, LoadError> {
        let baseline =
            serde_json::from_str::<Self>(TextFile::read(path)?.text()).map_err(|error| {
                LoadError::in_file(
                    path,
                    format!("a baseline is what `check --json` prints, and this is not: {error}"),
                )
            })?;
        if baseline.version.is_some_and(|version| version != VERSION) {
            return Err(LoadError::in_file(
                path,
                format!("this release reads baselines of version {VERSION} only"),
            ));
        }
        Ok(baseline)
    }

    /// Removes and returns a world's known defects. Each record of the baseline matches at most
    /// one.
    pub(crate) fn take_known(
        &self,
        world: &Path,
        defects: &mut Vec<Diagnostic>,
    ) -> Vec<Diagnostic> {
        let mut amounts = BTreeMap::<_, Vec<f64>>::new();
        for record in
            self.file_for(world).into_iter().flat_map(|file| file.defects.iter().chain(&file.known))
        {
            let name = record.identity.as_ref().unwrap_or(&record.message);
            amounts.entry((record.class.as_str(), name.clone())).or_default().push(record.amount);
        }
        let is_known = |defect: &mut Diagnostic| {
            let name =
                defect.details.get("identity").and_then(Value::as_str).unwrap_or(&defect.message);
            let amount = defect.details.get("amount").and_then(Value::as_f64).unwrap_or(0.0);
            amounts.get_mut(&(defect.class, name.to_owned())).is_some_and(|known| {
                let record = known.iter().position(|known| amount <= known + TOLERANCE);
                record.map(|record| known.remove(record)).is_some()
            })
        };
        defects.extract_if(.., is_known).collect()
    }

    /// The same path, or else one that ends as this does: a project may be checked from any folder.
    fn file_for(&self, world: &Path) -> Option<&File> {
        let world = plain(world);
        let exact = self.files.iter().find(|file| plain(&file.path) == world);
        exact.or_else(|| {
            let mut paths = self.files.iter().map(|file| (file, plain(&file.path)));
            paths
                .find(|(_, path)| path.ends_with(&world) || world.ends_with(path))
                .map(|(file, _)| file)
        })
    }
}

/// A path without its `.` and `..`, and with one kind of separator on every system.
fn plain(path: &Path) -> PathBuf {
    let path = PathBuf::from(path.to_string_lossy().replace('\\', "/"));
    let names = path.components().filter(|part| matches!(part, Component::Normal(_)));
    Some(names.collect::<PathBuf>())
        .filter(|names| names.file_name().is_some())
        .unwrap_or_else(|| ".".into())
}
