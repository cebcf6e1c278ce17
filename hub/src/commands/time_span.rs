//! The value of a flag such as `--since 2h`.

use std::time::Duration;

/// The library's own errors speak of offsets, and suggest milliseconds.
pub fn parse(text: &str) -> Result<Duration, &'static str> {
    humantime::parse_duration(text).map_err(|_| "give a number with a unit, such as 30s, 15m, 12h or 7d")
}
