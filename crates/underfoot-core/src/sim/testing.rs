//! The tests that every running world must pass. Each panics with the seed that broke it.
//!
//! Outside the stable API. Implement [`Scenario`] in a test file, then call
//! [`simulation_suite!`](crate::simulation_suite).

use super::canonical::StateHash;
use super::random::Random;
use super::simulation::{Effect, Simulation};
use super::snapshot::OnChangedBase;
use super::timeline::Timeline;
use crate::world::World;

type Command<C> = <<C as Scenario>::World as Simulation>::Command;
type Event<C> = <<C as Scenario>::World as Simulation>::Event;
type Scratch<C> = <<C as Scenario>::World as World>::Scratch;

/// Random worlds of one kind, and things to do in them.
pub trait Scenario {
    /// The world under test.
    type World: Simulation;

    /// How many worlds each test tries.
    const SEEDS: u64 = 24;

    /// A small world.
    fn world(&self, random: &mut Random) -> Self::World;

    /// Any command. Most should be valid, and some must not be.
    fn command(&self, world: &Self::World, random: &mut Random) -> Command<Self>;

    /// Sends an agent off, undisturbed, in a world fresh from [`world`](Self::world). `None` if
    /// this try found no route.
    fn set_off(&self, world: &mut Self::World, random: &mut Random) -> Option<Promise>;

    /// Whether the agent is at its goal, given the events of the tick that has just ended.
    fn has_arrived(&self, world: &Self::World, events: &[Event<Self>], id: u64) -> bool;
}

/// The arrival that a timed route predicts.
#[derive(Clone, Copy, Debug)]
pub struct Promise {
    /// Who is under way.
    pub id: u64,
    /// After how many steps it arrives.
    pub ticks: u64,
}

/// Any one of some choices.
pub fn pick<T: Clone>(random: &mut Random, choices: &[T]) -> T {
    choices[random.below(choices.len() as u64) as usize].clone()
}

/// Makes a `#[test]` of each function in [`testing`](crate::sim::testing), for a scenario.
#[macro_export]
macro_rules! simulation_suite {
    ($scenario:expr) => {
        $crate::simulation_suite!($scenario =>
            planned_ticks_equal_walked_ticks,
            a_rewind_restores_the_hash,
            a_restored_snapshot_goes_on_identically,
            a_refused_command_changes_nothing,
            a_clone_is_untouched_by_what_follows
        );
    };
    ($scenario:expr => $($test:ident),*) => {$(
        #[test]
        fn $test() {
            $crate::sim::testing::$test(&$scenario);
        }
    )*};
}

/// An agent arrives in exactly the tick that its route promised.
pub fn planned_ticks_equal_walked_ticks<C: Scenario>(scenario: &C) {
    let mut walked = 0;
    for seed in 0..C::SEEDS * 4 {
        let mut random = Random::new(seed);
        let mut world = scenario.world(&mut random);
        let Some(Promise { id, ticks }) = scenario.set_off(&mut world, &mut random) else {
            continue;
        };
        let mut scratch = Scratch::<C>::default();
        for tick in 1..=ticks {
            let mut events = Vec::new();
            world.step(&mut scratch, &mut events);
            let arrived = scenario.has_arrived(&world, &events, id);
            assert_eq!(arrived, tick == ticks, "seed {seed}: after {tick} of {ticks} ticks");
        }
        walked += 1;
    }
    assert!(walked >= C::SEEDS, "only {walked} of {} tries found a route", C::SEEDS * 4);
}

/// A rewind gives the state as the tick ended, and undoing a tick gives the state before it.
pub fn a_rewind_restores_the_hash<C: Scenario>(scenario: &C) {
    for seed in 0..C::SEEDS {
        let mut run = Run::new(scenario, seed);
        for _ in 0..4 {
            run.play(30);
            run.go_back();
        }
    }
}

/// A restored world, with its cold caches, gives the same events and hashes, and rewinds alike.
pub fn a_restored_snapshot_goes_on_identically<C: Scenario>(scenario: &C) {
    for seed in 0..C::SEEDS {
        let mut run = Run::new(scenario, seed);
        run.play(40);
        let mut twin = Run::new(scenario, seed);
        let restored = (run.timeline.save())
            .and_then(|bytes| twin.timeline.restore(&bytes, OnChangedBase::Refuse));
        assert!(restored.is_ok(), "seed {seed}: {restored:?}");
        (twin.random, twin.pauses) = (run.random.clone(), run.pauses.clone());
        for _ in 0..20 {
            assert_eq!(run.play(1), twin.play(1), "seed {seed}: the events differ");
            assert_eq!(run.observe(), twin.observe(), "seed {seed}: the states differ");
        }
        twin.go_back();
    }
}

