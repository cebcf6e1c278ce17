//! What the engine refuses to go past. Each is far above real use; `docs/limits.md` lists them.

/// Limit: a text file, such as UXML, USS, data or translations. It is not read.
pub const MAX_TEXT_FILE_BYTES: u64 = 8 << 20;
/// Limit: an image, font, scene or prefab. It is not read.
pub const MAX_ASSET_BYTES: u64 = 64 << 20;
/// Limit: the elements in one view, with templates, list rows and the parts of controls. It is `too_large`.
pub const MAX_ELEMENTS: usize = 100_000;
/// Limit: the nesting of `@import`. It is an `invalid_document`.
pub const MAX_IMPORT_DEPTH: usize = 32;
/// Limit: the `var()` look-ups for one value, as in Unity. It gives a diagnostic.
pub const MAX_VARIABLE_LOOKUPS: usize = 100;
/// Limit: the focusable elements among which a gamepad's ways are worked out. `unreachable` is listed as not
/// checked.
pub const MAX_GAMEPAD_STOPS: usize = 2000;
/// Limit: the diagnostics in one reply. The rest are left out.
pub const MAX_DIAGNOSTICS: usize = 1000;
/// Limit: the folders of a project. The rest are not indexed.
pub const MAX_FOLDERS: usize = 200_000;
/// Limit: the pixels that a full-height view grows to. It is cut.
pub const MAX_FULL_HEIGHT: u32 = 65_536;
/// The most that `textScale` may lengthen a text.
pub const MAX_TEXT_SCALE: f32 = 10.0;
/// Limit: the text of all elements in one view. It is `too_large`.
pub const MAX_VIEW_TEXT_BYTES: usize = 4_000_000;
/// Limit: that text, times the call's widths or steps. It is `too_large`.
pub const MAX_LAID_OUT_TEXT_BYTES: usize = 16_000_000;
/// Limit: the pixels that one call paints, each counted once for every background or image over it. It is
/// `too_large`.
pub const MAX_LAYER_PIXELS: u64 = 2_000_000_000;
/// Limit: the memory that a call takes without claiming it from the budget. The call is heavy, and a project runs
/// one of those at a time.
pub const LIGHT_CALL_BYTES: usize = 24 << 20;
/// Limit: the documents that take steps at once, with no more elements in all than one view may have. A further one
/// is `overloaded`.
pub const MAX_HELD_DOCUMENTS: usize = 256;
pub const MAX_HELD_ELEMENTS: usize = MAX_ELEMENTS;
/// The longest that such a document is kept after its last call.
pub const MAX_LEASE: std::time::Duration = std::time::Duration::from_secs(60);
