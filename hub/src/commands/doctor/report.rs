use std::fmt::Display;

use anyhow::Result;

use crate::commands::{AlreadyReported, output::print};

/// Prints each finding as it is made, since a step can take seconds.
#[derive(Default)]
pub struct Report {
    has_failed: bool,
}

impl Report {
    pub fn pass(&self, step: &str, text: impl Display) {
        line("ok", step, text);
    }

    /// Worth knowing, but not a fault.
    pub fn note(&self, step: &str, text: impl Display) {
        line("note", step, text);
    }

    pub fn fail(&mut self, step: &str, text: impl Display) {
        self.has_failed = true;
        line("FAIL", step, text);
    }

    pub fn step<T>(
        &mut self,
        step: &str,
        outcome: Result<T, impl Display>,
        describe: impl FnOnce(&T) -> String,
    ) -> Option<T> {
        match &outcome {
            Ok(value) => self.pass(step, describe(value)),
            Err(error) => self.fail(step, format_args!("{error:#}")),
        }
        outcome.ok()
    }

    pub fn finish(self) -> Result<()> {
        if self.has_failed { Err(AlreadyReported.into()) } else { Ok(()) }
    }
}

fn line(verdict: &str, step: &str, text: impl Display) {
    let text = text.to_string().trim_end().replace(|c: char| c.is_control() && c != '\n', " ");
    // The exit code still tells, if no one is reading.
    print(format_args!("{verdict:4}  {step:11}  {}", text.replace('\n', &format!("\n{:19}", "")))).ok();
}
