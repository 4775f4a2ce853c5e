//! A canvas as an SVG file.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::canvas::{Canvas, Colour, GLYPH, Shape, Style};

const OPENING: &str = r#"<svg data-software="Underfoot" xmlns="http://www.w3.org/2000/svg""#;

impl Canvas {
    /// Whether a file starts as [`Self::to_svg`] starts one.
    pub fn is_own_svg(head: &[u8]) -> bool {
        head.starts_with(OPENING.as_bytes())
    }

    /// The text of an SVG file of the picture. The background is an embedded PNG.
    pub fn to_svg(&self) -> String {
        let size = format!(r#"width="{}" height="{}""#, self.width, self.height);
        let background = BASE64_STANDARD.encode(self.encode_png(&self.background_bytes()));
        let shapes: Vec<_> = self.shapes.iter().map(element).collect();
        format!(
            r#"{OPENING} {size} viewBox="0 0 {} {}" font-family="monospace" font-size="12" stroke-linecap="round" stroke-linejoin="round">
<image {size} href="data:image/png;base64,{background}"/>
{}
</svg>
"#,
            self.width,
            self.height,
            shapes.join("\n"),
        )
    }
}

fn element(shape: &Shape) -> String {
    match shape {
        Shape::Path { points, closed, style } => {
            let tag = if *closed { "polygon" } else { "polyline" };
            let points: Vec<_> =
                points.iter().map(|at| format!("{:.1},{:.1}", at.x, at.y)).collect();
            format!(r#"<{tag} points="{}" {}/>"#, points.join(" "), attributes(*style))
        }
        Shape::Disc { centre, radius, style } => {
            let (x, y, style) = (centre.x, centre.y, attributes(*style));
            format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" {style}/>"#)
        }
        Shape::Text { corner, text, colour } => format!(
            r#"<text x="{}" y="{}" textLength="{}" fill="{}">{}</text>"#,
            corner.x,
            corner.y + GLYPH.y - 4.0,
            text.chars().count() as f64 * GLYPH.x,
            css(*colour),
            escape(text),
        ),
    }
}

fn attributes(style: Style) -> String {
    let fill = style.fill.map_or_else(|| "none".to_owned(), css);
    match style.stroke {
        Some((colour, width)) => {
            format!(r#"fill="{fill}" stroke="{}" stroke-width="{width:.1}""#, css(colour))
        }
        None => format!(r#"fill="{fill}""#),
    }
}

pub(super) fn css(colour: Colour) -> String {
    let [red, green, blue, alpha] = colour.channels();
    format!("rgba({red},{green},{blue},{:.2})", f64::from(alpha) / 255.0)
}

/// Users' text must stay text, and XML has no way to write most control characters.
fn escape(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace(char::is_control, " ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::{Point, Rect};

    #[test]
    fn a_name_that_looks_like_markup_stays_text() {
        let area = Rect { min: Point::new(0.0, 0.0), max: Point::new(9.0, 9.0) };
        let mut canvas = Canvas::new(area, 300);
        canvas.label(Point::new(4.0, 4.0), "<script>&");
        canvas.legend(Colour::INK, "<script>");
        let svg = canvas.with_footer().to_svg();
        assert!(svg.contains("&lt;script&gt;&amp;") && !svg.contains("<script"));
    }
}
