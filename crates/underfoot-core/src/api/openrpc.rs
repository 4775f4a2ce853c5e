//! The OpenRPC document, derived from the registered types so that it cannot drift from them.

use schemars::SchemaGenerator;
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use super::registry::{Method, Registry};
use crate::world::World;

impl<W: World> Registry<W> {
    pub(crate) fn openrpc(&self) -> Value {
        let mut settings = SchemaSettings::draft07();
        settings.definitions_path = "/components/schemas".into();
        let mut generator = settings.into_generator();
        let methods: Vec<_> =
            self.methods().map(|method| describe(method, &mut generator)).collect();
        json!({
            "openrpc": "1.3.2",
            "info": {"title": format!("Underfoot: {}", W::KIND), "version": env!("CARGO_PKG_VERSION")},
            "methods": methods,
            "components": {"schemas": generator.take_definitions(true)},
        })
    }
}

fn describe(method: &Method, generator: &mut SchemaGenerator) -> Value {
    let schema = (method.params)(generator).to_value();
    let required = schema["required"].as_array();
    let fields = schema["properties"].as_object().into_iter().flatten();
    let params: Vec<_> = fields
        .map(|(name, schema)| {
            let required = required.is_some_and(|names| names.iter().any(|other| other == name));
            json!({"name": name, "required": required, "schema": schema})
        })
        .collect();
    json!({
        "name": method.name,
        "summary": method.summary,
        "paramStructure": if method.named_only { "by-name" } else { "either" },
        "params": params,
        "result": {"name": "result", "schema": (method.result)(generator)},
    })
}
