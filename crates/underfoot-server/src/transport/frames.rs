//! The stream under a WebSocket, which counts messages as they arrive.

use std::io::{self, Cursor, IoSlice};
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncBufRead, AsyncRead, AsyncWrite, BufReader, ReadBuf};
use tokio_tungstenite::tungstenite::protocol::frame::FrameHeader;
use tokio_tungstenite::tungstenite::protocol::frame::coding::OpCode;

use super::inbound::{InboundQuota, Stalled};

/// No read goes past the end of a frame. So after a message the reader holds nothing of the next,
/// and can be replaced.
pub(super) struct Frames<S> {
    stream: BufReader<S>,
    pub(super) inbound: InboundQuota,
    frame: Progress,
}

/// How far the present frame has been read.
#[derive(Default)]
struct Progress {
    /// A header that is not yet whole.
    header: Vec<u8>,
    payload_left: u64,
    is_data: bool,
}

impl Progress {
    /// Goes on through `bytes`, to the frame's end at most. Gives how many of them that took, and
    /// how many of those belong to a message.
    fn advance(&mut self, bytes: &[u8]) -> io::Result<(usize, usize)> {
        let mut taken = 0;
        if self.payload_left == 0 {
            for byte in bytes {
                self.header.push(*byte);
                taken += 1;
                let parsed = FrameHeader::parse(&mut Cursor::new(&self.header));
                if let Some((header, length)) = parsed.map_err(io::Error::other)? {
                    self.is_data = matches!(header.opcode, OpCode::Data(_));
                    self.payload_left = length;
                    self.header.clear();
                    break;
                }
            }
        }
        let payload = self.payload_left.min((bytes.len() - taken) as u64) as usize;
        self.payload_left -= payload as u64;
        Ok((taken + payload, if self.is_data { payload } else { 0 }))
    }
}

impl<S: AsyncRead> Frames<S> {
    pub(super) fn new(stream: S, inbound: InboundQuota) -> Self {
        Self { stream: BufReader::new(stream), inbound, frame: Progress::default() }
    }
}

impl<S: AsyncRead + Unpin> AsyncRead for Frames<S> {
    fn poll_read(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let Self { stream, inbound, frame } = self.get_mut();
        let fill = |context: &mut Context<'_>| {
            Pin::new(&mut *stream).poll_fill_buf(context).map_ok(<[u8]>::len)
        };
        let filled = ready!(inbound.poll(context, fill));
        let available = filled.map_err(|Stalled| io::ErrorKind::TimedOut)??;
        let bytes = &stream.buffer()[..available.min(buffer.remaining())];
        let (taken, of_message) = frame.advance(bytes)?;
        buffer.put_slice(&bytes[..taken]);
        Pin::new(stream).consume(taken);
        inbound.count(of_message);
        Poll::Ready(Ok(()))
    }
}

impl<S: AsyncRead + AsyncWrite + Unpin> AsyncWrite for Frames<S> {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.stream).poll_write(context, bytes)
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.stream).poll_write_vectored(context, slices)
    }

    fn is_write_vectored(&self) -> bool {
        self.stream.is_write_vectored()
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
