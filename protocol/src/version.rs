/// The newest protocol version that this crate speaks. Additions do not raise it.
pub const PROTOCOL_VERSION: u32 = 1;
/// The oldest protocol version that this crate speaks.
pub const MIN_PROTOCOL_VERSION: u32 = 1;

/// The WebSocket subprotocol of the link. Offering it is optional.
pub const SUBPROTOCOL: &str = "uihub";
/// Browsers cannot set headers, so they offer a second subprotocol: this prefix, then the token.
pub const TOKEN_SUBPROTOCOL_PREFIX: &str = "uihub.token.";

/// The two sides have no protocol version in common.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum VersionMismatch {
    #[error(
        "this engine speaks protocol {0} but the hub needs {MIN_PROTOCOL_VERSION} or newer: update the engine's uihub package"
    )]
    EngineTooOld(u32),
    #[error("this engine needs protocol {0} but the hub speaks at most {PROTOCOL_VERSION}: update the hub")]
    HubTooOld(u32),
}

/// Picks the newest version that the hub shares with an engine that speaks `oldest..=newest`.
pub fn negotiate(oldest: u32, newest: u32) -> Result<u32, VersionMismatch> {
    if newest < MIN_PROTOCOL_VERSION {
        Err(VersionMismatch::EngineTooOld(newest))
    } else if oldest > PROTOCOL_VERSION {
        Err(VersionMismatch::HubTooOld(oldest))
    } else {
        Ok(newest.min(PROTOCOL_VERSION))
    }
}
