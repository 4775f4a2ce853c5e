//! `.tmj`, `.tsj` and `.tj` files, translated to the shape of the XML.
//!
//! A scalar becomes an attribute, and so does an array of numbers, as the text between its
//! brackets. An object becomes a child, and an array of objects several.

use std::fmt;

use serde::de::{self, IgnoredAny, MapAccess, SeqAccess};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use underfoot_core::text::json_cause;

use super::{Counter, Element, Fault, MAX_ITEMS};

pub(super) fn parse(text: &str, root: &str) -> Result<Element, Fault> {
    let whole = serde_json::from_str(text).map_err(|error| {
        let lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let at = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        Fault::new(at, format!("this is not valid JSON: {}", json_cause(&error)))
    })?;
    let mut element = Translator { text, counter: Counter::default() }.object(root, whole, 0)?;
    // Old files do not say what they are.
    if let Some(name) = element.given("type") {
        element.name = name.to_owned();
    }
    Ok(element)
}

pub(super) fn orientation(text: &str) -> Option<String> {
    #[derive(Deserialize)]
    struct Map {
        orientation: String,
        #[serde(rename = "layers")]
        _layers: IgnoredAny,
    }
    serde_json::from_str(text).ok().map(|map: Map| map.orientation)
}

struct Translator<'a> {
    text: &'a str,
    counter: Counter,
}

impl Translator<'_> {
    fn object(&mut self, name: &str, json: &RawValue, depth: usize) -> Result<Element, Fault> {
        let mut element = Element::new(name, self.offset(json));
        for (key, value) in self.members(json, depth)? {
            self.add(&mut element, key, value, depth + 1)?;
        }
        if name == "layer"
            && let Some(kind) = element.given("type").filter(|&kind| kind != "tilelayer")
        {
            element.name = kind.to_owned();
        }
        Ok(element)
    }

    fn add(
        &mut self,
        to: &mut Element,
        key: String,
        json: &RawValue,
        depth: usize,
    ) -> Result<(), Fault> {
        let text = json.get();
        let inner = text.get(1..text.len() - 1).unwrap_or_default().trim();
        match (text.as_bytes()[0], key.as_str()) {
            (b'n', _) => {}
            (b'"', _) => {
                let value = serde_json::from_str(text).map_err(|error| self.fault(json, &error))?;
                to.attributes.push((key, value));
            }
            // The members of a class, and all properties before Tiled 1.2, are keyed by name.
            (b'{', "value" | "properties") => {
                for (name, value) in self.members(json, depth)? {
                    let mut property = Element::new("property", self.offset(value));
                    property.attributes.push(("name".to_owned(), name));
                    self.add(&mut property, "value".to_owned(), value, depth + 1)?;
                    to.children.push(property);
                }
            }
            // Before Tiled 1.2 tiles are keyed by id, and their properties are apart from them.
            (b'{', "tiles" | "tileproperties") => {
                for (id, value) in self.members(json, depth)? {
                    let mut tile = Element::new("tile", self.offset(value));
                    if key == "tiles" {
                        tile = self.object("tile", value, depth + 1)?;
                    } else {
                        self.add(&mut tile, "properties".to_owned(), value, depth + 1)?;
                    }
                    tile.attributes.push(("id".to_owned(), id));
                    to.children.push(tile);
                }
            }
            (b'{', _) => to.children.push(self.object(&key, json, depth)?),
            (b'[', _) if inner.starts_with('{') => {
                let mut list = Element::new(&key, self.offset(json));
                let name = child_name(&key);
                for (_, item) in self.members(json, depth)? {
                    list.children.push(self.object(name, item, depth)?);
                }
                if name == "point" {
                    to.children.push(list);
                } else {
                    to.children.append(&mut list.children);
                }
            }
            (b'[', _) => to.attributes.push((key, inner.to_owned())),
            _ => to.attributes.push((key, text.to_owned())),
        }
        Ok(())
    }

    /// The members of an object, or the items of an array with no keys.
    fn members<'j>(&mut self, json: &'j RawValue, depth: usize) -> Result<Members<'j>, Fault> {
        let members = json.deserialize_any(Collector).map_err(|error| self.fault(json, &error))?;
        let at = self.offset(json);
        members.iter().try_for_each(|_| self.counter.count(at, depth))?;
        Ok(members)
    }

    fn offset(&self, json: &RawValue) -> usize {
        json.get().as_ptr().addr() - self.text.as_ptr().addr()
    }

    fn fault(&self, json: &RawValue, error: &serde_json::Error) -> Fault {
        Fault::new(self.offset(json), format!("{:.200}", json_cause(error)))
    }
}

/// What XML calls each item of a JSON array.
fn child_name(key: &str) -> &'static str {
    match key {
        "chunks" => "chunk",
        "colors" => "wangcolor",
        "cornercolors" => "wangcornercolor",
        "edgecolors" => "wangedgecolor",
        "layers" => "layer",
        "objects" => "object",
        "polygon" | "polyline" => "point",
        "properties" => "property",
        "terrains" => "terrain",
        "tiles" => "tile",
        "tilesets" => "tileset",
        "wangsets" => "wangset",
        "wangtiles" => "wangtile",
        _ => "",
    }
}

type Members<'a> = Vec<(String, &'a RawValue)>;

/// Collects [`Members`], but no more than a file may have.
struct Collector;

impl Collector {
    fn collect<'a, E: de::Error>(
        mut next: impl FnMut() -> Result<Option<(String, &'a RawValue)>, E>,
    ) -> Result<Members<'a>, E> {
        let mut members = Vec::new();
        while let Some(member) = next()? {
            if members.len() == MAX_ITEMS {
                return Err(E::custom(format_args!("there are more than {MAX_ITEMS} items")));
            }
            members.push(member);
        }
        Ok(members)
    }
}

impl<'de> de::Visitor<'de> for Collector {
    type Value = Members<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        Self::collect(|| object.next_entry())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Self::Value, A::Error> {
        Self::collect(|| Ok(array.next_element()?.map(|item| (String::new(), item))))
    }
}
