//! List and tree views. Their rows come from C#, so they show stand-ins until `state` gives some.

use serde_json::Value;
use uihub_protocol::Role;

use super::{
    Attributes, Control, Gesture, Outcome, as_number, foldout, position, scroll_into_view, scroll_view,
    simple, stepped, text_field,
};
use crate::{
    style::{Length, Setting},
    tree::ElementId,
    widget::Tree,
};

pub const PLACEHOLDER_ROWS: usize = 3;
const DEFAULT_ROW_HEIGHT: f64 = 22.0;
const ITEM: &str = "unity-collection-view__item";

/// Its value is the index of the selected row.
struct List {
    view: ElementId,
    rows: ElementId,
    family: &'static str,
    /// None where each row is as tall as its content.
    row_height: Option<f32>,
    /// The document gives that height. Otherwise C# has, for any row that is more than a label.
    height_is_given: bool,
    striped: bool,
    selects: bool,
    /// How each column takes its share of a row. Empty in a plain list.
    columns: Vec<[Setting; 2]>,
}

pub fn list_view(tree: &mut Tree, id: ElementId, given: &Attributes) {
    build(tree, id, given, "unity-list-view", false);
}

pub fn tree_view(tree: &mut Tree, id: ElementId, given: &Attributes) {
    build(tree, id, given, "unity-tree-view", false);
}

pub fn multi_column_list_view(tree: &mut Tree, id: ElementId, given: &Attributes) {
    build(tree, id, given, "unity-list-view", true);
}

pub fn multi_column_tree_view(tree: &mut Tree, id: ElementId, given: &Attributes) {
    build(tree, id, given, "unity-tree-view", true);
}

fn build(tree: &mut Tree, id: ElementId, given: &Attributes, family: &'static str, has_columns: bool) {
    tree.add_classes(id, &format!("unity-collection-view {family}"));
    let outer = if given.is("show-foldout-header") { foldout_header(tree, id, given) } else { id };
    let holder = tree.content(outer);
    let columns = if has_columns { column_headers(tree, holder, given) } else { Vec::new() };
    let view = tree.part(holder, "ScrollView", "", "");
    tree[view].data.logical_parent = Some(outer);
    let mode = if given.is("horizontal-scrolling") { "VerticalAndHorizontal" } else { "Vertical" };
    scroll_view::build(tree, view, &Attributes::of(&[("mode", mode)]));
    tree.add_classes(view, "unity-collection-view__scroll-view");
    tree.set_class(view, "unity-collection-view--with-border", given.is("show-border"));
    if given.is("show-add-remove-footer") {
        tree.add_classes(id, "unity-list-view--with-footer");
        tree.add_classes(view, "unity-list-view__scroll-view--with-footer");
        let footer = tree.part(holder, "VisualElement", "unity-list-view__footer", "unity-list-view__footer");
        simple::button_part(tree, footer, "unity-list-view__add-button", "+", "");
        simple::button_part(tree, footer, "unity-list-view__remove-button", "-", "");
    }
    let fixed = given.choice("virtualization-method", &["FixedHeight", "DynamicHeight"]) == "FixedHeight";
    let height = given.number("fixed-item-height");
    let list = List {
        view,
        rows: tree.content(view),
        family,
        row_height: fixed.then_some(height.unwrap_or(DEFAULT_ROW_HEIGHT).clamp(0.0, 1e5) as f32),
        height_is_given: height.is_some(),
        striped: given.choice("show-alternating-row-backgrounds", &["None", "ContentOnly", "All"]) != "None",
        selects: given.choice("selection-type", &["Single", "None", "Multiple"]) != "None",
        columns,
    };
    let lacks = Some("its rows come from C#; give `items` or `append` in `state` to supply them".into());
    for number in 1..=PLACEHOLDER_ROWS {
        let row = list.add_row(tree, &format!("Item {number}"));
        tree.script(row, Setting::Opacity(0.5));
    }
    let data = &mut tree[id].data;
    (data.content, data.lacks, data.focusable, data.role) = (Some(list.rows), lacks, true, Role::Control);
    tree.install(id, list);
}

fn foldout_header(tree: &mut Tree, id: ElementId, given: &Attributes) -> ElementId {
    tree.add_classes(id, "unity-list-view--with-header");
    let header = tree.part(id, "Foldout", "unity-list-view__foldout-header", "");
    foldout::build(tree, header, &Attributes::of(&[("text", given.text("header-title"))]));
    tree.add_classes(header, "unity-list-view__foldout-header");
    if given.flag("show-bound-collection-size").unwrap_or(true) {
        let size = tree.part(id, "TextField", "unity-list-view__size-field", "");
        text_field::text(tree, size, &Attributes::of(&[("value", "0")]));
        tree.add_classes(size, "unity-list-view__size-field unity-list-view__size-field--with-header");
    }
    header
}

