use std::fmt::Write as _;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use serde_json::{Value, json};
use similar::TextDiff;
use underfoot_core::LoadError;
use underfoot_core::api::Findings;
use underfoot_core::kind::{Entry, Options, RepairPlan};
use underfoot_engine::{Files, kinds};

use super::check::Check;
use super::context::Context;
use crate::failure::{Failure, Verdict};
use crate::input::batch::{self, Attempt};
use crate::output::printable::{printable, printable_lines};
use crate::output::report::Format;
use crate::output::{replace, terminal};

/// Fix what can be fixed, in place, and say why the rest cannot be
#[derive(clap::Args)]
pub(crate) struct Repair {
    #[command(flatten)]
    common: Check,
    /// Change nothing, and report the defects as `check` does
    #[arg(long)]
    check: bool,
    /// Change nothing, and print the diff
    #[arg(long, conflicts_with = "check")]
    dry_run: bool,
}

impl Repair {
    pub(super) fn run(self, context: &Context) -> Result<Verdict, Failure> {
        let format = self.common.format.unwrap_or(Format::Brief);
        if self.check {
            return Check { format: Some(format), ..self.common }.run(context);
        }
        if self.common.baseline.is_some() {
            return Err(Failure::usage(
                "--baseline goes with --check: a repair mends old defects too",
            ));
        }
        let (mut files, mut total, mut verdict) =
            (Vec::new(), RepairPlan::default(), Verdict::Success);
        // Every file is repaired even if the report cannot be written.
        let mut printed = Ok(());
        let repair = |world: &Path| self.repair(world, &context.options);
        let worlds = batch::named_or_default(self.common.worlds.clone(), &context.options)?;
        let mut has_results = false;
        batch::each(&worlds, repair, |world, attempt| {
            has_results |= !matches!(attempt, Attempt::Failed(_));
            match &attempt {
                Attempt::Done(plan) => add(&mut total, plan),
                Attempt::Skipped(_) => {}
                Attempt::Failed(_) => verdict = Verdict::BadInput,
            }
            if context.json {
                files.push(self.record(world, &attempt));
            } else if printed.is_ok() {
                printed = self.print(world, &attempt, format);
            }
            Ok(())
        })?;
        printed?;
        if context.json {
            terminal::print_json(&json!({"files": files}))?;
        } else if has_results {
            writeln!(self.report(), "total: {}", summary(&total))?;
        }
        Ok(verdict)
    }

    fn repair(&self, world: &Path, options: &Options) -> Result<RepairPlan, LoadError> {
        let (kind, source) = kinds::identify(&Files::disk(), world)?;
        let Some(plan) = kind.repair(&source, options)? else {
            let Findings { defects: held, warnings, .. } =
                kind.open(&source, options)?.check().into();
            return Ok(RepairPlan {
                defects: held.len(),
                left: held.len(),
                held,
                warnings,
                ..RepairPlan::default()
            });
        };
        if !self.dry_run && plan.after != plan.before {
            if matches!(source.entry, Entry::Demo(_)) {
                return Err(LoadError::in_file(
                    world,
                    "a built-in world cannot be written: add --dry-run",
                ));
            }
            replace::replace(&plan.path, &plan.before, &plan.after)?;
        }
        Ok(plan)
    }

    /// In a dry run the diff is the result, so the rest stays out of its way.
    fn report(&self) -> Box<dyn Write> {
        if self.dry_run { Box::new(terminal::stderr()) } else { Box::new(terminal::stdout()) }
    }

    fn print(&self, world: &Path, attempt: &Attempt<RepairPlan>, format: Format) -> io::Result<()> {
        let plan = match attempt {
            Attempt::Done(plan) => plan,
            Attempt::Skipped(notes) | Attempt::Failed(notes) => return format.print_notes(notes),
        };
        format.print_notes(&plan.warnings)?;
        if self.dry_run {
            // `patch` needs every byte as it is.
            let diff = diff(plan);
            let shown = if io::stdout().is_terminal() { printable_lines(&diff) } else { diff };
            terminal::plain_stdout().write_all(shown.as_bytes())?;
        }
        let mut out = self.report();
        writeln!(out, "{}: {}", printable(world.display()), summary(plan))?;
        plan.held.iter().filter(|_| !self.common.quiet).try_for_each(|held| {
            match (format, &held.remedy) {
                (Format::Brief, Some(remedy)) => {
                    writeln!(out, "  {}; {}", printable(&held.message), printable(remedy))
                }
                _ => writeln!(out, "{}", format.show(held)),
            }
        })
    }

    fn record(&self, world: &Path, attempt: &Attempt<RepairPlan>) -> Value {
        let path = world.display().to_string();
        let plan = match attempt {
            Attempt::Done(plan) => plan,
            Attempt::Skipped(notes) => return json!({"path": path, "warnings": notes}),
            Attempt::Failed(errors) => return json!({"path": path, "errors": errors}),
        };
        let RepairPlan { defects, left, held, warnings, .. } = plan;
        let written = !self.dry_run && plan.after != plan.before;
        let mut record =
            json!({"path": path, "written": written, "defects": defects, "left": left});
        let changes = plan.changes.as_object().into_iter().flatten();
        changes.for_each(|(name, list)| record[name] = list.clone());
        (record["held"], record["warnings"]) = (json!(held), json!(warnings));
        if self.dry_run {
            record["diff"] = diff(plan).into();
        }
        record
    }
}

fn diff(plan: &RepairPlan) -> String {
    let path = plan.path.display().to_string();
    TextDiff::from_lines(&plan.before, &plan.after).unified_diff().header(&path, &path).to_string()
}

fn add(total: &mut RepairPlan, plan: &RepairPlan) {
    total.defects += plan.defects;
    total.left += plan.left;
    for &(count, what) in &plan.counts {
        match total.counts.iter_mut().find(|(_, known)| *known == what) {
            Some((sum, _)) => *sum += count,
            None => total.counts.push((count, what)),
        }
    }
}

fn summary(RepairPlan { defects, left, counts, .. }: &RepairPlan) -> String {
    counts.iter().fold(format!("{defects} defect(s) -> {left} left"), |mut line, (count, what)| {
        let _ = write!(line, ", {count} {what}");
        line
    })
}
