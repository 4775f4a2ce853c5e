//! The profiles of a world, by id and by archetype.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use underfoot_core::{Diagnostic, LoadError};

use super::Profile;
use super::class::Class;

/// A set of valid profiles, and the archetypes that name them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Profiles {
    pub(crate) by_id: BTreeMap<String, Arc<Profile>>,
    /// The id of each archetype's profile.
    pub(crate) archetypes: BTreeMap<String, String>,
    /// The classes that mods define.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) classes: BTreeMap<String, Class>,
    /// The game's own, which any of the same id hides.
    #[serde(skip)]
    built_in: Arc<[Arc<Profile>]>,
}

impl Profiles {
    /// Adds a profile, in place of any with its id, unless [`Profile::check`] finds an error.
    pub fn insert(&mut self, profile: Profile) -> Result<(), LoadError> {
        let diagnostics = profile.check();
        if diagnostics.iter().any(Diagnostic::is_error) {
            return Err(diagnostics.into());
        }
        self.by_id.insert(profile.id.clone(), Arc::new(profile));
        Ok(())
    }

    pub(crate) fn with_built_in(self, built_in: &[Arc<Profile>]) -> Self {
        Self { built_in: built_in.into(), ..self }
    }

    pub(crate) fn built_in(&self, id: &str) -> Option<&Arc<Profile>> {
        self.built_in.iter().find(|profile| profile.id == id)
    }

    /// The profile with this id, which may be one that its game has built in. The name of a class
    /// gives [a plain profile](Profile::new) of it.
    pub fn get(&self, id: &str) -> Option<Arc<Profile>> {
        let plain = || self.class(id).map(|class| Arc::new(Profile::new(id, class)));
        self.by_id.get(id).or_else(|| self.built_in(id)).cloned().or_else(plain)
    }

    /// The class of a name: a built-in one, or one that a mod defines.
    pub fn class(&self, name: &str) -> Option<Class> {
        Class::from_name(name).or_else(|| self.classes.get(name).copied())
    }

    /// Each class with its name, the built-in ones first.
    pub(crate) fn classes(&self) -> impl Iterator<Item = (&str, Class)> {
        let own = self.classes.iter().map(|(name, class)| (name.as_str(), *class));
        Class::ALL.map(|class| (class.name(), class)).into_iter().chain(own)
    }

    /// The profile that an archetype names.
    pub fn of_archetype(&self, archetype: &str) -> Option<Arc<Profile>> {
        self.get(self.archetypes.get(archetype)?)
    }

    /// The profiles that were added, in the order of their ids.
    pub fn iter(&self) -> impl Iterator<Item = &Arc<Profile>> {
        self.by_id.values()
    }

    /// Every name that [`get`](Self::get) knows.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        let built_in = self.built_in.iter().map(|profile| profile.id.as_str());
        let built_in = built_in.filter(|id| !self.by_id.contains_key(*id));
        self.by_id
            .keys()
            .map(String::as_str)
            .chain(self.classes().map(|(name, _)| name))
            .chain(built_in)
    }
}
