//! The forms in which findings are printed.

use std::io::{self, Write};

use serde::Serialize;
use underfoot_core::Diagnostic;
use underfoot_core::api::Findings;

use super::printable::printable;
use super::terminal;

/// How many of a world's defects the brief form lists.
const BRIEF_LINES: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// Each finding with its line of the file and its remedy
    Full,
    /// One line for each of a world's worst defects
    Brief,
    /// Annotations for GitHub Actions
    Github,
}

#[derive(Serialize)]
pub(crate) struct Checked {
    pub(crate) path: String,
    #[serde(flatten)]
    pub(crate) findings: Findings,
    /// The defects that are already in the baseline.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) known: Vec<Diagnostic>,
}

impl Format {
    /// One finding.
    pub(crate) fn show(self, diagnostic: &Diagnostic) -> String {
        match self {
            Self::Full => format!("{}\n", terminal::render(diagnostic)),
            Self::Brief => format!("{}: {}", level(diagnostic), printable(diagnostic)),
            Self::Github => printable(annotation(diagnostic)),
        }
    }

    /// Findings that are not the command's result, such as why a file could not be read.
    pub(crate) fn print_notes<'a>(
        self,
        diagnostics: impl IntoIterator<Item = &'a Diagnostic>,
    ) -> io::Result<()> {
        diagnostics.into_iter().try_for_each(|diagnostic| match self {
            Self::Github => writeln!(terminal::stdout(), "{}", self.show(diagnostic)),
            Self::Full | Self::Brief => writeln!(terminal::stderr(), "{}", self.show(diagnostic)),
        })
    }

    /// A world's findings. When `quiet`, that is their count, and the warnings about all of it.
    pub(crate) fn print(self, checked: &Checked, quiet: bool) -> io::Result<()> {
        let (Checked { path, findings, known }, mut out) = (checked, terminal::stdout());
        let defects = if quiet { &[][..] } else { &findings.defects };
        let warnings = findings.warnings.iter().filter(|warning| !quiet || warning.at.is_none());
        let (path, count) = (printable(path), findings.defects.len());
        if self == Self::Brief {
            self.print_notes(warnings)?;
            if count > 0 {
                writeln!(out, "{path}: {count} defect(s)")?;
            }
            defects
                .iter()
                .take(BRIEF_LINES)
                .try_for_each(|defect| writeln!(out, "  {}", printable(&defect.message)))?;
            return match defects.len().saturating_sub(BRIEF_LINES) {
                0 => Ok(()),
                more => writeln!(out, "  ... {more} more"),
            };
        }
        defects
            .iter()
            .chain(warnings)
            .try_for_each(|finding| writeln!(out, "{}", self.show(finding)))?;
        for note in findings.notes.iter().filter(|_| !quiet) {
            writeln!(out, "{path}: {}", printable(&note.message))?;
        }
        let known = if known.is_empty() {
            String::new()
        } else {
            format!(", {} in the baseline", known.len())
        };
        writeln!(out, "{path}: {count} defect(s), {} warning(s){known}", findings.warnings.len())
    }
}

fn level(diagnostic: &Diagnostic) -> &'static str {
    if diagnostic.is_error() { "error" } else { "warning" }
}

/// A workflow command. Its escapes keep a user's text from ending it, or starting another.
fn annotation(diagnostic: &Diagnostic) -> String {
    let escape = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let mut properties = Vec::new();
    if let Some(location) = &diagnostic.location {
        properties.push(format!(
            "file={}",
            escape(&location.file).replace(':', "%3A").replace(',', "%2C")
        ));
        properties.extend(location.line.map(|line| format!("line={line}")));
        properties.extend(location.column.map(|column| format!("col={column}")));
    }
    properties.push(format!("title={}", diagnostic.class));
    let lines: Vec<_> = std::iter::once(&diagnostic.message)
        .chain(&diagnostic.remedy)
        .map(|line| escape(line))
        .collect();
    format!("::{} {}::{}", level(diagnostic), properties.join(","), lines.join("%0A"))
}
