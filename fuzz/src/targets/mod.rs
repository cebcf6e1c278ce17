//! Each target gives one input to a family of parsers, and asserts what must hold for any input.

mod appium;
mod content;
mod flow;
mod headless;
mod network;
mod typed;
mod uitk;

use std::borrow::Cow;

use uihub_protocol::Diagnostic;

pub type Target = fn(&[u8]);

pub fn named(name: &str) -> Option<Target> {
    Some(match name {
        "bindings" => content::bindings,
        "csharp" => headless::csharp,
        "device-log" => appium::device_log,
        "flow" => flow::file,
        "headers" => network::headers,
        "image" => headless::image,
        "link" => network::link,
        "names" => typed::names,
        "page-source" => appium::page_source,
        "previews" => content::previews,
        "recording" => flow::recording,
        "rich-text" => headless::rich_text,
        "selector" => typed::selector,
        "style-value" => headless::style_value,
        "translations" => content::translations,
        "unity-yaml" => headless::unity_yaml,
        "uss" => uitk::sheet,
        "uxml" => uitk::document,
        "view" => headless::view,
        _ => return None,
    })
}

fn text(input: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(input)
}

/// For a target that takes several texts, with a line of `====` between them. Those that are missing are empty.
fn sections<const N: usize>(text: &str) -> [&str; N] {
    let mut sections = text.splitn(N, "\n====\n");
    std::array::from_fn(|_| sections.next().unwrap_or_default())
}

/// A diagnostic names a line that exists, and quotes no more of the text than a person can read.
fn check_diagnostics(diagnostics: &[Diagnostic], text: &str) {
    const LONGEST_MESSAGE: usize = 4000;
    let lines = 1..=text.split(['\n', '\r']).count() as u32;
    for Diagnostic { line, message, .. } in diagnostics {
        assert!(line.is_some_and(|line| lines.contains(&line)), "line {line:?} is not in {lines:?}");
        assert!(message.len() <= LONGEST_MESSAGE, "a message has {} bytes: {message:.100}", message.len());
    }
}
