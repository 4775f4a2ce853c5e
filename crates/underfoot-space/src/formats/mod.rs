//! Users' files, read into [`Settings`].

#[cfg(feature = "galactic-empire")]
pub(crate) mod option_file;

use std::ops::{Range, RangeInclusive};
use std::path::Path;

use serde::Deserialize;
use toml::Spanned;
use underfoot_core::kind::{Entry, Source};
use underfoot_core::manifest::Manifest;
use underfoot_core::text::TextFile;
use underfoot_core::{Diagnostic, Files, LoadError};

use crate::{Edge, Perimeter, Rules, Settings, SpaceWorld};

const ODDS: RangeInclusive<u32> = 0..=u32::MAX;

impl SpaceWorld {
    /// Opens whatever [`Settings::open`] reads.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Self::new(Settings::open(path)?)
    }
}

impl Settings {
    /// Reads a `world.toml`, an option file of Galactic Empire, or a folder that holds either.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Self::from_source(&Source::locate(&Files::disk(), path.as_ref())?)
    }

    pub(crate) fn from_source(source: &Source) -> Result<Self, LoadError> {
        match &source.entry {
            Entry::Demo(_) => Ok(crate::demo::settings(Rules::Next)),
            Entry::Manifest(manifest) => from_manifest(manifest),
            #[cfg(feature = "galactic-empire")]
            Entry::File { path, .. } => option_file::read(&source.files, path),
            #[cfg(feature = "galactic-empire")]
            Entry::Folder(folder) => {
                option_file::read(&source.files, &option_file::path_in(&source.files, folder))
            }
            #[cfg(not(feature = "galactic-empire"))]
            Entry::File { path, .. } | Entry::Folder(path) => {
                Err(LoadError::in_file(path, "this is no world.toml, nor does it hold one"))
            }
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    univmax: Option<Spanned<i64>>,
    #[serde(default)]
    wrap: bool,
    #[serde(default)]
    rules: Rules,
    seed: Option<Spanned<i64>>,
    planet_odds: Option<Spanned<i64>>,
    wormhole_odds: Option<Spanned<i64>>,
    max_bodies: Option<Spanned<i64>>,
}

fn from_manifest(manifest: &Manifest) -> Result<Settings, LoadError> {
    let keys: Keys = manifest.parse()?;
    let mut form = Form::new(manifest.file());
    let mut settings = Settings { edge: edge(keys.wrap), rules: keys.rules, ..Settings::default() };
    let given = |key: Option<Spanned<i64>>| key.map(|key| (Some(*key.get_ref()), key.span()));
    form.set(&mut settings.univmax, "univmax", given(keys.univmax), Perimeter::RADII);
    form.set(&mut settings.seed, "seed", given(keys.seed), 0..=i64::MAX as u64);
    form.set(&mut settings.planet_odds, "planet_odds", given(keys.planet_odds), ODDS);
    form.set(&mut settings.wormhole_odds, "wormhole_odds", given(keys.wormhole_odds), ODDS);
    form.set(&mut settings.max_bodies, "max_bodies", given(keys.max_bodies), Settings::BODY_COUNTS);
    form.finish(settings)
}

fn edge(wraps: bool) -> Edge {
    if wraps { Edge::Wraps } else { Edge::Repels }
}

/// Takes a file's values one by one, and gathers all that is wrong with them.
struct Form<'a> {
    file: &'a TextFile,
    faults: Vec<Diagnostic>,
}

impl<'a> Form<'a> {
    fn new(file: &'a TextFile) -> Self {
        Self { file, faults: Vec::new() }
    }

    /// Sets a number, if it is `given`: as its value, if it has one, and where it is written.
    fn set<T: TryFrom<i64> + PartialOrd + std::fmt::Display>(
        &mut self,
        setting: &mut T,
        name: &str,
        given: Option<(Option<i64>, Range<usize>)>,
        valid: RangeInclusive<T>,
    ) {
        let Some((value, span)) = given else { return };
        let value = value.and_then(|value| T::try_from(value).ok());
        if let Some(value) = value.filter(|value| valid.contains(value)) {
            *setting = value;
        } else {
            let (least, most) = valid.into_inner();
            self.refuse(span, format!("{name} must be a whole number from {least} to {most}"));
        }
    }

    fn refuse(&mut self, span: Range<usize>, message: String) {
        self.faults.push(self.file.error("setting", span, message));
    }

    fn finish(self, settings: Settings) -> Result<Settings, LoadError> {
        if self.faults.is_empty() { Ok(settings) } else { Err(self.faults.into()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Settings, String> {
        let manifest =
            Manifest::new(TextFile::new("world.toml", format!("kind = 'space'\n{text}")));
        from_manifest(&manifest.unwrap()).map_err(|error| error.to_string())
    }

    #[test]
    fn a_bare_manifest_has_the_defaults() {
        assert_eq!(read(""), Ok(Settings::default()));
    }

    #[test]
    fn every_value_out_of_range_is_placed_and_given_its_range() {
        assert_eq!(
            read("univmax = 70000\nmax_bodies = 0").unwrap_err(),
            "world.toml:2:11: univmax must be a whole number from 1 to 32000\n\
             world.toml:3:14: max_bodies must be a whole number from 1 to 9"
        );
    }
}
