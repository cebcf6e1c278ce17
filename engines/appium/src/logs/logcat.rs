//! Android's log, which has every process of the device in it.

use uihub_protocol::{LogEntry, LogLevel};

use super::{processes::Processes, record::Record};
use crate::capabilities::DRIVER_TAGS;

/// `01-31 10:00:00.123  4242  4250 E Tag     : message`
#[derive(PartialEq)]
struct Header<'a> {
    time: &'a str,
    process: u32,
    level: LogLevel,
    tag: &'a str,
}

fn parse(line: &str) -> Option<(Header<'_>, &str)> {
    let (head, message) = line.split_once(": ").or_else(|| Some((line.strip_suffix(':')?, "")))?;
    let mut words = head.split_whitespace().skip(1);
    let (time, process, _thread) = (words.next()?, words.next()?.parse().ok()?, words.next()?);
    let level = match words.next()? {
        "V" | "D" | "I" => LogLevel::Info,
        "W" => LogLevel::Warning,
        "E" | "F" | "A" => LogLevel::Error,
        _ => return None,
    };
    Some((Header { time, process, level, tag: words.next().unwrap_or_default() }, message))
}

/// The process and the app that a line names, as the system's do at an app's start and at its crash.
fn named_process<'a>(header: &Header, message: &'a str) -> Option<(u32, &'a str)> {
    let (process, app) = match header.tag {
        "ActivityManager" => message.strip_prefix("Start proc ")?.split_once(':')?,
        "AndroidRuntime" => {
            message.strip_prefix("Process: ")?.split_once(", PID: ").map(|(app, id)| (id, app))?
        }
        _ => return None,
    };
    Some((process.trim().parse().ok()?, app.split(['/', ':', ' ']).next()?))
}

pub fn entries(records: &[Record], app: Option<&str>, processes: &mut Processes) -> Vec<LogEntry> {
    let lines = Vec::from_iter(records.iter().map(|record| (record, parse(&record.message))));
    for (header, message) in lines.iter().filter_map(|(_, line)| line.as_ref()) {
        if let Some((process, owner)) = named_process(header, message) {
            processes.note(process, owner);
        }
    }
    let may_be_ours = processes.filter_for(app);
    let (mut entries, mut previous) = (Vec::<LogEntry>::new(), None);
    for (record, line) in lines {
        let Some((header, message)) = line else {
            entries.extend((!record.message.starts_with("---------")).then(|| record.as_it_is()));
            previous = None;
            continue;
        };
        if !may_be_ours(header.process) || DRIVER_TAGS.iter().any(|tag| header.tag.starts_with(tag)) {
            continue;
        }
        // One call to the log, such as an exception's, comes as many lines with one header.
        let goes_on = header.level > LogLevel::Info && previous.as_ref() == Some(&header);
        match entries.last_mut().filter(|_| goes_on) {
            Some(entry) => {
                let is_stack = !entry.stack.is_empty() || message.trim_start().starts_with("at ");
                let text = if is_stack { &mut entry.stack } else { &mut entry.message };
                text.extend([if text.is_empty() { "" } else { "\n" }, message.trim()]);
            }
            None => entries.push(record.entry(header.level, message)),
        }
        previous = Some(header);
    }
    entries
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(lines: &[&str]) -> Vec<(LogLevel, String, String)> {
        let record = |line| Record { message: format!("01-31 10:00:00.123 {line}"), ..Record::default() };
        let entries =
            entries(&Vec::from_iter(lines.iter().map(record)), Some("com.shop"), &mut Processes::default());
        entries.into_iter().map(|entry| (entry.level, entry.message, entry.stack)).collect()
    }

    #[test]
    fn only_the_apps_lines_are_kept_once_its_process_is_known() {
        let lines = read(&[
            "  500   510 I ActivityManager: Start proc 42:com.shop/u0a7 for top-activity {com.shop/.Main}",
            "   42    42 I Shop    : bought: 2",
            "   77    77 E Radio   : no signal",
        ]);
        assert_eq!(lines, [(LogLevel::Info, "bought: 2".into(), String::new())]);
    }

    #[test]
    fn until_then_other_apps_and_the_driver_are_left_out() {
        let lines = read(&[
            "   77    77 E AndroidRuntime: Process: com.other, PID: 77",
            "   90    91 D appium  : Sending text to element: hunter2",
            "   42    42 W Shop    : low on gold",
        ]);
        assert_eq!(lines, [(LogLevel::Warning, "low on gold".into(), String::new())]);
    }

    #[test]
    fn a_crash_is_one_entry_with_its_stack() {
        let lines = read(&[
            "   42    42 E AndroidRuntime: Process: com.shop, PID: 42",
            "   42    42 E AndroidRuntime: java.lang.Error: boom",
            "   42    42 E AndroidRuntime: \tat com.shop.Main.buy(Main.kt:7)",
        ]);
        let message = "Process: com.shop, PID: 42\njava.lang.Error: boom";
        assert_eq!(lines, [(LogLevel::Error, message.into(), "at com.shop.Main.buy(Main.kt:7)".into())]);
    }
}
