//! Splits the text of a value into its parts.

use super::parse::Assets;

/// Keeps sums and products of a document's numbers finite. Unity clamps lengths to the same.
const MAX_NUMBER: f32 = 8_388_608.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Token<'a> {
    /// With its unit, which may be empty.
    Number(f32, &'a str),
    /// A keyword, or a colour that starts with `#`.
    Word(&'a str),
    Quoted(&'a str),
    /// Its name and the text between its brackets.
    Function(&'a str, &'a str),
    Comma,
}

/// A cursor over a value. A method that finds nothing to its liking consumes nothing.
pub struct Tokens<'a> {
    rest: &'a str,
    pub assets: &'a mut dyn Assets,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, assets: &'a mut dyn Assets) -> Self {
        Self { rest: text, assets }
    }

    pub fn is_empty(&self) -> bool {
        self.rest.trim_start().is_empty()
    }

    pub fn position(&self) -> &'a str {
        self.rest
    }

    pub fn rewind(&mut self, position: &'a str) {
        self.rest = position;
    }

    pub fn take<T>(&mut self, read: impl FnOnce(Token<'a>) -> Option<T>) -> Option<T> {
        let (token, rest) = split(self.rest)?;
        let value = read(token)?;
        self.rest = rest;
        Some(value)
    }

    pub fn take_rest(&mut self) -> &'a str {
        std::mem::take(&mut self.rest).trim()
    }

    pub fn word<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        self.take(|token| if let Token::Word(word) = token { read(word) } else { None })
    }

    pub fn keyword(&mut self, keyword: &str) -> bool {
        self.word(|word| word.eq_ignore_ascii_case(keyword).then_some(())).is_some()
    }

    pub fn comma(&mut self) -> bool {
        self.take(|token| (token == Token::Comma).then_some(())).is_some()
    }

    /// A number in one of `units`, times that unit's factor.
    pub fn number(&mut self, units: &[(&str, f32)]) -> Option<f32> {
        self.take(|token| {
            let Token::Number(number, unit) = token else { return None };
            units
                .iter()
                .find(|(known, _)| unit.eq_ignore_ascii_case(known))
                .map(|(_, factor)| number * factor)
        })
    }
}

fn split(text: &str) -> Option<(Token<'_>, &str)> {
    let text = text.trim_start();
    let first = text.chars().next()?;
    if first == ',' {
        return Some((Token::Comma, &text[1..]));
    }
    if first == '"' || first == '\'' {
        let (inner, rest) = text[1..].split_once(first)?;
        return Some((Token::Quoted(inner), rest));
    }
    let end = text.find(|c: char| c.is_whitespace() || matches!(c, ',' | '(' | '/')).unwrap_or(text.len());
    let (word, rest) = text.split_at(end.max(first.len_utf8()));
    if rest.starts_with('(') {
        let close = closing_bracket(rest)?;
        return Some((Token::Function(word, rest[1..close].trim()), &rest[close + 1..]));
    }
    let digits = word.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '%');
    let token = match digits.parse::<f32>() {
        Ok(number) => Token::Number(number.clamp(-MAX_NUMBER, MAX_NUMBER), &word[digits.len()..]),
        Err(_) => Token::Word(word),
    };
    Some((token, rest))
}

fn closing_bracket(text: &str) -> Option<usize> {
    let (mut depth, mut quote) = (0, None);
    text.char_indices().find_map(|(at, c)| {
        match (quote, c) {
            (Some(open), _) if c == open => quote = None,
            (None, '"' | '\'') => quote = Some(c),
            (None, '(') => depth += 1,
            (None, ')') => depth -= 1,
            _ => {}
        }
        (depth == 0).then_some(at)
    })
}
