//! One step as a caller writes it, and its checked form for an engine.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uihub_analysis::{
    selector,
    words::{invalid, list},
};
use uihub_protocol::{Failure, Modifier, Step};

use crate::tools::ui::args::{given, within};

const MAX_TYPED_CHARS: usize = 10_000;
const DEFAULT_WAIT_MS: u64 = 5000;
const MAX_WAIT_MS: u64 = 30_000;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct StepArgs {
    pub action: Action,
    /// The one element to act on. Optional for key and screenshot.
    #[serde(alias = "ref")]
    pub selector: Option<String>,
    /// To type, or for waitFor to find.
    text: Option<String>,
    /// Empty the field before typing.
    #[serde(default)]
    clear: bool,
    /// As in the DOM: Enter, Tab, ArrowDown, a.
    key: Option<String>,
    #[serde(default)]
    modifiers: Vec<Modifier>,
    /// For setValue: text, a number, true or false.
    #[schemars(with = "Option<String>")]
    value: Option<serde_json::Value>,
    /// Selector to drag to.
    pub to: Option<String>,
    /// Points to scroll or drag.
    dx: Option<f32>,
    dy: Option<f32>,
    /// Wait until nothing matches.
    #[serde(default)]
    gone: bool,
    /// Default 5000, up to 30000.
    timeout_ms: Option<u64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "StepAction")]
pub enum Action {
    Click,
    Hover,
    Type,
    #[serde(alias = "press")]
    Key,
    #[serde(alias = "set_value", alias = "set-value")]
    SetValue,
    Scroll,
    Drag,
    #[serde(alias = "wait_for", alias = "wait-for", alias = "wait")]
    WaitFor,
    Screenshot,
}

impl Action {
    /// What it reads besides `selector`.
    fn fields(self) -> &'static [&'static str] {
        match self {
            Self::Click | Self::Hover | Self::Screenshot => &[],
            Self::Type => &["text", "clear"],
            Self::Key => &["key", "modifiers"],
            Self::SetValue => &["value"],
            Self::Scroll => &["dx", "dy"],
            Self::Drag => &["to", "dx", "dy"],
            Self::WaitFor => &["text", "gone", "timeoutMs"],
        }
    }
}

impl StepArgs {
    /// Some clients fill every field, so an empty, zero or false one counts as left out.
    fn refuse_unused(&self) -> Result<(), Failure> {
        let Self { action, selector: _, text, clear, key, modifiers, value, to, dx, dy, gone, timeout_ms } =
            self;
        let has_text = |field: &Option<String>| field.as_ref().is_some_and(|text| !text.is_empty());
        let fields = [
            ("text", has_text(text)),
            ("clear", *clear),
            ("key", has_text(key)),
            ("modifiers", !modifiers.is_empty()),
            ("value", value.as_ref().is_some_and(|value| value != "")),
            ("to", has_text(to)),
            ("dx", dx.is_some_and(|by| by != 0.0)),
            ("dy", dy.is_some_and(|by| by != 0.0)),
            ("gone", *gone),
            ("timeoutMs", timeout_ms.is_some_and(|time| time != 0)),
        ];
        let is_unused = |&(name, is_given): &(&str, bool)| is_given && !action.fields().contains(&name);
        let unused: Vec<_> = fields.into_iter().filter(is_unused).map(|(name, _)| name).collect();
        if unused.is_empty() {
            return Ok(());
        }
        let named = |names: &[&str]| list(names.iter().map(|name| format!("`{name}`")));
        let taken = named(&[&["selector"], action.fields()].concat());
        let mut message = format!("this action does not use {}. It takes {taken}.", named(&unused));
        if *action == Action::Click && unused.iter().any(|name| ["text", "value"].contains(name)) {
            message += " ui_inspect's `text` finds an element's ref by its text. To choose from a dropdown, \
                setValue is the short way.";
        }
        Err(invalid(message))
    }

    pub fn parse(&self) -> Result<Step, Failure> {
        self.refuse_unused()?;
        let needs = |name: &str| invalid(format!("this action needs `{name}`."));
        let optional =
            |text: &Option<String>| given(text.clone()).as_deref().map(selector::parse).transpose();
        let selector = || optional(&self.selector)?.ok_or_else(|| needs("selector"));
        let (dx, dy) = (self.dx.unwrap_or_default(), self.dy.unwrap_or_default());
        let moves = (dx, dy) != (0.0, 0.0);
        if !(dx.is_finite() && dy.is_finite()) {
            return Err(invalid("`dx` or `dy` is too large."));
        }
        if self.text.as_ref().is_some_and(|text| text.chars().count() > MAX_TYPED_CHARS) {
            return Err(invalid(format!(
                "`text` takes at most {MAX_TYPED_CHARS} characters. setValue takes more."
            )));
        }
        Ok(match self.action {
            Action::Click => Step::Click { selector: selector()? },
            Action::Hover => Step::Hover { selector: selector()? },
            Action::Type => Step::Type {
                selector: selector()?,
                text: self.text.clone().ok_or_else(|| needs("text"))?,
                clear: self.clear,
            },
            Action::Key => Step::Key {
                selector: optional(&self.selector)?,
                key: self.key.clone().filter(|key| !key.is_empty()).ok_or_else(|| needs("key"))?,
                modifiers: self.modifiers.clone(),
            },
            Action::SetValue => Step::SetValue {
                selector: selector()?,
                value: self.value.clone().ok_or_else(|| needs("value"))?,
            },
            Action::Scroll if !moves => return Err(needs("dx` or `dy")),
            Action::Scroll => Step::Scroll { selector: selector()?, dx, dy },
            Action::Drag if !moves && given(self.to.clone()).is_none() => {
                return Err(needs("to`, `dx` or `dy"));
            }
            Action::Drag => Step::Drag { selector: selector()?, to: optional(&self.to)?, dx, dy },
            Action::WaitFor => Step::WaitFor {
                selector: optional(&self.selector)?.map_or_else(|| self.any_with_text(), Ok)?,
                text: given(self.text.clone()),
                gone: self.gone,
                timeout_ms: within("timeoutMs", self.timeout_ms, 0..=MAX_WAIT_MS)?.unwrap_or(DEFAULT_WAIT_MS),
            },
            Action::Screenshot => Step::Screenshot { selector: optional(&self.selector)? },
        })
    }

    /// A wait for a text alone looks at every element.
    fn any_with_text(&self) -> Result<uihub_protocol::Selector, Failure> {
        given(self.text.clone())
            .ok_or_else(|| invalid("this action needs `selector` or `text`."))
            .and(selector::parse("*"))
    }
}
