//! What a tag stands for: a built-in control, or a custom one as far as its C# source shows.

use std::{collections::HashMap, sync::Arc};

use uihub_protocol::{Diagnostic, DiagnosticKind, Severity};

use crate::{
    assets::Library,
    controls::{self, Constructor},
    loader::Loader,
    parse::uxml::Declared,
    spelling,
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
            None if declared.in_unity_namespace() => unknown_to_unity(declared, file, loader),
            None => Recipe::children_of("a custom control"),
        };
        self.0
            .entry((declared.namespace.clone(), declared.type_name.clone()))
            .or_insert_with(work_out)
            .clone()
    }
}

impl Recipe {
    fn children_of(what: &str) -> Self {
        Self { lacks: Some(format!("it is {what}, drawn as its children").into()), ..Self::default() }
    }
}

/// A tag in one of Unity's own namespaces that is no control which is modelled here.
fn unknown_to_unity(declared: &Declared, file: &str, loader: &mut Loader) -> Recipe {
    let Declared { type_name, namespace, line, .. } = declared;
    if controls::is_unmodelled(type_name) {
        return Recipe::children_of("a built-in type that is not modelled");
    }
    if loader.library.script_type(namespace, type_name).is_some() {
        return Recipe::children_of("a custom control");
    }
    let advice = match spelling::nearest_name(type_name, controls::type_names()) {
        None => "; a custom control needs its own namespace".to_owned(),
        near => spelling::suggestion(near),
    };
    let message = format!("{namespace} has no type `{type_name}`{advice}");
    loader
        .notes
        .add(Diagnostic::new(Severity::Error, DiagnosticKind::UnknownType, message).at(file, *line), None);
    Recipe::default()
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
