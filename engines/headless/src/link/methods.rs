//! The methods that the engine answers.

use std::path::Path;

use uihub_engine_link::{
    Outcome, identity,
    methods::{ECHO, encode, parameters, raw},
};
use uihub_protocol::{
    Answer, Call, Empty, ErrorCode, Failure, Hold, InputRequest, ProjectInfo, RawJson, ReadFile, Release,
    STAGES_CONTENT, ViewRequest, Watch,
    method::{ListTargets, Method, ReadImage, Reload, RunTask},
};
use uihub_usages::sources::{ReadSources, ViewAfterSources};

use crate::{Project, plain_path};

pub const CAPABILITIES: [&str; 12] = [
    ListTargets::NAME,
    ViewRequest::NAME,
    Hold::NAME,
    Watch::NAME,
    InputRequest::NAME,
    Release::NAME,
    Reload::NAME,
    ReadImage::NAME,
    ReadFile::NAME,
    STAGES_CONTENT,
    ReadSources::NAME,
    ViewAfterSources::NAME,
];

pub fn describe(name: &str, root: &Path) -> ProjectInfo {
    ProjectInfo {
        engine_version: env!("CARGO_PKG_VERSION").into(),
        host: "headless engine (an approximation of Unity that runs no C#)".into(),
        ..identity::describe("headless", name, &plain_path(root))
    }
}

pub fn answer(project: &mut Project, call: &Call) -> Outcome {
    match call.method.as_str() {
        ListTargets::NAME => typed(call, |_: ListTargets| project.targets().map(Answer::from)),
        ViewRequest::NAME => typed(call, |request: ViewRequest| project.view(&request)),
        Hold::NAME => typed(call, |request: Hold| project.hold(&request).map(Answer::from)),
        Watch::NAME => typed(call, |request: Watch| project.watch(&request).map(Answer::from)),
        InputRequest::NAME => typed(call, |request: InputRequest| project.input(&request).map(Answer::from)),
        Release::NAME => typed(call, |request: Release| {
            project.release(&request);
            Ok(Empty {}.into())
        }),
        Reload::NAME => typed(call, |request: Reload| project.reload(&request).map(Answer::from)),
        ReadSources::NAME => typed(call, |request: ReadSources| project.sources(&request).map(Answer::from)),
        ViewAfterSources::NAME => {
            typed(call, |ViewAfterSources(request)| project.view_after_sources(&request))
        }
        ReadFile::NAME => typed(call, |request: ReadFile| project.read_file(&request).map(Answer::from)),
        ReadImage::NAME => typed(call, |request: ReadImage| {
            Ok(Answer { value: Empty {}, pictures: vec![project.read_image(&request)?] })
        }),
        RunTask::NAME => typed(call, |task: RunTask| match task.name.as_str() {
            ECHO => raw(&task.args).map(Answer::from),
            other => {
                Err(Failure::new(ErrorCode::UNKNOWN_TASK, format!("the headless engine has no task {other}")))
            }
        }),
        other => Err(Failure::new(
            ErrorCode::UNSUPPORTED,
            format!("this headless engine does not know {other}; update it"),
        )),
    }
}

fn typed<M: Method>(call: &Call, handle: impl FnOnce(M) -> Result<Answer<M::Reply>, Failure>) -> Outcome {
    encode(handle(parameters(call)?)?)
}

pub fn size_of_answer(Answer { value, pictures }: &Answer<RawJson>) -> usize {
    value.as_str().len() + pictures.iter().map(|picture| picture.data.len()).sum::<usize>()
}
