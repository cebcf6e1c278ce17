//! Bounds how many sockets a listener holds, in all and for one address.

use std::{
    collections::HashMap,
    io::{self, IoSlice},
    net::IpAddr,
    pin::Pin,
    sync::Arc,
    task::{Context, Poll},
};

use tokio::{
    io::{AsyncRead, AsyncWrite, ReadBuf},
    net::TcpStream,
    sync::watch,
};

use super::read_ahead::ReadAhead;

/// For loopback and for the LAN each, so that neither can crowd out the other.
/// Limit: connections on loopback, and again on the LAN. A new one is closed.
const MAX_CONNECTIONS: usize = 10_000;
/// Loopback is exempt, since a proxy speaks for everyone from there.
/// Limit: connections from one LAN address. A new one is closed.
const MAX_PER_ADDRESS: usize = 512;

#[derive(Clone, Default)]
pub struct Connections(Arc<watch::Sender<Tally>>);

#[derive(Default)]
struct Tally {
    open: usize,
    refused: u64,
    by_address: HashMap<IpAddr, usize>,
}

/// One connection's place, given up on drop.
pub struct Slot {
    connections: Connections,
    address: IpAddr,
}

impl Connections {
    pub fn admit(&self, address: IpAddr) -> Option<Slot> {
        let admitted = self.0.send_if_modified(|tally| {
            let held = tally.by_address.get(&address).copied().unwrap_or(0);
            if tally.open >= MAX_CONNECTIONS || (held >= MAX_PER_ADDRESS && !address.is_loopback()) {
                tally.refused += 1;
                return false;
            }
            tally.open += 1;
            tally.by_address.insert(address, held + 1);
            true
        });
        admitted.then(|| Slot { connections: self.clone(), address })
    }

    pub fn open(&self) -> usize {
        self.0.borrow().open
    }

    pub fn refused(&self) -> u64 {
        self.0.borrow().refused
    }

    pub async fn all_closed(&self) {
        self.0.subscribe().wait_for(|tally| tally.open == 0).await.ok();
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.connections.0.send_modify(|tally| {
            tally.open -= 1;
            if let Some(held @ 2..) = tally.by_address.remove(&self.address) {
                tally.by_address.insert(self.address, held - 1);
            }
        });
    }
}

/// A socket that carries its slot, so that it still counts after becoming a WebSocket.
pub struct CountedStream {
    stream: TcpStream,
    ahead: ReadAhead,
    _slot: Slot,
}

impl CountedStream {
    pub fn new(stream: TcpStream, slot: Slot) -> Self {
        Self { stream, ahead: ReadAhead::default(), _slot: slot }
    }
}

impl AsyncRead for CountedStream {
    fn poll_read(self: Pin<&mut Self>, cx: &mut Context, buf: &mut ReadBuf) -> Poll<io::Result<()>> {
        let Self { stream, ahead, .. } = self.get_mut();
        ahead.poll_read(Pin::new(stream), cx, buf)
    }
}

impl AsyncWrite for CountedStream {
    fn poll_write(mut self: Pin<&mut Self>, cx: &mut Context, buf: &[u8]) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.stream).poll_write(cx, buf)
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        bufs: &[IoSlice],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.stream).poll_write_vectored(cx, bufs)
    }

    fn is_write_vectored(&self) -> bool {
        self.stream.is_write_vectored()
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fill(connections: &Connections, address: [u8; 4]) -> Vec<Slot> {
        std::iter::from_fn(|| connections.admit(address.into())).collect()
    }

    #[test]
    fn one_address_cannot_take_every_slot() {
        let connections = Connections::default();
        let mut greedy = fill(&connections, [10, 0, 0, 1]);
        assert_eq!(greedy.len(), 512);
        greedy.pop();
        assert_eq!(fill(&connections, [10, 0, 0, 1]).len(), 1);
        assert_eq!(fill(&connections, [127, 0, 0, 1]).len(), 10_000 - 511);

        drop(greedy);
        assert_eq!((connections.open(), connections.refused()), (0, 3));
        assert!(connections.0.borrow().by_address.is_empty());
    }
}
