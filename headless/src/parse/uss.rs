//! USS and TSS: imports and rules. Values stay text until the cascade has filled in their variables.

use std::{ops::Range, sync::Arc};

use uihub_protocol::{Diagnostic, DiagnosticKind, Severity};

use super::{
    Report, excerpt,
    selector::{self, Selector, SelectorError},
    uxml::Link,
    value::{Reference, find_reference, unquote, unquoted},
};
use crate::limits::MAX_NAMES;

#[derive(Debug, Default)]
pub struct Sheet {
    pub path: Arc<str>,
    pub imports: Vec<Link>,
    pub rules: Vec<Rule>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug)]
pub struct Rule {
    pub selectors: Vec<Selector>,
    pub block: Arc<Block>,
}

/// The declarations of a rule or of a `style` attribute.
#[derive(Debug, Default)]
pub struct Block {
    pub file: Arc<str>,
    pub line: u32,
    pub declarations: Vec<Declaration>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Declaration {
    pub name: String,
    pub value: String,
    pub line: u32,
}

impl Declaration {
    pub fn is_variable(&self) -> bool {
        self.name.starts_with("--")
    }
}

pub fn parse(path: &str, text: &str) -> Sheet {
    let mut report = Report::new(path, text);
    let text = blank_comments(text, None, &mut report);
    let mut sheet = Sheet { path: path.into(), ..Sheet::default() };
    let mut parser = Parser { text: &text, at: 0, fixed_line: None, report: &mut report };
    while parser.at < text.len() {
        parser.statement(&mut sheet);
        if let Some(extra) = sheet.imports.get(MAX_NAMES) {
            parser.report.error(
                extra.line,
                format!("the sheet has more than {MAX_NAMES} imports, and is read no further"),
            );
            sheet.imports.truncate(MAX_NAMES);
            break;
        }
    }
    sheet.diagnostics = report.found;
    sheet
}

/// Parses a `style` attribute that is on `line` of the report's file.
pub(super) fn parse_inline(text: &str, line: u32, report: &mut Report) -> Block {
    let text = blank_comments(text, Some(line), report);
    let mut block = Block { file: report.file.into(), line, declarations: Vec::new() };
    let mut parser = Parser { text: &text, at: 0, fixed_line: Some(line), report };
    while parser.at < text.len() {
        let (range, _) = parser.until_delimiter();
        parser.declarations(range, &mut block.declarations);
    }
    block
}

/// Replaces comments with spaces, so that offsets stay as they are.
fn blank_comments(text: &str, fixed_line: Option<u32>, report: &mut Report) -> String {
    let mut blanked = String::with_capacity(text.len());
    loop {
        let done = blanked.len();
        let rest = &text[done..];
        let starts_line = |at: usize| {
            text[..done + at].trim_end_matches([' ', '\t']).bytes().last().is_none_or(|c| c == b'\n')
        };
        let start = unquoted(rest).find(|&(at, c)| {
            c == '/' && (rest[at..].starts_with("/*") || rest[at..].starts_with("//") && starts_line(at))
        });
        let Some((start, _)) = start else { return blanked + rest };
        let line = fixed_line.unwrap_or_else(|| report.line(done + start));
        let body = &rest[start + 2..];
        let length = if rest[start..].starts_with("//") {
            report.error(line, "USS has no `//` comments: write `/* ... */`");
            body.find('\n').unwrap_or(body.len())
        } else if let Some(end) = body.find("*/") {
            end + 2
        } else {
            report.error(line, "this comment is never closed with `*/`");
            body.len()
        };
        blanked.push_str(&rest[..start]);
        blanked.extend(std::iter::repeat_n(' ', length + 2));
    }
}

struct Parser<'a, 'r> {
    text: &'a str,
    at: usize,
    /// The line of everything, where the text is an attribute's value.
    fixed_line: Option<u32>,
    report: &'a mut Report<'r>,
}

impl Parser<'_, '_> {
    /// The line of the first visible character in `range`.
    fn line(&self, range: &Range<usize>) -> u32 {
        let start = range.end - self.text[range.clone()].trim_start().len();
        self.fixed_line.unwrap_or_else(|| self.report.line(start))
    }

    /// Reads up to and past the next `;`, `{` or `}`.
    fn until_delimiter(&mut self) -> (Range<usize>, Option<char>) {
        let start = self.at;
        let found = unquoted(&self.text[start..]).find(|(_, c)| matches!(c, ';' | '{' | '}'));
        let end = found.map_or(self.text.len(), |(at, _)| start + at);
        self.at = end + usize::from(found.is_some());
        (start..end, found.map(|(_, delimiter)| delimiter))
    }

