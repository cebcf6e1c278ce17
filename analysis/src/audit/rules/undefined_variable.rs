//! A `var()` with no definition and no fallback.

use uihub_protocol::DiagnosticKind;

use super::{Fault, Scene, reported};

pub(super) fn check<'a>(scene: &Scene<'a>) -> Vec<Fault<'a>> {
    let fix = "Define it on :root or an ancestor, attach the sheet that does, or give var() a fallback.";
    reported(scene, |found| found.kind == DiagnosticKind::UndefinedVariable, fix)
}
