//! Refs differ between runs, and mean nothing once a command has ended.

/// Takes out each ` @k3f9x.12` and ` (@k3f9x.12)`, except from the project's own quoted text.
pub fn without_refs(mut text: &str) -> String {
    let (mut kept, mut quoted, mut escaped) = (String::new(), false, false);
    while let Some(c) = text.chars().next() {
        let bracketed = || after_ref(text.strip_prefix(" (")?)?.strip_prefix(')');
        if !quoted && let Some(rest) = text.strip_prefix(' ').and_then(after_ref).or_else(bracketed) {
            text = rest;
            continue;
        }
        quoted ^= c == '"' && !escaped;
        escaped = quoted && c == '\\' && !escaped;
        kept.push(c);
        text = &text[c.len_utf8()..];
    }
    kept
}

/// What follows the ref that the text starts with.
fn after_ref(text: &str) -> Option<&str> {
    let number =
        text.strip_prefix('@')?.trim_start_matches(|c: char| c.is_ascii_alphanumeric()).strip_prefix('.')?;
    Some(number.trim_start_matches(|c: char| c.is_ascii_digit())).filter(|rest| rest.len() < number.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn refs_go_and_a_projects_own_text_stays() {
        for (text, expected) in [
            ("#a overlaps #b @k3f9x.12 by 3 points.", "#a overlaps #b by 3 points."),
            ("Use: @k.1 Button, @k.2 Label (@k.3).", "Use: Button, Label."),
            (r#"Label "設 \" @home.2" @k.4 and @2x.png"#, r#"Label "設 \" @home.2" and @2x.png"#),
        ] {
            assert_eq!(without_refs(text), expected);
        }
    }
}
