//! Follows a constructor, and the methods of its class that it calls, knowing only strings and UI assets.
//!
//! Loops, callbacks and conditions other than checks for null are passed over: what they load depends on the game.

use std::collections::HashMap;

use super::{
    Construction, Piece, Text, Usage,
    syntax::{Class, Code, MAX_NESTING, Method, bracketed, outermost, split, statements},
};
use crate::assets::scripts::Token::{self, Name, Sign};

/// The most tokens that are gone through for one class, counting each time.
const MAX_STEPS: usize = 1_000_000;
/// The same for each token of the class, or a file of many small ones that call themselves would take minutes.
const MAX_STEPS_PER_TOKEN: usize = 200;
/// The most methods of one name, and files that one class loads. Each new one is compared with all.
const MAX_ALIKE: usize = 64;
/// A string of more parts is no path.
const MAX_PIECES: usize = 32;

#[derive(Clone, Default)]
enum Value<'a> {
    #[default]
    Unknown,
    /// A name that this class gives no value, after the one before its dot.
    Unresolved(Option<&'a str>, &'a str),
    Text(Text),
    /// A `System.Type` with this name.
    Type(Text),
    Asset(Text),
    Instance(Text),
    Control,
    StyleSheets,
    /// An element inside the control, by its name.
    Child(Text),
}

impl Value<'_> {
    fn literal(text: &str) -> Self {
        Self::Text(vec![Piece::Literal(text.replace("\\\\", "/"))])
    }

    /// What is unknown is a member that no class has.
    fn text(&self) -> Text {
        match self {
            Self::Text(text) => text.clone(),
            Self::Unresolved(class, name) => {
                vec![Piece::Member(class.map(str::to_owned), (*name).to_owned())]
            }
            _ => vec![Piece::Member(None, String::new())],
        }
    }

    fn joined(parts: impl IntoIterator<Item = Self>) -> Self {
        let text = Vec::from_iter(parts.into_iter().flat_map(|part| part.text()));
        if text.len() > MAX_PIECES { Self::Unknown } else { Self::Text(text) }
    }
}

struct Run<'a> {
    class: &'a Class<'a>,
    fields: HashMap<&'a str, Code<'a>>,
    methods: HashMap<&'a str, Vec<&'a Method<'a>>>,
    variables: HashMap<&'a str, Value<'a>>,
    found: Construction,
    depth: usize,
    steps_left: usize,
}

pub fn construct<'a>(class: &'a Class<'a>) -> Construction {
    let code = class.methods.iter().chain(&class.traits_init).map(|method| method.body);
    let size: usize =
        code.chain(class.fields.iter().map(|field| field.value)).map(|code| code.len() + 1).sum();
    let mut run = Run {
        class,
        fields: class.fields.iter().map(|field| (field.name, field.value)).collect(),
        methods: HashMap::new(),
        variables: HashMap::new(),
        found: Construction::default(),
        depth: 0,
        steps_left: MAX_STEPS.min(size * MAX_STEPS_PER_TOKEN),
    };
    class.methods.iter().for_each(|method| run.methods.entry(method.name).or_default().push(method));
    for field in class.fields.iter().filter(|field| field.is_string) {
        let text = run.evaluate(field.value).text();
        run.found.strings.push((field.name.to_owned(), text));
    }
    let constructors = class.methods.iter().filter(|method| method.name == class.name);
    if let Some(constructor) = constructors.min_by_key(|constructor| constructor.parameters.len()) {
        // Only a base class is constructed with arguments.
        let passed_up = |index| Value::Text(vec![Piece::Member(None, base_argument(index))]);
        run.call(constructor, (0..constructor.parameters.len()).map(passed_up).collect());
    }
    if let Some(init) = &class.traits_init {
        run.call(init, vec![Value::Control]);
    }
    if let Some(Value::Child(name)) = run.look_up("contentContainer") {
        run.found.content = Some(name);
    }
    run.found
}

/// The name under which a class keeps what it gives to `base(…)`.
fn base_argument(index: usize) -> String {
    format!("base({index})")
}

