//! YAML as a tree that keeps each value's line and spelling, since `1.50` may be a number or a text.

use std::{collections::HashMap, rc::Rc};

use saphyr_parser::{Event, Parser, ScalarStyle, ScanError, Span};
use uihub_analysis::words::quote;

/// Limit: the levels of a flow's YAML. It cannot be read.
const MAX_DEPTH: usize = 32;
/// Limit: the values in a flow's file, where an alias counts for all that it repeats. It cannot be read.
const MAX_VALUES: usize = 200_000;
/// Limit: a key in a flow, which an alias may repeat many times. It cannot be read.
const MAX_KEY_BYTES: usize = 1024;
const MERGE_KEY: &str = "<<";

#[derive(Debug, Clone)]
pub struct Node {
    pub line: u32,
    pub kind: Kind,
}

#[derive(Debug, Clone)]
pub enum Kind {
    Scalar(Rc<Scalar>),
    List(Rc<[Node]>),
    Map(Rc<[Entry]>),
}

#[derive(Debug)]
pub struct Scalar {
    pub text: String,
    /// It has no quotes, so it may be a number, a boolean or nothing.
    pub is_plain: bool,
    /// The word after it, where that is like `#name`: a comment to YAML, but perhaps not to its author.
    pub cut_off: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Entry {
    pub key: String,
    pub line: u32,
    pub value: Node,
}

/// What is wrong at a line of the file that is being read.
#[derive(Debug)]
pub struct Fault {
    pub line: u32,
    pub message: String,
}

impl Fault {
    pub fn at(line: u32, message: impl Into<String>) -> Self {
        Self { line, message: message.into() }
    }
}

impl Node {
    /// Nothing was written, as after `key:`.
    pub fn is_blank(&self) -> bool {
        matches!(&self.kind, Kind::Scalar(scalar) if scalar.is_plain && scalar.text.is_empty())
    }

    /// A list's items. A lone value stands for a list of one.
    pub fn items(&self) -> &[Self] {
        match &self.kind {
            Kind::List(items) => items,
            _ if self.is_blank() => &[],
            _ => std::slice::from_ref(self),
        }
    }
}

/// None if the file holds no document.
pub fn parse(bytes: &[u8]) -> Result<Option<Node>, Fault> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let lines = Vec::from_iter(text.lines());
    if let Some(index) =
        lines.iter().position(|line| is_malformed && line.contains('\u{fffd}') || line.contains('\0'))
    {
        return Err(Fault::at(index as u32 + 1, "the file is not UTF-8. Save it as UTF-8."));
    }
    let mut builder =
        Builder { lines: &lines, events: Parser::new_from_str(&text), anchors: HashMap::new(), values: 0 };
    let mut root = None;
    loop {
        match builder.next()? {
            (Event::StreamEnd, _) => return Ok(root),
            (Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd, _) => {}
            (event, span) => match builder.node(event, span, 0)? {
                blank if blank.is_blank() => {}
                second if root.is_some() => {
                    let message = "a second YAML document starts here. A file holds one flow: take out the `---`, \
                        and put the steps under `steps`.";
                    return Err(Fault::at(second.line, message));
                }
                first => root = Some(first),
            },
        }
    }
}

struct Builder<'a, Events> {
    lines: &'a [&'a str],
    events: Events,
    /// Each with how many values it holds.
    anchors: HashMap<usize, (Node, usize)>,
    values: usize,
}

