//! Text for people and JSON for programs.

use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::Serialize;
use underfoot_core::Diagnostic;

use super::printable::{is_control_code, printable};

/// Standard output. It drops colour when it is no terminal, or `NO_COLOR` is set.
pub(crate) fn stdout() -> impl Write {
    Pipe::new(anstream::stdout().lock())
}

/// Standard error, likewise.
pub(crate) fn stderr() -> impl Write {
    Pipe::new(anstream::stderr())
}

/// Standard output for text that must pass byte for byte.
pub(crate) fn plain_stdout() -> Pipe<io::StdoutLock<'static>> {
    Pipe::new(io::stdout().lock())
}

/// Output that is dropped once its reader has left, so that the command still reaches its verdict.
pub(crate) struct Pipe<W> {
    inner: W,
    is_closed: bool,
}

impl<W> Pipe<W> {
    fn new(inner: W) -> Self {
        Self { inner, is_closed: false }
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.is_closed
    }

    fn while_open(&mut self, act: impl FnOnce(&mut W) -> io::Result<()>) -> io::Result<()> {
        if !self.is_closed {
            match act(&mut self.inner) {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.is_closed = true,
                outcome => return outcome,
            }
        }
        Ok(())
    }
}

impl<W: Write> Write for Pipe<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.while_open(|inner| inner.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.while_open(W::flush)
    }
}

pub(crate) fn print_json(value: &impl Serialize) -> io::Result<()> {
    writeln!(plain_stdout(), "{}", printable(serde_json::to_string(value)?))
}

/// Progress or a remark. It is not a result, so failing to write it fails nothing.
pub(crate) fn note(text: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{}", printable(text));
}

/// Standard error for a log, which writes each of its lines in one call.
pub(crate) struct Log;

impl Write for Log {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let text = printable(String::from_utf8_lossy(line).trim_end()) + "\n";
        io::stderr().write_all(text.as_bytes()).map(|()| line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stderr().flush()
    }
}

/// A diagnostic as a compiler would show it, in colour.
pub(crate) fn render(diagnostic: &Diagnostic) -> String {
    let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
    let title = level.primary_title(printable(&diagnostic.message)).id(diagnostic.class);
    let mut group = Group::with_title(title);
    if let Some(location) = &diagnostic.location {
        let quoted = location.line.zip(location.excerpt.as_ref());
        let quoted = quoted.filter(|(_, (text, _))| !text.contains(is_control_code));
        group = match quoted {
            // The snippet works out its own column, which is wrong once a long line has been cut.
            Some((line, (text, span)))
                if location.column == Some(text[..span.start].chars().count() + 1) =>
            {
                let snippet =
                    Snippet::source(text).path(printable(&location.file)).line_start(line);
                group.element(snippet.annotation(AnnotationKind::Primary.span(span.clone())))
            }
            _ => group.element(Origin::path(printable(location))),
        };
    }
    let remedy = diagnostic.remedy.iter().map(|remedy| Level::HELP.message(printable(remedy)));
    Renderer::styled().render(&[group.elements(remedy)])
}

/// Columns of text, each as wide as its widest cell.
pub(crate) fn write_table(
    out: &mut impl Write,
    headings: &[&str],
    rows: &[Vec<String>],
) -> io::Result<()> {
    let headings: Vec<_> = headings.iter().map(ToString::to_string).collect();
    let lines = || std::iter::once(&headings).chain(rows);
    let width = |column: usize| {
        lines().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max()
    };
    let widths: Vec<_> = (0..headings.len()).filter_map(width).collect();
    for row in lines().filter(|row| !row.is_empty()) {
        let cells = row.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}"));
        writeln!(out, "  {}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
    }
    Ok(())
}
