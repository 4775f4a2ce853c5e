//! Typed values out of a RON tree. A fault is noted and reading goes on, so one run finds them all.

use std::fmt::Display;
use std::ops::Range;

use underfoot_core::Diagnostic;
use underfoot_core::text::{TextFile, did_you_mean};

use crate::formats::ron::{Name, Node, Value};

/// How many faults are reported for one file. More are noise, and each costs memory.
const MAX_FAULTS: usize = 100;

/// A file, and the mod that brings it.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub mod_id: &'a str,
    pub file: &'a TextFile,
}

impl Source<'_> {
    /// Places a diagnostic in this file.
    pub(super) fn locate(self, span: Range<usize>, diagnostic: Diagnostic) -> Diagnostic {
        let code = diagnostic.class;
        diagnostic.located(self.file.locate(span)).detail("code", code).detail("mod", self.mod_id)
    }
}

/// The known fields of one record, each at most once.
pub(super) struct Fields<'a> {
    pub span: Range<usize>,
    pub written: Vec<(&'a str, &'a Node<'a>)>,
}

impl<'a> Fields<'a> {
    pub(super) fn get(&self, name: &str) -> Option<&'a Node<'a>> {
        self.written.iter().find(|(written, _)| *written == name).map(|&(_, node)| node)
    }
}

/// Reads the values of one file. Each method gives `None` after it has noted a fault.
pub(super) struct Reader<'a> {
    pub source: Source<'a>,
    pub faults: Vec<Diagnostic>,
}

impl<'a> Reader<'a> {
    pub(super) fn fault(
        &mut self,
        code: &'static str,
        span: &Range<usize>,
        message: String,
        remedy: String,
    ) {
        if self.faults.len() < MAX_FAULTS {
            let fault = Diagnostic::error(code, message).remedy(remedy);
            self.faults.push(self.source.locate(span.clone(), fault));
        }
    }

    pub(super) fn wrong_type<T>(&mut self, node: &Node, wanted: &str) -> Option<T> {
        let found = match node.value {
            Value::Bool(_) => "a boolean",
            Value::Integer(_) => "a whole number",
            Value::Float(_) => "a fraction",
            Value::Text(_) => "a string",
            Value::Word(_) => "a bare name",
            Value::Record(..) => "a record",
            Value::Tuple(..) => "values with no field names",
            Value::List(_) => "a list",
            Value::Map(_) => "a map",
        };
        let message = format!("the value has the wrong type: {found}");
        self.fault("DATA004", &node.span, message, format!("write {wanted}"));
        None
    }

    pub(super) fn unknown(&mut self, what: &str, name: &Name, known: &[&str]) {
        let message = format!("unknown {what} `{}`", name.text);
        self.fault("DATA002", &name.span, message, suggest(name.text, known));
    }

    /// A record that has only the `known` fields, and the first `required` of them.
    pub(super) fn record(
        &mut self,
        node: &'a Node<'a>,
        type_name: &str,
        known: &[&str],
        required: usize,
    ) -> Option<Fields<'a>> {
        let Value::Record(name, written) = &node.value else {
            return self.wrong_type(node, &format!("a record, such as `({}: …)`", known[0]));
        };
        if let Some(name) = name.as_ref().filter(|name| name.text != type_name) {
            self.unknown("struct name", name, &[type_name]);
        }
        let mut fields = Fields { span: node.span.clone(), written: Vec::new() };
        for (name, value) in written {
            if !known.contains(&name.text) {
                self.unknown("field", name, known);
            } else if fields.get(name.text).is_some() {
                self.repeated(name);
            } else {
                fields.written.push((name.text, value));
            }
        }
        for name in known[..required].iter().filter(|name| fields.get(name).is_none()) {
            self.missing(&fields.span, name);
        }
        Some(fields)
    }

    pub(super) fn repeated(&mut self, name: &Name) {
        let message = format!("`{}` is written twice", name.text);
        self.fault("DATA002", &name.span, message, "remove one of the two".to_owned());
    }

    pub(super) fn missing(&mut self, record: &Range<usize>, name: &str) {
        let message = format!("the required field `{name}` is missing");
        self.fault("DATA003", record, message, format!("add `{name}: …` to this record"));
    }

    /// The index in `known` of a variant that holds nothing.
    pub(super) fn variant(&mut self, node: &Node, what: &str, known: &[&str]) -> Option<usize> {
        match &node.value {
            &Value::Word(text) => {
                let index = known.iter().position(|name| *name == text);
                if index.is_none() {
                    self.unknown(what, &Name { span: node.span.clone(), text }, known);
                }
                index
            }
            Value::Tuple(Some(name), _) | Value::Record(Some(name), _)
                if !known.contains(&name.text) =>
            {
                self.unknown(what, name, known);
                None
            }
            _ => self.wrong_type(node, &format!("one of {}", listed(known))),
        }
    }

    pub(super) fn float(&mut self, node: &Node) -> Option<f64> {
        let number = match node.value {
            Value::Integer(whole) => whole as f64,
            Value::Float(number) => number,
            _ => return self.wrong_type(node, "a number"),
        };
        // The format's floats are of 32 bits.
        if !(number as f32).is_finite() {
            let remedy = "write an ordinary number".to_owned();
            self.fault("DATA004", &node.span, "the number is not finite".to_owned(), remedy);
            return None;
        }
        Some(number)
    }

    pub(super) fn integer<T: Integer>(&mut self, node: &Node) -> Option<T> {
        let wanted = || format!("a whole number from {} to {}", T::RANGE.0, T::RANGE.1);
        let Value::Integer(whole) = node.value else { return self.wrong_type(node, &wanted()) };
        let number = T::try_from(whole).ok();
        if number.is_none() {
            let message = format!("{whole} is out of range");
            self.fault("DATA004", &node.span, message, format!("write {}", wanted()));
        }
        number
    }

    pub(super) fn boolean(&mut self, node: &Node) -> Option<bool> {
        match node.value {
            Value::Bool(value) => Some(value),
            _ => self.wrong_type(node, "`true` or `false`"),
        }
    }

    pub(super) fn text(&mut self, node: &'a Node<'a>) -> Option<&'a str> {
        match &node.value {
            Value::Text(text) => Some(text),
            _ => self.wrong_type(node, "a string in double quotes"),
        }
    }
}

/// The value inside `Some(..)`, or a bare one; nothing for `None`.
pub(super) fn optional<'a>(node: &'a Node<'a>) -> Option<&'a Node<'a>> {
    (node.value != Value::Word("None")).then(|| wrapped(node, "Some").unwrap_or(node))
}

/// The value inside `Variant(..)`.
pub(super) fn wrapped<'a>(node: &'a Node<'a>, variant: &str) -> Option<&'a Node<'a>> {
    match &node.value {
        Value::Tuple(Some(name), items) if name.text == variant && items.len() == 1 => {
            items.first()
        }
        _ => None,
    }
}

/// The likely spelling of a name, or else all that there are.
pub(super) fn suggest(name: &str, known: &[&str]) -> String {
    did_you_mean(name, known).unwrap_or_else(|| format!("expected {}", listed(known)))
}

fn listed(names: &[&str]) -> String {
    format!("`{}`", names.join("`, `"))
}

/// An integer type whose range a message can state.
pub(super) trait Integer: TryFrom<i128> + Display {
    const RANGE: (Self, Self);
}

macro_rules! integers {
    ($($type:ty),*) => {
        $(impl Integer for $type {
            const RANGE: (Self, Self) = (Self::MIN, Self::MAX);
        })*
    };
}

integers!(u8, u16, i16, u32);
