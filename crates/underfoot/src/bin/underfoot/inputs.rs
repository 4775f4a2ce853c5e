//! The files that a world is read from, which no picture may replace.

use std::path::{Path, PathBuf};

use serde_json::Value;
use underfoot::KINDS;
use underfoot_core::kind::{Options, Source};
use underfoot_core::{Diagnostic, LoadError, Location};

/// Refuses a picture's path if this world, a flag, or a manifest beside it reads that file.
pub(crate) fn protect(
    picture: &Path,
    world: Option<&Path>,
    options: &Options,
) -> Result<(), LoadError> {
    let Ok(target) = picture.canonicalize() else { return Ok(()) };
    let flags = KINDS.iter().flat_map(|kind| kind.flags()).map(|flag| flag.name).chain(["as"]);
    let of_flags = flags.flat_map(|flag| options.all(flag)).map(PathBuf::from);
    let of_manifests = world.into_iter().chain(target.parent()).flat_map(named_by_manifest);
    let inputs = world.map(Path::to_owned).into_iter().chain(of_flags).chain(of_manifests);

    // No world reads a picture just because it lies in one of its folders.
    let ending = target.extension().unwrap_or_default();
    let is_picture = ["png", "svg"].iter().any(|known| ending.eq_ignore_ascii_case(known));
    let holds = |input: PathBuf| input == target || (!is_picture && target.starts_with(input));
    if inputs.filter_map(|input| input.canonicalize().ok()).any(holds) {
        let fault =
            Diagnostic::error("exists", "this is a world's own file, so it was not replaced");
        let remedy = "write the picture somewhere else".to_owned();
        return Err(fault.located(Location::file(picture)).remedy(remedy).into());
    }
    Ok(())
}

/// A manifest, and every text in it as a path: which keys hold paths is up to its kind.
fn named_by_manifest(world: &Path) -> Vec<PathBuf> {
    let Ok(Source::Manifest(manifest)) = Source::locate(world) else { return Vec::new() };
    let mut paths = vec![manifest.file().path().to_owned()];
    let mut values: Vec<Value> = manifest.parse().into_iter().collect();
    while let Some(value) = values.pop() {
        match value {
            Value::String(text) if !text.is_empty() => paths.push(manifest.resolve(text)),
            Value::Array(items) => values.extend(items),
            Value::Object(table) => values.extend(table.into_values()),
            _ => {}
        }
    }
    paths
}
