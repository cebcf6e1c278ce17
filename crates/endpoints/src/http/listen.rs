//! Binds ports, accepts connections and speaks HTTP/1.1 on them.

use std::{
    convert::Infallible,
    io::{self, ErrorKind},
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    pin::pin,
    sync::Arc,
    time::Duration,
};

use anyhow::{Result, anyhow};
use axum::{
    Router,
    body::Body,
    extract::Request,
    response::{IntoResponse, Response},
};
use hyper::{server::conn::http1, service::service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use socket2::{Domain, Socket, Type};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::TcpListener,
    sync::RwLock,
};
use tokio_rustls::TlsAcceptor;
use tokio_util::sync::CancellationToken;
use tower::ServiceExt;
use uihub_access::Peer;

use super::{Connections, Site, connections::CountedStream, own_wakes::absorbing_own_wakes};

/// Limit: a request's headers. The request gets status 431.
const MAX_HEADER_BYTES: usize = 64 << 10;
/// Limit: the wait for a request's headers, and so for an idle connection. It is closed.
const HEADER_TIMEOUT: Duration = Duration::from_secs(30);
/// Limit: a TLS handshake. The connection is closed.
const TLS_HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(10);
/// Every Editor redials at once after a restart.
const BACKLOG: i32 = 4096;
/// A port that was free for IPv4 may be taken for IPv6.
const FREE_PORT_ATTEMPTS: usize = 8;

/// What answers requests, on every listener.
pub struct Responder {
    site: Site,
    router: Router,
    pub closed: CancellationToken,
    /// Each request reads it until its answer starts.
    answering: RwLock<()>,
}

impl Responder {
    /// It also closes when `shutdown` fires.
    pub fn new(site: Site, router: Router, shutdown: &CancellationToken) -> Arc<Self> {
        Arc::new(Self { site, router, closed: shutdown.child_token(), answering: RwLock::default() })
    }

    /// Takes no more requests, and waits for the answers to those that it has.
    pub async fn close(&self) {
        self.closed.cancel();
        drop(self.answering.write().await);
    }
}

/// One port on several addresses.
pub struct Listeners {
    sockets: Vec<TcpListener>,
    port: u16,
}

impl Listeners {
    /// `localhost` may mean either address, so both must be ours.
    pub fn loopback(port: u16) -> Result<Self> {
        Self::bind(&[Ipv4Addr::LOCALHOST.into()], Some(Ipv6Addr::LOCALHOST), port, "--port")
    }

    /// On every interface if `addresses` is empty.
    pub fn lan(addresses: &[IpAddr], port: u16) -> Result<Self> {
        if addresses.is_empty() {
            Self::bind(&[Ipv4Addr::UNSPECIFIED.into()], Some(Ipv6Addr::UNSPECIFIED), port, "--lan-port")
        } else {
            Self::bind(addresses, None, port, "--lan-port")
        }
    }

    /// `optional` is left out on a machine that has no IPv6.
    fn bind(required: &[IpAddr], optional: Option<Ipv6Addr>, port: u16, flag: &str) -> Result<Self> {
        let attempt = || {
            let mut bound = Self { sockets: Vec::new(), port };
            for ip in required.iter().copied().chain(optional.map(IpAddr::V6)) {
                match bound.add(ip) {
                    Err(error) if required.contains(&ip) || error.kind() == ErrorKind::AddrInUse => {
                        return Err((SocketAddr::new(ip, bound.port), error));
                    }
                    _ => {}
                }
            }
            Ok(bound)
        };
        let retries = if port == 0 { FREE_PORT_ATTEMPTS } else { 0 };
        let outcome = (0..retries).fold(attempt(), |outcome, _| outcome.or_else(|_| attempt()));
        outcome.map_err(|(address, error)| match error.kind() {
            ErrorKind::AddrInUse => anyhow!(
                "port {} is already in use on {}: stop the program that has it, or choose another with {flag}",
                address.port(),
                address.ip()
            ),
            ErrorKind::AddrNotAvailable => anyhow!("{} is not an address of this machine", address.ip()),
            _ => anyhow!("cannot listen on {address} ({error}): choose another port with {flag}"),
        })
    }

