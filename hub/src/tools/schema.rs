//! The subset of JSON Schema that every MCP client and model accepts: inlined, with one type per node.

use schemars::{JsonSchema, generate::SchemaSettings};
use serde_json::{Value, json};

use super::JsonObject;

pub const MAX_SCHEMA_DEPTH: usize = 16;
const TYPES: [&str; 6] = ["object", "array", "string", "number", "integer", "boolean"];
const UNPORTABLE: [&str; 8] =
    ["$ref", "$defs", "definitions", "oneOf", "anyOf", "allOf", "not", "prefixItems"];

pub fn portable<T: JsonSchema>() -> JsonObject {
    let settings = SchemaSettings::draft2020_12().with(|settings| {
        settings.inline_subschemas = true;
        settings.meta_schema = None;
    });
    let mut root = settings.into_generator().into_root_schema_for::<T>().to_value();
    simplify(&mut root);
    let Value::Object(mut root) = root else { unreachable!("arguments are a struct") };
    root.shift_remove("description");
    root.entry("properties").or_insert(json!({}));
    root
}

/// In any letter case, which is how Unity's tools match their arguments.
pub fn has_project(schema: &JsonObject) -> bool {
    let properties = schema.get("properties").and_then(Value::as_object);
    properties.is_some_and(|properties| properties.keys().any(|name| name.eq_ignore_ascii_case("project")))
}

pub fn add_project(schema: &mut JsonObject) {
    if has_project(schema) {
        return;
    }
    if let Value::Object(properties) = schema.entry("properties").or_insert(json!({})) {
        let project = json!({ "type": "string", "description": "Project id or name. Default: the selected or only one." });
        properties.insert("project".into(), project);
    }
}

fn simplify(schema: &mut Value) {
    let Value::Object(node) = schema else { return };
    if let Some(Value::Array(choices)) = node.shift_remove("anyOf").or_else(|| node.shift_remove("oneOf")) {
        merge_choices(node, choices);
    }
    if let Some(Value::Array(types)) = node.get("type") {
        node["type"] = types.iter().find(|name| *name != "null").cloned().unwrap_or_default();
    }
    if let Some(Value::Array(values)) = node.get_mut("enum") {
        values.retain(|value| !value.is_null());
    }
    if let Some(Value::String(description)) = node.get_mut("description") {
        *description = description.replace('\n', " ");
    }
    // What says nothing to a model still costs it tokens.
    node.retain(|key, value| match key.as_str() {
        "title" | "format" => false,
        "default" => {
            !(value.is_null() || *value == json!(false) || *value == json!([]) || *value == json!({}))
        }
        "minimum" => *value != json!(0),
        "additionalProperties" => value.is_object(),
        _ => true,
    });
    for (key, value) in node {
        match (key.as_str(), value) {
            ("properties", Value::Object(properties)) => properties.values_mut().for_each(simplify),
            ("items" | "additionalProperties", child) => simplify(child),
            _ => {}
        }
    }
}

/// An optional value becomes the value, and an enum whose variants have docs becomes a plain enum.
fn merge_choices(node: &mut JsonObject, mut choices: Vec<Value>) {
    choices.retain(|choice| choice["type"] != "null");
    if let [only] = &mut choices[..] {
        simplify(only);
        for (key, value) in only.as_object().into_iter().flatten() {
            node.entry(key).or_insert(value.clone());
        }
    } else if choices.iter().all(|choice| choice["type"] == "string") {
        let values =
            |choice: &Value| choice["enum"].as_array().cloned().unwrap_or(vec![choice["const"].clone()]);
        node.insert("type".into(), "string".into());
        node.insert("enum".into(), choices.iter().flat_map(values).collect());
    } else {
        node.insert("anyOf".into(), choices.into());
    }
}

