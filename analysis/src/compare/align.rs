//! Pairs the elements of two trees, which may come from different edits or different engines.

use std::collections::{HashMap, VecDeque};

use crate::tree::{Element, Tree};

/// In the tree order of `after`. A subtree that only one side has is listed by its top alone.
#[derive(Default)]
pub struct Alignment<'a> {
    pub pairs: Vec<(Element<'a>, Element<'a>)>,
    pub removed: Vec<Element<'a>>,
    pub added: Vec<Element<'a>>,
}

/// Ever looser ideas of "the same element" among siblings.
const IDENTITIES: [fn(Element) -> String; 4] = [
    |e| format!("{:?}", (&e.element, &e.type_name, &e.name)),
    |e| {
        format!(
            "{:?}",
            (&e.type_name, &e.name, &e.classes, e.subtree().take(16).find_map(Element::drawn_text))
        )
    },
    |e| format!("{:?}", (&e.type_name, &e.name, &e.classes)),
    |e| format!("{:?}", (&e.type_name, &e.name)),
];

pub fn align<'a>(before: &'a Tree, after: &'a Tree) -> Alignment<'a> {
    let mut alignment = Alignment::default();
    let mut pending = vec![(before.root(), after.root())];
    while let Some((old, new)) = pending.pop() {
        alignment.pairs.push((old, new));
        let mut unpaired: Vec<_> = old.children().map(Some).collect();
        let mut partners: Vec<(Element, Option<Element>)> =
            new.children().map(|child| (child, None)).collect();
        for identity in IDENTITIES {
            let mut waiting: HashMap<String, VecDeque<usize>> = HashMap::new();
            for (position, child) in
                unpaired.iter().enumerate().filter_map(|(at, child)| Some((at, (*child)?)))
            {
                waiting.entry(identity(child)).or_default().push_back(position);
            }
            for (child, partner) in partners.iter_mut().filter(|(_, partner)| partner.is_none()) {
                let position = waiting.get_mut(&identity(*child)).and_then(VecDeque::pop_front);
                *partner = position.and_then(|position| unpaired[position].take());
            }
        }
        alignment.removed.extend(unpaired.into_iter().flatten());
        alignment
            .added
            .extend(partners.iter().filter(|(_, partner)| partner.is_none()).map(|(child, _)| *child));
        pending.extend(partners.into_iter().rev().filter_map(|(child, partner)| Some((partner?, child))));
    }
    alignment
}
