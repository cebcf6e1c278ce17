//! Gives a file's folder once in an outline. After that, a place in the file is `…/Shop.uss:12`.

use std::{collections::HashMap, ops::Range};

use uihub_analysis::words::{MAX_MESSAGE_CHARS, file_name};

use super::libraries::Libraries;
use crate::{Context, Reply};

const EXTENSIONS: [&str; 4] = [".uxml", ".uss", ".tss", ".asset"];
/// Where less is saved, whole paths are worth more.
const LEAST_SAVING_BYTES: usize = 300;

pub fn outline(cx: &Context, text: String) -> Reply {
    let library = cx.peek_project().ok().and_then(|project| cx.hub().memory::<Libraries>().get(&project));
    Reply::text(library.and_then(|files| shortened(&text, |path| files.has_file(path))).unwrap_or(text))
}

/// A name that two files of the text share stays with its folder.
fn shortened(text: &str, is_file: impl Fn(&str) -> bool) -> Option<String> {
    let mentions = mentions(text, is_file);
    let mut firsts = HashMap::<&str, Option<&Range<usize>>>::new();
    for mention in &mentions {
        let path = &text[mention.clone()];
        firsts
            .entry(file_name(path))
            .or_insert(Some(mention))
            .take_if(|first| text[(*first).clone()] != *path);
    }
    let (mut short, mut done) = (String::new(), 0);
    for mention in &mentions {
        let name = file_name(&text[mention.clone()]);
        let has_line = matches!(text.as_bytes()[mention.end..], [b':', b'0'..=b'9', ..]);
        let is_repeat = firsts[name].is_some_and(|first| first != mention);
        if has_line && is_repeat && mention.len() > name.len() && mention.start >= done {
            short.extend([&text[done..mention.start], "…/", name]);
            done = mention.end;
        }
    }
    short += &text[done..];
    (short.len() + LEAST_SAVING_BYTES <= text.len()).then_some(short)
}

/// A path may hold spaces, so only the project's list of files can tell where one starts.
fn mentions(text: &str, is_file: impl Fn(&str) -> bool) -> Vec<Range<usize>> {
    let path_around = |(dot, _)| {
        let end = dot + EXTENSIONS.iter().find(|extension| text[dot..].starts_with(**extension))?.len();
        let before = text[..dot].char_indices().rev().take(MAX_MESSAGE_CHARS);
        let in_line = before.take_while(|(_, c)| *c != '\n').map(|(start, _)| start);
        let starts_word = |&start: &usize| start == 0 || text[..start].ends_with([' ', '(', '\n']);
        in_line.filter(starts_word).filter(|&start| is_file(&text[start..end])).last().map(|start| start..end)
    };
    text.match_indices('.').filter_map(path_around).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_place_in_a_file_that_was_named_before_is_shortened() {
        let folder = format!("My Game/{}", "Ü".repeat(150));
        let files = ["A.uxml", "B.uss", "x/C.uss", "y/C.uss"].map(|name| format!("{folder}/{name}"));
        let short = |text: &str| {
            let short = shortened(&text.replace('$', &folder), |path| files.iter().any(|file| file == path));
            short.map(|text| text.replace(&folder, "$"))
        };
        assert_eq!(
            short("$/A.uxml in Game\nat $/B.uss:1 ($/A.uxml:2, $/B.uss:3)\n$/A.uxml").unwrap(),
            "$/A.uxml in Game\nat $/B.uss:1 (…/A.uxml:2, …/B.uss:3)\n$/A.uxml"
        );
        assert_eq!(short("$/x/C.uss:1 $/y/C.uss:2 $/x/C.uss:3 $/y/C.uss:4"), None);
        assert_eq!(short("$/Other.uss:1 $/Other.uss:2"), None);
    }
}
