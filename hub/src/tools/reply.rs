use std::sync::Arc;

use serde::Serialize;
use uihub_protocol::{Failure, Picture};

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
