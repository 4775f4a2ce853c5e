//! Bedrock Edition's blocks, by Java Edition's names and properties.
//!
//! The table is a list of families. Each starts with lines of names, written `bedrock>java` where
//! the two differ. Its rules follow, each after a space: `conditions>results`, both lists of
//! `key=value`. Every rule whose conditions hold applies, and the key `name` renames the block.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::State;

#[derive(Default)]
struct Table {
    /// Java's name, and an index into `families`.
    blocks: BTreeMap<&'static str, (&'static str, usize)>,
    /// The conditions and the results of each rule.
    families: Vec<Vec<(&'static str, &'static str)>>,
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let (mut table, mut rules) = (Table::default(), Vec::new());
    for line in super::lines(include_str!("../../../data/bedrock-blocks.txt")) {
        if let Some(rule) = line.strip_prefix(' ') {
            rules.extend(rule.split_once('>'));
            continue;
        }
        if !rules.is_empty() {
            table.families.push(std::mem::take(&mut rules));
        }
        for name in line.split(' ') {
            let (bedrock, java) = name.split_once('>').unwrap_or((name, name));
            table.blocks.insert(bedrock, (java, table.families.len()));
        }
    }
    table.families.push(rules);
    table
});

/// Java's state for one of Bedrock's, whose flags are 0 or 1. An unknown block keeps only its name.
pub(in crate::formats) fn to_java(bedrock: &State) -> State {
    let Some(&(name, family)) = TABLE.blocks.get(&*bedrock.name) else {
        return State { name: bedrock.name.clone(), ..State::default() };
    };
    let pairs = |list: &'static str| list.split(',').filter_map(|pair| pair.split_once('='));
    let mut java = State::parse(name);
    for (conditions, results) in &TABLE.families[family] {
        if pairs(conditions).all(|(key, value)| bedrock.get(key) == Some(value)) {
            pairs(results).for_each(|(key, value)| java.set(key, value));
        }
    }
    if let Some(name) = java.properties.remove("name") {
        java.name = name;
    }
    java
}
