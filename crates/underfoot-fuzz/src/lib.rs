//! A mutation fuzzer: it feeds a parser damaged copies of valid input.
//!
//! ```
//! underfoot_fuzz::text(&["12", "-7"], 100, |text| text.parse::<i32>().is_ok());
//! ```
//!
//! Under `cargo test` a target gets a few seeded cases. With `UNDERFOOT_FUZZ_SECONDS` it runs for
//! that long instead, and `UNDERFOOT_FUZZ_SEED` picks other cases. The input in hand is then kept
//! in a file, since neither a hang nor a failed allocation unwinds.

mod mutation;

use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, fs, io, process, thread};

use underfoot_core::sim::Random;

/// How long one case may take before it counts as a hang.
const HANG_TIMEOUT: Duration = Duration::from_mins(1);

/// A run goes on after a panic, to show the next fault too, until it has met this many.
const MAX_PANICS: usize = 40;

/// How many accepted inputs are kept to be mutated further.
const MAX_CORPUS: usize = 64;

/// Gives `read` each sample, which it must accept, and then `cases` damaged ones, of which it must
/// refuse some. `read` says whether it accepted the input, and asserts what else must hold.
///
/// # Panics
///
/// If `read` panics, refuses a sample, or refuses none of the damaged inputs.
pub fn bytes(samples: &[impl AsRef<[u8]>], cases: u64, mut read: impl FnMut(&[u8]) -> bool) {
    let samples: Vec<&[u8]> = samples.iter().map(AsRef::as_ref).collect();
    for (index, sample) in samples.iter().enumerate() {
        assert!(read(sample), "sample {index} is refused as it is");
    }
    let mut random = Random::new(setting("UNDERFOOT_FUZZ_SEED").unwrap_or(0));
    let long_run = setting("UNDERFOOT_FUZZ_SECONDS").map(LongRun::start);
    let mut corpus: Vec<Vec<u8>> = Vec::new();
    let (mut tried, mut refused, mut panics) = (0, 0, Vec::new());

    while long_run.as_ref().map_or(tried < cases, LongRun::has_time_left)
        && panics.len() < MAX_PANICS
    {
        let slot = random.below(2 * MAX_CORPUS as u64) as usize;
        let sample = samples[tried as usize % samples.len()];
        let parent = corpus.get(slot).map_or(sample, Vec::as_slice);
        let input = mutation::mutate(parent, &samples, &mut random);
        if let Some(run) = &long_run {
            run.announce(&input);
        }
        tried += 1;
        match catch_unwind(AssertUnwindSafe(|| read(&input))) {
            Ok(false) => refused += 1,
            // Input that only grows would slow every later case.
            Ok(true) if input.len() > 2 * sample.len() => {}
            Ok(true) if corpus.len() < MAX_CORPUS => corpus.push(input),
            Ok(true) => corpus[slot % MAX_CORPUS] = input,
            Err(_) => panics.push(save_input(&tried.to_string(), &input)),
        }
    }
    println!("{}: {tried} cases, {refused} refused", test_name());
    assert!(panics.is_empty(), "these inputs caused a panic: {panics:#?}");
    assert!(refused > 0, "none of {tried} damaged inputs was refused");
}

/// As [`bytes`], for a parser of decoded text.
pub fn text(samples: &[impl AsRef<[u8]>], cases: u64, mut read: impl FnMut(&str) -> bool) {
    bytes(samples, cases, |input| read(&String::from_utf8_lossy(input)));
}

/// A run that ends by the clock, with a thread that watches it for hangs.
struct LongRun {
    end: Instant,
    heartbeat: mpsc::Sender<PathBuf>,
}

impl LongRun {
    fn start(seconds: u64) -> Self {
        let (heartbeat, beats) = mpsc::channel::<PathBuf>();
        thread::spawn(move || {
            let mut input = PathBuf::new();
            loop {
                match beats.recv_timeout(HANG_TIMEOUT) {
                    Ok(next) => input = next,
                    Err(RecvTimeoutError::Disconnected) => return,
                    Err(RecvTimeoutError::Timeout) => {
                        // `eprintln!` is captured by the harness, and would be lost.
                        let _ = writeln!(io::stderr(), "{} hangs its reader", input.display());
                        process::abort();
                    }
                }
            }
        });
        Self { end: Instant::now() + Duration::from_secs(seconds), heartbeat }
    }

    fn has_time_left(&self) -> bool {
        Instant::now() < self.end
    }

    fn announce(&self, input: &[u8]) {
        self.heartbeat.send(save_input("latest", input)).expect("the watcher outlives the run");
    }
}

fn setting(name: &str) -> Option<u64> {
    let value = env::var(name).ok()?;
    Some(value.parse().unwrap_or_else(|_| panic!("{name} is `{value}`, not a whole number")))
}

fn test_name() -> String {
    thread::current().name().unwrap_or("fuzz").replace("::", "-")
}

/// Writes an input to a file that is named for the running test.
fn save_input(label: &str, input: &[u8]) -> PathBuf {
    let folder = env::temp_dir().join("underfoot-fuzz");
    let path = folder.join(format!("{}.{label}", test_name()));
    // Some file systems flush to disk when a file is overwritten, and not when it is made anew.
    let _ = fs::remove_file(&path);
    let written = fs::create_dir_all(&folder).and_then(|()| fs::write(&path, input));
    written.unwrap_or_else(|error| panic!("cannot write {}: {error}", path.display()));
    path
}

#[cfg(test)]
mod tests {
    #[test]
    #[should_panic(expected = "these inputs caused a panic")]
    fn an_overflow_is_found() {
        super::text(&["width 12"], 2000, |text| {
            let width = text.strip_prefix("width ").and_then(|width| width.parse::<i32>().ok());
            width.is_some_and(|width| width.strict_add(1) > 0)
        });
    }
}
