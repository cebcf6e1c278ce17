use std::fmt;
use std::sync::Arc;

use bytes::Bytes;

#[derive(Debug, thiserror::Error)]
#[error("it is not a TrueType or OpenType font that can be read")]
pub struct FontError;

/// A typeface. Cheap to clone. It prints as its name.
#[derive(Debug, Clone, PartialEq)]
pub struct Font {
    name: Arc<str>,
    bytes: Bytes,
}

impl Font {
    /// Keep the handle for as long as the file is unchanged: shaped text is cached under it.
    pub fn load(name: &str, bytes: Bytes) -> Result<Self, FontError> {
        skrifa::FontRef::from_index(&bytes, 0).map_err(|_| FontError)?;
        Ok(Self { name: name.into(), bytes })
    }
}

impl fmt::Display for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}
