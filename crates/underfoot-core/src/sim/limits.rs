//! The limits of a timeline.

/// How much a [`Timeline`](crate::Timeline) keeps and allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// So many ticks can always be rewound, after a restore too. The default is 1,000.
    pub history_ticks: u64,
    /// Older ticks are kept while all of history fits in this. The default is 256 MiB.
    pub history_bytes: usize,
    /// A command that would leave more agents than this is refused. By default none is.
    pub agents: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { history_ticks: 1000, history_bytes: 256 << 20, agents: usize::MAX }
    }
}
