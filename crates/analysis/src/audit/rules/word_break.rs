//! A word that is wider than its line, and so is broken between two letters.

use uihub_protocol::Role;

use super::{AuditedFrame, Fault};
use crate::{audit::room::more_room, flex::Axis, geometry::in_points, tree::Element, words::quote};

/// Chinese, Japanese and Korean break between any two letters.
const FIRST_IDEOGRAPH: char = '\u{2E80}';
/// No font's line is higher than this many times its size.
const TALLEST_LINE: f32 = 1.75;
/// Advice shrinks a font to no less than this share of its size.
const LEAST_FONT_SHARE: f32 = 0.7;

pub(super) fn check<'a>(audited: &AuditedFrame<'a>) -> Vec<Fault<'a>> {
    audited.shown().filter_map(|element| broken(audited, element)).collect()
}

fn broken<'a>(audited: &AuditedFrame<'a>, element: Element<'a>) -> Option<Fault<'a>> {
    let fit = element.text_fit?;
    let font_size = element.number("font-size").unwrap_or(f32::MAX);
    let least_lines = (fit.needed_height / (TALLEST_LINE * font_size)).ceil() as usize;
    let is_typed = || {
        element.part && element.owner().role == Role::TextInput && element.parent() != Some(element.owner())
    };
    if fit.broken_word_width.is_none() && least_lines < 2 || is_typed() {
        return None;
    }
    let text = element.drawn_text()?;
    let parts_words = |c: char| c.is_whitespace() || c >= FIRST_IDEOGRAPH || "-\u{AD}\u{200B}".contains(c);
    let words = Vec::from_iter(text.split(parts_words));
    // Where the engine does not say, more lines than words do. Only USS has no `line-height` to explain them.
    let is_evident = element.has_uss() && element.text.as_ref() == Some(&text) && least_lines > words.len();
    let word = words.into_iter().max_by_key(|word| word.chars().count())?;
    // A path, an address or a code has no better place to break.
    let is_word = !word.contains(['/', '\\', '@']) && word.chars().filter(char::is_ascii_digit).count() < 3;
    if !(is_word && (fit.broken_word_width.is_some() || is_evident)) {
        return None;
    }
    let (has, needs) = (fit.available_width, fit.broken_word_width);
    let need = needs.map(|width| format!("needs a width of {} and ", in_points(width))).unwrap_or_default();
    let message = format!(
        "The word {} in {} is broken between two letters: it {need}has {}.",
        quote(word, 60),
        element.owner().short_name(),
        in_points(has)
    );
    let lack = needs.map_or(has, |needs| needs - has);
    let mut ways = more_room(element, Axis::Horizontal, lack);
    if let Some(share) = needs.map(|needs| has / needs).filter(|share| *share >= LEAST_FONT_SHARE) {
        ways.push(vec![element.set(format!("font-size: {}px", (font_size * share).floor()))]);
    }
    let fix = "Give it more room, or put a soft hyphen (U+00AD) where the word may break.";
    // The line that the break adds may not fit either.
    Some(
        Fault::new(element, lack, message, fix)
            .mended_by(audited, ways)
            .explaining(&["text-clipped"], vec![element]),
    )
}
