//! Merges a call's arguments, a preview and inference into what an engine is asked to show.

use std::ops::RangeInclusive;

use uihub_protocol::{
    Diagnostic, DiagnosticKind, Effect, ErrorCode, Failure, PREVIEW_FILE, Selector, Severity, Stage,
    StateChange, Target, Theme, ViewRequest, Viewport, Want, limits::MAX_CAPTURE_PIXELS,
};

use crate::{
    color::Color,
    infer::Surroundings,
    library::{Library, Subject},
    paths,
    preview::{AuditSpec, BySelector, Height, Preview, State, Widths},
    selector,
    words::{invalid, quote},
};

pub const DEFAULT_WIDTH: u32 = 1280;
pub const DEFAULT_HEIGHT: u32 = 720;
/// The `panelSettings` that asks for Unity's default runtime theme at scale 1.
pub const NO_PANEL: &str = "none";
pub const MAX_STATE_ENTRIES: usize = 256;
pub const MAX_STYLESHEETS: usize = 64;
pub const TEXT_SCALES: RangeInclusive<f32> = 1.0..=4.0;
pub const TIMES_MS: RangeInclusive<f64> = 0.0..=600_000.0;

/// What a caller or a preview says about a view. Whatever is absent falls to the next in line.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ViewSpec {
    pub selector: Option<String>,
    pub widths: Option<Widths>,
    pub height: Option<Height>,
    pub full_height: Option<bool>,
    pub theme: Option<Theme>,
    pub background: Option<String>,
    pub stylesheets: Option<Vec<String>>,
    pub panel_settings: Option<String>,
    pub state: State,
    pub time_ms: Option<f64>,
    pub text_scale: Option<f32>,
}

impl ViewSpec {
    /// This, with `below` for whatever this leaves out. Their states add up.
    pub fn over(self, below: Self) -> Self {
        // Giving only a panel asks for the runtime theme, and giving only an Editor theme drops the panel.
        let asks_for_panel = self.panel_settings.as_ref().is_some_and(|path| path != NO_PANEL);
        let keeps_panel = self.theme.is_none_or(|theme| theme == Theme::Runtime);
        Self {
            selector: self.selector.or(below.selector),
            widths: self.widths.or(below.widths),
            height: self.height.or(below.height),
            full_height: self.full_height.or(below.full_height),
            theme: self.theme.or(below.theme.filter(|_| !asks_for_panel)),
            background: self.background.or(below.background),
            stylesheets: self.stylesheets.or(below.stylesheets),
            panel_settings: self.panel_settings.or(below.panel_settings.filter(|_| keeps_panel)),
            state: BySelector([below.state.0, self.state.0].concat()),
            time_ms: self.time_ms.or(below.time_ms),
            text_scale: self.text_scale.or(below.text_scale),
        }
    }

    fn of(preview: &Preview) -> Self {
        let Preview {
            selector,
            viewport,
            theme,
            background,
            stylesheets,
            panel_settings,
            state,
            time_ms,
            ..
        } = preview.clone();
        let (widths, height) = (viewport.widths.or(viewport.width), viewport.height);
        Self {
            selector,
            widths,
            height,
            theme,
            background,
            stylesheets,
            panel_settings,
            state,
            time_ms,
            ..Self::default()
        }
    }

    /// None where a live target is to keep its own size.
    fn viewports(&self, live: bool) -> Vec<Viewport> {
        let full_height = self.full_height.unwrap_or(self.height == Some(Height::Full));
        if live && self.widths.is_none() && self.height.is_none() && !full_height {
            return Vec::new();
        }
        let height = if let Some(Height::Fixed(height)) = self.height { height } else { DEFAULT_HEIGHT };
        let widths = self.widths.as_ref().map_or(&[DEFAULT_WIDTH][..], Widths::as_slice);
        widths.iter().map(|&width| Viewport { width, height, full_height }).collect()
    }
}

/// A view that is ready to be asked of an engine.
#[derive(Debug, Clone, PartialEq)]
pub struct Plan {
    /// The target's id.
    pub target: String,
    pub stage: Stage,
    pub viewports: Vec<Viewport>,
    /// As it was written, and as it was read.
    pub selector: Option<(String, Selector)>,
    /// The selectors of the stage's `state`, as they were written.
    pub state_selectors: Vec<String>,
    /// What was inferred, in words.
    pub assumed: Vec<String>,
    pub warnings: Vec<Diagnostic>,
    pub audit: AuditSpec,
    /// Another document includes this one.
    pub is_fragment: bool,
}

