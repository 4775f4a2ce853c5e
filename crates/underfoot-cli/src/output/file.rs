//! The one way in which the command writes a file: whole or not at all, and over nothing but an
//! earlier output of the same sort.

use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use underfoot_core::{Diagnostic, LoadError, Location, text};

/// How much of a file is read to tell its sort.
const HEAD_BYTES: u64 = 256;
/// As many links in a row as Linux follows.
const MAX_LINKS: usize = 40;

/// The file that an output may replace.
#[derive(Clone, Copy)]
pub(crate) enum Replaces<'a> {
    Nothing,
    /// An earlier output of its sort, which is known by its first bytes, or an empty file.
    Earlier {
        sort: &'static str,
        recognises: fn(&[u8]) -> bool,
    },
    /// The file of which it is an edit, if that still holds this text.
    Original(&'a str),
}

/// An output under way. Dropped before [`Self::finish`], it leaves no file and changes none.
pub(crate) struct OutputFile<'a> {
    /// As the user gave it.
    path: &'a Path,
    replaces: Replaces<'a>,
    /// An unnamed temporary file, which even a killed process does not leave behind. For a device
    /// or a pipe, the stream itself.
    draft: BufWriter<File>,
    /// The path with its links followed; `None` for a device or a pipe, which is written directly.
    target: Option<PathBuf>,
}

impl<'a> OutputFile<'a> {
    /// Refuses a path that cannot be written now, before any work is spent on what it would hold.
    pub(crate) fn create(path: &'a Path, replaces: Replaces<'a>) -> Result<Self, LoadError> {
        let failed = |error| unwritable(path, &error);
        if matches!(replaces, Replaces::Earlier { .. })
            && let Some(stream) = open_stream(path).map_err(failed)?
        {
            return Ok(Self { path, replaces, draft: BufWriter::new(stream), target: None });
        }
        let target = follow_links(path).map_err(failed)?;
        replaces.check_target(path, &target)?;
        let draft = tempfile::tempfile_in(folder_of(&target)).map_err(failed)?;
        Ok(Self { path, replaces, draft: BufWriter::new(draft), target: Some(target) })
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) -> Result<(), LoadError> {
        unless_reader_left(self.draft.write_all(bytes))
            .map_err(|error| unwritable(self.path, &error))
    }

    /// Moves the finished output to its path, atomically.
    pub(crate) fn finish(&mut self) -> Result<(), LoadError> {
        let failed = |error| unwritable(self.path, &error);
        unless_reader_left(self.draft.flush()).map_err(failed)?;
        let Some(target) = &self.target else { return Ok(()) };
        // Unlike tempfile's own, a file that is made so has the permissions of any new file.
        let mut named = tempfile::Builder::new()
            .prefix(".underfoot-")
            .make_in(folder_of(target), |path| File::create_new(path))
            .map_err(failed)?;
        // Check again, since another file may have taken the name during a long run.
        let permissions = self.replaces.check_target(self.path, target)?;
        let is_new = permissions.is_none();
        let (draft, file) = (self.draft.get_mut(), named.as_file_mut());
        permissions
            .map_or(Ok(()), |permissions| file.set_permissions(permissions))
            .and_then(|()| draft.rewind())
            .and_then(|()| io::copy(draft, file))
            .and_then(|_| file.sync_all())
            .map_err(failed)?;
        let renamed = if is_new { named.persist_noclobber(target) } else { named.persist(target) };
        renamed.map(drop).map_err(|failure| failed(failure.error))
    }
}

impl Replaces<'_> {
    /// The permissions of the file that will be replaced, if there is one.
    fn check_target(self, path: &Path, target: &Path) -> Result<Option<Permissions>, LoadError> {
        let failed = |error| unwritable(path, &error);
        let taken = |cause: String, remedy: &str| {
            let fault = Diagnostic::error("exists", cause).located(Location::file(path));
            Err(fault.remedy(remedy.to_owned()).into())
        };
        let metadata = match (target.metadata(), self) {
            (Err(error), Self::Nothing | Self::Earlier { .. })
                if error.kind() == io::ErrorKind::NotFound =>
            {
                return Ok(None);
            }
            (metadata, _) => metadata.map_err(failed)?,
        };
        match self {
            Self::Nothing => {
                let cause = "the file exists, so nothing was written".to_owned();
                return taken(cause, "name an empty folder");
            }
            _ if !metadata.is_file() => return Err(failed(io::Error::other("it is not a file"))),
            Self::Earlier { sort, recognises } => {
                let mut head = Vec::new();
                File::open(target)
                    .and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head))
                    .map_err(failed)?;
                if !head.is_empty() && !recognises(&head) {
                    let cause = format!("this is not {sort}, so it was not replaced");
                    return taken(cause, "name another file, or delete this one first");
                }
            }
            Self::Original(before) => {
                if text::decode(&fs::read(target).map_err(failed)?) != before {
                    return Err(failed(io::Error::other("it has changed since it was read")));
                }
            }
        }
        if metadata.permissions().readonly() {
            return Err(failed(io::Error::other("it is read-only")));
        }
        Ok(Some(metadata.permissions()))
    }
}

/// Opens what has no content to replace: a device, a pipe, or where this process's output goes.
fn open_stream(path: &Path) -> io::Result<Option<File>> {
    let Ok(metadata) = path.metadata() else { return Ok(None) };
    if !metadata.is_file() {
        return File::options().write(true).open(path).map(Some);
    }
    // `/dev/stdout` is a link to the file that the shell opened, which a rename would cut off.
    if !path.is_symlink() {
        return Ok(None);
    }
    let named = Handle::from_path(path)?;
    let mut streams = [Handle::stdout(), Handle::stderr()].into_iter().flatten();
    streams.find(|stream| *stream == named).map(|stream| stream.as_file().try_clone()).transpose()
}

/// Where a path leads, even to a file that is not there yet, so that a link stays a link.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(next) = path.read_link() else { return Ok(path) };
        path = folder_of(&path).join(next);
    }
    Err(io::Error::other("its links go round in a circle"))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A closed pipe ends the output quietly, as it does on standard output.
fn unless_reader_left(outcome: io::Result<()>) -> io::Result<()> {
    outcome.or_else(
        |error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) },
    )
}

fn unwritable(path: &Path, cause: &io::Error) -> LoadError {
    LoadError::in_file(path, format!("cannot write the file: {cause}"))
}

pub(crate) fn create_folder(path: &Path) -> Result<(), LoadError> {
    fs::create_dir_all(path)
        .map_err(|error| LoadError::in_file(path, format!("cannot create the folder: {error}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    const LOG: Replaces =
        Replaces::Earlier { sort: "a log", recognises: |head| head.starts_with(b"log") };

    #[test]
    fn a_file_that_changes_while_the_output_is_made_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a");
        for (replaces, before) in
            [(Replaces::Nothing, None), (LOG, Some("log")), (Replaces::Original("a"), Some("a"))]
        {
            if let Some(text) = before {
                fs::write(&path, text).unwrap();
            }
            let mut output = OutputFile::create(&path, replaces).unwrap();
            output.write(b"log 2").unwrap();
            fs::write(&path, "mine").unwrap();
            assert!(output.finish().is_err());
            assert_eq!(fs::read(&path).unwrap(), b"mine");
            assert_eq!(folder.path().read_dir().unwrap().count(), 1);
        }
    }
}
