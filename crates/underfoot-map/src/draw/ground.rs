//! Shaded terrain.

use underfoot_core::draw::{Canvas, Colour};
use underfoot_core::vector::Vector2;

use crate::model::coordinates::WorldPoint;
use crate::model::surface::{Cover, Ground, Surface};

const LOWLAND: Colour = Colour::rgb(0xb9_cc_95);
const UPLAND: Colour = Colour::rgb(0xe2_dc_ae);
const CLIFF: Colour = Colour::rgb(0xa8_9f_88);
const PEAK: Colour = Colour::rgb(0xee_ea_e2);
const RAMP: Colour = Colour::rgb(0xe3_c5_8a);
pub(super) const WATER: Colour = Colour::rgb(0x7f_b4_d6);
const FOREST: Colour = Colour::rgb(0x8f_b3_7c);
const FIELD: Colour = Colour::rgb(0xd8_d3_7e);
const BANK: Colour = Colour::rgb(0x9b_a8_93);
pub(super) const FORD: Colour = Colour::rgb(0xc2_e4_e6);
const SUNLIGHT: Colour = Colour::rgb(0xff_fb_e8);
const SHADOW: Colour = Colour::rgb(0x2c_35_40);

/// The height in metres that is half way from the low colours to the high ones.
const MIDDLE_HEIGHT: f64 = 8.0;

pub(super) fn shade(surface: &Surface, canvas: &mut Canvas) {
    let frame = surface.frame();
    // Slopes are read across a cell or a pixel, whichever is more, to avoid aliasing.
    let reach = frame.tile_size().max(1.0 / frame.pixels_per_metre(canvas));
    let mut seen = 0_u8;
    canvas.shade(|point| {
        let point = frame.unplot(point);
        let ground = surface.ground(frame.to_grid(point).cell());
        seen |= ground.map_or(0, |ground| 1 << ground.cover as u8);
        ground.map_or(Colour::CLEAR, |ground| colour(surface, point, ground, reach))
    });
    for (colour, meaning) in [(CLIFF, "cliff"), (RAMP, "hill entrance"), (WATER, "water")] {
        canvas.legend(colour, meaning);
    }
    for (cover, colour, meaning) in [
        (Cover::Forest, FOREST, "forest"),
        (Cover::Field, FIELD, "field"),
        (Cover::Bank, BANK, "river bank"),
        (Cover::Ford, FORD, "ford"),
    ] {
        if seen & 1 << cover as u8 != 0 {
            canvas.legend(colour, meaning);
        }
    }
}

fn colour(surface: &Surface, point: WorldPoint, ground: Ground, reach: f64) -> Colour {
    if ground.cover == Cover::Ford {
        return FORD;
    }
    if ground.water {
        return WATER;
    }
    // The sun is in the north-west.
    let [lit, shaded] =
        [-0.7, 0.7].map(|share| surface.height(point.moved(Vector2::both(share * reach))));
    let (height, rise) = (f64::midpoint(lit, shaded).max(0.0), (shaded - lit) / (2.0 * reach));
    let altitude = height / (height + MIDDLE_HEIGHT);
    let base = match ground {
        Ground { cover: Cover::Bank, .. } => BANK,
        Ground { ramp: true, .. } => RAMP,
        Ground { cover: Cover::Forest, .. } => FOREST,
        Ground { cover: Cover::Field, .. } => FIELD,
        Ground { walkable: true, .. } => LOWLAND.mix(UPLAND, altitude),
        _ => CLIFF.mix(PEAK, altitude * altitude),
    };
    base.mix(if rise > 0.0 { SUNLIGHT } else { SHADOW }, 0.7 * rise.abs() / (rise.abs() + 0.8))
}
