//! UXML: elements, and the templates, sheets and overrides that they name.

use std::sync::Arc;

use uihub_protocol::Diagnostic;

pub use super::xml::Attribute;
use super::{
    Report,
    uss::{self, Block},
    value::Reference,
    xml::{self, Tag, TooDeep},
};
use crate::{
    assets::digest,
    limits::{MAX_DEPTH, MAX_NAMES},
};

const ENGINE: &str = "UnityEngine.UIElements";
const EDITOR: &str = "UnityEditor.UIElements";

#[derive(Debug, Default)]
pub struct Document {
    pub path: Arc<str>,
    /// A hash of its text.
    pub digest: u64,
    /// The `UXML` tag. Its classes and sheets go to whatever the document is instantiated in.
    pub root: Declared,
    pub templates: Vec<Template>,
    pub editor_only: bool,
    /// Why nothing can be shown.
    pub fatal: Option<Diagnostic>,
    pub diagnostics: Vec<Diagnostic>,
}

/// An element as a document declares it.
#[derive(Debug, Default)]
pub struct Declared {
    /// Without its namespace.
    pub type_name: String,
    pub namespace: String,
    pub line: u32,
    pub attributes: Vec<Attribute>,
    pub inline: Option<Arc<Block>>,
    pub sheets: Vec<Link>,
    pub overrides: Vec<Override>,
    pub children: Vec<Declared>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Link {
    pub reference: Reference,
    pub line: u32,
}

#[derive(Debug)]
pub struct Template {
    pub name: String,
    pub link: Link,
}

#[derive(Debug)]
pub struct Override {
    /// One name, which matches at any depth, or the names of the instances that lead to it.
    pub names: Vec<String>,
    pub attributes: Vec<Attribute>,
    pub line: u32,
}

impl Declared {
    pub fn attribute(&self, name: &str) -> Option<&str> {
        find(&self.attributes, name)
    }

    pub fn in_unity_namespace(&self) -> bool {
        self.namespace == ENGINE || self.namespace == EDITOR
    }

    /// The sheets of this element and of all inside it, in document order.
    pub fn all_sheets(&self) -> Vec<&Link> {
        self.sheets.iter().chain(self.children.iter().flat_map(Self::all_sheets)).collect()
    }
}

pub fn parse(path: &str, text: &str) -> Document {
    let mut report = Report::new(path, text);
    let tags = xml::read(text, &mut report);
    let mut reader = Reader { report, namespaces: Vec::new(), templates: Vec::new(), editor_only: false };
    let root = match tags {
        Ok(tags) => reader.root(tags).ok_or((1, "the file has no <UXML> element".to_owned())),
        Err(TooDeep(line)) => Err((line, format!("elements nest more than {MAX_DEPTH} deep"))),
    };
    let Reader { mut report, templates, editor_only, .. } = reader;
    let (root, fatal) = match root {
        Ok(root) => (root, None),
        Err((line, message)) => {
            report.found.truncate(1);
            report.error(line, message);
            (Declared::default(), report.found.last().cloned())
        }
    };
    Document {
        path: path.into(),
        digest: digest(text),
        root,
        templates,
        editor_only,
        fatal,
        diagnostics: report.found,
    }
}

struct Reader<'a> {
    report: Report<'a>,
    /// Prefixes in scope with their namespaces, innermost last.
    namespaces: Vec<(String, String)>,
    templates: Vec<Template>,
    editor_only: bool,
}

