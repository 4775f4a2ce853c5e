//! Classes, profiles and archetypes from mods' RON files, in which later files patch earlier ones.

mod classes;
mod draft;
pub(crate) mod mods;
mod reader;
#[cfg(test)]
mod tests;

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use underfoot_core::text::{TextFile, did_you_mean};
use underfoot_core::{Diagnostic, LoadError};

use super::ron::{Node, SyntaxError, Value};
use crate::profile::Profile;
use crate::profile::registry::Profiles;
use crate::terrain::Terrain;
use classes::ClassDraft;
use draft::{BlockCheck, Draft};
use mods::{Mod, parse};
use reader::{Fields, Reader, Source};

/// The archetype component that names a profile.
const COMPONENT: &str = "manifold-nav:locomotion";

impl Profiles {
    /// Loads the profiles and archetypes of mods, given in load order, with their warnings. The
    /// blocks that they name must be known to `terrain`. An error holds every fault and warning.
    pub fn from_mods(
        mods: &[Mod],
        terrain: &Terrain,
    ) -> Result<(Self, Vec<Diagnostic>), LoadError> {
        // Asking about a block that the table lacks takes a pass over the whole terrain.
        let held = OnceCell::new();
        let check_block = |name: &str| {
            // That would read all of a streamed one, so there any mod's block is believed.
            let census = || if terrain.is_streamed() { [].into() } else { terrain.census() };
            let held = || held.get_or_init(census);
            let table = terrain.table();
            if let Some((namespace, _)) = name.split_once(':')
                && (table.describes(name)
                    || (terrain.is_streamed() && namespace != table.namespace())
                    || held().contains_key(name))
            {
                return Ok(());
            }
            let qualified = format!("{}:{name}", table.namespace());
            let meant = if name.contains(':') { name } else { &qualified };
            let named = table.plain_names().chain(held().keys().map(ToString::to_string));
            Err(did_you_mean(meant, named))
        };
        match Self::load(mods, terrain.table().built_in_profiles(), &check_block) {
            (Some(profiles), warnings) => Ok((profiles, warnings)),
            (None, diagnostics) => Err(diagnostics.into()),
        }
    }

    /// The profiles of mods in load order, unless they have an error; and all that was found.
    pub(crate) fn load(
        mods: &[Mod],
        built_in: &[Arc<Profile>],
        check_block: BlockCheck,
    ) -> (Option<Self>, Vec<Diagnostic>) {
        let mut diagnostics: Vec<_> = mods.iter().flat_map(|it| it.unreadable.clone()).collect();
        let mut profiles = Self::default().with_built_in(built_in);

        let class_files = parse_in_order(mods, |it| &it.classes);
        let start = |_: &str| ClassDraft::default();
        let classes =
            merge(&class_files, &mut diagnostics, start, |_| None, class_fields, ClassDraft::merge);
        let classes =
            classes.into_iter().filter_map(|(id, draft)| Some((id.to_owned(), draft.finish()?)));
        profiles.classes = classes.collect();

        let files = parse_in_order(mods, |it| &it.profiles);
        let inherit = |id: &str| profiles.built_in(id).map(|profile| Draft::of(profile));
        let drafts =
            merge(&files, &mut diagnostics, Draft::new, inherit, profile_fields, Draft::merge);
        for (id, entry) in drafts {
            let (profile, findings) = entry.finish(&profiles, check_block);
            diagnostics.extend(findings);
            profiles.by_id.insert(id.to_owned(), Arc::new(profile));
        }

        let archetypes = parse_in_order(mods, |it| &it.archetypes);
        let links =
            merge(&archetypes, &mut diagnostics, |_| None, |_| None, archetype_fields, merge_link);
        for (id, link) in links {
            let Some(Link { source, node, profile }) = link else { continue };
            // A profile that exists but has errors was reported already.
            let is_written = || files.iter().any(|file| file.mentions(profile));
            if profiles.get(profile).is_none() && !is_written() {
                let remedy = did_you_mean(profile, profiles.names())
                    .unwrap_or_else(|| "define it in `data/locomotion/`".to_owned());
                let fault =
                    Diagnostic::error("DATA011", format!("there is no profile `{profile}`"));
                diagnostics.push(source.locate(node.span.clone(), fault.remedy(remedy)));
            }
            profiles.archetypes.insert(id.to_owned(), profile.to_owned());
        }
        ((!diagnostics.iter().any(Diagnostic::is_error)).then_some(profiles), diagnostics)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Plain,
    Update,
    Final,
}

impl Stage {
    fn of(file: &TextFile) -> Self {
        let name = file.path().to_string_lossy().to_ascii_lowercase();
        let endings = [(".update.ron", Self::Update), (".final.ron", Self::Final)];
        let patch = endings.into_iter().find(|(ending, _)| name.ends_with(ending));
        patch.map_or(Self::Plain, |(_, stage)| stage)
    }
}

struct ParsedFile<'a> {
    source: Source<'a>,
    stage: Stage,
    tree: Result<Node<'a>, SyntaxError>,
}

