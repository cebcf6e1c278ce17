//! What every view tool's reply starts with.

use std::{collections::HashSet, fmt};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uihub_analysis::{
    geometry::RectExt,
    plan::{Devices, Plan, Setup, theme_name},
    selector,
    tree::Tree,
    words::{describe, list, one_line},
};
use uihub_protocol::{Diagnostic, DiagnosticKind, Insets, Rect, Severity, Theme, Traits};
use uihub_relay::router::{Project, ProjectStamp};

/// Limit: a reply's warnings, and again its assumptions. The rest are left out.
const MAX_NOTES_BYTES: usize = 2500;

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "ViewAbout")]
pub struct About {
    pub project: ProjectStamp,
    pub target: String,
    /// Null for a live target in its own theme.
    pub theme: Option<Theme>,
    /// Each size, in each locale in turn.
    pub viewports: Vec<Size>,
    /// They have grown to hold their content.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub full_height: bool,
    /// What was inferred because neither the call nor a preview gave it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub assumed: Vec<String>,
    /// What is wrong with the files, and what the engine could not show.
    pub warnings: Vec<String>,
    #[serde(skip)]
    pub traits: Traits,
    /// Which of the warnings an outline calls errors.
    #[serde(skip)]
    errors: HashSet<String>,
    /// Which of them are the engine's, and are no errors. Any view of the target may have these.
    #[serde(skip)]
    lasting: HashSet<String>,
}

/// In pixels.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "ViewportSize")]
pub struct Size {
    pub width: u32,
    pub height: u32,
    /// Pixels per point. Bounds are in points.
    pub scale: f32,
    #[serde(flatten)]
    pub setup: Setup,
    /// What notches and system bars take of each edge.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub safe_area: Option<Insets>,
    /// What to give as `device` to see this one again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub device_argument: Option<Devices>,
}

impl Size {
    fn of(tree: &Tree, plan: &Plan, place: usize) -> Self {
        let &uihub_protocol::Frame { width, height, scale, .. } = tree.frame();
        let in_pixels = |Insets { left, top, right, bottom }| {
            let [left, top, right, bottom] =
                [left, top, right, bottom].map(|points| (points * scale).round());
            Insets { left, top, right, bottom }
        };
        let of_device = plan.devices.get(place).map(|device| device.safe_area);
        let safe_area = of_device.or_else(|| tree.traits().safe_area.map(in_pixels));
        let device_argument = Devices::of(plan.devices.get(place).cloned());
        Self { width, height, scale, setup: plan.setup(place), safe_area, device_argument }
    }

    /// In pixels from the top left.
    pub fn safe_rect(&self) -> Option<Rect> {
        let screen = Rect { x: 0.0, y: 0.0, width: self.width as f32, height: self.height as f32 };
        self.safe_area.map(|margins| screen.inset(margins))
    }

    /// `width 360`, `width 360 in de` or `iphone-15 in de`.
    pub fn name(&self) -> String {
        let device = self.setup.device.clone().unwrap_or_else(|| format!("width {}", self.width));
        Setup { device: Some(device), ..self.setup.clone() }.to_string()
    }

    /// It shows the same, whatever height it has grown to.
    pub fn is_like(&self, other: &Self) -> bool {
        self.width == other.width && self.setup == other.setup
    }
}

impl About {
    /// `state_matches` counts the matches of each `state` selector, as far as the engine told.
    pub fn new(
        project: &Project,
        plan: &Plan,
        trees: &[Tree],
        diagnostics: &[Diagnostic],
        state_matches: &[usize],
    ) -> Self {
        let mut warnings = Vec::new();
        for (text, _) in
            plan.state_selectors.iter().zip(state_matches).filter(|(_, found)| **found == 0).take(10)
        {
            warnings.extend(
                trees.first().map(|tree| format!("state: {}", selector::no_match(text, tree).message)),
            );
        }
        if trees.iter().any(|tree| tree.frame().truncated) {
            warnings
                .push("The target has more elements than an engine reports; the rest are left out.".into());
        }
        let (assumed, mut diagnostics): (Vec<_>, Vec<_>) =
            plan.warnings.iter().chain(diagnostics).partition(|found| found.kind == DiagnosticKind::Assumed);
        diagnostics.sort_by_key(|diagnostic| diagnostic.severity);
        warnings.extend(diagnostics.iter().copied().map(describe));
        let (errors, lasting): (Vec<_>, Vec<_>) =
            diagnostics.into_iter().partition(|diagnostic| diagnostic.severity == Severity::Error);
        let has_files = trees.iter().any(|tree| tree.root().has_uss());
        Self {
            project: project.stamp(),
            target: one_line(&plan.target, 400),
            theme: plan.stage.theme,
            viewports: trees.iter().enumerate().map(|(place, tree)| Size::of(tree, plan, place)).collect(),
            full_height: plan.is_full_height(),
            assumed: bounded(
                plan.assumed.iter().cloned().chain(assumed.into_iter().map(describe)).collect(),
                "",
            ),
            warnings: bounded(warnings, if has_files { "; ui_reload lists those in files" } else { "" }),
            traits: trees.first().map(|tree| tree.traits().without_advice()).unwrap_or_default(),
            errors: errors.into_iter().map(describe).collect(),
            lasting: lasting.into_iter().map(describe).collect(),
        }
    }

