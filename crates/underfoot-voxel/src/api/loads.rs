//! The methods that load a scene or profiles from text.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use underfoot_core::Diagnostic;
use underfoot_core::api::{CallError, Writer};

use crate::formats::Scene;
use crate::formats::profiles::mods::Mod;
use crate::profile::Profile;
use crate::profile::registry::Profiles;
use crate::sim::orders::command::Command;
use crate::world::VoxelWorld;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct SceneParams {
    /// Layers from y = 0 up, separated by an empty line; in each, a line for each z.
    scene: String,
    /// The block that a character stands for.
    #[serde(default)]
    legend: BTreeMap<char, String>,
    /// The text of a blocks file.
    blocks: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct SceneSize {
    /// In x, y and z, without the air that is added on top.
    size: [u32; 3],
}

pub(super) fn scene(
    writer: Writer<'_, VoxelWorld>,
    params: SceneParams,
) -> Result<SceneSize, CallError> {
    let SceneParams { scene, legend, blocks } = params;
    let scene = legend
        .into_iter()
        .fold(Scene::new(scene), |it, (symbol, block)| it.with_symbol(symbol, block));
    let size = scene.size().map_err(|error| CallError::invalid("scene", error))?;
    writer.apply(Command::LoadScene { scene, blocks }).map(|_| SceneSize { size })
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ProfilesParams {
    /// In load order.
    mods: Vec<WrittenMod>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct WrittenMod {
    id: String,
    /// Each file's text, by name. A file in a folder `archetypes` holds an archetype, and
    /// one in `classes` a class.
    files: BTreeMap<String, String>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Loaded {
    /// If false, nothing has changed.
    ok: bool,
    /// Each with its `code`, `severity`, `message`, `mod`, `file`, `line` and `column`.
    #[schemars(with = "Vec<serde_json::Map<String, serde_json::Value>>")]
    diagnostics: Vec<Diagnostic>,
    /// By id, if `ok`.
    #[serde(skip_serializing_if = "Option::is_none")]
    profiles: Option<Vec<Summary>>,
}

#[derive(Serialize, JsonSchema)]
struct Summary {
    id: String,
    class: String,
    /// The widest gap that its routes leap, in blocks.
    gap: u8,
    max_nodes: u32,
    /// Whether it is neither stricter nor looser than its class.
    standard: bool,
}

impl Summary {
    fn of(profile: &Profile) -> Self {
        let class = profile.class_id.as_deref().unwrap_or(profile.class.name()).to_owned();
        let (id, standard) = (profile.id.clone(), profile.is_standard());
        Self { id, class, gap: profile.gap(), max_nodes: profile.max_nodes(), standard }
    }
}

pub(super) fn profiles(
    writer: Writer<'_, VoxelWorld>,
    params: ProfilesParams,
) -> Result<Loaded, CallError> {
    let read = |WrittenMod { id, files }| {
        files.iter().fold(Mod::new(id), |owner, (name, text)| owner.with_file(name, text))
    };
    let mods: Vec<_> = params.mods.into_iter().map(read).collect();
    match Profiles::from_mods(&mods, writer.world().terrain()) {
        Ok((profiles, diagnostics)) => {
            let physics = writer.world().physics();
            let summaries = profiles.iter().map(|it| Summary::of(&physics.adapt(it.clone())));
            let summaries = summaries.collect();
            writer.apply(Command::SetProfiles { profiles: profiles.into() })?;
            Ok(Loaded { ok: true, diagnostics, profiles: Some(summaries) })
        }
        Err(error) => {
            Ok(Loaded { ok: false, diagnostics: error.diagnostics().to_vec(), profiles: None })
        }
    }
}
