//! Reads the selectors that callers write.

use uihub_protocol::{
    Failure, Pseudo, Selector, SelectorPart,
    uss::selectors::{self, Combinator, Complex, Compound, Simple, Slip, is_name},
};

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
    let mut alternatives = match is_name(text) {
        true => vec![vec![SelectorPart { name: Some(text.into()), ..SelectorPart::default() }]],
        false => Vec::new(),
    };
    for complex in selectors::parse(text) {
        match query(complex) {
            Ok(parts) => alternatives.push(parts),
            // A name such as `1-2` is no type.
            Err(_) if is_name(text) => {}
            Err(cause) => return Err(refuse(cause)),
        }
    }
    Ok(Selector::Query { alternatives })
}

fn query(complex: Complex) -> Result<Vec<SelectorPart>, String> {
    match complex.slip {
        None => complex.compounds.into_iter().map(part).collect(),
        Some(Slip::EndsEarly) => Err("ends too early".into()),
        Some(Slip::Unexpected(sign)) => Err(format!("has an unexpected {sign:?}")),
    }
}

fn part(compound: Compound) -> Result<SelectorPart, String> {
    if compound.combinator == Combinator::Sibling {
        return Err("has a sibling combinator, which USS lacks".into());
    }
    let mut part =
        SelectorPart { child: compound.combinator == Combinator::Child, ..SelectorPart::default() };
    for simple in compound.simples {
        match simple {
            Simple::Universal => {}
            Simple::Type(name) => part.type_name = Some(name),
            Simple::Name(_) if part.name.is_some() => return Err("gives one element two names".into()),
            Simple::Name(name) => part.name = Some(name),
            Simple::Class(name) => part.classes.push(name),
            Simple::PseudoClass { name, argument } => {
                part.pseudo.push(pseudo(&name)?);
                if argument.is_some() {
                    return Err(format!("gives :{name} an argument, which it does not take"));
                }
            }
            Simple::PseudoElement => return Err("has a pseudo-element, which USS lacks".into()),
            Simple::Attribute => {
                return Err(
                    "has an attribute test, which USS lacks (ui_inspect's `text` searches by text)".into()
                );
            }
        }
    }
    Ok(part)
}

/// Reads a pseudo-class, with or without its colon.
pub fn pseudo(name: &str) -> Result<Pseudo, String> {
    let name = name.trim_start_matches(':');
    Pseudo::from_name(name).ok_or_else(|| {
        let known = "hover, active, focus, checked, disabled, enabled and root";
        format!("has the pseudo-class {}, but USS has only {known}", quote(name, 40))
    })
}
