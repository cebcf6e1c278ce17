//! What the hub and a headless project's process say over its stdin and stdout, a line of JSON each.
//! Calls go over the link, as to any engine. The process ends when its stdin does, so it never outlives the hub.

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncWrite, AsyncWriteExt, BufReader, Lines};
use uihub_headless::link::{MemoryGrant, MemoryRequest};
use uihub_protocol::ProjectInfo;

#[derive(Serialize, Deserialize)]
pub enum ToChild {
    /// Answers `Opened`, unless the project is there already.
    Join,
    Grant(MemoryGrant),
}

#[derive(Serialize, Deserialize)]
pub enum FromChild {
    Opened(Box<ProjectInfo>),
    /// The folder cannot be opened, or the hub has refused the project.
    Failed(String),
    Memory(MemoryRequest),
}

pub struct Reader<R>(Lines<BufReader<R>>);

impl<R: AsyncRead + Unpin> Reader<R> {
    pub fn new(pipe: R) -> Self {
        Self(BufReader::new(pipe).lines())
    }

    /// `None` once the other side has gone.
    pub async fn next<T: DeserializeOwned>(&mut self) -> Option<T> {
        serde_json::from_str(&self.0.next_line().await.ok()??).ok()
    }
}

/// That the other side has gone is for the reader to find.
pub async fn send(pipe: &mut (impl AsyncWrite + Unpin), message: &impl Serialize) {
    let line = serde_json::to_string(message).expect("messages have string keys only") + "\n";
    if pipe.write_all(line.as_bytes()).await.is_ok() {
        pipe.flush().await.ok();
    }
}
