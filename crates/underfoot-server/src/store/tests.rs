use underfoot_core::sim::Random;

use super::*;
use crate::journal::Stamp;
use crate::journal::tests::{any_call, ledger};

/// A folder as a crash would leave it, with a snapshot and entries after it, and its last state.
async fn crashed_store() -> (tempfile::TempDir, Stamp) {
    let (live, left) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (head, mut ledger) = (Head::lock(&live.path().join(HEAD)).unwrap(), ledger());
    let mut store = Store::open(live.path(), &head, &mut ledger).await.unwrap();
    let mut random = Random::new(2);
    for round in 0..40 {
        let mut entries = Vec::new();
        let call = any_call(&mut random, ledger.stamp().tick);
        let _refusal_or_receipt = ledger.write(call, &mut entries).unwrap();
        store.append(&entries).await.unwrap();
        if round == 20 {
            store.keep(ledger.snapshot()).await.unwrap();
        }
    }
    for name in [HEAD, STATE, ARCHIVE] {
        fs::copy(live.path().join(name), left.path().join(name)).unwrap();
    }
    (left, ledger.stamp())
}

async fn resume(folder: &Path) -> Result<Stamp, Fault> {
    let (head, mut ledger) = (Head::lock(&folder.join(HEAD))?, ledger());
    Store::open(folder, &head, &mut ledger).await.map(|_| ledger.stamp())
}

fn script(folder: &Path) -> Result<Vec<String>, Fault> {
    let mut lines = Vec::new();
    let collect = |line: &str| {
        lines.push(line.to_owned());
        Ok(())
    };
    export(folder, collect).map(|()| lines)
}

#[tokio::test]
async fn damage_anywhere_gives_an_error_or_the_right_world() {
    let (folder, last) = crashed_store().await;
    let path = folder.path().join(STATE);
    let whole = fs::read(&path).unwrap();
    let used: Vec<_> = (0..whole.len()).filter(|index| whole[*index] != 0).collect();
    let (mut random, mut refused) = (Random::new(3), 0);
    for round in 0..500 {
        let mut bytes = whole.clone();
        let anywhere = used[random.below(used.len() as u64) as usize];
        match round {
            // The header says which of two commits counts.
            0..160 => bytes[round * 2 + 1] ^= 1,
            160..170 => bytes.truncate(anywhere * (round - 160) / 9),
            170..220 => bytes[anywhere & !4095..][..4096].fill(0),
            _ => bytes[anywhere] ^= 1 << random.below(8),
        }
        fs::write(&path, &bytes).unwrap();
        if let Ok(resumed) = resume(folder.path()).await {
            assert_eq!(resumed, last, "round {round}");
        } else {
            refused += 1;
            assert!(fs::read(&path).unwrap() == bytes, "round {round} changed the store");
        }
    }
    assert!(refused > 100, "only {refused} were refused");
}

#[tokio::test]
async fn a_missing_database_is_not_taken_for_a_new_store() {
    let (folder, _) = crashed_store().await;
    fs::remove_file(folder.path().join(STATE)).unwrap();
    assert!(matches!(resume(folder.path()).await, Err(Fault::Damaged(_))));
}

#[tokio::test]
async fn without_its_archive_a_store_resumes_and_exports_from_its_snapshot() {
    let (folder, last) = crashed_store().await;
    let whole = script(folder.path()).unwrap();
    assert_eq!(whole.len() as u64, last.sequence);
    fs::remove_file(folder.path().join(ARCHIVE)).unwrap();
    let rest = script(folder.path()).unwrap();
    assert!(rest[0].starts_with(r#"{"snapshot":"#) && rest.len() > 1);
    assert!(whole.ends_with(&rest[1..]));
    assert_eq!(resume(folder.path()).await, Ok(last));
}

#[tokio::test]
async fn a_new_store_spares_the_files_that_its_folder_holds() {
    for (name, is_begun) in [("draft", true), (HEAD, false)] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(name), "chapter one").unwrap();
        assert_eq!(resume(folder.path()).await.is_ok(), is_begun);
        assert_eq!(folder.path().join(STATE).exists(), is_begun);
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), "chapter one");
    }
}
