//! Gets the ground from the game itself, by running `terrain_probe MAP OUT`.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use underfoot_core::text::TextFile;

use super::json::Object;
use super::{bodies, dump};
use crate::model::coordinates::Frame;
use crate::model::surface::Surface;

const TIMEOUT: Duration = Duration::from_mins(2);
/// How much of a failed probe's error output is quoted.
const MAX_STDERR_BYTES: u64 = 400;

/// A program that dumps the ground of a map, and where its dumps are kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Probe {
    program: PathBuf,
    cache: Option<PathBuf>,
}

impl Probe {
    /// A program that is run as `PROGRAM MAP OUT`.
    pub fn new(program: impl Into<PathBuf>) -> Self {
        Self { program: program.into(), cache: None }
    }

    /// Keeps its dumps in a folder, by the content of the program and the terrain of the map.
    #[must_use]
    pub fn cached_in(self, folder: impl Into<PathBuf>) -> Self {
        Self { cache: Some(folder.into()), ..self }
    }

    pub(super) fn surface(
        &self,
        file: &TextFile,
        root: &Object,
        frame: &Frame,
    ) -> Result<Surface, String> {
        let program = self.program.display();
        let explain =
            |cause: io::Error| format!("the terrain probe `{program}` gave no surface: {cause}");
        self.fetch(file, root, frame).map_err(explain)
    }

    fn fetch(&self, file: &TextFile, root: &Object, frame: &Frame) -> io::Result<Surface> {
        let read = |path: &Path| {
            dump::parse(BufReader::new(File::open(path)?), frame).map_err(io::Error::other)
        };
        let Some(cache) = &self.cache else {
            let folder = tempfile::tempdir()?;
            return read(&self.run(file, folder.path())?);
        };
        let kept = cache.join(format!("{}.terrain", self.key(root)?));
        read(&kept).or_else(|_| {
            fs::create_dir_all(cache)?;
            // The dump enters the cache only after it has parsed.
            let folder = tempfile::tempdir_in(cache)?;
            let fresh = self.run(file, folder.path())?;
            let surface = read(&fresh)?;
            fs::rename(fresh, kept).map(|()| surface)
        })
    }

    /// A newer game may build its ground from fields unknown here, so all of them count but those
    /// known to leave it alone. A repair changes only those.
    fn key(&self, root: &Object) -> io::Result<blake3::Hash> {
        let mut hasher = blake3::Hasher::new();
        hasher.update_reader(File::open(&self.program)?)?;
        let is_inert = |name: &str| {
            ["name", "description", "roads"].contains(&name)
                || bodies::LISTS.iter().any(|(list, _)| *list == name)
        };
        for (name, text) in root.fields().filter(|(name, _)| !is_inert(name)) {
            hasher.update(format!("\0{name}\0{text}").as_bytes());
        }
        Ok(hasher.finalize())
    }

    /// Dumps a copy of the text that was read, which the file on disk may no longer be.
    fn run(&self, file: &TextFile, folder: &Path) -> io::Result<PathBuf> {
        let map = folder.join(file.path().file_name().unwrap_or("map.json".as_ref()));
        let (out, mut log) = (map.with_added_extension("terrain"), tempfile::tempfile()?);
        fs::write(&map, file.text())?;
        // A bare name is a file here, as it is for the key, and is not sought on the PATH.
        let mut command = Command::new(std::path::absolute(&self.program)?);
        command
            .args([&map, &out])
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(log.try_clone()?);
        let status = wait(command.spawn()?)?;
        if status.success() {
            return Ok(out);
        }
        let mut complaint = Vec::new();
        log.rewind()?;
        log.take(MAX_STDERR_BYTES).read_to_end(&mut complaint)?;
        Err(io::Error::other(format!("{status}: {}", String::from_utf8_lossy(&complaint).trim())))
    }
}

fn wait(mut child: Child) -> io::Result<ExitStatus> {
    let started = Instant::now();
    while started.elapsed() < TIMEOUT {
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    child.kill()?;
    child.wait()?;
    Err(io::Error::other(format!("it was stopped after {} seconds", TIMEOUT.as_secs())))
}
