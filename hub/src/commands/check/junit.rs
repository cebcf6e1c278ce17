//! The JUnit report: one test case for each target.

use std::fmt::Write;

use uihub_analysis::words::count;

use super::{outcome::escape, report::Report};

pub fn report(report: &Report) -> String {
    let Report { title, outcomes, .. } = report;
    let (title, tests) = (escape(title), outcomes.len());
    let failures = outcomes.iter().filter(|outcome| !outcome.passed()).count();
    let mut xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites tests=\"{tests}\" failures=\"{failures}\">\n  \
         <testsuite name=\"{title}\" tests=\"{tests}\" failures=\"{failures}\" errors=\"0\">\n"
    );
    for outcome in outcomes {
        let (name, seconds) = (escape(&outcome.target), outcome.duration.as_secs_f32());
        let _ =
            writeln!(xml, "    <testcase classname=\"uihub.check\" name=\"{name}\" time=\"{seconds:.3}\">");
        if !outcome.passed() {
            let findings: Vec<_> =
                outcome.findings.iter().map(|finding| finding.in_full(&outcome.target)).collect();
            let (message, details) = (count(findings.len(), "finding"), escape(&findings.join("\n")));
            let _ = writeln!(xml, "      <failure message=\"{message}\">{details}</failure>");
        }
        xml.push_str(&system_out("      ", &outcome.notes()));
        xml.push_str("    </testcase>\n");
    }
    xml + &system_out("    ", &report.notes()) + "  </testsuite>\n</testsuites>\n"
}

fn system_out(indent: &str, notes: &[String]) -> String {
    match notes {
        [] => String::new(),
        _ => format!("{indent}<system-out>{}</system-out>\n", escape(&notes.join("\n"))),
    }
}
