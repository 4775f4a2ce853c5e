//! Regions side by side, from which any chunk can be read at any time.

use std::collections::BTreeMap;
use std::path::Path;

use underfoot_core::{Diagnostic, Location};
use underfoot_voxel as voxel;
use underfoot_voxel::{BlockError, ChunkPlace, ChunkSource, SharedPalette, SourceError};

use super::area::Area;
use super::files::{Failure, WatchedFiles};
use super::region::{HEADER_BYTES, Region};
use crate::formats::chunk::{Chunk, Dimension, SIDE};
use crate::formats::upgrade::join;

#[derive(Debug)]
pub(super) struct Regions {
    pub files: WatchedFiles,
    pub by_position: BTreeMap<[i32; 2], Region>,
    pub dimension: Dimension,
    pub area: Area,
}

impl Regions {
    /// The places within the area that a region has a chunk for, finished or not.
    pub(super) fn places_in(&self, position: [i32; 2]) -> Result<Vec<[i32; 2]>, SourceError> {
        let places = self.by_position[&position].places(&self.files, position);
        let places = places.map_err(|failure| self.error(position.map(|it| it << 5), failure))?;
        Ok(places.filter(|&place| self.area.meets(place, 4)).collect())
    }

    /// The finished chunk at a place, as the game would upgrade it.
    pub(super) fn chunk(&self, place: [i32; 2]) -> Result<Option<Chunk>, SourceError> {
        let read = self.stored(place).and_then(|mut chunk| {
            chunk.as_mut().map(|chunk| self.join(place, chunk)).transpose()?;
            Ok(chunk)
        });
        read.map_err(|failure| self.error(place, failure))
    }

    fn stored(&self, place: [i32; 2]) -> Result<Option<Chunk>, Failure> {
        let region = self.by_position.get(&place.map(|along| along >> 5));
        region.map_or(Ok(None), |region| region.chunk(&self.files, place, self.dimension))
    }

    /// Joins an old chunk's fences and the like. It reads a neighbour only if one stands at that edge.
    fn join(&self, [x, z]: [i32; 2], chunk: &mut Chunk) -> Result<(), Failure> {
        let Some(volume) = &mut chunk.numbered else { return Ok(()) };
        let (mut neighbours, side) = (BTreeMap::new(), SIDE as i64);
        join::complete(volume, |[across, y, along]| {
            let place = [x + across.div_euclid(side) as i32, z + along.div_euclid(side) as i32];
            let neighbour = neighbours.entry(place).or_insert_with(|| self.stored(place));
            let at = [across.rem_euclid(side), y, along.rem_euclid(side)];
            neighbour.as_ref().ok()?.as_ref()?.state(at).map(str::to_owned)
        })?;
        let mut failures = neighbours.into_values().filter_map(Result::err);
        failures.find(|failure| matches!(failure, Failure::Lost(_))).map_or(Ok(()), Err)
    }

    pub(super) fn path(&self, place: [i32; 2]) -> &Path {
        self.by_position.get(&place.map(|along| along >> 5)).map_or(Path::new(""), |it| &it.path)
    }

    pub(super) fn error(&self, place @ [x, z]: [i32; 2], failure: Failure) -> SourceError {
        let fault = match failure {
            Failure::Lost(fault) => return SourceError::Lost(fault),
            Failure::Damaged(fault) => fault,
        };
        let message = format!("the chunk {x},{z} cannot be read, and counts as unloaded: {fault}");
        let remedy = "if it is damaged, restore the region from a backup or delete the chunk";
        let damage = Diagnostic::error("damaged_chunk", message)
            .located(Location::file(self.path(place)))
            .remedy(remedy.to_owned())
            .detail("chunk", vec![x, z]);
        SourceError::Damaged(damage.into())
    }
}

impl ChunkSource for Regions {
    fn read(
        &self,
        place: ChunkPlace,
        palette: &SharedPalette,
    ) -> Result<Option<voxel::Chunk>, SourceError> {
        let place = place.into();
        let chunk = if self.area.meets(place, 4) { self.chunk(place)? } else { None };
        chunk.map(|it| it.build(|block| palette.intern(block))).transpose().map_err(|error| {
            if error != BlockError::TooMany {
                return self.error(place, error.to_string().into());
            }
            // Which chunk finds the palette full depends on the order of reading.
            let fault = Diagnostic::error("too_large", "the world has too many different blocks");
            SourceError::Lost(fault.located(Location::file(self.path(place))).into())
        })
    }

    fn places(&self) -> Result<Vec<ChunkPlace>, SourceError> {
        let mut places = Vec::new();
        for &position in self.by_position.keys() {
            places.extend(self.places_in(position)?.into_iter().map(ChunkPlace::from));
        }
        Ok(places)
    }

    fn digest(&self) -> Result<[u8; 32], SourceError> {
        let mut hasher = blake3::Hasher::new();
        hasher.update(&[self.dimension as u8]);
        hasher.update(self.area.chunks().map(i32::to_le_bytes).as_flattened());
        self.files.hash(HEADER_BYTES, &mut hasher).map_err(|it| self.error([0, 0], it))?;
        Ok(hasher.finalize().into())
    }
}