impl Plan {
    pub fn new(library: &Library, subject: Subject, asked: ViewSpec) -> Result<Self, Failure> {
        match subject {
            Subject::Live(id) => Self::build(library, Target::Live { id }, asked),
            Subject::Document(path) => Self::of_document(library, path, asked),
            Subject::Fallback { alias, path } => {
                let mut plan = Self::of_document(library, path, asked)?;
                let (alias, path) = (quote(&alias, 80), &plan.target);
                let message = format!(
                    "the preview {alias} cannot be read, so this fell back to the bare document {path}, \
                     without the preview's theme, sizes or state"
                );
                plan.warnings.insert(0, Diagnostic::new(Severity::Error, DiagnosticKind::Other, message));
                Ok(plan)
            }
            Subject::Preview(preview) => Self::of_preview(library, preview, asked).map_err(|failure| {
                let Err(own) = Self::of_preview(library, preview, ViewSpec::default()) else {
                    return failure;
                };
                let (line, alias) = (preview.line, quote(&preview.alias, 80));
                Failure { message: format!("{PREVIEW_FILE}:{line}: preview {alias}: {}", own.message), ..own }
            }),
        }
    }

    pub(crate) fn of_preview(library: &Library, preview: &Preview, asked: ViewSpec) -> Result<Self, Failure> {
        let target = Target::Document { path: preview.document.clone() };
        let plan = Self::build(library, target, asked.over(ViewSpec::of(preview)))?;
        Ok(Self { target: preview.alias.clone(), audit: preview.audit.clone(), ..plan })
    }

    /// What a preview of it states about the theme and panel is better than any guess.
    fn of_document(library: &Library, path: String, asked: ViewSpec) -> Result<Self, Failure> {
        let Some(Preview { alias, theme, panel_settings, .. }) = library.themed_preview_of(&path) else {
            return Self::build(library, Target::Document { path }, asked);
        };
        let stated =
            ViewSpec { theme: *theme, panel_settings: panel_settings.clone(), ..ViewSpec::default() };
        let spec = asked.clone().over(stated);
        let inherited = [
            spec.theme.filter(|_| asked.theme.is_none()).map(|theme| format!("theme {}", theme_name(theme))),
            (spec.panel_settings.as_ref().filter(|_| asked.panel_settings.is_none()))
                .map(|path| format!("panelSettings {path}")),
        ];
        let mut plan = Self::build(library, Target::Document { path }, spec)?;
        let note = |what| format!("{what} (as in the preview {})", quote(alias, 80));
        plan.assumed.splice(0..0, inherited.into_iter().flatten().map(note));
        Ok(plan)
    }

    fn build(library: &Library, mut target: Target, spec: ViewSpec) -> Result<Self, Failure> {
        check_limits(&spec)?;
        let mut warnings = Vec::new();
        let id = match &mut target {
            Target::Live { id } => id,
            Target::Document { path } => {
                warnings.clone_from(&library.previews.diagnostics);
                *path = library.locate(path, &mut warnings)?;
                path
            }
        };
        let selector = spec.selector.clone().filter(|text| !text.trim().is_empty());
        let mut plan = Self {
            target: id.clone(),
            viewports: spec.viewports(matches!(target, Target::Live { .. })),
            stage: Stage { time_ms: spec.time_ms, text_scale: spec.text_scale, ..Stage::of(target) },
            selector: selector.map(|text| selector::parse(&text).map(|read| (text, read))).transpose()?,
            state_selectors: Vec::new(),
            assumed: Vec::new(),
            warnings,
            audit: AuditSpec::default(),
            is_fragment: false,
        };
        plan.dress(library, &spec)?;
        plan.stage.background = background(spec.background.as_deref(), plan.stage.theme)?.0;
        for (text, change) in spec.state.0 {
            let state = change.resolve(|path| library.locate(path, &mut plan.warnings))?;
            plan.stage.state.push(StateChange { selector: selector::parse(&text)?, state });
            plan.state_selectors.push(text);
        }
        Ok(plan)
    }

