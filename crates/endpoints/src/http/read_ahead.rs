//! Lets a reader with a small buffer take a large message in few system calls.

use std::{
    io,
    pin::Pin,
    task::{Context, Poll, ready},
};

use bytes::{Buf, BytesMut};
use tokio::io::{AsyncRead, ReadBuf};
use tokio_util::io::poll_read_buf;

/// Small enough to stay in the cache.
const AHEAD_BYTES: usize = 256 << 10;

/// A WebSocket reads 4 KiB at a time, which is 750 reads for one screenshot. So after a read that has filled the
/// reader's buffer, this takes much more at once. It holds no memory while the socket is idle.
#[derive(Default)]
pub struct ReadAhead {
    unread: BytesMut,
    is_more_likely: bool,
}

impl ReadAhead {
    pub fn poll_read(
        &mut self,
        source: Pin<&mut impl AsyncRead>,
        cx: &mut Context,
        buf: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        if self.unread.is_empty() {
            if !self.is_more_likely || buf.remaining() >= AHEAD_BYTES {
                ready!(source.poll_read(cx, buf))?;
                self.is_more_likely = buf.remaining() == 0;
                return Poll::Ready(Ok(()));
            }
            let mut ahead = BytesMut::with_capacity(AHEAD_BYTES);
            ready!(poll_read_buf(source, cx, &mut ahead))?;
            self.unread = ahead;
        }
        let count = self.unread.len().min(buf.remaining());
        buf.put_slice(&self.unread[..count]);
        self.unread.advance(count);
        if self.unread.is_empty() {
            self.unread = BytesMut::new();
        }
        self.is_more_likely = buf.remaining() == 0;
        Poll::Ready(Ok(()))
    }
}

#[cfg(test)]
mod tests {
    use std::task::Waker;

    use super::*;

    #[test]
    fn a_small_reader_gets_every_byte_from_few_reads_and_nothing_is_kept() {
        let sent = Vec::from_iter((0..1_000_000_u32).map(|index| (index % 251) as u8));
        let (mut source, mut ahead, mut received, mut reads) =
            (&sent[..], ReadAhead::default(), Vec::<u8>::new(), 0);
        loop {
            let (mut room, before) = ([0; 4096], source.len());
            let mut buf = ReadBuf::new(&mut room);
            assert!(
                ahead
                    .poll_read(Pin::new(&mut source), &mut Context::from_waker(Waker::noop()), &mut buf)
                    .is_ready()
            );
            if buf.filled().is_empty() {
                break;
            }
            received.extend(buf.filled());
            reads += usize::from(source.len() < before);
        }
        assert!(received == sent);
        // 4,096 bytes, and then 995,904 in pieces of 262,144.
        assert_eq!((reads, ahead.unread.capacity()), (5, 0));
    }
}
