//! What a tag stands for: a built-in control, or a custom one as far as its C# source shows.

use std::{collections::HashMap, sync::Arc};

use uihub_protocol::{Diagnostic, DiagnosticKind, Severity};

use crate::{
    assets::Library,
    controls::{self, Constructor},
    loader::Loader,
    parse::uxml::Declared,
};

/// How far up a custom control's base classes are followed.
const MAX_BASE_CLASSES: usize = 16;

#[derive(Clone, Default)]
pub struct Recipe {
    pub constructor: Option<Constructor>,
    /// What a custom control's constructors add, separated by spaces.
    pub classes: String,
    /// What building it this way leaves out.
    pub lacks: Option<Arc<str>>,
}

/// Remembers custom types by namespace and name.
#[derive(Default)]
pub struct Types(HashMap<(String, String), Recipe>);

impl Types {
    pub fn recipe(&mut self, declared: &Declared, file: &str, loader: &mut Loader) -> Recipe {
        let constructor = controls::constructor(&declared.type_name);
        if declared.in_unity_namespace() && constructor.is_some() || declared.type_name == "Instance" {
            return Recipe { constructor, ..Recipe::default() };
        }
        let work_out = || match derived(declared, loader.library) {
            Some(recipe) => recipe,
            None if constructor.is_some() && declared.namespace.is_empty() => {
                let message = format!(
                    "<{}> has no namespace, so Unity will not find it; \
                     declare xmlns=\"UnityEngine.UIElements\"",
                    declared.type_name
                );
                let diagnostic = Diagnostic::new(Severity::Warning, DiagnosticKind::Portability, message);
                loader.notes.add(diagnostic.at(file, declared.line), None);
                Recipe { constructor, ..Recipe::default() }
            }
            None => {
                let what = if declared.in_unity_namespace() {
                    "not a known built-in type"
                } else {
                    "a custom control"
                };
                Recipe {
                    lacks: Some(format!("it is {what}, drawn as its children").into()),
                    ..Recipe::default()
                }
            }
        };
        self.0
            .entry((declared.namespace.clone(), declared.type_name.clone()))
            .or_insert_with(work_out)
            .clone()
    }
}

fn derived(declared: &Declared, library: &mut Library) -> Option<Recipe> {
    let mut class = library.script_type(&declared.namespace, &declared.type_name)?;
    let mut classes = Vec::new();
    for _ in 0..MAX_BASE_CLASSES {
        // A base's constructor runs first.
        classes.splice(0..0, class.added_classes);
        if let constructor @ Some(_) = controls::constructor(&class.base) {
            let lacks = format!("it is a custom control, drawn as its base type {}", class.base);
            return Some(Recipe { constructor, classes: classes.join(" "), lacks: Some(lacks.into()) });
        }
        class = library.script_type(&class.namespace, &class.base)?;
    }
    None
}

/// The members of the enum that a `type` attribute names, as in `Game.Settings+Quality, Assembly`.
pub fn enum_members(type_attribute: &str, library: &mut Library) -> Vec<String> {
    let full_name = type_attribute.split(',').next().unwrap_or_default().trim();
    let (namespace, name) = full_name.rsplit_once('.').unwrap_or(("", full_name));
    let name = name.rsplit('+').next().unwrap_or(name);
    library.script_type(namespace, name).map(|found| found.enum_members).unwrap_or_default()
}
