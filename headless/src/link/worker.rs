//! The one thread that owns the [`Project`], so that a long render never delays a heartbeat.

use std::{
    collections::VecDeque,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
    thread,
    time::{Duration, Instant},
};

use serde_json::json;
use tokio::sync::mpsc;
use uihub_protocol::{
    Answer, Call, CallId, Empty, ErrorCode, Failure, InteractRequest, RawJson, TaskSpec, ViewRequest,
    limits::{MAX_BLOB_BYTES, MAX_TEXT_BYTES},
    method::{ListTargets, Method, ReadImage, Reload, RunTask},
};

use super::{Outcome, overloaded};
use crate::Project;

pub const CAPABILITIES: [&str; 5] =
    [ListTargets::NAME, ViewRequest::NAME, InteractRequest::NAME, Reload::NAME, ReadImage::NAME];
const MAX_QUEUED: usize = 512;
/// How often an idle engine looks for saved files. A call always sees them at once.
const WATCH_INTERVAL: Duration = Duration::from_millis(500);
/// Room for the message around a result.
const ENVELOPE_BYTES: usize = 1024;

pub fn tasks() -> Vec<TaskSpec> {
    vec![TaskSpec {
        name: "echo".into(),
        description: "Returns its arguments, which shows that the project answers.".into(),
        input_schema: json!({ "type": "object", "properties": {} }),
        read_only: true,
        ..TaskSpec::default()
    }]
}

pub enum Event {
    Finished(CallId, Outcome),
    FilesChanged,
}

/// Dropping it ends the thread.
pub struct Worker(Arc<Shared>);

#[derive(Default)]
struct Shared {
    queue: Mutex<Queue>,
    wake: Condvar,
}

#[derive(Default)]
struct Queue {
    calls: VecDeque<(Call, Instant)>,
    busy_since: Option<Instant>,
    closed: bool,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Worker {
    /// The receiver holds at most one event for each queued call, and one for each time that files were saved.
    pub fn start(project: Project) -> std::io::Result<(Self, mpsc::UnboundedReceiver<Event>)> {
        let (events, receiver) = mpsc::unbounded_channel();
        let shared = Arc::<Shared>::default();
        let worker = Self(shared.clone());
        thread::Builder::new().name("headless".into()).spawn(move || work(project, &shared, &events))?;
        Ok((worker, receiver))
    }

    pub fn enqueue(&self, call: Call) -> Result<(), Failure> {
        let mut queue = self.0.lock();
        if queue.calls.len() >= MAX_QUEUED {
            return Err(overloaded("queue"));
        }
        queue.calls.push_back((call, Instant::now()));
        self.0.wake.notify_one();
        Ok(())
    }

    /// A call that has started runs to its end.
    pub fn cancel(&self, id: &CallId) {
        self.0.lock().calls.retain(|(call, _)| call.id != *id);
    }

    pub fn busy_for(&self) -> Duration {
        self.0.lock().busy_since.map(|since| since.elapsed()).unwrap_or_default()
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.0.lock().closed = true;
        self.0.wake.notify_one();
    }
}

fn work(mut project: Project, shared: &Shared, events: &mpsc::UnboundedSender<Event>) {
    let mut fingerprint = project.fingerprint();
    let mut watched = Instant::now();
    loop {
        let mut queue = shared.lock();
        queue.busy_since = None;
        let idle = |queue: &mut Queue| queue.calls.is_empty() && !queue.closed;
        let (mut queue, _) = shared
            .wake
            .wait_timeout_while(queue, WATCH_INTERVAL, idle)
            .unwrap_or_else(PoisonError::into_inner);
        if queue.closed {
            return;
        }
        let next = queue.calls.pop_front();
        queue.busy_since = Some(Instant::now());
        drop(queue);

        if let Some((call, arrived)) = next {
            let outcome = run(&mut project, &call, arrived);
            let _ = events.send(Event::Finished(call.id, outcome));
        }
        if watched.elapsed() >= WATCH_INTERVAL {
            watched = Instant::now();
            if std::mem::replace(&mut fingerprint, project.fingerprint()) != fingerprint {
                let _ = events.send(Event::FilesChanged);
            }
        }
    }
}

fn run(project: &mut Project, call: &Call, arrived: Instant) -> Outcome {
    if arrived.elapsed() > Duration::from_millis(call.start_within_ms) {
        return Err(Failure::new(
            ErrorCode::EXPIRED,
            "the headless engine was busy, so the call did not run; try again",
        ));
    }
    catch_unwind(AssertUnwindSafe(|| answer(project, call))).unwrap_or_else(|_| {
        // Its caches may have been left half written.
        if let Ok(fresh) = Project::open(project.root()) {
            *project = fresh;
        }
        Err(Failure::new(
            ErrorCode::INTERNAL,
            "the headless engine crashed on this call; please report it with the document",
        ))
    })
}

fn answer(project: &mut Project, call: &Call) -> Outcome {
    match call.method.as_str() {
        ListTargets::NAME => typed(call, |_: ListTargets| project.targets().map(Answer::from)),
        ViewRequest::NAME => typed(call, |request: ViewRequest| project.view(&request)),
        InteractRequest::NAME => typed(call, |request: InteractRequest| project.interact(&request)),
        Reload::NAME => typed(call, |request: Reload| project.reload(&request).map(Answer::from)),
        ReadImage::NAME => typed(call, |request: ReadImage| {
            Ok(Answer { value: Empty {}, pictures: vec![project.read_image(&request)?] })
        }),
        RunTask::NAME => typed(call, |task: RunTask| match task.name.as_str() {
            "echo" => raw(&task.args).map(Answer::from),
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
    let request = call.params.parse().map_err(|error| {
        Failure::new(
            ErrorCode::INVALID_ARGUMENT,
            format!("the parameters of {} cannot be read: {error}", M::NAME),
        )
    })?;
    let Answer { value, pictures } = handle(request)?;
    let value = raw(&value)?;
    if value.as_str().len() + ENVELOPE_BYTES > MAX_TEXT_BYTES
        || pictures.iter().any(|picture| picture.data.len() + ENVELOPE_BYTES > MAX_BLOB_BYTES)
    {
        let message = format!(
            "the answer is over {} MiB of text or {} MiB a picture; ask for fewer widths or styles, or select an element",
            MAX_TEXT_BYTES >> 20,
            MAX_BLOB_BYTES >> 20
        );
        return Err(Failure::new(ErrorCode::TOO_LARGE, message));
    }
    Ok(Answer { value, pictures })
}

fn raw(value: &impl serde::Serialize) -> Result<RawJson, Failure> {
    RawJson::of(value).map_err(|error| Failure::new(ErrorCode::INTERNAL, error.to_string()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_513th_queued_call_is_refused() {
        // With no thread, nothing leaves the queue.
        let worker = Worker(Arc::default());
        let call = json!({ "id": "a", "method": "ui.view", "effect": "look", "startWithinMs": 0, "timeoutMs": 0, "caller": {} });
        let enqueue = || worker.enqueue(serde_json::from_str(&call.to_string()).unwrap());
        assert!((0..512).all(|_| enqueue().is_ok()));
        assert_eq!(enqueue().unwrap_err().code, ErrorCode::OVERLOADED);
    }
}
