//! UXML: elements, and the templates, sheets and overrides that they name.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use uihub_protocol::{Diagnostic, DiagnosticKind, Severity};

pub use super::value::Link;
use super::{
    Report, excerpt,
    uss::{self, Block, Inline},
    value::Reference,
    xml::{self, Attribute, Tag, TooDeep},
};
use crate::{
    UnityVersion, digest,
    limits::{MAX_DEPTH, MAX_NAME_BYTES, MAX_NAMES},
    paths,
};

pub const ENGINE: &str = "UnityEngine.UIElements";
pub const EDITOR: &str = "UnityEditor.UIElements";

#[derive(Debug, Default)]
pub struct Document {
    pub path: Arc<str>,
    /// A hash of its text.
    pub digest: u64,
    /// The `UXML` tag. Its classes and sheets go to whatever the document is instantiated in.
    pub root: Declared,
    pub templates: Vec<Template>,
    pub editor_only: bool,
    pub unity: UnityVersion,
    /// The limit that it goes past, which fails any call that needs it.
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

    pub fn is_instance(&self) -> bool {
        self.type_name == "Instance" && self.namespace == ENGINE
    }

    fn drop_inline_styles(&mut self) {
        self.inline = None;
        self.children.iter_mut().for_each(Self::drop_inline_styles);
    }

    /// The sheets of this element and of all inside it, in document order.
    pub fn all_sheets(&self) -> Vec<&Link> {
        self.sheets.iter().chain(self.children.iter().flat_map(Self::all_sheets)).collect()
    }
}

pub const DOCUMENT_DROPPED: &str = "Unity drops the whole document, so it shows nothing";

pub fn import(path: &str, text: &str, unity: UnityVersion) -> Document {
    let mut document = Document { path: path.into(), digest: digest(text), unity, ..Document::default() };
    let mut report = Report::new(path, text);
    let root = match xml::read(text, &mut report) {
        Ok(tags) => root(tags, &mut report),
        Err(TooDeep(line)) => {
            report.error(line, format!("elements nest more than {MAX_DEPTH} deep"));
            document.fatal = report.found.pop();
            return document;
        }
    };
    let mut errors = report.found.iter_mut().filter(|found| found.severity == Severity::Error).peekable();
    if errors.peek().is_some() {
        errors.for_each(|error| error.message += &format!("; {DOCUMENT_DROPPED}"));
        return Document { diagnostics: report.found, ..document };
    }
    let mut reader =
        Reader { report, document, namespaces: HashMap::new(), once: HashSet::new(), keeps_inline: true };
    let mut root = reader.element(root, false);
    let Reader { report, mut document, keeps_inline, .. } = reader;
    if !keeps_inline {
        root.drop_inline_styles();
    }
    document.editor_only |=
        root.attribute("editor-extension-mode").is_some_and(|on| on.eq_ignore_ascii_case("true"));
    Document { root, diagnostics: report.found, ..document }
}

/// The `UXML` tag. Reports whatever else keeps Unity from reading the file.
fn root(tags: Vec<Tag>, report: &mut Report) -> Tag {
    let mut tags = tags.into_iter();
    let root = tags.next().unwrap_or_default();
    if root.name.is_empty() {
        report.error(1, "the file has no <UXML> element");
    } else if local_name(&root.name) != "UXML" {
        report.error(root.line, "the root element must be <UXML>");
    } else if let Some(extra) = tags.next() {
        report.error(extra.line, format!("<{}> is outside the root element", extra.name));
    }
    check_prefixes(&root, &mut HashSet::from(["xml", "xmlns"]), report);
    root
}

fn check_prefixes<'t>(tag: &'t Tag, declared: &mut HashSet<&'t str>, report: &mut Report) {
    let mut new = Vec::new();
    for (prefix, Attribute { value, line, .. }) in namespaces(tag) {
        new.extend(declared.insert(prefix).then_some(prefix));
        // Every element in it has a copy.
        if value.len() > MAX_NAME_BYTES {
            report.error(*line, format!("`{}` is longer than {MAX_NAME_BYTES} bytes", excerpt(value)));
        }
    }
    let attributes = tag.attributes.iter().map(|attribute| (&attribute.name, attribute.line));
    for (name, line) in [(&tag.name, tag.line)].into_iter().chain(attributes) {
        if let Some((prefix, _)) =
            name.split_once(':').filter(|(prefix, _)| prefix.is_empty() || !declared.contains(prefix))
        {
            report.error(line, format!("prefix `{prefix}` is not declared with `xmlns:{prefix}`"));
        }
    }
    tag.children.iter().for_each(|child| check_prefixes(child, declared, report));
    new.iter().for_each(|prefix| _ = declared.remove(prefix));
}

/// The prefixes that a tag declares. That of the default namespace is empty.
fn namespaces(tag: &Tag) -> impl Iterator<Item = (&str, &Attribute)> {
    tag.attributes.iter().filter_map(|attribute| match attribute.name.as_str() {
        "xmlns" => Some(("", attribute)),
        name => Some((name.strip_prefix("xmlns:")?, attribute)),
    })
}

struct Reader<'a> {
    report: Report<'a>,
    document: Document,
    /// The namespaces that each prefix has been given, innermost last.
    namespaces: HashMap<String, Vec<String>>,
    /// The slots and the content container that have been defined, which may each be so only once.
    once: HashSet<String>,
    keeps_inline: bool,
}

