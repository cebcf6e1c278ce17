use proptest::prelude::*;
use serde_json::json;
use uihub_analysis::words::describe;
use uihub_previews::{
    preview,
    preview::{MAX_FILE_BYTES, Previews},
};
use uihub_protocol::Severity;

use crate::build::library;

const CLEAN: &str = r##"{
  "schemaVersion": 1,
  "previews": [
    { "alias": "a // b, ]", "document": "Assets/A.uxml", "state": { "#z": { "text": "\\\"/*" }, "#a": { "value": 0.5 } } },
    { "alias": "b", "document": "Assets/B.uxml", "viewport": { "widths": [360, 480], "height": "full" } }
  ]
}"##;

fn messages(text: &str) -> Vec<String> {
    Previews::parse(text).diagnostics.iter().map(describe).collect()
}

#[test]
fn the_file_reads_the_same_however_it_was_saved() {
    let clean = Previews::parse(CLEAN);
    assert_eq!((clean.previews.len(), &clean.diagnostics), (2, &vec![]));
    assert_eq!(clean.previews[0].alias, "a // b, ]");
    assert_eq!(Vec::from_iter(clean.previews[0].state.0.iter().map(|(selector, _)| selector)), ["#z", "#a"]);
    for variant in [
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace(": 1,", ": \"1.0\",").replace("\"b\"", "\" b \""),
        CLEAN.replace("  ", "\u{a0}\t"),
        CLEAN.replace("1,", "1, // 設定 \"one\""),
        CLEAN.replace("[360,", "[/* a phone, */ 360,"),
        CLEAN.replace("480]", "480, ]").replace("} }\n  ]", "}, }, // last\n  ],"),
        CLEAN.replace("[360, 480]", "[\"360\", 480.0, 360]"),
    ] {
        assert_eq!(Previews::parse(&variant), clean, "{variant}");
    }
    assert_eq!(Previews::parse(" \n"), Previews::default());
}

#[test]
fn a_fault_has_its_line_and_costs_only_its_own_preview() {
    for (from, to, expected) in [
        ("[360,", "[36,", ":5: preview \"b\": a width is a whole number from 64 to 16384, not 36"),
        ("\"full\"", "\"tall\"", ":5: preview \"b\": a height is"),
        ("\"value\"", "\"vlaue\"", ":4: preview \"a // b, ]\": unknown field `vlaue`"),
        ("\"document\": \"Assets/B.uxml\", ", "", ":5: preview \"b\": missing field `document`"),
        ("\"b\"", "\"a // b, ]\"", ":5: preview \"a // b, ]\": line 4 already uses this alias"),
    ] {
        let text = CLEAN.replace(from, to);
        assert_eq!(Previews::parse(&text).previews.len(), 1, "{to}");
        assert!(messages(&text)[0].contains(expected), "{:?}", messages(&text));
    }
}

#[test]
fn broken_json_names_the_file_the_line_and_the_cause() {
    assert_eq!(
        messages(&CLEAN.replace("1,", "1")),
        [".ui-toolkit-mcp-preview.json:3: not valid JSON: expected `,` or `}`"]
    );
    assert!(
        messages(&CLEAN.replace("Assets/B", "Assets\\B"))[0]
            .ends_with(":5: not valid JSON: invalid escape: write paths with / or \\\\")
    );
}

