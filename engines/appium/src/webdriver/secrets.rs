//! Texts that must reach no log or reply, even where a server or a device repeats them.

use std::sync::Arc;

use base64::{Engine as _, prelude::BASE64_STANDARD};
use parking_lot::Mutex;
use url::Url;

/// Anything shorter is found in ordinary words.
const LEAST_BYTES: usize = 4;
/// A part of a path that is this long is taken for a token.
const LEAST_PATH_TOKEN_BYTES: usize = 16;
/// Limit: typed secrets that are removed from logs, if they have 4 bytes or more. The first half stay, and the oldest
/// of the others is forgotten.
const MAX_SECRETS: usize = 256;

#[derive(Clone, Default)]
pub struct Secrets(Arc<Mutex<Vec<String>>>);

impl Secrets {
    pub const MASK: &str = "[redacted]";

    pub fn add(&self, secret: &str) {
        let mut all = self.0.lock();
        if secret.len() >= LEAST_BYTES && !all.iter().any(|known| known == secret) {
            // The first are the server's own, and stay.
            if all.len() == MAX_SECRETS {
                all.remove(MAX_SECRETS / 2);
            }
            all.push(secret.to_owned());
        }
    }

    pub(super) fn add_those_of(&self, address: &Url, login: Option<&(String, String)>) {
        if let Some((user, password)) = login {
            let header = BASE64_STANDARD.encode(format!("{user}:{password}"));
            for secret in
                [&header, password, address.password().unwrap_or_default(), user, address.username()]
            {
                self.add(secret);
            }
        }
        let segments = address.path_segments().into_iter().flatten();
        segments.filter(|part| part.len() >= LEAST_PATH_TOKEN_BYTES).for_each(|part| self.add(part));
        address.query_pairs().for_each(|(_, value)| self.add(&value));
    }

    pub fn redact(&self, text: &str) -> String {
        let all = self.0.lock();
        // The longest first, since one may hold another.
        let mut present = Vec::from_iter(all.iter().filter(|secret| text.contains(*secret)));
        present.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
        present.into_iter().fold(text.to_owned(), |text, secret| text.replace(secret, Self::MASK))
    }
}
