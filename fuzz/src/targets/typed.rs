//! The short texts that callers type.

use std::sync::LazyLock;

use borrowed::{
    names::{HostName, Origin},
    refs::without_refs,
    scene_path,
};
use uihub_analysis::{color::Color, escape, selector, tree::Tree, words};
use uihub_gate::accepted;
use uihub_previews::paths::normalise;
use uihub_protocol::{Frame, Node, Role};
use uihub_usages::Subject;

use super::text;

static TREE: LazyLock<Tree> = LazyLock::new(|| {
    let node = |index: usize| Node {
        element: format!("@k.{index}").as_str().into(),
        parent: index.checked_sub(1).map(|before| before / 2),
        type_name: ["Label", "Button"][index % 2].into(),
        role: [Role::Generic, Role::Button][index % 2],
        name: ["a", "b", ""][index % 3].into(),
        classes: vec!["c".into()],
        text: (index > 3).then(|| "Buy".into()),
        ..Node::default()
    };
    Tree::new(Frame { nodes: (0..8).map(node).collect(), scale: 1.0, ..Frame::default() }).unwrap()
});

pub fn selector(input: &[u8]) {
    let text = text(input);
    let Ok(parsed) = selector::parse(&text) else { return };
    parsed.for_engine();
    let found = Vec::from_iter(parsed.select(&TREE).iter().map(|element| element.index));
    assert!(found.is_sorted_by(|a, b| a < b));
    if found.is_empty() {
        selector::no_match(&text, &TREE);
    }
}

/// Paths, colours, hosts, refs and accepted findings. Each reads the same once it has been written again.
pub fn names(input: &[u8]) {
    let text = text(input);
    let steps = scene_path::parse(&text);
    assert_eq!(scene_path::parse(&scene_path::spell(&steps)), steps);
    if let Some(color) = Color::parse(&text) {
        assert_eq!(Color::parse(&color.to_string()), Some(color));
    }
    if let Ok(host) = text.parse::<HostName>() {
        assert_eq!(host.parse(), Ok(host.clone()));
    }
    if let Ok(origin) = text.parse::<Origin>() {
        assert_eq!(origin.parse(), Ok(origin.clone()));
    }
    for path in [normalise(&text, r"C:\Game").ok(), uihub_uitk::paths::join("Assets", &text)].iter().flatten()
    {
        assert!(!path.starts_with('/') && path.split(['/', '\\']).all(|part| part != ".."), "{path}");
    }
    // A control character is written as a space, which may turn its line into a comment or a conflict marker.
    if let Ok(entries) = accepted::read(&text.replace(|c| c != '\n' && escape::is_unsafe(c), " "))
        && !entries.iter().any(|entry| entry.text().starts_with('#'))
    {
        assert_eq!(
            accepted::read(&accepted::write(&entries, [])).map(|again| again.len()),
            Ok(entries.len())
        );
    }
    assert_eq!(words::replace_refs(&text, |_, _| None), text);
    assert!(without_refs(&text).len() <= text.len());
    Subject::parse(&text);
}
