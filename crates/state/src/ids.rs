//! Short opaque ids.

use aws_lc_rs::digest::{Context, SHA256};

/// 12 random hex digits. A version 4 UUID starts with that many.
pub fn random() -> String {
    uuid::Uuid::new_v4().simple().to_string()[..12].to_owned()
}

/// 24 hex digits that the parts determine.
pub fn digest(parts: &[&str]) -> String {
    let mut hash = Context::new(&SHA256);
    for part in parts {
        hash.update(&(part.len() as u64).to_be_bytes());
        hash.update(part.as_bytes());
    }
    let first = hash.finish().as_ref()[..12].iter().fold(0, |number, &byte| number << 8 | u128::from(byte));
    format!("{first:024x}")
}
