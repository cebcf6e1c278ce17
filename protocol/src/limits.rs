//! The sizes that both ends of a link agree on.

/// The largest JSON message, in bytes.
pub const MAX_TEXT_BYTES: usize = 16 << 20;
/// The largest binary message, in bytes.
pub const MAX_BLOB_BYTES: usize = 64 << 20;
/// The largest header of a binary message, in bytes.
pub const MAX_BLOB_HEADER_BYTES: usize = 1024;
/// The most binary data that one call may return, in bytes.
pub const MAX_CALL_BLOB_BYTES: usize = 256 << 20;
/// The most binary messages that one call may return.
pub const MAX_CALL_BLOBS: usize = 1024;
/// The most pixels that one call may capture, over all its viewports.
pub const MAX_CAPTURE_PIXELS: u64 = 100_000_000;
/// The most nodes in one frame.
pub const MAX_FRAME_NODES: usize = 50_000;
/// The most tasks that one engine may register.
pub const MAX_TASKS: usize = 256;
/// The longest id, in bytes.
pub const MAX_ID_BYTES: usize = 128;
