//! The one selector parser. It reads more of CSS than USS has, and judges none of it: what a sheet may
//! hold and what a caller may ask for differ, so each reader decides for itself.

use super::{Lexeme, Lexer, Token};

/// One selector of a list.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Complex<'a> {
    pub text: &'a str,
    pub compounds: Vec<Compound<'a>>,
    /// The first thing that could not be read. It and any others were skipped.
    pub slip: Option<Slip>,
}

/// The conditions on one element.
#[derive(Debug, Clone, PartialEq)]
pub struct Compound<'a> {
    /// What joins it to the one before. The first has `Descendant`.
    pub combinator: Combinator,
    pub simples: Vec<Simple<'a>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Combinator {
    Descendant,
    Child,
    /// `+` or `~`.
    Sibling,
}

/// Names are unescaped, and may start with a digit.
#[derive(Debug, Clone, PartialEq)]
pub enum Simple<'a> {
    Universal,
    Type(String),
    Name(String),
    Class(String),
    /// `argument` is the text between its brackets, if it has any.
    PseudoClass {
        name: String,
        argument: Option<&'a str>,
    },
    PseudoElement,
    Attribute,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Slip {
    EndsEarly,
    Unexpected(char),
}

/// Reads selectors with commas between them. There is always at least one.
pub fn parse(text: &str) -> Vec<Complex<'_>> {
    let mut lexer = Lexer::new(text);
    let mut list = Vec::new();
    loop {
        let (complex, is_last) = complex(text, &mut lexer);
        list.push(complex);
        if is_last {
            return list;
        }
    }
}

/// Reads up to and past the next comma, and says whether the text ended first.
fn complex<'a>(text: &'a str, lexer: &mut Lexer<'a>) -> (Complex<'a>, bool) {
    let start = lexer.offset();
    let mut complex = Complex::default();
    let mut pending = Some(Combinator::Descendant);
    let comma = loop {
        let Some(lexeme) = lexer.next() else { break None };
        let mut slip = |slip| _ = complex.slip.get_or_insert(slip);
        match lexeme.token {
            Token::Comma => break Some(lexeme.start),
            Token::Comment(_) => {}
            Token::WhiteSpace(_) => pending = pending.or(Some(Combinator::Descendant)),
            Token::Delim(sign @ ('>' | '+' | '~')) => {
                if complex.compounds.is_empty() || pending.is_some_and(|kind| kind != Combinator::Descendant)
                {
                    slip(Slip::Unexpected(sign));
                } else {
                    pending = Some(if sign == '>' { Combinator::Child } else { Combinator::Sibling });
                }
            }
            _ => match (simple(&lexeme, lexer), pending) {
                (Err(found), _) => slip(found),
                (Ok(simple), Some(combinator)) => {
                    complex.compounds.push(Compound { combinator, simples: vec![simple] });
                    pending = None;
                }
                (Ok(Simple::Type(_)), None) => slip(unexpected(&lexeme)),
                (Ok(simple), None) => {
                    complex.compounds.last_mut().expect("nothing is pending after one").simples.push(simple)
                }
            },
        }
    };
    if complex.compounds.is_empty() || pending.is_some_and(|kind| kind != Combinator::Descendant) {
        complex.slip.get_or_insert(comma.map_or(Slip::EndsEarly, |_| Slip::Unexpected(',')));
    }
    complex.text = text[start..comma.unwrap_or(text.len())].trim();
    (complex, comma.is_none())
}

fn simple<'a>(first: &Lexeme<'a>, lexer: &mut Lexer<'a>) -> Result<Simple<'a>, Slip> {
    Ok(match &first.token {
        Token::Delim('*') => Simple::Universal,
        Token::Hash(name) | Token::IDHash(name) => Simple::Name(name.to_string()),
        Token::Delim('.') => Simple::Class(next_name(lexer)?),
        Token::Delim('#') => Simple::Name(next_name(lexer)?),
        Token::SquareBracketBlock => lexer.arguments().map(|_| Simple::Attribute).ok_or(Slip::EndsEarly)?,
        Token::Colon => match lexer.peek().ok_or(Slip::EndsEarly)?.token {
            Token::Colon => {
                lexer.next();
                next_name(lexer).map(|_| Simple::PseudoElement)?
            }
            Token::Function(name) => {
                lexer.next();
                let argument = Some(lexer.arguments().ok_or(Slip::EndsEarly)?);
                Simple::PseudoClass { name: name.to_string(), argument }
            }
            _ => Simple::PseudoClass { name: next_name(lexer)?, argument: None },
        },
        // To CSS, `.2x` is a number with a unit.
        _ => match first.text.strip_prefix('.').filter(|name| is_name(name)) {
            Some(name) => Simple::Class(name.to_owned()),
            None => Simple::Type(name(first)?),
        },
    })
}

fn next_name(lexer: &mut Lexer) -> Result<String, Slip> {
    let name = name(&lexer.peek().ok_or(Slip::EndsEarly)?)?;
    lexer.next();
    Ok(name)
}

fn name(lexeme: &Lexeme) -> Result<String, Slip> {
    match &lexeme.token {
        Token::Ident(name) => Ok(name.to_string()),
        _ if is_name(lexeme.text) => Ok(lexeme.text.to_owned()),
        _ => Err(unexpected(lexeme)),
    }
}

fn unexpected(lexeme: &Lexeme) -> Slip {
    lexeme.text.chars().next().map_or(Slip::EndsEarly, Slip::Unexpected)
}

pub fn is_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(is_name_char)
}

/// Whether a name can hold it without a backslash.
pub fn is_name_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '-' || c == '_' || !c.is_ascii() && !c.is_whitespace()
}
