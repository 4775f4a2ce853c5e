//! Where a world's files come from: the disk, or memory.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, Cursor, Read, Seek};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs};

use crate::diagnostic::LoadError;

/// The files that a world is opened from. A clone is cheap.
///
/// Files in memory are collected from pairs of a path and its contents. Their folders follow from
/// their paths.
///
/// ```
/// use underfoot_core::Files;
///
/// let files = Files::from_iter([("galaxy/world.toml", "kind = 'space'")]);
/// assert_eq!(format!("{files:?}"), "Files(1 in memory)");
/// ```
#[derive(Clone)]
pub struct Files {
    /// The contents by normalised path, or `None` for the disk.
    memory: Option<Arc<BTreeMap<PathBuf, Vec<u8>>>>,
}

trait OpenFile: Read + Seek {}

impl<T: Read + Seek> OpenFile for T {}

impl Files {
    /// The machine's own file system.
    pub fn disk() -> Self {
        Self { memory: None }
    }
}

/// For the readers of formats. Outside the stable API.
#[doc(hidden)]
impl Files {
    /// Whether other programs can see these files.
    pub fn is_disk(&self) -> bool {
        self.memory.is_none()
    }

    /// Opens a file, with no buffer.
    pub fn open(&self, path: &Path) -> io::Result<impl Read + Seek + use<'_>> {
        let file: Box<dyn OpenFile> = match &self.memory {
            None => Box::new(File::open(path)?),
            Some(memory) => {
                Box::new(Cursor::new(memory.get(&normalise(path)).ok_or_else(not_found)?))
            }
        };
        Ok(file)
    }

    /// Reads a whole file, unless it is longer than `limit` bytes.
    pub fn read_bytes(&self, path: &Path, limit: u64) -> Result<Vec<u8>, LoadError> {
        let bytes = self.read_head(path, limit.saturating_add(1))?;
        if bytes.len() as u64 > limit {
            let cause = format!("the file is larger than the limit of {} MiB", limit >> 20);
            return Err(LoadError::in_file(path, cause));
        }
        Ok(bytes)
    }

    /// Reads at most the first `length` bytes of a file.
    pub fn read_head(&self, path: &Path, length: u64) -> Result<Vec<u8>, LoadError> {
        let mut bytes = Vec::new();
        self.open(path)
            .and_then(|file| file.take(length).read_to_end(&mut bytes))
            .map_err(|error| LoadError::in_file(path, format!("cannot read the file: {error}")))?;
        Ok(bytes)
    }

    /// The length of a file in bytes, if there is such a file.
    pub fn length(&self, path: &Path) -> Option<u64> {
        match &self.memory {
            None => path.metadata().ok().filter(fs::Metadata::is_file).map(|file| file.len()),
            Some(memory) => memory.get(&normalise(path)).map(|bytes| bytes.len() as u64),
        }
    }

    /// Whether a path names a file.
    pub fn is_file(&self, path: &Path) -> bool {
        self.length(path).is_some()
    }

    /// Whether a path names a folder.
    pub fn is_folder(&self, path: &Path) -> bool {
        match &self.memory {
            None => path.is_dir(),
            Some(memory) => names_in(memory, path).next().is_some(),
        }
    }

    /// The files and folders that are directly in a folder, in order. Each starts with `folder`.
    pub fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let paths: BTreeSet<_> = match &self.memory {
            None => folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>()?,
            Some(_) if !self.is_folder(folder) => return Err(not_found()),
            Some(memory) => names_in(memory, folder).map(|name| folder.join(name)).collect(),
        };
        Ok(paths.into_iter().collect())
    }

    /// The path with no `.`, `..` or link in it.
    pub fn canonicalise(&self, path: &Path) -> io::Result<PathBuf> {
        if self.is_disk() { path.canonicalize() } else { Ok(normalise(path)) }
    }
}

impl Default for Files {
    fn default() -> Self {
        Self::disk()
    }
}

impl<P: AsRef<Path>, B: Into<Vec<u8>>> FromIterator<(P, B)> for Files {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        let entry = |(path, bytes): (P, B)| (normalise(path.as_ref()), bytes.into());
        Self { memory: Some(Arc::new(files.into_iter().map(entry).collect())) }
    }
}

impl fmt::Debug for Files {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.memory {
            None => f.write_str("Files(on disk)"),
            Some(memory) => write!(f, "Files({} in memory)", memory.len()),
        }
    }
}

/// A path from the top folder of the files in memory, which has no parent.
fn normalise(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::Normal(name) => normal.push(name),
            Component::ParentDir => _ = normal.pop(),
            Component::CurDir | Component::RootDir | Component::Prefix(_) => {}
        }
    }
    normal
}

/// For each file below a folder, the first part of its path from that folder.
fn names_in<'a>(
    memory: &'a BTreeMap<PathBuf, Vec<u8>>,
    folder: &Path,
) -> impl Iterator<Item = Component<'a>> + use<'a> {
    let folder = normalise(folder);
    let from_folder = memory.range(folder.clone()..);
    let below = from_folder.map_while(move |(path, _)| path.strip_prefix(&folder).ok());
    below.filter_map(|rest| rest.components().next())
}

fn not_found() -> io::Error {
    io::Error::new(io::ErrorKind::NotFound, "it is not among the files in memory")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_has_the_folders_that_its_paths_imply() {
        let files = Files::from_iter([("a/b/c", "1"), ("./a/b/d", "22"), ("a/e", ""), ("a.f", "")]);
        assert_eq!(files.list("./a".as_ref()).unwrap(), ["./a/b", "./a/e"].map(PathBuf::from));
        assert_eq!(files.list(".".as_ref()).unwrap(), ["./a", "./a.f"].map(PathBuf::from));
        assert!(files.is_folder("a/b".as_ref()) && !files.is_file("a/b".as_ref()));
        assert!(files.list("a/e".as_ref()).is_err());
        assert_eq!(files.read_head("a/x/../b/d".as_ref(), 1).unwrap(), b"2");
    }

    #[test]
    fn memory_never_falls_back_on_the_disk() {
        let on_disk = tempfile::NamedTempFile::new().unwrap();
        let files = Files::from_iter([("a", "")]);
        assert!(files.read_bytes(on_disk.path(), 9).is_err());
    }
}
