//! A frame that has been checked, so that it can be walked without further care.

mod pointing;

use std::{collections::HashMap, iter, ops::Deref};

use uihub_protocol::{
    ElementRef, ErrorCode, Failure, Frame, Node, Rect, Role, Rule, limits::MAX_FRAME_NODES,
    rich_text::plain_text,
};

use crate::{
    color::Color,
    geometry::RectExt,
    words::{bad_reply, collapse_white_space, element_name, quote, shorten},
};

/// Limit: the levels of a tree, which bounds every walk towards the root. It is `too_large`.
pub const MAX_DEPTH: usize = 1024;
/// The most of a name, class or type that a label shows.
const MAX_NAME_CHARS: usize = 80;
const MAX_REPORTED_NAME_CHARS: usize = 200;

#[derive(Debug)]
pub struct Tree {
    frame: Box<Frame>,
    derived: Vec<Derived>,
    /// By the text of a `:path()`.
    located: HashMap<String, Located>,
}

/// The nodes that a path leads to, or why one that was listed no longer does.
pub type Located = Result<Vec<ElementRef>, Failure>;

#[derive(Debug)]
struct Derived {
    children: Vec<usize>,
    depth: usize,
    displayed: bool,
    opacity: f32,
    /// Its own box with those that stick out of it unclipped.
    extent: Rect,
}

impl Tree {
    pub fn new(frame: Frame) -> Result<Self, Failure> {
        check(&frame)?;
        let mut derived: Vec<Derived> = Vec::with_capacity(frame.nodes.len());
        for (index, node) in frame.nodes.iter().enumerate() {
            let opacity = node.styles.get("opacity").and_then(|text| text.parse().ok()).unwrap_or(1.0_f32);
            let (displayed, extent) = (!node.undisplayed, node.bounds);
            let mut own = Derived { children: Vec::new(), depth: 0, displayed, opacity, extent };
            match node.parent {
                None if index == 0 => {}
                Some(parent) if parent < index => {
                    let parent = &mut derived[parent];
                    parent.children.push(index);
                    own.depth = parent.depth + 1;
                    own.displayed &= parent.displayed;
                    own.opacity *= parent.opacity;
                }
                _ => return Err(bad_reply(format_args!("a tree whose node {index} has no earlier parent"))),
            }
            if own.depth > MAX_DEPTH {
                let message = format!("elements are nested more than {MAX_DEPTH} deep. Flatten the target.");
                return Err(Failure::new(ErrorCode::TOO_LARGE, message));
            }
            derived.push(own);
        }
        for (index, node) in frame.nodes.iter().enumerate().rev() {
            let Derived { displayed, extent, .. } = derived[index];
            if let Some(parent) = node.parent.filter(|&parent| displayed && !frame.nodes[parent].clips) {
                derived[parent].extent = derived[parent].extent.union(extent);
            }
        }
        Ok(Self { frame: Box::new(frame), derived, located: HashMap::new() })
    }

    /// A path is the scene's, so `:path()` matches nothing here until the tree has been told where it leads.
    pub fn locate(&mut self, path: String, nodes: Located) {
        self.located.insert(path, nodes);
    }

    pub fn located(&self, path: &str) -> Option<&Located> {
        self.located.get(path)
    }

    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    pub fn root(&self) -> Element<'_> {
        self.at(0)
    }

    /// The element whose [`Element::index`] this is.
    pub fn at(&self, index: usize) -> Element<'_> {
        Element { tree: self, index }
    }

    /// In paint order.
    pub fn elements(&self) -> impl DoubleEndedIterator<Item = Element<'_>> {
        (0..self.frame.nodes.len()).map(|index| self.at(index))
    }

    /// What the request's selector matched.
    pub fn matches(&self) -> impl ExactSizeIterator<Item = Element<'_>> {
        self.frame.matches.iter().map(|&index| self.at(index))
    }

    /// The subtrees of the matches, each element once and in tree order; the whole tree if there are none.
    pub fn scope(&self) -> Vec<Element<'_>> {
        if self.frame.matches.is_empty() {
            return self.root().subtree().collect();
        }
        let mut inside = vec![false; self.derived.len()];
        self.matches().for_each(|element| inside[element.index] = true);
        let in_scope = |element: &Element| {
            inside[element.index] |= element.parent.is_some_and(|parent| inside[parent]);
            inside[element.index]
        };
        self.root().subtree().filter(in_scope).collect()
    }

    /// Roughly how much memory it holds, in bytes.
    pub fn weight(&self) -> usize {
        const ENTRY: usize = 96;
        let node_weight = |node: &Node| {
            let styles = node.styles.iter().map(|(name, value)| name.len() + value.len() + ENTRY);
            let words = node.classes.iter().chain(&node.text).chain([&node.name, &node.type_name]);
            let value = node.value.as_ref().map_or(0, |value| value.to_string().len());
            size_of::<Node>() + value + styles.chain(words.map(|word| word.len() + ENTRY / 2)).sum::<usize>()
        };
        self.frame.nodes.iter().map(node_weight).sum()
    }
}

