//! Protobuf's text format, read without a schema.

use std::borrow::Cow;
use std::ops::{Range, RangeInclusive};

use underfoot_core::text::{TextFile, did_you_mean};
use underfoot_core::{Diagnostic, LoadError, Location};

const MAX_DEPTH: usize = 64;

/// A named value, which is a scalar or a message. A list gives one field for each of its values.
#[derive(Debug)]
pub(super) struct Field<'a> {
    file: &'a TextFile,
    name: &'a str,
    start: usize,
    value: Value<'a>,
}

#[derive(Debug)]
enum Value<'a> {
    /// A number, or the name of an enum's value.
    Word(Cow<'a, str>),
    Text(String),
    Message(Vec<Field<'a>>),
}

/// Fields in order. Several fields of one name merge: the last scalar holds, and lists add up.
#[derive(Clone, Debug)]
pub(super) struct Message<'a> {
    pub(super) fields: Vec<&'a Field<'a>>,
}

impl<'a> Field<'a> {
    pub(super) fn location(&self) -> Location {
        self.file.locate(self.start..self.start + self.name.len())
    }

    pub(super) fn error(&self, problem: &str) -> LoadError {
        Diagnostic::error("config", format!("`{}` {problem}", self.name))
            .located(self.location())
            .into()
    }

    pub(super) fn message(&'a self) -> Result<Message<'a>, LoadError> {
        match &self.value {
            Value::Message(fields) => Ok(Message { fields: fields.iter().collect() }),
            _ => Err(self.error("must be a message, in braces")),
        }
    }
}

impl<'a> Message<'a> {
    pub(super) fn all(&self, name: &str) -> impl DoubleEndedIterator<Item = &'a Field<'a>> {
        self.fields.iter().copied().filter(move |field| field.name == name)
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.all(name).next().is_some()
    }

    /// Refuses any field but these, for a message that has no others.
    pub(super) fn only(&self, names: &[&str]) -> Result<(), LoadError> {
        let Some(field) = self.fields.iter().find(|it| !names.contains(&it.name)) else {
            return Ok(());
        };
        Err(field.error(&format!("is unknown here; write `{}`", names.join("` or `"))))
    }

    /// Refuses a likely misspelling of one of these names, which would silently leave that field at
    /// its default. Other unknown fields belong to the rest of the game, and are allowed.
    pub(super) fn refuse_misspelt(&self, names: &[&str]) -> Result<(), LoadError> {
        let mut others = self.fields.iter().filter(|it| !names.contains(&it.name));
        match others.find_map(|field| Some((field, did_you_mean(field.name, names)?))) {
            Some((field, hint)) => Err(field.error(&format!("is unknown here; {hint}"))),
            None => Ok(()),
        }
    }

    /// Empty if there is no such field.
    pub(super) fn message(&self, name: &str) -> Result<Self, LoadError> {
        let parts: Vec<_> = self.all(name).map(Field::message).collect::<Result<_, _>>()?;
        Ok(Self { fields: parts.into_iter().flat_map(|part| part.fields).collect() })
    }

    pub(super) fn text(&self, name: &str) -> Result<Option<&'a str>, LoadError> {
        let read = |field: &'a Field<'a>| match &field.value {
            Value::Text(text) => Ok(text.as_str()),
            _ => Err(field.error("must be a string, in quotes")),
        };
        self.all(name).next_back().map(read).transpose()
    }

    pub(super) fn integer<T: TryFrom<i64>>(&self, name: &str) -> Result<Option<T>, LoadError> {
        let read = |field: &Field| {
            let Value::Word(word) = &field.value else {
                return Err(field.error("must be a whole number"));
            };
            let number =
                parse_integer(word).ok_or_else(|| field.error("must be a whole number"))?;
            T::try_from(number).map_err(|_| field.error(&format!("is out of range at {number}")))
        };
        self.all(name).next_back().map(read).transpose()
    }

