//! The host of a world that does not run, and so has a base but no state.

use std::marker::PhantomData;
use std::sync::Arc;

use serde_json::value::RawValue;

use super::frozen::Methods;
use super::{Host, Reader, SaveJob, Written};
use crate::Fingerprint;
use crate::api::{CallError, Served};
use crate::sim::snapshot::Header;
use crate::sim::{Continuity, OnChangedBase, SnapshotError};

pub(super) struct StillHost<W> {
    reader: Arc<dyn Reader>,
    fingerprint: Fingerprint,
    kind: PhantomData<W>,
}

impl<W: Served> StillHost<W> {
    pub(super) fn new(world: W) -> Self {
        let fingerprint = world.fingerprint();
        let digest = fingerprint.digest();
        let mut registry = Methods::common(|_| 0, move |_| digest);
        W::register(&mut registry);
        let reader = Methods::new(registry, move |_| digest).freeze(world, 0);
        Self { reader, fingerprint, kind: PhantomData }
    }

    fn header(&self) -> Header {
        Header::new(W::KIND, &self.fingerprint, 0, self.reader.hash())
    }
}

impl<W: Served> Host for StillHost<W> {
    fn reader(&self) -> &Arc<dyn Reader> {
        &self.reader
    }

    fn write(&mut self, method: &str, params: &RawValue) -> Result<Written, CallError> {
        self.reader.read(method, params).map(Written::unchanged)
    }

    fn save(&self) -> SaveJob {
        let header = self.header();
        Box::new(move || header.seal(|_| Ok(())))
    }

    fn restore(&mut self, bytes: &[u8], on: OnChangedBase) -> Result<Continuity, SnapshotError> {
        Header::unseal(bytes)?.0.continuity(&self.header(), on)
    }
}
