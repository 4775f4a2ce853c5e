use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use underfoot_core::api::{Access, CallError, Json, NoDetails, RouteAnswer, Status, to_json};
use underfoot_core::draw::{self, Canvas, Colour, Rect, View};
use underfoot_core::kind::{Kind, Options, Query, Source};
use underfoot_core::text::TextFile;
use underfoot_engine::{Engine, Files, kinds};

use super::context::Context;
use crate::failure::{Failure, Verdict};
use crate::input::place::{Place, PlaceOrName};
use crate::input::queries;
use crate::output::picture::PictureFile;
use crate::output::printable::printable;
use crate::output::terminal;

/// How many queries are read and answered before their answers are printed and freed.
const BATCH: usize = 4096;

/// The part of an answer that every world gives.
type Answer = RouteAnswer<f64, Place, NoDetails, String, String>;

/// Find a route, with its cost and ticks, or say why there is none
#[derive(clap::Args)]
pub(crate) struct Route {
    /// The world to route through
    world: PathBuf,
    /// The start, as x,y or x,y,z, or a name that the map gives
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    #[arg(required_unless_present = "queries")]
    from: Option<PlaceOrName>,
    /// The goal
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    #[arg(required_unless_present = "queries")]
    to: Option<PlaceOrName>,
    /// Who travels
    #[arg(long = "as", value_name = "PROFILE")]
    profile: Option<String>,
    /// Draw the route in this file
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Answer a file of queries on all cores: `FROM TO [PROFILE]` or a JSON object on each line
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to", "png"])]
    queries: Option<PathBuf>,
}

impl Route {
    pub(super) fn run(self, mut context: Context) -> Result<Verdict, Failure> {
        if let Some(profile) = &self.profile {
            context.options.add("as", profile);
        }
        let png = self.png.as_deref().map(PictureFile::create).transpose()?;
        let (kind, source) = kinds::identify(&Files::disk(), &self.world)?;
        let world = Opened { kind, engine: context.open_source(kind, &source)?, source };
        match (&self.queries, &self.from, &self.to) {
            (Some(file), ..) => answer_file(&world, file, &context),
            (None, Some(from), Some(to)) => {
                let from = from.resolve("from", &world.engine)?;
                answer_one(&world, &from, &to.resolve("to", &world.engine)?, png, context)
            }
            _ => Err(Failure::usage("give --from and --to, or --queries")),
        }
    }
}

struct Opened {
    kind: &'static dyn Kind,
    source: Source,
    engine: Engine,
}

fn answer_one(
    world: &Opened,
    from: &Place,
    to: &Place,
    png: Option<PictureFile>,
    context: Context,
) -> Result<Verdict, Failure> {
    let mut query = queries::between(from, to);
    let runs = world.engine.host().reader().access("step") == Ok(Access::Write);
    query.insert("timed".into(), runs.into());
    complete(&mut query, world, &context.options)?;
    let (answer, json) = ask(world, &query).map_err(flag_error)?;
    let whole: Value = parse(&json)?;
    if let Some(png) = png {
        let profile = query.get("profile").and_then(Value::as_str).map(str::to_owned);
        let start = Some(from.coordinates());
        let view = View { profile, from: start, options: context.options, ..View::default() };
        png.save(draw_route(world.engine.host().picture(), &view, from, to, &answer, &whole))?;
    }
    if context.json {
        terminal::print_json(&whole)?;
    } else {
        let mut out = terminal::stdout();
        writeln!(out, "{}", printable(summarise(&answer)))?;
        if let Some(path) = &answer.path {
            let places: Vec<_> = path.iter().map(ToString::to_string).collect();
            writeln!(out, "{}", places.join(" "))?;
        }
        let can_lift = world.kind.flags().iter().any(|flag| flag.name == "unlimited");
        if can_lift && answer.status == Status::Partial {
            terminal::note("help: --unlimited searches past the profile's limits");
        }
    }
    Ok(verdict(&answer))
}

