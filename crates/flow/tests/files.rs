//! Flow files, as people write and save them.

use std::{
    collections::HashMap,
    io,
    path::{Path, PathBuf},
};

use serde_json::{Value, json};
use uihub_flow::{
    AllowedLogs, Secrets,
    file::{Environment, FileError, Flow, Format, MAX_FILE_BYTES, Variables, ViewKeys},
};
use uihub_protocol::LogLine;

const PASSWORD: &str = "s3cret \"pass\"";

struct Folder(HashMap<PathBuf, Vec<u8>>);

impl Environment for Folder {
    fn open(&self, path: &Path) -> io::Result<(PathBuf, Vec<u8>)> {
        let name = PathBuf::from(path.file_name().unwrap());
        Ok((name.clone(), self.0.get(&name).ok_or(io::ErrorKind::NotFound)?.clone()))
    }

    fn secret(&self, name: &str) -> Option<String> {
        HashMap::from([("PASSWORD", PASSWORD), ("PIN", "1234"), ("EMPTY", "")])
            .get(name)
            .map(|text| text.to_string())
    }
}

/// Reads the first of the files.
fn read_all(files: &[(&str, &[u8])], variables: &[(&str, &str)]) -> Result<Flow, FileError> {
    let schemas = json!({ "target": { "type": "string" }, "width": { "type": "integer" } });
    let format = Format::new(ViewKeys {
        schemas: schemas.as_object().unwrap().clone(),
        check: |view| {
            if view.get("width").is_none_or(Value::is_u64) { Ok(()) } else { Err("a bad width".into()) }
        },
    });
    let folder = Folder(files.iter().map(|(name, bytes)| (name.into(), bytes.to_vec())).collect());
    let variables =
        Variables::from_iter(variables.iter().map(|(name, value)| (name.to_string(), value.to_string())));
    format.read(Path::new(files[0].0), &folder, &variables, &|_, _| true).map(Option::unwrap)
}

fn read(text: &str) -> Result<Flow, FileError> {
    read_all(&[("a.flow.yaml", text.as_bytes())], &[])
}

fn steps(flow: &Flow) -> Value {
    flow.steps.iter().map(|step| Value::Object(step.fields.clone())).collect()
}

fn assert_refused(read: Result<Flow, FileError>, place: &str, part: &str) {
    let FileError { place: at, message, .. } = read.expect_err(part);
    assert!(
        at.to_string() == place && message.contains(part),
        "wanted {place} and {part}, got {at}: {message}"
    );
}

const POTION: &str = r##"name: Buy a potion
target: shop                # may be left out
steps:
  - click: 'Button:text("Buy")'
  - type: {selector: "#amount", text: "2", clear: true}
  - {action: expect, selector: "#gold", text: "25"}
"##;

#[test]
fn a_flow_reads_the_same_however_it_was_saved() {
    let windows = POTION.replace('\n', "\r\n");
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
        Vec::from_iter(format!("\u{feff}{windows}").encode_utf16().flat_map(to_bytes))
    };
    let texts = [
        POTION.into(),
        format!("\u{feff}{windows}"),
        POTION.replace('\n', "\r"),
        format!("{POTION}---\n"),
        POTION.replace("\"2\"", "2").replace("true", "Yes"),
    ];
    for bytes in
        texts.map(String::into_bytes).into_iter().chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
    {
        let flow = read_all(&[("a.flow.yaml", &bytes)], &[]).unwrap();
        assert_eq!(
            (flow.name.as_str(), &flow.view["target"], flow.place.line),
            ("Buy a potion", &json!("shop"), 2)
        );
        assert_eq!(Vec::from_iter(flow.steps.iter().map(|step| step.place.line)), [4, 5, 6]);
        let meant = json!([
            { "action": "click", "selector": "Button:text(\"Buy\")" },
            { "action": "type", "selector": "#amount", "text": "2", "clear": true },
            { "action": "expect", "selector": "#gold", "text": "25" },
        ]);
        assert_eq!(steps(&flow), meant);
    }
}

#[test]
fn an_unquoted_value_keeps_its_spelling() {
    for text in ["250", "007", "1.50", "1e3", "0x1F", "true", "no", "null", "~", "12:30", "2026-01-02", "+44"]
    {
        let flow = read(&format!("- expect:\n    selector: a\n    text: {text}")).unwrap();
        assert_eq!(flow.steps[0].fields["text"], text);
    }
    for (written, meant) in [
        ("7", json!(7)),
        ("0.5", json!(0.5)),
        ("True", json!(true)),
        ("007", json!("007")),
        ("1.50", json!("1.50")),
        ("'7'", json!("7")),
        ("${secret.PIN}", json!("1234")),
    ] {
        let flow = read(&format!("- setValue:\n    selector: a\n    value: {written}")).unwrap();
        assert_eq!(flow.steps[0].fields["value"], meant, "{written}");
    }
}

