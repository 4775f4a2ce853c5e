//! A `world.toml` that has a `taurion_config`.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;
use underfoot_core::LoadError;
use underfoot_core::manifest::Manifest;
use underfoot_hex::Rules;
use underfoot_hex::formats::map_of;
use underfoot_hex::kind::{Game, HexKind};

use super::config::Config;
use crate::world::TaurionWorld;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    map: Option<PathBuf>,
    size: Option<Spanned<[u32; 2]>>,
    taurion_config: PathBuf,
}

impl TaurionWorld {
    pub(crate) fn from_manifest(
        manifest: &Manifest,
        game: &'static dyn Game,
    ) -> Result<Self, LoadError> {
        let Keys { map, size, taurion_config } = manifest.parse()?;
        let (files, kind) = (manifest.files(), HexKind { game: Some(game), editor: None });
        let config = Config::read(files, &manifest.resolve(taurion_config))?;
        let read_map = |path: &Path, rules: &Rules| kind.read_map(files, path, rules);
        Self::configured(
            &map_of(manifest, map.as_deref(), size.as_ref(), &config.rules, read_map)?,
            config,
        )
    }
}
