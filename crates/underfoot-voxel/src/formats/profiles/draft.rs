//! A profile while its files are merged, with the place where each value was last written.

use std::collections::BTreeMap;
use std::ops::Range;

use underfoot_core::Diagnostic;
use underfoot_crowd::{Avoidance, FlockWeights};

use super::reader::{Fields, Reader, Source, optional, suggest, wrapped};
use crate::formats::ron::{Name, Node, Value};
use crate::profile::registry::Profiles;
use crate::profile::{
    BodySize, Class, DigProfile, DropMalus, Fit, GapJump, Malus, PathType, Profile, SearchSettings,
    Speeds, SurfaceMalus,
};

/// A profile's fields. A plain file must have the first [`REQUIRED_FIELDS`].
pub(super) const FIELDS: [&str; 26] = [
    "id",
    "class",
    "body",
    "speed",
    "step",
    "jump",
    "max_drop",
    "gap_jump",
    "fit",
    "parkour",
    "max_dive",
    "turn_rate_deg_per_s",
    "arrive_radius",
    "strafe",
    "can_swim",
    "can_fly",
    "can_climb",
    "can_open_doors",
    "dig",
    "malus",
    "drop_malus",
    "surface_malus",
    "search",
    "avoidance",
    "flock",
    "knockback",
];

pub(super) const REQUIRED_FIELDS: usize = 4;

pub(super) struct Draft<'a> {
    profile: Profile,
    /// Kept as written until the end, since a later layer may mend it.
    class: &'a str,
    /// By the path of a field, such as `body.width`.
    places: BTreeMap<String, (Source<'a>, Range<usize>)>,
}

impl<'a> Draft<'a> {
    pub(super) fn new(id: &str) -> Self {
        Self { profile: Profile::new(id, Class::Walker), class: "", places: BTreeMap::new() }
    }

    /// A built-in profile, to be patched.
    pub(super) fn of(profile: &Profile) -> Self {
        Self { profile: profile.clone(), class: profile.class.name(), places: BTreeMap::new() }
    }

    /// Merges one file's fields over the earlier ones.
    pub(super) fn merge(&mut self, reader: &mut Reader<'a>, fields: &Fields<'a>) {
        for &(field, node) in &fields.written {
            if field != "malus" {
                self.places.retain(|path, _| path.split('.').next() != Some(field));
            }
            let mut layer = Layer { reader, draft: self, field };
            layer.note(None, node);
            layer.set(node);
        }
    }

    /// The merged profile, and what is wrong with it.
    pub(super) fn finish(
        mut self,
        known: &Profiles,
        check_block: BlockCheck,
    ) -> (Profile, Vec<Diagnostic>) {
        let mut findings = if let Some(class) = known.class(self.class) {
            self.profile.class = class;
            self.profile.class_id =
                matches!(class, Class::Custom(_)).then(|| self.class.to_owned());
            self.profile.findings()
        } else {
            let fault = Diagnostic::error("NAV001", format!("unknown class `{}`", self.class));
            let remedy =
                suggest(self.class, &known.classes().map(|(name, _)| name).collect::<Vec<_>>());
            let mut findings = self.profile.classless_findings();
            findings.insert(0, ("class".to_owned(), fault.remedy(remedy)));
            findings
        };
        for (index, SurfaceMalus { mask, .. }) in self.profile.surface_malus.iter().enumerate() {
            if let Err(suggestion) = check_block(mask) {
                let remedy = suggestion.unwrap_or_else(|| "describe it in a blocks file".into());
                let fault = Diagnostic::error("DATA010", format!("there is no block `{mask}`"));
                findings.push((format!("surface_malus.{index}"), fault.remedy(remedy)));
            }
        }
        let place = |(field, diagnostic)| match self.places.get(&field).or(self.places.get("class"))
        {
            Some((source, span)) => source.locate(span.clone(), diagnostic),
            None => diagnostic,
        };
        let diagnostics = findings.into_iter().map(place).collect();
        (self.profile, diagnostics)
    }
}

/// One top-level field of one file, on its way into a draft.
struct Layer<'a, 'b> {
    reader: &'b mut Reader<'a>,
    draft: &'b mut Draft<'a>,
    field: &'a str,
}

