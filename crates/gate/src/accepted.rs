//! The file of findings that a team has accepted: one sorted line for each, with no line numbers, so that
//! branches seldom touch the same lines of it.

use uihub_analysis::words::{collapse_white_space, one_line};

use crate::{
    finding::{BASELINE, Finding, MAX_LINE_CHARS},
    identity::Identity,
};

/// In the project's folder.
pub const FILE: &str = ".ui-accepted.txt";
const HEADER: &str = "# Findings that do not fail `uihub check`, each as FILE: RULE: SUBJECT. `uihub check --accept` rewrites this file.\n";

#[derive(Debug, Clone, PartialEq)]
pub struct Entry {
    /// In the accepted file.
    pub line: u32,
    pub file: String,
    pub rule: String,
    pub subject: String,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Unreadable {
    #[error("line {0} is a merge-conflict marker. Keep the lines of both sides, and delete the markers")]
    Conflict(u32),
    #[error("line {0} is not FILE: RULE: SUBJECT. Mend it, or write the file anew with --accept")]
    Entry(u32),
}

impl Entry {
    pub fn text(&self) -> String {
        spell(&self.file, &self.rule, &self.subject)
    }

    pub(crate) fn identity(&self) -> Identity {
        let Self { file, rule, subject, .. } = self.clone();
        Identity { rule, file, line: None, subject, line_is_element: false }
    }
}

/// As its entry would be read.
pub(crate) fn identity_of(finding: &Finding) -> Identity {
    let own = Identity::of(finding);
    Identity {
        file: clean(&own.file),
        subject: clean(&own.subject),
        rule: finding.rule.clone(),
        line: None,
        ..own
    }
}

/// A finding's line in the file.
pub fn entry_for(finding: &Finding) -> String {
    spell(finding.file.as_deref().unwrap_or_default(), &finding.rule, &finding.subject)
}

fn spell(file: &str, rule: &str, subject: &str) -> String {
    format!("{}: {rule}: {}", clean(file), clean(subject)).trim_end().to_owned()
}

fn clean(text: &str) -> String {
    collapse_white_space(&one_line(text, MAX_LINE_CHARS))
}

/// A picture that differs has its baseline updated instead.
pub fn can_accept(finding: &Finding) -> bool {
    finding.rule != BASELINE
}

pub fn write<'a>(
    kept: impl IntoIterator<Item = &'a Entry>,
    new: impl IntoIterator<Item = &'a Finding>,
) -> String {
    let new = new.into_iter().filter(|finding| can_accept(finding)).map(entry_for);
    let mut lines = Vec::from_iter(kept.into_iter().map(Entry::text).chain(new));
    lines.sort();
    lines.iter().fold(HEADER.to_owned(), |text, line| text + line + "\n")
}

pub fn read(text: &str) -> Result<Vec<Entry>, Unreadable> {
    let text = text.replace("\r\n", "\n");
    let lines = text.split(['\n', '\r']).map(collapse_white_space).zip(1..);
    lines.filter(|(text, _)| !text.is_empty() && text != "#" && !text.starts_with("# ")).map(entry).collect()
}

fn entry((text, line): (String, u32)) -> Result<Entry, Unreadable> {
    if ["<<<<<<<", "=======", ">>>>>>>", "|||||||"].iter().any(|marker| text.starts_with(marker)) {
        return Err(Unreadable::Conflict(line));
    }
    // A file's name may have a colon too.
    let is_rule =
        |rule: &str| !rule.is_empty() && rule.chars().all(|c| c.is_ascii_lowercase() || "-_".contains(c));
    let split_at = |(at, _): (usize, _)| {
        let (rule, subject) = text[at + 1..].split_once(':')?;
        let (file, rule) = (|| text[..at].trim().replace('\\', "/"), rule.trim());
        is_rule(rule).then(|| Entry { line, file: file(), rule: rule.into(), subject: subject.trim().into() })
    };
    text.match_indices(':').find_map(split_at).ok_or(Unreadable::Entry(line))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_written_is_read_back_in_order() {
        let finding = |file: &str, rule, message| Finding {
            file: Some(file.into()),
            ..Finding::new(rule, message, "")
        };
        let findings = [
            finding("UI/B: 2.uss", "unknown-property", "USS has no `gap`"),
            finding("UI/A.uxml", "missing-asset", "image `project://a.png` was not found"),
            finding("UI/A.uxml", BASELINE, "3 pixels differ"),
        ];
        let text = write([], &findings);
        assert_eq!(
            text,
            format!(
                "{HEADER}UI/A.uxml: missing-asset: project://a.png\nUI/B: 2.uss: unknown-property: gap\n"
            )
        );
        let read = Vec::from_iter(read(&text).unwrap().iter().map(Entry::identity));
        assert_eq!(read, [identity_of(&findings[1]), identity_of(&findings[0])]);
    }

    #[test]
    fn a_line_as_people_type_it_is_read_and_a_broken_one_is_named() {
        assert_eq!(
            read("#\u{A0}Note\r\n UI\\A.uxml :overflow:\tLabel#a  \r\n").unwrap()[0].text(),
            "UI/A.uxml: overflow: Label#a"
        );
        assert_eq!(read("# x\n<<<<<<< HEAD"), Err(Unreadable::Conflict(2)));
        assert_eq!(read(&":".repeat(200_000)), Err(Unreadable::Entry(1)));
        assert_eq!(read("A.uxml overflow"), Err(Unreadable::Entry(1)));
    }
}
