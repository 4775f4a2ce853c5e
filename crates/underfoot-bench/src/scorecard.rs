//! Each figure that has a target, beside that target.

use std::time::Duration;
use std::{fmt, io};

use serde::{Deserialize, Serialize};

use crate::Table;

/// The environment variable that names a file for a benchmark to leave its scores in.
pub const SCORES_FILE: &str = "UNDERFOOT_SCORES";

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Target {
    AtLeast(f64),
    AtMost(f64),
}

#[derive(Debug, Serialize, Deserialize)]
struct Score {
    measure: String,
    figure: f64,
    target: Target,
}

/// Figures and their targets. It prints as a Markdown table.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Scorecard(Vec<Score>);

impl Scorecard {
    /// Notes a figure that should be high.
    pub fn at_least(&mut self, measure: impl Into<String>, figure: f64, target: f64) {
        self.0.push(Score { measure: measure.into(), figure, target: Target::AtLeast(target) });
    }

    /// Notes a figure that should be low.
    pub fn at_most(&mut self, measure: impl Into<String>, figure: f64, target: f64) {
        self.0.push(Score { measure: measure.into(), figure, target: Target::AtMost(target) });
    }

    /// Notes how many times faster than a peer Underfoot was.
    pub fn faster(&mut self, job: impl fmt::Display, peer: Duration, ours: Duration, target: f64) {
        self.at_least(format!("{job}: times faster"), peer.div_duration_f64(ours), target);
    }

    /// Adds another's scores, under the name of their area.
    pub fn include(&mut self, area: &str, other: Self) {
        let named = |score: Score| Score { measure: format!("{area}: {}", score.measure), ..score };
        self.0.extend(other.0.into_iter().map(named));
    }

    /// Prints it, or leaves it in the file that [`SCORES_FILE`] names.
    pub fn publish(&self) -> io::Result<()> {
        if let Some(path) = std::env::var_os(SCORES_FILE) {
            return std::fs::write(path, serde_json::to_vec(self)?);
        }
        if !self.0.is_empty() {
            println!("{self}");
        }
        Ok(())
    }
}

impl fmt::Display for Scorecard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = Table::new(&["measure", "figure", "target", ""]);
        for Score { measure, figure, target } in &self.0 {
            let (target, is_met) = match target {
                Target::AtLeast(least) => (format!("≥ {least}"), figure >= least),
                Target::AtMost(most) => (format!("≤ {most}"), figure <= most),
            };
            let decimals = usize::from(*figure < 100.0) + usize::from(*figure < 10.0);
            let verdict = if is_met { "met" } else { "**missed**" };
            table.row([
                measure.clone(),
                format!("{figure:.decimals$}"),
                target,
                verdict.to_owned(),
            ]);
        }
        table.fmt(f)
    }
}
