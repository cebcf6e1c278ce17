//! An image, font, sheet or template that is named but is not there.

use uihub_protocol::DiagnosticKind;

use super::{Fault, Scene, reported};

pub(super) fn check<'a>(scene: &Scene<'a>) -> Vec<Fault<'a>> {
    let fix = "Correct the path or GUID, or add the file.";
    reported(scene, |found| found.kind == DiagnosticKind::MissingAsset, fix)
}