fn answer_file(world: &Opened, path: &Path, context: &Context) -> Result<Verdict, Failure> {
    let file = TextFile::read(path)?;
    let (total, mut queries) = world
        .kind
        .read_queries(&file, &world.source, world.engine.host())
        .unwrap_or_else(|| queries::parse(&file))?;

    let (started, progress) = (Instant::now(), ProgressBar::new(total as u64));
    let (mut found, mut worst) = (0, Verdict::Success);
    for _ in 0..total.div_ceil(BATCH) {
        let mut batch: Vec<_> = queries.by_ref().take(BATCH).collect();
        batch.iter_mut().try_for_each(|query| complete(query, world, &context.options))?;
        let answer = |query| {
            let (verdict, line) = match ask(world, query) {
                Ok((answer, json)) if context.json => (verdict(&answer), json.get().to_owned()),
                Ok((answer, _)) => (verdict(&answer), summarise(&answer)),
                Err(error) if context.json => {
                    (Verdict::BadInput, json!({"error": error}).to_string())
                }
                Err(error) => (Verdict::BadInput, format!("error: {error}")),
            };
            progress.inc(1);
            (verdict, printable(line))
        };
        let (verdicts, lines): (Vec<_>, Vec<_>) = batch.par_iter().map(answer).unzip();
        progress.suspend(|| writeln!(terminal::stdout(), "{}", lines.join("\n")))?;
        found += verdicts.iter().filter(|&&verdict| verdict == Verdict::Success).count();
        worst = verdicts.into_iter().fold(worst, Verdict::max);
    }
    progress.finish_and_clear();
    let time = started.elapsed();
    terminal::note(format_args!("{found} of {total} routes found in {time:.1?}"));
    Ok(worst)
}

fn complete(query: &mut Query, world: &Opened, options: &Options) -> Result<(), Failure> {
    if let Some(profile) = options.get("as").filter(|_| !query.contains_key("id")) {
        query.entry("profile").or_insert_with(|| profile.into());
    }
    Ok(world.kind.complete_query(query, options)?)
}

/// The answer, and all of it as JSON.
fn ask(world: &Opened, query: &Query) -> Result<(Answer, Json), CallError> {
    let json = world.engine.host().read("route", &to_json(query)?)?;
    Ok((parse(&json)?, json))
}

fn parse<T: DeserializeOwned>(json: &Json) -> Result<T, CallError> {
    serde_json::from_str(json.get()).map_err(|error| CallError::new(CallError::INTERNAL, error))
}

/// A refusal names a parameter, where the user typed a flag.
fn flag_error(error: CallError) -> Failure {
    match error.field() {
        Some("profile") => Failure::usage(format!("--as: {}", error.problem())),
        Some(end @ ("from" | "to")) => Failure::usage(format!("--{end}: {}", error.problem())),
        _ => error.into(),
    }
}

fn verdict(answer: &Answer) -> Verdict {
    Verdict::success_if(answer.status == Status::Found)
}

/// An answer in one line.
fn summarise(answer: &Answer) -> String {
    let status = match answer.status {
        Status::Found => "found",
        Status::Partial => "partial",
        Status::Unreachable => "unreachable",
    };
    let cost = answer.cost.map(|cost| format!("cost {}", (cost * 1e3).round() / 1e3));
    let ticks = answer.ticks.map(|ticks| format!("{ticks} ticks"));
    let limit = answer.limit.as_ref().map(|limit| format!("stopped by {limit}"));
    let message = answer.message.clone();
    let facts: Vec<_> = [cost, ticks, message.or(limit)].into_iter().flatten().collect();
    format!("{status}: {}", facts.join(", "))
}

fn draw_route(
    world: &dyn draw::Draw,
    view: &View,
    from: &Place,
    to: &Place,
    answer: &Answer,
    whole: &Value,
) -> Canvas {
    let [start, goal] = [from, to].map(|place| world.project(&place.coordinates()));
    let shown = draw::project_path(world, whole).into_iter().chain(start).chain(goal);
    let area = Rect::around(shown).map_or_else(|| world.bounds(), Rect::framed);
    let mut canvas = Canvas::new(area, underfoot_engine::Picture::DEFAULT_SIZE.into());
    world.draw(view, &mut canvas);
    world.draw_route(whole, &mut canvas);
    if let Some(start) = start {
        canvas.marker(start, Colour::START, &format!("start {from}"));
    }
    if let Some(goal) = goal {
        canvas.marker(goal, Colour::GOAL, &format!("goal {to}"));
    }
    let traveller = view.profile.as_ref().map(|profile| format!(" as {profile}"));
    let traveller = traveller.unwrap_or_default();
    canvas.caption(format!("From {from} to {to}{traveller}. Route {}", summarise(answer)));
    canvas
}
