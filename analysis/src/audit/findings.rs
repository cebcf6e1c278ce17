//! Runs the rules over frames and keeps one finding for each cause.

use std::{
    collections::{HashMap, HashSet},
    fmt,
};

use schemars::JsonSchema;
use serde::Serialize;
use uihub_protocol::{Diagnostic, ElementRef, Failure, Rect, Selector, Severity, Theme};

use super::{Fault, Layers, Rule, Scene};
use crate::{
    geometry::RectExt,
    plan::Plan,
    preview::AuditSpec,
    selector,
    tree::{Element, Tree},
    words::{list, place, shorten},
};

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    /// Its mark in the picture, from 1.
    pub number: usize,
    pub rule: &'static str,
    pub severity: Severity,
    /// Null for a fault in a file that affects no one element.
    #[serde(rename = "ref")]
    pub element: Option<ElementRef>,
    /// The element's own name, which may be empty.
    pub name: String,
    /// The viewport widths at which it was found.
    pub widths: Vec<u32>,
    /// The themes in which it was found. Empty for a live target in its own theme.
    pub themes: Vec<Theme>,
    /// Absent if the plain view has it. Otherwise the further states or longer text that bring it out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub only_with: Vec<String>,
    /// The worst case.
    pub message: String,
    pub fix: String,
    pub file: Option<String>,
    pub line: Option<u32>,
    /// In the worst case, whose width is `viewportWidth`.
    pub bounds: Option<Rect>,
    pub viewport_width: u32,
    /// How many elements that come from this same line have it.
    pub count: usize,
    /// The pass and the frame of the worst case.
    #[serde(skip)]
    pub seen_in: (usize, usize),
    /// The very element that has `bounds`, which may be a part of `element`.
    #[serde(skip)]
    pub marked: Option<ElementRef>,
    /// A picture of the worst case does not show all of it.
    #[serde(skip)]
    pub needs_scrolling: bool,
}

/// Two faults with one key are the same finding: template copies and list rows share their line.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    rule: &'static str,
    place: Option<(String, u32)>,
    subject: String,
}

struct Merged {
    finding: Finding,
    degree: f32,
    is_plain: bool,
    elements: HashSet<ElementRef>,
}

pub struct Findings {
    rules: Vec<&'static Rule>,
    silenced: Vec<(Selector, Vec<String>)>,
    min_contrast: f32,
    merged: Vec<Merged>,
    by_key: HashMap<Key, usize>,
    passes: usize,
}

/// Where in an audit a fault was found.
struct Sighting<'a> {
    tree: &'a Tree,
    seen_in: (usize, usize),
    theme: Option<Theme>,
    variant: Option<&'a str>,
}

impl Findings {
    pub fn new(rules: Vec<&'static Rule>, audit: &AuditSpec) -> Result<Self, Failure> {
        let silenced = audit.ignore.0.iter().map(|(text, rules)| Ok((selector::parse(text)?, rules.clone())));
        Ok(Self {
            rules,
            silenced: silenced.collect::<Result<_, Failure>>()?,
            min_contrast: audit.min_contrast(),
            merged: Vec::new(),
            by_key: HashMap::new(),
            passes: 0,
        })
    }

    /// Audits the frames of one pass. The plain passes must come first.
    pub fn add(&mut self, trees: &[Tree], diagnostics: &[Diagnostic], plan: &Plan, variant: Option<&str>) {
        for (frame, tree) in trees.iter().enumerate() {
            let scene =
                Scene { tree, layers: Layers::new(tree), diagnostics, plan, min_contrast: self.min_contrast };
            let sighting = Sighting { tree, seen_in: (self.passes, frame), theme: plan.stage.theme, variant };
            for (rule, fault) in self.root_causes(&scene) {
                self.merge(rule, fault, &sighting);
            }
        }
        self.passes += 1;
    }

