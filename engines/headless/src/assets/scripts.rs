//! What a C# file shows without being compiled: its types, and the UI files that it names.

mod construction;

use std::{collections::HashMap, sync::Arc};

use uihub_uitk::paths::Kind;

use self::construction::Construction;
pub use self::construction::{Loads, Usage};

/// Limit: the bytes of a namespace, a name or a string in C# that a control is made from. It is not followed.
const MAX_TOKEN_BYTES: usize = 512;

#[derive(Debug, Default, PartialEq)]
pub struct Script {
    pub types: Vec<Type>,
    pub mentions: Vec<String>,
    /// The names of the classes that its `UxmlFactory` classes make.
    pub factories: Vec<String>,
    /// It may hold UI files in serialized fields, whose defaults are in its `.meta` file.
    pub has_ui_fields: bool,
}

/// A class, one part of a partial class, or an enum.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Type {
    pub namespace: String,
    pub name: String,
    /// Without namespace or type arguments.
    pub base: String,
    /// The USS classes that its constructors always add to it.
    pub added_classes: Vec<String>,
    /// One for each of its parts.
    pub constructions: Vec<Arc<Construction>>,
    pub enum_members: Vec<String>,
    pub is_abstract: bool,
    /// It has `[UxmlElement]`, `[UxmlObject]` or a factory, without which UXML cannot make it.
    pub is_registered: bool,
    /// What `[UxmlElement("name")]` calls it.
    pub tag_name: Option<String>,
    /// It was moved or has a factory that renames it, so a tag in another namespace may mean it.
    pub has_other_names: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Token<'a> {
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
    // Each in full, with the depth of braces around its declaration. One that ends in `;` is never left.
    let mut namespaces: Vec<(String, i32)> = Vec::new();
    let mut depth = 0;
    let renames = tokens.iter().any(|token| matches!(token, Name("uxmlQualifiedName" | "uxmlName")));
    let mut constants = HashMap::new();
    let mut constructors = Vec::new();
    // No enum or constructor is inside another, so no token is gone through twice, even if braces are missing.
    let mut read_until = 0;
    let mut body_at = |start: usize| {
        let (direct, length) = if start < read_until { (Vec::new(), 0) } else { body(&tokens[start..]) };
        read_until = read_until.max(start + length);
        direct
    };
    for start in 0..tokens.len() {
        let namespace = namespaces.last().map_or("", |(full, _)| full);
        let named = |name: &str| Type {
            namespace: namespace.to_owned(),
            name: name.to_owned(),
            has_other_names: renames,
            ..Type::default()
        };
        match &tokens[start..] {
            [Name("namespace"), Name(name), end, ..] if namespace.len() + name.len() < MAX_TOKEN_BYTES => {
                let full =
                    if namespace.is_empty() { (*name).to_owned() } else { format!("{namespace}.{name}") };
                namespaces.push((full, if *end == Sign(';') { i32::MIN } else { depth }));
            }
            [Sign('{'), ..] => depth += 1,
            [Sign('}'), ..] => {
                depth -= 1;
                namespaces.pop_if(|(_, outer)| *outer == depth);
            }
            [Name("class"), Name(name), rest @ ..] if *name != "where" => {
                let (base, argument) = base(rest).unwrap_or_default();
                if name.contains("Factory") || base.contains("Factory") {
                    script.factories.extend(argument.map(str::to_owned));
                }
                script
                    .types
                    .push(with_modifiers(Type { base: base.to_owned(), ..named(name) }, &tokens[..start]));
            }
            [Name("enum"), Name(name), ..] => {
                script.types.push(Type { enum_members: enum_members(&body_at(start)), ..named(name) })
            }
            [Name("string"), Name(name), Sign('='), Text(text), Sign(';'), ..]
                if text.len() <= MAX_TOKEN_BYTES =>
            {
                _ = constants.insert(*name, *text)
            }
            [Name("public" | "protected" | "internal" | "private"), Name(name), Sign('('), ..] => {
                constructors.push((*name, body_at(start)));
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
    let mut added = HashMap::<_, Vec<_>>::new();
    for (name, body) in constructors {
        added.entry(name).or_default().extend(added_classes(&body, &constants));
    }
    for class in &mut script.types {
        class.added_classes = added.remove(&*class.name).unwrap_or_default();
    }
    construction::read(source, &mut script.types);
    script
}

/// The tokens directly within the first pair of braces, with a `}` in place of each inner pair, and where they end.
fn body<'a>(tokens: &[Token<'a>]) -> (Vec<Token<'a>>, usize) {
    let mut depth = 0;
    let mut direct = Vec::new();
    for (index, &token) in
        tokens.iter().enumerate().skip_while(|(_, token)| !matches!(token, Token::Sign('{' | ';')))
    {
        depth += i32::from(token == Token::Sign('{')) - i32::from(token == Token::Sign('}'));
        match depth {
            0 => return (direct, index),
            1 => direct.push(token),
            _ => {}
        }
    }
    (direct, tokens.len())
}

fn enum_members(body: &[Token]) -> Vec<String> {
    let members = body.split(|&token| token == Token::Sign(',')).filter_map(|member| {
        match member.split(|&token| token == Token::Sign('=')).next()? {
            [.., Token::Name(name)] => Some((*name).to_owned()),
            _ => None,
        }
    });
    members.collect()
}

/// From calls that are statements of their own, and so do not depend on a condition.
fn added_classes(body: &[Token], constants: &HashMap<&str, &str>) -> Vec<String> {
    use Token::*;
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

/// Applies the attributes and modifiers at the end of `before`.
fn with_modifiers(mut class: Type, before: &[Token]) -> Type {
    let ends_statement = |token: &Token| matches!(token, Token::Sign(';' | '{' | '}') | Token::Name("class"));
    let modifiers = before.rsplit(ends_statement).next().unwrap_or_default();
    for (index, token) in modifiers.iter().enumerate() {
        let Token::Name(name) = token else { continue };
        match last_part(name).trim_end_matches("Attribute") {
            "abstract" => class.is_abstract = true,
            "MovedFrom" => class.has_other_names = true,
            "UxmlElement" | "UxmlObject" => {
                class.is_registered = true;
                if let [Token::Sign('('), Token::Text(tag), ..] = modifiers[index + 1..] {
                    class.tag_name = Some(tag.to_owned());
                }
            }
            _ => {}
        }
    }
    class
}

/// The first name after the `:` that follows a class's name and type parameters, and its first type argument.
fn base<'a>(after_name: &[Token<'a>]) -> Option<(&'a str, Option<&'a str>)> {
    use Token::*;
    let ends_header = |token: &Token| matches!(token, Sign(':' | '{' | ';') | Name("where" | "class"));
    match &after_name[after_name.iter().position(ends_header)?..] {
        [Sign(':'), Name("global"), _, _, Name(base), rest @ ..] | [Sign(':'), Name(base), rest @ ..] => {
            let argument =
                if let [Sign('<'), Name(argument), ..] = rest { Some(last_part(argument)) } else { None };
            Some((last_part(base), argument))
        }
        _ => None,
    }
}

fn last_part(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

pub(super) fn tokens(mut rest: &str) -> impl Iterator<Item = Token<'_>> {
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
