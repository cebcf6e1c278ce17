//! What Unity's importer makes of a selector.

use uihub_protocol::{
    Pseudo, SelectorPart,
    uss::selectors::{self as syntax, Combinator, Complex, Simple, Slip, is_name},
};

use super::{NO_BREAK_SPACE, NOT_A_SPACE, excerpt};
use crate::{UnityVersion, limits::MAX_SELECTOR_PARTS};

const BYTE_ORDER_MARK: char = '\u{FEFF}';

#[derive(Debug, Clone, PartialEq)]
pub struct Selector {
    pub text: String,
    pub parts: Vec<Compound>,
    pub specificity: u32,
}

/// The conditions on one element.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Compound {
    pub conditions: SelectorPart,
    /// `:inactive`, which only sheets can ask for.
    pub inactive: bool,
}

impl From<SelectorPart> for Compound {
    fn from(conditions: SelectorPart) -> Self {
        Self { conditions, inactive: false }
    }
}

/// Each but the first holds its cause.
#[derive(Debug, PartialEq)]
pub enum Imported {
    AsWritten(Selector),
    /// Unity skips a part of it, and keeps this.
    Changed(Selector, String),
    NeverMatches(String),
    /// It costs the sheet, unless the sheet's import settings tolerate unsupported selectors.
    Unsupported(String),
    /// It costs the sheet.
    Invalid(String),
}

/// One verdict for each selector of a rule.
pub fn import(list: &str, unity: UnityVersion) -> Vec<(&str, Imported)> {
    let mut list = syntax::parse(list);
    // A comma too many does no harm, except at the end of the list under the new parser.
    let mut left = list.len();
    let is_alone = left == 1;
    list.retain(|complex| {
        left -= 1;
        !complex.text.is_empty() || is_alone || left == 0 && !unity.has_old_parser()
    });
    list.into_iter().map(|complex| (complex.text, judge(complex, unity))).collect()
}

fn judge(mut complex: Complex, unity: UnityVersion) -> Imported {
    if complex.compounds.len() > MAX_SELECTOR_PARTS {
        return Imported::Invalid(format!("it has more than {MAX_SELECTOR_PARTS} parts"));
    }
    if complex.compounds.iter().any(|compound| compound.combinator == Combinator::Sibling) {
        return Imported::Invalid("USS has no sibling combinators (`+` and `~`)".into());
    }
    let unreadable = unreadable_part(&complex);
    match &unreadable {
        Some(cause) if complex.text.is_empty() && !unity.has_old_parser() => {
            return Imported::Invalid(cause.clone());
        }
        Some(cause) if !unity.has_old_parser() && complex.slip != Some(Slip::Unexpected('>')) => {
            return Imported::Unsupported(cause.clone());
        }
        Some(_) => skip_leading_numbers(&mut complex),
        None => {}
    }
    let verdicts = simples(&complex).filter_map(|simple| foreign(simple, &complex, unity));
    if let Some(worst) = verdicts.min_by_key(|verdict| matches!(verdict, Imported::NeverMatches(_))) {
        return worst;
    }
    match (lower(&complex), unreadable) {
        (Err(cause), _) => Imported::NeverMatches(cause),
        (Ok(selector), None) => Imported::AsWritten(selector),
        (Ok(selector), Some(cause)) => Imported::Changed(selector, cause),
    }
}

fn simples<'c, 'a>(complex: &'c Complex<'a>) -> impl Iterator<Item = &'c Simple<'a>> {
    complex.compounds.iter().flat_map(|compound| &compound.simples)
}

fn starts_with_digit(simple: &Simple) -> bool {
    matches!(simple, Simple::Class(name) | Simple::Type(name)
        if name.strip_prefix('-').unwrap_or(name).starts_with(|c: char| c.is_ascii_digit()))
}

fn unreadable_part(complex: &Complex) -> Option<String> {
    Some(match complex.slip {
        _ if complex.text.starts_with("//") => "USS has no `//` comments: write `/* ... */`".into(),
        _ if complex.text.starts_with("*/") => "this `*/` closes no comment".into(),
        _ if complex.text.is_empty() => "a selector is missing".into(),
        Some(Slip::EndsEarly) => "it ends too early".into(),
        Some(Slip::Unexpected(';')) => "a `;` stands outside any rule".into(),
        Some(Slip::Unexpected(sign)) => format!("USS selectors cannot use {sign:?} here"),
        None if simples(complex).any(starts_with_digit) && !complex.text.contains('\\') => {
            "a class or type cannot start with a digit".into()
        }
        None => return None,
    })
}

