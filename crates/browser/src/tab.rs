//! One tab, as the DevTools protocol has it. `engines/web/runner/injected.ts` is the other end of its messages.

use futures_util::future::try_join_all;
use serde_json::{Value, json};
use tokio::sync::mpsc;

use crate::{
    BrowserError,
    devtools::{DevTools, DevToolsError, Event},
};

/// `npm run build` makes it from `engines/web/`.
const ENGINE: &str = include_str!("../assets/injected.js");
const TO_RUNNER: &str = "__uihubToRunner";
const TO_PAGE: &str = "__uihubToPage";
const MESSAGE: &str = "Runtime.bindingCalled";
const DIALOG: &str = "Page.javascriptDialogOpening";
const CRASH: &str = "Inspector.targetCrashed";
const DETACHMENT: &str = "Inspector.detached";

/// Of a page's viewport, in CSS pixels.
#[derive(Debug, Clone, Copy)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

pub enum TabEvent {
    /// From the engine in the page.
    Message(String),
    /// An alert, a question or a prompt with this text has been accepted.
    Dialog(String),
    /// The page crashed or closed, or the browser ended.
    Gone,
}

/// Dropping it closes the tab, and throws its storage away.
pub struct Tab {
    session: DevTools,
    events: mpsc::Receiver<Event>,
    _storage: Storage,
}

struct Storage {
    devtools: DevTools,
    context: Value,
}

impl Drop for Storage {
    fn drop(&mut self) {
        let (devtools, context) = (self.devtools.clone(), json!({ "browserContextId": self.context }));
        tokio::spawn(async move { devtools.send("Target.disposeBrowserContext", context).await });
    }
}

impl Tab {
    pub async fn new(devtools: &DevTools, Size { width, height }: Size) -> Result<Self, DevToolsError> {
        let made = devtools.send("Target.createBrowserContext", json!({ "disposeOnDetach": true })).await?;
        let storage = Storage { devtools: devtools.clone(), context: made["browserContextId"].clone() };
        let target = json!({ "url": "about:blank", "browserContextId": storage.context });
        let target = devtools.send("Target.createTarget", target).await?;
        let attachment = json!({ "targetId": target["targetId"], "flatten": true });
        let attached = devtools.send("Target.attachToTarget", attachment).await?;
        let (session, events) = devtools.attach(
            attached["sessionId"].as_str().unwrap_or_default(),
            &[MESSAGE, DIALOG, CRASH, DETACHMENT],
        );
        let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        let set_up = [
            ("Inspector.enable", json!({})),
            ("Page.enable", json!({})),
            ("Runtime.enable", json!({})),
            ("Runtime.addBinding", json!({ "name": TO_RUNNER })),
            ("Page.addScriptToEvaluateOnNewDocument", json!({ "source": ENGINE })),
            ("Emulation.setDeviceMetricsOverride", metrics),
            ("Emulation.setFocusEmulationEnabled", json!({ "enabled": true })),
        ];
        try_join_all(set_up.map(|(method, params)| session.send(method, params))).await?;
        Ok(Self { session, events, _storage: storage })
    }

    pub async fn navigate(&self, url: &str) -> Result<(), BrowserError> {
        let cause = match self.session.send("Page.navigate", json!({ "url": url })).await {
            Ok(reply) => reply["errorText"].as_str().filter(|text| !text.is_empty()).map(String::from),
            Err(error) => Some(error.to_string()),
        };
        cause.map_or(Ok(()), |cause| Err(BrowserError::Navigation { url: url.into(), cause }))
    }

    /// Dropping the future loses no event.
    pub async fn next_event(&mut self) -> TabEvent {
        let Some(event) = self.events.recv().await else { return TabEvent::Gone };
        let text = |name: &str| event.params[name].as_str().unwrap_or_default().to_owned();
        match &*event.method {
            MESSAGE => TabEvent::Message(text("payload")),
            DIALOG => {
                let (session, answer) =
                    (self.session.clone(), json!({ "accept": true, "promptText": text("defaultPrompt") }));
                tokio::spawn(async move { session.send("Page.handleJavaScriptDialog", answer).await });
                TabEvent::Dialog(text("message"))
            }
            _ => TabEvent::Gone,
        }
    }

    /// Only the document whose tag is `load` takes the message. One that has unloaded never answers.
    pub fn send(&self, load: &str, message: Value) {
        tokio::spawn(tell(self.session.clone(), load.to_owned(), message));
    }

    /// Takes a picture of the viewport, and hands it to that document.
    pub fn send_picture(&self, load: &str) {
        let (session, load) = (self.session.clone(), load.to_owned());
        tokio::spawn(async move {
            let message =
                match session.send("Page.captureScreenshot", json!({ "optimizeForSpeed": true })).await {
                    Ok(picture) => json!({ "type": "captured", "png": picture["data"] }),
                    Err(error) => json!({ "type": "captured", "error": error.to_string() }),
                };
            tell(session, load, message).await;
        });
    }
}

async fn tell(session: DevTools, load: String, message: Value) {
    // As text inside text, since JSON that is read as a script gives `__proto__` a meaning.
    let expression =
        format!("globalThis.{TO_PAGE}?.({}, {})", Value::from(load), Value::from(message.to_string()));
    session.send("Runtime.evaluate", json!({ "expression": expression, "userGesture": true })).await.ok();
}