impl<'a> Layer<'a, '_> {
    fn note(&mut self, part: Option<&str>, node: &Node) {
        let path = part.map_or(self.field.to_owned(), |part| format!("{}.{part}", self.field));
        self.draft.places.insert(path, (self.reader.source, node.span.clone()));
    }

    /// Gives `None` after a fault, which the reader has noted.
    fn set(&mut self, node: &'a Node<'a>) -> Option<()> {
        let (reader, profile) = (&mut *self.reader, &mut self.draft.profile);
        match self.field {
            "class" => self.draft.class = reader.text(node)?,
            "step" => profile.step = reader.float(node)?,
            "jump" => profile.jump = reader.float(node)?,
            "max_drop" => profile.max_drop = reader.integer(node)?,
            "max_dive" => profile.max_dive = reader.integer(node)?,
            "parkour" => profile.parkour = reader.boolean(node)?,
            "fit" => profile.fit = fit(reader, node)?,
            "turn_rate_deg_per_s" => profile.turn_rate_deg_per_s = reader.float(node)?,
            "arrive_radius" => profile.arrive_radius = reader.float(node)?,
            "strafe" => profile.strafe = reader.boolean(node)?,
            "can_swim" => profile.can_swim = reader.boolean(node)?,
            "can_fly" => profile.can_fly = reader.boolean(node)?,
            "can_climb" => profile.can_climb = reader.boolean(node)?,
            "can_open_doors" => profile.can_open_doors = reader.boolean(node)?,
            "gap_jump" => profile.gap_jump = gap_jump(reader, node)?,
            "avoidance" => profile.avoidance = avoidance(reader, node)?,
            "drop_malus" => profile.drop_malus = drop_malus(reader, node)?,
            "knockback" => {
                let fields = reader.record(node, "KnockbackSettings", &["lock_ticks"], 1)?;
                profile.knockback.lock_ticks = reader.integer(fields.get("lock_ticks")?)?;
            }
            "body" => self.draft.profile.body = self.body(node)?,
            "speed" => self.draft.profile.speed = self.speeds(node)?,
            "dig" => self.draft.profile.dig = optional(node).and_then(|node| self.dig(node)),
            "flock" => self.draft.profile.flock = self.flock(node)?,
            "search" => self.draft.profile.search = self.search(node)?,
            "surface_malus" => self.draft.profile.surface_malus = self.surfaces(node)?,
            "malus" => self.merge_malus(node)?,
            _ => {}
        }
        Some(())
    }

    /// A record of floats, the first `required` of which have no default.
    fn floats<const N: usize>(
        &mut self,
        node: &'a Node<'a>,
        type_name: &str,
        names: [&str; N],
        required: usize,
    ) -> Option<[Option<f64>; N]> {
        let fields = self.reader.record(node, type_name, &names, required)?;
        Some(names.map(|name| self.float(&fields, name)))
    }

    fn float(&mut self, fields: &Fields<'a>, name: &str) -> Option<f64> {
        let node = fields.get(name)?;
        self.note(Some(name), node);
        self.reader.float(node)
    }

    fn body(&mut self, node: &'a Node<'a>) -> Option<BodySize> {
        let [width, height] = self.floats(node, "BodySize", ["width", "height"], 2)?;
        Some(BodySize { width: width?, height: height? })
    }

    fn speeds(&mut self, node: &'a Node<'a>) -> Option<Speeds> {
        let speeds = self.floats(node, "Speeds", ["walk", "sprint", "swim", "climb"], 1)?;
        let [walk, sprint, swim, climb] = speeds.map(Option::unwrap_or_default);
        Some(Speeds { walk, sprint, swim, climb })
    }

    fn dig(&mut self, node: &'a Node<'a>) -> Option<DigProfile> {
        let names = ["hardness_limit", "seconds_per_hardness", "careful"];
        let fields = self.reader.record(node, "DigProfile", &names, 2)?;
        let [limit, seconds] = [names[0], names[1]].map(|name| self.float(&fields, name));
        let careful = fields.get("careful").map_or(Some(false), |it| self.reader.boolean(it));
        Some(DigProfile { careful: careful?, ..DigProfile::new(limit?, seconds?) })
    }

    fn flock(&mut self, node: &'a Node<'a>) -> Option<FlockWeights> {
        let names = ["separation", "alignment", "cohesion", "radius"];
        let [separation, alignment, cohesion, radius] =
            self.floats(node, "FlockWeights", names, 0)?;
        let default = FlockWeights::default();
        Some(FlockWeights::new(
            separation.unwrap_or(default.separation),
            alignment.unwrap_or(default.alignment),
            cohesion.unwrap_or(default.cohesion),
            radius.unwrap_or(default.radius),
        ))
    }

    fn search(&mut self, node: &'a Node<'a>) -> Option<SearchSettings> {
        let fields =
            self.reader.record(node, "SearchSettings", &["follow_range", "max_nodes"], 1)?;
        let max_nodes = fields.get("max_nodes").and_then(optional).and_then(|node| {
            self.note(Some("max_nodes"), node);
            self.reader.integer(node)
        });
        let range = fields.get("follow_range")?;
        self.note(Some("follow_range"), range);
        Some(SearchSettings { follow_range: self.reader.integer(range)?, max_nodes })
    }

    fn surfaces(&mut self, node: &'a Node<'a>) -> Option<Vec<SurfaceMalus>> {
        let Value::List(entries) = &node.value else {
            return self.reader.wrong_type(node, "a list, such as `[(mask: \"…\", cost: 4)]`");
        };
        let read = |(index, entry): (usize, _)| {
            let fields = self.reader.record(entry, "SurfaceMalus", &["mask", "cost"], 2)?;
            let cost = fields.get("cost").and_then(|cost| self.reader.integer(cost));
            let mask = fields.get("mask")?;
            self.note(Some(&index.to_string()), mask);
            Some(SurfaceMalus { mask: self.reader.text(mask)?.to_owned(), cost: cost? })
        };
        Some(entries.iter().enumerate().filter_map(read).collect())
    }

    fn merge_malus(&mut self, node: &'a Node<'a>) -> Option<()> {
        let Value::Map(entries) = &node.value else {
            return self.reader.wrong_type(node, "a map, such as `{Water: 12}`");
        };
        let names = PathType::ALL.map(|kind| kind.to_string());
        let names = names.each_ref().map(String::as_str);
        let mut seen = [false; PathType::ALL.len()];
        for (key, value) in entries {
            let index = self.reader.variant(key, "path type", &names);
            let malus = malus(self.reader, value);
            let Some((index, malus)) = index.zip(malus) else { continue };
            if std::mem::replace(&mut seen[index], true) {
                self.reader.repeated(&Name { span: key.span.clone(), text: names[index] });
            }
            self.note(Some(names[index]), value);
            self.draft.profile.malus.insert(PathType::ALL[index], malus);
        }
        Some(())
    }
}

