//! A block's state, taken apart so that it can be changed.

use std::collections::BTreeMap;
use std::fmt;

#[derive(Clone, Debug, Default)]
pub(in crate::formats) struct State {
    /// With no namespace if that is `minecraft`.
    pub name: String,
    pub properties: BTreeMap<String, String>,
}

impl State {
    pub(in crate::formats) fn parse(text: &str) -> Self {
        let (name, properties) = text.split_once('[').unwrap_or((text, ""));
        let name = name.strip_prefix("minecraft:").unwrap_or(name).to_owned();
        let pairs = properties.trim_end_matches(']').split(',').filter_map(|it| it.split_once('='));
        Self { name, properties: pairs.map(|(key, value)| (key.into(), value.into())).collect() }
    }

    pub(super) fn get(&self, key: &str) -> Option<&str> {
        self.properties.get(key).map(String::as_str)
    }

    pub(in crate::formats) fn set(&mut self, key: &str, value: impl fmt::Display) {
        self.properties.insert(key.to_owned(), value.to_string());
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let namespace = if self.name.contains(':') { "" } else { "minecraft:" };
        write!(f, "{namespace}{}", self.name)?;
        for (index, (key, value)) in self.properties.iter().enumerate() {
            write!(f, "{}{key}={value}", if index == 0 { '[' } else { ',' })?;
        }
        if self.properties.is_empty() { Ok(()) } else { f.write_str("]") }
    }
}
