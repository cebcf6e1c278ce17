//! Finds faults in a view. Each rule is a file under `rules/`; [`Findings`] merges what they find
//! over widths, themes and states.

mod findings;
mod passes;
mod rules;

use std::ops::RangeInclusive;

use uihub_protocol::{Diagnostic, Failure, Severity, Source, Theme, Want};

pub use self::{
    findings::{Finding, Findings},
    passes::{MAX_PASSES, Pass, passes},
    rules::ALL as RULES,
};
use crate::{
    color::Color,
    paint::Layers,
    tree::{Element, Tree},
    words::{invalid, list, quote},
};

/// WCAG's floor for large text. Below it, text of any size is hard to read.
pub const DEFAULT_MIN_CONTRAST: f32 = 3.0;
pub const CONTRASTS: RangeInclusive<f32> = 1.0..=21.0;

/// The styles that the rules read.
const STYLES: &[&str] = &[
    "opacity",
    "position",
    "flex-direction",
    "flex-shrink",
    "max-width",
    "max-height",
    "padding",
    "border-width",
    "border-color",
    "background-color",
    "background-image",
    "scale",
    "rotate",
    "color",
    "font-size",
    "white-space",
    "text-overflow",
    "text-shadow",
    "-unity-text-align",
    "-unity-text-outline-width",
];

/// What an engine must report for an audit.
pub fn want() -> Want {
    Want { styles: crate::explain::longhands(STYLES.iter().copied()), rules: true, ..Want::default() }
}

pub struct Rule {
    pub name: &'static str,
    check: for<'a> fn(&Scene<'a>) -> Vec<Fault<'a>>,
}

/// The rules with these names, or all of them if none is named.
pub fn select(names: &[String]) -> Result<Vec<&'static Rule>, Failure> {
    match names.iter().find(|name| !RULES.iter().any(|rule| rule.name == *name)) {
        Some(unknown) => {
            let known = list(RULES.iter().map(|rule| rule.name));
            Err(invalid(format!("there is no rule {}. The rules are {known}.", quote(unknown, 40))))
        }
        None => {
            Ok(RULES.iter().filter(|rule| names.is_empty() || names.iter().any(|n| n == rule.name)).collect())
        }
    }
}

/// One frame, with what the rules need to know beside it.
struct Scene<'a> {
    tree: &'a Tree,
    layers: Layers<'a>,
    diagnostics: &'a [Diagnostic],
    theme: Option<Theme>,
    background: Color,
    min_contrast: f32,
}

impl<'a> Scene<'a> {
    /// The elements under audit that can be seen, scrolling allowed.
    fn shown(&self) -> impl Iterator<Item = Element<'a>> + use<'a> {
        self.tree.scope().into_iter().filter(|element| element.index > 0 && element.is_shown())
    }
}

/// What a rule found in one frame.
struct Fault<'a> {
    element: Option<Element<'a>>,
    /// Where to look, if not at the element's own line.
    source: Option<Source>,
    severity: Severity,
    message: String,
    fix: String,
    /// How bad it is, in the rule's own unit. The worst case over all frames is the one described.
    degree: f32,
    /// What these rules find in and below these elements only follows from this fault.
    explains: (&'static [&'static str], Vec<Element<'a>>),
}

impl<'a> Fault<'a> {
    fn new(element: Element<'a>, degree: f32, message: String, fix: impl Into<String>) -> Self {
        let (element, fix) = (Some(element), fix.into());
        Self {
            element,
            source: None,
            severity: Severity::Error,
            message,
            fix,
            degree,
            explains: (&[], Vec::new()),
        }
    }

    fn warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    fn explaining(self, rules: &'static [&'static str], elements: Vec<Element<'a>>) -> Self {
        Self { explains: (rules, elements), ..self }
    }
}