impl<'a> ParsedFile<'a> {
    fn root(&self, reader: &mut Reader) -> Option<&Node<'a>> {
        let refuse = |SyntaxError { span, message }: &SyntaxError| {
            let remedy = "look for a missing comma, bracket or quote just before this".to_owned();
            reader.fault("DATA001", span, format!("this is not RON: {message}"), remedy);
        };
        self.tree.as_ref().map_err(refuse).ok()
    }

    /// Whether the text has this id in it. It is all that can be known of a file that is not RON.
    fn mentions(&self, id: &str) -> bool {
        self.source.file.text().contains(&format!("\"{id}\""))
    }
}

/// Every file, by stage, then by mod, then by name.
fn parse_in_order(mods: &[Mod], files: fn(&Mod) -> &Vec<TextFile>) -> Vec<ParsedFile<'_>> {
    let mut parsed = Vec::new();
    for owner in mods {
        let mut files: Vec<_> = files(owner).iter().collect();
        files.sort_by_key(|file| file.path().as_os_str());
        parsed.extend(files.into_iter().map(|file| ParsedFile {
            source: Source { mod_id: &owner.id, file },
            stage: Stage::of(file),
            tree: parse(file),
        }));
    }
    parsed.sort_by_key(|file| file.stage);
    parsed
}

/// What one plain file defines, with the patches applied so far.
struct Entry<'a, T> {
    value: T,
    definer: Source<'a>,
    /// Whether none of its files had an error.
    is_valid: bool,
}

/// Merges each file into the entry for its id, and gives the entries whose files had no error. A
/// patch to an id that no file defines starts from what `inherit` gives.
fn merge<'a, T>(
    files: &'a [ParsedFile<'a>],
    diagnostics: &mut Vec<Diagnostic>,
    start: fn(&str) -> T,
    inherit: impl Fn(&str) -> Option<T>,
    read_fields: fn(&mut Reader<'a>, &'a Node<'a>, Stage) -> Option<Fields<'a>>,
    merge_fields: fn(&mut T, &mut Reader<'a>, &Fields<'a>),
) -> Vec<(&'a str, T)> {
    let broken: Vec<_> = files.iter().filter(|file| file.tree.is_err()).collect();
    let is_in_doubt = |id: &str| broken.iter().any(|file| file.mentions(id));
    let mut entries: BTreeMap<&str, Entry<T>> = BTreeMap::new();
    for file in files {
        let mut reader = Reader { source: file.source, faults: Vec::new() };
        let root = file.root(&mut reader);
        if let Some(fields) = root.and_then(|root| read_fields(&mut reader, root, file.stage)) {
            let entry = fields.get("id").and_then(|node| {
                let id = read_id(&mut reader, node, file.stage)?;
                match (entries.get(id), file.stage) {
                    (None, Stage::Plain) => {
                        let (definer, is_valid) = (file.source, !is_in_doubt(id));
                        entries.insert(id, Entry { value: start(id), definer, is_valid });
                    }
                    (Some(first), Stage::Plain) => repeated(&mut reader, node, id, first.definer),
                    (None, _) if !is_in_doubt(id) => match inherit(id) {
                        Some(value) => {
                            entries
                                .insert(id, Entry { value, definer: file.source, is_valid: true });
                        }
                        None => orphan(&mut reader, node, id, entries.keys()),
                    },
                    _ => {}
                }
                entries.get_mut(id)
            });
            if let Some(entry) = entry {
                merge_fields(&mut entry.value, &mut reader, &fields);
                entry.is_valid &= reader.faults.is_empty();
            } else {
                // Its other faults are still worth a report.
                merge_fields(&mut start(""), &mut reader, &fields);
            }
        }
        reader.faults.sort_by_key(|fault| fault.location.as_ref().map(|at| (at.line, at.column)));
        diagnostics.append(&mut reader.faults);
    }
    entries.into_iter().filter(|(_, it)| it.is_valid).map(|(id, it)| (id, it.value)).collect()
}

