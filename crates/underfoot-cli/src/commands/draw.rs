use std::path::PathBuf;

use underfoot_core::draw::Canvas;
use underfoot_engine::Picture;

use super::context::Context;
use crate::failure::{Failure, Verdict};
use crate::input::place::{Place, PlaceOrName};
use crate::output::picture::PictureFile;
use crate::output::terminal;

/// Draw a world as a PNG or SVG file
#[derive(clap::Args)]
pub(crate) struct Draw {
    /// The world to draw
    world: PathBuf,
    /// The file to write, a .png or an .svg
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The picture's longer side
    #[arg(long, value_name = "PIXELS", default_value_t = Picture::DEFAULT_SIZE)]
    #[arg(value_parser = clap::value_parser!(u16).range(64..=Canvas::MAX_SIDE as i64))]
    size: u16,
    /// Show only the surroundings of this place
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    around: Option<PlaceOrName>,
    /// How far those surroundings reach, in the world's units
    #[arg(long, default_value_t = 50, requires = "around")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    radius: u32,
    /// Draw just these layers
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    layers: Option<Vec<String>>,
    /// Show the world as this traveller meets it
    #[arg(long = "as", value_name = "PROFILE")]
    profile: Option<String>,
    /// Where that traveller stands, for layers that show what it can reach
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    from: Option<PlaceOrName>,
}

impl Draw {
    pub(super) fn run(self, mut context: Context) -> Result<Verdict, Failure> {
        if let Some(profile) = &self.profile {
            context.options.add("as", profile);
        }
        let file = PictureFile::create(&self.output)?;
        let engine = context.open(&self.world)?;
        let around = self.around.as_ref().map(|it| it.resolve("around", &engine)).transpose()?;
        let from = self.from.as_ref().map(|it| it.resolve("from", &engine)).transpose()?;
        let mut picture = Picture::default();
        (picture.size, picture.radius) = (self.size, self.radius);
        (picture.layers, picture.profile) = (self.layers, self.profile);
        picture.from = from.as_ref().map(Place::coordinates);
        picture.around = around.as_ref().map(Place::coordinates);
        let canvas = engine.canvas(&picture, context.options).map_err(|error| {
            Failure::usage(match (error.field(), &around) {
                (Some("around"), Some(place)) => format!("--around {place} {}", error.problem()),
                _ => error.problem().to_owned(),
            })
        })?;
        file.save(canvas)?;
        terminal::note(format_args!("wrote {}", self.output.display()));
        Ok(Verdict::Success)
    }
}
