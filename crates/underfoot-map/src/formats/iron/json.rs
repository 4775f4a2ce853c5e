//! JSON whose every value knows its place in the file, for errors and for edits.
//!
//! `serde_json` does the parsing: a raw value is a slice of the file, which gives its place.
//! `jsonc-parser` 0.34 also gives places, but with every leniency off it still accepts text that is
//! not JSON, such as a line break inside a string, or a no-break space between tokens. It also
//! reports a file that is cut short, such as `[1, 2`, at the opening bracket and not at the cut.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use serde::Deserialize;
use serde_json::value::RawValue;
use underfoot_core::text::{TextFile, json_cause};
use underfoot_core::{Diagnostic, LoadError};

/// The values that a number may have.
pub(super) type Limits = RangeInclusive<f64>;

/// Far beyond any map, and small enough that no sum or product of them overflows.
const ANY: Limits = -1e6..=1e6;

/// A value that has been checked for syntax, and not yet read.
#[derive(Clone)]
pub(super) struct Value<'a> {
    file: &'a TextFile,
    /// A slice of the file's text, and so also a position in it.
    text: &'a str,
    /// The way to it from the root, such as `roads[2].width`.
    key: String,
}

impl<'a> Value<'a> {
    pub(super) fn root(file: &'a TextFile) -> Result<Self, LoadError> {
        let root: &RawValue =
            serde_json::from_str(file.text()).map_err(|error| syntax_error(file, &error))?;
        Ok(Self { file, text: root.get(), key: String::new() })
    }

    pub(super) fn text(&self) -> &'a str {
        self.text
    }

    pub(super) fn key(&self) -> &str {
        &self.key
    }

    pub(super) fn span(&self) -> Range<usize> {
        let start = self.text.as_ptr().addr() - self.file.text().as_ptr().addr();
        start..start + self.text.len()
    }

    /// Whether it is `false`, or a string, a list or an object that holds nothing.
    pub(super) fn is_empty(&self) -> bool {
        let inside = self.text.strip_prefix(['"', '[', '{']).map(str::trim_start);
        self.text == "false" || inside.is_some_and(|rest| rest.len() == 1)
    }

    pub(super) fn fault(&self, class: &'static str, message: impl Into<String>) -> Diagnostic {
        self.file.error(class, self.span(), message)
    }

    /// The error for a value that is not what it should be.
    pub(super) fn refuse(&self, expected: &str) -> LoadError {
        self.fault("field", format!("`{}` must be {expected}", self.key)).into()
    }

    pub(super) fn parse<T: Deserialize<'a>>(&self, expected: &str) -> Result<T, LoadError> {
        serde_json::from_str(self.text).map_err(|_| self.refuse(expected))
    }

    pub(super) fn within(&self, limits: &Limits) -> Result<f64, LoadError> {
        let number = self.text.parse().ok().filter(|number| limits.contains(number));
        number.ok_or_else(|| {
            self.refuse(&format!("a number from {} to {}", limits.start(), limits.end()))
        })
    }

    pub(super) fn items(&self) -> Result<Vec<Self>, LoadError> {
        let items: Vec<&RawValue> = self.parse("a list")?;
        let item = |(index, raw)| self.child(format!("{}[{index}]", self.key), raw);
        Ok(items.into_iter().enumerate().map(item).collect())
    }

    pub(super) fn numbers(&self) -> Result<Vec<f64>, LoadError> {
        self.items()?.iter().map(|item| item.within(&ANY)).collect()
    }

    /// The first two numbers of a list.
    pub(super) fn pair(&self) -> Result<[f64; 2], LoadError> {
        match &self.items()?[..] {
            [first, second, ..] => Ok([first.within(&ANY)?, second.within(&ANY)?]),
            _ => Err(self.refuse("a list of two numbers")),
        }
    }

    pub(super) fn object(self) -> Result<Object<'a>, LoadError> {
        Ok(Object { fields: self.parse("an object")?, value: self })
    }

    fn child(&self, key: String, raw: &'a RawValue) -> Self {
        Self { file: self.file, text: raw.get(), key }
    }
}