impl Reader<'_> {
    fn root(&mut self, tags: Vec<Tag>) -> Option<Declared> {
        let mut tags = tags.into_iter().peekable();
        let line = tags.peek()?.line;
        let mut root = tags.next_if(|tag| local_name(&tag.name) == "UXML").unwrap_or_else(|| {
            self.report.error(line, "the root element must be <UXML>");
            Tag { name: "UXML".into(), line, ..Tag::default() }
        });
        if let Some(extra) = tags.peek().filter(|extra| extra.line != line) {
            self.report.error(extra.line, format!("<{}> is outside the root element", extra.name));
        }
        root.children.extend(tags);
        let root = self.element(root);
        self.editor_only |=
            root.attribute("editor-extension-mode").is_some_and(|on| on.eq_ignore_ascii_case("true"));
        Some(root)
    }

    fn element(&mut self, tag: Tag) -> Declared {
        let outer_namespaces = self.namespaces.len();
        let mut declared = Declared { line: tag.line, ..Declared::default() };
        for attribute in tag.attributes {
            match attribute.name.split_once(':').unwrap_or((&attribute.name, "")) {
                ("xmlns", prefix) => self.namespaces.push((prefix.to_owned(), attribute.value)),
                ("class", "") if attribute.value.split_whitespace().nth(MAX_NAMES).is_some() => {
                    self.report
                        .error(attribute.line, format!("the element has more than {MAX_NAMES} classes"));
                }
                ("style", "") => {
                    let block = uss::parse_inline(&attribute.value, attribute.line, &mut self.report);
                    declared.inline = Some(Arc::new(block));
                }
                _ => declared.attributes.push(attribute),
            }
        }
        (declared.namespace, declared.type_name) = self.type_of(&tag.name, tag.line);
        self.editor_only |= declared.namespace.starts_with("UnityEditor");
        for child in tag.children {
            match local_name(&child.name) {
                "Style" => declared.sheets.extend(self.link(&child)),
                "Template" => self.template(&child),
                "AttributeOverrides" => declared.overrides.extend(self.overrides(child)),
                _ => declared.children.push(self.element(child)),
            }
        }
        self.namespaces.truncate(outer_namespaces);
        declared
    }

    fn type_of(&mut self, name: &str, line: u32) -> (String, String) {
        let (prefix, local) = name.split_once(':').unwrap_or(("", name));
        let namespace = match self.namespaces.iter().rfind(|(known, _)| known == prefix) {
            Some((_, namespace)) => namespace.trim(),
            None if prefix.is_empty() => "",
            None => {
                self.report.error(line, format!("prefix `{prefix}` is not declared with `xmlns:{prefix}`"));
                self.namespaces.push((prefix.to_owned(), ENGINE.to_owned()));
                ENGINE
            }
        };
        let full = if namespace.is_empty() { local.to_owned() } else { format!("{namespace}.{local}") };
        let full = full.replace(".Experimental.UIElements", ".UIElements");
        let (namespace, type_name) = full.rsplit_once('.').unwrap_or(("", &full));
        (namespace.to_owned(), type_name.to_owned())
    }

    fn link(&mut self, tag: &Tag) -> Option<Link> {
        let given =
            |name| find(&tag.attributes, name).filter(|value| !value.trim().is_empty()).map(str::to_owned);
        let reference = given("src").map(Reference::Url).or_else(|| given("path").map(Reference::Resource));
        if reference.is_none() {
            self.report.error(tag.line, format!("<{}> needs a `src` attribute", tag.name));
        }
        Some(Link { reference: reference?, line: tag.line })
    }

    fn template(&mut self, tag: &Tag) {
        let Some(link) = self.link(tag) else { return };
        let name = find(&tag.attributes, "name").unwrap_or_else(|| {
            let file = link.reference.text().rsplit('/').next().unwrap_or_default();
            file.split('.').next().unwrap_or_default()
        });
        if self.templates.len() == MAX_NAMES {
            self.report.error(tag.line, format!("the file declares more than {MAX_NAMES} templates"));
        } else if self.templates.iter().any(|template| template.name == name) {
            self.report.error(tag.line, format!("template `{name}` is declared twice"));
        } else {
            self.templates.push(Template { name: name.to_owned(), link });
        }
    }

    fn overrides(&mut self, tag: Tag) -> Option<Override> {
        let names = find(&tag.attributes, "element-name").unwrap_or_default();
        let names: Vec<_> = names.split_whitespace().map(str::to_owned).collect();
        if names.is_empty() {
            self.report.warning(tag.line, "<AttributeOverrides> needs an `element-name` attribute");
            return None;
        }
        let mut attributes = tag.attributes;
        attributes.retain(|attribute| match attribute.name.as_str() {
            "element-name" => false,
            name @ ("class" | "name" | "style") => {
                self.report.warning(attribute.line, format!("<AttributeOverrides> cannot set `{name}`"));
                false
            }
            _ => true,
        });
        Some(Override { names, attributes, line: tag.line })
    }
}

fn find<'a>(attributes: &'a [Attribute], name: &str) -> Option<&'a str> {
    attributes.iter().find(|attribute| attribute.name == name).map(|attribute| attribute.value.as_str())
}

fn local_name(name: &str) -> &str {
    let name = name.rsplit(':').next().unwrap_or(name);
    name.strip_prefix("UnityEngine.UIElements.").unwrap_or(name)
}
