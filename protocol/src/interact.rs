use serde::{Deserialize, Serialize};

use crate::{Diagnostic, ElementRef, Failure, Frame, Selector, Stage, Viewport, is_default};

/// Delivers hit-tested input to a target, step by step, letting it settle after each.
/// A live target keeps the changes; a document is thrown away afterwards.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct InteractRequest {
    pub stage: Stage,
    /// Absent for a live target.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub viewport: Option<Viewport>,
    pub steps: Vec<Step>,
}

/// A step's selector must match exactly one displayed element (`no_match`, `ambiguous_selector`).
/// Pointer steps scroll it into view and aim at its centre (`covered`, `not_interactable`).
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "action", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Step {
    Click {
        selector: Selector,
    },
    Hover {
        selector: Selector,
    },
    /// Focuses the field and types into it, after emptying it if `clear`.
    Type {
        selector: Selector,
        text: String,
        clear: bool,
    },
    /// `key` is named as in the DOM (`Enter`, `Tab`, `ArrowDown`, `a`). It goes to the focused element,
    /// or to the selector's after focusing that.
    Key {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        selector: Option<Selector>,
        key: String,
        #[serde(default, skip_serializing_if = "is_default")]
        modifiers: Vec<Modifier>,
    },
    SetValue {
        selector: Selector,
        value: serde_json::Value,
    },
    /// Scrolls the element, or the nearest scrollable one around it, by this many points.
    Scroll {
        selector: Selector,
        dx: f32,
        dy: f32,
    },
    /// Presses on the element, moves to the centre of `to` if given, moves by `dx` and `dy`, and releases.
    Drag {
        selector: Selector,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        to: Option<Selector>,
        dx: f32,
        dy: f32,
    },
    /// Waits until some match is displayed and holds `text`, or until none does if `gone` (`timeout`).
    WaitFor {
        selector: Selector,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        text: Option<String>,
        gone: bool,
        timeout_ms: u64,
    },
    Screenshot {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        selector: Option<Selector>,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Modifier {
    Shift,
    Control,
    Alt,
    Meta,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct InteractReply {
    pub before: Frame,
    /// One for each step that was tried. The first failure ends the list.
    pub steps: Vec<StepOutcome>,
    pub after: Frame,
    /// What was logged meanwhile.
    #[serde(default)]
    pub logs: Vec<LogLine>,
    #[serde(default)]
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct StepOutcome {
    /// The element that the step addressed.
    #[serde(rename = "ref", skip_serializing_if = "Option::is_none")]
    pub element: Option<ElementRef>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Failure>,
    /// Of a screenshot step. It has pieces, and needs no nodes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frame: Option<Frame>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default)]
pub struct LogLine {
    /// `error`, `warning` or `info`.
    pub level: String,
    pub message: String,
}
