use std::collections::{BTreeMap, BTreeSet};

use tempfile::{TempDir, tempdir};
use underfoot_core::Hosted;
use underfoot_core::sim::{OnChangedBase, Random, SnapshotError};
use underfoot_space::{Settings, SpaceWorld};

use super::archive::DEFAULT_LIMIT;
use super::files::Numbered;
use super::*;
use crate::journal::Stamp;
use crate::journal::tests::{any_call, machine};

/// A store that is being written.
struct Live {
    folder: TempDir,
    store: Store,
    machine: StateMachine,
    random: Random,
}

impl Live {
    async fn new(archive_bytes: u64) -> Self {
        let (folder, mut machine) = (tempdir().unwrap(), machine());
        let locked = Folder::lock(folder.path(), Some(archive_bytes)).unwrap();
        let store = Store::open(&locked, &mut machine).await.unwrap();
        Self { folder, store, machine, random: Random::new(2) }
    }

    /// Makes some calls, with a snapshot after every 25.
    async fn play(&mut self, calls: u32) {
        for round in 1..=calls {
            let call = any_call(&mut self.random, self.machine.stamp().tick);
            let mut entries = Vec::new();
            let _refusal_or_receipt = self.machine.write(call, &mut entries).unwrap();
            self.store.append(&entries).await.unwrap();
            if round % 25 == 0 {
                self.store.store_snapshot(self.machine.snapshot()).await.unwrap();
            }
        }
    }

    /// Runs ticks as the clock does, which reserves 20 more with each flush.
    async fn tick(&mut self, ticks: u32) {
        for _ in 0..ticks {
            let mut entries = Vec::new();
            self.machine.write(WriteCall::tick(), &mut entries).unwrap().unwrap();
            self.store.append_tick(&entries[0], 20).await.unwrap();
        }
    }

    /// The folder as a crash would leave it, and its last state.
    fn crash(self) -> (TempDir, Stamp) {
        (self.folder, self.machine.stamp())
    }
}

/// It has a snapshot, and entries after it.
async fn crashed_store() -> (TempDir, Stamp) {
    let mut live = Live::new(DEFAULT_LIMIT).await;
    live.play(40).await;
    live.crash()
}

async fn resume(folder: &Path) -> Result<Stamp, ServerError> {
    let mut machine = machine();
    Store::open(&Folder::lock(folder, None)?, &mut machine).await.map(|_| machine.stamp())
}

fn script(folder: &Path) -> Vec<String> {
    let mut lines = Vec::new();
    let collect = |line: &str| {
        lines.push(line.to_owned());
        Ok(())
    };
    export(folder, ExportRange::SameWorld, collect).unwrap();
    lines
}

fn files_in(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.filter_map(|path| Some((path.clone(), fs::read(path).ok()?))).collect()
}

#[tokio::test]
async fn damage_anywhere_gives_an_error_or_the_right_world() {
    let (folder, last) = crashed_store().await;
    let (mut random, mut refused) = (Random::new(3), 0);
    for (path, whole) in files_in(folder.path()) {
        if path.ends_with(version_1::STATE) {
            continue;
        }
        for round in 0..150 {
            let (mut bytes, anywhere) = (whole.clone(), random.below(whole.len() as u64) as usize);
            match round {
                0..20 => bytes.truncate(anywhere),
                20..40 => bytes[anywhere..].iter_mut().take(512).for_each(|byte| *byte = 0),
                _ => bytes[anywhere] ^= 1 << random.below(8),
            }
            fs::write(&path, &bytes).unwrap();
            let before = files_in(folder.path());
            if let Ok(resumed) = resume(folder.path()).await {
                assert_eq!(resumed, last, "{path:?}, round {round}");
            } else {
                refused += 1;
                assert!(files_in(folder.path()) == before, "round {round} changed the store");
            }
        }
        fs::write(&path, whole).unwrap();
    }
    assert!(refused > 250, "only {refused} were refused");
}