/// A refusal leaves the hash and the agents as they were, and raises no event.
pub fn a_refused_command_changes_nothing<C: Scenario>(scenario: &C) {
    let (mut accepted, mut refused) = (0, 0);
    for seed in 0..C::SEEDS {
        let mut run = Run::new(scenario, seed);
        for _ in 0..40 {
            run.play(1);
            let (mut world, mut events) = (run.timeline.world().clone(), Vec::new());
            let command = scenario.command(&world, &mut run.random);
            if world.apply(&command, &mut run.scratch, &mut events).is_ok() {
                accepted += 1;
            } else {
                refused += 1;
                assert_eq!(observe(&world), run.observe(), "seed {seed}: {}", json(&command));
                assert!(events.is_empty(), "seed {seed}: {}", json(&command));
            }
        }
    }
    assert!(accepted > 0 && refused > 0, "{accepted} commands were accepted, {refused} refused");
}

/// A clone shares nothing that a later command or tick changes.
pub fn a_clone_is_untouched_by_what_follows<C: Scenario>(scenario: &C) {
    for seed in 0..C::SEEDS {
        let (mut run, mut twin) = (Run::new(scenario, seed), Run::new(scenario, seed));
        run.play(20);
        twin.play(20);
        let mut clone = run.timeline.world().clone();
        run.play(20);
        for _ in 0..5 {
            assert_eq!(observe(&clone), twin.observe(), "seed {seed}");
            clone.step(&mut run.scratch, &mut Vec::new());
            twin.timeline.step(1, &mut twin.scratch, drop);
        }
    }
}

/// A timeline, beside a plain record of every state that it should be able to return to.
struct Run<'a, C: Scenario> {
    scenario: &'a C,
    seed: u64,
    random: Random,
    scratch: Scratch<C>,
    timeline: Timeline<C::World>,
    /// For each tick of history, the state as it ended and the state before the next one ran.
    pauses: Vec<[C::World; 2]>,
}

impl<'a, C: Scenario> Run<'a, C> {
    fn new(scenario: &'a C, seed: u64) -> Self {
        let mut random = Random::new(seed);
        let world = scenario.world(&mut random);
        let pauses = vec![[world.clone(), world.clone()]];
        let (scratch, timeline) = (Scratch::<C>::default(), Timeline::new(world));
        Self { scenario, seed, random, scratch, timeline, pauses }
    }

    fn observe(&self) -> (StateHash, String) {
        observe(self.timeline.world())
    }

    /// Makes some random calls, and returns their events.
    fn play(&mut self, calls: u32) -> String {
        let mut events = Vec::new();
        for _ in 0..calls {
            let before = self.timeline.world().tick();
            let effect = if self.random.one_in(3) {
                self.timeline.step(1, &mut self.scratch, |event| events.push(event));
                Effect::Tick
            } else {
                let command = self.scenario.command(self.timeline.world(), &mut self.random);
                let effect = C::World::effect(&command);
                let applied = self.timeline.apply(command, &mut self.scratch, &mut events);
                applied.map_or(Effect::Edit, |_| effect)
            };
            self.note(effect, before);
        }
        json(&events)
    }

    fn note(&mut self, effect: Effect, tick_before: u64) {
        let world = self.timeline.world();
        if effect == Effect::Restart {
            self.pauses.clear();
        } else {
            let expected = tick_before + u64::from(effect == Effect::Tick);
            assert_eq!(world.tick(), expected, "seed {}: the tick after {effect:?}", self.seed);
        }
        match self.pauses.last_mut() {
            Some([_, latest]) if effect != Effect::Tick => *latest = world.clone(),
            _ => self.pauses.push([world.clone(), world.clone()]),
        }
    }

    /// Undoes a few ticks, then rewinds to a random one.
    fn go_back(&mut self) {
        for _ in 0..self.random.below(4).min(self.pauses.len() as u64 - 1) {
            self.pauses.pop();
            let expected = self.pauses[self.pauses.len() - 1][1].clone();
            self.expect(expected, Timeline::undo_tick);
        }
        let kept = self.random.below(self.pauses.len() as u64) as usize;
        self.pauses.truncate(kept + 1);
        let ended = self.pauses[kept][0].clone();
        self.pauses[kept][1] = ended.clone();
        let tick = ended.tick();
        self.expect(ended, |timeline, scratch| timeline.rewind(tick, scratch));
    }

    fn expect(
        &mut self,
        mut expected: C::World,
        go: impl FnOnce(&mut Timeline<C::World>, &mut Scratch<C>) -> Result<(), super::RewindError>,
    ) {
        expected.keep_lasting(self.timeline.world());
        assert_eq!(go(&mut self.timeline, &mut self.scratch), Ok(()), "seed {}", self.seed);
        let tick = expected.tick();
        assert_eq!(self.observe(), observe(&expected), "seed {}: back at tick {tick}", self.seed);
    }
}

fn observe(world: &impl Simulation) -> (StateHash, String) {
    (world.hash(), json(&world.agents().collect::<Vec<_>>()))
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_else(|error| error.to_string())
}