impl Reader<'_> {
    fn element(&mut self, tag: Tag, is_in_instance: bool) -> Declared {
        let mut prefixes = Vec::new();
        for (prefix, Attribute { value, .. }) in namespaces(&tag) {
            self.namespaces.entry(prefix.to_owned()).or_default().push(value.clone());
            prefixes.push(prefix.to_owned());
        }
        let mut declared = Declared { line: tag.line, ..Declared::default() };
        for attribute in tag.attributes {
            self.attribute(attribute, &mut declared, is_in_instance);
        }
        (declared.namespace, declared.type_name) = self.type_of(&tag.name);
        self.document.editor_only |= declared.namespace.starts_with("UnityEditor");
        for child in tag.children {
            match local_name(&child.name) {
                "Style" => declared.sheets.extend(self.link(&child)),
                "Template" => self.template(&child),
                "AttributeOverrides" if declared.is_instance() => {
                    declared.overrides.extend(self.overrides(child))
                }
                "AttributeOverrides" => {
                    self.report.error(child.line, "<AttributeOverrides> works only inside an <Instance>");
                }
                _ => {
                    let templates = self.document.templates.len();
                    let child = self.element(child, declared.is_instance());
                    declared.children.extend(self.has_template(&child, templates).then_some(child));
                }
            }
        }
        prefixes.iter().for_each(|prefix| _ = self.namespaces.get_mut(prefix).map(Vec::pop));
        declared
    }

    fn attribute(&mut self, attribute: Attribute, declared: &mut Declared, is_in_instance: bool) {
        let Attribute { name, value, line } = &attribute;
        let mistake = match name.split_once(':').unwrap_or((name, "")) {
            ("xmlns", _) => return,
            ("style", "") => {
                return match uss::import_inline(value, *line, self.document.unity, &mut self.report) {
                    Inline::Kept(block) => declared.inline = Some(Arc::new(block)),
                    Inline::Dropped => {}
                    Inline::DropsAll => self.keeps_inline = false,
                };
            }
            ("class", "") if value.split_whitespace().nth(MAX_NAMES).is_some() => {
                format!("the element has more than {MAX_NAMES} classes")
            }
            ("content-container" | "contentContainer", "") if !self.once.insert(String::new()) => {
                "a document has one `content-container` at most, so Unity ignores this one".to_owned()
            }
            ("slot" | "slot-name", "") if value.is_empty() => {
                format!("`{name}` is empty, so Unity ignores it")
            }
            ("slot-name", "") if !self.once.insert(value.clone()) => {
                format!("slot `{}` is defined twice, so Unity ignores this one", excerpt(value))
            }
            ("slot", "") if !is_in_instance => "`slot` works only on a child of an <Instance>".to_owned(),
            _ => return declared.attributes.push(attribute),
        };
        self.report.error(*line, mistake);
    }

    /// False for an instance whose template is not among the first `known`: Unity reads in one pass.
    fn has_template(&mut self, declared: &Declared, known: usize) -> bool {
        let alias = declared.attribute("template").unwrap_or_default();
        let found = !declared.is_instance()
            || self.document.templates[..known].iter().any(|template| template.name == alias);
        if !found {
            let message = format!(
                "no <Template> above this line is named `{}`, so Unity drops the instance and its children",
                excerpt(alias)
            );
            self.report.add(Severity::Error, DiagnosticKind::MissingAsset, declared.line, message);
        }
        found
    }

    fn type_of(&self, name: &str) -> (String, String) {
        let (prefix, local) = name.split_once(':').unwrap_or(("", name));
        let namespace = self.namespaces.get(prefix).and_then(|given| given.last());
        let full = match namespace.map_or("", |namespace| namespace.trim()) {
            "" => local.to_owned(),
            namespace => format!("{namespace}.{local}"),
        };
        let full = full.replace(".Experimental.UIElements", ".UIElements");
        let (namespace, type_name) = full.rsplit_once('.').unwrap_or(("", &full));
        (namespace.to_owned(), type_name.to_owned())
    }

    fn link(&mut self, tag: &Tag) -> Option<Link> {
        let given =
            |name| find(&tag.attributes, name).filter(|value| !value.trim().is_empty()).map(str::to_owned);
        let reference = match (given("src"), given("path")) {
            (Some(url), None) => Reference::Url(url),
            (None, Some(path)) => Reference::Resource(path),
            _ => {
                let message = format!("<{}> needs either `src` or `path`, so Unity ignores it", tag.name);
                self.report.error(tag.line, message);
                return None;
            }
        };
        Some(Link { reference, line: tag.line })
    }

    fn template(&mut self, tag: &Tag) {
        let is_foreign = |attribute: &&Attribute| !matches!(&*attribute.name, "name" | "src" | "path");
        if let Some(Attribute { name, line, .. }) = tag.attributes.iter().find(is_foreign) {
            self.report.error(*line, format!("<Template> has no attribute `{name}`"));
        }
        let Some(link) = self.link(tag) else { return };
        let name = match (find(&tag.attributes, "name").filter(|name| !name.is_empty()), &link.reference) {
            (Some(name), _) => name,
            (None, Reference::Resource(path)) => paths::without_extension(paths::file_name(path)),
            (None, Reference::Url(_)) => return self.report.error(tag.line, "<Template> needs a `name`"),
        };
        let templates = &mut self.document.templates;
        if templates.len() == MAX_NAMES {
            self.report.error(tag.line, format!("the file declares more than {MAX_NAMES} templates"));
        } else if templates.iter().any(|template| template.name == name) {
            self.report.error(tag.line, format!("template `{name}` is declared twice"));
        } else {
            templates.push(Template { name: name.to_owned(), link });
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
