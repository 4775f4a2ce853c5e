//! History and snapshots, on a toy world that has a command of every effect.

use serde::{Deserialize, Serialize};

use super::testing::{Promise, Scenario};
use super::*;
use crate::{Diagnostic, Fingerprint, Outcome, World};

/// Timers that count down, under revision `RULES` of the rules.
#[derive(Clone, Default)]
struct Timers<const RULES: u32 = 1> {
    map: u8,
    pretended_bytes: usize,
    state: State,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct State {
    tick: u64,
    timers: Table<u64, u64>,
    note: u64,
}

#[derive(Serialize, Deserialize)]
enum Command {
    Set { id: u64, ticks: u64 },
    Block,
    Load { tick: u64 },
    Note(u64),
}

impl<const RULES: u32> World for Timers<RULES> {
    const KIND: &'static str = "timers";
    type Place = ();
    type Mover = ();
    type Path = ();
    type Reason = std::fmt::Error;
    /// Counts the ticks run.
    type Scratch = u64;

    fn route(&self, (): (), (): (), (): &(), _: &mut u64) -> Outcome<(), std::fmt::Error> {
        Outcome::Found(())
    }

    fn check(&self) -> Vec<Diagnostic> {
        Vec::new()
    }

    fn fingerprint(&self) -> Fingerprint {
        Fingerprint::default().with("map", &[self.map]).with("rules", &[])
    }
}

impl<const RULES: u32> Simulation for Timers<RULES> {
    const RULES: u32 = RULES;
    type Command = Command;
    type Reply = ();
    type Refusal = std::fmt::Error;
    type Event = u64;
    type Agent = (u64, u64);
    type Snapshot = State;

    fn apply(
        &mut self,
        command: &Command,
        ticks_run: &mut u64,
        events: &mut Vec<u64>,
    ) -> Result<(), Self::Refusal> {
        match *command {
            Command::Set { ticks: 0, .. } => return Err(std::fmt::Error),
            Command::Set { id, ticks } => drop(self.state.timers.insert(id, ticks)),
            Command::Block => self.step(ticks_run, events),
            Command::Load { tick } => (self.state.tick, self.state.timers) = (tick, Table::new()),
            Command::Note(note) => self.state.note = note,
        }
        Ok(())
    }

    fn step(&mut self, ticks_run: &mut u64, events: &mut Vec<u64>) {
        *ticks_run += 1;
        self.state.tick += 1;
        for (id, left) in self.state.timers.iter_mut() {
            events.extend((*left == 1).then_some(id));
            *left = left.saturating_sub(1);
        }
    }

    fn tick(&self) -> u64 {
        self.state.tick
    }

    fn hash(&self) -> StateHash {
        StateHash::of(&(self.state.tick, &self.state.timers, self.state.note))
    }

    fn agent(&self, id: u64) -> Option<(u64, u64)> {
        Some((id, *self.state.timers.get(id)?))
    }

    fn agents(&self) -> impl Iterator<Item = (u64, u64)> {
        self.state.timers.iter().map(|(id, left)| (id, *left))
    }

    fn population(&self) -> usize {
        self.state.timers.len()
    }

    fn state_bytes(&self) -> usize {
        self.pretended_bytes
    }

    fn save(&self) -> State {
        self.state.clone()
    }

    fn restore(&self, state: State) -> Result<Self, Self::Refusal> {
        Ok(Self { state, ..*self })
    }

    fn effect(command: &Command) -> Effect {
        match command {
            Command::Set { .. } => Effect::Edit,
            Command::Block => Effect::Tick,
            Command::Load { .. } => Effect::Restart,
            Command::Note(_) => Effect::Lasting,
        }
    }

    fn keep_lasting(&mut self, present: &Self) {
        self.state.note = present.state.note;
    }
}

struct Anything {
    /// Added to each promise, to prove that the suite can fail.
    lie: u64,
}

impl Scenario for Anything {
    type World = Timers;

    fn world(&self, _: &mut Random) -> Timers {
        Timers::default()
    }

    fn command(&self, _: &Timers, random: &mut Random) -> Command {
        match random.below(40) {
            0 => Command::Load { tick: random.below(100) },
            1..5 => Command::Note(random.bits()),
            5..15 => Command::Block,
            _ => Command::Set { id: random.below(9), ticks: random.below(9) },
        }
    }

    fn set_off(&self, world: &mut Timers, random: &mut Random) -> Option<Promise> {
        let ticks = random.below(9);
        world.apply(&Command::Set { id: 1, ticks }, &mut 0, &mut Vec::new()).ok()?;
        Some(Promise { id: 1, ticks: ticks + self.lie })
    }

