//! A `var()` with no definition and no fallback.

use uihub_protocol::DiagnosticKind;

use super::{Fault, Scene, reported};

pub(super) fn check<'a>(scene: &Scene<'a>) -> Vec<Fault<'a>> {
    // The document that includes this one may define it, on an element that is not here.
    if scene.plan.is_fragment {
        return Vec::new();
    }
    let fix = "Define it on :root or an ancestor, attach the sheet that does, or give var() a fallback.";
    reported(scene, |found| found.kind == DiagnosticKind::UndefinedVariable, fix)
}
