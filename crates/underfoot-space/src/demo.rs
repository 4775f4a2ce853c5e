//! The same voyages under both sets of rules.

use underfoot_core::AgentError::UnknownAgent;
use underfoot_core::draw::{Canvas, Colour, Draw, Point, Style, View};
use underfoot_core::kind::Demo;
use underfoot_core::{Clock, LoadError, Outcome, Simulation};

use crate::geometry::{Position, Sector};
use crate::perimeter::Rules;
use crate::refusal::Refusal;
use crate::settings::Settings;
use crate::ship::Spawn;
use crate::sim::{Event, EventKind};
use crate::world::{Scratch, SpaceWorld};

const RADIUS: i32 = 10;
const CRUISE: f64 = 10_000.0;
const TICKS: usize = 110;
const PICTURE_SIDE: usize = 1000;

/// Each set of rules, with its name, and the colour and width of its tracks.
const SIDES: [(Rules, &str, Colour, f64); 2] = [
    (Rules::Next, "next", Colour::ROUTE, 6.0),
    (Rules::Classic, "classic", Colour::rgb(0x5c_c8_ff), 2.5),
];

pub(crate) fn settings(rules: Rules) -> Settings {
    Settings { univmax: RADIUS as u16, rules, ..Settings::default() }
}

struct Trial {
    name: &'static str,
    spawn: Spawn,
    to: Option<Sector>,
}

fn trials() -> [Trial; 5] {
    let at = |x, y| Spawn::at(Position::new(x, y));
    let trial = |name, spawn, to| Trial { name, spawn, to };
    [
        trial("across the middle", at(-6.5, 3.5), Some(Sector::new(4, -2))),
        trial("to the last sector", at(3.5, 4.5), Some(Sector::new(RADIUS, 2))),
        trial("into a corner", at(-6.3, -6.3).flying(315.0, 8000.0), None),
        trial("fast into the edge", at(-0.5, 6.5).flying(230.0, 40_000.0), None),
        trial(
            "an NPC into the edge",
            Spawn { npc: true, ..at(5.5, -7.5).flying(30.0, 5000.0) },
            None,
        ),
    ]
}

/// One trial, flown under one set of rules.
struct FlightLog {
    /// What the plan said, if there was one: the ticks, unless the sector is unreachable.
    planned: Option<Outcome<u64, ()>>,
    track: Vec<Position>,
    events: Vec<Event>,
    damage: f64,
}

impl FlightLog {
    fn fly(trial: &Trial, rules: Rules) -> Result<Self, LoadError> {
        let mut galaxy = SpaceWorld::new(settings(rules))?;
        galaxy.spawn(1, &trial.spawn)?;
        let mut ship = galaxy.agent(1).ok_or(Refusal::Agent(UnknownAgent(1)))?;
        let plan = trial.to.map(|to| galaxy.goto(1, to, CRUISE)).transpose()?;
        let planned = plan.map(|plan| {
            plan.found().map_or(Outcome::Unreachable(()), |flight| Outcome::Found(flight.ticks))
        });
        let (mut track, mut events) = (vec![ship.position], Vec::new());
        for _ in 0..TICKS {
            galaxy.step(&mut Scratch::default(), &mut events);
            ship = galaxy.agent(1).ok_or(Refusal::Agent(UnknownAgent(1)))?;
            track.push(ship.position);
        }
        Ok(Self { planned, track, events, damage: ship.damage })
    }

    fn ticks_of(&self, kind: EventKind) -> impl Iterator<Item = u64> {
        self.events.iter().filter(move |event| event.kind == kind).map(|event| event.tick)
    }

    fn is_as_planned(&self) -> bool {
        self.planned.clone().and_then(Outcome::found) == self.ticks_of(EventKind::Arrived).next()
    }

    fn cells(&self) -> [String; 5] {
        let or_dash = |ticks: Option<u64>| ticks.map_or("-".to_owned(), |ticks| ticks.to_string());
        let planned = match self.planned.clone() {
            Some(Outcome::Unreachable(())) => "unreachable".to_owned(),
            planned => or_dash(planned.and_then(Outcome::found)),
        };
        [
            planned,
            or_dash(self.ticks_of(EventKind::Arrived).next()),
            self.ticks_of(EventKind::Impact).count().to_string(),
            self.damage.to_string(),
            self.track[TICKS].sector().to_string(),
        ]
    }
}

pub(crate) fn run(clock: Clock<'_>) -> Result<Demo, LoadError> {
    let backdrop = SpaceWorld::new(settings(Rules::Classic))?;
    let mut canvas = Canvas::new(backdrop.bounds(), PICTURE_SIDE);
    backdrop.draw(&View::default(), &mut canvas);
    let mut demo = Demo {
        title: format!("the same ships under both sets of rules, in a galaxy of radius {RADIUS}"),
        columns: vec![
            "ship",
            "rules",
            "planned ticks",
            "arrived at",
            "impacts",
            "damage",
            "ends in",
        ],
        ..Demo::default()
    };
    for trial in trials() {
        let started = clock.start();
        let logs = [FlightLog::fly(&trial, SIDES[0].0)?, FlightLog::fly(&trial, SIDES[1].0)?];
        let took = started.elapsed();
        for (log, (_, rules, colour, width)) in logs.iter().zip(SIDES) {
            let names = [trial.name, rules].map(str::to_owned);
            demo.rows.push(names.into_iter().chain(log.cells()).collect());
            demo.mismatches += usize::from(!log.is_as_planned());
            let track: Vec<Point> = log.track.iter().copied().map(Point::from).collect();
            canvas.line(&track, colour, width);
            canvas.dot(track[TICKS], 3.0 + width, Style::fill(colour).outlined(Colour::PAPER, 1.5));
            canvas.legend(colour, rules);
        }
        canvas.marker(logs[0].track[0].into(), Colour::START, trial.name);
        let parting =
            logs[0].track.iter().zip(&logs[1].track).position(|(one, other)| one != other);
        let parting = parting
            .map_or("the rules agree".to_owned(), |tick| format!("the rules part in tick {tick}"));
        demo.notes.push(format!("{}: {parting} (planned and flown in {took:.0?})", trial.name));
    }
    canvas.caption("The edge is the classic one: under next, the pink row and column are inside.");
    canvas.caption(format!("Each track ends in a disc, after {TICKS} ticks."));
    demo.pictures.push(("space", canvas));
    Ok(demo)
}
