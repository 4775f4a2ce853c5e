//! Saving a canvas.

use std::path::Path;

use underfoot_core::LoadError;
use underfoot_core::draw::Canvas;

use crate::output;

/// The longer side of a picture, in pixels, unless the user asks for another.
pub(crate) const DEFAULT_SIDE: u16 = 1400;

/// Writes an SVG file if the path ends in `.svg`, and otherwise a PNG file.
pub(crate) fn save(canvas: Canvas, path: &Path) -> Result<(), LoadError> {
    let canvas = canvas.with_footer();
    let is_svg = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
    output::write_file(path, &if is_svg { canvas.to_svg().into_bytes() } else { canvas.to_png() })
}
