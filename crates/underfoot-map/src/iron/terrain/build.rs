//! The steps that build the ground, in the game's order.

use super::crossings::{Crossings, Waterways};
use super::heightfield::{Heightfield, TooComplex};
use crate::formats::iron::terrain_plan::{Plan, Shape};
use crate::model::coordinates::Frame;
use crate::model::surface::{Ground, Surface};
use crate::world::HillCrown;

/// The ground of a map, and the places on it that bodies must not cut off.
pub(crate) struct Terrain {
    pub(crate) surface: Surface,
    pub(crate) crowns: Vec<HillCrown>,
    pub(crate) crossings: Crossings,
}

/// Builds the ground.
pub(crate) fn build(frame: Frame, plan: &Plan) -> Result<Terrain, TooComplex> {
    let (mut land, mut crowns) = (Heightfield::new(frame, plan.edition), Vec::new());
    land.lay_base(&plan.biome);
    for (index, landform) in plan.landforms.iter().enumerate() {
        match &landform.shape {
            Shape::Hill(form) => {
                let mut hill = land.hill(landform, form)?;
                land.raise_hill(&mut hill, &form.entrances)?;
                crowns.push(land.crown(&hill, &landform.name));
            }
            Shape::Mountain => land.raise_mountain(&plan.landforms, index)?,
            Shape::Flat(flat) => land.lay_flat(landform, *flat)?,
            Shape::Forest | Shape::River => land.paint(landform)?,
        }
    }
    plan.forests.iter().try_for_each(|forest| land.plant(forest))?;
    if land.is_big {
        land.erode();
    }
    let lake_levels = land.carve_lakes(&plan.lakes)?;
    let mut channels = land.channels(plan)?;
    land.find_levels(&mut channels, plan, &lake_levels);
    land.carve_rivers(&channels)?;
    let mut surface = land.surface();
    let waterways = Waterways { land, channels, surface: &mut surface, digs_fords: true };
    Ok(Terrain { crossings: waterways.lay(plan)?, surface, crowns })
}

/// Keeps the heights of a surface that was made elsewhere, and finds the plan's places on it.
pub(crate) fn over(mut surface: Surface, plan: &Plan) -> Result<Terrain, TooComplex> {
    let (mut land, mut crowns) = (Heightfield::new(*surface.frame(), plan.edition), Vec::new());
    for landform in &plan.landforms {
        if let Shape::Hill(form) = &landform.shape {
            let hill = land.hill(landform, form)?;
            crowns.push(land.crown(&hill, &landform.name));
        }
    }
    let channels = land.channels(plan)?;
    let waterways = Waterways { land, channels, surface: &mut surface, digs_fords: false };
    Ok(Terrain { crossings: waterways.lay(plan)?, surface, crowns })
}

/// Level ground, on which only the water stops troops.
pub(crate) fn level(frame: Frame, plan: &Plan) -> Result<Terrain, TooComplex> {
    let mut surface = Surface::from_fn(frame, |_| Ground::at(0.0));
    let mut land = Heightfield::new(frame, plan.edition);
    for (lake, _) in &plan.lakes {
        for cell in land.cells_of_lake(lake)? {
            surface.cell_mut(cell).walkable &= lake.inset(frame.to_world(cell), 0.0) < 0.0;
        }
    }
    over(surface, plan)
}
