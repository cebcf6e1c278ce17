//! The app's lines from the device's log. Appium hands each line over once, so they are kept here.

mod kept;
mod logcat;
mod processes;
mod record;
mod syslog;

use serde_json::json;
use uihub_protocol::{LogEntry, Logs, ReadLogs};

use self::{kept::Kept, processes::Processes, record::Record};
use crate::{
    Platform,
    session::{Command, Session},
    source::App,
    webdriver::{Code, Secrets},
};

pub struct Log {
    pub kept: Kept,
    /// Appium's names for the logs that the driver has not refused.
    kinds: Vec<&'static str>,
    processes: Processes,
    is_whole_device: bool,
}

impl Log {
    pub fn new(platform: Platform) -> Self {
        let kinds = match platform {
            Platform::Android => vec!["logcat"],
            Platform::Ios => vec!["syslog", "crashlog"],
            Platform::Macos => Vec::new(),
        };
        Self { kept: Kept::default(), kinds, processes: Processes::default(), is_whole_device: false }
    }

    pub fn read(&self, request: ReadLogs) -> Logs {
        let warning = match () {
            () if self.kinds.is_empty() => Some("This driver gives no log."),
            () if self.is_whole_device => Some(
                "The app's process is not known, so lines of other processes may be among these. On Android, \
                 starting the app afresh mends that.",
            ),
            () => None,
        };
        Logs { warning: warning.map(str::to_owned), ..self.kept.read(request) }
    }

    /// A log that cannot be had now fails no call. Its lines wait in Appium.
    pub async fn collect(&mut self, session: &Session, app: &App, secrets: &Secrets) {
        for kind in self.kinds.clone() {
            let records: Vec<Record> =
                match session.send(&Command::post(&["se", "log"], json!({ "type": kind }))).await {
                    Ok(lines) => serde_json::from_value(lines).unwrap_or_default(),
                    Err(error) => {
                        self.kinds.retain(|&other| other != kind || error.code() != Some(Code::Unsupported));
                        return;
                    }
                };
            let entries = match kind {
                "logcat" => logcat::entries(&records, app.id.as_deref(), &mut self.processes),
                "syslog" => syslog::entries(&records, app, &mut self.processes),
                _ => syslog::crashes(&records, app.id.as_deref()),
            };
            self.is_whole_device = !self.processes.knows(app.id.as_deref());
            for entry in entries {
                let (message, stack) = (secrets.redact(&entry.message), secrets.redact(&entry.stack));
                self.kept.push(LogEntry { message, stack, ..entry });
            }
        }
    }
}
