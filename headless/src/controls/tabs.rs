use serde_json::Value;
use uihub_protocol::Role;

use super::{
    Attributes, Control, Gesture, Outcome, as_number, position,
    simple::{self, Captioned},
};
use crate::{tree::ElementId, widget::Tree};

const HEADERS: &str = "unity-tab-view__header-container";
const CONTENT: &str = "unity-tab-view__content-container";

/// Its value is the index of the tab that shows.
struct TabView {
    headers: ElementId,
    content: ElementId,
}

pub fn tab_view(tree: &mut Tree, id: ElementId, given: &Attributes) {
    tree.add_classes(id, "unity-tab-view");
    tree.set_class(id, "unity-tab-view__reorderable", given.is("reorderable"));
    let viewport = tree.plain_part(id, "unity-tab-view__content-viewport");
    let headers = tree.part(viewport, "VisualElement", HEADERS, HEADERS);
    let content = tree.part(id, "TabViewContentContainer", CONTENT, CONTENT);
    tree[id].data.content = Some(content);
    tree.install(id, TabView { headers, content });
}

pub fn tab(tree: &mut Tree, id: ElementId, given: &Attributes) {
    tree.add_classes(id, "unity-tab");
    // A view holds the headers of all its tabs together.
    let view = tree[id]
        .parent()
        .filter(|&parent| tree[parent].name == CONTENT)
        .and_then(|parent| tree[parent].parent());
    let headers = view.and_then(|view| tree.subtree(view).find(|&part| tree[part].name == HEADERS));
    let header = named_part(tree, headers.unwrap_or(id), "unity-tab__header");
    tree[header].data.role = Role::Button;
    let image = simple::image_part(tree, header, given.image.clone(), "unity-tab__header-image");
    tree.set_class(image, "unity-tab__header-image--empty", given.image.is_none());
    let label = simple::label_part(tree, header, given.text("label"), "unity-tab__header-label");
    (tree[image].name, tree[label].name) =
        ("unity-tab__header-image".into(), "unity-tab__header-label".into());
    named_part(tree, header, "unity-tab__header-underline");
    if given.is("closeable") {
        tree.add_classes(header, "unity-tab__header__closeable");
        named_part(tree, header, "unity-tab__close-button");
    }
    let content = named_part(tree, id, "unity-tab__content-container");
    (tree[id].data.content, tree[id].data.input) = (Some(content), Some(header));
    tree.install(id, Captioned(label));
}

fn named_part(tree: &mut Tree, parent: ElementId, class: &str) -> ElementId {
    tree.part(parent, "VisualElement", class, class)
}

impl TabView {
    fn show(&self, tree: &mut Tree, tab: ElementId, shown: bool) {
        tree.set_displayed(tab, shown);
        for id in [tab].into_iter().chain(tree[tab].data.input) {
            tree[id].data.states.checked = shown;
        }
    }
}

impl Control for TabView {
    fn set_value(&self, tree: &mut Tree, id: ElementId, value: &Value) -> Outcome {
        self.select(tree, id, as_number(value)? as i64)
    }

    fn select(&self, tree: &mut Tree, id: ElementId, index: i64) -> Outcome {
        let mut tabs = tree[self.content].children().to_vec();
        tabs.retain(|&child| tree[child].has_class("unity-tab"));
        let chosen = position(index, tabs.len())?;
        tabs.into_iter().enumerate().for_each(|(index, tab)| self.show(tree, tab, chosen == Some(index)));
        tree[id].data.value = Some(index.max(-1).into());
        Ok(())
    }

    fn adopt(&self, tree: &mut Tree, id: ElementId, child: ElementId) {
        if tree[child].has_class("unity-tab") {
            let is_first = tree[id].data.value.replace(0.into()).is_none();
            self.show(tree, child, is_first);
        }
    }

    fn pointer(&self, tree: &mut Tree, id: ElementId, gesture: &Gesture) -> bool {
        let index = tree[self.headers].children().iter().position(|&header| gesture.began_in(tree, header));
        index.is_some_and(|index| self.select(tree, id, index as i64).is_ok())
    }
}
