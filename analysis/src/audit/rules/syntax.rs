//! A file, or a value in one, that cannot be read.

use uihub_protocol::DiagnosticKind;

use super::{Fault, Scene, reported};

pub(super) fn check<'a>(scene: &Scene<'a>) -> Vec<Fault<'a>> {
    let fix = "Mend the file at this line. ui_reload lists every such error.";
    reported(scene, |found| matches!(found.kind, DiagnosticKind::Syntax | DiagnosticKind::InvalidValue), fix)
}
