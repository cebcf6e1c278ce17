//! One budget of memory for the hub and its headless projects. Heavy work claims its bytes before it
//! starts, and waits its turn.

mod ledger;
mod shares;

use std::{
    collections::HashMap,
    pin::pin,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use bytes::Bytes;
use parking_lot::{Mutex, MutexGuard};
use tokio::sync::{Notify, oneshot};
use uihub_protocol::{ErrorCode, Failure};

use self::ledger::{Claim, Ledger, Ticket};
pub use self::{
    ledger::Use,
    shares::{DEFAULT_MIB, LEAST_MIB, Shares},
};

/// A reply up to this size is not counted, which keeps the budget out of an ordinary call's way.
pub const UNCOUNTED_BYTES: usize = 64 << 10;
/// Limit: one token's heavy calls that wait for memory. Further ones are `overloaded`.
const MAX_WAITING_PER_CALLER: usize = 256;
/// How long buffered replies may hold up a socket or a call. It is well below a link's limit of silence.
/// Limit: the wait for room to buffer a large reply. The call is `overloaded`, or `outcome_unknown` if it has run.
const BUFFER_PATIENCE: Duration = Duration::from_secs(10);
/// Once this much has been released, the allocator is made to give its free pages to the system.
const TRIM_AFTER_BYTES: usize = 32 << 20;

/// Gives the allocator's free pages back to the system.
pub fn trim() {
    mimalloc::collect(true);
}

#[derive(Clone, Default)]
pub struct Budget(Arc<Shared>);

#[derive(Default)]
struct Shared {
    books: Mutex<Books>,
    calls: AtomicU64,
    released: Notify,
}

#[derive(Default)]
struct Books {
    ledger: Ledger,
    waiters: HashMap<Ticket, oneshot::Sender<()>>,
    untrimmed_bytes: usize,
    released_since_tick: bool,
}

impl Budget {
    pub fn set_size(&self, mebibytes: u32) {
        self.books().ledger.shares = Shares::of(mebibytes);
    }

    pub fn shares(&self) -> Shares {
        self.books().ledger.shares
    }

    /// For one call. Callers take turns.
    pub fn account(&self, caller: Arc<str>) -> Arc<Account> {
        let call = self.0.calls.fetch_add(1, Ordering::Relaxed);
        Arc::new(Account { budget: self.clone(), call, caller, kept: Mutex::default() })
    }

    /// How many claims wait for their turn.
    pub fn waiting(&self) -> usize {
        self.books().ledger.waiting().len()
    }

    /// Gives freed memory back to the system in a lull. The allocator would only do so when it is next used.
    pub fn tick(&self) {
        let mut books = self.books();
        if !std::mem::take(&mut books.released_since_tick) && books.untrimmed_bytes >= TRIM_AFTER_BYTES {
            books.untrimmed_bytes = 0;
            tokio::task::spawn_blocking(trim);
        }
    }

    fn books(&self) -> MutexGuard<'_, Books> {
        self.0.books.lock()
    }

    /// `None` if `attempt` has not succeeded in time.
    async fn once_released<T>(&self, attempt: impl Fn(&mut Ledger) -> Option<T>) -> Option<T> {
        if let Some(done) = attempt(&mut self.books().ledger) {
            return Some(done);
        }
        let retrying = async {
            loop {
                let released = pin!(self.0.released.notified());
                if let Some(done) = attempt(&mut self.books().ledger) {
                    return done;
                }
                released.await;
            }
        };
        Box::pin(tokio::time::timeout(BUFFER_PATIENCE, retrying)).await.ok()
    }
}

impl Books {
    fn admit(&mut self) {
        for ticket in self.ledger.admit() {
            self.waiters.remove(&ticket).map(|waiter| waiter.send(()));
        }
    }
}

/// One call's way to the budget.
pub struct Account {
    budget: Budget,
    call: u64,
    caller: Arc<str>,
    kept: Mutex<Vec<Grant>>,
}

impl Account {
    /// The most bytes that the call can still claim.
    pub fn room(&self) -> usize {
        self.budget.books().ledger.room_for(self.call)
    }

    /// Fails with `too_large` if the call could never be given this much more.
    pub fn check_room(&self, bytes: usize) -> Result<(), Failure> {
        let (room, most) = (self.room(), self.budget.shares().call);
        if bytes <= room { Ok(()) } else { Err(too_large(bytes.saturating_add(most - room), most)) }
    }

    /// Waits for the call's turn.
    pub async fn claim(&self, purpose: Use, bytes: usize) -> Result<Grant, Failure> {
        self.check_room(bytes)?;
        let (waiter, admitted) = oneshot::channel();
        let grant = {
            let mut books = self.budget.books();
            let own = books.ledger.waiting().filter(|claim| claim.caller == self.caller).count();
            if own >= MAX_WAITING_PER_CALLER && !books.ledger.shares.is_small(bytes) {
                let message =
                    format!("{own} heavy calls of this token wait for memory; let some finish first");
                return Err(Failure::new(ErrorCode::OVERLOADED, message));
            }
            let ticket = books.ledger.enqueue(self.entry(purpose, bytes));
            books.waiters.insert(ticket, waiter);
            books.admit();
            self.grant(purpose, ticket)
        };
        admitted.await.ok();
        Ok(grant)
    }

    /// Counts memory that is in use already.
    pub fn charge(&self, purpose: Use, bytes: usize) -> Grant {
        self.grant(purpose, self.budget.books().ledger.charge(self.entry(purpose, bytes)))
    }

