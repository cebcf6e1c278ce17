//! Splits C# into classes, members, statements and arguments by its brackets alone.

use crate::assets::scripts::{
    MAX_TOKEN_BYTES,
    Token::{self, Name, Sign, Text},
    tokens,
};

/// How deep namespaces, classes, blocks and calls are followed.
pub const MAX_NESTING: usize = 24;

pub type Code<'a> = &'a [Token<'a>];

#[derive(Default)]
pub struct Class<'a> {
    pub name: &'a str,
    /// Its constructors have its own name.
    pub methods: Vec<Method<'a>>,
    pub fields: Vec<Field<'a>>,
    /// The `Init` of its `UxmlTraits`, whose first parameter is the control.
    pub traits_init: Option<Method<'a>>,
}

#[derive(Clone)]
pub struct Method<'a> {
    pub name: &'a str,
    pub parameters: Vec<&'a str>,
    /// What follows the parameters: a block or `=> …`, after any `: this(…)` or `: base(…)`.
    pub body: Code<'a>,
}

/// A field with an initial value, or a property with a getter.
pub struct Field<'a> {
    pub name: &'a str,
    pub is_string: bool,
    pub value: Code<'a>,
}

/// With each dot a token of its own, and `?.` and `!.` as plain dots.
pub fn words(source: &str) -> Vec<Token<'_>> {
    let mut words = Vec::new();
    for token in tokens(source) {
        let dotted = match token {
            // Each use of one would copy it.
            Name(text) | Text(text) if text.len() > MAX_TOKEN_BYTES => "_",
            Name(dotted) => dotted,
            _ => {
                words.push(token);
                continue;
            }
        };
        for (index, word) in dotted.split('.').enumerate() {
            if index > 0 {
                words.pop_if(|last| matches!(last, Sign('?' | '!')));
                words.push(Sign('.'));
            }
            words.extend((!word.is_empty()).then_some(Name(word)));
        }
    }
    words
}

/// The tokens that no bracket encloses, outermost brackets included, with their indices.
pub fn outermost<'a>(code: Code<'a>) -> impl Iterator<Item = (usize, Token<'a>)> {
    let mut depth = 0_usize;
    code.iter().copied().enumerate().filter(move |(_, token)| {
        depth = depth.saturating_sub(usize::from(matches!(token, Sign(')' | ']' | '}'))));
        let is_outermost = depth == 0;
        depth += usize::from(matches!(token, Sign('(' | '[' | '{')));
        is_outermost
    })
}

/// For code that starts with a bracket: what is inside it, and what comes after.
pub fn bracketed(code: Code<'_>) -> (Code<'_>, Code<'_>) {
    match outermost(code).nth(1) {
        Some((end, _)) => (&code[1..end], &code[end + 1..]),
        None => (&[], &[]),
    }
}

pub fn split<'a>(code: Code<'a>, sign: char) -> Vec<Code<'a>> {
    let ends = outermost(code).filter(|(_, token)| *token == Sign(sign)).map(|(index, _)| index);
    let mut start = 0;
    let part = |end| &code[std::mem::replace(&mut start, end + 1)..end];
    ends.chain([code.len()]).map(part).filter(|part| !part.is_empty()).collect()
}

/// Without their semicolons.
pub fn statements(code: Code<'_>) -> Vec<Code<'_>> {
    let (mut found, mut start) = (Vec::new(), 0);
    for (index, token) in outermost(code) {
        let end = match (token, code.get(index + 1)) {
            (Sign(';'), _) => index,
            (Sign('}'), next) if !matches!(next, Some(Sign(';' | '.' | ',' | '='))) => index + 1,
            _ => continue,
        };
        found.push(&code[std::mem::replace(&mut start, index + 1)..end]);
    }
    found.push(&code[start..]);
    found
}

impl<'a> Class<'a> {
    /// In the order of their declarations.
    pub fn all_in(code: Code<'a>) -> Vec<Self> {
        let mut classes = Vec::new();
        Self::default().read(code, 0, &mut classes);
        classes
    }

    /// Takes in the declarations in its body. The classes among them go to `inner`.
    fn read(&mut self, body: Code<'a>, depth: usize, inner: &mut Vec<Self>) {
        for declaration in statements(body).into_iter().filter(|_| depth < MAX_NESTING) {
            let opens = |(_, token): &(usize, Token)| matches!(token, Sign('(' | '{' | '='));
            let Some((at, _)) = outermost(declaration).find(opens) else { continue };
            let (head, rest) = declaration.split_at(at);
            let after = |keyword| head.windows(2).find(|pair| pair[0] == Name(keyword)).map(|pair| pair[1]);
            match (after("class"), head, rest) {
                (Some(Name(name)), _, [Sign('{'), ..]) => {
                    let (mut class, mut nested) = (Self { name, ..Self::default() }, Vec::new());
                    class.read(bracketed(rest).0, depth + 1, &mut nested);
                    let traits = nested.iter().filter(|inner| inner.name.ends_with("Traits"));
                    class.traits_init = traits
                        .flat_map(|traits| &traits.methods)
                        .find(|method| method.name == "Init")
                        .cloned();
                    inner.push(class);
                    inner.extend(nested);
                }
                _ if after("namespace").is_some() => self.read(bracketed(rest).0, depth + 1, inner),
                (_, [.., Name(name)], [Sign('('), ..]) => {
                    let (parameters, body) = bracketed(rest);
                    let parameters = split(parameters, ',').into_iter().filter_map(declared_name).collect();
                    self.methods.push(Method { name, parameters, body });
                }
                (_, [.., kind, Name(name)], _) => {
                    let field = |value| Field { name, is_string: *kind == Name("string"), value };
                    self.fields.extend(value_of(rest).map(field));
                }
                _ => {}
            }
        }
    }
}

fn declared_name<'a>(parameter: Code<'a>) -> Option<&'a str> {
    match split(parameter, '=').first()?.last()? {
        Name(name) => Some(name),
        _ => None,
    }
}

/// From `= value`, `=> value`, `{ get => value; }`, `{ get { return value; } }` or `{ get; } = value`.
fn value_of(code: Code<'_>) -> Option<Code<'_>> {
    let (accessors, after) =
        if code.first() == Some(&Sign('{')) { bracketed(code) } else { (&code[..0], code) };
    match (statements(accessors)[0], after) {
        (_, [Sign('='), Sign('>'), value @ ..] | [Sign('='), value @ ..])
        | ([Name("get"), Sign('='), Sign('>'), value @ ..], _)
        | ([Name("get"), Sign('{'), Name("return"), value @ .., Sign(';'), Sign('}')], _) => Some(value),
        _ => None,
    }
}