fn malus(reader: &mut Reader, node: &Node) -> Option<Malus> {
    match node.value {
        Value::Word(_) | Value::Tuple(Some(_), _) => {
            reader.variant(node, "malus", &["Impassable"]).map(|_| Malus::Impassable)
        }
        _ => reader.integer(node).map(Malus::Cost),
    }
}

fn gap_jump<'a>(reader: &mut Reader, node: &'a Node<'a>) -> Option<GapJump> {
    if let Some(blocks) = wrapped(node, "Blocks") {
        return reader.integer(blocks).map(GapJump::Blocks);
    }
    match reader.variant(node, "variant", &["Auto", "Blocks"])? {
        0 => Some(GapJump::Auto),
        _ => reader.wrong_type(node, "a number of blocks, as in `Blocks(2)`"),
    }
}

fn fit(reader: &mut Reader, node: &Node) -> Option<Fit> {
    Some([Fit::Class, Fit::Body][reader.variant(node, "variant", &["Class", "Body"])?])
}

fn avoidance(reader: &mut Reader, node: &Node) -> Option<Avoidance> {
    let index = reader.variant(node, "variant", &["Separation", "Orca", "Flock"])?;
    Some([Avoidance::Separation, Avoidance::Orca, Avoidance::Flock][index])
}

fn drop_malus<'a>(reader: &mut Reader<'a>, node: &'a Node<'a>) -> Option<DropMalus> {
    let fields = reader.record(node, "DropMalus", &["free_blocks", "per_block"], 2)?;
    let free_blocks = fields.get("free_blocks").and_then(|node| reader.integer(node));
    let per_block = fields.get("per_block").and_then(|node| reader.integer(node));
    Some(DropMalus { free_blocks: free_blocks?, per_block: per_block? })
}

/// Says whether a block exists, and if not, perhaps what was meant.
pub(crate) type BlockCheck<'a> = &'a dyn Fn(&str) -> Result<(), Option<String>>;
