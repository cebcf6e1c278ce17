//! Custom properties. Unlike in CSS, one that uses another is resolved where it is used.

use std::{borrow::Cow, collections::HashMap, sync::Arc};

use crate::{
    limits::{MAX_VALUE_BYTES, MAX_VARIABLE_LOOKUPS},
    parse::{
        uss::Block,
        value::{find_call, find_reference},
    },
};

/// The variables that an element's rules define, over those of its ancestors.
#[derive(Default)]
pub struct Scope {
    outer: Option<Arc<Scope>>,
    /// Each with its block and its index there.
    defined: HashMap<String, (Arc<Block>, usize)>,
}

pub struct Substituted<'a> {
    pub text: Cow<'a, str>,
    /// Where a variable brought in a `url()`: the file that it is relative to, and the line.
    pub reference_origin: Option<(&'a str, u32)>,
}

#[derive(Debug, thiserror::Error)]
pub enum Unresolved {
    #[error("variable `{0}` is not defined")]
    Undefined(String),
    #[error("variable `{0}` is defined by itself")]
    Circular(String),
    #[error("its variables take more than {MAX_VARIABLE_LOOKUPS} look-ups or {MAX_VALUE_BYTES} bytes")]
    TooLarge,
}

pub fn are_used_in(value: &str) -> bool {
    value.contains("var(")
}

impl Scope {
    /// `blocks` go from weakest to strongest.
    pub fn within<'a>(outer: &Arc<Self>, blocks: impl Iterator<Item = &'a Arc<Block>>) -> Arc<Self> {
        let mut defined = HashMap::new();
        for block in blocks {
            let variables =
                block.declarations.iter().enumerate().filter(|(_, declaration)| declaration.is_variable());
            defined
                .extend(variables.map(|(index, variable)| (variable.name.clone(), (block.clone(), index))));
        }
        if defined.is_empty() {
            outer.clone()
        } else {
            Arc::new(Self { outer: Some(outer.clone()), defined })
        }
    }

    pub fn substitute<'a>(&'a self, value: &'a str) -> Result<Substituted<'a>, Unresolved> {
        if !are_used_in(value) {
            return Ok(Substituted { text: value.into(), reference_origin: None });
        }
        let mut expansion = Expansion { scope: self, open: Vec::new(), lookups: 0, reference_origin: None };
        Ok(Substituted {
            text: expansion.expand(value)?.into(),
            reference_origin: expansion.reference_origin,
        })
    }

    fn find(&self, name: &str) -> Option<&(Arc<Block>, usize)> {
        std::iter::successors(Some(self), |scope| scope.outer.as_deref())
            .find_map(|scope| scope.defined.get(name))
    }
}

struct Expansion<'a> {
    scope: &'a Scope,
    /// The variables that are being expanded, outermost first.
    open: Vec<&'a str>,
    lookups: usize,
    reference_origin: Option<(&'a str, u32)>,
}

impl<'a> Expansion<'a> {
    fn expand(&mut self, mut value: &'a str) -> Result<String, Unresolved> {
        let mut text = String::new();
        while let Some(call) = find_call(value, "var") {
            self.lookups += 1;
            if self.lookups > MAX_VARIABLE_LOOKUPS {
                return Err(Unresolved::TooLarge);
            }
            let (name, fallback) = call.arguments.split_once(',').unwrap_or((call.arguments, ""));
            let expanded = match self.variable(name.trim()) {
                Err(Unresolved::Undefined(_) | Unresolved::Circular(_)) if !fallback.trim().is_empty() => {
                    self.expand(fallback.trim())
                }
                other => other,
            };
            text += &value[..call.range.start];
            text += &expanded?;
            value = &value[call.range.end..];
        }
        if text.len() + value.len() > MAX_VALUE_BYTES { Err(Unresolved::TooLarge) } else { Ok(text + value) }
    }

    fn variable(&mut self, name: &'a str) -> Result<String, Unresolved> {
        if self.open.contains(&name) {
            return Err(Unresolved::Circular(name.to_owned()));
        }
        let (block, index) = self.scope.find(name).ok_or_else(|| Unresolved::Undefined(name.to_owned()))?;
        let definition = &block.declarations[*index];
        if find_reference(&definition.value).is_some() {
            self.reference_origin = Some((&block.file, definition.line));
        }
        self.open.push(name);
        let expanded = self.expand(&definition.value);
        self.open.pop();
        expanded
    }
}
