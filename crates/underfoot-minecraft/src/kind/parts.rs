//! The files that a world is made of, from wherever the user named them.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use underfoot_core::kind::{Options, Source};
use underfoot_core::manifest::Manifest;
use underfoot_core::text::TextFile;
use underfoot_core::{Diagnostic, LoadError, Location, World};
use underfoot_voxel::{BlockTable, Mod, Profiles, Scene, Terrain, VoxelWorld};

use super::{TEMPLATE, is_ron};
use crate::formats::{self, Area, Reading};

/// The name of a mod's own blocks file.
const MOD_BLOCKS: &str = "blocks.toml";

/// A manifest's keys.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    terrain: Option<PathBuf>,
    blocks: Option<PathBuf>,
    #[serde(default)]
    mods: Vec<PathBuf>,
    area: Option<[i32; 4]>,
}

#[derive(Default)]
pub(super) struct Parts {
    /// Whether the terrain and the first mod are the template's.
    is_demo: bool,
    terrain: Option<PathBuf>,
    area: Option<[i32; 4]>,
    /// Later files are tried first.
    blocks: Vec<PathBuf>,
    mods: Vec<PathBuf>,
    /// Profiles' files that belong to no mod, each with the name that the user gave it.
    profiles: Vec<String>,
}

impl Parts {
    pub(super) fn of(source: &Source) -> Result<Self, LoadError> {
        let none = Self::default();
        Ok(match source {
            Source::Demo(_) => Self::demo(),
            Source::Manifest(manifest) => Self::in_manifest(manifest)?,
            Source::Folder(folder) => Self::in_folder(folder),
            Source::File { path, .. } if is_ron(path) => {
                Self { profiles: vec![path.display().to_string()], ..none }
            }
            Source::File { path, .. } => Self { terrain: Some(path.clone()), ..none },
        })
    }

    pub(super) fn demo() -> Self {
        Self { is_demo: true, ..Self::default() }
    }

    fn in_manifest(manifest: &Manifest) -> Result<Self, LoadError> {
        let Keys { terrain, blocks, mods, area } = manifest.parse()?;
        let resolve = |path: PathBuf| manifest.resolve(path);
        let (terrain, blocks) = (terrain.map(resolve), blocks.map(resolve).into_iter().collect());
        let mut parts = Self { terrain, area, blocks, ..Self::default() };
        mods.into_iter().try_for_each(|folder| parts.add_mods(&resolve(folder)))?;
        Ok(parts)
    }

    pub(super) fn in_folder(folder: &Path) -> Self {
        let terrain = formats::region_folder(folder);
        let mods = if terrain.is_some() { Vec::new() } else { mods_in(folder, Mod::is_in) };
        Self { terrain, mods, ..Self::default() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.terrain.is_none() && self.mods.is_empty()
    }

    pub(super) fn with_options(mut self, options: &Options) -> Result<Self, LoadError> {
        options.all("mods").iter().try_for_each(|folder| self.add_mods(Path::new(folder)))?;
        self.blocks.extend(options.all("blocks").iter().map(PathBuf::from));
        self.profiles.extend(options.get("as").filter(|it| is_ron(Path::new(it))).map(Into::into));
        if let Some(corners) = options.get("area") {
            let numbers: Option<Vec<_>> =
                corners.split(',').map(|it| it.trim().parse().ok()).collect();
            let refuse = || Diagnostic::error("usage", format!("--area {corners}: write X,Z,X,Z"));
            self.area = Some(numbers.and_then(|it| it.try_into().ok()).ok_or_else(refuse)?);
        }
        Ok(self)
    }

    fn add_mods(&mut self, folder: &Path) -> Result<(), LoadError> {
        let mods = mods_in(folder, |it| Mod::is_in(it) || it.join(MOD_BLOCKS).is_file());
        if mods.is_empty() {
            let cause = if folder.is_dir() { "this folder is no mod" } else { "no such folder" };
            let remedy = "a mod holds `data/locomotion/`, `data/archetypes/` or `blocks.toml`";
            let fault = Diagnostic::error("unreadable", cause).located(Location::file(folder));
            return Err(fault.remedy(remedy.to_owned()).into());
        }
        self.mods.extend(mods);
        Ok(())
    }

    /// The world, unless a profile has a fault. A damaged chunk is only left out.
    pub(super) fn assemble(&self) -> Result<VoxelWorld, LoadError> {
        let (world, is_sound) = self.read()?;
        if is_sound { Ok(world) } else { Err(world.check().into()) }
    }

    /// The world with all that was found wrong, and whether its profiles could be loaded.
    pub(super) fn read(&self) -> Result<(VoxelWorld, bool), LoadError> {
        let Reading { terrain, diagnostics: mut findings } = self.read_terrain()?;
        let mut is_sound = true;
        let mut load = |mods: &[Mod]| {
            let (profiles, found) = Profiles::from_mods(mods, &terrain).unwrap_or_else(|faults| {
                is_sound = false;
                (Profiles::default(), faults.diagnostics().to_vec())
            });
            findings.extend(found);
            profiles
        };
        let mut profiles = load(&self.read_mods()?);
        for name in &self.profiles {
            for profile in load(&[Mod::read_profile(Path::new(name))?]).iter() {
                // Calls name it as the user did, by its path.
                let mut profile = (**profile).clone();
                profile.id.clone_from(name);
                profiles.insert(profile)?;
            }
        }
        Ok((VoxelWorld::new(terrain, profiles).with_findings(findings), is_sound))
    }

    pub(super) fn has_mod_folders(&self) -> bool {
        !self.mods.is_empty()
    }

    pub(super) fn read_mods(&self) -> Result<Vec<Mod>, LoadError> {
        let built_in = self.is_demo.then(|| Ok(template_mod())).into_iter();
        built_in.chain(self.mods.iter().map(Mod::read)).collect()
    }

    fn read_terrain(&self) -> Result<Reading, LoadError> {
        let table = self.read_table()?;
        let terrain = match &self.terrain {
            Some(path) => {
                let area = self.area.map(|[a, b, c, d]| Area::between([a, b], [c, d]));
                return formats::read_area(path, table, area.unwrap_or(Area::EVERYWHERE));
            }
            None if self.is_demo => template_scene().build(table)?,
            None => Terrain::new(table),
        };
        Ok(Reading { terrain, diagnostics: Vec::new() })
    }

    fn read_table(&self) -> Result<BlockTable, LoadError> {
        let of_mods = self.mods.iter().map(|it| it.join(MOD_BLOCKS)).filter(|it| it.is_file());
        of_mods.chain(self.blocks.iter().cloned()).try_fold(crate::blocks(), |table, path| {
            table.with_file(&path.display().to_string(), TextFile::read(&path)?.text())
        })
    }
}

/// A folder if it is a mod, or else the mods that it holds, by name.
fn mods_in(folder: &Path, is_mod: fn(&Path) -> bool) -> Vec<PathBuf> {
    if Mod::is_in(folder) {
        return vec![folder.to_owned()];
    }
    let inner = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut mods: Vec<_> = inner.filter(|path| is_mod(path)).collect();
    mods.sort();
    mods.extend((mods.is_empty() && is_mod(folder)).then(|| folder.to_owned()));
    mods
}

fn template_mod() -> Mod {
    let files = TEMPLATE.iter().filter(|(name, _)| is_ron(Path::new(name)));
    files.fold(Mod::new("meadow"), |owner, (name, text)| owner.with_file(name, text))
}

fn template_scene() -> Scene {
    Scene::new(include_str!("../../data/template/meadow.scene"))
}