fn check(frame: &Frame) -> Result<(), Failure> {
    let nodes = &frame.nodes;
    let finite = |r: Rect| [r.x, r.y, r.width, r.height, r.right(), r.bottom()].iter().all(|v| v.is_finite());
    let fault = if nodes.is_empty() || nodes.len() > MAX_FRAME_NODES {
        "a tree with no nodes, or too many"
    } else if !(frame.scale.is_finite() && frame.scale > 0.0) {
        "a scale that is not a positive number"
    } else if !nodes.iter().all(|node| finite(node.bounds)) {
        "bounds that are not finite"
    } else if nodes.iter().any(|node| node.element.as_str().contains(|c: char| !c.is_ascii_graphic())) {
        "a ref that is not one word"
    } else if frame.matches.iter().any(|&index| index >= nodes.len()) {
        "a match that is not one of its nodes"
    } else if nodes.iter().flat_map(|node| &node.rules).any(|&index| index >= frame.rules.len()) {
        "a node with a rule that does not exist"
    } else {
        return Ok(());
    };
    Err(bad_reply(fault))
}

/// A node together with its place in the tree.
#[derive(Clone, Copy)]
pub struct Element<'a> {
    tree: &'a Tree,
    pub index: usize,
}

impl Deref for Element<'_> {
    type Target = Node;

    fn deref(&self) -> &Node {
        self.node()
    }
}

