//! Parsers from crates that are too slow to build for fuzzing, since they bring TLS and SQLite. Their source files are
//! compiled here as they are, beside the few names that they expect of their own crates.

extern crate self as uihub_access;

#[path = "../../crates/endpoints/src/mcp/accept.rs"]
pub mod accept;
#[path = "../../crates/relay/src/json.rs"]
pub mod json;
#[path = "../../engines/appium/src/logs"]
pub mod logs {
    pub mod logcat;
    pub mod processes;
    pub mod record;
    pub mod syslog;
}
#[path = "../../crates/access/src/names.rs"]
pub mod names;
#[path = "../../crates/access/src/peer.rs"]
mod peer;
#[path = "../../engines/appium/src/platform.rs"]
#[allow(dead_code)]
mod platform;
#[path = "../../crates/reports/src/refs.rs"]
pub mod refs;
#[path = "../../crates/scene/src/path.rs"]
pub mod scene_path;
#[path = "../../crates/endpoints/src/http/site.rs"]
pub mod site;
#[path = "../../engines/appium/src/source/mod.rs"]
pub mod source;

use axum::{
    http::StatusCode,
    response::{IntoResponse, Response},
};
use uihub_protocol::Failure;

pub use self::{peer::Peer, platform::Platform};

mod capabilities {
    pub const DRIVER_TAGS: [&str; 1] = ["appium"];
}

mod webdriver {
    pub struct Secrets;

    impl Secrets {
        pub const MASK: &str = "[redacted]";
    }
}

fn reject(status: StatusCode, _: Failure) -> Response {
    status.into_response()
}