#[test]
fn every_short_form_is_a_step_of_ui_interact() {
    let flow = read(
        "timeoutMs: 900
steps:
  - audit
  - audit: overflow
  - key: Enter
    modifiers: control
  - press: {key: a, ref: '#b', timeoutMs: 5}
  - task: add_gold
    args: {amount: 10, to: '@ada'}
  - &wait
    selector: '#c'
    waitFor:
  - {<<: *wait, gone: true}
  - baseline: {name: start, maxChanged: 2%}",
    )
    .unwrap();
    let meant = json!([
        { "action": "audit" },
        { "action": "audit", "rules": ["overflow"] },
        { "action": "key", "key": "Enter", "modifiers": ["control"], "timeoutMs": 900 },
        { "action": "key", "key": "a", "selector": "#b", "timeoutMs": 5 },
        { "action": "task", "task": "add_gold", "args": { "amount": 10, "to": "@ada" } },
        { "action": "waitFor", "selector": "#c", "timeoutMs": 900 },
        { "action": "waitFor", "selector": "#c", "gone": true, "timeoutMs": 900 },
        { "action": "screenshot", "timeoutMs": 900 },
    ]);
    assert_eq!(steps(&flow), meant);
    let baseline = flow.steps[7].baseline.as_ref().unwrap();
    assert_eq!((baseline.name.as_str(), baseline.max_changed), ("start", 2.0));
}

#[test]
fn a_slip_is_an_error_at_its_line_with_what_to_do() {
    for (text, line, part) in [
        ("name: a\nstep:\n  - audit", 2, "no key `step`. Did you mean `steps`?"),
        ("steps:\n  - audit\n  - clik: a", 3, "no action `clik`. Did you mean `click`?"),
        ("steps:\n  - action: exepct\n    selector: a", 2, "Did you mean `expect`?"),
        ("steps:\n  - expect:\n      selector: a\n      txet: b", 4, "no key `txet`. Did you mean `text`?"),
        ("steps:\n  - expect:\n      selector: a\n      count: many", 4, "`count`: invalid type"),
        ("steps:\n  - click: #buy\n  - audit", 2, "a # starts a comment"),
        ("steps:\n  - click: Button #buy", 2, "ends before #buy"),
        ("steps:\n  - expect:\n      selector: a\n      text: Order #12", 4, "ends before #12"),
        ("steps:\n  - expect:\n      selector: a\n      text:\n  - audit", 4, "`text` has no value"),
        ("steps:\n  - click: a\n    hover: b", 3, "second action"),
        ("steps:\n  - click: a\n    click: b", 3, "given twice"),
        ("steps:\n  - click: {selector: a, dx: 4}", 2, "does not use `dx`"),
        ("steps:\n  - click: 'a >'", 2, "ends too early"),
        ("steps:\n  - selector: a", 2, "no action"),
        ("steps:\n\t- audit", 2, "Indent with plain spaces"),
        ("target: a\n---\n- audit", 3, "second YAML document"),
        ("steps: [audit]\nwidth: wide", 2, "a bad width"),
        ("steps: [audit]\nallowLogs: ['']", 2, "`allowLogs` takes"),
        ("steps: [audit]\ntimeoutMs: 99999", 2, "runs from 0 to 30000"),
        ("variables: {amount: 2}\nsteps:\n  - click: ${amuont}", 3, "Did you mean amount?"),
        ("steps:\n  - click: ${secret.EMPTY}", 2, "\"EMPTY\" is not set"),
        ("steps:\n  - click: '> ${secret.PASSWORD}'", 2, "> [redacted]"),
        ("steps:\n  - include: absent.yaml", 2, "cannot read absent.yaml"),
        ("steps:\n  - click: “#buy”", 2, "curly quotes"),
        ("steps:\n  - click: '@k3f9x.7'", 2, "is a ref"),
        ("```yaml\nsteps: [audit]\n```", 1, "Markdown"),
        ("name:\u{a0}a\nsteps: [audit]", 2, "no-break space"),
        ("name: a\nsteps: []", 2, "no steps"),
        ("# nothing", 1, "not a flow"),
    ] {
        assert_refused(read(text), &format!("a.flow.yaml:{line}"), part);
    }
    assert_refused(
        read_all(&[("a.flow.yaml", b"steps:\n  - click: caf\xe9")], &[]),
        "a.flow.yaml:2",
        "Save it as UTF-8",
    );
}

#[test]
fn variables_come_from_the_include_then_the_command_then_the_files() {
    let outer = "variables: {a: outer, b: outer, c: outer}\ninclude: parts\\..\\part.yaml\nsteps:\n  - include: {file: part.yaml, variables: {a: 'given ${c}'}}";
    let part = "variables: {a: own, b: own, c: own, d: own}\nallowLogs: known\nsteps:\n  - type: {selector: x, text: '${a} ${b} ${c} ${d} $${e}'}";
    let files = [("a.flow.yaml", outer.as_bytes()), ("part.yaml", part.as_bytes())];
    let flow = read_all(&files, &[("a", "flag"), ("b", "flag")]).unwrap();
    let texts = Vec::from_iter(flow.steps.iter().map(|step| step.fields["text"].as_str().unwrap()));
    assert_eq!(texts, ["flag flag outer own ${e}", "given outer flag outer own ${e}"]);
    let places = |at: usize| [flow.steps[at].place.to_string(), flow.steps[at].included_at[0].to_string()];
    assert_eq!([places(0), places(1)], [["part.yaml:4", "a.flow.yaml:2"], ["part.yaml:4", "a.flow.yaml:4"]]);
    assert_eq!(flow.allow_logs[0], "known");
}

