//! Dropdowns, and the menu that they open.

use serde_json::Value;
use uihub_protocol::Role;

use super::{
    Attributes, Control, Gesture, Outcome, Refusal, as_text, field, is_submit, position, scroll_view, simple,
    spaced, stepped,
};
use crate::{
    style::{Length, Setting},
    tree::ElementId,
    widget::Tree,
};

const BASE: &str = "unity-base-popup-field";
const ENUM: &str = "unity-enum-field";
const MENU: &str = "unity-base-dropdown";

/// Its value is the text of what is chosen.
#[derive(Clone, Copy)]
struct Popup {
    input: ElementId,
    text: ElementId,
}

pub fn dropdown(tree: &mut Tree, id: ElementId, given: &Attributes) {
    build(tree, id, given, &[BASE, "unity-popup-field"], "");
}

pub fn enumeration(tree: &mut Tree, id: ElementId, given: &Attributes) {
    let members: Vec<_> = given.enum_members.iter().map(|member| spaced(member)).collect();
    let value = spaced(given.text("value"));
    let shown = Attributes::of(&[("label", given.text("label")), ("value", &value)]);
    build(tree, id, &shown, &[ENUM], members.first().map_or("", String::as_str));
    let lacks = "the members of its enum come from C#; give `items` in `state` to supply them";
    (tree[id].data.lacks, tree[id].data.items) = (members.is_empty().then(|| lacks.into()), members);
}

pub fn mask(tree: &mut Tree, id: ElementId, given: &Attributes) {
    build(tree, id, given, &[BASE, "unity-mask-field"], "Nothing");
}

pub fn layer(tree: &mut Tree, id: ElementId, given: &Attributes) {
    build(tree, id, given, &[BASE, "unity-popup-field", "unity-layer-field"], "Default");
}

pub fn tag(tree: &mut Tree, id: ElementId, given: &Attributes) {
    build(tree, id, given, &[BASE, "unity-popup-field", "unity-tag-field"], "Untagged");
}

fn build(tree: &mut Tree, id: ElementId, given: &Attributes, families: &[&str], default: &str) {
    let input = field::build(tree, id, given, families, Role::Dropdown);
    let type_name = if families[0] == BASE { "PopupTextElement" } else { "TextElement" };
    let text = simple::text_part(tree, input, type_name, "", &format!("{}__text", families[0]));
    let arrow = tree.plain_part(input, &format!("{}__arrow", families[0]));
    (tree[text].ignores_pointer, tree[arrow].ignores_pointer) = (true, true);
    // As in Unity, it is one line high even with nothing chosen.
    tree[text].editable = true;
    let choices = given.list("choices");
    let indexed =
        given.number("index").filter(|&index| index >= 0.0).and_then(|index| choices.get(index as usize));
    let named = given.get("value").filter(|value| !value.is_empty() && value.parse::<i64>().is_err());
    let popup = Popup { input, text };
    popup.show(tree, id, indexed.map(String::as_str).or(named).unwrap_or(default));
    tree[id].data.items = choices;
    tree.install(id, popup);
}

impl Popup {
    fn show(&self, tree: &mut Tree, id: ElementId, choice: &str) {
        tree[id].data.value = Some(if choice.is_empty() { Value::Null } else { choice.into() });
        tree[self.text].text = Some(choice.to_owned());
    }

    fn index(&self, tree: &Tree, id: ElementId) -> Option<usize> {
        tree[id].data.items.iter().position(|choice| Some(choice) == tree[self.text].text.as_ref())
    }

