//! Bounding and matching text that comes from outside.

use std::borrow::Cow;

/// At most `max_bytes` of the text, with `…` where it was cut.
pub fn excerpt(text: &str, max_bytes: usize) -> Cow<'_, str> {
    if text.len() <= max_bytes {
        Cow::Borrowed(text)
    } else {
        Cow::Owned(format!("{}…", &text[..text.floor_char_boundary(max_bytes)]))
    }
}

/// The known word that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let plain = |word: &str| excerpt(word, 64).replace(['_', '-'], "").to_lowercase();
    let typed = plain(typed);
    let scored =
        known.into_iter().map(|word| (strsim::normalized_damerau_levenshtein(&typed, &plain(word)), word));
    scored.filter(|(score, _)| *score >= 0.75).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, word)| word)
}

/// `" Did you mean X?"`, or nothing.
pub fn suggestion<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    nearest(typed, known).map(|word| format!(" Did you mean {word}?")).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cuts_between_characters() {
        assert_eq!(excerpt("設定画面", 7), "設定…");
        assert_eq!(excerpt("設定", 6), "設定");
    }

    #[test]
    fn finds_slips_and_only_slips() {
        let known = ["fullHeight", "selector", "width"];
        assert_eq!(nearest("full_height", known), Some("fullHeight"));
        assert_eq!(nearest("widht", known), Some("width"));
        assert_eq!(nearest("format", known), None);
    }
}
