//! What an engine reports of the text of a project's files.

use serde::{Deserialize, Serialize};
use uihub_protocol::{SelectorPart, ViewReply, ViewRequest, method::Method};
use uihub_uitk::parse::value::calls;

/// Lists every document and sheet, and the other files that name what is searched for.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ReadSources {
    pub search: Search,
}

impl Method for ReadSources {
    const NAME: &'static str = "ui.sources";
    type Reply = Sources;
}

/// One of the many views that follow [`ReadSources`]. That has looked at every file for changes, so the engine looks
/// only at those which this view loads. Otherwise a search would cost the square of the project's size.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ViewAfterSources(pub ViewRequest);

impl Method for ViewAfterSources {
    const NAME: &'static str = "ui.viewAfterSources";
    type Reply = ViewReply;
}

/// What to look for in scripts, scenes and other assets.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Search {
    #[default]
    Nothing,
    /// A `.class`, a `#name` or a `--variable`, and the names in sheets.
    Name(String),
    /// The files that are named like the last part of this path, and the names in sheets.
    File(String),
    /// Every name in a sheet, every sheet, and the images and fonts that lie among the UI's files.
    Everything,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Sources {
    pub files: Vec<SourceFile>,
    pub has_scripts: bool,
    /// Scenes and prefabs that could not be searched, such as Git LFS pointers.
    pub unread: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct SourceFile {
    pub path: String,
    /// It belongs to a dependency.
    #[serde(skip_serializing_if = "is_default")]
    pub in_package: bool,
    /// A document whose elements depend on the project's C#.
    #[serde(skip_serializing_if = "is_default")]
    pub needs_scripts: bool,
    /// Unity drops it for an error, so its names and links are only the words in its text.
    #[serde(skip_serializing_if = "is_default")]
    pub is_broken: bool,
    /// The files that it names outside its rules.
    #[serde(skip_serializing_if = "is_default")]
    pub links: Vec<Mention>,
    /// Each `.class`, `#name` and `--variable` that it names outside its rules.
    #[serde(skip_serializing_if = "is_default")]
    pub names: Vec<Mention>,
    /// A document's are its `style` attributes, which have no selectors.
    #[serde(skip_serializing_if = "is_default")]
    pub rules: Vec<SourceRule>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Mention {
    pub name: String,
    pub line: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub how: How,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum How {
    #[default]
    Plainly,
    /// In a `<Template>` that has no instance.
    Declared,
    /// In an instance that overrides attributes of this template.
    Overridden,
    /// Code builds a name at run time, which may be this one.
    Built,
    /// The same word stands there, and may mean something else.
    AsWord,
}

impl How {
    pub fn is_certain(self) -> bool {
        !matches!(self, Self::Built | Self::AsWord)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct SourceRule {
    pub line: u32,
    pub selectors: Vec<SourceSelector>,
    pub declarations: Vec<SourceDeclaration>,
}

impl SourceRule {
    pub fn selector(&self) -> String {
        Vec::from_iter(self.selectors.iter().map(|selector| selector.text.as_str())).join(", ")
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct SourceSelector {
    pub text: String,
    pub parts: Vec<SelectorPart>,
    /// It asks for a state, such as `:hover`.
    #[serde(skip_serializing_if = "is_default")]
    pub has_state: bool,
}

impl SourceSelector {
    /// Each `.class` and `#name` that it needs.
    pub fn names(&self) -> impl Iterator<Item = String> {
        self.parts.iter().flat_map(|part| {
            let classes = part.classes.iter().map(|class| format!(".{class}"));
            classes.chain(part.name.iter().map(|name| format!("#{name}")))
        })
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SourceDeclaration {
    pub name: String,
    pub value: String,
    pub line: u32,
    /// The files that its value names.
    #[serde(skip_serializing_if = "is_default")]
    pub links: Vec<String>,
}

impl SourceDeclaration {
    pub fn is_variable(&self) -> bool {
        self.name.starts_with("--")
    }

    /// The variables that its value uses, those in fallbacks included.
    pub fn variables(&self) -> Vec<&str> {
        let (mut found, mut pending) = (Vec::new(), vec![self.value.as_str()]);
        while let Some(value) = pending.pop() {
            for call in calls(value).take_while(|_| value.contains("var(")) {
                found.extend(call.variable().map(|(name, _)| name));
                pending.push(call.arguments);
            }
        }
        found
    }
}

impl SourceFile {
    pub fn declarations(&self) -> impl Iterator<Item = (&SourceRule, &SourceDeclaration)> {
        self.rules.iter().flat_map(|rule| rule.declarations.iter().map(move |given| (rule, given)))
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
