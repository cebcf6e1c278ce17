use std::{
    io::{self, IsTerminal, Write, stderr},
    sync::OnceLock,
};

use clap::ValueEnum;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::{
    Layer, field::MakeExt, filter::Targets, fmt, layer::SubscriberExt, util::SubscriberInitExt,
};
use uihub_analysis::escape;

use super::EVERY_COMMAND;

#[derive(clap::Args)]
#[group(id = "logging")]
pub struct Args {
    /// How much to log: off, error, warn, info, debug or trace
    #[arg(long, global = true, env = "UIHUB_LOG", default_value = "info", value_name = "LEVEL")]
    #[arg(help_heading = EVERY_COMMAND)]
    log: LevelFilter,
    /// How to write logs
    #[arg(long, global = true, env = "UIHUB_LOG_FORMAT", default_value = "text", value_name = "FORMAT")]
    #[arg(help_heading = EVERY_COMMAND)]
    log_format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

static FLAGS: OnceLock<[String; 2]> = OnceLock::new();

/// What makes another uihub process log as this one does.
pub fn flags() -> &'static [String] {
    FLAGS.get().map_or(&[], |flags| flags)
}

impl Args {
    pub fn start(self) {
        let format = self.log_format.to_possible_value().expect("no format is hidden");
        FLAGS.get_or_init(|| [format!("--log={}", self.log), format!("--log-format={}", format.get_name())]);
        // Libraries write whole requests, tokens included, at their finer levels.
        let libraries = if self.log >= LevelFilter::DEBUG { LevelFilter::WARN } else { LevelFilter::OFF };
        let filter = Targets::new().with_target("uihub", self.log).with_default(libraries);
        let lines = fmt::layer().log_internal_errors(false);
        let fields = fmt::format::debug_fn(|out, field, value| {
            let value = escape::terminal(&escape::line(&format!("{value:?}")));
            if field.name() == "message" { write!(out, "{value}") } else { write!(out, "{field}={value}") }
        });
        let lines = match self.log_format {
            Format::Text => {
                let lines = lines.fmt_fields(fields.delimited(" ")).with_writer(stderr);
                lines.with_target(false).with_ansi(shows_colour()).boxed()
            }
            Format::Json => lines.json().flatten_event(true).with_writer(|| JsonLines).boxed(),
        };
        tracing_subscriber::registry().with(lines).with(filter).init();
    }
}

/// Writes to stderr. JSON's own escaping leaves characters that some readers take for a line break.
struct JsonLines;

impl Write for JsonLines {
    fn write(&mut self, event: &[u8]) -> io::Result<usize> {
        stderr().write_all(escape::terminal(&String::from_utf8_lossy(event)).as_bytes()).map(|()| event.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        stderr().flush()
    }
}

fn shows_colour() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    // Windows' older console prints the codes as text. Newer terminals there set one of these.
    let reads_codes = !cfg!(windows) || ["WT_SESSION", "TERM", "TERM_PROGRAM"].into_iter().any(is_set);
    stderr().is_terminal() && reads_codes && !is_set("NO_COLOR")
}