fn syntax_error(file: &TextFile, error: &serde_json::Error) -> LoadError {
    let earlier_lines = file.text().split_inclusive('\n').take(error.line().saturating_sub(1));
    let at = earlier_lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    file.error("json", at..at + 1, format!("broken JSON: {}", json_cause(error))).into()
}

/// An object. A field that is `null` counts as left out, and of two with one name the last holds.
pub(super) struct Object<'a> {
    pub(super) value: Value<'a>,
    fields: BTreeMap<String, &'a RawValue>,
}

impl<'a> Object<'a> {
    pub(super) fn key(&self) -> &str {
        &self.value.key
    }

    /// Each field's name and text, in order of name.
    pub(super) fn fields(&self) -> impl Iterator<Item = (&str, &'a str)> {
        self.fields.iter().map(|(name, raw)| (name.as_str(), raw.get()))
    }

    /// A field, even if it is `null`.
    pub(super) fn written(&self, field: &str) -> Option<Value<'a>> {
        let raw = self.fields.get(field)?;
        let dot = if self.key().is_empty() { "" } else { "." };
        Some(self.value.child([self.key(), dot, field].concat(), raw))
    }

    pub(super) fn get(&self, field: &str) -> Option<Value<'a>> {
        self.written(field).filter(|value| value.text != "null")
    }

    pub(super) fn number(&self, field: &str) -> Result<Option<f64>, LoadError> {
        self.within(field, ANY)
    }

    /// A number in single precision.
    pub(super) fn single(&self, field: &str) -> Result<Option<f32>, LoadError> {
        Ok(self.number(field)?.map(|number| number as f32))
    }

    /// A number in single precision, which counts as left out unless it is above 0.
    pub(super) fn positive(&self, field: &str) -> Result<Option<f32>, LoadError> {
        Ok(self.single(field)?.filter(|&number| number > 0.0))
    }

    pub(super) fn within(&self, field: &str, limits: Limits) -> Result<Option<f64>, LoadError> {
        self.get(field).map(move |value| value.within(&limits)).transpose()
    }

    pub(super) fn flag(&self, field: &str) -> Result<Option<bool>, LoadError> {
        self.get(field).map(|value| value.parse("`true` or `false`")).transpose()
    }

    /// A string in lower case; empty if it is left out.
    pub(super) fn word(&self, field: &str) -> Result<String, LoadError> {
        let word = self.get(field).map(|value| value.parse::<String>("a string")).transpose()?;
        Ok(word.unwrap_or_default().trim().to_lowercase())
    }

    /// Its `x` and `z`, each 0 if it is left out.
    pub(super) fn position(&self) -> Result<[f64; 2], LoadError> {
        Ok([self.number("x")?.unwrap_or(0.0), self.number("z")?.unwrap_or(0.0)])
    }

    /// An object; one with no fields if it is left out.
    pub(super) fn object(&self, field: &str) -> Result<Self, LoadError> {
        let empty = || Ok(Self { value: self.value.clone(), fields: BTreeMap::new() });
        self.get(field).map_or_else(empty, Value::object)
    }

    /// A list; an empty one if it is left out.
    pub(super) fn items(&self, field: &str) -> Result<Vec<Value<'a>>, LoadError> {
        self.get(field).map_or(Ok(Vec::new()), |list| list.items())
    }

    /// A list of objects.
    pub(super) fn list(&self, field: &str) -> Result<Vec<Self>, LoadError> {
        self.items(field)?.into_iter().map(Value::object).collect()
    }
}

/// A user's name for something, fit for one line of a report.
pub(super) fn printable(name: &str) -> String {
    name.chars().take(100).map(|letter| if letter.is_control() { ' ' } else { letter }).collect()
}
