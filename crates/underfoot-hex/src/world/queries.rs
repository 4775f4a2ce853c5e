//! The hex world as a [`World`]: the queries that every kind of world answers.

use underfoot_core::{Diagnostic, Fingerprint, Outcome, World};

use super::HexWorld;
use crate::coord::Hex;
use crate::route::{Mover, NoRoute, Route, Scratch};

impl World for HexWorld {
    const KIND: &'static str = "hex";

    type Place = Hex;
    type Mover = Mover;
    type Path = Route;
    type Reason = NoRoute;
    type Scratch = Scratch;

    fn route(
        &self,
        from: Hex,
        to: Hex,
        mover: &Mover,
        scratch: &mut Scratch,
    ) -> Outcome<Route, NoRoute> {
        self.planner().route(from, to, mover, scratch)
    }

    fn check(&self) -> Vec<Diagnostic> {
        crate::check::check(self)
    }

    fn fingerprint(&self) -> Fingerprint {
        self.base.fingerprint.clone()
    }
}
