use std::fmt::Write as _;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use serde_json::{Value, json};
use similar::TextDiff;
use underfoot_core::LoadError;
use underfoot_core::api::Findings;
use underfoot_core::kind::{Entry, Mending, Options};
use underfoot_engine::{Files, kinds};

use super::Context;
use super::check::Check;
use crate::batch::{self, Attempt};
use crate::failure::{Failure, Verdict};
use crate::printable::{printable, printable_lines};
use crate::report::Format;
use crate::{output, replace};

/// Fix what can be fixed, in place, and say what holds the rest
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
            (Vec::new(), Mending::default(), Verdict::Success);
        // Every file is mended even if the report cannot be written.
        let mut printed = Ok(());
        let mend = |world: &Path| self.mend(world, &context.options);
        let worlds = batch::named_or_usual(self.common.worlds.clone(), &context.options)?;
        let mut has_results = false;
        batch::each(&worlds, mend, |world, attempt| {
            has_results |= !matches!(attempt, Attempt::Failed(_));
            match &attempt {
                Attempt::Done(mending) => add(&mut total, mending),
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
            output::print_json(&json!({"files": files}))?;
        } else if has_results {
            writeln!(self.report(), "total: {}", summary(&total))?;
        }
        Ok(verdict)
    }

    fn mend(&self, world: &Path, options: &Options) -> Result<Mending, LoadError> {
        let (kind, source) = kinds::identify(&Files::disk(), world)?;
        let Some(mending) = kind.repair(&source, options)? else {
            let Findings { defects: held, warnings } = kind.open(&source, options)?.check().into();
            return Ok(Mending {
                defects: held.len(),
                left: held.len(),
                held,
                warnings,
                ..Mending::default()
            });
        };
        if !self.dry_run && mending.after != mending.before {
            if matches!(source.entry, Entry::Demo(_)) {
                return Err(LoadError::in_file(
                    world,
                    "a built-in world cannot be written: add --dry-run",
                ));
            }
            replace::replace(&mending.path, &mending.before, &mending.after)?;
        }
        Ok(mending)
    }

    /// In a dry run the diff is the result, so the rest stays out of its way.
    fn report(&self) -> Box<dyn Write> {
        if self.dry_run { Box::new(output::stderr()) } else { Box::new(output::stdout()) }
    }

    fn print(&self, world: &Path, attempt: &Attempt<Mending>, format: Format) -> io::Result<()> {
        let mending = match attempt {
            Attempt::Done(mending) => mending,
            Attempt::Skipped(notes) | Attempt::Failed(notes) => return format.remark(notes),
        };
        format.remark(&mending.warnings)?;
        if self.dry_run {
            // `patch` needs every byte as it is.
            let diff = diff(mending);
            let shown = if io::stdout().is_terminal() { printable_lines(&diff) } else { diff };
            output::plain_stdout().write_all(shown.as_bytes())?;
        }
        let mut out = self.report();
        writeln!(out, "{}: {}", printable(world.display()), summary(mending))?;
        mending.held.iter().filter(|_| !self.common.quiet).try_for_each(|held| {
            match (format, &held.remedy) {
                (Format::Brief, Some(remedy)) => {
                    writeln!(out, "  {}; {}", printable(&held.message), printable(remedy))
                }
                _ => writeln!(out, "{}", format.show(held)),
            }
        })
    }

    fn record(&self, world: &Path, attempt: &Attempt<Mending>) -> Value {
        let path = world.display().to_string();
        let mending = match attempt {
            Attempt::Done(mending) => mending,
            Attempt::Skipped(notes) => return json!({"path": path, "warnings": notes}),
            Attempt::Failed(errors) => return json!({"path": path, "errors": errors}),
        };
        let Mending { defects, left, held, warnings, .. } = mending;
        let written = !self.dry_run && mending.after != mending.before;
        let mut record =
            json!({"path": path, "written": written, "defects": defects, "left": left});
        let changes = mending.changes.as_object().into_iter().flatten();
        changes.for_each(|(name, list)| record[name] = list.clone());
        (record["held"], record["warnings"]) = (json!(held), json!(warnings));
        if self.dry_run {
            record["diff"] = diff(mending).into();
        }
        record
    }
}

fn diff(mending: &Mending) -> String {
    let path = mending.path.display().to_string();
    TextDiff::from_lines(&mending.before, &mending.after)
        .unified_diff()
        .header(&path, &path)
        .to_string()
}

fn add(total: &mut Mending, mending: &Mending) {
    total.defects += mending.defects;
    total.left += mending.left;
    for &(count, what) in &mending.counts {
        match total.counts.iter_mut().find(|(_, known)| *known == what) {
            Some((sum, _)) => *sum += count,
            None => total.counts.push((count, what)),
        }
    }
}

fn summary(Mending { defects, left, counts, .. }: &Mending) -> String {
    counts.iter().fold(format!("{defects} defect(s) -> {left} left"), |mut line, (count, what)| {
        let _ = write!(line, ", {count} {what}");
        line
    })
}