#[tokio::test]
async fn a_torn_record_is_dropped_but_a_damaged_one_before_others_is_not() {
    let (folder, last) = crashed_store().await;
    // After a power cut the head may know nothing.
    fs::write(folder.path().join(HEAD), "").unwrap();
    let path = Numbered::Journal.path(folder.path(), 0);
    let mut bytes = fs::read(&path).unwrap();
    bytes.pop();
    fs::write(&path, &bytes).unwrap();
    assert_eq!(resume(folder.path()).await.unwrap().sequence, last.sequence - 1);
    let middle = bytes.len() / 2;
    bytes[middle] ^= 1;
    fs::write(&path, &bytes).unwrap();
    assert!(matches!(resume(folder.path()).await, Err(ServerError::Damaged(_))));
}

#[tokio::test]
async fn a_missing_snapshot_is_not_taken_for_a_new_store() {
    let (folder, _) = crashed_store().await;
    for number in Numbered::Snapshot.list(folder.path()).unwrap() {
        fs::remove_file(Numbered::Snapshot.path(folder.path(), number)).unwrap();
    }
    assert!(matches!(resume(folder.path()).await, Err(ServerError::Damaged(_))));
}

#[tokio::test]
async fn the_clock_flushes_once_for_many_ticks_and_a_crash_loses_none() {
    for (is_released, resumed_at) in [(false, 210), (true, 200)] {
        let (mut live, mut sizes) = (Live::new(DEFAULT_LIMIT).await, BTreeSet::new());
        for _ in 0..200 {
            live.tick(1).await;
            sizes.insert(live.store.journal.as_ref().unwrap().bytes());
        }
        assert!(sizes.len() == 10 && sizes.last() < Some(&(200 * 64)), "{sizes:?}");
        if is_released {
            live.store.release_ticks().unwrap();
        }
        let (folder, _) = live.crash();
        for _ in 0..2 {
            assert_eq!(resume(folder.path()).await.unwrap().tick, resumed_at);
        }
        assert_eq!(script(folder.path()).len() as u64, resumed_at);
    }
}

#[tokio::test]
async fn a_store_that_failed_while_ticks_were_reserved_outlives_a_later_crash() {
    let mut live = Live::new(DEFAULT_LIMIT).await;
    live.tick(5).await;
    live.store = Store::reopen(&live.store.folder, &mut live.machine).await.unwrap();
    live.play(10).await;
    let (folder, last) = live.crash();
    assert_eq!(resume(folder.path()).await, Ok(last));
}

async fn resume_edited(folder: &Path, on_change: OnChangedBase) -> Result<Stamp, ServerError> {
    let mut settings = Settings::default();
    settings.univmax += 1;
    let host = Hosted::running(SpaceWorld::new(settings).unwrap());
    let mut machine = StateMachine::new(host, crate::Limits::default(), on_change);
    Store::open(&Folder::lock(folder, None)?, &mut machine).await.map(|_| machine.stamp())
}

/// It crashed with 21 ticks reserved, and an adoption then failed before its snapshot was stored.
async fn half_adopted_store() -> TempDir {
    let mut live = Live::new(DEFAULT_LIMIT).await;
    live.tick(5).await;
    let (folder, _) = live.crash();
    let draft = folder.path().join(files::DRAFT);
    fs::create_dir(&draft).unwrap();
    resume_edited(folder.path(), OnChangedBase::Adopt).await.unwrap_err();
    fs::remove_dir(draft).unwrap();
    folder
}

#[tokio::test]
async fn an_adoption_that_was_cut_short_is_finished_by_the_next() {
    let folder = half_adopted_store().await;
    let adopted = resume_edited(folder.path(), OnChangedBase::Adopt).await.unwrap();
    assert_eq!(resume_edited(folder.path(), OnChangedBase::Refuse).await, Ok(adopted));
}

#[tokio::test]
async fn an_adoption_whose_first_entry_is_torn_leaves_the_store_to_the_old_world() {
    let folder = half_adopted_store().await;
    let path = Numbered::Journal.path(folder.path(), 1);
    let bytes = fs::read(&path).unwrap();
    fs::write(path, &bytes[..bytes.len() - 1]).unwrap();
    fs::write(folder.path().join(HEAD), "").unwrap();
    assert_eq!(resume(folder.path()).await.map(|state| state.tick), Ok(21));
}

