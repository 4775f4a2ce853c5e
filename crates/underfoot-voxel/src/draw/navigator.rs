//! The navigator that pictures use.

use std::sync::{Arc, Mutex};

use crate::route::navigation::navigator::Navigator;

/// The navigator that all pictures of a world share, so that a viewer's tiles build one index.
#[derive(Clone, Debug, Default)]
pub(crate) struct DrawNavigator(pub(super) Arc<Mutex<Navigator>>);
