use std::cell::Cell;
use std::collections::BTreeMap;

use super::*;
use crate::sim::{Random, StateHash};

thread_local! {
    /// How often a row was copied, hashed or asked whether it is active.
    static TOUCHES: Cell<usize> = const { Cell::new(0) };
}

#[derive(Debug, PartialEq)]
struct Fuel(u64);

impl Fuel {
    fn touch(&self) -> u64 {
        TOUCHES.set(TOUCHES.get() + 1);
        self.0
    }
}

impl Clone for Fuel {
    fn clone(&self) -> Self {
        Self(self.touch())
    }
}

impl Canonical for Fuel {
    fn write(&self, bytes: &mut Vec<u8>) {
        self.touch().write(bytes);
    }
}

impl Row for Fuel {
    fn is_active(&self) -> bool {
        self.touch() > 0
    }
}

fn change_both(table: &mut Table<u64, Fuel>, map: &mut BTreeMap<u64, Fuel>, key: u64, action: u64) {
    let burn = |fuel: &mut Fuel| fuel.0 = fuel.0.saturating_sub(1);
    match action {
        0..40 => assert_eq!(table.insert(key, Fuel(action % 4)), map.insert(key, Fuel(action % 4))),
        40..45 => assert_eq!(table.get_mut(key).map(burn), map.get_mut(&key).map(burn)),
        45..48 => {
            match action {
                45 => table.update_active(|_, fuel| burn(fuel)),
                46 => table.active_chunks_mut().flat_map(|(_, rows)| rows).for_each(burn),
                _ => table.iter_mut().for_each(|(_, fuel)| burn(fuel)),
            }
            map.values_mut().for_each(burn);
        }
        _ => {
            let key = map.range(key..).next().map_or(key, |(key, _)| *key);
            assert_eq!(table.remove(key), map.remove(&key));
        }
    }
}

fn assert_same(table: &Table<u64, Fuel>, map: &BTreeMap<u64, Fuel>) {
    let rows = || map.iter().map(|(key, fuel)| (*key, fuel));
    assert!(table.iter().eq(rows()));
    assert!(table.active().eq(rows().filter(|(_, fuel)| fuel.0 > 0)));
    assert!(rows().all(|(key, fuel)| table.get(key) == Some(fuel)));
    assert_eq!((table.len(), table.last_key()), (map.len(), map.keys().last().copied()));
    let rebuilt: Table<_, _> = map.clone().into_iter().rev().collect();
    assert_eq!(StateHash::of(table), StateHash::of(&rebuilt));
}

#[test]
fn a_table_and_its_clones_act_as_ordered_maps_and_hash_by_content_alone() {
    let key_masks = [0x7f, 0x3ff, u64::MAX, 0xc000_0000_0000_007f, 0x0001_0001_0001_003f];
    for (seed, key_mask) in (0..20).zip(key_masks.into_iter().cycle()) {
        let mut random = Random::new(seed);
        let (mut table, mut map) = (Table::new(), BTreeMap::new());
        for round in 0..60 {
            let earlier = (table.clone(), map.clone());
            // Grows for half of the rounds, then shrinks.
            let actions = if round < 30 { 60 } else { 140 };
            for _ in 0..40 {
                change_both(&mut table, &mut map, random.bits() & key_mask, random.below(actions));
            }
            assert_same(&table, &map);
            assert_same(&earlier.0, &earlier.1);
        }
    }
}

#[test]
fn a_tick_and_a_hash_touch_only_the_leaf_of_the_one_active_row() {
    let mut table: Table<u64, _> =
        (0..100_000).map(|id| (id, Fuel(u64::from(id == 777)))).collect();
    let (before, _clone) = (StateHash::of(&table), table.clone());
    assert_eq!(table.active().count(), 1);
    TOUCHES.set(0);
    table.update_active(|_, fuel| fuel.0 -= 1);
    assert_ne!(StateHash::of(&table), before);
    assert_eq!(TOUCHES.get(), 3 * 64);
}

#[test]
fn signed_keys_keep_their_order() {
    let table: Table<i32, ()> = [3, i32::MIN, -1, 0].into_iter().map(|key| (key, ())).collect();
    assert!(table.iter().map(|(key, ())| key).eq([i32::MIN, -1, 0, 3]));
}
