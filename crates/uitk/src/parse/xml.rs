//! An XML reader that names each mistake and its remedy, where the usual libraries stop at the first.

use std::collections::HashSet;

use super::{Report, excerpt};
use crate::limits::{MAX_DEPTH, MAX_NAME_BYTES, MAX_NAMES};

#[derive(Debug, Default)]
pub struct Tag {
    /// As written, prefix included.
    pub name: String,
    pub attributes: Vec<Attribute>,
    pub children: Vec<Tag>,
    pub line: u32,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Attribute {
    pub name: String,
    pub value: String,
    pub line: u32,
}

/// Elements nest deeper than [`MAX_DEPTH`], from this line on.
#[derive(Debug)]
pub struct TooDeep(pub u32);

/// Returns the top-level tags.
pub(super) fn read(text: &str, report: &mut Report) -> Result<Vec<Tag>, TooDeep> {
    let mut reader = Reader { text, at: 0, open: Vec::new(), top: Vec::new(), report };
    if let Some((at, character)) = text.char_indices().find(|&(_, character)| !is_allowed(character)) {
        let line = reader.report.line(at);
        reader.report.error(line, format!("XML cannot hold the character U+{:04X}", u32::from(character)));
    }
    while let Some(gap) = reader.rest().find('<') {
        reader.stray_text(gap);
        reader.markup()?;
    }
    reader.stray_text(reader.rest().len());
    reader.close_unclosed(0);
    Ok(reader.top)
}

struct Reader<'a, 'r> {
    text: &'a str,
    at: usize,
    open: Vec<Tag>,
    top: Vec<Tag>,
    report: &'a mut Report<'r>,
}

impl<'a> Reader<'a, '_> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn line(&self) -> u32 {
        self.report.line(self.at)
    }

    fn eat(&mut self, token: &str) -> bool {
        let found = self.rest().starts_with(token);
        self.at += if found { token.len() } else { 0 };
        found
    }

    fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !keep(c)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    fn skip_space(&mut self) {
        self.take_while(char::is_whitespace);
    }

    /// Cut to its limit, since any number of messages may quote it.
    fn name(&mut self) -> &'a str {
        let name = self.take_while(|c| c.is_alphanumeric() || matches!(c, ':' | '.' | '-' | '_'));
        if name.len() > MAX_NAME_BYTES {
            self.report
                .error(self.line(), format!("`{}` is longer than {MAX_NAME_BYTES} bytes", excerpt(name)));
        }
        &name[..name.floor_char_boundary(MAX_NAME_BYTES)]
    }

    fn stray_text(&mut self, length: usize) {
        let text = self.rest()[..length].trim_start();
        if !text.is_empty() {
            let line = self.report.line(self.at + length - text.len());
            let shown = excerpt(text);
            if self.open.is_empty() {
                self.report.error(line, format!("`{shown}` is outside the root element"));
            } else if text.contains("]]>") {
                self.report.error(line, "`]]>` closes nothing");
            } else {
                self.unescape(text, line);
                self.report
                    .warning(line, format!("`{shown}` is ignored: UXML takes text in attributes only"));
            }
        }
        self.at += length;
    }

    fn markup(&mut self) -> Result<(), TooDeep> {
        let (line, is_first) = (self.line(), self.at == 0);
        for (start, end) in [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>"), ("<!", ">")] {
            if self.eat(start) {
                match self.rest().find(end) {
                    Some(length) => {
                        let mistake = mistake_within(start, &self.rest()[..length], is_first);
                        mistake.into_iter().for_each(|mistake| self.report.error(line, mistake));
                        self.at += length + end.len();
                    }
                    None => {
                        self.report.error(line, format!("`{start}` is never closed with `{end}`"));
                        self.at = self.text.len();
                    }
                }
                return Ok(());
            }
        }
        if self.eat("</") {
            self.end_tag(line);
            return Ok(());
        }
        self.at += 1;
        self.start_tag(line)
    }

    fn start_tag(&mut self, line: u32) -> Result<(), TooDeep> {
        let mut tag = Tag { name: self.name().to_owned(), line, ..Tag::default() };
        if !tag.name.starts_with(|c: char| c.is_alphabetic() || c == '_') {
            self.report.error(line, "`<` must be followed by an element's name");
            return Ok(());
        }
        if self.open.len() > MAX_DEPTH {
            return Err(TooDeep(line));
        }
        let mut seen = HashSet::new();
        loop {
            let is_apart = !self.take_while(char::is_whitespace).is_empty();
            if self.eat(">") {
                self.open.push(tag);
                return Ok(());
            }
            if self.eat("/>") {
                break;
            }
            if self.rest().is_empty() || self.rest().starts_with('<') {
                self.report.error(line, format!("<{}> does not end with `>` or `/>`", tag.name));
                break;
            }
            let Some(attribute) = self.attribute() else { continue };
            if !is_apart {
                self.report.error(attribute.line, format!("a space is missing before `{}`", attribute.name));
            }
            if tag.attributes.len() == MAX_NAMES {
                self.report.error(line, format!("<{}> has more than {MAX_NAMES} attributes", tag.name));
            } else if seen.insert(attribute.name.clone()) {
                tag.attributes.push(attribute);
            } else {
                self.report.error(attribute.line, format!("attribute `{}` is given twice", attribute.name));
            }
        }
        self.attach(tag);
        Ok(())
    }

    fn attribute(&mut self) -> Option<Attribute> {
        let line = self.line();
        let name = self.name();
        if name.is_empty() {
            let stray = self.rest().chars().next()?;
            self.at += stray.len_utf8();
            self.report.error(line, format!("unexpected `{stray}` inside a tag"));
            return None;
        }
        self.skip_space();
        if !self.eat("=") {
            self.report.error(line, format!("attribute `{name}` has no value"));
            return None;
        }
        self.skip_space();
        let raw = match self.rest().chars().next() {
            Some(quote @ ('"' | '\'')) => self.quoted(quote, name, line),
            _ => {
                self.report.error(line, format!("the value of `{name}` needs straight quotes around it"));
                let raw = self.take_while(|c| !c.is_whitespace() && c != '>' && c != '<');
                self.give_back(raw, "/").trim_matches(['“', '”', '‘', '’'])
            }
        };
        Some(Attribute { name: name.to_owned(), value: self.unescape(raw, line), line })
    }

    /// Un-reads `suffix` where the text just read ends with it.
    fn give_back(&mut self, raw: &'a str, suffix: &str) -> &'a str {
        let kept = raw.strip_suffix(suffix).unwrap_or(raw);
        self.at -= raw.len() - kept.len();
        kept
    }

    fn quoted(&mut self, quote: char, name: &str, line: u32) -> &'a str {
        self.at += 1;
        let start = self.at;
        let raw = self.take_while(|c| c != quote);
        let closed = self.eat(quote.encode_utf8(&mut [0; 4]));
        // A quote that comes straight after `=` and runs into a word opens the next value.
        let opens_next = raw.ends_with('=') && self.rest().starts_with(char::is_alphanumeric);
        if closed && !opens_next {
            if raw.contains('<') {
                self.report.error(line, format!("`<` in the value of `{name}` must be written `&lt;`"));
            }
            return raw;
        }
        self.report.error(line, format!("the value of `{name}` has no closing quote"));
        let length = raw.find('>').or_else(|| raw.rfind(char::is_whitespace)).unwrap_or(raw.len());
        self.at = start + length;
        self.give_back(&raw[..length], "/").trim_end()
    }

    fn unescape(&mut self, raw: &str, line: u32) -> String {
        let raw = raw.replace(['\n', '\t'], " ");
        let mut pieces = raw.split('&');
        let mut value = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            match piece.split_once(';').and_then(|(name, rest)| Some((entity(name)?, rest))) {
                Some((character, rest)) => {
                    value.push(character);
                    value.push_str(rest);
                }
                None => {
                    let piece_start = excerpt(&format!("&{piece}"));
                    self.report.error(line, format!("the `&` in `{piece_start}` must be written `&amp;`"));
                    value.push('&');
                    value.push_str(piece);
                }
            }
        }
        value
    }

    fn end_tag(&mut self, line: u32) {
        let name = self.name();
        self.skip_space();
        if !self.eat(">") {
            self.report.error(line, format!("</{name}> does not end with `>`"));
        }
        match self.open.iter().rposition(|tag| tag.name == name) {
            Some(index) => {
                self.close_unclosed(index + 1);
                self.close();
            }
            None => {
                let open =
                    self.open.last().map(|tag| format!("; <{}> of line {} is open", tag.name, tag.line));
                self.report.error(line, format!("</{name}> closes nothing{}", open.unwrap_or_default()));
            }
        }
    }

    fn close_unclosed(&mut self, keep: usize) {
        while let Some(tag) = self.open.get(keep..).and_then(<[Tag]>::last) {
            self.report.error(tag.line, format!("<{0}> is never closed: add `</{0}>` or `/>`", tag.name));
            self.close();
        }
    }

    fn close(&mut self) {
        if let Some(tag) = self.open.pop() {
            self.attach(tag);
        }
    }

    fn attach(&mut self, tag: Tag) {
        self.open.last_mut().map_or(&mut self.top, |parent| &mut parent.children).push(tag);
    }
}

