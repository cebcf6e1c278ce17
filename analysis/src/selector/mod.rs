//! The selectors that callers write: USS, a bare name or a ref.

mod matching;
mod misses;
mod parse;

pub use self::{
    matching::matches,
    misses::{ambiguous, no_match, only_match, suggestion},
    parse::{MAX_SELECTOR_BYTES, parse, pseudo},
};
