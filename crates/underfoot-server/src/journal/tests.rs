use serde_json::{Value, json};
use underfoot_core::Hosted;
use underfoot_core::api::{CallError, to_json};
use underfoot_core::sim::{OnChangedBase, Random};
use underfoot_fuzz as fuzz;
use underfoot_space::{Settings, SpaceWorld};

use super::*;
use crate::ServerError;
use crate::{Limits, code};

pub(crate) fn machine() -> StateMachine {
    let host = Hosted::running(SpaceWorld::new(Settings::default()).unwrap());
    StateMachine::new(host, Limits { history_ticks: 8, ..Limits::default() }, OnChangedBase::Refuse)
}

pub(crate) fn call(method: &str, params: &Value, key: Option<&str>) -> WriteCall {
    let (method, key) = (method.to_owned(), key.map(str::to_owned));
    WriteCall { method, params: to_json(params).unwrap(), key }
}

pub(crate) fn any_call(random: &mut Random, tick: u64) -> WriteCall {
    let id = random.below(5);
    match random.below(6) {
        0 => call("spawn", &json!({"id": id, "speed": 30_000}), None),
        1 => call("helm", &json!({"id": id, "heading": random.below(360)}), None),
        2 => call("rewind", &json!({"tick": tick.saturating_sub(random.below(30))}), None),
        _ => call("step", &json!({"ticks": random.below(20)}), None),
    }
}

fn write(machine: &mut StateMachine, call: WriteCall) -> (Result<Receipt, CallError>, Vec<Entry>) {
    let mut entries = Vec::new();
    (machine.write(call, &mut entries).unwrap(), entries)
}

#[test]
fn a_copy_from_any_snapshot_follows_every_rewind_however_deep() {
    let (mut random, mut writer, mut copies) = (Random::new(1), machine(), Vec::new());
    let mut with_full_state = 0;
    for round in 0..400 {
        if round % 20 == 0 {
            let mut copy = machine();
            copy.restore(&writer.snapshot().encode().unwrap()).unwrap();
            copies.push(copy);
        }
        let next = any_call(&mut random, writer.stamp().tick);
        let (_, entries) = write(&mut writer, next);
        for entry in Entry::decode(&Entry::encode(&entries).unwrap()).unwrap() {
            with_full_state += usize::from(entry.full_state.is_some());
            for copy in &mut copies {
                copy.replay(&entry).unwrap();
                assert_eq!(copy.stamp(), writer.stamp());
            }
        }
    }
    assert!(
        (10..67).contains(&with_full_state),
        "only the deep rewinds carry a state: {with_full_state}"
    );
}

#[test]
fn edits_are_undone_one_by_one_and_a_copy_follows() {
    let (mut writer, mut copy) = (machine(), machine());
    let mut make = |method, params| {
        let (receipt, entries) = write(&mut writer, call(method, &params, None));
        for entry in &entries {
            copy.replay(entry).unwrap();
        }
        receipt.map(|_| copy.stamp().hash)
    };
    let empty = make("step", json!({"ticks": 2})).unwrap();
    let one = make("spawn", json!({"id": 1, "speed": 30_000})).unwrap();
    let two = make("spawn", json!({"id": 2})).unwrap();
    make("step", json!({"ticks": 5})).unwrap();
    assert_eq!(make("rewind", json!({"tick": 2, "keep_edits": true})).unwrap(), two);
    make("step", json!({"ticks": 3})).unwrap();
    assert_eq!(make("undoedit", json!({})).unwrap(), one);
    assert_eq!(make("undoedit", json!({})).unwrap(), empty);
    assert!(make("undoedit", json!({})).unwrap_err().message.contains("no edit left"));
}

#[test]
fn a_replay_that_gives_another_hash_names_the_tick() {
    let (mut writer, mut copy) = (machine(), machine());
    write(&mut writer, call("spawn", &json!({"id": 1}), None)).0.unwrap();
    write(&mut copy, call("spawn", &json!({"id": 2}), None)).0.unwrap();
    let (_, entries) = write(&mut writer, call("step", &json!({"ticks": 3}), None));
    let error = copy.replay(&entries[0]).unwrap_err();
    assert!(matches!(error, ServerError::Diverged { sequence: 2, tick: 3, .. }), "{error}");
    assert_eq!(
        machine().replay(&entries[0]),
        Err(ServerError::Damaged("entry 2 follows 0".into()))
    );
}

