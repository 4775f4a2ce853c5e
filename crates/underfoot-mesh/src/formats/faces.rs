//! Faces with any number of corners, as triangles.

use underfoot_core::vector::Vector;

use crate::bake::solid::cross;

/// The most corners of one face.
pub(super) const MAX_CORNERS: usize = 4096;

/// Cuts a face into triangles by clipping ears, so one that is not convex keeps its outline.
pub(super) fn triangulate(vertices: &[Vector], face: &[u32], mut add: impl FnMut([u32; 3])) {
    if let [a, b, c] = *face {
        return add([a, b, c]);
    }
    let at = |corner: u32| vertices[corner as usize];
    let fan =
        face.windows(2).map(|pair| cross(at(pair[0]) - at(face[0]), at(pair[1]) - at(face[0])));
    let normal = fan.fold(Vector::ZERO, |sum, part| sum + part);
    let side = |a: u32, b: u32, c: u32| cross(at(b) - at(a), at(c) - at(a)).dot(normal);
    let corner = |ring: &[u32], index: usize| {
        [ring.len() - 1, 0, 1].map(|it| ring[(index + it) % ring.len()])
    };
    // Only a corner that does not jut out can lie in an ear.
    let dents =
        (0..face.len()).map(|index| corner(face, index)).filter(|&[a, b, c]| side(a, b, c) <= 0.0);
    let dents: Vec<_> = dents.map(|[_, dent, _]| dent).collect();
    let (mut ring, mut index, mut tries) = (face.to_vec(), 1, 0);
    while ring.len() >= 3 {
        let [a, b, c] = corner(&ring, index);
        let is_inside = |&dent: &u32| {
            [a, b, c].iter().all(|&it| at(it) != at(dent))
                && [(a, b), (b, c), (c, a)].iter().all(|&(from, to)| side(from, to, dent) >= 0.0)
        };
        // A face that crosses itself may have no ear. Then, as after too many tries, any corner goes.
        if (side(a, b, c) > 0.0 && !dents.iter().any(is_inside))
            || ring.len() == 3
            || tries > 16 * face.len()
        {
            add([a, b, c]);
            ring.remove(index);
        } else {
            (index, tries) = (index + 1, tries + 1);
        }
        index %= ring.len();
    }
}
