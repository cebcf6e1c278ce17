//! Keeps a link joined, through drops and restarts of the hub.

use std::{fmt::Display, time::Duration};

use tokio::io::{AsyncRead, AsyncWrite};
use tokio_tungstenite::WebSocketStream;
use tokio_util::sync::CancellationToken;
use uihub_protocol::{ErrorCode, Failure, ProjectInfo};

use crate::{Ending, Engine, Link};

const FIRST_RETRY: Duration = Duration::from_millis(100);
const LAST_RETRY: Duration = Duration::from_secs(2);
/// Refusals of one socket and not of the engine, as for a hello that a stall has made late.
const PASSING_REFUSALS: [ErrorCode; 2] = [ErrorCode::PROTOCOL_ERROR, ErrorCode::OVERLOADED];

/// Finds the hub, and opens a socket on which the hub has accepted the engine's token.
pub trait Dialler {
    type Stream: AsyncRead + AsyncWrite + Unpin;
    /// It also carries the hub's refusal of a hello.
    type Error: Display + From<Failure>;

    fn dial(&self) -> impl Future<Output = Result<WebSocketStream<Self::Stream>, Self::Error>> + Send;

    /// Whether dialling again later can help.
    fn is_transient(error: &Self::Error) -> bool;

    /// Whether each dial reads the token afresh. A local hub replaces its own token when that is revoked.
    fn rereads_token(&self) -> bool;
}

impl<E: Engine> Link<E> {
    /// Dials with back-off until `stop` fires, or until something fails that only a person can mend.
    pub async fn stay_joined<D: Dialler>(
        &mut self,
        dialler: &D,
        stop: &CancellationToken,
        mut on_joined: impl FnMut(&ProjectInfo),
    ) -> Result<(), D::Error> {
        let info = self.engine().info().clone();
        let mut retry = FIRST_RETRY;
        let mut last_trouble = String::new();
        let mut may_have_new_token = false;
        while let Some(dialled) = stop.run_until_cancelled(dialler.dial()).await {
            let trouble = match dialled {
                Ok(socket) => {
                    let joined = || {
                        on_joined(&info);
                        (retry, may_have_new_token) = (FIRST_RETRY, dialler.rereads_token());
                        last_trouble.clear();
                    };
                    match self.converse(socket, stop, joined).await {
                        Ending::Stopped => break,
                        Ending::Dropped => "the link to the hub dropped".to_owned(),
                        Ending::Refused(why) if why.code == ErrorCode::UNAUTHORIZED && may_have_new_token => {
                            why.to_string()
                        }
                        Ending::Refused(why) if PASSING_REFUSALS.contains(&why.code) => why.to_string(),
                        Ending::Refused(why) => return Err(why.into()),
                    }
                }
                Err(error) if D::is_transient(&error) => error.to_string(),
                Err(error) => return Err(error),
            };
            // First, since a project that ends with its hub has nothing to report.
            stop.run_until_cancelled(tokio::time::sleep(retry)).await;
            if trouble != last_trouble && !stop.is_cancelled() {
                tracing::warn!("{trouble}; {} keeps trying", info.name);
                last_trouble = trouble;
            }
            retry = (retry * 2).min(LAST_RETRY);
        }
        Ok(())
    }
}
