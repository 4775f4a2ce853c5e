use std::io;
use std::path::PathBuf;

use super::Context;
use crate::failure::{Failure, Verdict};
use crate::worlds;

/// Answer JSON-RPC calls about a world
#[derive(clap::Args)]
pub(crate) struct Serve {
    /// The world to serve
    world: PathBuf,
    /// Take one message a line on standard input
    #[arg(long, required = true)]
    stdio: bool,
}

impl Serve {
    pub(super) fn run(self, context: &Context) -> Result<Verdict, Failure> {
        let mut host = worlds::open(&self.world, &context.options)?.host;
        let output = io::BufWriter::new(io::stdout().lock());
        underfoot_server::serve_lines(host.as_mut(), io::stdin().lock(), output)?;
        Ok(Verdict::Success)
    }
}
