//! The error that every reader gives.

use std::borrow::Cow;

/// What is wrong with a file or a chunk, as a clause.
pub(super) type Fault = Cow<'static, str>;
