//! Whether an element matches a selector.

use uihub_protocol::{Pseudo, Selector, SelectorPart};

use crate::tree::Element;

/// Matches in the hub, for selectors that no engine sees. Frames do not report hover or active.
pub fn matches(selector: &Selector, element: Element) -> bool {
    match selector {
        Selector::Ref { element: wanted } => element.element == *wanted,
        Selector::Query { alternatives } => alternatives.iter().any(|parts| matches_parts(parts, element)),
    }
}

/// Tracks every ancestor at which the parts so far can end, so that nothing backtracks.
fn matches_parts(parts: &[SelectorPart], element: Element) -> bool {
    if !parts.last().is_some_and(|last| matches_part(last, element)) {
        return false;
    }
    let lineage: Vec<_> = element.lineage().collect();
    let mut ends = vec![0];
    for pair in parts.windows(2).rev() {
        let Some(&nearest) = ends.first() else { break };
        let above = if pair[1].child {
            ends.iter().map(|end| end + 1).collect()
        } else {
            Vec::from_iter(nearest + 1..lineage.len())
        };
        ends = above;
        ends.retain(|&up| lineage.get(up).is_some_and(|&ancestor| matches_part(&pair[0], ancestor)));
    }
    !ends.is_empty()
}

fn matches_part(part: &SelectorPart, element: Element) -> bool {
    let holds = |pseudo: &Pseudo| match pseudo {
        Pseudo::Hover | Pseudo::Active => false,
        Pseudo::Focus => element.focused,
        Pseudo::Checked => element.value == Some(true.into()),
        Pseudo::Disabled => element.disabled,
        Pseudo::Enabled => !element.disabled,
        Pseudo::Root => element.index == 0,
    };
    part.type_name.as_ref().is_none_or(|name| *name == element.type_name)
        && part.name.as_ref().is_none_or(|name| *name == element.name)
        && part.classes.iter().all(|class| element.classes.contains(class))
        && part.pseudo.iter().all(holds)
}
