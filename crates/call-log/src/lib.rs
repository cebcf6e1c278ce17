//! The log of who called which tool and how it ended, which `uihub call-log` and the dashboard show.

pub mod activity;
pub mod retention;
pub mod running;
mod search;
mod settings;
pub mod store;
mod writer;

pub use settings::CallLogSettings;
pub use store::{CallLogEntry, CallLogQuery, Participants};
pub use writer::{CallLog, LoggedCall};