fn entity(name: &str) -> Option<char> {
    match name {
        "amp" => Some('&'),
        "lt" => Some('<'),
        "gt" => Some('>'),
        "quot" => Some('"'),
        "apos" => Some('\''),
        _ => char::from_u32(match name.strip_prefix("#x") {
            Some(hex) => u32::from_str_radix(hex, 16).ok()?,
            None => name.strip_prefix('#')?.parse().ok()?,
        })
        .filter(|&character| is_allowed(character)),
    }
}

fn is_allowed(character: char) -> bool {
    matches!(character, '\t' | '\n' | '\r' | ' '..='\u{FFFD}' | '\u{10000}'..)
}

fn declares_version(declaration: &str) -> bool {
    let unspaced: String = declaration.split_whitespace().collect();
    unspaced.replace('\'', "\"").starts_with("xmlversion=\"1.0\"")
}

/// What makes a strict reader refuse a comment or declaration that opens with `start`.
fn mistake_within(start: &str, content: &str, is_first: bool) -> Option<&'static str> {
    match start {
        "<!--" if content.contains("--") || content.ends_with('-') => Some("an XML comment cannot hold `--`"),
        "<?" if !is_first && content.split_whitespace().next() == Some("xml") => {
            Some("nothing may come before `<?xml`, not even a blank line")
        }
        "<?" if content.split_whitespace().next() == Some("xml") && !declares_version(content) => {
            Some("`<?xml` must be followed by version=\"1.0\"")
        }
        "<!" if !content.starts_with("DOCTYPE") => Some("a comment starts with `<!--`"),
        _ => None,
    }
}