    /// Joins the views of one target in several locales. A warning that not all of them have says which do.
    pub fn of_locales(all: &[&Self]) -> Self {
        let mut joined = Self { viewports: Vec::new(), warnings: Vec::new(), ..all[0].clone() };
        for (about, warning) in
            all.iter().flat_map(|about| about.warnings.iter().map(move |note| (about, note)))
        {
            let sharing = Vec::from_iter(all.iter().filter(|other| other.warnings.contains(warning)));
            let locales = list(sharing.iter().filter_map(|other| other.viewports[0].setup.locale.as_ref()));
            let told =
                if sharing.len() < all.len() { format!("{warning} (in {locales})") } else { warning.clone() };
            joined.errors.extend(about.errors.contains(warning).then(|| told.clone()));
            joined.lasting.extend(about.lasting.contains(warning).then(|| told.clone()));
            joined.warnings.push(told);
        }
        joined.viewports.extend(all.iter().flat_map(|about| about.viewports.clone()));
        Self { warnings: bounded(joined.warnings, ""), ..joined }
    }

    /// Adds the warnings of another view of the same target.
    pub fn absorb(&mut self, other: &Self) {
        self.errors.extend(other.errors.iter().cloned());
        self.lasting.extend(other.lasting.iter().cloned());
        self.warnings = bounded([&self.warnings[..], &other.warnings].concat(), "");
    }

    pub(super) fn lasting_warnings(&self) -> impl Iterator<Item = &String> {
        self.warnings.iter().filter(|warning| self.lasting.contains(*warning))
    }
}

/// Each note once, and as many as fit.
pub fn bounded(mut notes: Vec<String>, where_else: &str) -> Vec<String> {
    let mut seen = HashSet::new();
    // Lists that were cut before they were joined may have left out the same notes.
    let count_in = |note: &str| note.strip_prefix("… and ")?.split(' ').next()?.parse::<usize>().ok();
    let left_out = notes.iter().filter_map(|note| count_in(note)).max().unwrap_or(0);
    notes.retain(|note| count_in(note).is_none() && seen.insert(note.clone()));
    let mut used = 0;
    let fitting = notes.iter().position(|note| {
        used += note.len();
        used > MAX_NOTES_BYTES
    });
    let more = left_out + fitting.map_or(0, |fitting| notes.split_off(fitting).len());
    if more > 0 {
        notes.push(format!("… and {more} more{where_else}"));
    }
    notes
}

/// The head of an outline.
impl fmt::Display for About {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ProjectStamp { id, name, engine } = &self.project;
        let size = |Size { width, height, scale, setup, .. }: &Size| {
            let device = setup.device.as_ref().map(|name| format!("{name} ")).unwrap_or_default();
            let scale = if *scale == 1.0 { String::new() } else { format!(" at {scale} px per point") };
            format!("{device}{width}x{height}{scale}")
        };
        let by_locale = Vec::from_iter(self.viewports.chunk_by(|a, b| a.setup.locale == b.setup.locale));
        let locales = list(by_locale.iter().filter_map(|sizes| sizes[0].setup.locale.as_ref()));
        let locales = if locales.is_empty() { locales } else { format!(", in {locales}") };
        let theme = self.theme.map(|theme| format!(", theme {}", theme_name(theme))).unwrap_or_default();
        writeln!(
            f,
            "{} in {name} ({engine}, {id}){theme}, {}{locales}",
            self.target,
            list(by_locale.first().copied().unwrap_or_default().iter().map(size))
        )?;
        self.assumed.iter().try_for_each(|note| writeln!(f, "Assumed: {note}"))?;
        let label = |note| if self.errors.contains(note) { "Error" } else { "Warning" };
        self.warnings.iter().try_for_each(|note| writeln!(f, "{}: {note}", label(note)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notes_past_2_500_bytes_are_only_counted() {
        let last = |note: &str| bounded(vec!["a".repeat(2499), note.into()], "").pop().unwrap();
        assert_eq!(["b", "bb"].map(last), ["b", "… and 1 more"]);
    }
}
