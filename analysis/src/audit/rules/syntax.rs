//! A file, or a value in one, that cannot be read, and any error that has no rule of its own.

use uihub_protocol::{Diagnostic, DiagnosticKind as Kind, Severity};

use super::{Fault, Scene, reported};

pub(super) fn check<'a>(scene: &Scene<'a>) -> Vec<Fault<'a>> {
    let wanted = |found: &Diagnostic| match found.kind {
        Kind::Syntax | Kind::InvalidValue => true,
        Kind::Portability | Kind::NotModelled | Kind::Other => found.severity == Severity::Error,
        Kind::MissingAsset | Kind::UnknownType | Kind::UnknownProperty | Kind::UndefinedVariable => false,
    };
    reported(scene, wanted, "Mend the file at this line. ui_reload lists every such error.")
}
