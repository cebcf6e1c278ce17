//! Tells the audit log, the metrics and the dashboard how each call ended.

use std::time::{Instant, SystemTime};

use uihub_protocol::{ErrorCode, Failure};

use super::{Context, ToolResult};
use crate::{activity::CallRecord, text::excerpt};

/// Publishes the call's record when it ends, however it ends.
pub struct Recorder {
    cx: Context,
    started: Instant,
    record: Option<CallRecord>,
}

impl Recorder {
    pub fn start(cx: Context, tool: &str, task: Option<&str>, target: Option<&str>) -> Self {
        let record = CallRecord {
            started: SystemTime::now(),
            duration: Default::default(),
            agent: cx.agent().clone(),
            tool: excerpt(tool, 64).into_owned(),
            task: task.map(|task| excerpt(task, 64).into_owned()),
            target: target.map(|target| excerpt(target, 256).into_owned()),
            project: None,
            failure: None,
            pictures: Vec::new(),
        };
        Self { cx, started: Instant::now(), record: Some(record) }
    }

    pub fn finish(mut self, result: &ToolResult) {
        self.publish(result);
    }

    pub fn discard(mut self) {
        self.record = None;
    }

    fn publish(&mut self, result: &ToolResult) {
        let Some(mut record) = self.record.take() else { return };
        record.duration = self.started.elapsed();
        record.project = self.cx.first_project();
        match result {
            Ok(reply) => record.pictures.clone_from(&reply.pictures),
            Err(failure) => {
                record.failure = Some(Failure::new(failure.code.clone(), excerpt(&failure.message, 500)))
            }
        }
        self.cx.hub().activity.publish(record);
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        if self.record.is_some() {
            self.publish(&Err(Failure::new(ErrorCode::CANCELLED, "the caller cancelled the call")));
        }
    }
}