    /// A map's entries, each with its field and its key. A later entry replaces one of its key.
    pub(super) fn map(&self, name: &str) -> Result<Vec<(&'a Field<'a>, &'a str, Self)>, LoadError> {
        let mut entries = std::collections::BTreeMap::new();
        for field in self.all(name) {
            let entry = field.message()?;
            entry.only(&["key", "value"])?;
            let key = entry.text("key")?.ok_or_else(|| field.error("has no `key`"))?;
            entries.insert(key, (field, key, entry.message("value")?));
        }
        Ok(entries.into_values().collect())
    }
}

fn parse_integer(word: &str) -> Option<i64> {
    let (sign, digits) = word.strip_prefix('-').map_or((1, word), |digits| (-1, digits));
    let (radix, digits) = match digits.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &digits[2..]),
        [b'0', _, ..] => (8, digits),
        _ => (10, digits),
    };
    i64::from_str_radix(digits, radix)
        .ok()
        .filter(|_| !digits.starts_with(['+', '-']))
        .map(|number| sign * number)
}

pub(super) fn parse(file: &TextFile) -> Result<Vec<Field<'_>>, LoadError> {
    Parser { file, at: 0 }.fields(None, 0)
}

struct Parser<'a> {
    file: &'a TextFile,
    at: usize,
}

impl<'a> Parser<'a> {
    /// Reads to the bracket that closes the one at `opened`, or else to the end.
    fn fields(
        &mut self,
        opened: Option<(usize, char)>,
        depth: usize,
    ) -> Result<Vec<Field<'a>>, LoadError> {
        let mut fields = Vec::new();
        loop {
            match (self.peek(), opened) {
                (None, None) => return Ok(fields),
                (None, Some((start, closer))) => {
                    return Err(
                        self.fault(start..start + 1, format!("this has no closing `{closer}`"))
                    );
                }
                (Some(_), Some((_, closer))) if self.take(closer) => return Ok(fields),
                (Some(_), _) => self.field(&mut fields, depth)?,
            }
        }
    }

    fn field(&mut self, fields: &mut Vec<Field<'a>>, depth: usize) -> Result<(), LoadError> {
        let (file, start) = (self.file, self.at);
        let is_extension = self.take('[');
        let name = self.word("the name of a field")?;
        if is_extension {
            self.expect(']')?;
        }
        if !self.take(':') && !matches!(self.peek(), Some('{' | '<' | '[')) {
            return Err(self.expected("`:` or `{`"));
        }
        let is_list = self.take('[');
        let mut more = !(is_list && self.take(']'));
        while more {
            fields.push(Field { file, name, start, value: self.value(depth)? });
            more = is_list && !self.take(']');
            if more {
                self.expect(',')?;
            }
        }
        _ = self.take(',') || self.take(';');
        Ok(())
    }

    fn value(&mut self, depth: usize) -> Result<Value<'a>, LoadError> {
        match self.peek() {
            Some('{' | '<') if depth == MAX_DEPTH => Err(self.fault(
                self.at..self.at + 1,
                format!("messages are nested more than {MAX_DEPTH} deep"),
            )),
            Some(bracket @ ('{' | '<')) => {
                let opened = (self.at, if bracket == '{' { '}' } else { '>' });
                self.at += 1;
                self.fields(Some(opened), depth + 1).map(Value::Message)
            }
            Some('"' | '\'') => {
                let mut bytes = Vec::new();
                while let Some(quote @ ('"' | '\'')) = self.peek() {
                    self.string(quote as u8, &mut bytes)?;
                }
                Ok(Value::Text(String::from_utf8_lossy(&bytes).into_owned()))
            }
            // The sign is a token of its own, so white space and comments may follow it.
            _ if self.take('-') => Ok(Value::Word(format!("-{}", self.word("a number")?).into())),
            _ => Ok(Value::Word(self.word("a value")?.into())),
        }
    }

    fn string(&mut self, quote: u8, bytes: &mut Vec<u8>) -> Result<(), LoadError> {
        let mut rest = &self.rest().as_bytes()[1..];
        loop {
            rest = match rest {
                [] | [b'\n', ..] => {
                    return Err(
                        self.fault(self.at..self.at + 1, "this string is not closed on its line")
                    );
                }
                [first, later @ ..] if *first == quote => {
                    self.at = self.file.text().len() - later.len();
                    return Ok(());
                }
                [b'\\', escape @ ..] => unescape(escape, bytes).ok_or_else(|| {
                    let start = self.file.text().len() - rest.len();
                    self.fault(start..start + 1, "this escape is unknown or malformed")
                })?,
                [first, later @ ..] => {
                    bytes.push(*first);
                    later
                }
            };
        }
    }

    fn word(&mut self, what: &str) -> Result<&'a str, LoadError> {
        self.peek();
        let rest = self.rest();
        let length =
            rest.find(|next: char| !next.is_ascii_alphanumeric() && !"_.+-/".contains(next));
        let word = &rest[..length.unwrap_or(rest.len())];
        self.at += word.len();
        if word.is_empty() { Err(self.expected(what)) } else { Ok(word) }
    }

    /// The next character that is not white space or in a comment.
    fn peek(&mut self) -> Option<char> {
        let mut rest = self.rest().trim_start();
        while rest.starts_with('#') {
            rest = rest.trim_start_matches(|next| next != '\n' && next != '\r').trim_start();
        }
        self.at = self.file.text().len() - rest.len();
        rest.chars().next()
    }

    fn take(&mut self, wanted: char) -> bool {
        let is_next = self.peek() == Some(wanted);
        self.at += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, wanted: char) -> Result<(), LoadError> {
        if self.take(wanted) { Ok(()) } else { Err(self.expected(&format!("`{wanted}`"))) }
    }

    fn rest(&self) -> &'a str {
        &self.file.text()[self.at..]
    }

    fn expected(&self, what: &str) -> LoadError {
        let found = self
            .rest()
            .chars()
            .next()
            .map_or("the end".to_owned(), |next| format!("`{}`", next.escape_debug()));
        self.fault(self.at..self.at + 1, format!("expected {what}, but found {found}"))
    }

    fn fault(&self, span: Range<usize>, message: impl Into<String>) -> LoadError {
        self.file.error("syntax", span, message).into()
    }
}

