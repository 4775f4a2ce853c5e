use std::path::PathBuf;

use underfoot_core::draw::{self, Canvas, Rect, View};

use super::context::Context;
use crate::failure::{Failure, Verdict};
use crate::input::place::{Place, PlaceOrName};
use crate::output::picture::PictureFile;
use crate::output::{picture, terminal};

/// Draw a world as a PNG or SVG file
#[derive(clap::Args)]
pub(crate) struct Draw {
    /// The world to draw
    world: PathBuf,
    /// The file to write, a .png or an .svg
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The picture's longer side
    #[arg(long, value_name = "PIXELS", default_value_t = picture::DEFAULT_SIDE)]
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
        let world = engine.host().picture();
        self.check_layers(world)?;
        let around = self.around.as_ref().map(|it| it.resolve("around", &engine)).transpose()?;
        let from = self.from.as_ref().map(|it| it.resolve("from", &engine)).transpose()?;
        let mut canvas = Canvas::new(self.area(around, world)?, self.size.into());
        let view = View {
            layers: self.layers.map(|names| names.into_iter().collect()),
            profile: self.profile,
            from: from.as_ref().map(Place::coordinates),
            options: context.options,
            ..View::default()
        };
        world.draw(&view, &mut canvas);
        file.save(canvas)?;
        terminal::note(format_args!("wrote {}", self.output.display()));
        Ok(Verdict::Success)
    }

    fn area(&self, around: Option<Place>, world: &dyn draw::Draw) -> Result<Rect, Failure> {
        let Some(place) = around else { return Ok(world.bounds()) };
        let centre = world.project(&place.coordinates()).ok_or_else(|| {
            Failure::usage(format!("--around {place} is not a place in this kind of world"))
        })?;
        Ok(Rect { min: centre, max: centre }.grown(self.radius.into()))
    }

    fn check_layers(&self, world: &dyn draw::Draw) -> Result<(), Failure> {
        let known: Vec<_> = world.layers().iter().map(|layer| layer.name).collect();
        match self.layers.iter().flatten().find(|name| !known.contains(&name.as_str())) {
            Some(name) => Err(Failure::usage(format!(
                "there is no layer `{name}`; the layers are {}",
                known.join(", ")
            ))),
            None => Ok(()),
        }
    }
}
