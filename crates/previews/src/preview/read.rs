//! Reads the preview file, and says what is wrong with it.

use std::{cell::Cell, collections::HashMap};

use schemars::{Schema, schema_for};
use serde_json::{Map, Value, value::RawValue};
use uihub_analysis::{
    plan::{BySelector, StringFiles},
    words::{did_you_mean, list, quote},
};
use uihub_protocol::{Diagnostic, DiagnosticKind, PREVIEW_FILE, Severity};

use super::{File, MAX_FILE_BYTES, Preview, SCHEMA_VERSION, comments};
use crate::paths;

/// Limit: the text that a file's previews inherit through `extends`, in all. Each further one is an error.
const MAX_INHERITED_BYTES: usize = 16 << 20;
/// Later errors suggest no alias, since each suggestion goes through all of them.
const MAX_ERRORS_WITH_HINTS: usize = 20;

/// All that could be read of a preview file. One broken preview does not cost the others.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Previews {
    pub previews: Vec<Preview>,
    pub diagnostics: Vec<Diagnostic>,
    /// Those of the whole file.
    pub strings: StringFiles,
    /// The place of each preview, by its alias.
    places: HashMap<String, usize>,
    /// The error of each preview that could not be read, by its alias.
    lost: HashMap<String, Diagnostic>,
    /// The error and the text of a file that could not be read at all.
    unreadable: Option<(Diagnostic, String)>,
}

/// The file as strict JSON.
struct Text<'a> {
    json: &'a str,
    line_starts: Vec<usize>,
}

impl<'a> Text<'a> {
    fn new(json: &'a str) -> Self {
        Self { json, line_starts: json.match_indices('\n').map(|(at, _)| at + 1).collect() }
    }

    fn line_of(&self, value: &RawValue) -> u32 {
        let offset = value.get().as_ptr().addr() - self.json.as_ptr().addr();
        1 + self.line_starts.partition_point(|&start| start <= offset) as u32
    }
}

impl Previews {
    pub fn parse(written: &str) -> Self {
        if written.len() > MAX_FILE_BYTES {
            return Self::unreadable(format!("the file is larger than {MAX_FILE_BYTES} bytes"), written);
        }
        let mut read = Self::default();
        let json = comments::to_strict(written);
        match serde_json::from_str::<File<&RawValue>>(&json) {
            Ok(file) => read.add_all(&Text::new(&json), file),
            Err(_) if json.trim().is_empty() => {}
            Err(error) => {
                read.unreadable = Some((read.report_json(1, "", &error), written.into()));
                read.report_unknown_keys(&Text::new(&json), &json, "", &schema_for!(File<Preview>));
            }
        }
        read
    }

    /// `written` is as much of its text as is known.
    pub fn unreadable(why: String, written: &str) -> Self {
        let mut read = Self::default();
        read.unreadable = Some((read.report(Severity::Error, 1, why), written.into()));
        read
    }

    pub fn get(&self, alias: &str) -> Option<&Preview> {
        self.previews.get(*self.places.get(alias)?)
    }

    /// What keeps the whole file from being read.
    pub fn file_error(&self) -> Option<&Diagnostic> {
        self.unreadable.as_ref().map(|(error, _)| error)
    }

    /// What keeps the preview with this alias from being read, if the file has one. In a file that cannot
    /// be read at all, any string but a document's path may be an alias.
    pub fn error_losing(&self, alias: &str) -> Option<&Diagnostic> {
        let may_be_alias =
            |text: &str| !paths::has_extension(alias, "uxml") && text.contains(&quote(alias, alias.len()));
        match &self.unreadable {
            Some((error, text)) => may_be_alias(text).then_some(error),
            None => self.lost.get(alias).filter(|_| self.get(alias).is_none()),
        }
    }

    fn add_all(&mut self, text: &Text, file: File<&RawValue>) {
        if let Some(version) = file.schema_version.filter(|&version| version != f64::from(SCHEMA_VERSION)) {
            let message =
                format!("schemaVersion {version} is read as {SCHEMA_VERSION}, the one that uihub knows");
            self.report(Severity::Warning, 1, message);
        }
        let unknown_key = self.report_unknown_keys(text, text.json, "", &schema_for!(File<Preview>));
        let schema = schema_for!(Preview);
        let mut sizes = Vec::new();
        for raw in file.previews {
            self.add(text, raw, &schema);
            sizes.resize(self.previews.len(), raw.get().len());
        }
        for preview in self.previews.iter_mut().filter(|preview| preview.unknown_key.is_none()) {
            preview.unknown_key.clone_from(&unknown_key);
        }
        self.strings = file.strings;
        self.extend_all(&sizes);
    }

