//! A file of route queries: one a line, as `FROM TO [PROFILE]` or as a JSON object of parameters.

use serde_json::json;
use underfoot_core::LoadError;
use underfoot_core::kind::Query;
use underfoot_core::text::TextFile;

use crate::place::Place;

/// Reads every query, or reports every bad line. Blank lines and `#` comments are skipped.
pub(crate) fn parse(file: &TextFile) -> Result<Vec<Query>, LoadError> {
    let (mut queries, mut faults, mut start) = (Vec::new(), Vec::new(), 0);
    for line in file.text().split_inclusive(['\n', '\r']) {
        let text = line.trim();
        if !text.is_empty() && !text.starts_with('#') {
            match parse_line(text) {
                Ok(query) => queries.push(query),
                Err(cause) => faults.push(file.error("query", start..start + line.len(), cause)),
            }
        }
        start += line.len();
    }
    if faults.is_empty() { Ok(queries) } else { Err(faults.into()) }
}

fn parse_line(line: &str) -> Result<Query, String> {
    if line.starts_with('{') {
        return serde_json::from_str(line).map_err(|error| format!("not a JSON object: {error}"));
    }
    let line = line.split(',').map(str::trim).collect::<Vec<_>>().join(",");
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
