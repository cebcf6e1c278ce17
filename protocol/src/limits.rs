//! The sizes that both ends of a link agree on.

/// Limit: a JSON message on the link. The engine fails the call with `too_large`, or else the hub closes its socket.
pub const MAX_TEXT_BYTES: usize = 16 << 20;
/// Limit: a binary message on the link. The engine fails the call with `too_large`, or else the hub closes its
/// socket.
pub const MAX_BLOB_BYTES: usize = 64 << 20;
/// Limit: a binary message's header. It is a `protocol_error`.
pub const MAX_BLOB_HEADER_BYTES: usize = 1024;
/// Limit: the pictures of one project's unfinished calls. The call is `too_large`.
pub const MAX_CALL_BLOB_BYTES: usize = 256 << 20;
/// Limit: the number of pictures for one call. It is `too_large`.
pub const MAX_CALL_BLOBS: usize = 1024;
/// Limit: the pixels that one call captures in one locale, or four times as many in all. It is `too_large`.
pub const MAX_CAPTURE_PIXELS: u64 = 100_000_000;
/// Limit: the elements of one screen. The tree is `truncated`, and its audit fails.
pub const MAX_FRAME_NODES: usize = 50_000;
/// Limit: one engine's tasks. Further ones are refused.
pub const MAX_TASKS: usize = 256;
/// Limit: an id on the link. It is a `protocol_error`.
pub const MAX_ID_BYTES: usize = 128;