impl PartialEq for Element<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl<'a> Element<'a> {
    pub fn node(self) -> &'a Node {
        &self.tree.frame.nodes[self.index]
    }

    pub fn tree(self) -> &'a Tree {
        self.tree
    }

    pub fn parent(self) -> Option<Self> {
        self.parent.map(|index| self.tree.at(index))
    }

    pub fn children(self) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator {
        self.tree.derived[self.index].children.iter().map(move |&index| self.tree.at(index))
    }

    /// Nearest first.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        self.lineage().skip(1)
    }

    /// Itself, then its ancestors.
    pub fn lineage(self) -> impl Iterator<Item = Self> {
        iter::successors(Some(self), |element| element.parent())
    }

    /// Itself and all below it, in tree order.
    pub fn subtree(self) -> impl Iterator<Item = Self> + Clone {
        let mut pending = vec![self];
        iter::from_fn(move || {
            let next = pending.pop()?;
            pending.extend(next.children().rev());
            Some(next)
        })
    }

    pub fn is_within(self, other: Self) -> bool {
        self.lineage().any(|element| element == other)
    }

    pub fn depth(self) -> usize {
        self.tree.derived[self.index].depth
    }

    /// It takes part in layout: neither it nor an ancestor has `display: none`.
    pub fn is_displayed(self) -> bool {
        self.tree.derived[self.index].displayed
    }

    /// Its own opacity times that of its ancestors, as far as the frame reports them.
    pub fn opacity(self) -> f32 {
        self.tree.derived[self.index].opacity
    }

    /// Displayed, visible and not faded out. It may still be clipped or covered.
    pub fn is_shown(self) -> bool {
        self.is_displayed() && !self.invisible && self.opacity() > 0.01
    }

    /// It takes input.
    pub fn is_control(self) -> bool {
        use Role::{Button, Control, Dropdown, Slider, TextInput, Toggle};
        matches!(self.role, Button | Toggle | TextInput | Slider | Dropdown | Control)
    }

    /// The control that made this part, or else the element itself.
    pub fn owner(self) -> Self {
        self.lineage().find(|element| !element.part).unwrap_or(self)
    }

    /// Its children can be scrolled to: it is a scroll viewport, or the content container of one.
    pub fn scrolls_children(self) -> bool {
        let is_viewport = |element: Self| element.role == Role::ScrollViewport;
        is_viewport(self) || self.part && self.parent().is_some_and(is_viewport)
    }

    /// All that a scroll view's viewport can be scrolled to: the boxes in it, but no text that spills out of
    /// them. None for a box that scrolls by itself, as on a page, which reaches that text too.
    pub fn scroll_range(self) -> Option<Rect> {
        let extents = self.children().map(|child| self.tree.derived[child.index].extent);
        (self.role == Role::ScrollViewport && self.part).then(|| extents.fold(self.bounds, RectExt::union))
    }

    /// The text that it draws, unless that is blank.
    pub fn drawn_text(self) -> Option<String> {
        let drawn = if self.has_rich_text() { plain_text } else { str::to_owned };
        self.text.as_deref().map(drawn).filter(|text| !text.trim().is_empty())
    }

    /// The texts in its subtree, of the elements that pass `include`. On a page, a text holds those of its inline
    /// children, which are not given again.
    pub fn texts_inside(self, include: impl Fn(Self) -> bool) -> impl Iterator<Item = String> {
        let mut around = Vec::<(usize, String)>::new();
        self.subtree().filter(move |&inner| include(inner)).filter_map(move |inner| {
            let text = collapse_white_space(&inner.drawn_text()?);
            around.retain(|(index, _)| inner.ancestors().any(|above| above.index == *index));
            let is_repeat = around.last().is_some_and(|(_, outer)| outer.contains(&text));
            (!is_repeat).then(|| around.push((inner.index, text.clone()))).map(|()| text)
        })
    }

    /// Its text with white space collapsed. A control without any has the first one that is displayed in it.
    pub fn caption(self) -> Option<String> {
        let is_displayed = |inner: &Self| inner.is_displayed() || !self.is_displayed();
        let inner = || self.subtree().filter(is_displayed).find_map(Self::drawn_text);
        let text = self.drawn_text().or_else(|| self.is_control().then(inner).flatten())?;
        Some(collapse_white_space(&text))
    }

    pub fn style(self, name: &str) -> Option<&'a str> {
        self.node().styles.get(name).map(String::as_str)
    }

    /// A style that is a plain number or a length in `px`.
    pub fn number(self, name: &str) -> Option<f32> {
        self.style(name)?.trim_end_matches("px").parse().ok().filter(|number: &f32| number.is_finite())
    }

    pub fn color(self, name: &str) -> Option<Color> {
        Color::parse(self.style(name)?)
    }

    /// Weakest first.
    pub fn matched_rules(self) -> impl DoubleEndedIterator<Item = &'a Rule> {
        self.node().rules.iter().map(move |&index| &self.tree.frame.rules[index])
    }

    /// `Button#save`, or `Button.primary` for want of a name.
    pub fn short_name(self) -> String {
        let of_part = self.node().classes.last().filter(|_| self.part);
        let class = self.own_classes().next().or(of_part).filter(|_| self.name.is_empty());
        element_name(&self.type_name, &self.name, class, MAX_NAME_CHARS)
    }

    /// How a message names it: the short name, with the start of its text if it has no name.
    pub fn label(self) -> String {
        match self.drawn_text().filter(|_| self.name.is_empty()) {
            _ if self.index == 0 => "the viewport".to_owned(),
            Some(text) => format!("{} {}", self.short_name(), quote(&text, 30)),
            None => self.short_name(),
        }
    }

    /// The label after its ref, so that a reader can ask about it.
    pub fn ref_and_label(self) -> String {
        format!("{} {}", self.element, self.label())
    }

    /// Its own name, which may be empty, for the `name` of a JSON reply.
    pub fn reported_name(self) -> String {
        shorten(&self.name, MAX_REPORTED_NAME_CHARS)
    }
}