    /// Counts part of an engine's reply, once other calls' replies leave room for it.
    pub async fn receive(&self, bytes: usize) -> Result<Grant, Failure> {
        let charge = |ledger: &mut Ledger| {
            ledger.can_receive(self.call, bytes).then(|| ledger.charge(self.entry(Use::Received, bytes)))
        };
        let ticket = self.budget.once_released(charge).await.ok_or_else(|| {
            let message = "the call ran, but the hub's memory was full of other replies, so its own was dropped; \
                look before repeating a call that changes something";
            Failure::new(ErrorCode::OUTCOME_UNKNOWN, message)
        })?;
        Ok(self.grant(Use::Received, ticket))
    }

    /// Counts part of a reply until the last of it has been written to its client.
    pub fn sending(&self, data: Bytes) -> Bytes {
        struct Counted {
            data: Bytes,
            _grant: Grant,
        }
        impl AsRef<[u8]> for Counted {
            fn as_ref(&self) -> &[u8] {
                &self.data
            }
        }

        if data.len() <= UNCOUNTED_BYTES {
            return data;
        }
        Bytes::from_owner(Counted { _grant: self.charge(Use::Unsent, data.len()), data })
    }

    /// Holds up a caller that asks for replies faster than it reads them.
    pub async fn until_replies_are_read(&self) -> Result<(), Failure> {
        let read = self.budget.once_released(|ledger| ledger.reads_replies(&self.caller).then_some(()));
        read.await.ok_or_else(|| {
            let message = "this token's clients have left large replies unread, so the call did not run; \
                read them, or close those connections";
            Failure::new(ErrorCode::OVERLOADED, message)
        })
    }

    /// Keeps a grant until the call ends, or until it is [taken](Self::take).
    pub fn keep(&self, grant: Grant) {
        self.kept().push(grant);
    }

    pub fn take(&self, purpose: Use) -> Vec<Grant> {
        self.kept().extract_if(.., |grant| grant.purpose == purpose).collect()
    }

    fn kept(&self) -> MutexGuard<'_, Vec<Grant>> {
        self.kept.lock()
    }

    fn entry(&self, purpose: Use, bytes: usize) -> Claim {
        Claim { call: self.call, caller: self.caller.clone(), purpose, bytes }
    }

    fn grant(&self, purpose: Use, ticket: Ticket) -> Grant {
        Grant { budget: self.budget.clone(), purpose, ticket }
    }
}

fn too_large(needed: usize, most: usize) -> Failure {
    let message = format!(
        "this call needs at least {} MiB of memory, and one call may have {}; ask for fewer widths, a smaller \
         size or a smaller document, or start the hub with a larger --memory-mib",
        needed.div_ceil(1 << 20),
        most >> 20
    );
    Failure::too_heavy(message)
}

/// Dropping it returns its bytes to the budget.
pub struct Grant {
    budget: Budget,
    purpose: Use,
    ticket: Ticket,
}

impl Drop for Grant {
    fn drop(&mut self) {
        let mut books = self.budget.books();
        books.waiters.remove(&self.ticket);
        let bytes = books.ledger.release(self.ticket);
        books.untrimmed_bytes = books.untrimmed_bytes.saturating_add(bytes);
        books.released_since_tick |= bytes > UNCOUNTED_BYTES;
        books.admit();
        self.budget.0.released.notify_waiters();
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    const MIB: usize = 1 << 20;

    fn code<T>(outcome: Result<T, Failure>) -> Option<ErrorCode> {
        outcome.err().map(|failure| failure.code)
    }

    #[tokio::test]
    async fn one_call_has_512_mib_with_what_it_holds() {
        let account = Budget::default().account("ada".into());
        let _held = account.claim(Use::Hold, 500 * MIB).await.unwrap();
        assert_eq!(code(account.claim(Use::Work, 12 * MIB).await), None);
        assert_eq!(code(account.claim(Use::Work, 12 * MIB + 1).await), Some(ErrorCode::TOO_LARGE));
    }

    #[test]
    fn a_token_has_256_claims_waiting() {
        let budget = Budget::default();
        let [ada, bob] = ["ada", "bob"].map(|name| budget.account(name.into()));
        let _busy = bob.charge(Use::Work, 704 * MIB);
        let mut claims = Vec::from_iter((0..256).map(|_| Box::pin(ada.claim(Use::Work, 99 * MIB))));
        assert!(claims.iter_mut().all(|claim| claim.now_or_never().is_none()));
        let outcome = |account: &Account| account.claim(Use::Work, 99 * MIB).now_or_never().map(code);
        assert_eq!([outcome(&ada), outcome(&bob)], [Some(Some(ErrorCode::OVERLOADED)), None]);
    }

    #[tokio::test(start_paused = true)]
    async fn a_reply_waits_for_room_and_is_then_refused() {
        let budget = Budget::default();
        let [first, second] = [(); 2].map(|()| budget.account("ada".into()));
        let full = first.receive(256 * MIB).await.unwrap();
        assert_eq!(code(second.receive(1).await), Some(ErrorCode::OUTCOME_UNKNOWN));
        let (received, ()) = tokio::join!(second.receive(1), async { drop(full) });
        assert_eq!(code(received), None);
    }

    #[tokio::test(start_paused = true)]
    async fn unread_replies_hold_up_their_own_caller_only() {
        let budget = Budget::default();
        let [ada, bob] = ["ada", "bob"].map(|name| budget.account(name.into()));
        let last_slice = ada.sending(vec![0; 64 * MIB + 1].into()).slice(..1);
        assert_eq!(code(ada.until_replies_are_read().await), Some(ErrorCode::OVERLOADED));
        assert_eq!(code(bob.until_replies_are_read().await), None);
        drop(last_slice);
        assert_eq!(code(ada.until_replies_are_read().await), None);
    }
}
