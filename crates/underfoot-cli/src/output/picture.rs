//! Saving a canvas.

use std::path::Path;

use underfoot_core::draw::Canvas;
use underfoot_core::{Diagnostic, LoadError, Location};

use super::file::{OutputFile, Replaces};

const EARLIER_PICTURE: Replaces = Replaces::Earlier {
    sort: "a picture that Underfoot drew",
    recognises: |head| Canvas::is_own_png(head) || Canvas::is_own_svg(head),
};

/// Where a picture will go, and in which format.
pub(crate) struct PictureFile<'a> {
    file: OutputFile<'a>,
    encode: fn(&Canvas) -> Vec<u8>,
}

impl<'a> PictureFile<'a> {
    /// The name's ending gives the format. With none, as in `/dev/stdout`, it is PNG.
    pub(crate) fn create(path: &'a Path) -> Result<Self, LoadError> {
        let ending = path.extension().map(|ending| ending.to_string_lossy().to_lowercase());
        let encode = match ending.as_deref() {
            None | Some("png") => Canvas::to_png,
            Some("svg") => |canvas: &Canvas| canvas.to_svg().into_bytes(),
            Some(other) => {
                let cause = format!("a picture cannot be .{other}: the formats are .png and .svg");
                return Err(Diagnostic::error("usage", cause).located(Location::file(path)).into());
            }
        };
        Ok(Self { file: OutputFile::create(path, EARLIER_PICTURE)?, encode })
    }

    pub(crate) fn save(mut self, canvas: Canvas) -> Result<(), LoadError> {
        self.file.write(&(self.encode)(&canvas.with_footer()))?;
        self.file.finish()
    }
}