    /// Opens below the input, or above it where there is more room.
    fn open(&self, tree: &mut Tree, id: ElementId) {
        let (anchor, host) = (tree[self.input].layout.bounds, tree[ElementId::ROOT].layout.rect);
        let screen = tree.plain_part(ElementId::ROOT, MENU);
        let outer = tree.plain_part(screen, "unity-base-dropdown__container-outer");
        let below = host.height - anchor.y - anchor.height;
        let opens_down = below >= anchor.y.min(anchor.height * (tree[id].data.items.len() + 1) as f32);
        tree.script(outer, Setting::Left(Length::Px(anchor.x)));
        tree.script(outer, Setting::MinWidth(Length::Px(anchor.width)));
        tree.script(outer, Setting::MaxHeight(Length::Px(if opens_down { below } else { anchor.y })));
        tree.script(
            outer,
            match opens_down {
                true => Setting::Top(Length::Px(anchor.y + anchor.height)),
                false => Setting::Bottom(Length::Px(host.height - anchor.y)),
            },
        );
        let inner = tree.part(outer, "ScrollView", "", "unity-base-dropdown__container-inner");
        scroll_view::build(tree, inner, &Attributes::default());
        let (list, chosen) = (tree.content(inner), self.index(tree, id));
        for (index, choice) in tree[id].data.items.clone().iter().enumerate() {
            let item = tree.plain_part(list, "unity-base-dropdown__item");
            (tree[item].data.role, tree[item].data.states.checked) = (Role::Button, chosen == Some(index));
            tree[item].data.logical_parent = Some(inner);
            let content = tree.plain_part(item, "unity-base-dropdown__item-content");
            tree.plain_part(content, "unity-base-dropdown__checkmark");
            simple::label_part(tree, content, choice, "unity-base-dropdown__label");
        }
        tree.install(screen, Menu { popup: *self, owner: id, list });
    }
}

impl Control for Popup {
    /// Takes a choice, or else its index. With no choices it takes any text, since C# often supplies them.
    fn set_value(&self, tree: &mut Tree, id: ElementId, value: &Value) -> Outcome {
        let (choices, text) = (&tree[id].data.items, as_text(value));
        // An enum's members may be named as in C#.
        let shown = if tree[id].has_class(ENUM) && !choices.contains(&text) { spaced(&text) } else { text };
        match value.as_i64() {
            _ if choices.contains(&shown) => self.set_text(tree, id, &shown),
            Some(index) => self.select(tree, id, index),
            None if choices.is_empty() || shown.is_empty() => self.set_text(tree, id, &shown),
            None => Err(Refusal::not_among(choices, value)),
        }
    }

    fn set_text(&self, tree: &mut Tree, id: ElementId, text: &str) -> Outcome {
        self.show(tree, id, text);
        Ok(())
    }

    fn set_items(&self, tree: &mut Tree, id: ElementId, items: &[String]) -> Outcome {
        (tree[id].data.items, tree[id].data.lacks) = (items.to_vec(), None);
        Ok(())
    }

    fn select(&self, tree: &mut Tree, id: ElementId, index: i64) -> Outcome {
        let choices = &tree[id].data.items;
        let choice = position(index, choices.len())?.map(|index| choices[index].clone());
        self.set_text(tree, id, &choice.unwrap_or_default())
    }

    fn pointer(&self, tree: &mut Tree, id: ElementId, gesture: &Gesture) -> bool {
        gesture.began_in(tree, self.input) && self.key(tree, id, "Enter")
    }

    fn key(&self, tree: &mut Tree, id: ElementId, key: &str) -> bool {
        if is_submit(key) {
            if !close_menus(tree) && !tree[id].data.items.is_empty() {
                self.open(tree, id);
            }
            return true;
        }
        let Some(index) = stepped(key, self.index(tree, id), tree[id].data.items.len()) else { return false };
        self.select(tree, id, index).ok();
        if close_menus(tree) {
            self.open(tree, id);
        }
        true
    }
}

/// Covers the host, as in Unity, so that a click beside the list only closes it.
struct Menu {
    popup: Popup,
    owner: ElementId,
    list: ElementId,
}

impl Control for Menu {
    fn pointer(&self, tree: &mut Tree, id: ElementId, gesture: &Gesture) -> bool {
        if let Some(index) = tree[self.list].children().iter().position(|&item| gesture.clicks(tree, item)) {
            self.popup.select(tree, self.owner, index as i64).ok();
        }
        tree.detach(id);
        true
    }
}

fn is_menu(tree: &Tree, id: ElementId) -> bool {
    tree[id].data.source.is_none() && tree[id].has_class(MENU)
}

pub fn is_in_menu(tree: &Tree, id: ElementId) -> bool {
    tree.with_ancestors(id).any(|id| is_menu(tree, id))
}

/// Returns whether one was open.
pub fn close_menus(tree: &mut Tree) -> bool {
    let menu = tree[ElementId::ROOT].children().last().copied().filter(|&id| is_menu(tree, id));
    menu.inspect(|&menu| tree.detach(menu)).is_some()
}
