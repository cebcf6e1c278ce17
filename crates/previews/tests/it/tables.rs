//! Files of texts that fuzzing has found fault with.

use uihub_previews::tables::{self, Texts};

fn read(name: &str, text: &str) -> Result<Texts, String> {
    tables::read(name, text.as_bytes(), "de").map_err(|failure| failure.message)
}

#[test]
fn a_sheet_with_very_many_empty_columns_and_rows_is_read() {
    let text = format!("buy,Kaufen{}\n{}", ",".repeat(50_000), "buy\n".repeat(20_000));
    assert_eq!(read("a.csv", &text), Ok([("buy".into(), "Kaufen".into())].into()));
}

#[test]
fn very_many_comments_that_are_never_closed_are_an_error() {
    let error = read("a.json", &format!("/**/{{\n{}", "/* ".repeat(200_000))).unwrap_err();
    assert!(error.starts_with("a.json:2: not valid JSON"), "{error}");
}

#[test]
fn the_key_of_a_group_has_at_most_1024_bytes() {
    let with_key = |length| read("a.json", &format!(r#"{{"{}": ["Kaufen"]}}"#, "a".repeat(length)));
    assert_eq!(with_key(1024), Ok([("a".repeat(1024) + ".0", "Kaufen".into())].into()));
    assert!(with_key(1025).unwrap_err().contains("is longer than 1024 bytes"));
}

#[test]
fn po_gives_each_form_and_leaves_out_its_header_and_what_is_fuzzy_or_obsolete() {
    let text = r#"
        msgid ""
        msgstr "Language: de\n"
        #, c-format, fuzzy
        #| msgid "old"
        msgid "sell"
        msgstr "Verkauf"
        #, fuzzy
        #~ msgid "gone"
        #~ msgstr "weg"
        msgctxt "fruit"
        msgid "app"
        "le"
        msgid_plural "apples"
        msgstr[0] "\"Apfel\"\t\\"
        msgstr[99999999999] ""
        "Äpfel"
    "#;
    let texts = [("sell", ""), ("fruit", "\"Apfel\"\t\\"), ("apple", "\"Apfel\"\t\\"), ("apples", "Äpfel")];
    assert_eq!(read("a.po", text), Ok(texts.map(|(key, text)| (key.into(), text.into())).into()));
}

#[test]
fn a_slip_in_po_is_named_at_its_line() {
    for (text, error) in [
        ("msgstr \"a\"", "1: this line is out of place"),
        ("\"a\"", "1: this text has no msgid"),
        ("msgid \"a\"\nmsgid \"b\"", "2: this line is out of place"),
        ("msgid \"a\"\nmsgstr \"b\"\nmsgstr \"c\"", "3: this line is out of place"),
        ("#| msgid \"a\"\n#~ msgstr \"b\"\nmsgid \"a\"\n", "3: this entry has no msgstr"),
        ("msgid \"a\"\nmsgstr \"Menü", "2: this text has no closing quote"),
        ("msgid \"a\"\nmsgstr[0] b", "2: this line is not valid PO"),
        ("msgid \"C:\\Games\"", "1: a backslash inside a text"),
    ] {
        let found = read("a.po", text).unwrap_err();
        assert!(found.starts_with(&format!("a.po:{error}")), "{found}");
    }
}
