use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::json;
use underfoot_core::api::Findings;
use underfoot_engine::{Files, kinds};

use super::context::Context;
use crate::failure::{Failure, Verdict};
use crate::input::baseline::{self, Baseline};
use crate::input::batch::{self, Attempt};
use crate::output::report::{Checked, Format};
use crate::output::terminal;

/// Report every defect, with its place, cause and remedy
#[derive(clap::Args)]
pub(crate) struct Check {
    /// The worlds [default: assets/maps/*.json, or else world.toml]
    #[arg(value_name = "WORLD")]
    pub(super) worlds: Vec<PathBuf>,
    /// How to print what is found [default: full; brief for repair]
    #[arg(long)]
    pub(super) format: Option<Format>,
    /// Print only each world's counts
    #[arg(long, short)]
    pub(super) quiet: bool,
    /// Fail only on defects that are not in this file, which an earlier `check --json` printed
    #[arg(long, value_name = "FILE")]
    pub(super) baseline: Option<PathBuf>,
}

impl Check {
    pub(super) fn run(self, context: &Context) -> Result<Verdict, Failure> {
        let format = self.format.unwrap_or(Format::Full);
        let baseline = self.baseline.as_deref().map(Baseline::read).transpose()?;
        let (mut files, mut total, mut verdict) = (Vec::new(), 0, Verdict::Success);
        let check = |world: &Path| {
            let (kind, source) = kinds::identify(&Files::disk(), world)?;
            kind.check(&source, &context.options)
        };
        let worlds = batch::named_or_default(self.worlds, &context.options)?;
        let mut has_results = false;
        batch::each(&worlds, check, |world, attempt| {
            let is_checked = matches!(attempt, Attempt::Done(_));
            has_results |= !matches!(attempt, Attempt::Failed(_));
            let (Attempt::Done(found) | Attempt::Skipped(found) | Attempt::Failed(found)) = attempt;
            let mut findings = Findings::from(found);
            let baseline = baseline.as_ref().filter(|_| is_checked);
            let known = baseline
                .map(|known| known.take_known(world, &mut findings.defects))
                .unwrap_or_default();
            if !findings.defects.is_empty() {
                verdict =
                    verdict.max(if is_checked { Verdict::Negative } else { Verdict::BadInput });
            }
            let checked = Checked { path: world.display().to_string(), findings, known };
            if context.json {
                files.push(checked);
            } else if is_checked || (format == Format::Full && !self.quiet) {
                total += checked.findings.defects.len();
                format.print(&checked, self.quiet)?;
            } else {
                format.print_notes(
                    checked.findings.defects.iter().chain(&checked.findings.warnings),
                )?;
            }
            Ok(())
        })?;
        if context.json {
            terminal::print_json(&json!({"version": baseline::VERSION, "files": files}))?;
        } else if format == Format::Brief && has_results {
            writeln!(terminal::stdout(), "total: {total} defect(s)")?;
        }
        Ok(verdict)
    }
}
