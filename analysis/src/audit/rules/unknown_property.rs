//! A property that USS lacks, which is most often web CSS.

use uihub_protocol::DiagnosticKind;

use super::{Fault, Scene, reported};

pub(super) fn check<'a>(scene: &Scene<'a>) -> Vec<Fault<'a>> {
    let fix = "Remove it, or use the USS property for the job.";
    reported(scene, |found| found.kind == DiagnosticKind::UnknownProperty, fix)
}