    fn add(&mut self, ip: IpAddr) -> io::Result<()> {
        let address = SocketAddr::new(ip, self.port);
        let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
        if ip.is_ipv6() {
            socket.set_only_v6(true)?;
        }
        // Lets a restarted hub have its port at once. On Windows it would share the port instead.
        socket.set_reuse_address(cfg!(unix))?;
        socket.set_nonblocking(true)?;
        socket.bind(&address.into())?;
        socket.listen(BACKLOG)?;
        let listener = TcpListener::from_std(socket.into())?;
        self.port = listener.local_addr()?.port();
        self.sockets.push(listener);
        Ok(())
    }

    pub fn port(&self) -> u16 {
        self.port
    }

    pub fn addresses(&self) -> Vec<IpAddr> {
        self.sockets.iter().filter_map(|socket| Some(socket.local_addr().ok()?.ip())).collect()
    }

    /// Serves until the responder closes.
    pub fn serve(self, responder: &Arc<Responder>, connections: &Connections, tls: Option<TlsAcceptor>) {
        for listener in self.sockets {
            let accepting = accept(listener, responder.clone(), connections.clone(), tls.clone());
            tokio::spawn(responder.closed.clone().run_until_cancelled_owned(accepting));
        }
    }
}

async fn accept(
    listener: TcpListener,
    responder: Arc<Responder>,
    connections: Connections,
    tls: Option<TlsAcceptor>,
) {
    loop {
        let (stream, address) = match listener.accept().await {
            Ok(accepted) => accepted,
            Err(error)
                if matches!(error.kind(), ErrorKind::ConnectionAborted | ErrorKind::ConnectionReset) =>
            {
                continue;
            }
            Err(error) => {
                tracing::error!(%error, "cannot accept connections; is the limit on open files too low?");
                tokio::time::sleep(Duration::from_secs(1)).await;
                continue;
            }
        };
        let peer = Peer { ip: address.ip(), tls: tls.is_some(), proxied: false };
        let Some(slot) = connections.admit(peer.ip) else { continue };
        // Without this, each streamed reply waits 40 ms for an acknowledgement.
        stream.set_nodelay(true).ok();
        let stream = CountedStream::new(stream, slot);
        match &tls {
            Some(tls) => tokio::spawn(converse_over_tls(tls.clone(), stream, peer, responder.clone())),
            None => tokio::spawn(converse(stream, peer, responder.clone())),
        };
    }
}

async fn converse_over_tls(tls: TlsAcceptor, stream: CountedStream, peer: Peer, responder: Arc<Responder>) {
    let handshake = tokio::time::timeout(TLS_HANDSHAKE_TIMEOUT, tls.accept(stream));
    match responder.closed.run_until_cancelled(handshake).await {
        Some(Ok(Ok(stream))) => converse(stream, peer, responder).await,
        Some(Ok(Err(error))) => tracing::debug!(address = %peer.ip, %error, "a TLS handshake failed"),
        Some(Err(_)) | None => {}
    }
}

async fn converse(
    stream: impl AsyncRead + AsyncWrite + Send + Unpin + 'static,
    peer: Peer,
    responder: Arc<Responder>,
) {
    let closed = responder.closed.child_token();
    let service =
        service_fn(move |request: Request<_>| answer(responder.clone(), request.map(Body::new), peer));
    let mut connection = pin!(
        http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(HEADER_TIMEOUT)
            .max_header_size(MAX_HEADER_BYTES)
            .serve_connection(TokioIo::new(stream), service)
            .with_upgrades()
    );
    if closed.run_until_cancelled(absorbing_own_wakes(connection.as_mut())).await.is_none() {
        connection.as_mut().graceful_shutdown();
        connection.await.ok();
    }
}

async fn answer(
    responder: Arc<Responder>,
    mut request: Request,
    socket: Peer,
) -> Result<Response, Infallible> {
    let visit = match responder.site.admit(&request, socket) {
        Ok(visit) => visit,
        Err(unwelcome) => return Ok(unwelcome.into_response()),
    };
    let _answering = responder.answering.read().await;
    request.extensions_mut().insert(visit.peer);
    let mut response = responder.router.clone().oneshot(request).await?;
    visit.finish(response.headers_mut());
    Ok(response)
}
