use std::fmt::Display;

/// The command line itself is at fault. This exits with 2, and any other error with 1.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UsageError(String);

impl UsageError {
    pub fn new(message: impl Display) -> Self {
        Self(message.to_string())
    }
}