#[tokio::test]
async fn a_slow_backup_takes_nothing_that_was_archived_after_it_began() {
    let (mut live, copies) = (Live::new(u64::MAX).await, tempdir().unwrap());
    live.play(40).await;
    let contents = Contents::read_unlocked(live.folder.path()).unwrap();
    let (then, copy) = (script(live.folder.path()), copies.path().join("monday"));
    for _ in 0..3 {
        // As a full file does.
        live.store.journal = None;
        live.play(25).await;
    }
    let end = backup::write_copy(live.folder.path(), &contents, &copy).unwrap();
    for sort in [Numbered::Journal, Numbered::Snapshot] {
        assert!(sort.list(&copy.join(ARCHIVE)).unwrap().iter().all(|number| *number < end));
    }
    assert_eq!(script(&copy), then);
}

#[tokio::test]
async fn with_no_archive_the_journal_does_not_grow() {
    let mut live = Live::new(0).await;
    live.play(1500).await;
    let journals = Numbered::Journal.list(live.folder.path()).unwrap();
    assert!(journals[0] + 200 > live.machine.stamp().sequence, "{journals:?}");
    assert!(files_in(&live.folder.path().join(ARCHIVE)).is_empty());
}

#[tokio::test]
async fn the_archive_keeps_the_latest_changes_that_fit_and_may_be_emptied_meanwhile() {
    const LIMIT: usize = 300_000;
    let (mut trimmed, mut whole) = (Live::new(LIMIT as u64).await, Live::new(u64::MAX).await);
    for _ in 0..10 {
        // As a restart does.
        trimmed.store.journal = None;
        trimmed.play(50).await;
        whole.play(50).await;
    }
    let (archive, whole) = (trimmed.folder.path().join(ARCHIVE), script(whole.folder.path()));
    assert_eq!(whole.len() as u64, trimmed.machine.stamp().sequence);
    let bytes: usize = files_in(&archive).values().map(Vec::len).sum();
    assert!((1..=LIMIT).contains(&bytes), "{bytes}");
    let kept = script(trimmed.folder.path());
    assert!(kept[0].starts_with(r#"{"snapshot":"#) && whole.ends_with(&kept[1..]));
    assert!((2..whole.len()).contains(&kept.len()), "{} lines", kept.len());

    fs::remove_dir_all(archive).unwrap();
    assert_eq!(script(trimmed.folder.path()).len(), 1);
    trimmed.play(210).await;
    let (folder, last) = trimmed.crash();
    assert_eq!(resume(folder.path()).await, Ok(last));
}

#[tokio::test]
async fn a_backup_of_a_store_in_use_resumes_and_exports_alike() {
    let (mut live, copies) = (Live::new(1 << 20).await, tempdir().unwrap());
    live.play(610).await;
    let copy = copies.path().join("monday");
    assert_eq!(backup(live.folder.path(), &copy), Ok(live.machine.stamp().sequence));
    assert_eq!(script(&copy), script(live.folder.path()));
    assert_eq!(resume(&copy).await, Ok(live.machine.stamp()));
    assert!(backup(live.folder.path(), &copy).is_err());
}

#[tokio::test]
async fn a_new_store_spares_the_files_that_its_folder_holds() {
    for (name, is_begun) in [("draft", true), ("1.journal", true), (HEAD, false), (ARCHIVE, false)]
    {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join(name), "chapter one").unwrap();
        assert_eq!(resume(folder.path()).await.is_ok(), is_begun);
        assert_eq!(Numbered::Snapshot.path(folder.path(), 0).exists(), is_begun);
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), "chapter one");
    }
}

#[tokio::test]
async fn a_reader_of_version_1_is_told_that_the_store_is_newer() {
    let (folder, _) = crashed_store().await;
    let state =
        version_1::LegacyDatabase::inspect(&folder.path().join(version_1::STATE)).unwrap().unwrap();
    let refusal = machine().restore(&state.snapshot().unwrap()).unwrap_err();
    assert!(matches!(refusal, ServerError::Snapshot(SnapshotError::Newer(_))), "{refusal}");
}
