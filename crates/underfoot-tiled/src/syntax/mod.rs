//! Both of Tiled's syntaxes as one tree, in the shape of its XML, so that one reader serves both.

mod json;
mod xml;

use std::str::FromStr;

/// How deep elements may nest. This bounds the recursion of every later stage too.
const MAX_DEPTH: usize = 64;
/// The most elements and attributes in one file.
const MAX_ITEMS: usize = 1 << 22;

/// What is wrong with a file, and the byte at which it is.
#[derive(Debug)]
pub(crate) struct Fault {
    pub(crate) at: usize,
    pub(crate) message: String,
}

impl Fault {
    fn new(at: usize, message: impl Into<String>) -> Self {
        Self { at, message: message.into() }
    }
}

/// An XML element, or a JSON object. XML's wrappers, such as `<properties>`, are left out.
#[derive(Debug, Default)]
pub(crate) struct Element {
    pub(crate) name: String,
    pub(crate) at: usize,
    pub(crate) text: String,
    pub(crate) children: Vec<Element>,
    attributes: Vec<(String, String)>,
}

/// Parses a `map`, a `tileset` or a `template`, in whichever syntax it is.
pub(crate) fn parse(text: &str, root: &str) -> Result<Element, Fault> {
    let element = if is_json(text) { json::parse(text, root)? } else { xml::parse(text)? };
    if element.name == root {
        Ok(element)
    } else {
        Err(Fault::new(element.at, format!("this is not a Tiled {root}")))
    }
}

/// The `orientation` of a map, found without building its tree. Of XML, the start is enough.
pub(crate) fn orientation(text: &str) -> Option<String> {
    if is_json(text) { json::orientation(text) } else { xml::orientation(text) }
}

pub(crate) fn is_json(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

impl Element {
    fn new(name: &str, at: usize) -> Self {
        Self { name: name.to_owned(), at, ..Self::default() }
    }

    pub(crate) fn fault(&self, message: impl Into<String>) -> Fault {
        Fault::new(self.at, message)
    }

    pub(crate) fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// An attribute, unless it is empty: JSON has empty ones where XML has none.
    pub(crate) fn given(&self, name: &str) -> Option<&str> {
        self.attribute(name).filter(|value| !value.is_empty())
    }

    pub(crate) fn is_true(&self, name: &str) -> bool {
        matches!(self.attribute(name), Some("1" | "true"))
    }

    /// A whole number, which some exporters write as `16.0`.
    pub(crate) fn integer<T: FromStr>(&self, name: &str) -> Result<Option<T>, Fault> {
        let parse = |text: &str| text.strip_suffix(".0").unwrap_or(text).parse().ok();
        self.parsed(name, "a whole number in range", parse)
    }

    pub(crate) fn required<T: FromStr>(&self, name: &str) -> Result<T, Fault> {
        self.integer(name)?.ok_or_else(|| self.fault(format!("the {} has no `{name}`", self.name)))
    }

    pub(crate) fn number(&self, name: &str) -> Result<Option<f64>, Fault> {
        self.parsed(name, "a finite number", finite)
    }

    fn parsed<T>(
        &self,
        name: &str,
        wanted: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, Fault> {
        let fault = |text| self.fault(format!("`{name}` is `{text:.40}`, which is not {wanted}"));
        self.given(name).map(|text| parse(text.trim()).ok_or_else(|| fault(text))).transpose()
    }

    pub(crate) fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub(crate) fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }
}

pub(crate) fn finite(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

/// Keeps a tree within its limits.
#[derive(Default)]
struct Counter {
    items: usize,
}

impl Counter {
    fn count(&mut self, at: usize, depth: usize) -> Result<(), Fault> {
        self.items += 1;
        if depth > MAX_DEPTH {
            Err(Fault::new(at, format!("elements are nested more than {MAX_DEPTH} deep")))
        } else if self.items > MAX_ITEMS {
            Err(Fault::new(at, format!("there are more than {MAX_ITEMS} elements and attributes")))
        } else {
            Ok(())
        }
    }
}
