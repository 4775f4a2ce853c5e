//! A `.scen` file as queries, unless it was made for another map.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Value, json};
use underfoot_core::api::to_json;
use underfoot_core::kind::{Entry, Queries, Query, Source};
use underfoot_core::text::TextFile;
use underfoot_core::{Host, LoadError};

use crate::cell::Cell;
use crate::formats::moving_ai::{self, Row, Scenario};

/// How many of the scenarios that name another file are routed, to see if they fit this map.
const SAMPLES: usize = 100;
/// The share by which a length may differ, since files round lengths and some take √2 as 1.414.
const TOLERANCE: f64 = 0.005;

/// The queries of a file, for an open world.
pub fn read<'a>(
    file: &'a TextFile,
    source: &Source,
    world: &dyn Host,
) -> Result<Queries<'a>, LoadError> {
    let rows = moving_ai::rows_of(file)?;
    let refuse = |row: &Row, evidence: String| {
        let message = format!("this scenario is for another map, `{:.80}`: {evidence}", row.map);
        Err(file.error("scenario", row.span.clone(), message).into())
    };
    let summary = ask(world, "getworld", &Query::new());
    let (width, height) = (&summary["width"], &summary["height"]);
    if let Some(row) = rows.iter().find(|row| *width != row.size[0] || *height != row.size[1]) {
        let [across, down] = row.size;
        return refuse(row, format!("that is {across} by {down}, and this {width} by {height}"));
    }
    // Many maps share a size, and any may have been renamed, so the lengths decide.
    let own = map_file(source);
    let foreign: Vec<_> = rows.iter().filter(|row| !names(row, own.as_deref())).collect();
    for row in foreign.iter().step_by(foreign.len().div_ceil(SAMPLES).max(1)) {
        let length = row.scenario.length;
        match ask(world, "route", &query(&row.scenario))["cost"].as_f64() {
            Some(cost) if (cost - length).abs() <= TOLERANCE * length => {}
            Some(cost) => {
                return refuse(row, format!("its route is {length} long, and {cost:.3} here"));
            }
            None => return refuse(row, "it has no route here".to_owned()),
        }
    }
    Ok((rows.len(), Box::new(rows.into_iter().map(|row| query(&row.scenario)))))
}

/// The file that holds the map, if one does.
fn map_file(source: &Source) -> Option<PathBuf> {
    #[derive(Deserialize)]
    struct Keys {
        map: Option<PathBuf>,
    }

    match &source.entry {
        Entry::Demo(_) => None,
        Entry::Manifest(manifest) => manifest.parse::<Keys>().ok()?.map,
        Entry::File { path, .. } | Entry::Folder(path) => Some(path.clone()),
    }
}

/// Whether a row names this file, in any folder.
fn names(row: &Row, map: Option<&Path>) -> bool {
    let named = row.map.rsplit(['/', '\\']).next().unwrap_or_default();
    map.and_then(Path::file_name).is_some_and(|own| own.eq_ignore_ascii_case(named))
}

fn query(scenario: &Scenario) -> Query {
    let place = |name: &str, Cell { x, z }| (name.to_owned(), json!([x, z]));
    Query::from_iter([place("from", scenario.from), place("to", scenario.to)])
}

/// A read's answer, or null if it is refused.
fn ask(world: &dyn Host, method: &str, params: &Query) -> Value {
    let answer = to_json(params).and_then(|params| world.read(method, &params));
    answer.ok().and_then(|answer| answer.get().parse().ok()).unwrap_or_default()
}