#[test]
fn an_unknown_key_is_an_error_that_names_it_at_any_depth() {
    let with_audit = CLEAN
        .replace("\"viewport\"", r##""audit": { "states": [{ "#a": { "display": true } }] }, "viewport""##);
    for (key, typo, line) in [
        ("schemaVersion", "schemaVerison", 2),
        ("viewport", "viewpotr", 5),
        ("height", "hieght", 5),
        ("value", "vlaue", 4),
        ("states", "sattes", 5),
        ("display", "dispaly", 5),
    ] {
        let found = Previews::parse(&with_audit.replace(key, typo)).diagnostics;
        let [error] = &found[..] else { panic!("{found:?}") };
        assert_eq!((error.severity, error.line), (Severity::Error, Some(line)));
        assert!(error.message.contains(typo) && error.message.contains(key), "{error:?}");
    }
}

#[test]
fn a_later_version_or_a_width_beside_widths_is_only_a_warning() {
    let text = CLEAN.replace("\": 1", "\": 2").replace("\"height\"", "\"width\": 99, \"height\"");
    let Previews { previews, diagnostics, .. } = Previews::parse(&text);
    assert_eq!(previews.len(), 2);
    assert!(diagnostics.iter().all(|found| found.severity == Severity::Warning));
    assert!(
        messages(&text)[0].contains("schemaVersion 2") && messages(&text)[1].contains("`width` is ignored")
    );
}

#[test]
fn the_size_is_limited() {
    let padded = |size: usize| CLEAN.to_owned() + &" ".repeat(size - CLEAN.len());
    assert!(messages(&padded(MAX_FILE_BYTES)).is_empty());
    assert!(messages(&padded(MAX_FILE_BYTES + 1))[0].contains("larger than"));
}

#[test]
fn what_a_preview_names_is_checked_against_the_project() {
    let previews = json!({ "previews": [
        { "alias": "a", "document": "Assets/Mneu.uxml" },
        { "alias": "b", "document": "assets\\menu.uxml", "audit": { "ignore": { "#x": ["overflows"] } } },
    ]});
    let library = library(
        json!({ "previewFile": previews.to_string(), "documents": [{ "path": "Assets/Menu.uxml" }] }),
    );
    let found: Vec<_> = library.check_previews().iter().map(describe).collect();
    let expected =
        ["Did you mean Assets/Menu.uxml?", "is spelt Assets/Menu.uxml", "there is no rule \"overflows\""];
    assert!(
        found.len() == 3 && found.iter().zip(expected).all(|(found, wanted)| found.contains(wanted)),
        "{found:?}"
    );
}

/// Run with `UIHUB_BLESS=1` to write the file afresh.
#[test]
fn the_package_ships_the_current_schema() {
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../unity-package/Schemas/ui-toolkit-mcp-preview.schema.json"
    );
    if std::env::var_os("UIHUB_BLESS").is_some() {
        std::fs::write(path, format!("{:#}\n", preview::schema())).unwrap();
    }
    let shipped: serde_json::Value = std::fs::read_to_string(path).unwrap().parse().unwrap();
    assert_eq!(shipped, preview::schema());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: proptest::test_runner::RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_file_gives_its_previews_or_says_why_not(at in 0..CLEAN.len(), cut in 0..4_usize, noise in r#"[\\"/*,\]{}é\n]{0,3}"#) {
        let damaged = format!("{}{noise}{}", &CLEAN[..at], &CLEAN[(at + cut).min(CLEAN.len())..]);
        let read = Previews::parse(&damaged);
        prop_assert!(!read.previews.is_empty() || !read.diagnostics.is_empty());
    }
}

fn with_heirs(base: serde_json::Value, heirs: usize, extends: &str) -> String {
    let heir = |index| json!({ "alias": format!("heir{index}"), "extends": extends });
    json!({ "previews": Vec::from_iter([base].into_iter().chain((0..heirs).map(heir))) }).to_string()
}

#[test]
fn previews_inherit_up_to_16_mib_in_all() {
    let base = json!({ "alias": "base", "document": "A.uxml", "data": { "text": "a".repeat(1 << 19) } });
    let found = messages(&with_heirs(base, 33, "base"));
    assert!(
        matches!(&found[..], [last] if last.contains("\"heir32\": the previews inherit more")),
        "{found:?}"
    );
}

#[test]
fn only_the_first_of_many_errors_suggest_an_alias() {
    let found = messages(&with_heirs(json!({ "alias": "base", "document": "A.uxml" }), 21, "bose"));
    assert_eq!(
        (found.len(), found.iter().filter(|one| one.ends_with("Did you mean base?")).count()),
        (21, 20)
    );
}
