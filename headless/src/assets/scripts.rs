//! What a C# file shows without being compiled: its types, and the UI files that it names.

use std::collections::HashMap;

use super::paths::Kind;

#[derive(Debug, Default, PartialEq)]
pub struct Script {
    pub types: Vec<Type>,
    pub mentions: Vec<String>,
    /// It may hold UI files in serialized fields, whose defaults are in its `.meta` file.
    pub has_ui_fields: bool,
}

/// A class that has a base, or an enum.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Type {
    pub namespace: String,
    pub name: String,
    /// Without namespace or type arguments.
    pub base: String,
    /// The USS classes that its constructors always add to it.
    pub added_classes: Vec<String>,
    pub enum_members: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Token<'a> {
    /// With its dots.
    Name(&'a str),
    Text(&'a str),
    Sign(char),
}

pub fn scan(source: &str) -> Script {
    use Token::*;
    let is_ui_type =
        |name: &str| matches!(last_part(name), "VisualTreeAsset" | "StyleSheet" | "PanelSettings");
    let tokens: Vec<_> = tokens(source).collect();
    let mut script = Script::default();
    let mut namespace = "";
    let mut constants = HashMap::new();
    let mut constructors = Vec::new();
    for start in 0..tokens.len() {
        let named =
            |name: &str| Type { namespace: namespace.to_owned(), name: name.to_owned(), ..Type::default() };
        match &tokens[start..] {
            [Name("namespace"), Name(name), ..] => namespace = name,
            [Name("class"), Name(name), rest @ ..] => {
                script.types.extend(base(rest).map(|base| Type { base: base.to_owned(), ..named(name) }))
            }
            [Name("enum"), Name(name), rest @ ..] => {
                script.types.push(Type { enum_members: enum_members(rest), ..named(name) })
            }
            [Name("string"), Name(name), Sign('='), Text(text), Sign(';'), ..] => {
                _ = constants.insert(*name, *text)
            }
            [Name("public" | "protected" | "internal" | "private"), Name(name), Sign('('), rest @ ..] => {
                constructors.push((*name, rest));
            }
            [Name(name), Sign('>'), Sign('('), Text(path), ..] if is_ui_type(name) => {
                script.mentions.push((*path).to_owned());
            }
            [Name(name), ..] => script.has_ui_fields |= is_ui_type(name),
            [Text(path), ..] if Kind::of(path).is_some_and(Kind::is_ui) && !path.starts_with(['.', '*']) => {
                script.mentions.push((*path).to_owned());
            }
            _ => {}
        }
    }
    for (name, rest) in constructors {
        if let Some(class) = script.types.iter_mut().find(|class| class.name == name) {
            class.added_classes.extend(added_classes(rest, &constants));
        }
    }
    script
}

/// The tokens directly within the first pair of braces, with a `}` in place of each inner pair.
fn body<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let mut depth = 0;
    let mut direct = Vec::new();
    for &token in tokens.iter().skip_while(|token| !matches!(token, Token::Sign('{' | ';'))) {
        depth += i32::from(token == Token::Sign('{')) - i32::from(token == Token::Sign('}'));
        match depth {
            0 => break,
            1 => direct.push(token),
            _ => {}
        }
    }
    direct
}

fn enum_members(after_name: &[Token]) -> Vec<String> {
    let body = body(after_name);
    let members = body.split(|&token| token == Token::Sign(',')).filter_map(|member| {
        match member.split(|&token| token == Token::Sign('=')).next()? {
            [.., Token::Name(name)] => Some((*name).to_owned()),
            _ => None,
        }
    });
    members.collect()
}

/// From calls that are statements of their own, and so do not depend on a condition.
fn added_classes(constructor: &[Token], constants: &HashMap<&str, &str>) -> Vec<String> {
    use Token::*;
    let body = body(constructor);
    let classes =
        body.split(|token| matches!(token, Sign('{' | '}' | ';'))).filter_map(|statement| match *statement {
            [Name("AddToClassList" | "this.AddToClassList"), Sign('('), argument, Sign(')')] => {
                match argument {
                    Text(class) => Some(class),
                    Name(constant) => constants.get(last_part(constant)).copied(),
                    Sign(_) => None,
                }
            }
            _ => None,
        });
    classes.map(str::to_owned).collect()
}

/// The first name after the `:` that follows a class's name and type parameters.
fn base<'a>(after_name: &[Token<'a>]) -> Option<&'a str> {
    let ends_header =
        |token: &Token| matches!(token, Token::Sign(':' | '{' | ';') | Token::Name("where" | "class"));
    match after_name[after_name.iter().position(ends_header)?..] {
        [Token::Sign(':'), Token::Name("global"), _, _, Token::Name(base), ..]
        | [Token::Sign(':'), Token::Name(base), ..] => Some(last_part(base)),
        _ => None,
    }
}

fn last_part(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

fn tokens(mut rest: &str) -> impl Iterator<Item = Token<'_>> {
    let in_name = |c: char| c.is_alphanumeric() || c == '_' || c == '.';
    std::iter::from_fn(move || {
        loop {
            rest = rest.trim_start();
            let first = rest.chars().next()?;
            if let Some(end) = [("//", "\n"), ("/*", "*/")]
                .iter()
                .find_map(|(start, end)| rest.starts_with(start).then_some(end))
            {
                rest = rest[2..].split_once(end).map_or("", |(_, after)| after);
                continue;
            }
            let (token, length) = if first == '"' || first == '\'' {
                let mut escaped = false;
                let end = rest[1..].find(|c| {
                    let closes = !escaped && c == first || c == '\n';
                    escaped = !escaped && c == '\\';
                    closes
                })?;
                (Token::Text(&rest[1..=end]), end + 2)
            } else if in_name(first) {
                let end = rest.find(|c| !in_name(c)).unwrap_or(rest.len());
                (Token::Name(&rest[..end]), end)
            } else {
                (Token::Sign(first), first.len_utf8())
            };
            rest = &rest[length..];
            return Some(token);
        }
    })
}
