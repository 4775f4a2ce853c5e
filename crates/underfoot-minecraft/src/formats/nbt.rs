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
    name: &'a [u8],
    kind: u8,
    payload: &'a [u8],
    order: ByteOrder,
}

#[derive(Clone, Copy, Debug)]
enum ByteOrder {
    /// Java Edition's.
    Big,
    /// Bedrock Edition's.
    Little,
}

/// The compound that a document of Java Edition holds.
pub(super) fn root(bytes: &[u8]) -> Result<Tag<'_>, Fault> {
    Reader { bytes, order: ByteOrder::Big }.root()
}

/// The compound that a document of Bedrock Edition holds, if it starts as one: with no name, and
/// with a first tag whose name would be very long if it were Java's.
pub(super) fn little_endian_root(bytes: &[u8]) -> Option<Result<Tag<'_>, Fault>> {
    let is_little = matches!(bytes, [COMPOUND, 0, 0, _, 1..=u8::MAX, 0, ..]);
    is_little.then(|| Reader { bytes, order: ByteOrder::Little }.root())
}

impl ByteOrder {
    #[inline]
    fn unsigned(self, bytes: &[u8]) -> u64 {
        let append = |number: u64, byte: &u8| number << 8 | u64::from(*byte);
        match self {
            Self::Big => bytes.iter().fold(0, append),
            Self::Little => bytes.iter().rev().fold(0, append),
        }
    }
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

struct Reader<'a> {
    bytes: &'a [u8],
    order: ByteOrder,
}

impl<'a> Reader<'a> {
    fn root(mut self) -> Result<Tag<'a>, Fault> {
        let root = self.named_tag(0)?;
        root.filter(|tag| tag.kind == COMPOUND).ok_or_else(|| "the data is not NBT".into())
    }

    #[inline]
    fn take(&mut self, length: usize) -> Result<&'a [u8], Fault> {
        self.bytes.split_off(..length).ok_or_else(|| "the NBT data is cut short".into())
    }

    #[inline]
    fn length(&mut self, width: usize) -> Result<usize, Fault> {
        Ok(self.order.unsigned(self.take(width)?) as usize)
    }

    /// The next tag of a compound, or `None` at its end.
    #[inline]
    fn named_tag(&mut self, depth: usize) -> Result<Option<Tag<'a>>, Fault> {
        let kind = self.take(1)?[0];
        if kind == END {
            return Ok(None);
        }
        let length = self.length(2)?;
        let name = self.take(length)?;
        Ok(Some(Tag { name, kind, payload: self.payload(kind, depth)?, order: self.order }))
    }

    fn payload(&mut self, kind: u8, depth: usize) -> Result<&'a [u8], Fault> {
        if depth > MAX_DEPTH {
            return Err(format!("the NBT data is nested more than {MAX_DEPTH} deep").into());
        }
        let start = self.bytes;
        let unread =
            match kind {
                STRING => self.length(2)?,
                BYTE_ARRAY => self.length(4)?,
                INT_ARRAY => self.length(4)?.saturating_mul(4),
                LONG_ARRAY => self.length(4)?.saturating_mul(8),
                LIST => {
                    let (item, count) = (self.take(1)?[0], self.length(4)?);
                    match fixed_size(item) {
                        Some(size) => count.saturating_mul(size),
                        None => (0..count)
                            .try_fold(0, |_, _| self.payload(item, depth + 1).map(|_| 0))?,
                    }
                }
                COMPOUND => {
                    while self.named_tag(depth + 1)?.is_some() {}
                    0
                }
                _ => fixed_size(kind)
                    .ok_or_else(|| format!("the NBT data has a tag of type {kind}"))?,
            };
        self.take(unread)?;
        Ok(&start[..start.len() - self.bytes.len()])
    }
}

impl<'a> Tag<'a> {
    pub(super) fn name(self) -> &'a str {
        // Java spells a few rare characters in a way of its own. No name that is looked up has them.
        str::from_utf8(self.name).unwrap_or("?")
    }

    fn is_not(self, what: &str) -> Fault {
        format!("the tag `{}` is not {what}", self.name()).into()
    }

    pub(super) fn is_text(self) -> bool {
        self.kind == STRING
    }

    /// The tags of a compound. Any other tag has none.
    pub(super) fn children(self) -> impl Iterator<Item = Self> {
        let bytes = if self.kind == COMPOUND { self.payload } else { &[] };
        let mut rest = Reader { bytes, order: self.order };
        std::iter::from_fn(move || rest.named_tag(0).ok().flatten())
    }

    pub(super) fn find(self, name: &str) -> Option<Self> {
        self.children().find(|child| child.name == name.as_bytes())
    }

    /// As [`Self::find`] for each of some names, in one pass.
    pub(super) fn fields<const N: usize>(self, names: [&str; N]) -> [Option<Self>; N] {
        let mut fields = [None; N];
        for child in self.children() {
            if let Some(index) = names.iter().position(|name| name.as_bytes() == child.name) {
                fields[index].get_or_insert(child);
            }
        }
        fields
    }

    pub(super) fn get(self, name: &str) -> Result<Self, Fault> {
        self.find(name).ok_or_else(|| format!("the tag `{name}` is missing").into())
    }

    pub(super) fn items(self) -> Result<impl Iterator<Item = Self>, Fault> {
        let (kind, bytes) = match self.kind {
            LIST => (self.payload[0], &self.payload[5..]),
            INT_ARRAY => (INT, &self.payload[4..]),
            _ => return Err(self.is_not("a list")),
        };
        let mut rest = Reader { bytes, order: self.order };
        Ok(std::iter::from_fn(move || {
            let payload = (!rest.bytes.is_empty()).then(|| rest.payload(kind, 0))?.ok()?;
            Some(Self { kind, payload, ..self })
        }))
    }

    pub(super) fn integer(self) -> Result<i32, Fault> {
        let bits = self.order.unsigned(self.payload.get(..8).unwrap_or(self.payload));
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
