//! The edits between two versions of a document.

use std::{
    collections::{BTreeMap, HashSet},
    ptr,
};

use uihub_analysis::words::{element_name, quote};
use uihub_protocol::text::shorten;
use uihub_uitk::{
    digest,
    limits::MAX_NAME_BYTES,
    parse::{
        uss::Declaration,
        uxml::{Declared, Document},
    },
};

use super::{
    index::{Recorder, Side, short, transition},
    sheet::compare_links,
};
use crate::pairing::Pairing;

/// An element with all that tells it from its siblings.
struct Element<'a> {
    declared: &'a Declared,
    /// Each value with its line. Overrides, and the tags that hold data, count as attributes.
    attributes: BTreeMap<String, (String, u32)>,
    children: Vec<Element<'a>>,
    /// Of all but its children and lines.
    own: u64,
    whole: u64,
}

pub fn compare(old: &Document, new: &Document, file: &mut Recorder) {
    let templates = Pairing::new(&old.templates, &new.templates).by(|template| Some(&template.name));
    for (old, new) in templates.pairs().filter(|(old, new)| old.link.reference != new.link.reference) {
        let text = transition(
            &format!("template {}", new.name),
            old.link.reference.text(),
            new.link.reference.text(),
        );
        file.whole(Some(new.link.line), text);
    }
    for new in templates.added() {
        file.whole(Some(new.link.line), format!("added the template {}", new.name));
    }
    let (old, new) = (Element::of(&old.root), Element::of(&new.root));
    let mut walk = Walk { file, added: Vec::new(), removed: Vec::new() };
    walk.compare(&old, &new);
    walk.finish();
}

struct Walk<'w, 'f, 'e> {
    file: &'w mut Recorder<'f>,
    /// The tops of the subtrees that only one side has. One that was removed comes with its parent's line now.
    added: Vec<&'e Element<'e>>,
    removed: Vec<(&'e Element<'e>, u32)>,
}

impl<'e> Walk<'_, '_, 'e> {
    fn compare(&mut self, old: &'e Element<'e>, new: &'e Element<'e>) {
        let line = new.declared.line;
        if !new.is_root() {
            self.file.keep_line(old.declared.line, Some(line));
        }
        if old.own != new.own {
            self.compare_own(old, new);
        }
        // No key pairs two elements that differ in both their name and their text.
        let children = Pairing::new(&old.children, &new.children)
            .by(|child| Some(child.whole))
            .by(|child| Some(child.own))
            .by(|child| Some((child.kind(), child.get("name")?)))
            .by(|child| Some((child.kind(), child.get("text"), child.get("class"), child.style())))
            .by(|child| Some((child.kind(), child.get("name"), child.get("class"), child.style())))
            .by(|child| Some((child.kind(), child.get("name"), child.get("text"))));
        children.pairs().for_each(|(old, new)| self.compare(old, new));
        children.reordered().into_iter().for_each(|(old, new)| self.moved(old, new));
        self.added.extend(children.added());
        self.removed.extend(children.removed().map(|old| (old, line)));
    }

    fn compare_own(&mut self, old: &Element, new: &Element) {
        let (label, line) = (new.label(), new.declared.line);
        compare_links(&old.declared.sheets, &new.declared.sheets, "the sheet", self.file);
        self.file.compare_declarations(old.declarations(), new.declarations(), &label, line);
        let gone = old.attributes.keys().filter(|name| !new.attributes.contains_key(*name));
        for name in new.attributes.keys().chain(gone).filter(|name| old.get(name) != new.get(name)) {
            let value = |element: &Element| quote(&short(element.get(name).unwrap_or_default()), 60);
            let text = match name.starts_with('<') {
                true => format!("changed {name}"),
                false => format!("{name} {} to {}", value(old), value(new)),
            };
            let line = new.attributes.get(name).map_or(line, |(_, line)| *line);
            if new.is_root() {
                self.file.whole(Some(line), text);
                continue;
            }
            let id = self.file.add(Some(line), text, Some(&label));
            self.file.touch_element(id, Side::After, new.declared.line);
        }
    }

    fn moved(&mut self, old: &Element, new: &Element) {
        let id = self.file.add(Some(new.declared.line), format!("moved {}", new.label()), None);
        self.file.touch_element(id, Side::Before, old.declared.line);
        self.file.touch_element(id, Side::After, new.declared.line);
    }

