//! `tools/call`, with its progress and its cancelling.

use std::{
    future::pending,
    pin::Pin,
    sync::Arc,
    task::{Context, Poll, ready},
};

use axum::response::{IntoResponse, Response};
use futures_util::{FutureExt, Stream, StreamExt, future::BoxFuture, stream};
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::sync::{mpsc, oneshot};
use uihub_protocol::{ErrorCode, Failure, Progress};
use uihub_relay::switchboard::ProgressSink;
use uihub_tools::{Agent, ToolResult};

use super::{
    Endpoint,
    error::RpcError,
    reply::{Message, Replier, event_stream},
    request::Request,
};

/// Limit: reports of progress that a client has not read. Further ones are dropped.
const PROGRESS_BACKLOG: usize = 16;
const LEAST_PROGRESS: f64 = 1e-6;

/// The answer is plain JSON, unless progress comes first.
pub async fn answer(
    endpoint: &Endpoint,
    agent: Agent,
    mut request: Request,
    takes_streams: bool,
    replier: Replier,
) -> Result<Response, RpcError> {
    let (name, arguments) = (request.take_text("name")?, request.take_arguments()?);
    let token = request.progress_token().filter(|_| takes_streams).cloned();
    let (sink, reports) = token.as_ref().map(|_| progress_channel()).unzip();
    let running =
        agent.session.as_ref().map(|session| endpoint.sessions.track(session, replier.id.to_string()));
    let (hub, outlives_request) = (endpoint.hub.clone(), running.is_some());
    let work = async move {
        let cancelled = async {
            match &running {
                Some(running) => running.cancelled().await,
                None => pending().await,
            }
        };
        tokio::select! {
            biased;
            result = hub.call_tool(agent, &name, arguments, sink) => result,
            () = cancelled => Err(cancelled_by_caller()),
        }
    };
    let mut call = Call { work: Some(Box::pin(work)), outlives_request };

    let (Some(token), Some(mut reports)) = (token, reports) else {
        return Ok(replier.tool_result(call.await).into_response());
    };
    let (first, result) = tokio::select! {
        result = &mut call => match reports.try_recv() {
            Ok(first) => (first, std::future::ready(result).boxed()),
            Err(_) => return Ok(replier.tool_result(result).into_response()),
        },
        Some(first) = reports.recv() => (first, call.in_own_task().boxed()),
    };
    let notices = stream::iter([first]).chain(stream::poll_fn(move |cx| reports.poll_recv(cx)));
    Ok(event_stream(progress_then(
        notices.map(move |progress| progress_notice(&token, progress)),
        result.map(move |result| replier.tool_result(result)),
    )))
}

/// Ends with the result, which comes after every notice that is waiting.
fn progress_then(
    notices: impl Stream<Item = Message> + Unpin,
    result: impl Future<Output = Message> + Unpin,
) -> impl Stream<Item = Message> {
    stream::unfold(Some((notices.fuse(), result)), async |state| {
        let (mut notices, mut result) = state?;
        tokio::select! {
            biased;
            Some(notice) = notices.next() => Some((notice, Some((notices, result)))),
            result = &mut result => Some((result, None)),
        }
    })
}

/// A call that runs in its connection's task. Without a session, hanging up cancels it. In one, only a notification
/// does, so it goes on in a task of its own.
struct Call {
    work: Option<BoxFuture<'static, ToolResult>>,
    outlives_request: bool,
}

impl Call {
    /// So that a client that stops reading its stream does not hold the call up.
    fn in_own_task(self) -> impl Future<Output = ToolResult> {
        let (mut sender, result) = oneshot::channel();
        tokio::spawn(async move {
            tokio::select! {
                result = self => drop(sender.send(result)),
                () = sender.closed() => {}
            }
        });
        result.map(|result| result.unwrap_or_else(|_| Err(cancelled_by_caller())))
    }
}

impl Future for Call {
    type Output = ToolResult;

    fn poll(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<ToolResult> {
        let result =
            ready!(self.work.as_mut().expect("a call is not polled after it has ended").poll_unpin(cx));
        self.work = None;
        Poll::Ready(result)
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        if let Some(work) = self.work.take().filter(|_| self.outlives_request) {
            tokio::spawn(work);
        }
    }
}

fn cancelled_by_caller() -> Failure {
    Failure::new(ErrorCode::CANCELLED, "the caller cancelled the call")
}

fn progress_channel() -> (ProgressSink, mpsc::Receiver<Progress>) {
    let (sender, receiver) = mpsc::channel(PROGRESS_BACKLOG);
    let last = Mutex::new(f64::NEG_INFINITY);
    let report = move |progress: Progress| {
        // MCP wants each figure above the last, and an engine may repeat one with a new message.
        let mut last = last.lock();
        *last =
            if progress.done > *last { progress.done } else { (*last + LEAST_PROGRESS).max(last.next_up()) };
        let total = progress.total.map(|total| total.max(*last));
        drop(sender.try_send(Progress { done: *last, total, ..progress }));
    };
    (Arc::new(report), receiver)
}

fn progress_notice(token: &Value, Progress { done, total, message, .. }: Progress) -> Message {
    let mut params = json!({ "progressToken": token, "progress": done });
    if let Some(total) = total {
        params["total"] = total.into();
    }
    if let Some(message) = message {
        params["message"] = message.into();
    }
    Message::notification("notifications/progress", params)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn progress_is_dropped_once_16_reports_are_unread() {
        let (report, mut unread) = progress_channel();
        (1..=17).for_each(|done| report(Progress { done: done.into(), ..Progress::default() }));
        let kept = std::iter::from_fn(|| unread.try_recv().ok()).map(|progress| progress.done);
        assert_eq!(Vec::from_iter(kept), Vec::from_iter((1..=16).map(f64::from)));
    }
}
