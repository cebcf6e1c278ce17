//! What has become of the `act` calls that the hub may still ask about.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use uihub_protocol::{Call, CallId, Failure};

use crate::{Outcome, methods::overloaded};

/// A full journal refuses new calls: dropping an entry would let its call run twice.
/// Limit: the actions that the headless or Appium engine remembers for the hub. Further actions are `overloaded`.
const MAX_ENTRIES: usize = 1024;
const LONGEST_WAIT: Duration = Duration::from_secs(24 * 60 * 60);

pub enum Known {
    Running,
    Finished(Outcome),
}

#[derive(Default)]
pub struct Journal(HashMap<CallId, (Known, Instant)>);

impl Journal {
    pub fn begin(&mut self, call: &Call) -> Result<(), Failure> {
        let now = Instant::now();
        self.0.retain(|_, (_, asked_until)| now < *asked_until);
        if self.0.len() >= MAX_ENTRIES {
            return Err(overloaded("journal"));
        }
        self.0.insert(
            call.id.clone(),
            (Known::Running, now + Duration::from_millis(call.timeout_ms).min(LONGEST_WAIT)),
        );
        Ok(())
    }

    pub fn finish(&mut self, id: &CallId, outcome: &Outcome) {
        if let Some((known, _)) = self.0.get_mut(id) {
            *known = Known::Finished(outcome.clone());
        }
    }

    pub fn find(&self, id: &CallId) -> Option<&Known> {
        self.0.get(id).map(|(known, _)| known)
    }

    pub fn forget(&mut self, id: &CallId) {
        self.0.remove(id);
    }
}

#[cfg(test)]
mod tests {
    use uihub_protocol::{Effect, ErrorCode};

    use super::*;

    #[test]
    fn a_full_journal_refuses_until_something_is_forgotten() {
        let call = |number: usize| Call {
            id: number.to_string().into(),
            method: String::new(),
            params: Default::default(),
            effect: Effect::Act,
            start_within_ms: 0,
            timeout_ms: u64::MAX,
            caller: Default::default(),
        };
        let mut journal = Journal::default();
        assert!((0..1024).all(|number| journal.begin(&call(number)).is_ok()));
        assert_eq!(journal.begin(&call(1024)).unwrap_err().code, ErrorCode::OVERLOADED);
        journal.forget(&"7".into());
        assert!(journal.begin(&call(1024)).is_ok());
    }
}
