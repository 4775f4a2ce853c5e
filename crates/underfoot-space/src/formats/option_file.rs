//! `MBMGEMSG.MSG`, the option file of Galactic Empire.
//!
//! An option starts a line with its name, and its value is the last word in the braces that follow:
//! `UNIVMAX {How far does it reach? 300} N 10 32000`.

use std::ops::Range;
use std::path::{Path, PathBuf};

use underfoot_core::kind::{Entry, Source};
use underfoot_core::text::{self, TextFile};
use underfoot_core::{Files, LoadError};

use super::validator::{ODDS, Validator, edge};
use crate::perimeter::Perimeter;
use crate::settings::Settings;

const FILE_NAME: &str = "MBMGEMSG.MSG";
const OPTIONS: [&str; 5] = ["UNIVMAX", "UNIVWRAP", "PLODDS", "WORMODDS", "MAXPLSE"];

pub(crate) fn recognises(source: &Source) -> bool {
    match &source.entry {
        Entry::File { head, .. } => {
            let head = text::decode(head);
            OPTIONS.iter().any(|name| openings(&head, name).next().is_some())
        }
        Entry::Folder(folder) => source.files.is_file(&path_in(&source.files, folder)),
        Entry::Demo(_) | Entry::Manifest(_) => false,
    }
}

/// The option file of a game's folder, in whatever letter case it was copied from DOS.
pub(super) fn path_in(files: &Files, folder: &Path) -> PathBuf {
    let is_it =
        |path: &PathBuf| path.file_name().is_some_and(|it| it.eq_ignore_ascii_case(FILE_NAME));
    let found = files.list(folder).unwrap_or_default().into_iter().find(is_it);
    found.unwrap_or_else(|| folder.join(FILE_NAME))
}

pub(super) fn read(files: &Files, path: &Path) -> Result<Settings, LoadError> {
    // Its messages may be in a DOS code page. The options are ASCII, so nothing of use is lost.
    let bytes = files.read_bytes(path, text::MAX_TEXT_BYTES)?;
    parse(&TextFile::new(path, text::decode(&bytes)))
}

fn parse(file: &TextFile) -> Result<Settings, LoadError> {
    if openings(file.text(), "UNIVMAX").next().is_none() {
        return Err(LoadError::in_file(file.path(), "no line sets the option UNIVMAX"));
    }
    let (mut validator, mut settings) = (Validator::new(file), Settings::default());
    let [radius, wrap, planets, wormholes, bodies] =
        OPTIONS.map(|name| value(&mut validator, name));
    let number = |span: Option<Range<usize>>| {
        span.map(|span| (file.text()[span.clone()].parse().ok(), span))
    };
    validator.set(&mut settings.univmax, "UNIVMAX", number(radius), Perimeter::RADII);
    validator.set(&mut settings.planet_odds, "PLODDS", number(planets), ODDS);
    validator.set(&mut settings.wormhole_odds, "WORMODDS", number(wormholes), ODDS);
    validator.set(&mut settings.max_bodies, "MAXPLSE", number(bodies), Settings::BODY_COUNTS);
    if let Some(span) = wrap {
        match file.text()[span.clone()].to_ascii_uppercase().as_str() {
            answer @ ("YES" | "NO") => settings.edge = edge(answer == "YES"),
            _ => validator.refuse(span, "UNIVWRAP must be YES or NO".to_owned()),
        }
    }
    validator.finish(settings)
}

/// Where the text after the opening brace starts, for each line that sets an option.
fn openings<'a>(text: &'a str, name: &'a str) -> impl Iterator<Item = usize> + 'a {
    text.match_indices(name).filter_map(move |(start, _)| {
        let starts_line = start == 0 || text[..start].ends_with(['\n', '\r']);
        let inside = text[start + name.len()..].trim_start().strip_prefix('{')?;
        starts_line.then(|| text.len() - inside.len())
    })
}

/// Where an option's value is written, if it is.
fn value(validator: &mut Validator<'_>, name: &str) -> Option<Range<usize>> {
    let text = validator.file.text();
    let mut found = openings(text, name);
    let start = found.next()?;
    if let Some(again) = found.next() {
        validator.refuse(again - 1..again, format!("{name} is set a second time"));
    }
    let closing = text[start..].find(['{', '}']).filter(|at| text[start + at..].starts_with('}'));
    let Some(length) = closing else {
        validator.refuse(start - 1..start, format!("the braces of {name} are not closed"));
        return None;
    };
    let inside = text[start..start + length].trim_end();
    let prompt = inside.trim_end_matches(|letter: char| !letter.is_whitespace());
    Some(start + prompt.len()..start + inside.len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Edge;

    fn read(text: &str) -> Result<Settings, String> {
        parse(&TextFile::new("a.msg", text)).map_err(|error| error.to_string())
    }

    #[test]
    fn the_last_word_in_the_braces_is_the_value_and_prose_is_passed_over() {
        let settings = read(
            "UNIVMAX is 12 on small boards.\r\nSee PLODDS {1}\r\nUNIVMAX {From 10 up: 45 } N 10 32000\r\n\
             UNIVWRAP {Wrap?\r\n yes} B\r\nMAXPLSE{7}",
        );
        let expected =
            Settings { univmax: 45, edge: Edge::Wraps, max_bodies: 7, ..Settings::default() };
        assert_eq!(settings, Ok(expected));
    }

    #[test]
    fn faults_are_placed() {
        let faults = [
            ("UNIVMAX {Radius: 3OO}", "a.msg:1:18: UNIVMAX must be a whole number from 1 to 32000"),
            ("UNIVMAX {Radius: 3\nPLODDS {4}", "a.msg:1:9: the braces of UNIVMAX are not closed"),
            ("UNIVMAX {3}\nUNIVMAX {4}", "a.msg:2:9: UNIVMAX is set a second time"),
            ("UNIVMAX {3}\nUNIVWRAP {maybe}", "a.msg:2:11: UNIVWRAP must be YES or NO"),
            ("PLODDS {4}", "a.msg: no line sets the option UNIVMAX"),
        ];
        for (text, fault) in faults {
            assert_eq!(read(text).unwrap_err(), fault);
        }
    }
}
