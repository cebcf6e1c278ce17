//! What the parsers take of one file.

/// Limit: the nesting of elements, counting through templates. It is an error.
pub const MAX_DEPTH: usize = 256;
/// Limit: an element's attributes or classes, and a file's templates or imports. It is reported as an error, and with
/// too many attributes or imports the file is dropped.
pub const MAX_NAMES: usize = 1024;
/// Limit: the bytes of an element's name, an attribute's name or a namespace in UXML. The file is dropped.
pub const MAX_NAME_BYTES: usize = 255;
/// Limit: the parts of a selector in a sheet. The sheet is dropped.
pub const MAX_SELECTOR_PARTS: usize = 32;
/// Limit: a value once its variables are filled in. It gives a diagnostic.
pub const MAX_VALUE_BYTES: usize = 16 << 10;
/// Limit: one file's syntax diagnostics. The rest are left out.
pub const MAX_FILE_DIAGNOSTICS: usize = 100;
/// Limit: the declarations that one reply of a running Unity gets from its sheets' text. Further rules have no
/// lines.
pub const MAX_TRACED_BYTES: usize = 16 << 20;
/// Limit: the definitions and uses of variables that are checked for one such reply. A warning says that not all
/// were.
pub const MAX_SCOPE_STEPS: usize = 5_000_000;
/// Limit: the undefined variables that are reported for one such reply. A warning says that not all were.
pub const MAX_UNDEFINED_VARIABLES: usize = 1000;
