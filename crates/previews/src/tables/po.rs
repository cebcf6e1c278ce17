//! Gettext's PO files. An entry's key is its `msgid`, and also its `msgctxt`.

use encoding_rs::{Encoding, UTF_8};

use super::text::{Texts, Unreadable, decode};

#[derive(Default)]
struct Entry {
    msgctxt: Option<String>,
    msgid: String,
    msgid_plural: Option<String>,
    /// One for each plural form.
    msgstr: Vec<String>,
    is_fuzzy: bool,
}

pub fn read(bytes: &[u8]) -> Result<Texts, Unreadable> {
    let all = parse(&decode(bytes, declared_charset(bytes).unwrap_or(UTF_8))?)?;
    let is_header = |entry: &Entry| entry.msgid.is_empty() && entry.msgctxt.is_none();
    let entries = || all.iter().filter(|entry| !is_header(entry));
    // The file of the source language translates nothing, since its keys are its texts.
    let is_source = entries().all(|entry| forms(entry).next().is_none());
    let mut texts = Texts::new();
    for entry in entries() {
        // As in gettext, a translation that awaits review is none.
        let usable = || forms(entry).filter(|_| !entry.is_fuzzy);
        let singular = if is_source { Some(&entry.msgid) } else { usable().next() };
        let plural = if is_source { entry.msgid_plural.as_ref() } else { usable().last() };
        let keyed = [
            (Some(&entry.msgid), singular),
            (entry.msgctxt.as_ref(), singular),
            (entry.msgid_plural.as_ref(), plural),
        ];
        for (key, text) in keyed.into_iter().filter_map(|(key, text)| Some((key?, text))) {
            let known = texts.entry(key.clone()).or_default();
            if let Some(text) = text.filter(|_| known.is_empty() || entry.msgctxt.is_none()) {
                known.clone_from(text);
            }
        }
    }
    Ok(texts)
}

fn forms(entry: &Entry) -> impl Iterator<Item = &String> {
    entry.msgstr.iter().filter(|text| !text.is_empty())
}

/// Leaves out obsolete entries, which are comments.
fn parse(text: &str) -> Result<Vec<Entry>, Unreadable> {
    let (mut entries, mut is_fuzzy) = (Vec::<Entry>::new(), false);
    // The last keyword, and its line. A file starts as if an entry had just ended.
    let mut last = ("msgstr", 1);
    for (line, number) in text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty()) {
        if let Some(comment) = line.strip_prefix('#') {
            let has_flag = comment.starts_with(',') && comment.split(',').any(|flag| flag.trim() == "fuzzy");
            is_fuzzy = has_flag || is_fuzzy && !comment.starts_with('~');
            continue;
        }
        let fault = |cause: &str| Unreadable::new(Some(number), cause);
        let (written, quoted) = line.split_once('"').ok_or_else(|| fault("this line is not valid PO"))?;
        let keyword = match (last.0, written.trim_end()) {
            (continued, "") => continued,
            ("msgstr", keyword @ ("msgctxt" | "msgid")) => {
                entries.push(Entry { is_fuzzy: std::mem::take(&mut is_fuzzy), ..Entry::default() });
                keyword
            }
            ("msgctxt", keyword @ "msgid") | ("msgid", keyword @ ("msgid_plural" | "msgstr")) => keyword,
            ("msgid" | "msgid_plural" | "msgstr", form) if form.starts_with("msgstr[") => "msgstr",
            _ => return Err(fault("this line is out of place: an entry has a msgid, and then a msgstr")),
        };
        let entry = entries.last_mut().ok_or_else(|| fault("this text has no msgid before it"))?;
        if !written.is_empty() {
            entry.msgstr.extend((keyword == "msgstr").then(String::new));
            last = (keyword, number);
        }
        let field = match (keyword, entry.msgstr.last_mut()) {
            (_, Some(form)) => form,
            ("msgctxt", _) => entry.msgctxt.get_or_insert_default(),
            ("msgid", _) => &mut entry.msgid,
            _ => entry.msgid_plural.get_or_insert_default(),
        };
        *field += &unescape(quoted).map_err(fault)?;
    }
    match last {
        ("msgstr", _) => Ok(entries),
        (_, line) => Err(Unreadable::new(Some(line), "this entry has no msgstr")),
    }
}

/// Takes what follows the opening quote.
fn unescape(quoted: &str) -> Result<String, &'static str> {
    let (mut text, mut rest) = (String::new(), quoted.chars());
    while let Some(character) = rest.next() {
        text.push(match character {
            '"' if rest.as_str().is_empty() => return Ok(text),
            '"' => return Err("a quote inside a text must be written \\\""),
            '\\' => match rest.next() {
                Some(itself @ ('"' | '\\')) => itself,
                Some('n') => '\n',
                Some('t') => '\t',
                Some('r') => '\r',
                Some('a') => '\x07',
                Some('b') => '\x08',
                Some('v') => '\x0B',
                Some('f') => '\x0C',
                _ => return Err("a backslash inside a text must be written \\\\"),
            },
            plain => plain,
        });
    }
    Err("this text has no closing quote")
}

/// From the header's `Content-Type`.
fn declared_charset(bytes: &[u8]) -> Option<&'static Encoding> {
    const MARK: &[u8] = b"; charset=";
    let rest = &bytes[bytes.windows(MARK.len()).position(|window| window == MARK)? + MARK.len()..];
    Encoding::for_label_no_replacement(rest.split(|byte| b"\\\"".contains(byte)).next()?)
}
