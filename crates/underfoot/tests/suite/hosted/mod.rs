//! Worlds that are opened in the test's own process, as the command opens them.

use std::path::{Path, PathBuf};

use underfoot_core::kind::{Options, Source};
use underfoot_core::{Host, LoadError};

/// `Ok(None)` if it is of no kind.
pub(crate) fn open(world: &Path) -> Result<Option<Box<dyn Host>>, LoadError> {
    let source = Source::locate(world)?;
    let kind = underfoot::KINDS.iter().find(|kind| match &source {
        Source::Manifest(manifest) => kind.name() == manifest.kind(),
        _ => kind.recognises(&source),
    });
    kind.map(|kind| kind.open(&source, &Options::default())).transpose()
}

/// A world among the stores' fixtures, which never change.
pub(crate) fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stores/version-1").join(name).join("world")
}
