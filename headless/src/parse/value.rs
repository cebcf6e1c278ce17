//! The functions inside a USS value: `var()`, `url()` and `resource()`.

use std::ops::Range;

/// How one file names another.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Reference {
    /// A `src` attribute or `url()`.
    Url(String),
    /// A `path` attribute or `resource()`: a path below some `Resources` folder.
    Resource(String),
}

impl Reference {
    pub fn text(&self) -> &str {
        let (Self::Url(text) | Self::Resource(text)) = self;
        text
    }
}

/// A function call within a value.
#[derive(Debug, PartialEq)]
pub struct Call<'a> {
    pub range: Range<usize>,
    pub arguments: &'a str,
}

/// The first call of the function `name` outside quotes. One that is never closed runs to the end.
pub fn find_call<'a>(value: &'a str, name: &str) -> Option<Call<'a>> {
    let mut characters = unquoted(value);
    let (open, _) = characters.find(|&(at, c)| {
        let word = || value[..at].rsplit(|c: char| !c.is_ascii_alphanumeric() && c != '-').next();
        c == '(' && word().is_some_and(|word| word.eq_ignore_ascii_case(name))
    })?;
    let mut depth = 1;
    let close = characters.find(|&(_, c)| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0
    });
    let (arguments_end, end) = close.map_or((value.len(), value.len()), |(at, _)| (at, at + 1));
    Some(Call { range: open - name.len()..end, arguments: value[open + 1..arguments_end].trim() })
}

/// The first `url()` or `resource()` in a value, and where it is.
pub fn find_reference(value: &str) -> Option<(Reference, Range<usize>)> {
    let url =
        find_call(value, "url").map(|call| (Reference::Url(unquote(call.arguments).into()), call.range));
    url.or_else(|| {
        let call = find_call(value, "resource")?;
        Some((Reference::Resource(unquote(call.arguments).into()), call.range))
    })
}

pub fn unquote(text: &str) -> &str {
    let text = text.trim();
    ['"', '\''].iter().find_map(|&quote| text.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(text)
}

/// The characters that are outside quotes, with their offsets. A line break ends an open quote.
pub fn unquoted(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut quote = None;
    text.char_indices().filter(move |&(_, c)| {
        match quote {
            Some(open) if c == open || c == '\n' => quote = None,
            Some(_) => {}
            None if c == '"' || c == '\'' => quote = Some(c),
            None => return true,
        }
        c == '\n'
    })
}