    fn has_arrived(&self, _: &Timers, events: &[u64], id: u64) -> bool {
        events.contains(&id)
    }
}

crate::simulation_suite!(Anything { lie: 0 });

#[test]
#[should_panic(expected = "ticks")]
fn the_suite_catches_a_promise_that_is_one_tick_off() {
    testing::planned_ticks_equal_walked_ticks(&Anything { lie: 1 });
}

fn apply(timeline: &mut Timeline<Timers>, command: Command) {
    timeline.apply(command, &mut 0, &mut Vec::new()).unwrap();
}

/// A timeline whose every checkpoint is over the budget, and its hash before each block.
fn heavy_chain(blocks: u64) -> (Timeline<Timers>, Vec<StateHash>) {
    let mut timeline = Timeline::new(Timers { pretended_bytes: 1 << 29, ..Timers::default() });
    let hashes = (0..blocks).map(|block| {
        apply(&mut timeline, Command::Set { id: block % 7, ticks: block + 1 });
        let before = timeline.world().hash();
        apply(&mut timeline, Command::Block);
        before
    });
    let hashes = hashes.collect();
    (timeline, hashes)
}

#[test]
fn a_thousand_ticks_are_undone_whatever_the_budget_and_after_a_restore() {
    let (timeline, hashes) = heavy_chain(4321);
    assert!((2300..=3321).contains(&timeline.oldest_tick()), "{timeline:?}");
    let mut restored = Timeline::new(Timers::default());
    let continuity = restored.restore(&timeline.recent().save().unwrap(), OnChangedBase::Refuse);
    assert_eq!(continuity, Ok(Continuity::Exact));
    for mut timeline in [timeline, restored] {
        let mut ticks_run = 0;
        for expected in hashes.iter().rev().take(1000) {
            timeline.undo_tick(&mut ticks_run).unwrap();
            assert_eq!(timeline.world().hash(), *expected);
        }
        assert!(ticks_run < 20_000, "undoing 1,000 ticks replayed {ticks_run}");
    }
}

#[test]
fn a_short_rewind_replays_few_ticks_after_any_number_of_restores() {
    let mut stepped = Timeline::new(Timers::default());
    apply(&mut stepped, Command::Set { id: 1, ticks: 9000 });
    stepped.step(1500, &mut 0, drop);
    for original in [heavy_chain(1500).0, stepped] {
        let mut restored = original.clone();
        for _ in 0..2 {
            restored.restore(&restored.recent().save().unwrap(), OnChangedBase::Refuse).unwrap();
        }
        for back in [0, 1, 4, 5, 20, 64, 65, 200, 1000] {
            let (mut timeline, mut expected, mut ticks_run) =
                (restored.clone(), original.clone(), 0);
            timeline.rewind(1500 - back, &mut ticks_run).unwrap();
            assert!(ticks_run <= 30 * back.max(1), "going back {back} replayed {ticks_run}");
            for tick in [1500 - back, 500] {
                timeline.rewind(tick, &mut 0).unwrap();
                expected.rewind(tick, &mut 0).unwrap();
                assert_eq!(timeline.world().hash(), expected.world().hash(), "{back}, {tick}");
            }
        }
    }
}

#[test]
fn the_last_tick_is_undone_without_replaying_any() {
    let (mut timeline, mut ticks_run) = (heavy_chain(1500).0, 0);
    timeline.undo_tick(&mut ticks_run).unwrap();
    assert_eq!(ticks_run, 0);
}

#[test]
fn a_small_world_keeps_far_more_and_a_long_step_is_rewound_into() {
    let (mut timeline, mut ticks_run) = (Timeline::<Timers>::new(Timers::default()), 0);
    apply(&mut timeline, Command::Set { id: 1, ticks: 100_000 });
    timeline.step(50_000, &mut 0, drop);
    timeline.rewind(1234, &mut ticks_run).unwrap();
    assert_eq!(timeline.world().agents().collect::<Vec<_>>(), [(1, 100_000 - 1234)]);
    assert!(ticks_run <= 1000);
}

#[test]
fn a_rewind_out_of_reach_says_how_far_history_goes() {
    let mut timeline = Timeline::new(Timers::default());
    apply(&mut timeline, Command::Load { tick: 70 });
    timeline.step(5, &mut 0, drop);
    for tick in [69, 76] {
        let error = timeline.rewind(tick, &mut 0).unwrap_err();
        assert_eq!(error.to_string(), "history reaches from tick 70 to tick 75");
    }
}

#[test]
fn endless_edits_are_folded_and_still_undone_to() {
    let mut timeline = Timeline::new(Timers::default());
    (1..=50_000).for_each(|ticks| apply(&mut timeline, Command::Set { id: ticks % 3, ticks }));
    assert!(timeline.history.since(0).1.count() < 2500);
    let before = timeline.world().hash();
    timeline.step(1, &mut 0, drop);
    timeline.undo_tick(&mut 0).unwrap();
    assert_eq!(timeline.world().hash(), before);
}

#[test]
fn an_agent_over_the_limit_is_refused() {
    let mut timeline = Timeline::new(Timers::default());
    timeline.limits_mut().agents = 1;
    apply(&mut timeline, Command::Set { id: 1, ticks: 1 });
    let second = timeline.apply(Command::Set { id: 2, ticks: 1 }, &mut 0, &mut Vec::new());
    assert_eq!(second, Err(ApplyError::TooManyAgents { wanted: 2, limit: 1 }));
    assert_eq!(timeline.world().population(), 1);
}

fn restore<const RULES: u32>(
    map: u8,
    bytes: &[u8],
    on: OnChangedBase,
) -> Result<(Continuity, u64), SnapshotError> {
    let mut timeline = Timeline::new(Timers::<RULES> { map, ..Timers::default() });
    timeline.restore(bytes, on).map(|continuity| (continuity, timeline.oldest_tick()))
}

#[test]
fn a_snapshot_outlives_its_rules_and_its_map_but_its_history_does_not() {
    use OnChangedBase::{Adopt, Refuse};
    let (bytes, map) = (heavy_chain(3).0.save().unwrap(), || vec!["map".to_owned()]);
    assert_eq!(restore::<1>(0, &bytes, Refuse), Ok((Continuity::Exact, 0)));
    assert_eq!(restore::<2>(0, &bytes, Refuse), Ok((Continuity::RevisedRules, 3)));
    assert_eq!(restore::<0>(0, &bytes, Refuse), Err(SnapshotError::Newer("revision of the rules")));
    assert_eq!(restore::<1>(9, &bytes, Refuse), Err(SnapshotError::BaseChanged(map())));
    assert_eq!(restore::<1>(9, &bytes, Adopt), Ok((Continuity::Adopted(map()), 3)));
}

#[test]
fn a_recovery_can_rewind_into_a_past_of_other_rules_until_it_ends() {
    let mut timeline = Timeline::new(Timers::<2>::default());
    timeline.recover(&heavy_chain(9).0.save().unwrap(), OnChangedBase::Refuse).unwrap();
    timeline.rewind(5, &mut 0).unwrap();
    assert_eq!(timeline.world().population(), 5);
    timeline.end_recovery();
    assert_eq!(timeline.oldest_tick(), 5);
}

#[test]
fn any_flipped_bit_or_cut_is_found() {
    let bytes = heavy_chain(3).0.save().unwrap();
    for index in 0..bytes.len() {
        let mut flipped = bytes.clone();
        flipped[index] ^= 1;
        for damaged in [&flipped, &bytes[..index]] {
            let restored = restore::<1>(0, damaged, OnChangedBase::Adopt);
            assert!(matches!(restored, Err(SnapshotError::Damaged(_))), "byte {index}");
        }
    }
}

#[test]
fn a_past_whose_ticks_do_not_add_up_is_refused_though_its_digest_holds() {
    let mut timeline = Timeline::new(Timers::<1>::default());
    timeline.step(1, &mut 0, drop);
    let bytes = timeline.save().unwrap();
    let head = bytes[..bytes.len() - 32].strip_suffix(&[1]).expect("it ends with a count of steps");
    for count in [0, 1, 2, u64::MAX] {
        let content = [head, &rmp_serde::to_vec(&count).unwrap()].concat();
        let sealed = [&content[..], blake3::hash(&content).as_bytes()].concat();
        assert_eq!(restore::<1>(0, &sealed, OnChangedBase::Refuse).is_ok(), count == 1, "{count}");
    }
}

#[test]
fn a_state_saved_without_its_past_loads_within_the_limit_on_agents() {
    use super::snapshot::{LoadError, save_present};

    let (saved, _) = heavy_chain(5);
    let bytes = save_present(saved.world()).unwrap();
    let mut timeline = Timeline::new(Timers::<1>::default());
    assert_eq!(timeline.clone().restore(&bytes, OnChangedBase::Refuse), Ok(Continuity::Exact));
    for bytes in [bytes, saved.save().unwrap()] {
        assert_eq!(timeline.load_present(&bytes, OnChangedBase::Refuse), Ok(()));
        assert_eq!((timeline.world().hash(), timeline.oldest_tick()), (saved.world().hash(), 5));
    }

    let mut strict = Timeline::new(Timers::<1>::default());
    strict.limits_mut().agents = 0;
    let refusal = strict.load_present(&saved.save().unwrap(), OnChangedBase::Refuse);
    let wanted = saved.world().population();
    assert_eq!(refusal, Err(LoadError::TooManyAgents { wanted, limit: 0 }));
}