#[test]
fn a_key_acts_once_in_every_copy_and_belongs_to_one_call() {
    let (mut writer, mut replayed, mut restored) = (machine(), machine(), machine());
    let (first, entries) =
        write(&mut writer, call("spawn", &json!({"id": 1, "npc": true}), Some("k")));
    let first = first.unwrap();
    replayed.replay(&entries[0]).unwrap();
    restored.restore(&writer.snapshot().encode().unwrap()).unwrap();
    for copy in [&mut writer, &mut replayed, &mut restored] {
        let (again, entries) =
            write(copy, call("spawn", &json!({"npc": true, "id": 1}), Some("k")));
        let again = again.unwrap();
        assert_eq!((again.result.get(), again.state), (first.result.get(), first.state));
        assert!(entries.is_empty());
        let (other, _) = write(copy, call("spawn", &json!({"id": 2}), Some("k")));
        assert_eq!(other.unwrap_err().code, code::KEY_REUSED);
    }
}

#[test]
fn any_flipped_bit_or_cut_in_a_record_is_found() {
    let (_, entries) = write(&mut machine(), call("step", &json!({}), Some("k")));
    let bytes = Entry::encode(&entries).unwrap();
    for index in 0..bytes.len() {
        let mut flipped = bytes.clone();
        flipped[index] ^= 1 << (index % 8);
        assert!(Entry::decode(&flipped).is_err() && Entry::decode(&bytes[..index]).is_err());
    }
}

/// Damages the content of a record, and gives `read` the record with its checksum made good.
fn fuzz_behind_the_checksum(record: &[u8], read: impl Fn(&[u8]) -> Result<(), ServerError>) {
    fuzz::bytes(&[&record[..record.len() - 16]], 1000, |content| {
        read(&[content, &blake3::hash(content).as_bytes()[..16]].concat()).is_ok()
    });
}

fn two_calls(machine: &mut StateMachine) -> Vec<Entry> {
    let spawn = call("spawn", &json!({"id": 1, "speed": 9000}), Some("k"));
    [spawn, call("step", &json!({}), None)]
        .into_iter()
        .flat_map(|it| write(machine, it).1)
        .collect()
}

#[test]
fn fuzz_journal_entries() {
    fuzz_behind_the_checksum(&Entry::encode(&two_calls(&mut machine())).unwrap(), |record| {
        let mut copy = machine();
        Entry::decode(record)?.iter().try_for_each(|entry| copy.replay(entry))
    });
}

#[test]
fn fuzz_stored_snapshots() {
    let mut writer = machine();
    two_calls(&mut writer);
    fuzz_behind_the_checksum(&writer.snapshot().encode().unwrap(), |record| {
        let mut copy = machine();
        copy.restore(record)?;
        copy.write(call("step", &json!({}), None), &mut Vec::new()).map(drop)
    });
}

#[test]
fn a_snapshot_keeps_the_last_changes_that_fit_in_a_mebibyte() {
    let (mut writer, mut restored) = (machine(), machine());
    for _ in 0..7000 {
        write(&mut writer, call("step", &json!({}), None)).0.unwrap();
    }
    writer.take_unpublished();
    restored.restore(&writer.snapshot().encode().unwrap()).unwrap();
    let kept = restored.take_unpublished();
    let (bytes, last) =
        (kept.iter().map(|it| it.message.len()).sum::<usize>(), kept.last().unwrap());
    assert!(bytes <= 1 << 20 && bytes + last.message.len() > 1 << 20, "{bytes}");
    assert_eq!(last.sequence, 7000);
}

#[test]
fn positional_parameters_are_repeated_in_the_order_that_release_1_had() {
    let open = || Hosted::running(SpaceWorld::new(Settings::default()).unwrap());
    let goto = [json!([1, [9, 9], 4000, true]), json!({"id": 1, "to": [9, 9], "speed": 4000})];
    let [old, named] = goto.map(|params| {
        let mut host = open();
        host.write("spawn", &to_json(&json!({"id": 1})).unwrap()).unwrap();
        host.repeat("goto", &to_json(&params).unwrap()).unwrap();
        host.reader().hash()
    });
    assert_eq!(old, named);
}
