//! Engines in the hub's own process. Their views reach a tool as values: writing and reading them as JSON would
//! be a third of the work of checking a project.

use std::{any::Any, collections::HashMap, sync::Arc};

use futures_util::{FutureExt, future::BoxFuture};
use parking_lot::Mutex;
use uihub_protocol::{Answer, Failure, ProjectId, ViewReply, ViewRequest, method::Method};
use uihub_usages::sources::ViewAfterSources;

use crate::memory::Memory;

type Answering<T> = BoxFuture<'static, Result<Answer<T>, Failure>>;
pub type Viewer = Arc<dyn Fn(ViewRequest) -> Answering<ViewReply> + Send + Sync>;

#[derive(Default)]
pub struct InProcess(Mutex<HashMap<ProjectId, Viewer>>);

impl Memory for InProcess {}

impl InProcess {
    /// For a project that has joined as any other, and answers the remaining methods over its link.
    pub fn add(&self, project: ProjectId, viewer: Viewer) {
        self.0.lock().insert(project, viewer);
    }

    /// None unless the request is a view of such a project.
    pub(crate) fn answer<M: Method<Reply: Send> + 'static>(
        &self,
        project: &ProjectId,
        request: &M,
    ) -> Option<Answering<M::Reply>> {
        let request = request as &dyn Any;
        let request =
            request.downcast_ref().or_else(|| request.downcast_ref().map(|ViewAfterSources(view)| view))?;
        let viewer = self.0.lock().get(project)?.clone();
        let as_asked = |answer: Answer<ViewReply>| {
            *(Box::new(answer) as Box<dyn Any>).downcast().expect("the method is a view")
        };
        Some(viewer(request.clone()).map(move |answer| answer.map(as_asked)).boxed())
    }
}
