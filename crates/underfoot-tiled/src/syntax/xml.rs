//! `.tmx`, `.tsx` and `.tx` files. No entity is defined or fetched.

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::{Counter, Element, Fault};

/// Elements that only hold a list, for which JSON has an array.
const WRAPPERS: [&str; 3] = ["properties", "terraintypes", "wangsets"];

pub(super) fn parse(text: &str) -> Result<Element, Fault> {
    let (mut reader, mut counter) = (reader_of(text), Counter::default());
    let mut open: Vec<Element> = Vec::new();
    loop {
        let at = reader.buffer_position() as usize;
        let event = reader
            .read_event()
            .map_err(|error| not_xml(reader.error_position() as usize, error))?;
        match (event, open.last_mut()) {
            (Event::Start(tag), _) => open.push(start(&tag, at, open.len(), &mut counter)?),
            (Event::Text(text), Some(element)) => element.text += &text.into_inner(),
            (Event::CData(text), Some(element)) => element.text += &text.into_inner(),
            (Event::GeneralRef(name), Some(element)) => {
                let entity = format!("&{};", name.into_inner());
                element.text += &unescape(&entity).map_err(|error| not_xml(at, error))?;
            }
            (Event::End(_), _) => match (open.pop(), open.last_mut()) {
                (Some(element), Some(parent)) => adopt(parent, element, &mut counter),
                (root, _) => return Ok(root.unwrap_or_default()),
            },
            (Event::Eof, Some(element)) => {
                return Err(element.fault(format!("the file ends inside <{:.40}>", element.name)));
            }
            (Event::Eof, None) => return Ok(Element::default()),
            _ => {}
        }
    }
}

pub(super) fn orientation(head: &str) -> Option<String> {
    let mut reader = reader_of(head);
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) if tag.name().0 == "map" => {
                let map = start(&tag, 0, 0, &mut Counter::default()).ok()?;
                return map.attribute("orientation").map(str::to_owned);
            }
            Event::Start(_) | Event::Eof => return None,
            _ => {}
        }
    }
}

fn reader_of(text: &str) -> Reader<&[u8]> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    reader
}

fn start(
    tag: &BytesStart<'_>,
    at: usize,
    depth: usize,
    counter: &mut Counter,
) -> Result<Element, Fault> {
    counter.count(at, depth)?;
    let mut element = Element::new(tag.name().0, at);
    for attribute in tag.attributes().with_checks(false) {
        counter.count(at, depth)?;
        let attribute = attribute.map_err(|error| not_xml(at, error))?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0);
        let value = value.map_err(|error| not_xml(at, error))?;
        element.attributes.push((attribute.key.0.to_owned(), value.into_owned()));
    }
    Ok(element)
}

fn adopt(parent: &mut Element, child: Element, counter: &mut Counter) {
    if WRAPPERS.contains(&child.name.as_str()) {
        parent.children.extend(child.children);
    } else if child.name == "tile" && matches!(parent.name.as_str(), "data" | "chunk") {
        // The oldest encoding has an element for each cell. As CSV it takes a fiftieth of the room.
        parent.text += child.given("gid").unwrap_or("0");
        parent.text.push(',');
        counter.items -= 1 + child.attributes.len();
    } else {
        parent.children.push(child);
    }
}

fn not_xml(at: usize, cause: impl std::fmt::Display) -> Fault {
    Fault::new(at, format!("this is not valid XML: {:.200}", cause.to_string()))
}
