use std::io::Write;
use std::path::PathBuf;

use serde::Serialize;
use serde_json::json;
use underfoot_core::api::Findings;

use super::Context;
use crate::failure::{Failure, Verdict};
use crate::{output, worlds};

/// Report every defect, with its place, cause and remedy
#[derive(clap::Args)]
pub(crate) struct Check {
    /// The worlds to check
    #[arg(value_name = "WORLD", required = true)]
    worlds: Vec<PathBuf>,
}

#[derive(Serialize)]
struct Checked {
    path: String,
    #[serde(flatten)]
    findings: Findings,
}

impl Check {
    pub(super) fn run(self, context: &Context) -> Result<Verdict, Failure> {
        let (mut files, mut verdict) = (Vec::new(), Verdict::Success);
        for world in &self.worlds {
            let findings = Findings::from(match worlds::open(world, &context.options) {
                Ok(opened) => opened.host.check(),
                Err(error) => {
                    verdict = Verdict::BadInput;
                    error.diagnostics().to_vec()
                }
            });
            verdict = verdict.max(Verdict::success_if(findings.defects.is_empty()));
            let checked = Checked { path: world.display().to_string(), findings };
            if !context.json {
                print(&checked)?;
            }
            files.push(checked);
        }
        if context.json {
            output::print_json(&json!({"files": files}))?;
        }
        Ok(verdict)
    }
}

fn print(Checked { path, findings }: &Checked) -> std::io::Result<()> {
    let mut out = output::stdout();
    for diagnostic in findings.defects.iter().chain(&findings.warnings) {
        writeln!(out, "{}\n", output::render(diagnostic))?;
    }
    let (defects, warnings) = (findings.defects.len(), findings.warnings.len());
    writeln!(out, "{path}: {defects} defect(s), {warnings} warning(s)")
}