fn read_id<'a>(reader: &mut Reader<'a>, node: &'a Node<'a>, stage: Stage) -> Option<&'a str> {
    let id = reader.text(node)?;
    let is_word = |word: &str| {
        let allowed = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-' | b'.' | b'/');
        !word.is_empty() && word.bytes().all(allowed)
    };
    let own = reader.source.mod_id;
    match id.split_once(':').filter(|&(owner, name)| is_word(owner) && is_word(name)) {
        None => {
            let remedy = "write `mod:name`, with only a-z, 0-9, `_`, `-`, `.` and `/` in each part";
            reader.fault("DATA005", &node.span, format!("`{id}` is not an id"), remedy.to_owned());
            return None;
        }
        Some((owner, name)) if stage == Stage::Plain && owner != own => {
            let message = format!("the mod `{own}` cannot define an id of the mod `{owner}`");
            let remedy = format!("write `{own}:{name}`, or patch it from an `.update.ron` file");
            reader.fault("DATA005", &node.span, message, remedy);
        }
        Some(_) => {}
    }
    Some(id)
}

fn repeated(reader: &mut Reader, node: &Node, id: &str, first: Source) {
    let message = format!("`{id}` is already defined, in {}", first.file.path().display());
    let remedy = "choose another id, or patch it from an `.update.ron` file".to_owned();
    reader.fault("DATA006", &node.span, message, remedy);
}

fn orphan(reader: &mut Reader, node: &Node, id: &str, known: impl Iterator<Item: AsRef<str>>) {
    let remedy = did_you_mean(id, known).unwrap_or_else(|| "load the mod that defines it".into());
    reader.fault(
        "DATA007",
        &node.span,
        format!("this patches `{id}`, which is not defined"),
        remedy,
    );
}

fn class_fields<'a>(
    reader: &mut Reader<'a>,
    root: &'a Node<'a>,
    stage: Stage,
) -> Option<Fields<'a>> {
    let required = if stage == Stage::Plain { classes::FIELDS.len() } else { 1 };
    reader.record(root, "LocomotionClass", &classes::FIELDS, required)
}

fn profile_fields<'a>(
    reader: &mut Reader<'a>,
    root: &'a Node<'a>,
    stage: Stage,
) -> Option<Fields<'a>> {
    let required = if stage == Stage::Plain { draft::REQUIRED_FIELDS } else { 1 };
    reader.record(root, "LocomotionProfile", &draft::FIELDS, required)
}

/// An archetype belongs to the game, so fields that mean nothing here are no fault.
fn archetype_fields<'a>(
    reader: &mut Reader<'a>,
    root: &'a Node<'a>,
    _: Stage,
) -> Option<Fields<'a>> {
    let Value::Record(_, written) = &root.value else {
        return reader.wrong_type(root, "a record, such as `(id: …, components: {…})`");
    };
    let written = written.iter().map(|(name, node)| (name.text, node)).collect();
    let fields = Fields { span: root.span.clone(), written };
    if fields.get("id").is_none() {
        reader.missing(&root.span, "id");
    }
    Some(fields)
}

/// Where an archetype names its profile.
struct Link<'a> {
    source: Source<'a>,
    node: &'a Node<'a>,
    profile: &'a str,
}

fn merge_link<'a>(link: &mut Option<Link<'a>>, reader: &mut Reader<'a>, fields: &Fields<'a>) {
    if let Some(written) = fields.get("components").and_then(|node| read_link(reader, node)) {
        *link = Some(written);
    }
}

fn read_link<'a>(reader: &mut Reader<'a>, components: &'a Node<'a>) -> Option<Link<'a>> {
    let Value::Map(entries) = &components.value else {
        return reader.wrong_type(components, "a map from components' names to their records");
    };
    let is_ours = |key: &Node| matches!(&key.value, Value::Text(name) if name == COMPONENT);
    let (_, component) = entries.iter().find(|(key, _)| is_ours(key))?;
    // The component's struct name is the game's to choose.
    let type_name = match &component.value {
        Value::Record(Some(name), _) => name.text,
        _ => "",
    };
    let node = reader.record(component, type_name, &["profile"], 1)?.get("profile")?;
    Some(Link { source: reader.source, node, profile: reader.text(node)? })
}
