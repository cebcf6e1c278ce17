//! Spares a connection's task a trip through the scheduler.

use std::{
    future::poll_fn,
    pin::pin,
    sync::{
        Arc,
        atomic::{AtomicU8, Ordering::AcqRel},
    },
    task::{Context, Poll, Wake, Waker},
};

use futures_util::task::AtomicWaker;

/// After this many, other tasks get their turn.
const POLLS_IN_A_ROW: usize = 3;
const POLLING: u8 = 1;
const WOKEN: u8 = 2;

/// Polls the future again at once if it was woken while it was being polled.
///
/// hyper wakes its own task to hand over each request's body. tokio takes that for a yield and rouses a second thread,
/// which adds a tenth to a call's time.
pub async fn absorbing_own_wakes<T>(future: impl Future<Output = T>) -> T {
    let relay = Arc::<Relay>::default();
    let (waker, mut future) = (Waker::from(relay.clone()), pin!(future));
    poll_fn(|cx| {
        relay.task.register(cx.waker());
        for _ in 0..POLLS_IN_A_ROW {
            relay.state.swap(POLLING, AcqRel);
            let polled = future.as_mut().poll(&mut Context::from_waker(&waker));
            if relay.state.swap(0, AcqRel) & WOKEN == 0 || polled.is_ready() {
                return polled;
            }
        }
        cx.waker().wake_by_ref();
        Poll::Pending
    })
    .await
}

#[derive(Default)]
struct Relay {
    state: AtomicU8,
    task: AtomicWaker,
}

impl Wake for Relay {
    fn wake(self: Arc<Self>) {
        self.wake_by_ref();
    }

    fn wake_by_ref(self: &Arc<Self>) {
        if self.state.fetch_or(WOKEN, AcqRel) & POLLING == 0 {
            self.task.wake();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How often the task runs, for a future that wakes itself this many times before it ends.
    async fn turns_for(mut wakes: usize) -> usize {
        let restless = poll_fn(|cx| {
            let Some(left) = wakes.checked_sub(1) else { return Poll::Ready(()) };
            wakes = left;
            cx.waker().wake_by_ref();
            Poll::Pending
        });
        let (mut absorbing, mut turns) = (pin!(absorbing_own_wakes(restless)), 0);
        poll_fn(|cx| {
            turns += 1;
            absorbing.as_mut().poll(cx)
        })
        .await;
        turns
    }

    #[tokio::test]
    async fn two_wakes_are_absorbed_and_none_is_lost() {
        assert_eq!([turns_for(2).await, turns_for(3).await, turns_for(6).await], [1, 2, 3]);
        absorbing_own_wakes(tokio::task::spawn_blocking(|| ())).await.unwrap();
    }
}
