//! What every kind of world can do: route, check itself, and say what it was built from.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::diagnostic::Diagnostic;
use crate::sim::StateHash;

/// A world that can be routed through and checked.
pub trait World: Send + Sync + 'static {
    /// The `kind` that a manifest gives for this world.
    const KIND: &'static str;

    /// Where a route starts or ends.
    type Place;
    /// Who travels: all about them that can change a route.
    type Mover;
    /// A route, with its cost.
    type Path;
    /// Why there is no route.
    type Reason: std::error::Error;
    /// A search's working memory. Keep one for each thread: reuse saves time, and never changes an
    /// answer.
    type Scratch: Default + Send;

    /// The cheapest route for `mover`, or why there is none.
    fn route(
        &self,
        from: Self::Place,
        to: Self::Place,
        mover: &Self::Mover,
        scratch: &mut Self::Scratch,
    ) -> Outcome<Self::Path, Self::Reason>;

    /// Every defect in the authored data.
    fn check(&self) -> Vec<Diagnostic>;

    /// Identifies the base: the map and rules that no call can change.
    fn fingerprint(&self) -> Fingerprint;

    /// Why a base that is read on demand can no longer be read, such as a file that has changed. Any
    /// answer or tick since then may be wrong, so a host refuses every call.
    fn base_fault(&self) -> Option<&Diagnostic> {
        None
    }
}

/// How a search ended. Having no route is an answer, not an error.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Outcome<Path, Reason> {
    /// The cheapest route.
    Found(Path),
    /// A limit ended the search. This route can be walked, and ends as near the goal as it came.
    Partial(Path),
    /// No route exists.
    Unreachable(Reason),
}

impl<Path, Reason> Outcome<Path, Reason> {
    /// The route, if it reaches the goal.
    pub fn found(self) -> Option<Path> {
        match self {
            Self::Found(path) => Some(path),
            Self::Partial(_) | Self::Unreachable(_) => None,
        }
    }

    /// Why no route exists, if none does.
    pub fn reason(self) -> Option<Reason> {
        match self {
            Self::Unreachable(reason) => Some(reason),
            Self::Found(_) | Self::Partial(_) => None,
        }
    }
}

/// What is at fault when there is no route. Every world's `NoRoute` has a `cause` that gives one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    /// The mover cannot be at the start, or cannot set out from it.
    Start,
    /// The mover cannot be at the goal.
    Goal,
    /// Both ends are valid, but nothing joins them.
    CutOff,
    /// A route exists, but a limit on the search rules it out.
    Limit,
}

/// A BLAKE3 digest of each named part of a world's base, so that two bases can say how they differ.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fingerprint {
    parts: Vec<(&'static str, [u8; 32])>,
}

impl Fingerprint {
    /// Adds a part, such as `"map"` or `"rules"`, from its canonical bytes or a digest of them.
    #[must_use]
    #[doc(hidden)]
    pub fn with(mut self, part: &'static str, bytes: &[u8]) -> Self {
        self.parts.push((part, blake3::hash(bytes).into()));
        self
    }

    /// Each part's name and digest, in the order added.
    pub fn parts(&self) -> &[(&'static str, [u8; 32])] {
        &self.parts
    }

    /// The digest of all parts together.
    #[doc(hidden)]
    pub fn digest(&self) -> StateHash {
        StateHash::digest(&self.parts.iter().flat_map(|(_, part)| *part).collect::<Vec<_>>())
    }
}

/// The digest of all parts together, in hex digits.
impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.digest().fmt(f)
    }
}
