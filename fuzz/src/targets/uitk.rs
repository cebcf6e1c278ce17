//! UXML and USS, and the edits that `uihub check` finds between two versions of them.

use std::sync::Arc;

use uihub_gate::edits::{Content, Edits, Version};
use uihub_headless::readers::decode;
use uihub_protocol::uss::Lexer;
use uihub_uitk::{
    UnityVersion,
    limits::MAX_NAMES,
    parse::{
        uss::{self, Settings},
        uxml::{self, DOCUMENT_DROPPED},
    },
};

use super::{check_diagnostics, sections};

/// With Unity's old and new USS parser.
const RELEASES: [UnityVersion; 2] = [UnityVersion(2022, 3), UnityVersion(6000, 3)];

pub fn document(input: &[u8]) {
    let text = decode(input).text;
    let versions = sections::<2>(&text).map(|text| {
        let document = uxml::import("A.uxml", text, RELEASES[input.len() % 2]);
        check_diagnostics(&document.diagnostics, text);
        if document.fatal.is_none() {
            compare_with_library(&document, text);
        }
        Content::Document(Arc::new(document))
    });
    compare_versions("A.uxml", versions);
}

/// What an XML library reads, we read too, with the same values.
fn compare_with_library(document: &uxml::Document, text: &str) {
    // Unity's reader is stricter than the library about declarations, and about letters in names. The library is slow
    // on many attributes.
    if text.contains("<?") || !text.is_ascii() || text.matches('=').count() > MAX_NAMES {
        return;
    }
    let Ok(reference) = roxmltree::Document::parse(text) else { return };
    let root = reference.root_element();
    if root.tag_name().name() != "UXML" {
        return;
    }
    if let Some(dropped) = document.diagnostics.iter().find(|found| found.message.ends_with(DOCUMENT_DROPPED))
    {
        // The library has no limit on names, and lets one start with a colon.
        let is_meant = ["is longer than", "prefix ``"].iter().any(|cause| dropped.message.contains(cause));
        return assert!(is_meant || text.contains("<:"), "well-formed XML is refused: {dropped:?}");
    }
    for own in document.root.attributes.iter().filter(|own| !own.name.contains(':')) {
        let theirs = root.attributes().find(|other| other.namespace().is_none() && other.name() == own.name);
        assert_eq!(theirs.map(|other| other.value()), Some(&*own.value));
    }
}

pub fn sheet(input: &[u8]) {
    let text = decode(input).text;
    assert_eq!(String::from_iter(Lexer::new(&text).map(|lexeme| lexeme.text)), text);
    let tolerates_selectors = input.len() % 4 == 3;
    let settings = Settings { unity: RELEASES[input.len() % 2], validates: true, tolerates_selectors };
    let versions = sections::<2>(&text).map(|text| {
        let sheet = uss::import("A.uss", text, settings);
        check_diagnostics(&sheet.diagnostics, text);
        Content::Sheet(Arc::new(sheet))
    });
    compare_versions("A.uss", versions);
}

fn compare_versions(path: &str, versions: [Content; 2]) {
    let [before, after] = versions.map(|content| [Version { path: path.into(), guid: None, content }]);
    Edits::between(&before, &after);
}
