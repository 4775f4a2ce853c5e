//! Disjoint sets of numbered items.

/// Items `0..n`, in sets that can be joined. A set's root is its least item, so the result does not
/// depend on the order of the joins.
#[derive(Clone, Debug, Default)]
pub struct UnionFind {
    /// No item's parent is greater than the item.
    parents: Vec<u32>,
}

impl UnionFind {
    /// `count` items, each in a set of its own.
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count as u32).collect() }
    }

    /// Adds an item in a set of its own, and gives its number.
    #[inline]
    pub fn push(&mut self) -> u32 {
        let item = self.parents.len() as u32;
        self.parents.push(item);
        item
    }

    /// Merges the sets of two items.
    #[inline]
    pub fn join(&mut self, first: u32, second: u32) {
        let (first, second) = (self.root(first), self.root(second));
        self.parents[first.max(second) as usize] = first.min(second);
    }

    /// For each item, the least item of its set.
    pub fn into_roots(self) -> Vec<u32> {
        let mut parents = self.parents;
        // A parent comes before its children, so one pass finishes every item.
        for item in 0..parents.len() {
            parents[item] = parents[parents[item] as usize];
        }
        parents
    }

    /// Halves the path on the way up.
    #[inline]
    fn root(&mut self, mut item: u32) -> u32 {
        let parents = &mut self.parents;
        while parents[item as usize] != item {
            parents[item as usize] = parents[parents[item as usize] as usize];
            item = parents[item as usize];
        }
        item
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_item_gets_the_least_of_its_set() {
        let mut sets = UnionFind::new(5);
        let last = sets.push();
        for (first, second) in [(last, 4), (3, 4), (2, 0), (3, 1)] {
            sets.join(first, second);
        }
        assert_eq!(sets.into_roots(), [0, 1, 0, 1, 1, 1]);
    }
}
