//! What checking a project came to.

use std::collections::HashSet;

use uihub_analysis::words::count;

use super::outcome::{Finding, Outcome};

pub const NO_BASELINES: &str =
    "how the screens look, since there are no baselines. Save them with --update-baselines, and commit them.";

#[derive(Default)]
pub struct Report {
    pub title: String,
    pub outcomes: Vec<Outcome>,
    /// What was not checked in the project as a whole.
    pub not_checked: Vec<String>,
    pub lacks_baselines: bool,
}

impl Report {
    /// What stands beside the verdict and belongs to no one target.
    pub fn notes(&self) -> Vec<String> {
        let gaps =
            self.not_checked.iter().map(String::as_str).chain(self.lacks_baselines.then_some(NO_BASELINES));
        gaps.map(|gap| format!("Not checked: {gap}")).collect()
    }

    /// It counts what the terminal prints: a fault that many targets share is one finding.
    pub fn summary(&self) -> String {
        let outcomes = || self.outcomes.iter();
        let findings: HashSet<_> =
            outcomes().flat_map(|outcome| &outcome.findings).map(Finding::headline).collect();
        let gaps: HashSet<_> =
            outcomes().flat_map(|outcome| &outcome.not_checked).chain(&self.not_checked).collect();
        let (findings, all) = (count(findings.len(), "finding"), count(self.outcomes.len(), "target"));
        let verdict = match outcomes().filter(|outcome| !outcome.passed()).count() {
            0 => format!("{all} passed"),
            failed if failed == self.outcomes.len() => format!("{findings} in {all}"),
            failed => format!("{findings} in {failed} of {all}"),
        };
        let beside = [
            (gaps.len(), "thing", "not checked"),
            (outcomes().map(|outcome| outcome.saved.len()).sum(), "baseline", "saved"),
        ];
        let beside = beside.into_iter().filter(|&(number, ..)| number > 0);
        beside.fold(verdict, |text, (number, noun, what)| format!("{text}; {} {what}", count(number, noun)))
    }
}
