//! USS syntax that the hub and the headless engine both read.

pub mod selectors;

pub use cssparser::Token;

/// A token with its place in the text.
#[derive(Debug, Clone)]
pub struct Lexeme<'a> {
    pub token: Token<'a>,
    /// As it was written.
    pub text: &'a str,
    pub start: usize,
}

impl Lexeme<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn is_blank(&self) -> bool {
        matches!(self.token, Token::WhiteSpace(_) | Token::Comment(_))
    }

    /// The unit of a number, empty if it has none. USS has no exponents, so that of `1e3` is `e3`.
    pub fn unit(&self) -> Option<&str> {
        let is_number =
            matches!(self.token, Token::Number { .. } | Token::Percentage { .. } | Token::Dimension { .. });
        let unsigned = self.text.trim_start_matches(['+', '-']);
        is_number.then(|| unsigned.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.'))
    }
}

/// Every token, white space and comments included. A bracket is a token like any other, not a block,
/// because Unity does not pair brackets as CSS does.
#[derive(Debug, Clone)]
pub struct Lexer<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    pub fn offset(&self) -> usize {
        self.at
    }

    pub fn peek(&self) -> Option<Lexeme<'a>> {
        self.clone().next()
    }

    pub fn next_visible(&mut self) -> Option<Lexeme<'a>> {
        self.find(|lexeme| !lexeme.is_blank())
    }

    /// After an opening bracket or a function's name: the text up to the bracket that closes it, if any does.
    pub fn arguments(&mut self) -> Option<&'a str> {
        let (start, mut depth) = (self.at, 1);
        let close = self.find(|lexeme| {
            match lexeme.token {
                Token::Function(_) | Token::ParenthesisBlock | Token::SquareBracketBlock => depth += 1,
                Token::CloseParenthesis | Token::CloseSquareBracket => depth -= 1,
                _ => {}
            }
            depth == 0
        })?;
        Some(self.text[start..close.start].trim())
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Lexeme<'a>;

    fn next(&mut self) -> Option<Lexeme<'a>> {
        let start = self.at;
        let mut parser = cssparser::Parser::new(&self.text[start..]);
        let token = parser.next_including_whitespace_and_comments().ok()?.clone();
        self.at += parser.position().byte_index();
        Some(Lexeme { token, text: &self.text[start..self.at], start })
    }
}