/// The error names the node and what is wrong with it.
pub fn check_portable(schema: &Value) -> Result<(), String> {
    if schema["type"] != "object" {
        return Err("the schema's root must have \"type\": \"object\"".to_owned());
    }
    check_node(schema, "arguments", 1)
}

fn check_node(node: &Value, path: &str, depth: usize) -> Result<(), String> {
    let fault = |what: &str| Err(format!("in the schema, {} {what}", crate::text::excerpt(path, 200)));
    if depth > MAX_SCHEMA_DEPTH {
        return fault(&format!("is nested more than {MAX_SCHEMA_DEPTH} deep"));
    }
    if let Some(keyword) = UNPORTABLE.iter().find(|keyword| node.get(keyword).is_some()) {
        return fault(&format!("uses {keyword}, which some clients refuse; write it inline with one type"));
    }
    if !TYPES.iter().any(|name| node["type"] == *name) {
        return fault(&format!("needs exactly one \"type\" out of {}", TYPES.join(", ")));
    }
    let strings = |value: &Value| value.as_array().is_some_and(|items| items.iter().all(Value::is_string));
    let malformed = node.as_object().into_iter().flatten().find(|(key, value)| match key.as_str() {
        "properties" => !value.is_object(),
        "required" => !strings(value),
        "enum" => value.as_array().is_none_or(Vec::is_empty),
        "description" | "title" | "$schema" | "pattern" | "format" => !value.is_string(),
        "minimum" | "maximum" | "minItems" | "maxItems" | "minLength" | "maxLength" => !value.is_number(),
        _ => false,
    });
    if let Some((key, _)) = malformed {
        return fault(&format!("has a malformed \"{key}\""));
    }
    for (name, property) in node["properties"].as_object().into_iter().flatten() {
        check_node(property, &format!("{path}.{name}"), depth + 1)?;
    }
    if let Some(values) = node.get("additionalProperties").filter(|values| !values.is_boolean()) {
        check_node(values, &format!("{path}.*"), depth + 1)?;
    }
    match node.get("items") {
        Some(items) => check_node(items, &format!("{path}[]"), depth + 1),
        None if node["type"] == "array" => fault("is an array with no \"items\""),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_property(property: Value) -> Result<(), String> {
        check_portable(&json!({ "type": "object", "properties": { "p": property } }))
    }

    #[test]
    fn refuses_what_some_client_refuses_and_names_the_node() {
        for property in [
            json!(true),
            json!({}),
            json!({ "type": ["string", "null"] }),
            json!({ "type": "array" }),
            json!({ "type": "array", "items": { "type": "array" } }),
            json!({ "type": "object", "$ref": "#/$defs/P" }),
            json!({ "type": "object", "additionalProperties": {} }),
            json!({ "type": "object", "required": "x" }),
        ] {
            let reason = with_property(property.clone()).expect_err(&property.to_string());
            assert!(reason.contains("arguments.p"), "{reason}");
        }
        assert!(check_portable(&json!({ "type": "string" })).is_err());
    }

    #[test]
    fn depth_is_limited() {
        let nested = |levels| {
            (0..levels)
                .fold(json!({ "type": "string" }), |items, _| json!({ "type": "array", "items": items }))
        };
        // The root and the innermost string are a level each.
        assert_eq!(with_property(nested(14)), Ok(()));
        assert!(with_property(nested(15)).is_err());
    }

    #[test]
    fn options_and_documented_enums_become_one_type() {
        #[derive(JsonSchema)]
        #[expect(dead_code)]
        enum Size {
            /// Little.
            Small,
            Large,
        }
        #[derive(JsonSchema)]
        #[expect(dead_code)]
        struct Args {
            /// How big.
            size: Option<Size>,
            count: Option<u32>,
        }
        let properties = &portable::<Args>()["properties"];
        assert_eq!(properties["count"], json!({ "type": "integer" }));
        assert_eq!(
            properties["size"],
            json!({ "type": "string", "description": "How big.", "enum": ["Large", "Small"] })
        );
    }
}
