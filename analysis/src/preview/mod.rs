//! The preview file: named ways to show a project's documents.

mod lenient;
mod size;
mod state;

use schemars::{JsonSchema, Schema, generate::SchemaSettings};
use serde::Deserialize;
use serde_json::{Map, Value, value::RawValue};
use uihub_protocol::{Diagnostic, DiagnosticKind, PREVIEW_FILE, Severity, Theme};

pub use self::{
    lenient::BySelector,
    size::{Height, MAX_WIDTHS, SIDES, Widths},
    state::{State, StateSpec},
};
use crate::words::{did_you_mean, quote};

pub const MAX_FILE_BYTES: usize = 1 << 20;
const SCHEMA_VERSION: u32 = 1;

/// Named ways to show a project's UXML documents.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", expecting = "an object with `previews`")]
#[schemars(title = "UI previews", rename = "PreviewFile", deny_unknown_fields)]
struct File<P> {
    #[serde(rename = "$schema")]
    _schema: Option<String>,
    #[serde(default, deserialize_with = "lenient::maybe_quoted")]
    #[schemars(with = "Option<u32>", range(min = 1, max = SCHEMA_VERSION), !default)]
    schema_version: Option<f64>,
    previews: Vec<P>,
}

#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", expecting = "an object with `alias` and `document`")]
#[schemars(deny_unknown_fields, transform = without_defaults)]
pub struct Preview {
    /// The name that tools take as `target`.
    pub alias: String,
    /// A project-relative UXML file.
    pub document: String,
    /// USS files to attach above the document. Inferred if absent; an empty list attaches none.
    pub stylesheets: Option<Vec<String>>,
    /// Inferred if absent.
    pub theme: Option<Theme>,
    /// "theme", "#RRGGBB" or "#RRGGBBAA".
    pub background: Option<String>,
    /// For the runtime theme: a PanelSettings asset, a TSS file or "none". Inferred if absent.
    pub panel_settings: Option<String>,
    /// Narrows the preview to one element.
    pub selector: Option<String>,
    #[serde(default)]
    pub viewport: ViewportSpec,
    /// Values and visual states, by selector.
    #[serde(default)]
    pub state: State,
    /// Shows transitions this many milliseconds after `state` was applied. Settled if absent.
    pub time_ms: Option<f64>,
    #[serde(default)]
    pub audit: AuditSpec,
    /// Where it starts in the file.
    #[serde(skip)]
    pub line: u32,
}

#[derive(Debug, Clone, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object with `width` or `widths`, and `height`")]
pub struct ViewportSpec {
    pub width: Option<Widths>,
    pub widths: Option<Widths>,
    /// Pixels, or "full" to grow until the content fits.
    pub height: Option<Height>,
}

/// What `ui_audit` and `uihub check` do with this preview.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[schemars(transform = without_defaults)]
pub struct AuditSpec {
    /// The themes to audit. The preview's own if absent.
    pub themes: Vec<Theme>,
    /// Further states to audit, each on top of the preview's own.
    pub states: Vec<State>,
    /// Also audit with every text this many times as long, as a translation would make it.
    pub text_scale: Option<f32>,
    /// The lowest contrast ratio that passes. 3 if absent; WCAG AA asks 4.5 of small text.
    pub min_contrast: Option<f32>,
    /// Rules to silence for the matching elements and all inside them, by selector. "*" is every rule.
    pub ignore: BySelector<Vec<String>>,
}

/// Leaves out `default`s that only say that a key is optional.
fn without_defaults(schema: &mut Schema) {
    let properties = schema.get_mut("properties").and_then(Value::as_object_mut);
    for property in properties.into_iter().flat_map(Map::values_mut).filter_map(Value::as_object_mut) {
        property.shift_remove("default");
    }
}

/// The JSON Schema of the preview file.
pub fn schema() -> Value {
    SchemaSettings::draft07().into_generator().into_root_schema_for::<File<Preview>>().into()
}

/// All that could be read of a preview file. One broken preview does not cost the others.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Previews {
    pub previews: Vec<Preview>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Previews {
    pub fn parse(text: &str) -> Self {
        let mut read = Self::default();
        if text.len() > MAX_FILE_BYTES {
            read.report(Severity::Error, 1, format!("the file is larger than {MAX_FILE_BYTES} bytes"));
            return read;
        }
        let text = lenient::to_strict(text);
        match serde_json::from_str::<File<&RawValue>>(&text) {
            Ok(file) => read.add_all(&text, file),
            Err(_) if text.trim().is_empty() => {}
            Err(error) => read.report_json(1, "", &error),
        }
        read
    }

    pub fn get(&self, alias: &str) -> Option<&Preview> {
        self.previews.iter().find(|preview| preview.alias == alias)
    }

    fn add_all(&mut self, text: &str, file: File<&RawValue>) {
        if let Some(version) = file.schema_version.filter(|&version| version != f64::from(SCHEMA_VERSION)) {
            let message =
                format!("schemaVersion {version} is read as {SCHEMA_VERSION}, the one that uihub knows");
            self.report(Severity::Warning, 1, message);
        }
        let schema = schemars::schema_for!(Preview);
        let keys = schema.get("properties").and_then(Value::as_object).into_iter().flat_map(Map::keys);
        let keys: Vec<_> = keys.collect();
        let (mut offset, mut line) = (0, 1);
        for raw in file.previews {
            let start = raw.get().as_ptr().addr() - text.as_ptr().addr();
            line += text[offset..start].matches('\n').count() as u32;
            offset = start;
            self.add(raw.get(), line, &keys);
        }
    }

    fn add(&mut self, text: &str, line: u32, known_keys: &[&String]) {
        let written: Map<String, Value> = serde_json::from_str(text).unwrap_or_default();
        let alias = written.get("alias").and_then(Value::as_str);
        let context = alias.map(|alias| format!("preview {}: ", quote(alias, 80))).unwrap_or_default();
        for key in written.keys().filter(|key| !known_keys.contains(key)) {
            let (hint, key) = (did_you_mean(key, known_keys), quote(key, 80));
            self.report(Severity::Warning, line, format!("{context}the unknown key {key} is ignored.{hint}"));
        }
        let trimmed = |preview: Preview| Preview { alias: preview.alias.trim().into(), ..preview };
        match serde_json::from_str(text).map(trimmed) {
            Err(error) => self.report_json(line, &context, &error),
            Ok(preview) if preview.alias.is_empty() => {
                self.report(Severity::Error, line, "a preview has an empty alias".into());
            }
            Ok(preview) => match self.get(&preview.alias).map(|first| first.line) {
                Some(first) => {
                    self.report(
                        Severity::Error,
                        line,
                        format!("{context}line {first} already uses this alias"),
                    );
                }
                None => self.previews.push(Preview { line, ..preview }),
            },
        }
    }

    fn report_json(&mut self, first_line: u32, context: &str, error: &serde_json::Error) {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
        let hint = if cause == "invalid escape" { ": write paths with / or \\\\" } else { "" };
        let line = first_line + error.line().saturating_sub(1) as u32;
        let kind = if error.is_data() { "" } else { "not valid JSON: " };
        self.report(Severity::Error, line, format!("{context}{kind}{cause}{hint}"));
    }

    fn report(&mut self, severity: Severity, line: u32, message: String) {
        self.diagnostics
            .push(Diagnostic::new(severity, DiagnosticKind::Syntax, message).at(PREVIEW_FILE, line));
    }
}
