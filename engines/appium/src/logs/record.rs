//! One line of a device's log, as Appium gives it.

use serde::Deserialize;
use uihub_protocol::{LogEntry, LogLevel};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Record {
    pub timestamp: f64,
    pub level: String,
    pub message: String,
}

impl Record {
    /// For a line whose own form is not known.
    pub fn as_it_is(&self) -> LogEntry {
        let level = match self.level.as_str() {
            "SEVERE" | "ERROR" => LogLevel::Error,
            "WARNING" => LogLevel::Warning,
            _ => LogLevel::Info,
        };
        self.entry(level, &self.message)
    }

    pub fn entry(&self, level: LogLevel, message: &str) -> LogEntry {
        LogEntry { unix_ms: self.timestamp as i64, level, message: message.to_owned(), ..LogEntry::default() }
    }
}