    /// What was removed in one place and added in another has moved, as into a new container.
    fn finish(mut self) {
        let (added, removed) = (std::mem::take(&mut self.added), std::mem::take(&mut self.removed));
        let old = Vec::from_iter(removed.iter().flat_map(|(top, _)| top.subtree()));
        let new = Vec::from_iter(added.iter().flat_map(|top| top.subtree()));
        let all = Pairing::new(&old, &new)
            .by(|element| element.get("name").or(element.get("text")).map(|_| element.own))
            .by(|element| Some((element.kind(), element.get("name")?)))
            .by(|element| Some(element.whole));
        let added_tops: HashSet<_> = added.iter().map(|top| ptr::from_ref(*top)).collect();
        let paired: HashSet<_> = all.pairs().flat_map(|(old, new)| [*old, *new].map(ptr::from_ref)).collect();
        let is_alone = |top: &Element<'e>| !paired.contains(&ptr::from_ref(top));
        for (old, new) in all.pairs() {
            self.file.keep_line(old.declared.line, Some(new.declared.line));
            if old.own != new.own {
                self.compare_own(old, new);
            }
            if added_tops.contains(&ptr::from_ref(*new)) {
                self.moved(old, new);
            }
        }
        all.removed().for_each(|old| self.file.keep_line(old.declared.line, None));
        for new in added.iter().filter(|new| is_alone(new)) {
            let id = self.file.add(Some(new.declared.line), format!("added {}", new.label()), None);
            self.file.touch_element(id, Side::After, new.declared.line);
        }
        for (old, line) in removed.iter().copied().filter(|(old, _)| is_alone(old)) {
            let id = self.file.add(Some(line), format!("removed {}", old.label()), None);
            self.file.touch_element(id, Side::Before, old.declared.line);
        }
    }
}

impl<'a> Element<'a> {
    fn of(declared: &'a Declared) -> Self {
        let mut attributes = BTreeMap::new();
        attributes
            .extend(declared.attributes.iter().map(|one| (one.name.clone(), (one.value.clone(), one.line))));
        for rule in &declared.overrides {
            let names = shorten(&rule.names.join(" #"), MAX_NAME_BYTES);
            let name = |attribute: &str| format!("{attribute} of #{names}");
            attributes
                .extend(rule.attributes.iter().map(|one| (name(&one.name), (one.value.clone(), one.line))));
        }
        let (data, children): (Vec<_>, Vec<_>) =
            declared.children.iter().map(Self::of).partition(Self::is_data);
        attributes.extend(
            data.iter().map(|tag| (format!("<{}>", tag.kind()), (tag.whole.to_string(), tag.declared.line))),
        );
        let mut element = Self { declared, attributes, children, own: 0, whole: 0 };
        let values = Vec::from_iter(element.attributes.iter().map(|(name, (value, _))| (name, value)));
        let sheets = Vec::from_iter(declared.sheets.iter().map(|link| &link.reference));
        element.own = digest((element.kind(), values, element.style(), sheets));
        element.whole =
            digest((element.own, Vec::from_iter(element.children.iter().map(|child| child.whole))));
        element
    }

    fn kind(&self) -> &'a str {
        &self.declared.type_name
    }

    fn is_root(&self) -> bool {
        self.kind() == "UXML"
    }

    fn is_data(&self) -> bool {
        matches!(self.kind(), "Bindings" | "Columns" | "SortColumnDescriptions")
    }

    fn get(&self, attribute: &str) -> Option<&str> {
        self.attributes.get(attribute).map(|(value, _)| value.as_str())
    }

    fn declarations(&self) -> &'a [Declaration] {
        self.declared.inline.as_ref().map_or(&[], |block| &block.declarations)
    }

    fn style(&self) -> Vec<(&'a str, &'a str)> {
        self.declarations().iter().map(|given| (given.name.as_str(), given.value.as_str())).collect()
    }

    fn subtree(&'a self) -> Vec<&'a Self> {
        std::iter::once(self).chain(self.children.iter().flat_map(Self::subtree)).collect()
    }

    fn label(&self) -> String {
        let kind = self.get("template").filter(|_| self.declared.is_instance()).unwrap_or(self.kind());
        let class = self.get("class").and_then(|all| all.split_whitespace().next()).map(str::to_owned);
        match (self.get("name"), self.get("text")) {
            (Some(name), _) => element_name(kind, name, [], 80),
            (None, Some(text)) => format!("{} {}", element_name(kind, "", &class, 80), quote(text, 30)),
            (None, None) => element_name(kind, "", &class, 80),
        }
    }
}

#[cfg(test)]
mod tests {
    use uihub_uitk::parse::uxml;

    use super::{super::index::Edits, *};

    #[test]
    fn very_many_elements_that_were_put_in_a_container_are_one_edit() {
        let labels = "<Label/>".repeat(20_000);
        let [old, new] = [labels.clone(), format!("<Box>{labels}</Box>")]
            .map(|body| uxml::import("A.uxml", &format!("<UXML>{body}</UXML>"), Default::default()));
        let mut edits = Edits::default();
        compare(&old, &new, &mut Recorder::new(&mut edits, "A.uxml", "A.uxml"));
        assert_eq!(Vec::from_iter(edits.all.iter().map(|edit| &edit.text)), ["added Box"]);
    }
}
