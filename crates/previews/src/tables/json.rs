//! JSON of keys and texts: flat, nested, by locale at the top or the bottom, or as a list of entries.

use encoding_rs::UTF_8;
use serde_json::{Map, Value};
use uihub_analysis::words::quote;
use uihub_protocol::Failure;

use super::{
    columns::{is_text_heading, key_column, locale_column, locale_of, text_column},
    text::{Texts, Unreadable, decode},
};
use crate::preview::comments;

/// Limit: the key of a group in a JSON file of texts, with the names of those around it. The file cannot be read.
const MAX_KEY_BYTES: usize = 1024;

/// A file of sample data.
pub fn data(path: &str, bytes: &[u8]) -> Result<Value, Failure> {
    parse(bytes).map_err(|fault| fault.in_file(path))
}

fn parse(bytes: &[u8]) -> Result<Value, Unreadable> {
    serde_json::from_str(&comments::to_strict(&decode(bytes, UTF_8)?)).map_err(|error| {
        Unreadable::new(Some(error.line()), format!("not valid JSON: {}", comments::cause(&error)))
    })
}

pub fn read(bytes: &[u8], locale: &str) -> Result<Texts, Unreadable> {
    let whole = parse(bytes)?;
    let own = whole.as_object().and_then(|top| member_for(top, locale)).filter(|own| !own.is_string());
    let mut texts = Texts::new();
    flatten("", own.unwrap_or(&whole), (locale, own.is_none() && is_by_locale(&whole)), &mut texts)?;
    Ok(texts)
}

fn member_for<'a>(members: &'a Map<String, Value>, locale: &str) -> Option<&'a Value> {
    members.values().nth(locale_column(&Vec::from_iter(members.keys().map(String::as_str)), locale)?)
}

/// Every text stands under the name of a locale, as in `{"buy": {"en": "Buy"}}`.
fn is_by_locale(value: &Value) -> bool {
    let is_so = |(name, inner): (&String, &Value)| match inner {
        Value::Object(_) => is_by_locale(inner),
        _ => locale_of(name).is_some(),
    };
    value.as_object().is_some_and(|members| members.iter().all(is_so))
}

/// The names on the way to a text, joined by dots, are its key.
fn flatten(key: &str, value: &Value, wanted: (&str, bool), texts: &mut Texts) -> Result<(), Unreadable> {
    let (locale, by_locale) = wanted;
    let inner = |name: &str| if key.is_empty() { name.to_owned() } else { format!("{key}.{name}") };
    match value {
        // Each member's key would repeat it.
        Value::Object(_) | Value::Array(_) if key.len() > MAX_KEY_BYTES => {
            let cause =
                format!("the key {} is longer than {MAX_KEY_BYTES} bytes; shorten it", quote(key, 80));
            return Err(Unreadable::new(None, cause));
        }
        Value::Object(members) if by_locale && !key.is_empty() && !members.values().any(Value::is_object) => {
            texts.insert(key.to_owned(), member_for(members, locale).map(text).unwrap_or_default());
        }
        // Flutter's files describe each key under `@key`.
        Value::Object(members) => {
            for (name, value) in members {
                if name.strip_prefix('@').is_some_and(|described| members.contains_key(described)) {
                    continue;
                }
                if is_text_heading(name) && value.is_string() && !key.is_empty() {
                    texts.entry(key.to_owned()).or_insert(text(value));
                }
                flatten(&inner(name), value, wanted, texts)?;
            }
        }
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                let (names, values): (Vec<_>, Vec<_>) = item
                    .as_object()
                    .into_iter()
                    .flatten()
                    .map(|(name, value)| (name.as_str(), value))
                    .unzip();
                match key_column(&names) {
                    Some(at) => {
                        let column = text_column(&names, at, locale).ok();
                        texts.insert(text(values[at]), column.map(|at| text(values[at])).unwrap_or_default());
                    }
                    None => flatten(&inner(&index.to_string()), item, wanted, texts)?,
                }
            }
        }
        _ if key.is_empty() => return Err(Unreadable::new(Some(1), "it is no object of keys and texts")),
        plain => _ = texts.insert(key.to_owned(), text(plain)),
    }
    Ok(())
}

fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(_) | Value::Bool(_) => value.to_string(),
        _ => String::new(),
    }
}
