//! A block as it is written: `namespace:name[property=value,…]`.

use crate::cell::Cell;

/// The longest block that is read, in bytes, with its properties.
const MAX_BYTES: usize = 1024;

/// Why a block could not be named or placed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BlockError {
    /// The text is not a block.
    #[error("`{text}` is not a block: {cause}; write `namespace:name[property=value,…]`")]
    Malformed {
        /// The start of what was written.
        text: String,
        /// What is wrong with it.
        cause: &'static str,
    },
    /// The terrain has no room for another kind of block.
    #[error("a terrain holds at most 65,535 different blocks")]
    TooMany,
    /// Only loaded cells can be edited.
    #[error("the cell {0} is not loaded")]
    Unloaded(Cell),
}

/// A block's name and properties, in the one spelling that all its spellings share.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BlockState {
    text: String,
    name_length: usize,
}

impl BlockState {
    /// A name with no namespace is put in `namespace`.
    pub(crate) fn parse(text: &str, namespace: &str) -> Result<Self, BlockError> {
        Self::canonical(text.trim(), namespace)
            .map_err(|cause| BlockError::Malformed { text: text.chars().take(80).collect(), cause })
    }

    fn canonical(text: &str, namespace: &str) -> Result<Self, &'static str> {
        if text.len() > MAX_BYTES {
            return Err("it is longer than 1,024 bytes");
        }
        let (name, properties) = match text.split_once('[') {
            Some((name, rest)) => (name, rest.strip_suffix(']').ok_or("`]` is missing")?),
            None => (text, ""),
        };
        let (namespace, name) = name.split_once(':').unwrap_or((namespace, name));
        if !is_word(namespace) || !is_word(name) {
            return Err("the name is empty or has a stray character");
        }
        Ok(Self::spelt(format!("{namespace}:{name}"), &sorted_properties(properties)?))
    }

    fn spelt(mut text: String, properties: &[(&str, &str)]) -> Self {
        let name_length = text.len();
        for (index, (key, value)) in properties.iter().enumerate() {
            text.extend([if index == 0 { "[" } else { "," }, key, "=", value]);
        }
        if !properties.is_empty() {
            text.push(']');
        }
        Self { text, name_length }
    }

    /// The same block, with each of these properties that it does not have.
    pub(crate) fn with_defaults<'a>(
        &'a self,
        defaults: impl Iterator<Item = (&'a str, &'a str)>,
    ) -> Self {
        self.with_first_of(self.properties().chain(defaults))
    }

    /// The same block, with one property set.
    pub(crate) fn with_property(&self, key: &str, value: &str) -> Self {
        self.with_first_of([(key, value)].into_iter().chain(self.properties()))
    }

    fn with_first_of<'a>(&self, properties: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        let mut properties: Vec<_> = properties.collect();
        properties.sort_by_key(|&(key, _)| key);
        properties.dedup_by_key(|&mut (key, _)| key);
        Self::spelt(self.name().to_owned(), &properties)
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn name(&self) -> &str {
        &self.text[..self.name_length]
    }

    pub(crate) fn property(&self, key: &str) -> Option<&str> {
        self.properties().find(|it| it.0 == key).map(|it| it.1)
    }

    fn properties(&self) -> impl Iterator<Item = (&str, &str)> {
        self.text[self.name_length..].split(['[', ',', ']']).filter_map(|it| it.split_once('='))
    }
}

fn is_word(text: &str) -> bool {
    let is_stray = |c: char| c.is_whitespace() || c.is_control() || ":[],=".contains(c);
    !text.is_empty() && !text.contains(is_stray)
}

fn sorted_properties(list: &str) -> Result<Vec<(&str, &str)>, &'static str> {
    if list.trim().is_empty() {
        return Ok(Vec::new());
    }
    let mut properties = Vec::new();
    for property in list.split(',') {
        let (key, value) = property.split_once('=').ok_or("a property has no `=`")?;
        let (key, value) = (key.trim(), value.trim());
        if !is_word(key) || !value.split(':').all(is_word) {
            return Err("a property is empty or has a stray character");
        }
        properties.push((key, value));
    }
    properties.sort_unstable();
    if properties.windows(2).any(|pair| pair[0].0 == pair[1].0) {
        return Err("a property is given twice");
    }
    Ok(properties)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_block_is_read_as_one() {
        for text in ["game:door[a=1,b=2]", "door[b=2,a=1]", " door[ b = 2, a=1 ] "] {
            let state = BlockState::parse(text, "game").unwrap();
            assert_eq!((state.text(), state.name()), ("game:door[a=1,b=2]", "game:door"));
            assert_eq!((state.property("b"), state.property("c")), (Some("2"), None));
        }
        assert_eq!(BlockState::parse("door[]", "game").unwrap().text(), "game:door");
    }

    #[test]
    fn malformed_blocks_are_refused() {
        for text in ["", "a:", "a:b:c", "a b", "a[b", "a[b]", "a[b=]", "a[b=1,b=2]", "a[b=1]c]"] {
            assert!(BlockState::parse(text, "game").is_err(), "{text}");
        }
    }
}
