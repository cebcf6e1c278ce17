//! Flow files, as people write them and as the recorder does.

use std::{
    io,
    path::{Path, PathBuf},
    sync::LazyLock,
};

use serde_json::{Map, Value, json};
use uihub_flow::{
    WrittenStep,
    file::{Environment, FileError, Flow, Format, MAX_FILE_BYTES, Variables, ViewKeys},
    recording::write_flow,
};

use super::{sections, text};

const MAIN: &str = "main.flow.yaml";

/// With the view arguments of the published schema.
static FORMAT: LazyLock<Format> = LazyLock::new(|| {
    let schema: Value = serde_json::from_str(include_str!("../../../docs/flow.schema.json")).unwrap();
    let keys = ["target", "width", "theme", "stylesheets", "state", "data", "device", "locales"];
    let schemas = keys.map(|key| (key.to_owned(), schema["properties"][key].clone()));
    Format::new(ViewKeys { schemas: Map::from_iter(schemas), check: |_| Ok(()) })
});

/// The flow, and the one file that any other path leads to.
struct Files<'a>([&'a str; 2]);

impl Environment for Files<'_> {
    fn open(&self, path: &Path) -> io::Result<(PathBuf, Vec<u8>)> {
        let file = self.0[usize::from(path != Path::new(MAIN))].as_bytes();
        Ok((path.into(), file[..file.len().min(MAX_FILE_BYTES + 1)].into()))
    }

    fn secret(&self, name: &str) -> Option<String> {
        (name == "PASSWORD").then(|| "open sesame".into())
    }
}

fn read(files: [&str; 2]) -> Result<Flow, FileError> {
    FORMAT.read(Path::new(MAIN), &Files(files), &Variables::new(), &|_, _| true).map(Option::unwrap)
}

pub fn file(input: &[u8]) {
    let text = text(input);
    match read(sections(&text)) {
        Ok(flow) => {
            for step in flow.steps {
                step.title(&flow.secrets);
                let written = serde_json::from_value::<WrittenStep>(step.fields.into());
                written.unwrap().check().expect("a step that was read can be run");
            }
        }
        Err(FileError { place, message, .. }) => {
            assert!((1..=text.split(['\n', '\r']).count() + 1).contains(&(place.line as usize)), "{place}");
            assert!(message.len() < 4000, "a message has {} bytes: {message:.100}", message.len());
        }
    }
}

/// Whatever was typed is typed again when the recording is run.
pub fn recording(input: &[u8]) {
    const LONGEST_TEXT: usize = 10_000;
    let typed = text(&input[..input.len().min(LONGEST_TEXT)]);
    let steps = json!([
        { "action": "type", "fields": { "selector": "#a", "text": typed } },
        { "action": "setValue", "fields": { "selector": "#a", "value": [typed] } },
    ]);
    let yaml = write_flow("A", &Map::new(), &serde_json::from_value::<Vec<_>>(steps).unwrap(), 0).yaml;
    let steps = read([&yaml, ""]).unwrap_or_else(|error| panic!("{error:?} in {yaml}")).steps;
    assert_eq!([&steps[0].fields["text"], &steps[1].fields["value"][0]], [&*typed; 2], "{yaml}");
}
