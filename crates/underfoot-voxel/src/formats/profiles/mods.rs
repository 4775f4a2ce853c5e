//! A mod's files, from a folder or from memory.

use std::path::{Path, PathBuf};

use serde_json::{Map, json};
use underfoot_core::text::TextFile;
use underfoot_core::{Diagnostic, Files, LoadError};

use crate::formats::ron;
use crate::formats::ron::{Node, SyntaxError, Value};

const PROFILE_FOLDER: &str = "data/locomotion";
const CLASS_FOLDER: &str = "data/classes";
const ARCHETYPE_FOLDER: &str = "data/archetypes";

/// How deep a mod's folders are searched. This also ends a loop of links.
const MAX_FOLDER_DEPTH: usize = 8;

/// The longest file that is read, in bytes. Its tree takes some forty times as much.
const MAX_FILE_BYTES: usize = 1 << 20;

/// The class, profile and archetype files of one mod.
#[derive(Clone, Debug)]
pub struct Mod {
    pub(super) id: String,
    pub(super) classes: Vec<TextFile>,
    pub(super) profiles: Vec<TextFile>,
    pub(super) archetypes: Vec<TextFile>,
    /// Files that could not be read, to be reported with the faults of the others.
    pub(super) unreadable: Vec<Diagnostic>,
}

impl Mod {
    /// A mod with no files. Its plain files must define ids that start with `id` and a colon.
    pub fn new(id: impl Into<String>) -> Self {
        Self {
            id: id.into(),
            classes: Vec::new(),
            profiles: Vec::new(),
            archetypes: Vec::new(),
            unreadable: Vec::new(),
        }
    }

    /// Adds a `.ron`, `.update.ron` or `.final.ron` file. It holds a profile, or an archetype or
    /// a class if its name has a folder `archetypes` or `classes` in it.
    #[must_use]
    pub fn with_file(mut self, name: &str, text: &str) -> Self {
        let file = TextFile::new(name, text);
        let folders: Vec<_> = name.rsplit(['/', '\\']).skip(1).collect();
        // A profile's folder may have a subfolder of any name.
        let is_class = folders.contains(&"classes")
            && !folders.windows(2).any(|it| it == ["locomotion", "data"]);
        match () {
            () if folders.contains(&"archetypes") => self.archetypes.push(file),
            () if is_class => self.classes.push(file),
            () => self.profiles.push(file),
        }
        self
    }

    /// Reads `data/classes/`, `data/locomotion/` and `data/archetypes/` in a folder, whose name is the
    /// mod's id.
    pub fn read(folder: impl AsRef<Path>) -> Result<Self, LoadError> {
        Self::read_from(&Files::disk(), folder.as_ref())
    }

    pub(crate) fn read_from(files: &Files, folder: &Path) -> Result<Self, LoadError> {
        let unreadable =
            |cause| LoadError::in_file(folder, format!("cannot read the mod: {cause}"));
        files.list(folder).map_err(unreadable)?;
        // A path such as `.` has no name of its own.
        let whole = files.canonicalise(folder).map_err(unreadable)?;
        let name = folder.file_name().or(whole.file_name()).unwrap_or_default();
        let mut this = Self::new(name.to_string_lossy());
        this.classes = this.read_files(files, &folder.join(CLASS_FOLDER))?;
        this.profiles = this.read_files(files, &folder.join(PROFILE_FOLDER))?;
        this.archetypes = this.read_files(files, &folder.join(ARCHETYPE_FOLDER))?;
        Ok(this)
    }

    /// Reads one profile's file, as a mod of whatever id the profile claims.
    pub(crate) fn read_profile(files: &Files, path: &Path) -> Result<Self, LoadError> {
        let file = read_file(files, path)?;
        let id = claimed_mod(&file).unwrap_or_default();
        Ok(Self { profiles: vec![file], ..Self::new(id) })
    }

    /// Its classes alone, for a profile that belongs to no mod.
    pub(crate) fn only_classes(&self) -> Self {
        Self { classes: self.classes.clone(), ..Self::new(&self.id) }
    }

    /// The mod as an entry in the `mods` of a `loadprofiles` call, unless a file was unreadable.
    #[doc(hidden)]
    pub fn to_params(&self) -> Result<serde_json::Value, LoadError> {
        if !self.unreadable.is_empty() {
            return Err(self.unreadable.clone().into());
        }
        let entry = |file: &TextFile| (file.path().display().to_string(), file.text().into());
        let files: Map<_, _> =
            self.classes.iter().chain(&self.profiles).chain(&self.archetypes).map(entry).collect();
        Ok(json!({"id": self.id, "files": files}))
    }

    /// Whether a folder holds classes, profiles or archetypes.
    pub(crate) fn is_in(files: &Files, folder: &Path) -> bool {
        [CLASS_FOLDER, PROFILE_FOLDER, ARCHETYPE_FOLDER]
            .iter()
            .any(|part| files.is_folder(&folder.join(part)))
    }

    fn read_files(&mut self, files: &Files, folder: &Path) -> Result<Vec<TextFile>, LoadError> {
        let mut paths = Vec::new();
        if files.is_folder(folder) {
            list_files(files, folder, MAX_FOLDER_DEPTH, &mut paths)
                .map_err(|cause| LoadError::in_file(folder, cause))?;
        }
        paths.sort();
        let note = |error: LoadError| error.diagnostics().to_vec();
        let mut read =
            |path| read_file(files, path).map_err(|error| self.unreadable.extend(note(error)));
        Ok(paths.iter().filter_map(|path| read(path).ok()).collect())
    }
}

fn read_file(files: &Files, path: &Path) -> Result<TextFile, LoadError> {
    if files.read_head(path, MAX_FILE_BYTES as u64 + 1)?.len() > MAX_FILE_BYTES {
        return Err(LoadError::in_file(path, "the file is larger than the limit of 1 MiB"));
    }
    TextFile::read_from(files, path)
}

fn list_files(
    files: &Files,
    folder: &Path,
    depth: usize,
    paths: &mut Vec<PathBuf>,
) -> std::io::Result<()> {
    for path in files.list(folder)? {
        if path.file_name().unwrap_or_default().to_string_lossy().starts_with('.') {
            // Skip editors' backups, and the `._` files that macOS leaves in archives.
        } else if files.is_folder(&path) && depth > 0 {
            list_files(files, &path, depth - 1, paths)?;
        } else if path.extension().is_some_and(|found| found.eq_ignore_ascii_case("ron")) {
            paths.push(path);
        }
    }
    Ok(())
}

pub(super) fn parse(file: &TextFile) -> Result<Node<'_>, SyntaxError> {
    if file.text().len() > MAX_FILE_BYTES {
        let message = "the file is larger than the limit of 1 MiB".to_owned();
        return Err(SyntaxError { span: 0..0, message });
    }
    ron::parse(file.text())
}

/// The mod in the id of a file's record.
fn claimed_mod(file: &TextFile) -> Option<String> {
    let Value::Record(_, fields) = parse(file).ok()?.value else { return None };
    let (_, id) = fields.into_iter().find(|(name, _)| name.text == "id")?;
    let Value::Text(id) = id.value else { return None };
    id.split_once(':').map(|(owner, _)| owner.to_owned())
}
