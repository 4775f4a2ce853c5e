//! How a subcommand ends.

use std::io::{self, Write};
use std::path::Path;

use underfoot_core::api::CallError;
use underfoot_core::{Diagnostic, LoadError, Location};
use underfoot_server::ServerError;

use crate::output::terminal;

/// The answer of a subcommand that ran to its end, as its exit code.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    Success = 0,
    /// Defects were found, or no route was.
    Negative = 1,
    /// Some input was unusable. The cause has been reported.
    BadInput = 2,
}

impl Verdict {
    pub(crate) fn success_if(succeeded: bool) -> Self {
        if succeeded { Self::Success } else { Self::Negative }
    }
}

/// Why a subcommand stopped early.
pub(crate) enum Failure {
    Input(LoadError),
    /// The reader closed the output, and the subcommand's exit code does not depend on the rest.
    ClosedPipe,
}

impl Failure {
    pub(crate) fn usage(message: impl Into<String>) -> Self {
        Diagnostic::error("usage", message).into()
    }

    /// A server's error, located at its store if it has one.
    pub(crate) fn of_server(error: &ServerError, store: Option<&Path>) -> Self {
        let store = store.filter(|_| !matches!(error, ServerError::Setup(_)));
        let diagnostic = Diagnostic::error("server", error.to_string());
        diagnostic
            .located(store.map(Location::file))
            .remedy(error.remedy().map(str::to_owned))
            .into()
    }

    pub(crate) fn report(self) -> Verdict {
        let Self::Input(error) = self else { return Verdict::Success };
        for diagnostic in error.diagnostics() {
            // With standard error closed too, there is nobody left to tell.
            let _ = writeln!(anstream::stderr(), "{}", terminal::render(diagnostic));
        }
        Verdict::BadInput
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Self {
        Self::Input(error)
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Input(diagnostic.into())
    }
}

impl From<CallError> for Failure {
    fn from(error: CallError) -> Self {
        Self::usage(error.message)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Diagnostic::error("io", error.to_string()).into(),
        }
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        io::Error::from(error).into()
    }
}