#[test]
fn a_variable_stays_text_inside_a_selector() {
    let flow = read_all(
        &[("a.flow.yaml", br#"- click: '${type}:text("${item}")'"#)],
        &[("type", "#a > B"), ("item", r#"5" \ disk"#)],
    );
    assert_eq!(flow.unwrap().steps[0].fields["selector"], r#"#a > B:text("5\" \\ disk")"#);
}

#[test]
fn includes_and_sizes_have_limits() {
    let cycle = [("a.flow.yaml", &b"- include: b.yaml"[..]), ("b.yaml", b"- audit\n- include: a.flow.yaml")];
    assert_refused(read_all(&cycle, &[]), "b.yaml:2", "a.flow.yaml -> b.yaml -> a.flow.yaml");

    let chain = |depth: usize, each: usize| {
        let text = |at| {
            if at == depth {
                "- audit".to_owned()
            } else {
                format!("- include: {}.yaml\n", at + 1).repeat(each)
            }
        };
        let files = Vec::from_iter((0..=depth).map(|at| (format!("{at}.yaml"), text(at))));
        read_all(&Vec::from_iter(files.iter().map(|(name, text)| (name.as_str(), text.as_bytes()))), &[])
    };
    assert_eq!(chain(16, 1).unwrap().steps[0].included_at.len(), 16);
    assert_refused(chain(17, 1), "16.yaml:1", "at most 16 deep");
    assert_refused(chain(1, 1001), "0.yaml:1001", "at most 1000 includes");

    assert_refused(read(&"- key: a\n".repeat(10_001)), "a.flow.yaml:10001", "at most 10000 steps");
    assert_refused(read(&"#".repeat(MAX_FILE_BYTES + 1)), "a.flow.yaml:1", "larger than 1 MiB");
    assert_refused(
        read(&format!("{}{}", "[".repeat(40), "]".repeat(40))),
        "a.flow.yaml:1",
        "more than 32 deep",
    );
    let long_key = format!("- &a {}\n- {{ *a : 1 }}", "a".repeat(1025));
    assert_refused(read(&long_key), "a.flow.yaml:2", "at most 1024 bytes");
    let tenfold = |line: &dyn Fn(usize) -> String| String::from_iter((1..10).map(line));
    let aliases = tenfold(&|at| format!("- &a{at} [{}]\n", format!("*a{}, ", at - 1).repeat(10)));
    assert_refused(read(&format!("- &a0 x\n{aliases}")), "a.flow.yaml:7", "more than 200000 values");
    let variables = tenfold(&|at| format!("  v{at}: {}\n", format!("${{v{}}}", at - 1).repeat(10)));
    assert_refused(read(&format!("variables:\n  v0: x\n{variables}")), "a.flow.yaml:9", "more than 2 MiB");
}

#[test]
fn a_secret_is_hidden_in_each_of_its_spellings() {
    let mut secrets = Secrets::default();
    secrets.add(PASSWORD);
    for (text, shown) in [
        (r#"a s3cret "pass" b"#, "a [redacted] b"),
        (r#"reads "S3CRET \"PASS\"""#, r#"reads "[redacted]""#),
        ("/in?p=s3cret%20%22pass%22&q=1", "/in?p=[redacted]&q=1"),
        ("/in?p=s3cret+%22pass%22", "/in?p=[redacted]"),
        ("typed s3cre", "typed [redacted]"),
        ("xs3cr…", "x[redacted]…"),
        ("s3c, and 100% of s3cretary", "s3c, and 100% of s3cretary"),
    ] {
        assert_eq!(secrets.redact(text), shown);
    }
    let flow = read("- type: {selector: '#p', text: '${secret.PASSWORD}'}").unwrap();
    assert_eq!(flow.steps[0].title(&flow.secrets), r#"type #p text: "[redacted]""#);
}

#[test]
fn an_error_is_allowed_by_a_part_of_it_or_by_a_regular_expression() {
    let patterns = ["at Shop.Buy()", r"^Retry \d+$", "a || b", "open ["];
    let allowed = AllowedLogs::new(patterns.map(String::from).into()).unwrap();
    let forbids = |level: &str, message: &str| {
        allowed.forbids(&LogLine { level: level.into(), message: message.into() })
    };
    for message in ["Oops at Shop.Buy()", "Retry 3", "if a || b", "cannot open [x"] {
        assert!(!forbids("error", message), "{message}");
    }
    assert!(forbids("error", "Retry 3 failed") && !forbids("warning", "Retry 3 failed"));
    assert!(
        AllowedLogs::new(vec!["a".into(); 257]).is_err() && AllowedLogs::new(vec!["a".repeat(1025)]).is_err()
    );
}
