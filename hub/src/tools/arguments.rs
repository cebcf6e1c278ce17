//! Reading arguments as clients really send them.

use serde::de::DeserializeOwned;
use serde_json::Value;
use uihub_protocol::{ErrorCode, Failure};

use super::JsonObject;
use crate::text::{excerpt, nearest};

pub fn invalid(message: impl Into<String>) -> Failure {
    Failure::new(ErrorCode::INVALID_ARGUMENT, message)
}

pub fn parse<T: DeserializeOwned>(args: JsonObject) -> Result<T, Failure> {
    serde_path_to_error::deserialize(Value::Object(args)).map_err(|error| {
        let cause = error.inner().to_string();
        let cause = excerpt(&cause, 500);
        match error.path().iter().next() {
            Some(_) => invalid(format!("`{}`: {cause}", excerpt(&error.path().to_string(), 200))),
            None => invalid(cause),
        }
    })
}

/// Removes the `project` argument. Some clients fill an unused one with an empty string.
pub fn take_project(args: &mut JsonObject) -> Result<Option<String>, Failure> {
    match args.shift_remove("project") {
        None | Some(Value::Null) => Ok(None),
        Some(Value::String(project)) => Ok(Some(project).filter(|project| !project.is_empty())),
        Some(Value::Number(name)) => Ok(Some(name.to_string())),
        Some(_) => Err(invalid("`project` must be a project's id or name")),
    }
}

/// Converts values to the schema's types, and refuses a misspelt name, which would otherwise be
/// ignored without a word.
pub fn conform(args: &mut JsonObject, schema: &JsonObject) -> Result<(), Failure> {
    let Some(properties) = schema.get("properties").and_then(Value::as_object) else { return Ok(()) };
    let unused = properties.keys().map(String::as_str).filter(|name| !args.contains_key(*name));
    for name in args.keys().filter(|name| !properties.contains_key(*name)) {
        if let Some(meant) = nearest(name, unused.clone()) {
            return Err(invalid(format!(
                "there is no argument `{}`. Did you mean `{meant}`?",
                excerpt(name, 64)
            )));
        }
    }
    convert_members(args, schema);
    Ok(())
}

/// Some clients send numbers, booleans, arrays and objects as strings.
pub fn convert_members(object: &mut JsonObject, schema: &JsonObject) {
    for (name, value) in object {
        let declared = schema.get("properties").and_then(|properties| properties.get(name));
        if let Some(Value::Object(schema)) = declared.or(schema.get("additionalProperties")) {
            convert(value, schema);
        }
    }
}

fn convert(value: &mut Value, schema: &JsonObject) {
    let wanted = schema.get("type").and_then(Value::as_str).unwrap_or("string");
    if wanted == "string" {
        return;
    }
    if let Value::String(text) = value {
        let text = if wanted == "boolean" { text.to_ascii_lowercase() } else { text.clone() };
        match serde_json::from_str(&text) {
            Ok(Value::String(_) | Value::Null) | Err(_) => {}
            Ok(parsed) => *value = parsed,
        }
    }
    match value {
        Value::Number(number) if wanted == "integer" && number.is_f64() => {
            const EXACT_UP_TO: f64 = (1_u64 << 53) as f64;
            if let Some(whole) =
                number.as_f64().filter(|real| real.fract() == 0.0 && real.abs() <= EXACT_UP_TO)
            {
                *value = (whole as i64).into();
            }
        }
        Value::Array(items) => {
            if let Some(Value::Object(schema)) = schema.get("items") {
                items.iter_mut().for_each(|item| convert(item, schema));
            }
        }
        Value::Object(members) => convert_members(members, schema),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn conformed(args: Value) -> Result<Value, Failure> {
        let schema = json!({ "properties": {
            "depth": { "type": "integer" },
            "fullHeight": { "type": "boolean" },
            "widths": { "type": "array", "items": { "type": "integer" } },
            "text": { "type": "string" },
            "at": { "type": "object", "properties": { "x": { "type": "number" } } },
        }});
        let mut args = args.as_object().unwrap().clone();
        conform(&mut args, schema.as_object().unwrap()).map(|()| Value::Object(args))
    }

    #[test]
    fn strings_become_what_the_schema_wants() {
        let sent = json!({ "depth": "2", "fullHeight": "False", "widths": "[360, \"768\", 1e3]", "at": "{\"x\":\"0.5\"}" });
        let meant =
            json!({ "depth": 2, "fullHeight": false, "widths": [360, 768, 1000], "at": { "x": 0.5 } });
        assert_eq!(conformed(sent), Ok(meant));
    }

    #[test]
    fn text_stays_text() {
        for args in [json!({ "text": "[1, 2]" }), json!({ "depth": "full" }), json!({ "other": "2" })] {
            assert_eq!(conformed(args.clone()), Ok(args));
        }
    }

    #[test]
    fn a_misspelt_name_is_refused_with_the_right_one() {
        let failure = conformed(json!({ "full_height": true })).unwrap_err();
        assert_eq!(failure.message, "there is no argument `full_height`. Did you mean `fullHeight`?");
    }

    #[test]
    fn a_wrong_type_names_its_field() {
        #[derive(Debug, serde::Deserialize)]
        struct Args {
            #[serde(rename = "widths")]
            _widths: Vec<u32>,
        }
        let failure =
            parse::<Args>(json!({ "widths": [1, "wide"] }).as_object().unwrap().clone()).unwrap_err();
        assert!(failure.message.starts_with("`widths[1]`: invalid type"), "{failure}");
    }
}
