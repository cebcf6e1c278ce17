//! Commands and events of the DevTools protocol, over the browser's pipes or its WebSocket.

use std::{collections::HashMap, future::ready, pin::pin, sync::Arc, time::Duration};

use futures_util::{Sink, SinkExt, Stream, StreamExt, sink, stream};
use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::{
    io::{AsyncBufReadExt, AsyncRead, AsyncWrite, AsyncWriteExt, BufReader},
    net::TcpStream,
    sync::{mpsc, oneshot},
    time::timeout,
};
use tokio_tungstenite::{
    client_async,
    tungstenite::{self, Message},
};

/// Limit: the wait for the browser's answer to a command. The flow fails.
const ANSWER_WITHIN: Duration = Duration::from_secs(60);
/// Limit: a page's messages that the runner has not read. The page counts as crashed.
const MAX_UNREAD_EVENTS: usize = 100_000;
/// Further commands wait their turn.
const COMMAND_BACKLOG: usize = 256;
/// Ends each message on a pipe.
const END: u8 = 0;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum DevToolsError {
    #[error("{0}")]
    Refused(String),
    #[error("it has ended")]
    Ended,
    #[error("it did not answer {0} within {seconds} s", seconds = ANSWER_WITHIN.as_secs())]
    Silent(&'static str),
}

/// Speaks to the browser, or to one of its tabs. The connection closes with the last clone.
#[derive(Clone)]
pub struct DevTools {
    commands: mpsc::Sender<String>,
    routes: Arc<Mutex<Routes>>,
    session: Option<Arc<str>>,
}

pub struct Event {
    pub method: String,
    pub params: Value,
}

#[derive(Default)]
struct Routes {
    last_command: u64,
    waiting: HashMap<u64, oneshot::Sender<Result<Value, DevToolsError>>>,
    /// By session.
    listeners: HashMap<Arc<str>, Listener>,
}

struct Listener {
    methods: &'static [&'static str],
    events: mpsc::Sender<Event>,
}

/// An answer, which has an `id`, or an event.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Incoming {
    id: Option<u64>,
    result: Value,
    error: Option<Refusal>,
    session_id: String,
    method: String,
    params: Value,
}

#[derive(Deserialize)]
struct Refusal {
    message: String,
}

impl DevTools {
    pub fn over_pipes(
        to_browser: impl AsyncWrite + Send + Unpin + 'static,
        from_browser: impl AsyncRead + Send + Unpin + 'static,
    ) -> Self {
        let outgoing = sink::unfold(to_browser, async |mut pipe, command: String| {
            pipe.write_all(&[command.as_bytes(), &[END]].concat()).await.map(|()| pipe)
        });
        let incoming = stream::unfold(BufReader::new(from_browser).split(END), async |mut messages| {
            Some((messages.next_segment().await.ok()??, messages))
        });
        Self::start(outgoing, incoming)
    }

    /// `address` is the one that the browser has announced.
    pub async fn over_websocket(address: &str) -> Option<Self> {
        let (host, _) = address.strip_prefix("ws://")?.split_once('/')?;
        let stream = TcpStream::connect(host).await.ok()?;
        stream.set_nodelay(true).ok()?;
        let (outgoing, incoming) = client_async(address, stream).await.ok()?.0.split();
        Some(Self::start(
            outgoing.with(|command: String| ready(Ok::<_, tungstenite::Error>(Message::text(command)))),
            incoming.scan((), |(), message| ready(message.ok().map(Message::into_data))),
        ))
    }

    fn start(
        outgoing: impl Sink<String, Error: Send> + Send + 'static,
        incoming: impl Stream<Item: AsRef<[u8]> + Send> + Send + 'static,
    ) -> Self {
        let (commands, mut unsent) = mpsc::channel(COMMAND_BACKLOG);
        let devtools = Self { commands, routes: Arc::default(), session: None };
        let routes = devtools.routes.clone();
        tokio::spawn(async move {
            let (mut outgoing, mut incoming) = (pin!(outgoing), pin!(incoming));
            let write = async {
                while let Some(command) = unsent.recv().await
                    && outgoing.send(command).await.is_ok()
                {}
            };
            let read = async {
                while let Some(message) = incoming.next().await {
                    if let Ok(message) = serde_json::from_slice(message.as_ref()) {
                        routes.lock().deliver(message);
                    }
                }
            };
            tokio::select! {
                () = write => {}
                () = read => {}
            }
            // In this order, so that nobody starts to wait after the waiters have been told.
            unsent.close();
            *routes.lock() = Routes::default();
        });
        devtools
    }

