//! Writes a repair into the text of a map, and leaves every other byte as it was.

use std::ops::Range;

use underfoot_core::LoadError;
use underfoot_core::text::TextFile;

use super::json::{Object, Value};
use super::{bodies, features};
use crate::model::coordinates::{Frame, WorldPoint};
use crate::model::feature::SAME_POINT;
use crate::repair::outcome::{Repair, Trim};

pub(super) fn rewrite(
    file: &TextFile,
    frame: &Frame,
    repair: &Repair,
) -> Result<String, LoadError> {
    let root = Value::root(file)?.object()?;
    let mut editor = Editor { frame, edits: Vec::new() };
    let mut first = 0;
    for (list, _) in bodies::LISTS {
        let Some(list) = root.get(list) else { continue };
        let entries = list.items()?;
        for step in repair.moves.iter().filter(|step| step.body >= first) {
            if let Some(entry) = entries.get(step.body - first) {
                editor.move_body(&entry.clone().object()?, step.to)?;
            }
        }
        editor
            .remove(&list, &entries, |index| repair.drops.binary_search(&(first + index)).is_ok());
        first += entries.len();
    }
    let roads = root.list("roads")?;
    for trim in &repair.trims {
        editor.trim(&roads[trim.road], trim)?;
    }
    Ok(editor.apply(file.text()))
}

struct Editor<'a> {
    frame: &'a Frame,
    /// Ranges that do not overlap, each with its new text.
    edits: Vec<(Range<usize>, String)>,
}

impl Editor<'_> {
    fn move_body(&mut self, entry: &Object, to: WorldPoint) -> Result<(), LoadError> {
        let mut is_bare = entry.value.is_empty();
        let changes = entry.position()?.into_iter().zip(self.frame.write(to));
        for (field, (_, new)) in
            ["x", "z"].into_iter().zip(changes).filter(|(_, (old, new))| old != new)
        {
            if let Some(value) = entry.written(field) {
                self.edits.push((value.span(), new.to_string()));
                continue;
            }
            // A new field goes last, spaced as the first one is.
            let (text, start) = (entry.value.text(), entry.value.span().start);
            let inside = &text[1..text.len() - 1];
            let indent = &inside[..inside.len() - inside.trim_start().len()];
            let comma = if std::mem::take(&mut is_bare) { "" } else { "," };
            let end = start + 1 + inside.trim_end().len();
            self.edits.push((end..end, format!("{comma}{indent}\"{field}\": {new}")));
        }
        Ok(())
    }

    /// Takes items out of a list, each with one comma and the space beside it.
    fn remove(&mut self, list: &Value, items: &[Value], is_removed: impl Fn(usize) -> bool) {
        let Some(last_kept) = (0..items.len()).rfind(|&index| !is_removed(index)) else {
            self.edits.extend(items.first().map(|_| (list.span(), "[]".to_owned())));
            return;
        };
        for index in (0..items.len()).filter(|&index| is_removed(index)) {
            let range = if index < last_kept {
                items[index].span().start..items[index + 1].span().start
            } else {
                items[index - 1].span().end..items[index].span().end
            };
            self.edits.push((range, String::new()));
        }
    }

    /// Moves the ends of a road. A waypoint that repeated an end goes on repeating it.
    fn trim(&mut self, road: &Object, trim: &Trim) -> Result<(), LoadError> {
        let (written, course) = (features::written_course(road)?, features::course(road)?);
        let ranks = self.ranks(&course);
        let (last, last_rank) = (written.len() - 1, ranks[written.len() - 1]);
        let [has_start, has_end] = ["start", "end"].map(|end| usize::from(road.get(end).is_some()));
        let mut is_removed = vec![false; written.len()];
        for (index, &rank) in ranks.iter().enumerate() {
            let (end, is_an_end) = if rank < trim.cut[0] {
                (trim.points[0], rank == 0 && index <= has_start)
            } else if last_rank - rank < trim.cut[1] {
                (trim.points[trim.points.len() - 1], rank == last_rank && last - index <= has_end)
            } else {
                continue;
            };
            if is_an_end {
                let authored = course.iter().find(|&&point| self.frame.read(point) == end);
                self.set_point(
                    &written[index],
                    authored.copied().unwrap_or(self.frame.write(end)),
                )?;
            }
            is_removed[index] = !is_an_end;
        }
        if let Some(list) = road.get("waypoints") {
            self.remove(&list, &list.items()?, |index| is_removed[has_start + index]);
        }
        Ok(())
    }

    /// For each authored point, its position among the points that are not repeats.
    fn ranks(&self, course: &[[f64; 2]]) -> Vec<usize> {
        let mut distinct = Vec::<WorldPoint>::new();
        let rank = |&point: &[f64; 2]| {
            let point = self.frame.read(point);
            if distinct.last().is_none_or(|last| last.distance(point) > SAME_POINT) {
                distinct.push(point);
            }
            distinct.len() - 1
        };
        course.iter().map(rank).collect()
    }

    fn set_point(&mut self, point: &Value, to: [f64; 2]) -> Result<(), LoadError> {
        for ((number, old), new) in point.items()?.iter().zip(point.pair()?).zip(to) {
            if old != new {
                self.edits.push((number.span(), new.to_string()));
            }
        }
        Ok(())
    }

    fn apply(mut self, text: &str) -> String {
        self.edits.sort_by_key(|(range, _)| range.start);
        let (mut result, mut done) = (String::with_capacity(text.len()), 0);
        for (range, replacement) in &self.edits {
            result.extend([&text[done..range.start], replacement]);
            done = range.end;
        }
        result + &text[done..]
    }
}
