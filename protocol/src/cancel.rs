//! How a `cancel` reaches work that is running, in the hub and in an engine.
//!
//! Layout and analysis recurse through code that cannot fail, so a stop unwinds the stack instead of
//! returning through it. Put a [`checkpoint`] only where all that outlasts the call is whole.

use std::{
    any::Any,
    cell::RefCell,
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
};

type Watch = Box<dyn FnMut(usize) -> Result<(), Box<dyn Any + Send>>>;

thread_local! {
    static WATCH: RefCell<Option<Watch>> = const { RefCell::new(None) };
}

/// Does `work` until `watch`, which is asked at each checkpoint on this thread, gives a reason to stop.
/// It is told how many bytes the work is about to allocate. A panic passes through.
pub fn watched<T, Reason: Send + 'static>(
    mut watch: impl FnMut(usize) -> Result<(), Reason> + 'static,
    work: impl FnOnce() -> T,
) -> Result<T, Reason> {
    struct Stop<Reason>(Reason);

    let watch: Watch = Box::new(move |bytes| watch(bytes).map_err(|reason| Box::new(Stop(reason)) as _));
    let outer = WATCH.replace(Some(watch));
    let outcome = catch_unwind(AssertUnwindSafe(work));
    WATCH.set(outer);
    outcome.map_err(|thrown| thrown.downcast::<Stop<Reason>>().unwrap_or_else(|panic| resume_unwind(panic)).0)
}

/// Does not return if the work is to stop. Outside [`watched`] it does nothing.
pub fn checkpoint() {
    checkpoint_before(0);
}

/// A [`checkpoint`] before one step that takes many bytes.
pub fn checkpoint_before(bytes: usize) {
    if let Some(Err(stop)) = WATCH.with_borrow_mut(|watch| watch.as_mut().map(|watch| watch(bytes))) {
        resume_unwind(stop);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_stops_at_the_first_checkpoint_that_its_watch_objects_to() {
        let mut passed = Vec::new();
        let work = || {
            for bytes in [1, 5, 9, 2] {
                checkpoint_before(bytes);
                passed.push(bytes);
            }
        };
        assert_eq!(watched(|bytes| if bytes > 5 { Err(bytes) } else { Ok(()) }, work), Err(9));
        assert_eq!(passed, [1, 5]);
        checkpoint_before(9);
    }

    #[test]
    #[should_panic = "a bug"]
    fn a_panic_is_not_taken_for_a_stop() {
        watched(|_| Err(()), || panic!("a bug")).ok();
    }
}