    fn statement(&mut self, sheet: &mut Sheet) {
        let (range, delimiter) = self.until_delimiter();
        let line = self.line(&range);
        let head = self.text[range.clone()].trim();
        if let Some(target) = head.strip_prefix("@import") {
            let (target, rest) =
                target.split_once('\n').filter(|(first, _)| first.contains(')')).unwrap_or((target, ""));
            if !rest.is_empty() {
                self.report.error(line, "`;` is missing after this @import");
                self.at = range.start + self.text[range].trim_end().len() - rest.len();
            }
            let reference = find_reference(target).map(|(reference, _)| reference);
            let reference = reference.unwrap_or_else(|| Reference::Url(unquote(target).to_owned()));
            sheet.imports.push(Link { reference, line });
        } else if head.starts_with('@') {
            if !head.starts_with("@charset") {
                self.report.warning(line, format!("`{}` is ignored: USS has only @import", excerpt(head)));
            }
            self.skip_nested(usize::from(delimiter == Some('{')));
        } else if head.starts_with("*/") {
            self.report
                .portability(line, "this `*/` closes no comment, and Unity may skip the rule after it");
            self.at = range.end - self.text[range].trim_start().trim_start_matches("*/").len();
        } else if delimiter == Some('{') {
            let selectors = self.selectors(head, line);
            let block = Block { file: sheet.path.clone(), line, declarations: self.block(line) };
            sheet.rules.push(Rule { selectors, block: Arc::new(block) });
        } else if !head.is_empty() {
            self.report.error(line, format!("`{}` is outside any rule; is a `{{` missing?", excerpt(head)));
        } else if delimiter == Some('}') {
            self.report.error(line, "this `}` closes nothing");
        }
    }

    fn skip_nested(&mut self, mut depth: usize) {
        while depth > 0 {
            match self.until_delimiter().1 {
                Some('{') => depth += 1,
                Some('}') => depth -= 1,
                Some(_) => {}
                None => return,
            }
        }
    }

    fn selectors(&mut self, list: &str, line: u32) -> Vec<Selector> {
        let mut selectors = Vec::new();
        for text in list.split(',') {
            match selector::parse(text) {
                Ok(selector) => selectors.push(selector),
                Err(error @ SelectorError::UnknownPseudo(_)) => self.report.warning(line, error.to_string()),
                Err(error) => self.report.error(line, format!("selector `{}`: {error}", excerpt(text))),
            }
        }
        selectors
    }

    fn block(&mut self, line: u32) -> Vec<Declaration> {
        let mut declarations = Vec::new();
        loop {
            let (range, delimiter) = self.until_delimiter();
            if delimiter == Some('{') {
                // What was just read is the next rule's selector.
                self.at = range.start;
            } else {
                self.declarations(range, &mut declarations);
            }
            match delimiter {
                Some(';') => continue,
                Some('}') => {}
                _ => self.report.error(line, "this rule is never closed with `}`"),
            }
            return declarations;
        }
    }

    /// Reads the text between two semicolons: one declaration, unless a semicolon was forgotten.
    fn declarations(&mut self, mut range: Range<usize>, found: &mut Vec<Declaration>) {
        while !self.text[range.clone()].trim().is_empty() {
            let text = &self.text[range.clone()];
            let line = self.line(&range);
            let Some((name, value)) = text.split_once(':').filter(|(name, _)| is_name(name.trim())) else {
                return self.report.error(line, format!("`{}` is not `property: value`", excerpt(text)));
            };
            let length = next_declaration(value).unwrap_or(value.len());
            if length < value.len() {
                self.report.error(line, format!("`;` is missing after the value of `{}`", name.trim()));
            }
            range.start += name.len() + 1 + length;
            found.extend(self.declaration(name.trim(), value[..length].trim(), line));
        }
    }

    fn declaration(&mut self, name: &str, mut value: &str, line: u32) -> Option<Declaration> {
        if let Some((plain, _)) = value.rsplit_once('!').filter(|(_, flag)| flag.trim() == "important") {
            let message = format!("`!important` has no effect in USS (on `{name}`)");
            self.report.add(Severity::Warning, DiagnosticKind::Other, line, message);
            value = plain.trim_end();
        }
        if value.is_empty() {
            self.report.error(line, format!("`{name}` has no value"));
            return None;
        }
        let count = |wanted| unquoted(value).filter(|&(_, c)| c == wanted).count();
        if count('(') != count(')') {
            self.report.error(line, format!("a bracket or quote is left open in the value of `{name}`"));
            return None;
        }
        let mut name = name.to_owned();
        if !name.starts_with("--") && name.contains(char::is_uppercase) {
            self.report.portability(line, format!("write `{name}` in lower case; Unity may not read it"));
            name = name.to_lowercase();
        }
        Some(Declaration { name, value: value.replace(['\n', '\t'], " "), line })
    }
}

pub(super) fn is_name_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '-' || c == '_' || !c.is_ascii() && !c.is_whitespace()
}

fn is_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(is_name_character)
}

/// Where another `name:` starts inside what should be one value.
fn next_declaration(value: &str) -> Option<usize> {
    let mut depth = 0;
    let (colon, _) = unquoted(value).find(|&(_, c)| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == ':' && depth == 0
    })?;
    let before = value[..colon].trim_end().trim_end_matches(is_name_character);
    (before.ends_with(char::is_whitespace) && !before.trim().is_empty()).then_some(before.len())
}
