//! Wavefront OBJ. Only vertices, faces and their names matter here.

use underfoot_core::LoadError;
use underfoot_core::text::TextFile;
use underfoot_core::vector::Vector;

use super::faces::{MAX_CORNERS, triangulate};
use super::words::Source;
use crate::level::{Level, Triangle, check_count};

/// Whether some line of a file's head is a vertex.
pub(super) fn is_obj(head: &str) -> bool {
    lines(head).any(|line| {
        let mut words = line.split_ascii_whitespace();
        words.next() == Some("v")
            && words.take(3).filter(|it| it.replace(',', ".").parse::<f64>().is_ok()).count() == 3
    })
}

/// A line that ends in a backslash goes on in the next.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest?;
        let goes_on = |end: usize| {
            let line = text[..end].trim_end_matches([' ', '\t', '\r']);
            line.ends_with('\\')
                && matches!(text.trim_start().as_bytes(), [b'v' | b'f', b' ' | b'\t', ..])
        };
        let end = text.match_indices(['\n', '\r']).map(|(end, _)| end).find(|&end| !goes_on(end));
        rest = end.map(|end| &text[end + 1..]);
        Some(&text[..end.unwrap_or(text.len())])
    })
}

pub(super) fn read(file: &TextFile) -> Result<Level, LoadError> {
    let source = Source { file, class: "obj" };
    let (mut level, mut face, mut part) = (Level::default(), Vec::new(), None);
    // The material, the groups and the object that faces now belong to.
    let mut names: [Vec<&str>; 3] = Default::default();
    for line in lines(file.text()) {
        let line = line.split_once('#').map_or(line, |(code, _)| code).trim_end();
        let line = line.trim_start_matches(|it: char| it == '\\' || it.is_whitespace());
        let mut words = line.split_ascii_whitespace().filter(|&word| word != "\\");
        let Some(keyword) = words.next() else { continue };
        let rest = line[keyword.len()..].trim();
        match keyword {
            "v" => {
                let mut next = || {
                    source.coordinate(
                        words
                            .next()
                            .ok_or_else(|| source.error(line, "a vertex needs x, y and z"))?,
                    )
                };
                level.vertices.push(Vector::new(next()?, next()?, next()?));
            }
            "f" => {
                face.clear();
                for word in words {
                    face.push(vertex(source, word, level.vertices.len())?);
                }
                if face.len() > MAX_CORNERS {
                    return Err(
                        source.error(keyword, format!("a face has at most {MAX_CORNERS} corners"))
                    );
                }
                let part = *part.get_or_insert_with(|| {
                    level.part(names.iter().flatten().map(|&it| it.to_owned()).collect())
                });
                if face.len() >= 3 {
                    triangulate(&level.vertices, &face, |corners| {
                        level.triangles.push(Triangle::new(corners, part));
                    });
                }
            }
            "usemtl" => (names[0], part) = (vec![rest], None),
            // By the format each word is a group, but many exporters write one name with spaces.
            "g" => {
                let groups = words.filter(|&it| it != rest).take(16);
                (names[1], part) = ([rest].into_iter().chain(groups).collect(), None);
            }
            "o" => (names[2], part) = (vec![rest], None),
            _ => {}
        }
        check_count(level.vertices.len().max(level.triangles.len()))
            .map_err(|error| source.error(keyword, error.to_string()))?;
    }
    Ok(level)
}

/// A corner is `v`, `v/t`, `v//n` or `v/t/n`. A negative `v` counts back from the latest vertex.
fn vertex(source: Source<'_>, word: &str, count: usize) -> Result<u32, LoadError> {
    let word = word.split_once('/').map_or(word, |(vertex, _)| vertex);
    let number: i64 = source.parse(word.trim_end_matches('\\'), "the number of a vertex")?;
    let index = if number < 0 { count as i64 + number } else { number - 1 };
    if (0..count as i64).contains(&index) {
        return Ok(index as u32);
    }
    Err(source.error(
        word,
        format!("there is no vertex {number}: {count} come before this face, numbered from 1"),
    ))
}
