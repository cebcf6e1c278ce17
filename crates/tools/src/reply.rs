use std::sync::Arc;

use base64::{Engine, engine::general_purpose};
use serde::Serialize;
use uihub_protocol::{Answer, Failure, Picture};

pub type ToolResult = Result<Reply, Failure>;

/// What an agent gets back: text, then any pictures. Cheap to clone.
#[derive(Debug, Clone, PartialEq)]
pub struct Reply {
    pub text: Arc<String>,
    pub pictures: Vec<Picture>,
}

impl Reply {
    pub fn text(text: impl Into<String>) -> Self {
        Self { text: Arc::new(text.into()), pictures: Vec::new() }
    }

    pub fn json(value: &impl Serialize) -> Self {
        Self::text(serde_json::to_string(value).expect("replies have string keys only"))
    }

    pub fn with_pictures(self, pictures: Vec<Picture>) -> Self {
        Self { pictures, ..self }
    }

    pub fn picture_bytes(&self) -> usize {
        self.pictures.iter().map(|picture| picture.data.len()).sum()
    }

    pub fn bytes(&self) -> usize {
        self.text.len() + self.picture_bytes()
    }
}

impl<T: Serialize> From<Answer<T>> for Reply {
    fn from(Answer { value, pictures }: Answer<T>) -> Self {
        Self::json(&value).with_pictures(pictures)
    }
}

/// Never the engine's own word for it, which could make a browser run the bytes as a page, or a model's
/// provider refuse the whole conversation.
pub fn picture_type(data: &[u8]) -> &'static str {
    if data.starts_with(b"\xFF\xD8") { "image/jpeg" } else { "image/png" }
}

/// Much of the work of relaying a picture, so it uses vector instructions where the library has them.
pub fn base64_engine() -> impl Engine {
    #[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon")))]
    let engine = base64::engine::Simd::standard(general_purpose::PAD);
    #[cfg(not(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon"))))]
    let engine = general_purpose::STANDARD;
    engine
}

pub fn base64(data: &[u8]) -> String {
    base64_engine().encode(data)
}
