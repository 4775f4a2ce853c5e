//! Errors and warnings about users' data: what is wrong, where, and how to fix it.

use std::fmt;
use std::ops::Range;

use serde::Serialize;
use serde_json::{Map, Value};

/// Whether a finding makes `check` fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// A defect.
    Error,
    /// Worth a look, but allowed.
    Warning,
    /// How the data was understood. Nothing is wrong.
    Note,
}

/// A file, and the text in it that a diagnostic is about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Location {
    /// The path, as the user gave it.
    pub file: String,
    /// From 1. `None` when the whole file is meant.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// From 1, in characters.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<usize>,
    /// The line's text (part of it, if it is very long) and the bytes of that text to underline.
    #[serde(skip)]
    #[doc(hidden)]
    pub excerpt: Option<(String, Range<usize>)>,
}

impl Location {
    /// A whole file.
    #[doc(hidden)]
    pub fn file(path: impl AsRef<std::path::Path>) -> Self {
        let file = path.as_ref().display().to_string();
        Self { file, line: None, column: None, excerpt: None }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        self.line.into_iter().chain(self.column).try_for_each(|number| write!(f, ":{number}"))
    }
}

/// One finding about a user's data.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// A stable word or code for this kind of finding.
    pub class: &'static str,
    /// Whether it is a defect or a warning.
    pub severity: Severity,
    /// The cause.
    pub message: String,
    /// What to do about it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remedy: Option<String>,
    /// Where it is written.
    #[serde(flatten)]
    pub location: Option<Location>,
    /// Where it is in the world.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<Vec<f64>>,
    /// Further fields for programs, which each class documents.
    #[serde(flatten)]
    pub details: Map<String, Value>,
}

impl Diagnostic {
    /// A defect.
    #[doc(hidden)]
    pub fn error(class: &'static str, message: impl Into<String>) -> Self {
        Self {
            class,
            severity: Severity::Error,
            message: message.into(),
            remedy: None,
            location: None,
            at: None,
            details: Map::new(),
        }
    }

    /// A finding that does not fail `check`.
    #[doc(hidden)]
    pub fn warning(class: &'static str, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(class, message) }
    }

    /// A fact that the data alone does not show.
    #[doc(hidden)]
    pub fn note(class: &'static str, message: impl Into<String>) -> Self {
        Self { severity: Severity::Note, ..Self::error(class, message) }
    }

    /// Makes a warning of it.
    #[must_use]
    #[doc(hidden)]
    pub fn allowed(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    /// Says what to do about it. Takes a `String` or an `Option` of one.
    #[must_use]
    #[doc(hidden)]
    pub fn remedy(mut self, remedy: impl Into<Option<String>>) -> Self {
        self.remedy = remedy.into();
        self
    }

    /// Says where it is written. Takes a [`Location`] or an `Option` of one.
    #[must_use]
    #[doc(hidden)]
    pub fn located(mut self, location: impl Into<Option<Location>>) -> Self {
        self.location = location.into();
        self
    }

    /// Says where it is in the world.
    #[must_use]
    #[doc(hidden)]
    pub fn at(mut self, place: impl IntoIterator<Item = impl Into<f64>>) -> Self {
        self.at = Some(place.into_iter().map(Into::into).collect());
        self
    }

    /// Adds a field for programs.
    #[must_use]
    #[doc(hidden)]
    pub fn detail(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.details.insert(key.to_owned(), value.into());
        self
    }

    /// Whether this is a defect rather than a warning.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(location) = &self.location {
            write!(f, "{location}: ")?;
        }
        f.write_str(&self.message)?;
        self.remedy.iter().try_for_each(|remedy| write!(f, " ({remedy})"))
    }
}

/// Why a world or a file could not be loaded: every fault that the loader met.
#[derive(Clone, Debug, PartialEq)]
pub struct LoadError {
    diagnostics: Vec<Diagnostic>,
}

impl LoadError {
    /// One fault, in a file as a whole.
    #[doc(hidden)]
    pub fn in_file(path: impl AsRef<std::path::Path>, cause: impl fmt::Display) -> Self {
        Diagnostic::error("unreadable", cause.to_string()).located(Location::file(path)).into()
    }

    /// The faults, in the order met.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

impl From<Diagnostic> for LoadError {
    fn from(diagnostic: Diagnostic) -> Self {
        vec![diagnostic].into()
    }
}

impl From<Vec<Diagnostic>> for LoadError {
    fn from(diagnostics: Vec<Diagnostic>) -> Self {
        Self { diagnostics }
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.diagnostics.iter().map(ToString::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for LoadError {}
