//! The numbers behind a glTF document's accessors.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use underfoot_core::Files;

use super::schema::{Document, SparsePart};
use crate::formats::MAX_FILE_BYTES;
use crate::level::MAX_TRIANGLES;

/// The most elements that are read from all accessors together.
const MAX_ELEMENTS: usize = 4 * MAX_TRIANGLES;

pub(super) struct Data<'a> {
    document: &'a Document,
    files: &'a Files,
    folder: &'a Path,
    /// A GLB's own buffer.
    binary: Option<&'a [u8]>,
    /// Each is read when it is first needed, since some hold only images or animations.
    buffers: Vec<OnceCell<Cow<'a, [u8]>>>,
    elements_left: Cell<usize>,
    bytes_left: Cell<u64>,
}

pub(super) fn item<'a, T>(list: &'a [T], index: usize, what: &str) -> Result<&'a T, String> {
    list.get(index).ok_or_else(|| format!("there is no {what} {index}"))
}

impl<'a> Data<'a> {
    pub(super) fn new(
        document: &'a Document,
        files: &'a Files,
        folder: &'a Path,
        binary: Option<&'a [u8]>,
    ) -> Self {
        let buffers = document.buffers.iter().map(|_| OnceCell::new()).collect();
        Self {
            document,
            files,
            folder,
            binary,
            buffers,
            elements_left: MAX_ELEMENTS.into(),
            bytes_left: MAX_FILE_BYTES.into(),
        }
    }

    /// The elements of an accessor, each of `N` components.
    pub(super) fn read<const N: usize>(&self, index: usize) -> Result<Vec<[f64; N]>, String> {
        let accessor = item(&self.document.accessors, index, "accessor")?;
        let in_accessor = |problem: String| format!("accessor {index}: {problem}");
        let shape = ["", "SCALAR", "VEC2", "VEC3", "VEC4"][N];
        if accessor.shape != shape {
            return Err(in_accessor(format!("its type should be {shape}")));
        }
        self.spend(accessor.count)?;
        let (component_type, scale) = (accessor.component_type, accessor.normalized);
        let part = |buffer_view| SparsePart {
            buffer_view,
            byte_offset: accessor.byte_offset,
            component_type,
        };
        let mut elements = match accessor.buffer_view {
            Some(view) => self.elements(&part(view), accessor.count, scale).map_err(in_accessor)?,
            None => vec![[0.0; N]; accessor.count],
        };
        if let Some(sparse) = &accessor.sparse {
            self.spend(sparse.count)?;
            let places =
                self.elements(&sparse.indices, sparse.count, false).map_err(in_accessor)?;
            let values =
                self.elements(&SparsePart { component_type, ..sparse.values }, sparse.count, scale);
            for ([place], value) in places.into_iter().zip(values.map_err(in_accessor)?) {
                *elements
                    .get_mut(place as usize)
                    .ok_or_else(|| in_accessor(format!("it has no element {place}")))? = value;
            }
        }
        Ok(elements)
    }

    /// Counts work against the limit.
    pub(super) fn spend(&self, elements: usize) -> Result<(), String> {
        let left = self.elements_left.get().checked_sub(elements.max(1));
        left.map(|left| self.elements_left.set(left)).ok_or_else(|| {
            format!("its scene holds more than {MAX_ELEMENTS} vertices, indices and nodes")
        })
    }

    fn elements<const N: usize>(
        &self,
        part: &SparsePart,
        count: usize,
        is_normalised: bool,
    ) -> Result<Vec<[f64; N]>, String> {
        type Decode = fn(&[u8]) -> f64;
        let (size, greatest, decode): (usize, f64, Decode) = match part.component_type {
            5120 => (1, 127.0, |it| (it[0] as i8).into()),
            5121 => (1, 255.0, |it| it[0].into()),
            5122 => (2, 32767.0, |it| i16::from_le_bytes([it[0], it[1]]).into()),
            5123 => (2, 65535.0, |it| u16::from_le_bytes([it[0], it[1]]).into()),
            5125 => (4, 1.0, |it| u32::from_le_bytes([it[0], it[1], it[2], it[3]]).into()),
            5126 => (4, 1.0, |it| f32::from_le_bytes([it[0], it[1], it[2], it[3]]).into()),
            other => return Err(format!("{other} is no component type")),
        };
        let view = item(&self.document.buffer_views, part.buffer_view, "buffer view")?;
        let bytes = self
            .buffer(view.buffer)?
            .get(view.byte_offset..)
            .and_then(|it| it.get(..view.byte_length)?.get(part.byte_offset..));
        let stride = view.byte_stride.unwrap_or(0).max(size * N);
        let component = |bytes: &[u8]| {
            if is_normalised { (decode(bytes) / greatest).max(-1.0) } else { decode(bytes) }
        };
        let element = |index: usize| {
            let bytes = bytes?.get(index.checked_mul(stride)?..)?.get(..size * N)?;
            Some(std::array::from_fn(|axis| component(&bytes[axis * size..])))
        };
        (0..count)
            .map(element)
            .collect::<Option<_>>()
            .ok_or_else(|| "it runs past the end of its buffer".to_owned())
    }

    fn buffer(&self, index: usize) -> Result<&[u8], String> {
        let slot = item(&self.buffers, index, "buffer")?;
        if let Some(bytes) = slot.get() {
            return Ok(bytes);
        }
        let bytes = match &self.document.buffers[index].uri {
            None => self.binary.ok_or_else(|| format!("buffer {index} has no `uri`"))?.into(),
            Some(uri) if uri.starts_with("data:") => {
                let text = uri.split_once(";base64,").map_or("?", |(_, text)| text);
                STANDARD_PAD_INDIFFERENT
                    .decode(text)
                    .map_err(|_| format!("buffer {index} is not base64"))?
                    .into()
            }
            Some(uri) => {
                // Not every exporter escapes its file names.
                let paths =
                    [unescape(uri), uri.replace('\\', "/")].map(|name| self.folder.join(name));
                let path = paths.iter().find(|path| self.files.is_file(path));
                let path = path.ok_or_else(|| {
                    format!("buffer {index} is in `{uri:.200}`, and there is no such file")
                })?;
                let bytes = self
                    .files
                    .read_bytes(path, self.bytes_left.get())
                    .map_err(|error| error.to_string())?;
                self.bytes_left.set(self.bytes_left.get().saturating_sub(bytes.len() as u64));
                bytes.into()
            }
        };
        Ok(slot.get_or_init(|| bytes))
    }
}

/// Undoes a URI's percent signs.
fn unescape(uri: &str) -> String {
    let mut parts = uri.split('%');
    let mut bytes = parts.next().unwrap_or_default().as_bytes().to_vec();
    for part in parts {
        match part
            .split_at_checked(2)
            .and_then(|(code, rest)| Some((u8::from_str_radix(code, 16).ok()?, rest)))
        {
            Some((byte, rest)) => bytes.extend([byte].iter().chain(rest.as_bytes())),
            None => bytes.extend(b"%".iter().chain(part.as_bytes())),
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
