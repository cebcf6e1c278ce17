//! Reads the selectors that callers write, and explains the ones that match too little or too much.

use std::collections::BTreeSet;

use uihub_protocol::{ErrorCode, Failure, Pseudo, Selector, SelectorPart};

use crate::{
    tree::{Element, Tree},
    words::{invalid, list, near_matches, quote},
};

pub const MAX_SELECTOR_BYTES: usize = 1024;
/// How many candidates an error lists.
const MAX_LISTED_MATCHES: usize = 10;

/// Reads USS syntax, a bare name, or a ref. A bare word is an element's name or its type.
pub fn parse(text: &str) -> Result<Selector, Failure> {
    let text = text.trim();
    let refuse = |cause: String| {
        let forms = "Use a ref, a name, or USS such as \"#list > Button.primary\".";
        invalid(format!("the selector {} {cause}. {forms}", quote(text, 80)))
    };
    if text.len() > MAX_SELECTOR_BYTES {
        return Err(refuse(format!("is longer than {MAX_SELECTOR_BYTES} bytes")));
    }
    if let Some(body) = text.strip_prefix('@') {
        let is_ref = body.split_once('.').is_some_and(|(tag, number)| {
            !tag.is_empty() && tag.bytes().all(|b| b.is_ascii_alphanumeric()) && number.parse::<u64>().is_ok()
        });
        return if is_ref {
            Ok(Selector::Ref { element: text.into() })
        } else {
            Err(refuse("is not a whole ref, which looks like @k3f9x.12".into()))
        };
    }
    let mut alternatives = Parser { rest: text }.alternatives().map_err(refuse)?;
    if text.chars().all(is_name_char) {
        alternatives.insert(0, vec![SelectorPart { name: Some(text.into()), ..SelectorPart::default() }]);
    }
    Ok(Selector::Query { alternatives })
}

fn is_name_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '-' || c == '_' || !c.is_ascii() && !c.is_whitespace()
}

struct Parser<'a> {
    rest: &'a str,
}

impl Parser<'_> {
    fn alternatives(&mut self) -> Result<Vec<Vec<SelectorPart>>, String> {
        let mut alternatives = Vec::new();
        let mut parts = vec![self.compound(false)?];
        loop {
            self.rest = self.rest.trim_start();
            if self.rest.is_empty() {
                alternatives.push(parts);
                return Ok(alternatives);
            }
            if self.eat(',') {
                alternatives.push(std::mem::take(&mut parts));
            }
            let child = !parts.is_empty() && self.eat('>');
            parts.push(self.compound(child)?);
        }
    }

    fn compound(&mut self, child: bool) -> Result<SelectorPart, String> {
        self.rest = self.rest.trim_start();
        let start = self.rest.len();
        let mut part = SelectorPart { child, ..SelectorPart::default() };
        if !self.eat('*') && self.rest.starts_with(is_name_char) {
            part.type_name = Some(self.name()?);
        }
        loop {
            if self.eat('#') {
                if part.name.replace(self.name()?).is_some() {
                    return Err("gives one element two names".into());
                }
            } else if self.eat('.') {
                part.classes.push(self.name()?);
            } else if self.eat(':') {
                part.pseudo.push(pseudo(&self.name()?)?);
            } else if self.rest.len() == start {
                return Err(self.unexpected());
            } else {
                return Ok(part);
            }
        }
    }

    /// A backslash takes the next character as it is, for names with spaces or dots.
    fn name(&mut self) -> Result<String, String> {
        let mut name = String::new();
        loop {
            let escaped = self.eat('\\');
            match self.rest.chars().next().filter(|&c| escaped || is_name_char(c)) {
                Some(c) => {
                    name.push(c);
                    self.eat(c);
                }
                None if name.is_empty() => return Err(self.unexpected()),
                None => return Ok(name),
            }
        }
    }

    fn eat(&mut self, wanted: char) -> bool {
        self.rest.strip_prefix(wanted).map(|rest| self.rest = rest).is_some()
    }

    fn unexpected(&self) -> String {
        match self.rest.chars().next() {
            None => "ends too early".into(),
            Some('[') => {
                "has an attribute test, which USS lacks (ui_inspect's `text` searches by text)".into()
            }
            Some('+' | '~') => "has a sibling combinator, which USS lacks".into(),
            Some(other) => format!("has an unexpected {other:?}"),
        }
    }
}

/// Reads a pseudo-class, with or without its colon.
pub fn pseudo(name: &str) -> Result<Pseudo, String> {
    Ok(match name.trim_start_matches(':') {
        "hover" => Pseudo::Hover,
        "active" => Pseudo::Active,
        "focus" => Pseudo::Focus,
        "checked" | "selected" => Pseudo::Checked,
        "disabled" => Pseudo::Disabled,
        "enabled" => Pseudo::Enabled,
        "root" => Pseudo::Root,
        other => {
            let known = "hover, active, focus, checked, disabled, enabled and root";
            return Err(format!("has the pseudo-class {}, but USS has only {known}", quote(other, 40)));
        }
    })
}

