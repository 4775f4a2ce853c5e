//! The steps that build the ground, in the game's order.

use super::heightfield::{Heightfield, TooComplex};
use crate::formats::iron::terrain_plan::{Plan, Shape};
use crate::model::coordinates::Frame;
use crate::model::surface::Surface;
use crate::world::HillCrown;

/// Builds the ground.
pub(crate) fn build(frame: Frame, plan: &Plan) -> Result<Surface, TooComplex> {
    let mut land = Heightfield::new(frame);
    land.lay_base(&plan.biome);
    for (index, landform) in plan.landforms.iter().enumerate() {
        match landform.shape {
            Shape::Hill => land.raise_hill(landform)?,
            Shape::Mountain => land.raise_mountain(&plan.landforms, index)?,
            Shape::Flat | Shape::Forest | Shape::River => land.paint(landform)?,
        }
    }
    if land.is_big {
        land.erode();
    }
    land.flood(plan)?;
    Ok(Surface::from_fn(frame, |cell| land.samples[frame.index(cell)].ground()))
}

/// The top of each hill, without building it.
pub(crate) fn crowns(frame: Frame, plan: &Plan) -> Vec<HillCrown> {
    let land = Heightfield::new(frame);
    let hills = plan.landforms.iter().filter(|landform| landform.shape == Shape::Hill);
    hills.map(|hill| land.crown(hill)).collect()
}
