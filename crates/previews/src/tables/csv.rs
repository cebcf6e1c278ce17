//! Sheets of keys and texts, with one language or with a column for each.

use std::collections::BTreeSet;

use csv::{ReaderBuilder, StringRecord, Trim};
use encoding_rs::UTF_8;
use uihub_analysis::words::quote;

use super::{
    columns::{is_text_heading, key_column, locale_of, text_column},
    text::{Texts, Unreadable, decode},
};

/// A spreadsheet writes the one of its region. Of equally likely ones, the last is taken.
const DELIMITERS: [u8; 4] = *b"|\t;,";
/// How far down the headings may stand, below titles and empty rows.
const MAX_ROWS_ABOVE_HEADINGS: usize = 30;

pub fn read(bytes: &[u8], locale: &str) -> Result<Texts, Unreadable> {
    let text = decode(bytes, UTF_8)?;
    let likelihood = |&delimiter: &u8| {
        let top = Vec::from_iter(rows(&text, delimiter).take(MAX_ROWS_ABOVE_HEADINGS));
        let split = || top.iter().filter(|row| filled(row) > 1);
        // A text may hold any delimiter, and a key none.
        let keyed = split().filter(|row| !cell(row, 0).bytes().any(|byte| DELIMITERS.contains(&byte)));
        (top.iter().any(is_headings), split().count(), keyed.count())
    };
    let all = Vec::from_iter(rows(&text, DELIMITERS.into_iter().max_by_key(likelihood).unwrap_or(b',')));
    let top = &all[..all.len().min(MAX_ROWS_ABOVE_HEADINGS)];
    let stated = top.iter().position(is_headings);
    let Some(first) = stated.or_else(|| top.iter().position(|row| filled(row) > 1)) else {
        return Err(Unreadable::new(None, "it has no rows of a key and a text"));
    };
    let headings = Vec::from_iter(&all[first]);
    let cells = all[first..].iter().flat_map(|row| row.iter().take(headings.len()).enumerate());
    let used = BTreeSet::from_iter(cells.filter(|(_, cell)| !cell.is_empty()).map(|(column, _)| column));
    let used = Vec::from_iter(used);
    let key = stated.and_then(|_| key_column(&headings)).unwrap_or(used[0]);
    let (column, start) = match stated {
        None if used.len() == 2 => (used[1], first),
        _ => (text_column(&headings, key, locale).map_err(|cause| fault(&all[first], cause))?, first + 1),
    };
    let mut texts = Texts::new();
    for row in all[start..].iter().filter(|row| !cell(row, key).is_empty()) {
        let (name, text) = (cell(row, key), cell(row, column));
        if row.iter().skip(headings.len()).any(|extra| !extra.is_empty()) && !name.starts_with('#') {
            return Err(fault(row, "this row has more cells than the first; put quotes around its text"));
        }
        let known = texts.entry(name.to_owned()).or_default();
        if known.is_empty() {
            text.clone_into(known);
        } else if !text.is_empty() && known != text {
            return Err(fault(
                row,
                format!("the key {} has another text above; remove one", quote(name, 80)),
            ));
        }
    }
    Ok(texts)
}

fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = StringRecord> {
    let mut reader = ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true).trim(Trim::All);
    // Text in memory with rows of any length cannot fail.
    reader.from_reader(text.as_bytes()).into_records().flatten()
}

fn cell(row: &StringRecord, column: usize) -> &str {
    row.get(column).unwrap_or_default()
}

fn filled(row: &StringRecord) -> usize {
    row.iter().filter(|cell| !cell.is_empty()).count()
}

/// `name,Name` may be a key and its text, so a key's heading needs that of a text beside it.
fn is_headings(row: &StringRecord) -> bool {
    let cells = Vec::from_iter(row);
    let key = key_column(&cells);
    let beside = || cells.iter().enumerate().filter(|(at, _)| Some(*at) != key).map(|(_, cell)| *cell);
    let locales =
        beside().filter(|cell| locale_of(cell).is_some() && cell.contains(char::is_lowercase)).count();
    match key {
        Some(_) => filled(row) > 2 || beside().any(|cell| is_text_heading(cell) || locale_of(cell).is_some()),
        None => locales > 1 && (cells.len() > 2),
    }
}

fn fault(row: &StringRecord, cause: impl ToString) -> Unreadable {
    Unreadable::new(row.position().map(|position| position.line() as usize), cause)
}
