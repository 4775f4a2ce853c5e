//! What an agent will do under the order that it has, for a viewer to show.

use serde::Serialize;
use serde_json::Value;

use crate::api::Running;
use crate::interrupt::Interrupt;

/// With more agents than this, a trip is foreseen without the others.
const MAX_AGENTS: usize = 100;
/// A trip is foreseen for so many ticks at most, and for fewer among many agents.
const MAX_TICKS: usize = 20_000;
const MAX_AGENT_TICKS: usize = 400_000;

/// An agent's goal, and its way there.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Trip {
    /// The place that it was sent to, if its order names one.
    pub goal: Option<Vec<f64>>,
    /// The positions that it will pass, in unbroken runs. It leaps from one run to the next.
    pub legs: Vec<Vec<Vec<f64>>>,
    /// How it ends.
    #[serde(flatten)]
    pub outlook: Outlook,
    /// Whether other agents may still delay it.
    pub ignores_others: bool,
}

/// How a [`Trip`] ends.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(tag = "outlook", rename_all = "snake_case")]
pub enum Outlook {
    /// The agent has no order to go anywhere.
    #[default]
    NoOrder,
    /// It will arrive.
    Arrives {
        /// In which tick.
        tick: u64,
    },
    /// It will give up.
    Fails {
        /// In which tick.
        tick: u64,
    },
    /// It has given up.
    Failed {
        /// Why, in words.
        reason: String,
    },
    /// It keeps its order, but is not seen to arrive.
    Open,
    /// The world does not tell what its agents will do.
    Untold,
}

impl Trip {
    /// Foresees the trip of an agent that has an order, by running a copy of the world.
    ///
    /// `leave_alone` removes the agents that the order does not name. `position` gives the agent's.
    pub fn foresee<W: Running>(
        world: &W,
        id: u64,
        interrupt: &Interrupt,
        leave_alone: impl FnOnce(&mut W),
        position: impl Fn(&W) -> Option<Vec<f64>>,
    ) -> Self {
        let (mut copy, ignores_others) = (world.clone(), world.population() > MAX_AGENTS);
        if ignores_others {
            leave_alone(&mut copy);
        }
        let (mut scratch, mut events) = (W::Scratch::default(), Vec::new());
        W::set_interrupt(&mut scratch, interrupt);
        let (mut path, mut outlook) = (Vec::from_iter(position(&copy)), Outlook::Open);
        for _ in 0..MAX_TICKS.min(MAX_AGENT_TICKS / copy.population().max(1)) {
            if outlook != Outlook::Open || interrupt.is_raised() {
                break;
            }
            copy.step(&mut scratch, &mut events);
            path.extend(position(&copy).filter(|next| path.last() != Some(next)));
            let raised = events.drain(..).filter_map(|event| serde_json::to_value(event).ok());
            let mut own = raised.filter(|event| event["id"] == id);
            outlook = own.find_map(|event| ending(&event, copy.tick())).unwrap_or(Outlook::Open);
        }
        Self { goal: None, legs: vec![path], outlook, ignores_others }
    }
}

fn ending(event: &Value, tick: u64) -> Option<Outlook> {
    match event["type"].as_str()? {
        "arrived" => Some(Outlook::Arrives { tick }),
        "failed" | "gave_up" => Some(Outlook::Fails { tick }),
        _ => None,
    }
}