/// The old parser takes `.2x` for a number, unless it follows another name.
fn skip_leading_numbers(complex: &mut Complex) {
    complex.compounds.retain_mut(|compound| {
        if starts_with_digit(&compound.simples[0]) {
            compound.simples.remove(0);
        }
        !compound.simples.is_empty()
    });
}

/// The verdict on a part that USS lacks. It depends on what stands around the part, since the importer
/// has separate code for a part alone, for a compound and for a selector with combinators.
fn foreign(simple: &Simple, complex: &Complex, unity: UnityVersion) -> Option<Imported> {
    use Imported::{Invalid, NeverMatches, Unsupported};
    let (is_old, is_combined) = (unity.has_old_parser(), complex.compounds.len() > 1);
    let is_alone = !is_combined && complex.compounds[0].simples.len() == 1;
    let fails_alone = if is_alone && !is_old { Unsupported } else { NeverMatches };
    Some(match simple {
        Simple::Attribute => fails_alone("USS has no attribute selectors".into()),
        Simple::PseudoElement => fails_alone("USS has no pseudo-elements".into()),
        Simple::PseudoClass { name, argument: Some(_) } => {
            let (name, is_nth) = (name.as_str(), name.starts_with("nth-"));
            let is_parsed = is_nth || matches!(name, "not" | "lang" | "dir" | "contains");
            let verdict = match (is_old, is_parsed || name == "has") {
                (true, _) if !is_parsed || is_alone && is_nth => NeverMatches,
                (_, true) if is_combined => Invalid,
                (false, true) if is_alone && !is_nth => NeverMatches,
                (false, _) if !is_alone && name == "nth-child" => Invalid,
                (false, _) if !is_alone && is_nth => NeverMatches,
                _ => Unsupported,
            };
            verdict(format!("USS has no pseudo-class `:{}()`", excerpt(name)))
        }
        Simple::Type(name) if name.starts_with(BYTE_ORDER_MARK) => {
            let cause = "it starts with an invisible byte order mark, as where two files were joined".into();
            match (name.chars().count(), complex.compounds[0].simples.len()) {
                (1, 1) if is_combined => Unsupported(cause),
                (1, 2..) if is_old => return None,
                _ => NeverMatches(cause),
            }
        }
        Simple::Type(name) if is_combined && name.trim_matches(NO_BREAK_SPACE).is_empty() => {
            Unsupported(NOT_A_SPACE.into())
        }
        Simple::Type(name) | Simple::Class(name) | Simple::Name(name) if name.contains(NO_BREAK_SPACE) => {
            NeverMatches(NOT_A_SPACE.into())
        }
        Simple::Class(name) | Simple::Name(name) if !is_name(name) && (is_old || is_combined) => {
            NeverMatches("Unity splits a name at an escaped character".into())
        }
        _ => return None,
    })
}

/// Unity's specificity is one sum: 100 for a name, 10 for a class or pseudo-class, 1 for a type.
fn lower(complex: &Complex) -> Result<Selector, String> {
    let mut selector = Selector { text: complex.text.to_owned(), parts: Vec::new(), specificity: 0 };
    for compound in &complex.compounds {
        let mut part = Compound::default();
        let conditions = &mut part.conditions;
        conditions.child = compound.combinator == Combinator::Child;
        for simple in &compound.simples {
            selector.specificity += match simple {
                Simple::Type(name) if !name.starts_with(BYTE_ORDER_MARK) => {
                    conditions.type_name = Some(name.clone());
                    1
                }
                Simple::Name(name) => {
                    if conditions.name.get_or_insert_with(|| name.clone()) != name {
                        return Err("it gives one element two names".into());
                    }
                    100
                }
                Simple::Class(name) => {
                    conditions.classes.push(name.clone());
                    10
                }
                Simple::PseudoClass { name, .. } => {
                    match Pseudo::from_name(name).filter(|_| !name.contains(char::is_uppercase)) {
                        Some(pseudo) => conditions.pseudo.push(pseudo),
                        None if name == "inactive" => part.inactive = true,
                        None => return Err(format!("USS has no pseudo-class `:{}`", excerpt(name))),
                    }
                    10
                }
                _ => 0,
            };
        }
        selector.parts.push(part);
    }
    if selector.parts.is_empty() {
        selector.parts.push(Compound::default());
    }
    Ok(selector)
}