    /// `sizes` has the length of each preview's text.
    fn extend_all(&mut self, sizes: &[usize]) {
        let (written, places) = (std::mem::take(&mut self.previews), std::mem::take(&mut self.places));
        let inherited = Cell::new(0);
        let find = |alias: &str| {
            let place = *places.get(alias)?;
            inherited.set(inherited.get() + sizes[place]);
            Some(&written[place])
        };
        for preview in &written {
            let hints = if self.diagnostics.len() < MAX_ERRORS_WITH_HINTS { &written[..] } else { &[] };
            let extended = match preview.extends.is_some() && inherited.get() > MAX_INHERITED_BYTES {
                true => Err(format!(
                    "the previews inherit more than {} MiB in all; move large `data` to a file",
                    MAX_INHERITED_BYTES >> 20
                )),
                false => preview.extended(find, hints.iter().map(|other| &other.alias)),
            };
            match extended {
                Ok(whole) => {
                    self.places.insert(whole.alias.clone(), self.previews.len());
                    self.previews.push(whole);
                }
                Err(cause) => {
                    let message = format!("preview {}: {cause}", quote(&preview.alias, 80));
                    let error = self.report(Severity::Error, preview.line, message);
                    self.lost.insert(preview.alias.clone(), error);
                }
            }
        }
    }

    fn add(&mut self, text: &Text, raw: &RawValue, schema: &Schema) {
        let written: Map<String, Value> = serde_json::from_str(raw.get()).unwrap_or_default();
        let (alias, line) = (written.get("alias").and_then(Value::as_str).map(str::trim), text.line_of(raw));
        let context = alias.map(|alias| format!("preview {}: ", quote(alias, 80))).unwrap_or_default();
        let unknown_key = self.report_unknown_keys(text, raw.get(), &context, schema);
        let preview = match serde_json::from_str::<Preview>(raw.get()) {
            Ok(preview) => Preview { alias: preview.alias.trim().into(), line, unknown_key, ..preview },
            Err(error) => {
                let error = self.report_json(line, &context, &error);
                self.lost.extend(alias.map(|alias| (alias.to_owned(), error)));
                return;
            }
        };
        if preview.viewport.width.is_some() && preview.viewport.widths.is_some() {
            self.report(Severity::Warning, line, format!("{context}`width` is ignored beside `widths`"));
        }
        let refusal = match self.get(&preview.alias) {
            _ if preview.alias.is_empty() => "a preview has an empty alias".into(),
            Some(first) => format!("{context}line {} already uses this alias", first.line),
            None => {
                self.places.insert(preview.alias.clone(), self.previews.len());
                return self.previews.push(preview);
            }
        };
        self.report(Severity::Error, line, refusal);
    }

    /// Returns the first error. Such a key leaves the rest of its object readable; serde refuses deeper ones.
    fn report_unknown_keys(
        &mut self,
        text: &Text,
        object: &str,
        context: &str,
        schema: &Schema,
    ) -> Option<Diagnostic> {
        let known = schema.get("properties").and_then(Value::as_object)?;
        let BySelector::<&RawValue>(members) = serde_json::from_str(object).ok()?;
        let mut first = None;
        for (key, value) in members.iter().filter(|(key, _)| !known.contains_key(key)) {
            let hint = Some(did_you_mean(key, known.keys())).filter(|hint| !hint.is_empty());
            let hint = hint.unwrap_or_else(|| format!(" The keys are {}.", list(known.keys())));
            let message = format!("{context}unknown key {}.{hint}", quote(key, 80));
            first.get_or_insert(self.report(Severity::Error, text.line_of(value), message));
        }
        first
    }

    fn report_json(&mut self, first_line: u32, context: &str, error: &serde_json::Error) -> Diagnostic {
        let cause = comments::cause(error);
        let hint = if cause == "invalid escape" { ": write paths with / or \\\\" } else { "" };
        let line = first_line + error.line().saturating_sub(1) as u32;
        let kind = if error.is_data() { "" } else { "not valid JSON: " };
        self.report(Severity::Error, line, format!("{context}{kind}{cause}{hint}"))
    }

    fn report(&mut self, severity: Severity, line: u32, message: String) -> Diagnostic {
        let diagnostic = Diagnostic::new(severity, DiagnosticKind::Syntax, message).at(PREVIEW_FILE, line);
        self.diagnostics.push(diagnostic.clone());
        diagnostic
    }
}