impl<'a, Events: Iterator<Item = Result<(Event<'a>, Span), ScanError>>> Builder<'a, Events> {
    fn next(&mut self) -> Result<(Event<'a>, Span), Fault> {
        let event = self.events.next().unwrap_or(Ok((Event::StreamEnd, Span::default())));
        event.map_err(|error| self.explain(&error))
    }

    fn explain(&self, error: &ScanError) -> Fault {
        let line = error.marker().line().clamp(1, self.lines.len().max(1));
        let source = self.lines.get(line - 1).copied().unwrap_or_default();
        let indent = &source[..source.len() - source.trim_start().len()];
        let advice = match () {
            () if indent.contains(|c| c != ' ') => "Indent with plain spaces.",
            () if source.starts_with("```") => "Take out the ``` lines, which are Markdown.",
            // The parser may stumble only on the line after it.
            () if self
                .lines
                .iter()
                .take(line)
                .skip(line.saturating_sub(2))
                .any(|near| near.contains('\u{a0}')) =>
            {
                "This line or the one before has a no-break space, as text from a web page may. Type a plain one."
            }
            () if source.contains('\\') => "Put a text with backslashes in single quotes.",
            () => "Check the indentation, and put quotes around a text that has #, :, { or [ in it.",
        };
        Fault::at(line as u32, format!("this is not valid YAML: {}. {advice}", error.info()))
    }

    fn node(&mut self, event: Event<'a>, span: Span, depth: usize) -> Result<Node, Fault> {
        let (line, before) = (span.start.line() as u32, self.values);
        if depth > MAX_DEPTH {
            return Err(Fault::at(line, format!("this is nested more than {MAX_DEPTH} deep.")));
        }
        self.values += 1;
        let (kind, anchor) = match event {
            Event::Scalar(text, style, anchor, tag) => {
                let is_plain = style == ScalarStyle::Plain && tag.is_none();
                let cut_off = self.word_after(span).filter(|_| is_plain && !text.is_empty());
                (Kind::Scalar(Scalar { text: text.into_owned(), is_plain, cut_off }.into()), anchor)
            }
            Event::SequenceStart(anchor, _) => (Kind::List(self.children(depth)?.into()), anchor),
            Event::MappingStart(anchor, _) => (Kind::Map(entries(&self.children(depth)?)?.into()), anchor),
            Event::Alias(anchor) if let Some((node, values)) = self.anchors.get(&anchor) => {
                self.values += values - 1;
                if depth + height(node) > MAX_DEPTH {
                    return Err(Fault::at(line, format!("this is nested more than {MAX_DEPTH} deep.")));
                }
                (node.kind.clone(), 0)
            }
            _ => return Err(Fault::at(line, "this alias is inside its own anchor.")),
        };
        if self.values > MAX_VALUES {
            return Err(Fault::at(line, format!("the file has more than {MAX_VALUES} values. Split it.")));
        }
        let node = Node { line, kind };
        if anchor != 0 {
            self.anchors.insert(anchor, (node.clone(), self.values - before));
        }
        Ok(node)
    }

    fn children(&mut self, depth: usize) -> Result<Vec<Node>, Fault> {
        let mut children = Vec::new();
        loop {
            match self.next()? {
                (Event::SequenceEnd | Event::MappingEnd, _) => return Ok(children),
                (event, span) => children.push(self.node(event, span, depth + 1)?),
            }
        }
    }

    fn word_after(&self, span: Span) -> Option<String> {
        /// Longer lines are not written by hand, and going along one for each of its values would be slow.
        const LONGEST_LINE: usize = 1000;
        let source =
            self.lines.get(span.end.line().checked_sub(1)?).filter(|line| line.len() <= LONGEST_LINE)?;
        let rest = source[source.char_indices().nth(span.end.col())?.0..].trim();
        let is_word = rest.len() > 1 && rest.starts_with('#') && !rest.contains(char::is_whitespace);
        is_word.then(|| rest.to_owned())
    }
}

fn height(node: &Node) -> usize {
    match &node.kind {
        Kind::Scalar(_) => 0,
        Kind::List(items) => 1 + items.iter().map(height).max().unwrap_or(0),
        Kind::Map(entries) => 1 + entries.iter().map(|entry| height(&entry.value)).max().unwrap_or(0),
    }
}

/// Pairs keys with values. What `<<` merges in gives way to the map's own keys.
fn entries(children: &[Node]) -> Result<Vec<Entry>, Fault> {
    let (mut own, mut merged, mut lines) = (Vec::new(), Vec::new(), HashMap::new());
    for [key, value] in children.as_chunks().0 {
        let Kind::Scalar(scalar) = &key.kind else {
            return Err(Fault::at(
                key.line,
                "a key must be a text. Put quotes around one that starts with { or [.",
            ));
        };
        if scalar.text.len() > MAX_KEY_BYTES {
            return Err(Fault::at(key.line, format!("a key has at most {MAX_KEY_BYTES} bytes.")));
        } else if scalar.is_plain && scalar.text == MERGE_KEY {
            for source in value.items() {
                let Kind::Map(entries) = &source.kind else {
                    return Err(Fault::at(key.line, "`<<` takes the alias of a map."));
                };
                merged.extend(entries.iter().cloned());
            }
        } else if let Some(first) = lines.insert(scalar.text.clone(), key.line) {
            let message = format!(
                "{} is given twice, here and at line {first}. Each step starts with `- `.",
                quote(&scalar.text, 60)
            );
            return Err(Fault::at(key.line, message));
        } else {
            // A value that was left out has the place of whatever follows it.
            let line = if value.is_blank() { key.line } else { value.line };
            own.push(Entry {
                key: scalar.text.clone(),
                line: key.line,
                value: Node { line, ..value.clone() },
            });
        }
    }
    own.extend(merged.into_iter().filter(|entry| lines.insert(entry.key.clone(), entry.line).is_none()));
    Ok(own)
}
