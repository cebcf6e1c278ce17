use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};
use uihub_protocol::Diagnostic;

use super::{uss, uxml};

fn placed(diagnostics: &[Diagnostic]) -> Vec<String> {
    diagnostics.iter().map(|found| format!("{}: {}", found.line.unwrap(), found.message)).collect()
}

/// Each element as its type and its attributes, with its children in brackets.
fn elements(declared: &uxml::Declared) -> String {
    let describe = |child: &uxml::Declared| {
        let attributes: String =
            child.attributes.iter().map(|given| format!(" {}={}", given.name, given.value)).collect();
        format!("{}{attributes}[{}]", child.type_name, elements(child))
    };
    declared.children.iter().map(describe).collect()
}

fn rules(sheet: &uss::Sheet) -> String {
    let describe = |rule: &uss::Rule| {
        let selectors: Vec<_> = rule.selectors.iter().map(|selector| &*selector.text).collect();
        let body: String =
            rule.block.declarations.iter().map(|given| format!("{}={};", given.name, given.value)).collect();
        format!("{}{{{body}}}", selectors.join(","))
    };
    sheet.rules.iter().map(describe).collect()
}

fn document(text: &str) -> uxml::Document {
    uxml::import("a.uxml", text, Default::default())
}

#[test]
fn a_name_or_namespace_that_every_element_or_message_would_repeat_has_at_most_255_bytes() {
    let errors = |length: usize| {
        let name = "a".repeat(length);
        [format!("<UXML><{name}/></UXML>"), format!("<UXML {name}=''/>"), format!("<UXML xmlns='{name}'/>")]
            .map(|text| placed(&document(&text).diagnostics).concat())
    };
    assert_eq!(errors(255), ["", "", ""]);
    let message = format!("1: `{}…` is longer than 255 bytes; {}", "a".repeat(80), uxml::DOCUMENT_DROPPED);
    assert_eq!(errors(256), [&*message; 3]);
}

#[test]
fn a_prefix_means_its_innermost_namespace_and_only_inside_its_element() {
    let read = document("<UXML xmlns:u='Outer'><u:A xmlns:u='Inner'/><u:B/></UXML>");
    assert_eq!(Vec::from_iter(read.root.children.iter().map(|child| &child.namespace)), ["Inner", "Outer"]);
    let outside = document("<UXML><A xmlns:u='Inner'/><u:B/></UXML>");
    assert!(outside.diagnostics[0].message.starts_with("prefix `u` is not declared"));
}

#[test]
fn a_long_pseudo_class_is_quoted_in_part() {
    for rest in [" {}", "(b) {}"] {
        let sheet = uss::parse("a.uss", &format!(":{}{rest}", "a".repeat(10_000)));
        assert!(sheet.diagnostics[0].message.len() < 300);
    }
}

#[test]
fn each_slip_in_the_xml_is_named() {
    for (body, message) in [
        ("<A>\n<B>\n</A>", "2: <B> is never closed: add `</B>` or `/>`"),
        ("<A>\n</B></A>", "2: </B> closes nothing; <A> of line 1 is open"),
        ("<A\n<B/>", "1: <A> does not end with `>` or `/>`"),
        ("<A x=1/>", "1: the value of `x` needs straight quotes around it"),
        ("<A x=“1”/>", "1: the value of `x` needs straight quotes around it"),
        ("<A x=\"1 y=\"2\"/>", "1: the value of `x` has no closing quote"),
        ("<A x=\"1/>\n<B y=\"2\"/>", "1: the value of `x` has no closing quote"),
        ("<A x='1'\nx='2'/>", "2: attribute `x` is given twice"),
        ("<A x='<b>'/>", "1: `<` in the value of `x` must be written `&lt;`"),
        ("<A x='&nbsp;'/>", "1: the `&` in `&nbsp;` must be written `&amp;`"),
        ("<A x='a & b'/>", "1: the `&` in `& b` must be written `&amp;`"),
        ("<A x='&#1;'/>", "1: the `&` in `&#1;` must be written `&amp;`"),
        ("<A x='\u{1}'/>", "1: XML cannot hold the character U+0001"),
        ("<A x='1'y='2'/>", "1: a space is missing before `y`"),
        ("<!-- uses --gap --><A/>", "1: an XML comment cannot hold `--`"),
        ("<! note ><A/>", "1: a comment starts with `<!--`"),
        ("\n<?xml version='1.0'?><A/>", "2: nothing may come before `<?xml`, not even a blank line"),
        ("<u:A/>", "1: prefix `u` is not declared with `xmlns:u`"),
    ] {
        let read = document(&format!("<UXML>{body}</UXML>"));
        assert_eq!(placed(&read.diagnostics), [format!("{message}; {}", uxml::DOCUMENT_DROPPED)]);
    }
}

