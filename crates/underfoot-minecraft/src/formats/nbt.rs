//! Named binary tags, read in place.
//!
//! [`root`] walks the bytes once to check them. After that a tag is only a slice, and a look-up
//! skips over its siblings, so no file can make the reader allocate.

use super::fault::Fault;

/// How deep tags may nest, as in the game.
const MAX_DEPTH: usize = 512;

const END: u8 = 0;
const BYTE: u8 = 1;
const SHORT: u8 = 2;
const INT: u8 = 3;
const LONG: u8 = 4;
const FLOAT: u8 = 5;
const DOUBLE: u8 = 6;
const BYTE_ARRAY: u8 = 7;
const STRING: u8 = 8;
const LIST: u8 = 9;
pub(super) const COMPOUND: u8 = 10;
const INT_ARRAY: u8 = 11;
const LONG_ARRAY: u8 = 12;

/// A well-formed tag.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tag<'a> {
    /// Its own name, or its list's.
    name: &'a str,
    kind: u8,
    payload: &'a [u8],
}

/// The compound that a document holds.
pub(super) fn root(mut bytes: &[u8]) -> Result<Tag<'_>, Fault> {
    let root = named_tag(&mut bytes, 0)?;
    root.filter(|tag| tag.kind == COMPOUND).ok_or_else(|| "the data is not NBT".into())
}

fn take<'a>(bytes: &mut &'a [u8], length: usize) -> Result<&'a [u8], Fault> {
    bytes.split_off(..length).ok_or_else(|| "the NBT data is cut short".into())
}

fn unsigned(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

fn take_length(bytes: &mut &[u8], width: usize) -> Result<usize, Fault> {
    Ok(unsigned(take(bytes, width)?) as usize)
}

/// The next tag of a compound, or `None` at its end.
fn named_tag<'a>(bytes: &mut &'a [u8], depth: usize) -> Result<Option<Tag<'a>>, Fault> {
    let kind = take(bytes, 1)?[0];
    if kind == END {
        return Ok(None);
    }
    let length = take_length(bytes, 2)?;
    // Java spells a few rare characters in a way of its own. No name that is looked up has them.
    let name = str::from_utf8(take(bytes, length)?).unwrap_or("?");
    Ok(Some(Tag { name, kind, payload: payload(bytes, kind, depth)? }))
}

fn fixed_size(kind: u8) -> Option<usize> {
    match kind {
        END => Some(0),
        BYTE => Some(1),
        SHORT => Some(2),
        INT | FLOAT => Some(4),
        LONG | DOUBLE => Some(8),
        _ => None,
    }
}

fn payload<'a>(bytes: &mut &'a [u8], kind: u8, depth: usize) -> Result<&'a [u8], Fault> {
    if depth > MAX_DEPTH {
        return Err(format!("the NBT data is nested more than {MAX_DEPTH} deep").into());
    }
    let start = *bytes;
    let unread = match kind {
        STRING => take_length(bytes, 2)?,
        BYTE_ARRAY => take_length(bytes, 4)?,
        INT_ARRAY => take_length(bytes, 4)?.saturating_mul(4),
        LONG_ARRAY => take_length(bytes, 4)?.saturating_mul(8),
        LIST => {
            let (item, count) = (take(bytes, 1)?[0], take_length(bytes, 4)?);
            match fixed_size(item) {
                Some(size) => count.saturating_mul(size),
                None => {
                    (0..count).try_fold(0, |_, _| payload(bytes, item, depth + 1).map(|_| 0))?
                }
            }
        }
        COMPOUND => {
            while named_tag(bytes, depth + 1)?.is_some() {}
            0
        }
        _ => fixed_size(kind).ok_or_else(|| format!("the NBT data has a tag of type {kind}"))?,
    };
    take(bytes, unread)?;
    Ok(&start[..start.len() - bytes.len()])
}

impl<'a> Tag<'a> {
    pub(super) fn name(self) -> &'a str {
        self.name
    }

    fn is_not(self, what: &str) -> Fault {
        format!("the tag `{}` is not {what}", self.name).into()
    }

    /// The tags of a compound. Any other tag has none.
    pub(super) fn children(self) -> impl Iterator<Item = Self> {
        let mut rest = if self.kind == COMPOUND { self.payload } else { &[] };
        std::iter::from_fn(move || named_tag(&mut rest, 0).ok().flatten())
    }

    pub(super) fn find(self, name: &str) -> Option<Self> {
        self.children().find(|child| child.name == name)
    }

    pub(super) fn get(self, name: &str) -> Result<Self, Fault> {
        self.find(name).ok_or_else(|| format!("the tag `{name}` is missing").into())
    }

    pub(super) fn items(self) -> Result<impl Iterator<Item = Self>, Fault> {
        let (kind, mut rest) = match self.kind {
            LIST => (self.payload[0], &self.payload[5..]),
            INT_ARRAY => (INT, &self.payload[4..]),
            _ => return Err(self.is_not("a list")),
        };
        Ok(std::iter::from_fn(move || {
            let payload = (!rest.is_empty()).then(|| payload(&mut rest, kind, 0))?.ok()?;
            Some(Self { name: self.name, kind, payload })
        }))
    }

    pub(super) fn integer(self) -> Result<i32, Fault> {
        let bits = unsigned(self.payload.get(..8).unwrap_or(self.payload));
        match self.kind {
            BYTE => Ok(i32::from(bits as i8)),
            SHORT => Ok(i32::from(bits as i16)),
            INT => Ok(bits as i32),
            _ => Err(self.is_not("a whole number")),
        }
    }

    pub(super) fn text(self) -> Result<&'a str, Fault> {
        let text = (self.kind == STRING).then(|| str::from_utf8(&self.payload[2..]).ok());
        text.flatten().ok_or_else(|| self.is_not("text"))
    }

    pub(super) fn bytes(self) -> Result<&'a [u8], Fault> {
        (self.kind == BYTE_ARRAY).then(|| &self.payload[4..]).ok_or_else(|| self.is_not("bytes"))
    }

    /// An array of longs, each still big-endian.
    pub(super) fn longs(self) -> Result<&'a [[u8; 8]], Fault> {
        let longs = (self.kind == LONG_ARRAY).then(|| self.payload[4..].as_chunks().0);
        longs.ok_or_else(|| self.is_not("an array of longs"))
    }
}
