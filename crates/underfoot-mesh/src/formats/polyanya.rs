//! Ready-made navmeshes in versions 2 and 3 of Polyanya's `.mesh` format.

use std::str::SplitAsciiWhitespace;

use underfoot_core::LoadError;
use underfoot_core::text::TextFile;
use underfoot_core::vector::Vector;

use super::faces::{MAX_CORNERS, triangulate};
use super::words::Source;
use crate::level::{Level, MAX_TRIANGLES, Triangle};

pub(super) fn is_mesh(head: &str) -> bool {
    let mut words = head.split_ascii_whitespace();
    words.next() == Some("mesh")
        && words.next().is_some_and(|version| version.parse::<u32>().is_ok())
}

struct Reader<'a> {
    source: Source<'a>,
    words: SplitAsciiWhitespace<'a>,
}

impl<'a> Reader<'a> {
    fn word(&mut self) -> Result<&'a str, LoadError> {
        let text = self.source.file.text();
        self.words.next().ok_or_else(|| {
            self.source
                .error(&text[text.len()..], "the file ends before all that its counts promise")
        })
    }

    fn whole(&mut self, what: &str, least: i64, most: usize) -> Result<i64, LoadError> {
        let word = self.word()?;
        let number = word.parse().ok().filter(|number| (least..=most as i64).contains(number));
        number.ok_or_else(|| {
            self.source.error(word, format!("`{word:.40}` is not {what}, from {least} to {most}"))
        })
    }
}

pub(super) fn read(file: &TextFile) -> Result<Level, LoadError> {
    let source = Source { file, class: "mesh" };
    let mut reader = Reader { source, words: file.text().split_ascii_whitespace() };
    reader.word()?;
    let is_third = reader.whole("a known version", 2, 3)? == 3;
    let vertices = reader.whole("a count of vertices", 0, MAX_TRIANGLES)? as usize;
    let faces = reader.whole("a count of faces", 0, MAX_TRIANGLES)? as usize;
    let (mut level, mut fences, first) = (Level::default(), Vec::new(), i64::from(is_third));
    for _ in 0..vertices {
        let (x, z) = (source.coordinate(reader.word()?)?, source.coordinate(reader.word()?)?);
        level.vertices.push(Vector::new(x, 0.0, z));
        for _ in 0..if is_third { 0 } else { reader.whole("a count of faces", 0, MAX_TRIANGLES)? } {
            reader.whole("a face", -1, faces)?;
        }
    }
    let part = level.part(Vec::new());
    for _ in 0..faces {
        let is_open = !is_third || reader.whole("a flag", 0, 1)? == 1;
        let count = reader.whole("a count of corners", 3, MAX_CORNERS)? as usize;
        let last = (vertices + usize::from(is_third)).saturating_sub(1);
        let corner = |_| Ok((reader.whole("a vertex", first, last)? - first) as u32);
        let face = (0..count).map(corner).collect::<Result<Vec<_>, LoadError>>()?;
        if vertices == 0 {
            return Err(LoadError::in_file(file.path(), "it has faces, but no vertices"));
        }
        // Each neighbour lies across the edge that ends at the corner with the same index.
        for index in 0..count {
            let ends = [face[(index + count - 1) % count], face[index]];
            if reader.whole("a neighbouring face", -(faces as i64), faces)? < first && is_open {
                fences.push([ends[0].min(ends[1]), ends[0].max(ends[1])]);
            }
        }
        if is_open {
            triangulate(&level.vertices, &face, |corners| {
                level.triangles.push(Triangle::new(corners, part));
            });
        }
    }
    level.fences = Some(fences);
    Ok(level)
}