#[test]
fn text_is_ignored_inside_the_root_and_an_error_outside() {
    let found = document("<UXML>\nHello</UXML>").diagnostics;
    assert_eq!(placed(&found), ["2: `Hello` is ignored: UXML takes text in attributes only"]);
    let found = document("<UXML/>\nThe end").diagnostics;
    assert_eq!(
        placed(&found),
        [format!("2: `The end` is outside the root element; {}", uxml::DOCUMENT_DROPPED)]
    );
}

#[test]
fn uxml_reads_entities_and_skips_what_is_not_an_element() {
    let read = document(
        "<?xml version='1.0'?><!DOCTYPE a><UXML><!-- <B/> --><A x='&lt;&#65;&#x42;&#10;\n'/></UXML>",
    );
    assert_eq!((elements(&read.root), read.diagnostics), ("A x=<AB\n []".into(), vec![]));
}

#[test]
fn every_slip_in_a_sheet_is_named_in_one_reading() {
    let slips = [
        ("a { x 1; y: 2 }", "`x 1` is not `property: value`"),
        ("a { x: f(1; y: 2 }", "in `x`, a bracket is left open"),
        ("a { x: 1;", "this rule is not closed with `}` before the next one starts"),
        ("a + b, c {}", "selector `a + b`: USS has no sibling combinators (`+` and `~`)"),
        ("}", "this `}` closes nothing"),
        ("*/ a {}", "selector `*/ a`: this `*/` closes no comment"),
        ("/* b {}", "this comment is never closed with `*/`"),
    ];
    let sheet = uss::parse("a.uss", &slips.map(|(text, _)| text).join("\n"));
    let expected =
        slips.iter().zip(1..).map(|((_, cause), line)| format!("{line}: {cause}; {}", uss::SHEET_DROPPED));
    assert_eq!((rules(&sheet), placed(&sheet.diagnostics)), (String::new(), expected.collect()));
}

#[test]
fn uss_keeps_quotes_and_urls_whole() {
    let sheet = uss::parse("a.uss", "/* it's */ a>b { x: url('/*;}'); /* ; */ y: url(project://a/b.png) }");
    assert_eq!(
        (rules(&sheet), sheet.diagnostics),
        ("a>b{x=url('/*;}');y=url(project://a/b.png);}".into(), vec![])
    );
}

fn soup(pieces: &'static [&'static str]) -> impl Strategy<Value = String> {
    let piece = prop_oneof![9 => proptest::sample::select(pieces).prop_map(String::from), 1 => any::<char>().prop_map(String::from)];
    proptest::collection::vec(piece, 0..40).prop_map(|pieces| pieces.concat())
}

const USS_PIECES: &[&str] = &[
    "{",
    "}",
    ";",
    ":",
    ",",
    "(",
    ")",
    "'",
    "\"",
    "/*",
    "*/",
    "//",
    "\n",
    " ",
    "a",
    "é",
    ".",
    "#",
    ">",
    "*",
    "@import",
    "@x",
    "url(",
    "var(",
    "--v",
    "!important",
    "a: b",
    "\u{a0}",
];
const XML_PIECES: &[&str] = &[
    "<",
    ">",
    "</",
    "/>",
    "=",
    "'",
    "\"",
    "&",
    "&amp;",
    "&#x",
    ";",
    "<!--",
    "-->",
    "<?",
    "\n",
    " ",
    "a",
    "é",
    "u:",
    "<a>",
    "</a>",
    "<a/>",
    "<a b='c'",
    " style='",
    "<Style ",
    "<Template src='",
    " xmlns:u='u'",
];

fn seeded() -> Config {
    Config { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn uss_takes_any_text_and_reports_lines_that_exist(text in soup(USS_PIECES)) {
        let lines = 1..=text.split('\n').count() as u32;
        let diagnostics = uss::parse("a.uss", &text).diagnostics;
        prop_assert!(diagnostics.iter().all(|found| lines.contains(&found.line.unwrap())));
    }

    #[test]
    fn uxml_takes_any_text_and_reads_well_formed_xml_as_a_library_does(body in soup(XML_PIECES)) {
        let text = format!("<UXML>{body}</UXML>");
        let document = document(&text);
        if let Ok(reference) = roxmltree::Document::parse(&text) {
            let names = reference.root_element().children().map(|node| node.tag_name().name());
            let elements = names.filter(|name| !matches!(*name, "" | "Style" | "Template"));
            prop_assert_eq!(document.root.children.len(), elements.count());
        } else {
            let is_error = |found: &Diagnostic| found.severity == uihub_protocol::Severity::Error;
            prop_assert!(document.diagnostics.iter().any(is_error), "{text}");
        }
    }
}
