use proptest::prelude::*;
use serde_json::json;
use uihub_analysis::{
    selector::{self, MAX_SELECTOR_BYTES},
    tree::Tree,
};
use uihub_protocol::{ErrorCode, Frame};

use crate::build::{host, seeded};

fn form() -> Frame {
    host(json!([{ "name": "form", "classes": ["card"], "children": [
        { "name": "row", "classes": ["card"], "children": [
            { "name": "inner", "children": [{ "type": "Button", "name": "save", "classes": ["primary", "big"] }] },
        ]},
        { "type": "Button", "name": "取消", "disabled": true },
        { "type": "Label", "name": "a.b c" },
    ]}]))
}

#[test]
fn uss_syntax_becomes_the_wire_form() {
    let parsed = selector::parse(" #list>Button.a.b:hover , * ").unwrap();
    let button = json!({ "child": true, "type": "Button", "classes": ["a", "b"], "pseudo": ["hover"] });
    assert_eq!(
        json!(parsed),
        json!({ "kind": "query", "alternatives": [[{ "name": "list" }, button], [{}]] })
    );
    assert_eq!(json!(selector::parse("@k3f9x.12").unwrap()), json!({ "kind": "ref", "ref": "@k3f9x.12" }));
}

#[test]
fn selectors_match_as_in_uss() {
    let tree = Tree::new(form()).unwrap();
    for (text, expected) in [
        ("save", "save"),
        ("Button", "save 取消"),
        ("取消", "取消"),
        ("#form > Button", "取消"),
        (".card Button.big", "save"),
        // The nearest .card is not a child of the root, so a greedy matcher would give up.
        (":root > .card #save", "save"),
        (".card > .card > Button", ""),
        ("Button:disabled, #row", "row 取消"),
        (r"#a\.b\ c", "a.b c"),
    ] {
        let parsed = selector::parse(text).unwrap();
        let found = tree.elements().filter(|&element| selector::matches(&parsed, element));
        assert_eq!(Vec::from_iter(found.map(|element| element.name.clone())).join(" "), expected, "{text}");
    }
}

#[test]
fn what_uss_lacks_is_refused_by_name() {
    let too_long = "a".repeat(MAX_SELECTOR_BYTES + 1);
    for (text, cause) in [
        ("Button[text=OK]", "attribute"),
        ("#a + #b", "sibling"),
        ("Label:nth-child(2)", "pseudo-class \"nth-child\""),
        ("#a >", "ends too early"),
        ("#a,", "ends too early"),
        ("> #a", "unexpected '>'"),
        ("#a#b", "two names"),
        ("@k3f9x", "whole ref"),
        (&too_long, "longer than"),
    ] {
        let failure = selector::parse(text).unwrap_err();
        assert!(failure.code == ErrorCode::INVALID_ARGUMENT && failure.message.contains(cause), "{failure}");
    }
    assert!(selector::parse(&too_long[1..]).is_ok());
}

#[test]
fn a_miss_suggests_near_names_and_several_hits_are_listed() {
    let tree = Tree::new(form()).unwrap();
    for (text, meant) in
        [("#form #svae", "#save"), (".primry", ".primary"), ("Buton", "Button"), (".save", "#save")]
    {
        let failure = selector::only_match(text, &tree).err().unwrap();
        assert!(failure.message.contains(&format!("Did you mean {meant}?")), "{failure}");
    }
    let tree = Tree::new(Frame { matches: vec![4, 5], ..form() }).unwrap();
    let failure = selector::only_match("Button", &tree).err().unwrap();
    assert_eq!(failure.code, ErrorCode::AMBIGUOUS_SELECTOR);
    assert!(failure.message.ends_with("@test.4 Button#save, @test.5 Button#取消"), "{failure}");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_text_is_read_or_refused(text in r"[#.:>,* @a\\é\[1]{0,12}") {
        match selector::parse(&text) {
            Ok(_) => prop_assert_eq!(selector::no_match(&text, &Tree::new(form()).unwrap()).code, ErrorCode::NO_MATCH),
            Err(failure) => prop_assert_eq!(failure.code, ErrorCode::INVALID_ARGUMENT),
        }
    }
}
