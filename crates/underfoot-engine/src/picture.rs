//! Pictures of an open world.

use serde::Deserialize;
use serde_json::Value;
use underfoot_core::api::CallError;
use underfoot_core::draw::{Canvas, Draw, Rect, View};
use underfoot_core::kind::Options;

use crate::engine::Engine;

/// What a picture shows. The default is the whole world, with its usual layers.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Picture {
    /// The longer side, in pixels.
    pub size: u16,
    /// The layers to draw, in place of the usual ones.
    pub layers: Option<Vec<String>>,
    /// Shows the world as this traveller meets it.
    pub profile: Option<String>,
    /// Where that traveller stands, for layers that show what it can reach.
    pub from: Option<Vec<f64>>,
    /// Shows only the surroundings of this place.
    pub around: Option<Vec<f64>>,
    /// How far those surroundings reach, in the world's units.
    pub radius: u32,
    /// An answer of `route` or `goto`, to draw over the world.
    pub route: Option<Value>,
}

impl Default for Picture {
    fn default() -> Self {
        let (layers, profile, from, around, route) = Default::default();
        Self { size: Self::DEFAULT_SIZE, radius: 50, layers, profile, from, around, route }
    }
}

impl Picture {
    /// The default `size`.
    pub const DEFAULT_SIZE: u16 = 1400;
    const SIZES: std::ops::RangeInclusive<u16> = 64..=Canvas::MAX_SIDE as u16;

    fn area(&self, world: &dyn Draw) -> Result<Rect, CallError> {
        let Some(place) = &self.around else { return Ok(world.bounds()) };
        let centre = world.project(place).filter(|_| place.iter().all(|it| it.is_finite()));
        let centre = centre
            .ok_or_else(|| CallError::invalid("around", "is not a place in this kind of world"))?;
        Ok(Rect { min: centre, max: centre }.grown(self.radius.max(1).into()))
    }

    fn validate(&self, world: &dyn Draw) -> Result<(), CallError> {
        if !Self::SIZES.contains(&self.size) {
            let (least, most) = Self::SIZES.into_inner();
            let problem = format!("{} is not within {least} to {most}", self.size);
            return Err(CallError::invalid("size", problem));
        }
        let known: Vec<_> = world.layers().iter().map(|layer| layer.name).collect();
        match self.layers.iter().flatten().find(|name| !known.contains(&name.as_str())) {
            Some(name) => Err(CallError::invalid(
                "layers",
                format!("there is no layer `{name}`; the layers are {}", known.join(", ")),
            )),
            None => Ok(()),
        }
    }
}

impl Engine {
    /// Where the middle of a place lies as seen from above, with x to the right and y down. It gives
    /// `None` if the numbers are no place in this kind of world.
    pub fn project(&self, place: &[f64]) -> Option<[f64; 2]> {
        self.host.picture().project(place).map(|point| [point.x, point.y])
    }

    /// Draws the world as it is now, as a PNG file.
    #[cfg(feature = "render")]
    pub fn draw(&self, picture: &Picture) -> Result<Vec<u8>, CallError> {
        Ok(self.canvas(picture, Options::default())?.with_footer().to_png())
    }

    /// Draws with the values of the kind's own flags. Outside the stable API.
    #[doc(hidden)]
    pub fn canvas(&self, picture: &Picture, mut options: Options) -> Result<Canvas, CallError> {
        let world = self.host.picture();
        picture.validate(world)?;
        let mut canvas = Canvas::new(picture.area(world)?, picture.size.into());
        if let Some(profile) = &picture.profile {
            options.add("as", profile);
        }
        let view = View {
            layers: picture.layers.clone().map(|names| names.into_iter().collect()),
            profile: picture.profile.clone(),
            from: picture.from.clone(),
            options,
            ..View::default()
        };
        world.draw(&view, &mut canvas);
        if let Some(answer) = &picture.route {
            world.draw_route(answer, &mut canvas);
        }
        Ok(canvas)
    }
}