/// Appends what follows a backslash, and gives the rest.
fn unescape<'t>(text: &'t [u8], bytes: &mut Vec<u8>) -> Option<&'t [u8]> {
    let (value, rest) = match text {
        [b'u' | b'U', ..] => {
            let (character, rest) = unescape_unicode(text)?;
            bytes.extend(character.encode_utf8(&mut [0; 4]).bytes());
            return Some(rest);
        }
        [b'x' | b'X', rest @ ..] => digits(rest, 16, 1..=2)?,
        [b'0'..=b'7', ..] => digits(text, 8, 1..=3)?,
        [letter, rest @ ..] => {
            let place = br#"abfnrtv?\'""#.iter().position(|known| known == letter)?;
            (b"\x07\x08\x0c\n\r\t\x0b?\\'\""[place].into(), rest)
        }
        [] => return None,
    };
    bytes.push(u8::try_from(value).ok()?);
    Some(rest)
}

/// `uXXXX`, `UXXXXXXXX`, or two escapes that are a surrogate pair.
fn unescape_unicode(text: &[u8]) -> Option<(char, &[u8])> {
    let length = if text.starts_with(b"U") { 8 } else { 4 };
    let (point, rest) = digits(&text[1..], 16, length..=length)?;
    if let Some(character) = char::from_u32(point) {
        return Some((character, rest));
    }
    let (low, rest) = digits(rest.strip_prefix(br"\u")?, 16, 4..=4)?;
    let pair = [u16::try_from(point).ok()?, low as u16];
    Some((char::decode_utf16(pair).next()?.ok()?, rest))
}

/// Reads the number at the start of a text. Returns it and the rest of the text.
fn digits(text: &[u8], radix: u32, count: RangeInclusive<usize>) -> Option<(u32, &[u8])> {
    let values = text.iter().take(*count.end()).map_while(|&it| char::from(it).to_digit(radix));
    let length = values.clone().count();
    let number = values.fold(0, |number, digit| number * radix + digit);
    count.contains(&length).then(|| (number, &text[length..]))
}
