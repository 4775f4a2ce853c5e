//! Range checks that the readers of both formats share.

use std::ops::{Range, RangeInclusive};

use underfoot_core::text::TextFile;
use underfoot_core::{Diagnostic, LoadError};

use crate::perimeter::Edge;
use crate::settings::Settings;

pub(super) const ODDS: RangeInclusive<u32> = 0..=u32::MAX;

pub(super) fn edge(wraps: bool) -> Edge {
    if wraps { Edge::Wraps } else { Edge::Repels }
}

/// Range-checks a file's values one by one, and collects every error.
pub(super) struct Validator<'a> {
    pub(super) file: &'a TextFile,
    faults: Vec<Diagnostic>,
}

impl<'a> Validator<'a> {
    pub(super) fn new(file: &'a TextFile) -> Self {
        Self { file, faults: Vec::new() }
    }

    /// Sets a number if the file has it. `given` is its value (`None` if that is no integer) and
    /// its span.
    pub(super) fn set<T: TryFrom<i64> + PartialOrd + std::fmt::Display>(
        &mut self,
        setting: &mut T,
        name: &str,
        given: Option<(Option<i64>, Range<usize>)>,
        valid: RangeInclusive<T>,
    ) {
        let Some((value, span)) = given else { return };
        let value = value.and_then(|value| T::try_from(value).ok());
        if let Some(value) = value.filter(|value| valid.contains(value)) {
            *setting = value;
        } else {
            let (least, most) = valid.into_inner();
            self.refuse(span, format!("{name} must be a whole number from {least} to {most}"));
        }
    }

    pub(super) fn refuse(&mut self, span: Range<usize>, message: String) {
        self.faults.push(self.file.error("setting", span, message));
    }

    pub(super) fn finish(self, settings: Settings) -> Result<Settings, LoadError> {
        if self.faults.is_empty() { Ok(settings) } else { Err(self.faults.into()) }
    }
}
