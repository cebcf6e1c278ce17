//! The preview file: named ways to show a project's documents.

pub(crate) mod comments;
mod extend;
mod read;

use schemars::{JsonSchema, generate::SchemaSettings};
use serde::Deserialize;
use serde_json::Value;
use uihub_analysis::plan::{
    AuditSpec, Data, Devices, Height, Names, State, StringFiles, ViewSpec, Widths, lenient,
    lenient::without_defaults,
};
use uihub_protocol::{Diagnostic, Theme};

pub use self::read::Previews;

/// Limit: the preview file. None of its previews can be used.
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
    /// The files of keys and texts, by locale, for every preview and document.
    #[serde(default)]
    #[schemars(!default)]
    strings: StringFiles,
    previews: Vec<P>,
}

#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", expecting = "an object with `alias` and `document`")]
#[schemars(deny_unknown_fields, transform = without_defaults)]
pub struct Preview {
    /// The name that tools take as `target`.
    pub alias: String,
    /// The alias of a preview whose keys it starts from. Their states add up.
    pub extends: Option<String>,
    /// A project-relative UXML file. Needed unless it extends another.
    #[serde(default)]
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
    /// In place of `viewport`: a built-in name, or a screen's own figures.
    pub device: Option<Devices>,
    pub devices: Option<Devices>,
    /// The data source of the document's bindings: JSON, or a project file of it.
    pub data: Option<Data>,
    /// A code that the project's Localization tables have, or that `strings` maps to a file.
    pub locale: Option<Names>,
    pub locales: Option<Names>,
    /// The files of keys and texts, by locale: JSON, CSV, .properties or PO.
    #[serde(default)]
    pub strings: StringFiles,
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
    /// The error about a key of its own, or of the file, that uihub does not know.
    #[serde(skip)]
    pub unknown_key: Option<Diagnostic>,
}

#[derive(Debug, Clone, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object with `width` or `widths`, and `height`")]
pub struct ViewportSpec {
    pub width: Option<Widths>,
    pub widths: Option<Widths>,
    /// Pixels, or "full" to grow until the content fits.
    pub height: Option<Height>,
}

/// The JSON Schema of the preview file.
pub fn schema() -> Value {
    SchemaSettings::draft07().into_generator().into_root_schema_for::<File<Preview>>().into()
}

impl Preview {
    /// What it says about the view.
    pub(crate) fn spec(&self) -> ViewSpec {
        let preview = self.clone();
        ViewSpec {
            selector: preview.selector,
            widths: preview.viewport.widths.or(preview.viewport.width),
            height: preview.viewport.height,
            theme: preview.theme,
            background: preview.background,
            stylesheets: preview.stylesheets,
            panel_settings: preview.panel_settings,
            state: preview.state,
            time_ms: preview.time_ms,
            devices: Devices::joined(preview.device, preview.devices),
            data: preview.data,
            locales: Names::joined(preview.locale, preview.locales),
            strings: preview.strings,
            ..ViewSpec::default()
        }
    }
}
