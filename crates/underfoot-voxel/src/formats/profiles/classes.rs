//! A mod's own class while its files are merged.

use std::ops::RangeInclusive;

use super::reader::{Fields, Reader};
use crate::formats::ron::Node;
use crate::profile::{Class, CustomClass, Movement};

/// A plain file must have them all.
pub(super) const FIELDS: [&str; 4] = ["id", "movement", "width", "height"];

#[derive(Default)]
pub(super) struct ClassDraft {
    movement: Option<Movement>,
    width: Option<u8>,
    height: Option<u8>,
}

impl ClassDraft {
    /// Merges one file's fields over the earlier ones.
    pub(super) fn merge<'a>(&mut self, reader: &mut Reader<'a>, fields: &Fields<'a>) {
        for &(field, node) in &fields.written {
            match field {
                "movement" => {
                    self.movement = reader
                        .variant(node, "movement", &["Walk", "Swim", "Fly"])
                        .map(|it| Movement::ALL[it]);
                }
                "width" => self.width = blocks(reader, node, field, &CustomClass::WIDTHS),
                "height" => self.height = blocks(reader, node, field, &CustomClass::HEIGHTS),
                _ => {}
            }
        }
    }

    /// `None` if a fault was reported.
    pub(super) fn finish(&self) -> Option<Class> {
        Class::custom(self.movement?, self.width?, self.height?)
    }
}

fn blocks(reader: &mut Reader, node: &Node, field: &str, valid: &RangeInclusive<u8>) -> Option<u8> {
    let blocks = reader.integer(node)?;
    if !valid.contains(&blocks) {
        let remedy =
            format!("write a whole number of blocks from {} to {}", valid.start(), valid.end());
        reader.fault("NAV003", &node.span, format!("`{field}` is {blocks}"), remedy);
    }
    Some(blocks)
}
