use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use serde::Serialize;
use serde_json::json;
use underfoot_core::Clock;
use underfoot_core::kind::{self, Kind};
use underfoot_engine::kinds;

use super::context::Context;
use crate::failure::{Failure, Verdict};
use crate::flags;
use crate::output::picture::PictureFile;
use crate::output::printable::printable;
use crate::output::{file, terminal};

/// Plan in each built-in world, walk the plans, compare the two, and draw them
#[derive(clap::Args)]
pub(crate) struct Demo {
    /// Only this kind of world
    #[arg(value_parser = flags::kind_names())]
    kind: Option<String>,
    /// The folder for the pictures
    #[arg(long, value_name = "DIR", default_value = "underfoot-demo")]
    out: PathBuf,
}

#[derive(Serialize)]
struct Shown {
    kind: &'static str,
    #[serde(flatten)]
    demo: kind::Demo,
    pictures: Vec<String>,
}

impl Demo {
    pub(super) fn run(self, context: &Context) -> Result<Verdict, Failure> {
        let kinds = match &self.kind {
            Some(name) => vec![kinds::named(name, None)?],
            None => kinds::ALL.to_vec(),
        };
        file::create_folder(&self.out)?;
        let mut demos = Vec::new();
        for kind in kinds {
            let shown = self.show(kind)?;
            if !context.json {
                print(&shown)?;
            }
            demos.push(shown);
        }
        if context.json {
            terminal::print_json(&json!({"demos": demos}))?;
        }
        Ok(Verdict::success_if(demos.iter().all(|shown| shown.demo.mismatches == 0)))
    }

    fn show(&self, kind: &dyn Kind) -> Result<Shown, Failure> {
        let started = Instant::now();
        let mut demo = kind.demo(Clock(&|| started.elapsed()))?;
        let mut pictures = Vec::new();
        for (stem, canvas) in demo.pictures.drain(..) {
            let path = self.out.join(format!("{stem}.png"));
            PictureFile::create(&path)?.save(canvas)?;
            pictures.push(path.display().to_string());
        }
        Ok(Shown { kind: kind.name(), demo, pictures })
    }
}

fn print(Shown { kind, demo, pictures }: &Shown) -> io::Result<()> {
    let mut out = terminal::stdout();
    writeln!(out, "{kind}: {}", demo.title)?;
    terminal::write_table(&mut out, &demo.columns, &demo.rows)?;
    demo.notes.iter().try_for_each(|note| writeln!(out, "  {note}"))?;
    if demo.mismatches > 0 {
        writeln!(out, "  FAULT: {} result(s) were not as planned", demo.mismatches)?;
    }
    writeln!(out, "  drawn in {}\n", printable(pictures.join(", ")))
}
