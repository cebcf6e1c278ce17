//! iOS's log, which has every process of the device in it, and its crash reports.

use uihub_protocol::{LogEntry, LogLevel};

use super::{processes::Processes, record::Record};
use crate::source::App;

/// These log what is typed.
const DRIVER_NAMES: [&str; 3] = ["WebDriverAgent", "testmanagerd", "com.apple.dt.xctest"];

/// A simulator writes `2026-01-31 10:00:00.123 E  Shop[42:1f3] message`, and an iPhone writes
/// `Jan 31 10:00:00 iPhone Shop(Foundation)[42] <Error>: message`.
fn parse(line: &str) -> Option<(u32, LogLevel, &str)> {
    let (head, rest) = line.split_once('[')?;
    let (ids, rest) = rest.split_once("] ")?;
    let process = ids.split(':').next()?.parse().ok()?;
    let on_phone = rest.strip_prefix('<').and_then(|rest| rest.split_once(">: "));
    let (word, message) = on_phone.or_else(|| Some((head.split_whitespace().nth(2)?, rest)))?;
    // Apple's frameworks log errors all the time in an app that works. NSLog goes through Foundation.
    let is_frameworks = message.contains("[com.apple.") || head.ends_with(')') && !is_apps_own_library(head);
    let level = match word {
        "E" | "Error" if is_frameworks => LogLevel::Warning,
        "E" | "Error" | "F" | "Fault" => LogLevel::Error,
        "Warning" => LogLevel::Warning,
        _ => LogLevel::Info,
    };
    Some((process, level, message))
}

fn is_apps_own_library(head: &str) -> bool {
    head.ends_with("(Foundation)") || head.ends_with(".debug.dylib)")
}

pub fn entries(records: &[Record], app: &App, processes: &mut Processes) -> Vec<LogEntry> {
    if let (Some(id), Some(process)) = (&app.id, app.process) {
        processes.note(process, id);
    }
    let may_be_ours = processes.filter_for(app.id.as_deref());
    // The further lines of a message have no header, and go the way of its first.
    let mut is_ours = !processes.knows(app.id.as_deref());
    let entry = |record: &Record| match parse(&record.message) {
        Some((process, level, message)) => {
            is_ours = may_be_ours(process) && !DRIVER_NAMES.iter().any(|name| record.message.contains(name));
            is_ours.then(|| record.entry(level, message))
        }
        None => is_ours.then(|| record.as_it_is()),
    };
    records.iter().filter_map(entry).collect()
}

/// Each record is a whole report.
pub fn crashes(records: &[Record], app: Option<&str>) -> Vec<LogEntry> {
    let ours = records.iter().filter(|record| app.is_none_or(|app| record.message.contains(app)));
    let entry = |record: &Record| LogEntry {
        stack: record.message.clone(),
        ..record.entry(LogLevel::Error, &format!("{} has crashed", app.unwrap_or("An app")))
    };
    ours.map(entry).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_apps_lines_from_a_simulator_and_from_a_phone() {
        let lines = [
            "2026-01-31 10:00:00.123 Df Shop[42:1f3] bought 2",
            "2026-01-31 10:00:00.124 E  Shop[42:1f3] [com.apple.network:connection] no route",
            "2026-01-31 10:00:00.125 E  locationd[9:1f3] no fix",
            "and more of that",
            "Jan 31 10:00:00 iPhone Shop[42] <Error>: boom",
        ];
        let records = lines.map(|line| Record { message: line.into(), ..Record::default() });
        let app = App { id: Some("com.shop".into()), process: Some(42) };
        let entries = entries(&records, &app, &mut Processes::default());
        assert_eq!(
            Vec::from_iter(entries.iter().map(|entry| (entry.level, entry.message.as_str()))),
            [
                (LogLevel::Info, "bought 2"),
                (LogLevel::Warning, "[com.apple.network:connection] no route"),
                (LogLevel::Error, "boom")
            ]
        );
    }
}
