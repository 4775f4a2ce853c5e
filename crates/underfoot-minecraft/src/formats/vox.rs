//! MagicaVoxel's files: models, placed by a scene graph. In them z is up.

use std::collections::{BTreeMap, BTreeSet};

use underfoot_core::Diagnostic;

use super::fault::Fault;
use super::volume::{self, Volume};

pub(super) const MAGIC: &[u8] = b"VOX ";

/// How many nodes a scene may have, counting a shared node each time that it is used.
const MAX_NODES: usize = 1 << 16;

/// How many voxels a scene may place.
const MAX_VOXELS: usize = 1 << 27;

pub(super) fn read(bytes: &[u8]) -> Result<Volume, Fault> {
    let placed = Scene::read(bytes)?.placed_models()?;
    if placed.iter().map(|(model, _)| model.voxels.len() as u64).sum::<u64>() > MAX_VOXELS as u64 {
        return Err(format!("the scene places more than {MAX_VOXELS} voxels").into());
    }
    let corners = placed.iter().flat_map(|(model, transform)| {
        [[0; 3], model.size.map(|side| side - 1)].map(|corner| transform.place(model, corner))
    });
    let (origin, size) = volume::enclose(corners).ok_or("the file shows no model")?;
    let mut volume = Volume::new([size[0], size[2], size[1]])?;
    let (mut indices, mut strays) = ([None; 256], 0);
    for (model, transform) in &placed {
        for &[x, y, z, colour] in model.voxels {
            let index = match indices[usize::from(colour)] {
                Some(index) => index,
                None => volume.index_of(&format!("vox:{colour}"))?,
            };
            indices[usize::from(colour)] = Some(index);
            let at = transform.place(model, [x, y, z].map(i64::from));
            let [x, y, z] = [0, 1, 2].map(|axis| at[axis] - origin[axis]);
            strays += usize::from(volume.set([x, z, size[1] - 1 - y], index).is_err());
        }
    }
    volume.warning = (strays > 0).then(|| {
        let message =
            format!("{strays} voxel(s) are left out: they lie outside their model's size");
        Diagnostic::warning("stray_voxels", message)
    });
    Ok(volume)
}

#[derive(Clone, Copy)]
struct Model<'a> {
    size: [i64; 3],
    voxels: &'a [[u8; 4]],
}

enum Node {
    Transform { child: i64, layer: i64, is_hidden: bool, transform: Transform },
    Group(Vec<i64>),
    Shape(i64),
}

#[derive(Default)]
struct Scene<'a> {
    models: Vec<Model<'a>>,
    nodes: BTreeMap<i64, Node>,
    hidden_layers: BTreeSet<i64>,
}

impl<'a> Scene<'a> {
    fn read(bytes: &'a [u8]) -> Result<Self, Fault> {
        let mut file = Cursor(bytes);
        // The magic, the version and the name of the chunk that holds all others.
        file.take(12)?;
        let (content, children) = (file.length()?, file.length()?);
        file.take(content)?;
        let mut chunks = Cursor(file.take(children)?);
        let (mut scene, mut size) = (Self::default(), [0; 3]);
        while !chunks.0.is_empty() {
            let (name, length, _children) = (chunks.take(4)?, chunks.length()?, chunks.length()?);
            let mut chunk = Cursor(chunks.take(length)?);
            match name {
                b"SIZE" => size = [chunk.integer()?, chunk.integer()?, chunk.integer()?],
                b"XYZI" => {
                    volume::checked_size(size)?;
                    let length = chunk.length()?.saturating_mul(4);
                    scene.models.push(Model { size, voxels: chunk.take(length)?.as_chunks().0 });
                }
                b"nTRN" | b"nGRP" | b"nSHP" | b"LAYR" => scene.add_node(name, chunk)?,
                _ => {}
            }
            if scene.nodes.len().max(scene.models.len()) > MAX_NODES {
                return Err(too_many_nodes());
            }
        }
        Ok(scene)
    }

    fn add_node(&mut self, name: &[u8], mut chunk: Cursor) -> Result<(), Fault> {
        let id = chunk.integer()?;
        let is_hidden = chunk.attributes(["_hidden"])? == [Some("1")];
        let node = match name {
            b"nTRN" => {
                let (child, _reserved, layer) =
                    (chunk.integer()?, chunk.take(4)?, chunk.integer()?);
                // Of an animation, the first frame is read.
                let frame =
                    if chunk.length()? > 0 { chunk.attributes(["_r", "_t"])? } else { [None; 2] };
                let transform = Transform::parse(frame).ok_or("a transform is malformed")?;
                Node::Transform { child, layer, is_hidden, transform }
            }
            b"nGRP" => {
                let count = chunk.length().ok().filter(|&it| it <= MAX_NODES);
                let children = 0..count.ok_or_else(too_many_nodes)?;
                Node::Group(children.map(|_| chunk.integer()).collect::<Result<_, _>>()?)
            }
            b"nSHP" => Node::Shape(chunk.length().and_then(|_frames| chunk.integer())?),
            _ => {
                self.hidden_layers.extend(is_hidden.then_some(id));
                return Ok(());
            }
        };
        self.nodes.insert(id, node);
        Ok(())
    }

