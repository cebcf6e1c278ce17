//! The browser's process.

use std::{collections::VecDeque, ffi::OsString, path::Path, process::Stdio, time::Duration};

use serde_json::json;
use tempfile::TempDir;
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::{Child, ChildStderr, Command},
    sync::oneshot,
    time::timeout,
};

use crate::{BrowserError, Page, Size, devtools::DevTools, tab::Tab};

/// Limit: the wait for the browser to start. The flow fails.
const START_WITHIN: Duration = Duration::from_secs(60);
const CLOSE_WITHIN: Duration = Duration::from_secs(3);
/// How many of a failed browser's last lines its error repeats.
const LAST_WORDS: usize = 5;
const FLAGS: [&str; 20] = [
    "--headless",
    "--no-startup-window",
    "--no-first-run",
    "--no-default-browser-check",
    // It asks no other host for anything by itself, and does not touch the user's keys.
    "--disable-background-networking",
    "--disable-breakpad",
    "--disable-component-update",
    "--disable-component-extensions-with-background-pages",
    "--disable-extensions",
    "--disable-sync",
    "--password-store=basic",
    "--use-mock-keychain",
    // Each page runs at full speed, and loads afresh when it is gone back to.
    "--disable-background-timer-throttling",
    "--disable-renderer-backgrounding",
    "--disable-features=BackForwardCache,Translate,MediaRouter,OptimizationHints,PaintHolding",
    // Pictures are the same on every run.
    "--force-color-profile=srgb",
    "--hide-scrollbars",
    "--mute-audio",
    // A container has little shared memory and no graphics card, and a page may need WebGL.
    "--disable-dev-shm-usage",
    "--enable-unsafe-swiftshader",
];

/// Dropping it kills the process.
pub struct Browser {
    devtools: DevTools,
    process: Child,
    /// Last, so that the process has been told to end before its files go.
    profile: TempDir,
}

impl Browser {
    pub async fn launch(program: &Path) -> Result<Self, BrowserError> {
        let cannot_start = |cause| BrowserError::Spawn { program: program.into(), cause };
        let profile = tempfile::Builder::new().prefix("uihub-browser-").tempdir().map_err(cannot_start)?;
        let mut profile_flag = OsString::from("--user-data-dir=");
        profile_flag.push(profile.path());
        let mut command = command(program, profile.path());
        command.args(FLAGS).arg(profile_flag).stderr(Stdio::piped());
        let mut process = command.kill_on_drop(true).spawn().map_err(cannot_start)?;
        let (announce, announced) = oneshot::channel();
        let output = tokio::spawn(last_words(process.stderr.take().expect("it is piped"), announce));
        if let Ok(Some(devtools)) = timeout(START_WITHIN, connect(&mut process, announced)).await {
            return Ok(Self { devtools, process, profile });
        }
        process.kill().await.ok();
        let output = timeout(CLOSE_WITHIN, output).await.ok().and_then(Result::ok).flatten();
        Err(BrowserError::NoDevTools { program: program.into(), output: output.unwrap_or("none".into()) })
    }

    pub fn has_ended(&self) -> bool {
        self.devtools.has_ended()
    }

    /// Resolves once the page has loaded. It has cookies and storage of its own.
    pub fn open(&self, url: String, size: Size) -> impl Future<Output = Result<Page, BrowserError>> + use<> {
        let devtools = self.devtools.clone();
        async move { Page::load(Tab::new(&devtools, size).await?, &url).await }
    }

    pub async fn close(mut self) {
        let ending = async {
            // It may end before it has answered.
            self.devtools.send("Browser.close", json!({})).await.ok();
            self.process.wait().await
        };
        if timeout(CLOSE_WITHIN, ending).await.is_err() {
            self.process.kill().await.ok();
        }
        self.profile.close().ok();
    }
}

/// Chromium reads descriptor 3 and writes 4. It ends when those close, so even a runner that is killed leaves none behind.
/// Its own port would let every user of the machine drive it.
#[cfg(unix)]
fn command(program: &Path, profile: &Path) -> Command {
    use std::os::unix::fs::MetadataExt;

    let mut command = Command::new("/bin/sh");
    command
        .args(["-c", r#"exec "$0" "$@" 3<&0 4>&1 </dev/null >&2"#])
        .arg(program)
        .arg("--remote-debugging-pipe")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    // It refuses to start its sandbox as root. Whoever made the profile is who we are.
    if profile.metadata().is_ok_and(|made| made.uid() == 0) {
        command.arg("--no-sandbox");
    }
    // Ctrl+C is for the runner, which has a report to write.
    command.process_group(0);
    command
}

#[cfg(not(unix))]
fn command(program: &Path, _profile: &Path) -> Command {
    let mut command = Command::new(program);
    command.arg("--remote-debugging-port=0").stdin(Stdio::null()).stdout(Stdio::null());
    command
}

/// Resolves once the browser answers. `announced` is the address of its own port, where it has one.
async fn connect(process: &mut Child, announced: oneshot::Receiver<String>) -> Option<DevTools> {
    let devtools = if cfg!(unix) {
        DevTools::over_pipes(process.stdin.take()?, process.stdout.take()?)
    } else {
        DevTools::over_websocket(&announced.await.ok()?).await?
    };
    devtools.send("Browser.getVersion", json!({})).await.ok().map(|_| devtools)
}

/// Reads for as long as the browser lives, since a full pipe would stop it.
async fn last_words(output: ChildStderr, announce: oneshot::Sender<String>) -> Option<String> {
    let (mut lines, mut last, mut announce) =
        (BufReader::new(output).split(b'\n'), VecDeque::new(), Some(announce));
    while let Ok(Some(line)) = lines.next_segment().await {
        let text = String::from_utf8_lossy(&line).trim().to_owned();
        if let Some(address) = text.strip_prefix("DevTools listening on ") {
            announce.take().map(|announce| announce.send(address.to_owned()));
        }
        last.drain(..last.len().saturating_sub(LAST_WORDS - 1));
        last.push_back(text);
    }
    (!last.is_empty()).then(|| Vec::from(last).join(" "))
}
