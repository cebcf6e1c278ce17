//! The Chromium that `uihub test` starts for a page.
//!
//! A [`Browser`] opens each [`Page`] with storage of its own, and adds the web engine to every document that the page
//! loads. The page needs no socket and no token: its calls go over the DevTools protocol, and the `Page` is the engine
//! that the hub sees. So it stays one project wherever the page navigates.

mod browser;
mod devtools;
mod locate;
mod page;
mod page_log;
mod tab;

use std::{io, path::PathBuf};

pub use self::{browser::Browser, devtools::DevToolsError, locate::locate, page::Page, tab::Size};

#[derive(Debug, thiserror::Error)]
pub enum BrowserError {
    #[error(
        "found no Chromium, Chrome or Edge. Install one, or give its path with --browser or UIHUB_CHROMIUM."
    )]
    NotFound,
    #[error("cannot start {}: {cause}. Check --browser and UIHUB_CHROMIUM.", program.display())]
    Spawn { program: PathBuf, cause: io::Error },
    #[error("{} did not start as a browser. Its last words were: {output}", program.display())]
    NoDevTools { program: PathBuf, output: String },
    #[error("cannot open {url} ({cause}). Check the address, and that its server is running.")]
    Navigation { url: String, cause: String },
    #[error("the browser failed: {0}")]
    DevTools(#[from] DevToolsError),
}
