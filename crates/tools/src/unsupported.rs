//! Says what a project lacks in a caller's words, since a method's name means something only to an engine's author.

use uihub_protocol::{
    ErrorCode, Failure, GetMembers, Hold, InputRequest, ListScene, ProjectInfo, ReadLogs, SetMembers,
    ViewRequest, Watch,
    method::{ListTargets, Method, ReadImage, Reload},
};

pub fn refusal(project: &ProjectInfo, method: &str) -> Failure {
    let lack = match method {
        ListTargets::NAME | ViewRequest::NAME => "shows no screens, so the ui_* tools do not work on it",
        Hold::NAME | Watch::NAME | InputRequest::NAME => "cannot be watched or given input",
        Reload::NAME => "has no UXML or USS files to reload",
        ReadImage::NAME => "cannot send a picture from its files, so give a capture or a data: URL",
        ReadLogs::NAME => "keeps no logs",
        ListScene::NAME | GetMembers::NAME | SetMembers::NAME => "does not offer that for its objects",
        _ => "cannot do that",
    };
    let message =
        format!("project {} ({}) {lack}; list_tasks shows what it can do", project.id, project.engine);
    Failure::new(ErrorCode::UNSUPPORTED, message)
}
