//! USS selectors.

use uihub_protocol::{Pseudo, SelectorPart};

use super::uss::is_name_character;
use crate::limits::MAX_SELECTOR_PARTS;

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

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum SelectorError {
    #[error("a name is missing")]
    Incomplete,
    #[error("USS selectors cannot use `{0}` here")]
    Unexpected(char),
    #[error("USS has no pseudo-class `:{0}`, so this selector never matches")]
    UnknownPseudo(String),
    #[error("it has more than {MAX_SELECTOR_PARTS} parts")]
    TooLong,
}

pub fn parse(text: &str) -> Result<Selector, SelectorError> {
    let mut parts = Vec::new();
    let mut specificity = 0;
    for (index, run) in text.split('>').enumerate() {
        let first = parts.len();
        for word in run.split_whitespace() {
            parts.push(compound(word, &mut specificity)?);
        }
        parts.get_mut(first).ok_or(SelectorError::Incomplete)?.conditions.child = index > 0;
    }
    if parts.len() > MAX_SELECTOR_PARTS {
        return Err(SelectorError::TooLong);
    }
    Ok(Selector { text: text.split_whitespace().collect::<Vec<_>>().join(" "), parts, specificity })
}

/// Unity's specificity is one sum: 100 for a name, 10 for a class or pseudo-class, 1 for a type.
fn compound(word: &str, specificity: &mut u32) -> Result<Compound, SelectorError> {
    let mut compound = Compound::default();
    let conditions = &mut compound.conditions;
    let (type_name, mut rest) = word.strip_prefix('*').map_or_else(|| split_name(word), |rest| ("", rest));
    if !type_name.is_empty() {
        conditions.type_name = Some(type_name.to_owned());
        *specificity += 1;
    }
    while let Some(sigil) = rest.chars().next() {
        let name;
        (name, rest) = split_name(&rest[sigil.len_utf8()..]);
        *specificity += if sigil == '#' { 100 } else { 10 };
        match sigil {
            '#' | '.' | ':' if name.is_empty() => return Err(SelectorError::Incomplete),
            '#' if conditions.name.as_deref().is_none_or(|first| first == name) => {
                conditions.name = Some(name.to_owned())
            }
            '.' => conditions.classes.push(name.to_owned()),
            ':' if name == "inactive" => compound.inactive = true,
            ':' => conditions.pseudo.push(pseudo(name)?),
            _ => return Err(SelectorError::Unexpected(sigil)),
        }
    }
    Ok(compound)
}

fn split_name(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c| !is_name_character(c)).unwrap_or(text.len()))
}

fn pseudo(name: &str) -> Result<Pseudo, SelectorError> {
    Pseudo::from_name(name).ok_or_else(|| SelectorError::UnknownPseudo(name.to_owned()))
}
