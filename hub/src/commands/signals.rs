use std::io;

use tokio_util::sync::CancellationToken;

/// Fires when the user or the system asks this process to stop.
pub fn stop_requested() -> io::Result<CancellationToken> {
    let stop = CancellationToken::new();
    macro_rules! stop_on {
        ($($signal:expr),*) => {$(
            let (mut signal, stop_now) = ($signal?, stop.clone());
            tokio::spawn(async move {
                signal.recv().await;
                stop_now.cancel();
            });
        )*};
    }
    #[cfg(unix)]
    {
        use tokio::signal::unix::{SignalKind, signal};
        stop_on!(signal(SignalKind::interrupt()), signal(SignalKind::terminate()));
    }
    #[cfg(windows)]
    {
        use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close, ctrl_shutdown};
        stop_on!(ctrl_c(), ctrl_break(), ctrl_close(), ctrl_shutdown());
    }
    Ok(stop)
}
