//! Which elements the views of an audit showed, and which none of them did.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use serde_json::{Value, json};
use uihub_protocol::{ElementRef, Source};

use super::{Gap, GapKind, Scene};
use crate::{
    geometry::RectExt,
    tree::Element,
    words::{count, one_line},
};

#[derive(Default)]
pub(super) struct Coverage {
    /// The elements that drew something in some view.
    seen: HashSet<ElementRef>,
    /// Those that some view hid, each with the index of the innermost element that hid it.
    unseen: HashMap<ElementRef, usize>,
    /// Each with its depth.
    hiders: Vec<(Hider, usize)>,
    /// By what was not checked in them.
    partly_checked: BTreeMap<(GapKind, String), Affected>,
    /// The files that declare an element which some view showed.
    pub documents: BTreeSet<String>,
    /// Some view showed an element, though it may have drawn nothing.
    pub has_elements: bool,
}

/// An element that keeps what is inside it from being seen.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Hider {
    place: Option<(String, Option<u32>)>,
    /// `VisualElement#dialog, which is not displayed`.
    pub description: String,
    /// How to show it.
    pub advice: String,
}

struct Affected {
    first: String,
    source: Option<Source>,
    elements: HashSet<ElementRef>,
}

impl Coverage {
    /// Takes in a frame that the rules have been through.
    pub fn add(&mut self, scene: &Scene) {
        let mut hiders = HashMap::new();
        for element in scene.tree.scope() {
            let owner = element.owner();
            if !is_hidden(scene, element) {
                self.has_elements |= element.index > 0;
                if draws(element) {
                    self.seen.insert(owner.element.clone());
                }
                if element.placeholder {
                    let what = format!("what code puts into each {}", one_line(&element.type_name, 80));
                    self.add_partly_checked(GapKind::Placeholder, what, element);
                }
                let file = element.node().source.as_ref().map(|source| &source.file);
                self.documents.extend(file.filter(|file| !self.documents.contains(*file)).cloned());
            // The parts that a control puts away, such as a scroll bar, are no content of the screen.
            } else if draws(element) && is_hidden(scene, owner) {
                // Once a state has shown a dialog, what is still hidden in it is hidden by something else.
                let hider = hider_of(scene, owner);
                if self.unseen.get(&owner.element).is_some_and(|&known| self.hiders[known].1 >= hider.depth())
                {
                    continue;
                }
                let index = *hiders.entry(hider.index).or_insert_with(|| {
                    self.hiders.push((Hider::of(hider), hider.depth()));
                    self.hiders.len() - 1
                });
                self.unseen.insert(owner.element.clone(), index);
            }
        }
        for (element, what) in scene.skipped.take() {
            self.add_partly_checked(GapKind::Undecided, what.to_owned(), scene.tree.at(element).owner());
        }
    }

    fn add_partly_checked(&mut self, kind: GapKind, what: String, element: Element) {
        let first =
            || Affected { first: element.label(), source: element.source.clone(), elements: HashSet::new() };
        self.partly_checked
            .entry((kind, what))
            .or_insert_with(first)
            .elements
            .insert(element.element.clone());
    }

    pub fn is_blank(&self) -> bool {
        self.seen.is_empty()
    }

    /// What hid the elements that no view showed, with how many of them. Copies of a template count as one.
    pub fn hidden(&self) -> BTreeMap<&Hider, usize> {
        let mut counts = BTreeMap::new();
        for (_, &hider) in self.unseen.iter().filter(|(element, _)| !self.seen.contains(*element)) {
            *counts.entry(&self.hiders[hider].0).or_default() += 1;
        }
        counts
    }

    pub fn gaps(&self) -> impl Iterator<Item = Gap> {
        let partly =
            self.partly_checked.iter().map(|((kind, what), Affected { first, source, elements })| {
                let more = if elements.len() > 1 {
                    format!(" and {} more", elements.len() - 1)
                } else {
                    String::new()
                };
                Gap::new(*kind, format!("{what} ({first}{more}).")).at(source.as_ref())
            });
        let hidden = self.hidden().into_iter().map(|(hider, elements)| {
            let Hider { description, advice, .. } = hider;
            let message = format!("{description} ({}). {advice}", count(elements, "element"));
            Gap::new(GapKind::Hidden, message).at(hider.source().as_ref())
        });
        partly.chain(hidden)
    }
}