    /// Sets the theme, panel and sheets: what was asked for, and for a document a guess at the rest.
    fn dress(&mut self, library: &Library, spec: &ViewSpec) -> Result<(), Failure> {
        let around = library.document(&self.target).map(|facts| Surroundings::of(facts, &library.catalog));
        self.is_fragment = around.as_ref().is_some_and(Surroundings::has_parent);
        let mut panel = match spec.panel_settings.as_deref() {
            None | Some(NO_PANEL | "") => None,
            Some(path) => Some(library.locate(path, &mut self.warnings)?),
        };
        let mut theme = spec.theme.or(panel.as_ref().map(|_| Theme::Runtime));
        if !self.is_live() {
            self.stage.catalog = Some(library.catalog.hash.clone());
            let may_be_runtime = |around: &&Surroundings| match theme {
                Some(theme) => theme == Theme::Runtime,
                None => !around.is_editor_only(),
            };
            let guess = around.as_ref().filter(may_be_runtime).and_then(Surroundings::panel);
            if theme.is_none() {
                let (guessed, reason) = match &around {
                    _ if guess.is_some() => (Theme::Runtime, "the project has a runtime theme"),
                    Some(around) if around.is_editor_only() => (Theme::EditorDark, "it is for the Editor"),
                    _ => (Theme::EditorDark, "nothing suggests another"),
                };
                self.assumed.push(format!("theme {} ({reason})", theme_name(guessed)));
                theme = Some(guessed);
            }
            if let Some(guess) = guess.filter(|_| spec.panel_settings.is_none()) {
                self.assumed.push(format!("panelSettings {} ({})", guess.path, guess.reason));
                panel = Some(guess.path);
            }
        }
        self.stage.theme = theme;
        match panel {
            Some(path) if theme != Some(Theme::Runtime) => {
                let message = format!("{path} is ignored: panelSettings applies to the runtime theme only");
                self.warnings.push(Diagnostic::new(Severity::Warning, DiagnosticKind::Other, message));
            }
            Some(path) if paths::has_extension(&path, "tss") => self.stage.theme_sheet = Some(path),
            panel => self.stage.panel_settings = panel,
        }

        for written in spec.stylesheets.iter().flatten() {
            self.stage.stylesheets.push(library.locate(written, &mut self.warnings)?);
        }
        let guesses = around.filter(|_| spec.stylesheets.is_none()).map(|around| around.stylesheets());
        for guess in guesses.into_iter().flatten().take(MAX_STYLESHEETS) {
            self.assumed.push(format!("stylesheet {} ({})", guess.path, guess.reason));
            self.stage.stylesheets.push(guess.path);
        }
        Ok(())
    }

    pub fn is_live(&self) -> bool {
        matches!(self.stage.target, Target::Live { .. })
    }

    pub fn is_full_height(&self) -> bool {
        self.viewports.iter().any(|viewport| viewport.full_height)
    }

    /// Setting values or texts in a live target fires its owner's callbacks.
    pub fn effect(&self) -> Effect {
        let changes = !self.stage.state.is_empty() || self.stage.text_scale.is_some();
        if self.is_live() && changes { Effect::Act } else { Effect::Look }
    }

    pub fn request(&self, want: Want) -> Result<ViewRequest, Failure> {
        let pixels: u64 =
            self.viewports.iter().map(|size| u64::from(size.width) * u64::from(size.height)).sum();
        if want.pixels && pixels > MAX_CAPTURE_PIXELS {
            let (asked, most) = (pixels.div_ceil(1_000_000), MAX_CAPTURE_PIXELS / 1_000_000);
            let message = format!(
                "that is {asked} megapixels, and the limit is {most}. Ask for fewer or smaller sizes."
            );
            return Err(Failure::new(ErrorCode::TOO_LARGE, message));
        }
        let selector = self.selector.as_ref().map(|(_, selector)| selector.clone());
        let want = Want { selected_only: want.selected_only && selector.is_some(), ..want };
        Ok(ViewRequest { stage: self.stage.clone(), viewports: self.viewports.clone(), selector, want })
    }
}

fn check_limits(spec: &ViewSpec) -> Result<(), Failure> {
    Err(invalid(if spec.state.0.len() > MAX_STATE_ENTRIES {
        format!("`state` takes at most {MAX_STATE_ENTRIES} selectors.")
    } else if spec.stylesheets.as_ref().is_some_and(|sheets| sheets.len() > MAX_STYLESHEETS) {
        format!("`stylesheets` takes at most {MAX_STYLESHEETS} files.")
    } else if spec.text_scale.is_some_and(|scale| !TEXT_SCALES.contains(&scale)) {
        format!("`textScale` runs from {} to {}.", TEXT_SCALES.start(), TEXT_SCALES.end())
    } else if spec.time_ms.is_some_and(|time| !TIMES_MS.contains(&time)) {
        format!("`timeMs` runs from {} to {}.", TIMES_MS.start(), TIMES_MS.end())
    } else {
        return Ok(());
    }))
}

fn background(written: Option<&str>, theme: Option<Theme>) -> Result<Color, Failure> {
    match (written, theme) {
        (None | Some("theme"), Some(Theme::EditorDark)) => Ok(Color([0x38, 0x38, 0x38, 0xFF])),
        (None | Some("theme"), Some(Theme::EditorLight)) => Ok(Color([0xC8, 0xC8, 0xC8, 0xFF])),
        (None | Some("theme"), _) => Ok(Color::CLEAR),
        (Some(text), _) => Color::parse(text).ok_or_else(|| {
            invalid(format!("`background` is \"theme\", #RRGGBB or #RRGGBBAA, not {}.", quote(text, 40)))
        }),
    }
}

/// As callers spell it.
pub fn theme_name(theme: Theme) -> &'static str {
    match theme {
        Theme::EditorDark => "editor-dark",
        Theme::EditorLight => "editor-light",
        Theme::Runtime => "runtime",
    }
}