fn column_headers(tree: &mut Tree, parent: ElementId, given: &Attributes) -> Vec<[Setting; 2]> {
    let container = tree.plain_part(parent, "unity-multi-column-view__header-container");
    let header = tree.part(container, "MultiColumnCollectionHeader", "", "unity-multi-column-header");
    let row = tree.plain_part(header, "unity-multi-column-header__column-container");
    let mut columns = Vec::new();
    for column in given.columns {
        let is = |name, wanted: &str| {
            column.attribute(name).is_some_and(|value| value.eq_ignore_ascii_case(wanted))
        };
        if is("visible", "false") {
            continue;
        }
        let width = column.attribute("width").and_then(|width| width.trim_end_matches("px").parse().ok());
        let width = width.filter(|width: &f32| (0.0..1e5).contains(width)).unwrap_or(0.0).max(35.0);
        let sizing = [Setting::Width(Length::Px(width)), Setting::FlexGrow(is("stretchable", "true").into())];
        let name = column.attribute("name").unwrap_or_default();
        let cell = tree.part(row, "MultiColumnHeaderColumn", name, "unity-multi-column-header__column");
        let title = column.attribute("title").unwrap_or_default();
        simple::label_part(tree, cell, title, "unity-multi-column-header__column__title");
        for setting in &sizing {
            tree.script(cell, setting.clone());
        }
        columns.push(sizing);
    }
    columns
}

impl List {
    /// In a multi-column view, tabs separate the cells of `text`.
    fn add_row(&self, tree: &mut Tree, text: &str) -> ElementId {
        let row = match self.columns.is_empty() {
            true => simple::label_part(tree, self.rows, text, ""),
            false => tree.plain_part(self.rows, "unity-multi-column-view__row-container"),
        };
        for (sizing, text) in self.columns.iter().zip(text.split('\t').chain(std::iter::repeat(""))) {
            let cell = tree.plain_part(row, "unity-multi-column-view__cell");
            simple::label_part(tree, cell, text, "unity-multi-column-view__cell__label");
            for setting in sizing {
                tree.script(cell, setting.clone());
            }
        }
        self.dress(tree, row, self.row_height);
        row
    }

    /// Makes the last child a row.
    fn dress(&self, tree: &mut Tree, row: ElementId, height: Option<f32>) {
        tree[row].data.logical_parent = Some(self.view);
        tree.add_classes(row, &format!("{ITEM} {}__item", self.family));
        let is_odd = tree[self.rows].children().len().is_multiple_of(2);
        tree.set_class(row, &format!("{ITEM}--alternative-background"), self.striped && is_odd);
        if let Some(height) = height {
            tree.script(row, Setting::Height(Length::Px(height)));
        }
    }
}

impl Control for List {
    fn set_value(&self, tree: &mut Tree, id: ElementId, value: &Value) -> Outcome {
        self.select(tree, id, as_number(value)? as i64)
    }

    fn set_items(&self, tree: &mut Tree, id: ElementId, items: &[String]) -> Outcome {
        tree.clear_children(self.rows);
        (tree[id].data.lacks, tree[id].data.value) = (None, None);
        for item in items {
            self.add_row(tree, item);
        }
        Ok(())
    }

    fn select(&self, tree: &mut Tree, id: ElementId, index: i64) -> Outcome {
        let rows = tree[self.rows].children().to_vec();
        let chosen = position(index, rows.len())?;
        for (index, row) in rows.into_iter().enumerate() {
            tree.set_class(row, &format!("{ITEM}--selected"), chosen == Some(index));
            tree[row].data.states.checked = chosen == Some(index);
        }
        tree[id].data.value = chosen.map(Value::from);
        Ok(())
    }

    fn adopt(&self, tree: &mut Tree, id: ElementId, child: ElementId) {
        if tree[id].data.lacks.take().is_some() {
            let stand_ins = tree[self.rows].children().to_vec();
            stand_ins.into_iter().filter(|&row| row != child).for_each(|row| tree.detach(row));
        }
        self.dress(tree, child, self.row_height.filter(|_| self.height_is_given));
    }

    fn pointer(&self, tree: &mut Tree, id: ElementId, gesture: &Gesture) -> bool {
        let index = tree[self.rows].children().iter().position(|&row| gesture.began_in(tree, row));
        index.is_some_and(|index| self.selects && self.select(tree, id, index as i64).is_ok())
    }

    fn key(&self, tree: &mut Tree, id: ElementId, key: &str) -> bool {
        let index = stepped(key, tree.selection(id), tree[self.rows].children().len());
        let Some(index) = index.filter(|_| self.selects) else { return false };
        scroll_into_view(tree, tree[self.rows].children()[index as usize]);
        self.select(tree, id, index).is_ok()
    }
}