/// It puts something on the screen, or would once code has filled it.
fn draws(element: Element) -> bool {
    element.index > 0
        && (element.placeholder
            || element.is_control()
            || element.drawn_text().is_some()
            || element.has_box())
}

/// No scrolling brings any of it into view.
fn is_hidden(scene: &Scene, element: Element) -> bool {
    let ink = element.text_bounds().map_or(element.bounds, |letters| letters.union(element.bounds));
    let is_out_of_sight = !ink.is_empty() && scene.layers.unclipped(element, ink).is_empty();
    !element.is_shown() || is_out_of_sight || element.ancestors().any(Element::is_shut)
}

/// The outermost element that hides this one, which may be itself.
fn hider_of<'a>(scene: &Scene, element: Element<'a>) -> Element<'a> {
    let outermost = |hides: fn(Element<'a>) -> bool| element.lineage().filter(|&above| hides(above)).last();
    let unbroken = || element.lineage().take_while(|&above| is_hidden(scene, above)).last();
    outermost(|above| above.undisplayed)
        .or_else(|| outermost(Element::is_shut))
        .or_else(unbroken)
        .unwrap_or(element)
}

impl Hider {
    fn of(hider: Element) -> Self {
        let owner = hider.owner();
        let (how, change) = match () {
            () if hider.part && owner.value == Some(false.into()) => {
                ("is collapsed", Some((owner, json!({ "value": true }))))
            }
            () if let Some((chooser, index)) = unselected_page(hider) => {
                ("is not selected", Some((chooser, json!({ "selectedIndex": index }))))
            }
            () if hider.undisplayed => ("is not displayed", Some((hider, json!({ "display": true })))),
            () if hider.invisible => ("is invisible", Some((hider, json!({ "visible": true })))),
            () if !hider.is_shown() => ("is transparent", Some((hider, json!({ "style": "opacity: 1" })))),
            () if hider.is_shut() => ("is shut", None),
            () => ("is out of sight", None),
        };
        let advice = match change.and_then(|(element, change)| Some((selector_of(element)?, change))) {
            Some((selector, change)) => {
                format!("Add {} to `states`.", Value::from_iter([(selector, change)]))
            }
            None => "Add a state that shows it to `states`.".to_owned(),
        };
        Self {
            place: owner.source.clone().map(|Source { file, line }| (file, line)),
            description: format!("{}, which {how}", owner.label()),
            advice,
        }
    }

    pub fn source(&self) -> Option<Source> {
        self.place.clone().map(|(file, line)| Source { file, line })
    }
}

/// The control that shows one of this element's siblings at a time, such as a tab view, and its index there.
fn unselected_page(page: Element) -> Option<(Element, usize)> {
    let pages = page.parent().filter(|parent| parent.part && page.undisplayed && !page.part)?;
    let chooser = Some(pages.owner()).filter(|owner| !owner.is_control());
    let chooser = chooser.filter(|chooser| chooser.value.as_ref().is_some_and(Value::is_i64))?;
    let alike = pages.children().filter(|other| other.type_name == page.type_name);
    Some((chooser, alike.take_while(|&other| other != page).count()))
}

/// A selector that outlasts the call, if the element has a name, a class or a type to go by.
fn selector_of(element: Element) -> Option<String> {
    let is_plain = |word: &str| {
        word.len() <= 80
            && word.starts_with(|c: char| c.is_alphabetic() || c == '_')
            && word.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_')
    };
    let class = || element.classes.iter().find(|class| is_plain(class) && !class.starts_with("unity-"));
    match () {
        () if is_plain(&element.name) => Some(format!("#{}", element.name)),
        () if let Some(class) = class() => Some(format!(".{class}")),
        () => (element.value.is_some() && is_plain(&element.type_name)).then(|| element.type_name.clone()),
    }
}
