//! Which declarations compete for a property of an element. The engine has ordered the rules.

use uihub_protocol::{Declaration, Origin, Rule};

use crate::{
    styles::longhands_of,
    tree::Element,
    words::{one_line, place},
};

/// A declaration with the rule that holds it.
#[derive(Clone, Copy)]
pub struct Declared<'a> {
    pub rule: &'a Rule,
    pub declaration: &'a Declaration,
}

impl<'a> Declared<'a> {
    pub fn value(self) -> &'a str {
        self.declaration.value.trim()
    }

    pub fn file(self) -> Option<&'a str> {
        self.rule.source.as_ref().map(|source| source.file.as_str())
    }

    pub fn line(self) -> Option<u32> {
        self.declaration.line.or(self.rule.source.as_ref()?.line)
    }

    /// `width: 80px (.card, Card.uss:12)`.
    pub fn cite(self) -> String {
        let holder = match self.rule.origin {
            Origin::Inline => "inline".to_owned(),
            Origin::Temporary => "temporary".to_owned(),
            Origin::Theme => format!("theme {}", self.rule.selector),
            Origin::Sheet => self.rule.selector.clone(),
        };
        let at = self.file().map(|file| format!(", {}", place(file, self.line()))).unwrap_or_default();
        let written = format!("{}: {}", self.declaration.name, self.value());
        format!("{} ({}{at})", one_line(&written, 120), one_line(&holder, 120))
    }
}

/// All that set this longhand on the element itself, directly or through a shorthand, strongest first.
pub fn contenders<'a>(element: Element<'a>, property: &str) -> impl Iterator<Item = Declared<'a>> {
    let sets = move |name: &str| name == property || longhands_of(name).iter().any(|own| own == property);
    let declared =
        |rule: &'a Rule| rule.declarations.iter().map(move |declaration| Declared { rule, declaration });
    element.matched_rules().flat_map(declared).rev().filter(move |found| sets(&found.declaration.name))
}

pub fn winner<'a>(element: Element<'a>, property: &str) -> Option<Declared<'a>> {
    contenders(element, property).next()
}

/// The winner, unless it only restates that there is no constraint.
pub fn constraint<'a>(element: Element<'a>, property: &str) -> Option<Declared<'a>> {
    winner(element, property).filter(|found| !matches!(found.value(), "auto" | "none" | "initial"))
}

/// The winner on the element or on its nearest ancestor that has one.
pub fn inherited<'a>(element: Element<'a>, property: &str) -> Option<(Element<'a>, Declared<'a>)> {
    element.lineage().find_map(|holder| Some((holder, winner(holder, property)?)))
}
