//! Reads the selectors that callers write.

use uihub_protocol::{Failure, Pseudo, Selector, SelectorPart};

use crate::words::{invalid, quote};

pub const MAX_SELECTOR_BYTES: usize = 1024;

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

pub(super) fn is_name_char(c: char) -> bool {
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
    let name = name.trim_start_matches(':');
    Pseudo::from_name(name).ok_or_else(|| {
        let known = "hover, active, focus, checked, disabled, enabled and root";
        format!("has the pseudo-class {}, but USS has only {known}", quote(name, 40))
    })
}
