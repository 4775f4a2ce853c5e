//! The portals of a world, by id and by square.

use std::collections::BTreeMap;

use underfoot_core::sim::Canonical;

use super::frame::Frame;
use super::square::Square;
use crate::rules::Portal;

/// One way through a portal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Link {
    pub(crate) from: Square,
    pub(crate) to: Square,
    pub(crate) cost: f64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Portals {
    pub(crate) by_id: BTreeMap<u64, Portal>,
    /// Both ways through each, sorted by `from`, `to` and `cost`.
    pub(crate) links: Vec<Link>,
}

impl Portals {
    pub(crate) const MAX: usize = 4096;

    /// Puts a portal, or none, in place of any that has this id, and gives that one.
    pub(crate) fn set(&mut self, frame: &Frame, id: u64, portal: Option<Portal>) -> Option<Portal> {
        let both_ways = |portal: Portal| {
            let (from, to, cost) =
                (frame.square(portal.from), frame.square(portal.to), portal.cost);
            [Link { from, to, cost }, Link { from: to, to: from, cost }]
        };
        let old = self.by_id.remove(&id);
        for link in old.into_iter().flat_map(both_ways) {
            self.links.remove(self.position(link));
        }
        for link in portal.into_iter().flat_map(both_ways) {
            self.links.insert(self.position(link), link);
        }
        self.by_id.extend(portal.map(|portal| (id, portal)));
        old
    }

    fn position(&self, link: Link) -> usize {
        self.links.partition_point(|it| (it.from, it.to, it.cost) < (link.from, link.to, link.cost))
    }

    #[inline]
    pub(crate) fn from(&self, square: Square) -> &[Link] {
        let rest = &self.links[self.links.partition_point(|link| link.from < square)..];
        &rest[..rest.partition_point(|link| link.from == square)]
    }
}

impl Canonical for Portals {
    fn write(&self, bytes: &mut Vec<u8>) {
        self.by_id.write(bytes);
    }
}