    /// What the editor shows. With no scene graph, further models are frames of the first.
    fn placed_models(&self) -> Result<Vec<(Model<'a>, Transform)>, Fault> {
        if self.nodes.is_empty() {
            return Ok(self.models.iter().take(1).map(|&it| (it, Transform::IDENTITY)).collect());
        }
        let (mut placed, mut visits) = (Vec::new(), vec![(0, Transform::IDENTITY)]);
        for next in 0.. {
            let Some(&(id, outer)) = visits.get(next) else { break };
            match self.nodes.get(&id).ok_or_else(|| format!("the scene has no node {id}"))? {
                Node::Transform { child, layer, is_hidden, transform } => {
                    if !is_hidden && !self.hidden_layers.contains(layer) {
                        visits.push((*child, outer.around(transform)));
                    }
                }
                Node::Group(children) => visits.extend(children.iter().map(|&it| (it, outer))),
                Node::Shape(model) => {
                    let found = self.models.get(*model as usize);
                    placed
                        .push((*found.ok_or_else(|| format!("there is no model {model}"))?, outer));
                }
            }
            if visits.len() > MAX_NODES {
                return Err(too_many_nodes());
            }
        }
        Ok(placed)
    }
}

fn too_many_nodes() -> Fault {
    format!("the scene has more than {MAX_NODES} nodes, or a loop").into()
}

/// A turn by right angles, perhaps mirrored, and then a shift.
#[derive(Clone, Copy)]
struct Transform {
    /// For each axis of the result, the axis that it comes from and a sign.
    rows: [(usize, i64); 3],
    shift: [i64; 3],
}

impl Transform {
    const IDENTITY: Self = Self { rows: [(0, 1), (1, 1), (2, 1)], shift: [0; 3] };

    fn parse([rotation, shift]: [Option<&str>; 2]) -> Option<Self> {
        let mut transform = Self::IDENTITY;
        if let Some(rotation) = rotation {
            let bits: usize = rotation.trim().parse().ok()?;
            let (first, second) = (bits & 3, bits >> 2 & 3);
            let is_turn = first != second && first.max(second) < 3;
            let axes = is_turn.then(|| [first, second, 3 - first - second])?;
            let sign = |row: usize| if bits >> (4 + row) & 1 == 1 { -1 } else { 1 };
            transform.rows = [0, 1, 2].map(|row| (axes[row], sign(row)));
        }
        for (slot, text) in transform.shift.iter_mut().zip(shift.unwrap_or("").split_whitespace()) {
            *slot = text.parse::<i32>().ok()?.into();
        }
        Some(transform)
    }

    fn around(&self, inner: &Self) -> Self {
        let rows = self.rows.map(|(axis, sign)| (inner.rows[axis].0, sign * inner.rows[axis].1));
        let turned = self.rows.map(|(axis, sign)| sign * inner.shift[axis]);
        Self { rows, shift: [0, 1, 2].map(|axis| turned[axis] + self.shift[axis]) }
    }

    /// A model turns about the lower corner of its middle voxel.
    fn place(&self, model: &Model, voxel: [i64; 3]) -> [i64; 3] {
        [0, 1, 2].map(|row| {
            let (axis, sign) = self.rows[row];
            let offset = voxel[axis] - model.size[axis] / 2;
            self.shift[row] + if sign < 0 { -offset - 1 } else { offset }
        })
    }
}

struct Cursor<'a>(&'a [u8]);

impl<'a> Cursor<'a> {
    fn take(&mut self, length: usize) -> Result<&'a [u8], Fault> {
        self.0.split_off(..length).ok_or_else(|| "the file is cut short".into())
    }

    fn integer(&mut self) -> Result<i64, Fault> {
        Ok(i32::from_le_bytes(self.take(4)?.as_chunks().0[0]).into())
    }

    fn length(&mut self) -> Result<usize, Fault> {
        Ok(self.integer()? as u32 as usize)
    }

    fn text(&mut self) -> Result<&'a str, Fault> {
        let length = self.length()?;
        Ok(str::from_utf8(self.take(length)?).unwrap_or(""))
    }

    /// Reads a dictionary, and gives the values of some of its keys.
    fn attributes<const N: usize>(
        &mut self,
        keys: [&str; N],
    ) -> Result<[Option<&'a str>; N], Fault> {
        let mut values = [None; N];
        for _ in 0..self.length()? {
            let (key, value) = (self.text()?, self.text()?);
            if let Some(index) = keys.iter().position(|wanted| *wanted == key) {
                values[index] = Some(value);
            }
        }
        Ok(values)
    }
}
