//! Names, classes and custom properties.

use crate::model::{Label, folded};
use crate::syntax::Element;

impl Label {
    pub(super) fn of(element: &Element) -> Self {
        Self::default().with(element)
    }

    /// Takes what an element gives, and keeps the rest.
    pub(super) fn with(mut self, element: &Element) -> Self {
        if let Some(name) = element.given("name") {
            name.clone_into(&mut self.name);
        }
        // Only Tiled 1.9 says `class` on tiles and objects. A layer's `type` is its kind.
        let has_type = matches!(element.name.as_str(), "tile" | "object");
        if let Some(class) = element.given("class").or(element.given("type").filter(|_| has_type)) {
            class.clone_into(&mut self.class);
        }
        self.add_properties(element);
        self
    }

    fn add_properties(&mut self, owner: &Element) {
        // Members first, so that a property of the owner's own replaces a member of its name.
        owner.all("property").for_each(|class| self.add_properties(class));
        for property in owner.all("property") {
            let value = property.attribute("value").unwrap_or(&property.text).trim();
            let name = folded(property.attribute("name").unwrap_or_default());
            self.properties.insert(name, value.to_owned());
        }
    }
}
