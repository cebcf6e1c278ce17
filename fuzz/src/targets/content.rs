//! What fills a view: previews, translations and data.

use std::sync::Arc;

use uihub_bindings::{Bindings, Holder, Source, translate};
use uihub_previews::{preview::Previews, tables};
use uihub_protocol::StringTable;
use uihub_uitk::{UnityVersion, parse::uxml};

use super::{check_diagnostics, sections, text};

pub fn previews(input: &[u8]) {
    let text = text(input);
    let read = Previews::parse(&text);
    check_diagnostics(&read.diagnostics, &text);
    assert!(read.previews.iter().all(|preview| read.get(&preview.alias).is_some()));
}

/// The first line is the file's name.
pub fn translations(input: &[u8]) {
    let Some(end) = input.iter().position(|&byte| byte == b'\n') else { return };
    let (name, file) = (text(&input[..end]), &input[end + 1..]);
    if name == "a.asset" {
        return drop(tables::unity::read((&name, file), (&name, file)));
    }
    drop(tables::read(&name, file, "de"));
    // Allowing comments and trailing commas changes nothing in strict JSON.
    if let Ok(strict) = serde_json::from_slice::<serde_json::Value>(file) {
        assert_eq!(tables::data(&name, file).ok(), Some(strict));
    }
}

/// Takes a path into the data, a Smart String and the data.
pub fn bindings(input: &[u8]) {
    let text = text(input);
    let [path, smart, data] = sections(&text);
    let document = "<UXML><Bindings><DataBinding property='text' data-source-path=''/>\
        <LocalizedString property='text' entry='key'/></Bindings></UXML>";
    let mut element = uxml::import("A.uxml", document, UnityVersion::default()).root;
    element.children[0].children[0].attributes[1].value = path.into();
    let bindings = Bindings::of(&element, |_| None).unwrap();
    let source = Source::default().of_child(serde_json::from_str(data).ok().map(Arc::new).as_ref(), None);
    let tables = [StringTable { texts: [("key".into(), smart.into())].into(), collection: None }];
    let label = || Holder { type_name: "Label", value: None };
    let [_, localized] = [0, 1].map(|at| bindings.all[at].evaluate(label(), &source, Some(&tables)));
    assert_eq!(localized.is_ok(), !smart.is_empty());
    translate(&tables, path);
}
