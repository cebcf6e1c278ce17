use std::{borrow::Borrow, fmt, sync::Arc};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

macro_rules! opaque_id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
        #[serde(transparent)]
        pub struct $name(Arc<str>);

        impl $name {
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl From<&str> for $name {
            fn from(text: &str) -> Self {
                Self(text.into())
            }
        }

        impl From<String> for $name {
            fn from(text: String) -> Self {
                Self(text.into())
            }
        }

        impl Borrow<str> for $name {
            fn borrow(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&self.0)
            }
        }
    };
}

opaque_id! {
    /// Names one project on one machine. The engine chooses it. It is stable across restarts and
    /// differs between two machines or two clones. Letters, digits, `-`, `_` and `.` only.
    ProjectId
}

opaque_id! {
    /// Names one run of an engine. It outlasts script reloads and ends with the process.
    SessionId
}

opaque_id! {
    /// Names one call. It is unique across hubs and across restarts of a hub.
    CallId
}

opaque_id! {
    /// Names one element, as `@TAG.NUMBER` (`@k3f9x.12`). The engine mints it.
    ///
    /// TAG is 4 to 8 lower-case letters and digits, hashed from the session, the target and, for a
    /// document, the content of its UXML files; a ref with another tag is `stale_ref`. In a document,
    /// NUMBER is the element's place in tree order straight after instantiation, so that it holds
    /// across widths, themes and states; elements made later get higher numbers. In a live target it
    /// is handed out once per element, and never again.
    ElementRef
}
