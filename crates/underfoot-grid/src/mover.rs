//! Who travels.

use crate::rules::Team;

/// Who travels. The default is of a world's first profile, and
/// [`GridWorld::mover`](crate::GridWorld::mover) gives the others.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mover {
    pub(crate) profile: u16,
    /// In place of the profile's own.
    pub(crate) team: Option<Team>,
}

impl Mover {
    /// The same mover on another team, whose gates open to it.
    #[must_use]
    pub fn on_team(self, team: Team) -> Self {
        self.with_team(Some(team))
    }

    /// The same mover on a team, or else on its profile's.
    pub(crate) fn with_team(self, team: Option<Team>) -> Self {
        Self { team, ..self }
    }
}
