//! The words of a text file, each with its place.

use std::str::FromStr;

use underfoot_core::LoadError;
use underfoot_core::text::TextFile;

use crate::level::FARTHEST;

#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub file: &'a TextFile,
    /// The class of its errors.
    pub class: &'static str,
}

impl Source<'_> {
    /// An error at a word, which must be a slice of the file's text.
    pub(super) fn error(self, word: &str, message: impl Into<String>) -> LoadError {
        let start = word.as_ptr().addr() - self.file.text().as_ptr().addr();
        self.file.error(self.class, start..start + word.len(), message).into()
    }

    pub(super) fn parse<T: FromStr>(self, word: &str, what: &str) -> Result<T, LoadError> {
        word.parse().map_err(|_| self.error(word, format!("`{word:.40}` is not {what}")))
    }

    pub(super) fn coordinate(self, word: &str) -> Result<f64, LoadError> {
        // Some exporters write numbers as their user's locale does.
        let value = word.parse().ok().or_else(|| word.replacen(',', ".", 1).parse::<f64>().ok());
        value.filter(|value| value.abs() <= FARTHEST).ok_or_else(|| {
            self.error(word, format!("`{word:.40}` is not a number from -{FARTHEST} to {FARTHEST}"))
        })
    }
}