    pub fn has_ended(&self) -> bool {
        self.commands.is_closed()
    }

    /// Gives the way to one tab, and its events of these `methods`. They end when the browser does.
    pub fn attach(&self, session: &str, methods: &'static [&'static str]) -> (Self, mpsc::Receiver<Event>) {
        let (session, (events, received)) = (Arc::<str>::from(session), mpsc::channel(MAX_UNREAD_EVENTS));
        let mut routes = self.routes.lock();
        routes.listeners.retain(|_, listener| !listener.events.is_closed());
        if !self.has_ended() {
            routes.listeners.insert(session.clone(), Listener { methods, events });
        }
        (Self { session: Some(session), ..self.clone() }, received)
    }

    pub async fn send(&self, method: &'static str, params: Value) -> Result<Value, DevToolsError> {
        let (id, answered) = self.routes.lock().expect_answer();
        let mut command = json!({ "id": id, "method": method, "params": params });
        if let Some(session) = &self.session {
            command["sessionId"] = (**session).into();
        }
        let exchange = async {
            self.commands.send(command.to_string()).await.map_err(|_| DevToolsError::Ended)?;
            answered.await.unwrap_or(Err(DevToolsError::Ended))
        };
        let outcome = timeout(ANSWER_WITHIN, exchange).await;
        self.routes.lock().waiting.remove(&id);
        outcome.unwrap_or(Err(DevToolsError::Silent(method)))
    }
}

impl Routes {
    fn expect_answer(&mut self) -> (u64, oneshot::Receiver<Result<Value, DevToolsError>>) {
        let (answer, answered) = oneshot::channel();
        self.last_command += 1;
        self.waiting.insert(self.last_command, answer);
        (self.last_command, answered)
    }

    fn deliver(&mut self, Incoming { id, result, error, session_id, method, params }: Incoming) {
        if let Some(waiter) = id.and_then(|id| self.waiting.remove(&id)) {
            waiter.send(error.map_or(Ok(result), |error| Err(DevToolsError::Refused(error.message)))).ok();
        } else if let Some(listener) = self.listeners.get(&*session_id)
            && listener.methods.contains(&&*method)
            && listener.events.try_send(Event { method, params }).is_err()
        {
            self.listeners.remove(&*session_id);
        }
    }
}

#[cfg(test)]
mod tests {
    use tokio::{io::duplex, net::TcpListener};

    use super::*;

    #[tokio::test]
    async fn a_browser_that_ends_fails_its_commands_and_ends_its_events() {
        let ((to_browser, commands), (mut replies, from_browser)) = (duplex(1024), duplex(1024));
        let (tab, mut events) = DevTools::over_pipes(to_browser, from_browser).attach("S", &["Wanted"]);
        let browser = async move {
            BufReader::new(commands).split(END).next_segment().await.unwrap();
            for (session, method) in [("other", "Wanted"), ("S", "Unwanted"), ("S", "Wanted")] {
                let event = json!({ "sessionId": session, "method": method, "params": session });
                replies.write_all(format!("{event}\0").as_bytes()).await.unwrap();
            }
        };
        assert_eq!(tokio::join!(tab.send("Page.enable", json!({})), browser).0, Err(DevToolsError::Ended));
        assert_eq!(tab.send("Page.enable", json!({})).await, Err(DevToolsError::Ended));
        assert!(tab.has_ended());
        let only = events.recv().await.unwrap();
        assert_eq!((&*only.method, only.params), ("Wanted", json!("S")));
        assert!(events.recv().await.is_none());
    }

    /// Only Windows takes this way, so no test with a real browser does.
    #[tokio::test]
    async fn answers_find_their_commands_over_a_websocket() {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = format!("ws://{}/devtools/browser/1", listener.local_addr().unwrap());
        tokio::spawn(async move {
            let mut socket =
                tokio_tungstenite::accept_async(listener.accept().await.unwrap().0).await.unwrap();
            for _ in 0..2 {
                socket.next().await;
            }
            for answer in [json!({ "id": 2, "error": { "message": "no" } }), json!({ "id": 1, "result": 7 })]
            {
                socket.send(Message::text(answer.to_string())).await.unwrap();
            }
            socket.next().await;
        });
        let devtools = DevTools::over_websocket(&address).await.unwrap();
        let answers = tokio::join!(devtools.send("First", json!({})), devtools.send("Second", json!({})));
        assert_eq!(answers, (Ok(json!(7)), Err(DevToolsError::Refused("no".into()))));
    }
}