    fn root_causes<'a>(&self, scene: &Scene<'a>) -> Vec<(&'static str, Fault<'a>)> {
        let mut explained = HashSet::new();
        let mut condemned: Vec<String> = Vec::new();
        let mut causes = Vec::new();
        for rule in &self.rules {
            let mut faults = (rule.check)(scene);
            let follows = |element: Element| {
                element.lineage().any(|above| explained.contains(&(rule.name, above.index)))
            };
            faults.retain(|fault| !fault.element.into_iter().chain(fault.other).any(follows));
            faults.retain(|fault| !condemned.iter().any(|cited| fault.fix.contains(cited)));
            for fault in faults {
                let (rules, elements) = &fault.explains;
                explained.extend(
                    rules.iter().flat_map(|&name| elements.iter().map(move |element| (name, element.index))),
                );
                if !self.is_silenced(rule.name, fault.element.unwrap_or(scene.tree.root())) {
                    condemned.extend_from_slice(&fault.condemns);
                    causes.push((rule.name, fault));
                }
            }
        }
        causes
    }

    fn is_silenced(&self, rule: &str, element: Element) -> bool {
        let mut for_rule =
            self.silenced.iter().filter(|(_, rules)| rules.iter().any(|name| name == rule || name == "*"));
        for_rule.any(|(selector, _)| element.lineage().any(|above| selector::matches(selector, above)))
    }

    fn merge(&mut self, rule: &'static str, fault: Fault, sighting: &Sighting) {
        let element = fault.element.map(Element::owner);
        let source = fault.source.as_ref().or(element.and_then(|element| element.node().source.as_ref()));
        let place = source.and_then(|source| Some((source.file.clone(), source.line?)));
        let subject = match element.filter(|_| fault.source.is_none()) {
            Some(element) if place.is_some() => position_in_file(element),
            Some(element) => element.element.to_string(),
            None => fault.message.clone(),
        };
        let width = sighting.tree.frame().width;
        let described = Finding {
            number: 0,
            rule,
            severity: fault.severity,
            element: element.map(|element| element.element.clone()),
            name: element.map(Element::reported_name).unwrap_or_default(),
            widths: Vec::new(),
            themes: Vec::new(),
            only_with: Vec::new(),
            message: fault.message,
            fix: fault.fix,
            file: source.map(|source| shorten(&source.file, 400)),
            line: source.and_then(|source| source.line),
            bounds: fault.element.map(|element| element.bounds.rounded()),
            viewport_width: width,
            count: 1,
            seen_in: sighting.seen_in,
            marked: fault.element.map(|element| element.element.clone()),
            needs_scrolling: fault.element.is_some_and(Element::needs_scrolling),
        };
        let is_plain = sighting.variant.is_none();
        let index = *self.by_key.entry(Key { rule, place, subject }).or_insert(self.merged.len());
        if index == self.merged.len() {
            self.merged.push(Merged {
                finding: described.clone(),
                degree: fault.degree,
                is_plain,
                elements: HashSet::new(),
            });
        }
        let merged = &mut self.merged[index];
        // What the plain view shows is described as it is there, however much worse a variant makes it.
        if merged.is_plain && !is_plain {
            return;
        }
        if fault.degree > merged.degree {
            let Finding { widths, themes, only_with, .. } = merged.finding.clone();
            merged.finding = Finding { widths, themes, only_with, ..described };
            merged.degree = fault.degree;
        }
        merged.elements.extend(element.map(|element| element.element.clone()));
        add_once(&mut merged.finding.widths, Some(width));
        add_once(&mut merged.finding.themes, sighting.theme);
        add_once(&mut merged.finding.only_with, sighting.variant.map(str::to_owned));
    }

    /// Errors first, and numbered.
    pub fn finish(mut self) -> Vec<Finding> {
        self.merged.sort_by_key(|merged| (merged.finding.severity, !merged.is_plain));
        let numbered = |(index, Merged { mut finding, elements, .. })| {
            finding.widths.sort_unstable();
            Finding { number: index + 1, count: elements.len().max(1), ..finding }
        };
        self.merged.into_iter().enumerate().map(numbered).collect()
    }
}

/// Tells apart the elements that one line of a file declares, and is the same for each copy of a template.
fn position_in_file(element: Element) -> String {
    let on_this_line = element.lineage().take_while(|above| above.part || above.source == element.source);
    let among_siblings = |inner: Element| {
        let siblings =
            inner.parent().into_iter().flat_map(Element::children).take_while(|&other| other != inner);
        siblings.filter(|other| other.source == inner.source).count()
    };
    match element.name.as_str() {
        "" => list(on_this_line.map(among_siblings)),
        name => format!("#{name}"),
    }
}

fn add_once<T: PartialEq>(items: &mut Vec<T>, item: Option<T>) {
    items.extend(item.filter(|item| !items.contains(item)));
}

impl Finding {
    /// It was made from this diagnostic.
    pub fn repeats(&self, diagnostic: &Diagnostic) -> bool {
        (&self.file, self.line) == (&diagnostic.file, diagnostic.line)
            && self.message.starts_with(&diagnostic.message)
    }

    /// `file:line`, or as much of it as is known.
    pub fn place(&self) -> Option<String> {
        self.file.as_ref().map(|file| place(file, self.line))
    }

    /// When it occurs: `at 360, 768; only with textScale 1.4`. Empty for a fault in a file.
    pub fn conditions(&self, name_themes: bool) -> String {
        let conditions = [
            self.bounds.map(|_| format!("at {}", list(&self.widths))),
            (name_themes && self.bounds.is_some())
                .then(|| list(self.themes.iter().copied().map(crate::plan::theme_name))),
            (!self.only_with.is_empty()).then(|| format!("only with {}", self.only_with.join(" or "))),
            (self.count > 1).then(|| format!("{} copies", self.count)),
        ];
        conditions.into_iter().flatten().collect::<Vec<_>>().join("; ")
    }
}

/// Two lines of an outline. The alternate form names the themes.
impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let conditions = Some(self.conditions(f.alternate())).filter(|text| !text.is_empty());
        let words = [
            self.element.as_ref().map(ToString::to_string),
            self.place(),
            conditions.map(|text| format!("({text})")),
        ];
        let words = words.into_iter().flatten().collect::<Vec<_>>().join(" ");
        write!(f, "{}. {} {words}\n   {} Fix: {}", self.number, self.rule, self.message, self.fix)
    }
}
