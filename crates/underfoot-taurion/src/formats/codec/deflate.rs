//! Raw deflate, with zlib's view of what is a valid stream.

use zlib_rs::{Inflate, InflateFlush, Status};

use super::error::{CodecError, MAX_TEXT};

const LEVEL: i32 = 9;
const WINDOW_BITS: u8 = 15;

/// Stops as soon as the text is too long, however much more the stream holds.
pub(super) fn decompress(stream: &[u8]) -> Result<Vec<u8>, CodecError> {
    let mut inflate = Inflate::new(false, WINDOW_BITS);
    let mut text = vec![0; stream.len().saturating_mul(8).clamp(512, MAX_TEXT + 1)];
    loop {
        let (read, written) = (inflate.total_in() as usize, inflate.total_out() as usize);
        let status =
            inflate.decompress(&stream[read..], &mut text[written..], InflateFlush::NoFlush);
        let (read, written) = (inflate.total_in() as usize, inflate.total_out() as usize);
        match status {
            _ if written > MAX_TEXT => return Err(CodecError::TooLong),
            Ok(Status::StreamEnd) if read == stream.len() => {
                text.truncate(written);
                return Ok(text);
            }
            Ok(Status::Ok | Status::BufError) if written == text.len() => {
                text.resize((written * 4).min(MAX_TEXT + 1), 0);
            }
            _ => return Err(CodecError::Deflate),
        }
    }
}

/// A buffer large enough even for text that does not compress.
fn output_buffer(text: &[u8]) -> Vec<u8> {
    vec![0; text.len() + text.len() / 4 + 64]
}

#[cfg(not(feature = "zlib"))]
pub(super) fn compress(text: &[u8]) -> Result<Vec<u8>, CodecError> {
    let (mut deflate, mut stream) =
        (zlib_rs::Deflate::new(LEVEL, false, WINDOW_BITS), output_buffer(text));
    let status = deflate.compress(text, &mut stream, zlib_rs::DeflateFlush::Finish);
    stream.truncate(deflate.total_out() as usize);
    if status == Ok(Status::StreamEnd) { Ok(stream) } else { Err(CodecError::Deflate) }
}

/// Calls zlib directly: only its memory level 9 gives Taurion's bytes, and no wrapper can set that.
#[cfg(feature = "zlib")]
#[expect(unsafe_code, reason = "calls C")]
pub(super) fn compress(text: &[u8]) -> Result<Vec<u8>, CodecError> {
    use libz_sys as zlib;
    const MEMORY_LEVEL: i32 = 9;

    let mut stream = output_buffer(text);
    // Null allocators select zlib's own, but Rust's function pointers cannot be null. So the stream
    // is only used through a raw pointer.
    let mut state = std::mem::MaybeUninit::<zlib::z_stream>::zeroed();
    let (state, state_size) = (state.as_mut_ptr(), size_of::<zlib::z_stream>() as i32);
    let raw_window = -i32::from(WINDOW_BITS);
    // SAFETY: a zeroed stream is what `deflateInit2_` expects, and it does not move until
    // `deflateEnd`. Both buffers outlive it and are as long as it is told, which is under 2 MiB;
    // zlib does not write to the input.
    let (status, length) = unsafe {
        let (method, strategy, version) =
            (zlib::Z_DEFLATED, zlib::Z_DEFAULT_STRATEGY, zlib::zlibVersion());
        if zlib::deflateInit2_(
            state,
            LEVEL,
            method,
            raw_window,
            MEMORY_LEVEL,
            strategy,
            version,
            state_size,
        ) != zlib::Z_OK
        {
            return Err(CodecError::Deflate);
        }
        ((*state).next_in, (*state).avail_in) = (text.as_ptr().cast_mut(), text.len() as u32);
        ((*state).next_out, (*state).avail_out) = (stream.as_mut_ptr(), stream.len() as u32);
        let finished = (zlib::deflate(state, zlib::Z_FINISH), (*state).total_out);
        zlib::deflateEnd(state);
        finished
    };
    stream.truncate(length as usize);
    if status == zlib::Z_STREAM_END { Ok(stream) } else { Err(CodecError::Deflate) }
}
