//! What a C# file shows without being compiled: its classes' bases, and the UI files that it names.

use super::paths::Kind;

#[derive(Debug, Default, PartialEq)]
pub struct Script {
    pub classes: Vec<Class>,
    pub mentions: Vec<String>,
    /// It may hold UI files in serialized fields, whose defaults are in its `.meta` file.
    pub has_ui_fields: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Class {
    pub namespace: String,
    pub name: String,
    /// Without namespace or type arguments.
    pub base: String,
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
    for start in 0..tokens.len() {
        match &tokens[start..] {
            [Name("namespace"), Name(name), ..] => namespace = name,
            [Name("class"), Name(name), rest @ ..] => script.classes.extend(base(rest).map(|base| Class {
                namespace: namespace.to_owned(),
                name: (*name).to_owned(),
                base: base.to_owned(),
            })),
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
    script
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
