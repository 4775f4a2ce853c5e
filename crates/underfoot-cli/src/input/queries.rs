//! A file of route queries: one a line, as `FROM TO [PROFILE]` or as a JSON object of parameters.

use std::ops::Range;

use serde_json::json;
use underfoot_core::LoadError;
use underfoot_core::kind::{Queries, Query};
use underfoot_core::text::TextFile;

use super::place::Place;

/// Reading stops at this many bad lines.
const MAX_FAULTS: usize = 100;
const MAX_LINE_BYTES: usize = 1 << 20;

/// The queries, unless there are bad lines. Blank lines and `#` comments are skipped.
///
/// A query takes a hundred times the room of its line, so each is read once to be checked, and
/// again when it is wanted.
pub(crate) fn parse(file: &TextFile) -> Result<Queries<'_>, LoadError> {
    let bad = lines(file).filter_map(|(line, span)| Some((parse_line(line).err()?, span)));
    let faults = bad.map(|(cause, span)| file.error("query", span, cause));
    let mut faults: Vec<_> = faults.take(MAX_FAULTS + 1).collect();
    if let Some(last) = faults.get_mut(MAX_FAULTS) {
        last.message = format!("more than {MAX_FAULTS} lines are bad, so the rest were not read");
    }
    if !faults.is_empty() {
        return Err(faults.into());
    }
    let queries = lines(file).filter_map(|(line, _)| parse_line(line).ok());
    Ok((lines(file).count(), Box::new(queries)))
}

/// The lines that should hold a query, trimmed, each with its place.
fn lines(file: &TextFile) -> impl Iterator<Item = (&str, Range<usize>)> {
    let lines = file.text().split_inclusive(['\n', '\r']).scan(0, |end, line| {
        *end += line.len();
        Some((line.trim(), *end - line.len()..*end))
    });
    lines.filter(|(line, _)| {
        !line.is_empty() && (!line.starts_with('#') || spreadsheet_error(line).is_some())
    })
}

/// What a spreadsheet wrote for a first cell that it could not work out: `#N/A`, `#REF!`, `#NAME?`
/// and their like in other languages. Taken for a comment, it would shift every later answer.
fn spreadsheet_error(line: &str) -> Option<&str> {
    let cell = line.split([' ', '\t', ',', ';']).next()?;
    let word = cell.strip_prefix('#')?;
    let is_capitals = word.contains(char::is_uppercase) && !word.contains(char::is_lowercase);
    (is_capitals && (word.ends_with(['!', '?']) || word.contains('/') || word == "NV"))
        .then_some(cell)
}

fn parse_line(line: &str) -> Result<Query, String> {
    if line.len() > MAX_LINE_BYTES {
        return Err("the line is longer than the limit of 1 MiB".to_owned());
    }
    if let Some(cell) = spreadsheet_error(line) {
        return Err(format!(
            "`{cell:.80}` is a spreadsheet's error, not a place; a comment starts with `# `"
        ));
    }
    if line.starts_with('{') {
        return serde_json::from_str(line).map_err(|error| format!("not a JSON object: {error}"));
    }
    // A spreadsheet quotes each cell that has a comma, or parts its cells with semicolons.
    let cells: Vec<_> = line.split(['"', ';']).map(|cell| cell.trim().trim_matches(',')).collect();
    let line = cells.join(" ").split(',').map(str::trim).collect::<Vec<_>>().join(",");
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        [from, to] => Ok(between(&from.parse()?, &to.parse()?)),
        [from, to, profile] => {
            let mut query = between(&from.parse()?, &to.parse()?);
            query.insert("profile".into(), profile.into());
            Ok(query)
        }
        _ => Err("a query is `FROM TO [PROFILE]`, such as `0,0 12,-7`, or a JSON object".into()),
    }
}

pub(crate) fn between(from: &Place, to: &Place) -> Query {
    Query::from_iter([("from".into(), json!(from)), ("to".into(), json!(to))])
}
