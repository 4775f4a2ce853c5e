//! From a `WORLD` argument to an open world, whatever its kind.

use std::path::Path;

use clap::builder::PossibleValuesParser;
use underfoot::KINDS;
use underfoot_core::kind::{Kind, Options, Source};
use underfoot_core::text::did_you_mean;
use underfoot_core::{Diagnostic, Host, LoadError, Location, manifest};

pub(crate) struct Opened {
    pub(crate) kind: &'static dyn Kind,
    pub(crate) source: Source,
    pub(crate) host: Box<dyn Host>,
}

pub(crate) fn open(world: &Path, options: &Options) -> Result<Opened, LoadError> {
    let (kind, source) = identify(world)?;
    Ok(Opened { kind, host: open_source(kind, &source, options)?, source })
}

/// Opens a world, and says so if a damaged part of it was left out.
pub(crate) fn open_source(
    kind: &dyn Kind,
    source: &Source,
    options: &Options,
) -> Result<Box<dyn Host>, LoadError> {
    crate::flags::warn_of_ignored(options, |name| name == kind.name());
    let (host, left_out) = kind.open_salvaging(source, options)?;
    if let [first, others @ ..] = &left_out[..] {
        crate::output::note(format_args!("warning: {first}"));
        if !others.is_empty() {
            let count = others.len();
            crate::output::note(format_args!("`underfoot check` lists {count} more such faults"));
        }
    }
    Ok(host)
}

pub(crate) fn identify(world: &Path) -> Result<(&'static dyn Kind, Source), LoadError> {
    let source = Source::locate(world)?;
    let kind = match &source {
        Source::Demo(name) => kind_named(name, None)?,
        Source::Manifest(manifest) => kind_named(manifest.kind(), Some(manifest.kind_location()))?,
        Source::Folder(_) | Source::File { .. } => {
            KINDS.iter().copied().find(|kind| kind.recognises(&source)).ok_or_else(|| {
                let cause = format!("this is not a world in any known format: {}", formats());
                Diagnostic::error("unreadable", cause)
                    .located(Location::file(world))
                    .remedy("`underfoot init KIND` writes a world to start from".to_owned())
            })?
        }
    };
    Ok((kind, source))
}

fn formats() -> String {
    let kinds = KINDS.iter().filter(|kind| !kind.formats().is_empty());
    kinds.fold(format!("a {}", manifest::FILE_NAME), |list, kind| {
        format!("{list}; for {}, {}", kind.name(), kind.formats().join(", "))
    })
}

/// The kinds as an argument's values, for help and completion.
pub(crate) fn kind_names() -> PossibleValuesParser {
    PossibleValuesParser::new(KINDS.iter().map(|kind| kind.name()))
}

pub(crate) fn kind_named(
    name: &str,
    written_at: Option<Location>,
) -> Result<&'static dyn Kind, LoadError> {
    KINDS.iter().copied().find(|kind| kind.name() == name).ok_or_else(|| {
        let names: Vec<_> = KINDS.iter().map(|kind| kind.name()).collect();
        let message =
            format!("`{name}` is not a kind of world; the kinds are {}", names.join(", "));
        let fault = Diagnostic::error("kind", message).located(written_at);
        fault.remedy(did_you_mean(name, names)).into()
    })
}
