//! A galaxy's `world.toml`.

use serde::Deserialize;
use toml::Spanned;
use underfoot_core::LoadError;
use underfoot_core::manifest::Manifest;

use super::validator::{ODDS, Validator, edge};
use crate::perimeter::{Perimeter, Rules};
use crate::settings::Settings;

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

pub(super) fn from_manifest(manifest: &Manifest) -> Result<Settings, LoadError> {
    let keys: Keys = manifest.parse()?;
    let mut validator = Validator::new(manifest.file());
    let mut settings = Settings { edge: edge(keys.wrap), rules: keys.rules, ..Settings::default() };
    let given = |key: Option<Spanned<i64>>| key.map(|key| (Some(*key.get_ref()), key.span()));
    validator.set(&mut settings.univmax, "univmax", given(keys.univmax), Perimeter::RADII);
    validator.set(&mut settings.seed, "seed", given(keys.seed), 0..=i64::MAX as u64);
    validator.set(&mut settings.planet_odds, "planet_odds", given(keys.planet_odds), ODDS);
    validator.set(&mut settings.wormhole_odds, "wormhole_odds", given(keys.wormhole_odds), ODDS);
    validator.set(
        &mut settings.max_bodies,
        "max_bodies",
        given(keys.max_bodies),
        Settings::BODY_COUNTS,
    );
    validator.finish(settings)
}

#[cfg(test)]
mod tests {
    use underfoot_core::text::TextFile;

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