/// Matches in the hub, for selectors that no engine sees. Frames do not report hover or active.
pub fn matches(selector: &Selector, element: Element) -> bool {
    match selector {
        Selector::Ref { element: wanted } => element.element == *wanted,
        Selector::Query { alternatives } => alternatives.iter().any(|parts| matches_parts(parts, element)),
    }
}

/// Tracks every ancestor at which the parts so far can end, so that nothing backtracks.
fn matches_parts(parts: &[SelectorPart], element: Element) -> bool {
    if !parts.last().is_some_and(|last| matches_part(last, element)) {
        return false;
    }
    let lineage: Vec<_> = element.lineage().collect();
    let mut ends = vec![0];
    for pair in parts.windows(2).rev() {
        let Some(&nearest) = ends.first() else { break };
        let above = if pair[1].child {
            ends.iter().map(|end| end + 1).collect()
        } else {
            Vec::from_iter(nearest + 1..lineage.len())
        };
        ends = above;
        ends.retain(|&up| lineage.get(up).is_some_and(|&ancestor| matches_part(&pair[0], ancestor)));
    }
    !ends.is_empty()
}

fn matches_part(part: &SelectorPart, element: Element) -> bool {
    let holds = |pseudo: &Pseudo| match pseudo {
        Pseudo::Hover | Pseudo::Active => false,
        Pseudo::Focus => element.focused,
        Pseudo::Checked => element.value == Some(true.into()),
        Pseudo::Disabled => element.disabled,
        Pseudo::Enabled => !element.disabled,
        Pseudo::Root => element.index == 0,
    };
    part.type_name.as_ref().is_none_or(|name| *name == element.type_name)
        && part.name.as_ref().is_none_or(|name| *name == element.name)
        && part.classes.iter().all(|class| element.classes.contains(class))
        && part.pseudo.iter().all(holds)
}

/// Says that the selector matches nothing in this tree, and what it may have meant.
pub fn no_match(text: &str, tree: &Tree) -> Failure {
    let near = near_words(text, tree);
    let hint = if near.is_empty() { String::new() } else { format!(" Did you mean {}?", list(&near)) };
    // A text is often given in place of a name.
    let (meant, as_text) =
        (near.first().and_then(|word| parse(word).ok()), text.trim_start_matches('#').to_lowercase());
    let is_candidate = |element: &Element| {
        meant.as_ref().is_some_and(|meant| matches(meant, *element))
            || element.drawn_text().is_some_and(|own| own.trim().to_lowercase() == as_text)
    };
    let found: Vec<_> =
        tree.elements().filter(|element| element.is_displayed()).filter(is_candidate).collect();
    let found =
        if found.is_empty() { String::new() } else { format!(" Candidates: {}.", candidates(&found)) };
    let message =
        format!("{} matches no element.{hint}{found} ui_inspect lists the elements.", quote(text, 80));
    Failure::new(ErrorCode::NO_MATCH, message)
}

/// Near matches for the first name, class or type in the selector that the tree lacks.
fn near_words(text: &str, tree: &Tree) -> Vec<String> {
    let mut known = BTreeSet::new();
    for element in tree.elements() {
        known.insert(element.type_name.clone());
        known.extend(element.classes.iter().map(|class| format!(".{class}")));
        known.extend(Some(format!("#{}", element.name)).filter(|_| !element.name.is_empty()));
    }
    let starts = text.match_indices(['#', '.', ' ', '>', ',']).map(|(at, _)| at);
    let words = [0].into_iter().chain(starts).map(|at| {
        let word = text[at..].trim_start_matches([' ', '>', ',']);
        let end = word.char_indices().skip(1).find(|&(_, c)| !is_name_char(c));
        &word[..end.map_or(word.len(), |(end, _)| end)]
    });
    let unknown = words.filter(|word| !word.is_empty()).find(|word| !known.contains(*word));
    unknown.map(|word| near_matches(word, &known)).unwrap_or_default()
}

/// The selector's one match, or an error that lists the refs to choose from.
pub fn only_match<'a>(text: &str, tree: &'a Tree) -> Result<Element<'a>, Failure> {
    let found: Vec<_> = tree.matches().collect();
    match found[..] {
        [] => Err(no_match(text, tree)),
        [only] => Ok(only),
        _ => Err(ambiguous(text, &found)),
    }
}

/// Says that the selector matches all of these, where one is needed.
pub fn ambiguous(text: &str, found: &[Element]) -> Failure {
    let (text, total, listed) = (quote(text, 80), found.len(), candidates(found));
    let message = format!("{text} matches {total} elements. Use one ref as the selector: {listed}");
    Failure::new(ErrorCode::AMBIGUOUS_SELECTOR, message)
}

/// Each with its ref and the first text in it, which is often all that tells rows apart.
fn candidates(found: &[Element]) -> String {
    let describe = |element: &Element| {
        let mut seen = element.subtree().filter(|inner| inner == element || inner.is_displayed());
        let text = seen.find_map(Element::drawn_text).map(|text| format!(" {}", quote(&text, 40)));
        format!("{} {}{}", element.element, element.short_name(), text.unwrap_or_default())
    };
    let more = (found.len() > MAX_LISTED_MATCHES).then(|| "…".to_owned());
    list(found.iter().take(MAX_LISTED_MATCHES).map(describe).chain(more))
}
