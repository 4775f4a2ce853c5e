//! A small map with every class of defect: audited, repaired, read back and walked.

use underfoot_core::draw::{Canvas, Draw, View};
use underfoot_core::kind::Demo;
use underfoot_core::text::TextFile;
use underfoot_core::{Clock, Files, LoadError, World};
use underfoot_grid::{Grid, Mover, Route, Scratch};

use crate::check::defect::Defect;
use crate::draw::REPAIRED;
use crate::iron::{MapFile, Settings};
use crate::model::body::Role;
use crate::model::class::Class;
use crate::world::MapWorld;

const PICTURE_SIDE: usize = 1400;

pub(super) fn file() -> TextFile {
    TextFile::new("demo:map", include_str!("alder_ford.json"))
}

/// The same map with no defect, for a project to start from.
pub(super) fn repaired_text() -> String {
    let text = MapFile::read(&Files::disk(), file(), &Settings::default())
        .and_then(|file| file.repaired_text());
    text.expect("the tests repair the built-in map")
}

pub(super) fn run(clock: Clock<'_>) -> Result<Demo, LoadError> {
    let (settings, started) = (Settings::default(), clock.start());
    let authored = MapFile::read(&Files::disk(), file(), &settings)?;
    let (map, built) = (authored.map(), started.elapsed());
    let (defects, audited) = (map.defects(), started.elapsed());
    let (repair, repaired) = (map.repair(), started.elapsed());
    let reloaded = MapFile::parse("demo:map", &authored.repaired_text()?, &settings)?.into_map();
    let left = reloaded.defects();

    let row = |class: Class| {
        let count =
            |all: &[Defect]| all.iter().filter(|one| one.class == class).count().to_string();
        vec![class.name().to_owned(), count(&defects), count(&repair.left), count(&left)]
    };
    let routes = spawn_routes(&reloaded);
    let walked = routes.iter().flatten().filter(|route| walks(reloaded.walkable(), route)).count();
    let mut after = View::default();
    after.options.add(REPAIRED, "");
    let mut after = picture(map, &after);
    routes.iter().flatten().for_each(|route| after.route(&reloaded.plot_route(route)));
    Ok(Demo {
        title: format!(
            "a camp by a ford, with {} bodies, some of them misplaced",
            map.bodies().len()
        ),
        columns: vec!["class", "found", "planned to be left", "left in the repaired file"],
        rows: Class::ALL.map(row).into(),
        notes: vec![
            format!(
                "built the ground in {built:.1?}, audited in {:.1?}, and moved {} bodies and trimmed {} road(s) in {:.1?}",
                audited.saturating_sub(built),
                repair.moves.len(),
                repair.trims.len(),
                repaired.saturating_sub(audited),
            ),
            format!(
                "walked {walked} of {} routes between spawns, each of its planned length",
                routes.len()
            ),
        ],
        mismatches: left.len().abs_diff(repair.left.len()) + routes.len() - walked,
        pictures: vec![("map", picture(map, &View::default())), ("map-repaired", after)],
    })
}

/// The routes from the first spawn to each of the others.
fn spawn_routes(map: &MapWorld) -> Vec<Option<Route>> {
    let spawns: Vec<_> = map.bodies().iter().filter(|body| body.role() == Role::Spawn).collect();
    let mut scratch = Scratch::default();
    let goals = spawns.iter().skip(1);
    goals
        .map(|goal| {
            map.route(spawns[0].centre(), goal.centre(), &Mover::default(), &mut scratch).found()
        })
        .collect()
}

/// Whether each step of a route is allowed, and the steps add up to its length.
fn walks(grid: &Grid, route: &Route) -> bool {
    let steps: Option<f64> =
        route.cells().zip(route.cells().skip(1)).map(|(from, to)| grid.step_length(from, to)).sum();
    steps.is_some_and(|length| (length - route.length()).abs() < 1e-6)
}

fn picture(map: &MapWorld, view: &View) -> Canvas {
    let mut canvas = Canvas::new(map.bounds(), PICTURE_SIDE);
    map.draw(view, &mut canvas);
    canvas
}
