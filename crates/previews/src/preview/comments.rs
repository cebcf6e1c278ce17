//! JSON with comments and trailing commas.

/// Strict JSON with the same lines: a byte order mark, comments and trailing commas become spaces.
pub fn to_strict(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let mut strict = String::with_capacity(text.len());
    let mut last_comma = None;
    // Spares each of many `/*` that are never closed a search to the end.
    let after_last_close = text.rfind("*/").map_or(text.len(), |at| text.len() - at);
    let mut rest = text.as_str();
    while let Some(first) = rest.chars().next() {
        let comment_end = match rest.get(..2) {
            Some("//") => Some(rest.find('\n').unwrap_or(rest.len())),
            Some("/*") if rest.len() > after_last_close => rest[2..].find("*/").map(|at| at + 4),
            _ => None,
        };
        let length = comment_end.unwrap_or(if first == '"' { string_length(rest) } else { first.len_utf8() });
        let (token, after) = rest.split_at(length);
        rest = after;
        if comment_end.is_some() || first.is_whitespace() {
            strict.extend(token.chars().map(|c| if c == '\n' { c } else { ' ' }));
            continue;
        }
        if let (Some(at), ']' | '}') = (last_comma, first) {
            strict.replace_range(at..=at, " ");
        }
        last_comma = (first == ',').then_some(strict.len());
        strict.push_str(token);
    }
    strict
}

/// The parser's message, without its line and column.
pub fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause).to_owned()
}

/// Of the string that starts the text, quotes included.
fn string_length(text: &str) -> usize {
    let mut escaped = true;
    let closing = text.bytes().position(|byte| {
        let closes = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        closes
    });
    closing.map_or(text.len(), |at| at + 1)
}