impl<'a> Run<'a> {
    /// Keeps the work within its limits, however the code nests or repeats.
    fn limited(&mut self, code: Code, work: impl FnOnce(&mut Self) -> Value<'a>) -> Value<'a> {
        self.steps_left = self.steps_left.saturating_sub(code.len() + 1);
        if self.depth >= MAX_NESTING || self.steps_left == 0 {
            return Value::Unknown;
        }
        self.depth += 1;
        let value = work(self);
        self.depth -= 1;
        value
    }

    fn call(&mut self, method: &Method<'a>, arguments: Vec<Value<'a>>) -> Value<'a> {
        self.variables.extend(method.parameters.iter().copied().zip(arguments));
        let mut body = method.body;
        if let [Sign(':'), Name(which), rest @ ..] = body {
            let (arguments, rest) = bracketed(rest);
            let arguments = self.arguments(arguments);
            if *which == "this" {
                self.limited(method.body, |run| run.call_own(run.class.name, arguments).unwrap_or_default());
            } else {
                let named =
                    arguments.iter().enumerate().map(|(index, value)| (base_argument(index), value.text()));
                self.found.strings.extend(named);
            }
            body = rest;
        }
        self.run(body)
    }

    fn call_own(&mut self, name: &str, arguments: Vec<Value<'a>>) -> Option<Value<'a>> {
        let overloads = self
            .methods
            .get(name)?
            .iter()
            .take(MAX_ALIKE)
            .filter(|method| method.parameters.len() >= arguments.len());
        let method = *overloads.min_by_key(|method| method.parameters.len())?;
        Some(self.call(method, arguments))
    }

    /// Gives what it returns.
    fn run(&mut self, code: Code<'a>) -> Value<'a> {
        self.limited(code, |run| {
            let (mut returned, mut was_taken) = (Value::Unknown, false);
            for statement in statements(code) {
                let value = match statement {
                    [Sign('{'), ..] => run.run(bracketed(statement).0),
                    [Sign('='), Sign('>'), rest @ ..] | [Name("return"), rest @ ..] => run.evaluate(rest),
                    [Name("try"), rest @ ..] => run.run(rest),
                    [Name("else"), rest @ ..] if was_taken => run.run(rest),
                    [Name("if"), rest @ ..] => {
                        let (condition, then) = bracketed(rest);
                        let is_asset = |name| matches!(run.variables.get(name), Some(Value::Asset(_)));
                        was_taken = condition.contains(&Name("null"))
                            || matches!(condition, [.., Name(name)] if is_asset(name));
                        if was_taken { run.run(then) } else { continue }
                    }
                    [Name("else" | "for" | "foreach" | "while" | "do" | "switch" | "catch"), ..] => continue,
                    _ => {
                        run.evaluate(statement);
                        continue;
                    }
                };
                if matches!(returned, Value::Unknown | Value::Unresolved(..)) {
                    returned = value;
                }
            }
            returned
        })
    }

    fn arguments(&mut self, code: Code<'a>) -> Vec<Value<'a>> {
        split(code, ',').into_iter().map(|argument| self.evaluate(argument)).collect()
    }

    fn look_up(&mut self, name: &str) -> Option<Value<'a>> {
        let initial = self.fields.get(name).copied();
        self.variables.get(name).cloned().or_else(|| Some(self.evaluate(initial?)))
    }

    fn evaluate(&mut self, code: Code<'a>) -> Value<'a> {
        self.limited(code, |run| {
            let is_operator =
                |(_, token): &(usize, Token)| matches!(token, Sign('=' | '?' | '+') | Name("as"));
            match outermost(code).find(is_operator).map_or((code, &code[..0]), |(at, _)| code.split_at(at)) {
                (_, [Sign('='), Sign('>' | '='), ..] | [Sign('+'), Sign('='), ..]) => Value::Unknown,
                (
                    [.., Name(name)],
                    [Sign('='), value @ ..] | [Sign('?'), Sign('?'), Sign('='), value @ ..],
                ) => {
                    let value = run.evaluate(value);
                    run.variables.insert(name, value.clone());
                    value
                }
                (first, [Sign('?'), Sign('?'), second @ ..]) => match run.evaluate(first) {
                    Value::Unknown | Value::Unresolved(..) => run.evaluate(second),
                    value => value,
                },
                (_, [Sign('+'), ..]) => {
                    Value::joined(split(code, '+').into_iter().map(|part| run.evaluate(part)))
                }
                (operand, [] | [Name("as"), ..]) => run.operand(operand),
                _ => Value::Unknown,
            }
        })
    }

    /// A literal, a name or brackets, with the members and calls that follow.
    fn operand(&mut self, code: Code<'a>) -> Value<'a> {
        let (mut value, mut rest) = match code {
            [Name("await") | Sign('@'), rest @ ..] => return self.evaluate(rest),
            [Token::Text(text)] => return Value::literal(text),
            [Sign('$'), Token::Text(text)] => return self.interpolate(text),
            [Name("nameof"), .., Name(name), Sign(')')] => return Value::literal(name),
            [Name("typeof"), Sign('('), Name(name), Sign(')'), rest @ ..] => {
                (Value::Type(Value::literal(name).text()), rest)
            }
            [Name("this"), rest @ ..] => (Value::Control, rest),
            [Sign('('), ..] => match bracketed(code) {
                (_cast, operand @ [Name(_), ..]) => return self.evaluate(operand),
                (inside, rest) => (self.evaluate(inside), rest),
            },
            _ => (Value::Control, code),
        };
        while let [Sign('.'), Name(name), after @ ..] | [Name(name), after @ ..] = rest {
            let type_end =
                after.iter().take(16).position(|token| *token == Sign('>')).filter(|_| after[0] == Sign('<'));
            let (type_arguments, after) = after.split_at(type_end.map_or(0, |end| end + 1));
            let is_call = after.first() == Some(&Sign('('));
            let arguments;
            (arguments, rest) = if is_call { bracketed(after) } else { (&after[..0], after) };
            value = match is_call {
                true if type_arguments.contains(&Name("AttachToPanelEvent")) => self.run_callback(arguments),
                true => self.invoke(value, name, arguments),
                false => self.member(value, name),
            };
        }
        if rest.is_empty() { value } else { Value::Unknown }
    }

    fn run_callback(&mut self, callback: Code<'a>) -> Value<'a> {
        match (callback, outermost(callback).find(|(_, token)| *token == Sign('>'))) {
            ([Name(method)], _) => self.call_own(method, Vec::new()).unwrap_or_default(),
            (_, Some((arrow, _))) => self.run(&callback[arrow + 1..]),
            _ => Value::Unknown,
        }
    }

    fn interpolate(&mut self, template: &'a str) -> Value<'a> {
        let part = |(index, part): (usize, &'a str)| match part.rsplit_once('.') {
            _ if index % 2 == 0 => Value::literal(part),
            _ if part == "GetType().Name" => Value::Text(vec![Piece::OwnType]),
            _ if let Some(name) = part.strip_prefix("nameof(") => Value::literal(name.trim_end_matches(')')),
            Some((class, name)) => Value::Unresolved(class.rsplit('.').next(), name),
            None => self.member(Value::Control, part),
        };
        Value::joined(template.split(['{', '}']).enumerate().map(part))
    }

    fn member(&mut self, of: Value<'a>, name: &'a str) -> Value<'a> {
        match (of, name) {
            (Value::Control, "hierarchy" | "contentContainer") => Value::Control,
            (Value::Control | Value::Instance(_), "styleSheets") => Value::StyleSheets,
            (Value::Control, _) => self.look_up(name).unwrap_or(Value::Unresolved(None, name)),
            (Value::Type(text), "Name") => Value::Text(text),
            (Value::Unresolved(_, class), _) => Value::Unresolved(Some(class), name),
            _ => Value::Unknown,
        }
    }

    fn invoke(&mut self, on: Value<'a>, name: &str, arguments: Code<'a>) -> Value<'a> {
        let arguments = self.arguments(arguments);
        let load = match (&on, name, &arguments[..]) {
            (Value::Asset(path), "CloneTree" | "Instantiate", []) => return Value::Instance(path.clone()),
            (Value::Asset(path), "CloneTree", _) => (Usage::Cloned, path),
            (Value::Asset(_), "WaitForCompletion", []) => return on,
            (Value::Control, "Add" | "Insert", [.., Value::Instance(path)]) => (Usage::Instantiated, path),
            (Value::StyleSheets, "Add", [Value::Asset(path)]) => (Usage::Sheet, path),
            (Value::Control | Value::Instance(_), "Q", [child, ..]) => return Value::Child(child.text()),
            (Value::Control, "GetType", []) => return Value::Type(vec![Piece::OwnType]),
            (Value::Control, ..) if self.methods.contains_key(name) => {
                return self.call_own(name, arguments).unwrap_or_default();
            }
            (_, "GUIDToAssetPath", [guid]) => return Value::joined([Value::literal("?guid="), guid.clone()]),
            (_, "Combine", _) => {
                return Value::joined(
                    arguments.into_iter().flat_map(|part| [Value::literal("/"), part]).skip(1),
                );
            }
            // `Resources.Load`, `LoadAssetAtPath`, `LoadAssetAsync`, and the helpers that projects wrap them in.
            (_, _, [path, ..]) if name.starts_with("Load") => return Value::Asset(path.text()),
            _ => return Value::Unknown,
        };
        let load = (load.0, load.1.clone());
        if self.found.loads.len() < MAX_ALIKE && !self.found.loads.contains(&load) {
            self.found.loads.push(load);
        }
        Value::Unknown
    }
}
