//! What a project has to show, and which of it a caller means.

use std::collections::{HashMap, HashSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uihub_analysis::{
    plan::{Devices, NO_PANEL, Names},
    words::{describe, did_you_mean, file_name, invalid, list, quote, stem},
};
use uihub_protocol::{
    Catalog, Diagnostic, DiagnosticKind, DocumentFacts, ErrorCode, Failure, Severity, Traits,
    method::LiveTarget,
};

use crate::{
    lookup::{Files, Lookup},
    paths,
    paths::same_letters,
    preview::{Preview, Previews},
};

/// A project's catalog, with its preview file read.
#[derive(Debug, Default)]
pub struct Library {
    pub catalog: Catalog,
    pub previews: Previews,
    /// The project's folder on its own machine.
    pub root: String,
    /// The same folder through a link, if it was given so.
    pub given_root: String,
    lookup: Lookup,
    /// By each document, the place of its first preview that states a theme or a panel that exists.
    themed_previews: HashMap<String, usize>,
}

/// What a `target` argument names.
#[derive(Debug, Clone, PartialEq)]
pub enum Subject<'a> {
    Preview(&'a Preview),
    /// The path as it was written.
    Document(String),
    Live(String),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ListedTarget {
    /// What the other tools take as `target`.
    pub id: String,
    pub name: String,
    pub path: String,
    pub mode: Mode,
    pub kind: Kind,
    /// Another document names this one as a template.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub template: bool,
    /// What a live target can do. A document takes every argument of a view.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub traits: Option<Traits>,
    /// Those that a preview is shown on, and in, unless a call names others.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub devices: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub locales: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "TargetMode")]
pub enum Mode {
    /// Built from UXML and USS alone. No C# fills it.
    UxmlOnly,
    Live,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "TargetKind")]
pub enum Kind {
    Preview,
    Document,
    Live,
}

impl Library {
    pub fn new(catalog: Catalog, root: &str) -> Self {
        let previews = match &catalog.preview_error {
            Some(cause) => Previews::unreadable(format!("the file cannot be read: {cause}"), ""),
            None => catalog.preview_file.as_deref().map(Previews::parse).unwrap_or_default(),
        };
        let (lookup, themed_previews) = (Lookup::new(&catalog), HashMap::new());
        let library =
            Self { catalog, previews, root: root.into(), given_root: String::new(), lookup, themed_previews };
        Self { themed_previews: library.find_themed_previews(), ..library }
    }

    pub(crate) fn normalise(&self, path: &str) -> Result<String, Failure> {
        paths::normalise(path, &self.root).or_else(|_| paths::normalise(path, &self.given_root))
    }

    pub(crate) fn arranged(&self) -> Files<'_> {
        Files { catalog: &self.catalog, lookup: &self.lookup }
    }

    pub fn document(&self, path: &str) -> Option<&DocumentFacts> {
        self.arranged().document(path)
    }

    /// Previews, then live targets, then documents.
    pub fn targets(&self, live: &[LiveTarget], include_packages: bool) -> Vec<ListedTarget> {
        let templates: HashSet<&str> = self
            .catalog
            .documents
            .iter()
            .flat_map(|document| &document.templates)
            .map(String::as_str)
            .collect();
        let listed = |id: &str, name: &str, path: &str, kind| ListedTarget {
            id: id.into(),
            name: name.into(),
            path: path.into(),
            mode: if kind == Kind::Live { Mode::Live } else { Mode::UxmlOnly },
            kind,
            template: kind == Kind::Document && templates.contains(path),
            traits: None,
            devices: Vec::new(),
            locales: Vec::new(),
        };
        let previews = self.previews.previews.iter().map(|preview| {
            let path = self.locate(&preview.document, &mut Vec::new());
            let devices =
                [&preview.device, &preview.devices].into_iter().flatten().flat_map(Devices::as_slice);
            ListedTarget {
                devices: devices.map(|device| device.name.clone()).collect(),
                locales: Names::joined(preview.locale.clone(), preview.locales.clone()).unwrap_or_default().0,
                ..listed(
                    &preview.alias,
                    &preview.alias,
                    path.as_ref().unwrap_or(&preview.document),
                    Kind::Preview,
                )
            }
        });
        let live = live.iter().map(|live| {
            let traits = Some(live.traits.without_advice()).filter(|traits| *traits != Traits::default());
            ListedTarget { traits, ..listed(&live.id, &live.name, &live.path, Kind::Live) }
        });
        let documents = (self.catalog.documents.iter())
            .filter(|document| include_packages || !document.in_package)
            .map(|DocumentFacts { path, .. }| listed(path, stem(path), path, Kind::Document));
        previews.chain(live).chain(documents).collect()
    }

    /// Takes an id, an alias, a path, or a name that only one target has. With none, the only target.
    pub fn subject(&self, target: Option<&str>, live: &[LiveTarget]) -> Result<Subject<'_>, Failure> {
        let Some(target) = target.map(str::trim).filter(|target| !target.is_empty()) else {
            return match &self.targets(live, false)[..] {
                [only] => Ok(self.subject_of(only)),
                _ => Err(invalid("`target` is missing. ui_list_targets lists what can be shown.")),
            };
        };
        // A document that is named like a broken preview must not be taken for it.
        if let Some(error) = self.previews.error_losing(target) {
            return Err(broken_preview(error));
        }
        if let Some(subject) = self.exact_subject(target) {
            return Ok(subject);
        }
        let mut named = self.targets(live, true);
        named.retain(|listed| {
            let file = Some(file_name(&listed.path)).filter(|_| listed.kind == Kind::Document);
            [Some(listed.name.as_str()), file].into_iter().flatten().any(|name| same_letters(name, target))
        });
        match &named[..] {
            [only] => Ok(self.subject_of(only)),
            [] if target.contains(['/', '\\']) => {
                self.normalise(target).and(Err(self.unknown_target(target, live)))
            }
            [] => Err(self.unknown_target(target, live)),
            several => {
                let ids = list(several.iter().take(10).map(|listed| &listed.id));
                let message = format!("several targets are named {}. Use one id: {ids}", quote(target, 200));
                Err(Failure::new(ErrorCode::UNKNOWN_TARGET, message))
            }
        }
    }

    /// What an id names, which takes no list of the live targets to tell.
    pub fn exact_subject(&self, target: &str) -> Option<Subject<'_>> {
        let is_path = target.contains(['/', '\\']) || self.document(target).is_some();
        match self.previews.get(target) {
            Some(preview) => Some(Subject::Preview(preview)),
            None if target.starts_with("live:") => Some(Subject::Live(target.into())),
            None => {
                (is_path && paths::has_extension(target, "uxml")).then(|| Subject::Document(target.into()))
            }
        }
    }

    fn subject_of(&self, listed: &ListedTarget) -> Subject<'_> {
        match self.previews.get(&listed.id) {
            _ if listed.kind == Kind::Live => Subject::Live(listed.id.clone()),
            Some(preview) => Subject::Preview(preview),
            None => Subject::Document(listed.id.clone()),
        }
    }

    /// Offers near matches, and says if a fault in the preview file may be hiding the target.
    pub fn unknown_target(&self, target: &str, live: &[LiveTarget]) -> Failure {
        let known = self.targets(live, true);
        let names =
            known.iter().map(|listed| if listed.kind == Kind::Live { &listed.name } else { &listed.id });
        let (hint, quoted) = (did_you_mean(target, names), quote(target, 200));
        match self.previews.file_error().filter(|_| !paths::has_extension(target, "uxml")) {
            Some(error) => broken_preview(error),
            None => {
                let message = format!("there is no target {quoted}.{hint} ui_list_targets lists them all.");
                Failure::new(ErrorCode::UNKNOWN_TARGET, message)
            }
        }
    }

    /// The first preview of a document that states a theme, or a panel that exists.
    pub(crate) fn themed_preview_of(&self, document: &str) -> Option<&Preview> {
        let place = self.themed_previews.get(&self.locate(document, &mut Vec::new()).ok()?)?;
        Some(&self.previews.previews[*place])
    }

    fn find_themed_previews(&self) -> HashMap<String, usize> {
        let located = |path: &str| self.locate(path, &mut Vec::new()).ok();
        let is_themed = |preview: &Preview| match preview.panel_settings.as_deref() {
            None | Some(NO_PANEL | "") => preview.theme.is_some(),
            Some(panel) => located(panel).is_some_and(|path| self.has_file(&path)),
        };
        let themed =
            self.previews.previews.iter().enumerate().rev().filter(|(_, preview)| is_themed(preview));
        themed.filter_map(|(place, preview)| Some((located(&preview.document)?, place))).collect()
    }

    /// The project's own spelling of a path. One that the catalog lacks is left for the engine to judge.
    pub fn locate(&self, written: &str, warnings: &mut Vec<Diagnostic>) -> Result<String, Failure> {
        let path = self.normalise(written)?;
        if self.has_file(&path) {
            return Ok(path);
        }
        if let Some(inner) = paths::from_above(&path, &self.root).find(|inner| self.has_file(inner)) {
            return Ok(inner.into());
        }
        let Some(known) = self.files().find(|known| same_letters(known, &path)) else { return Ok(path) };
        if !paths::same_name(known, &path) {
            let message = format!("{path} is spelt {known} on disk, and letter case matters on Linux");
            warnings.push(Diagnostic::new(Severity::Warning, DiagnosticKind::Portability, message));
        }
        Ok(known.clone())
    }

    pub fn has_file(&self, path: &str) -> bool {
        self.lookup.has_file(path)
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = &String> {
        let Catalog { documents, stylesheets, panel_settings, .. } = &self.catalog;
        let panels = panel_settings.iter().map(|panel| &panel.path);
        documents.iter().map(|document| &document.path).chain(stylesheets).chain(panels)
    }
}

fn broken_preview(error: &Diagnostic) -> Failure {
    let message = format!("{}. Mend the file, or give a .uxml path as the target.", describe(error));
    Failure::new(ErrorCode::INVALID_DOCUMENT, message)
}
