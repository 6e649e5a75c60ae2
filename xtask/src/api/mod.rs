//! Holds the libraries to the listing of their public API in `api/`.
//!
//! Reading rustdoc's JSON needs the `api` feature. An xtask that was built without it runs another that has it.

#[cfg(feature = "api")]
mod listing;

use anyhow::Result;

#[cfg(feature = "api")]
pub fn check(arguments: &[String]) -> Result<()> {
    listing::check(arguments == ["--add"])
}

/// The other xtask is built in a folder of its own, since a program that is running can't be replaced on every system.
#[cfg(not(feature = "api"))]
pub fn check(arguments: &[String]) -> Result<()> {
    use crate::shell::{cargo, run};

    let mut xtask =
        cargo("run --locked --quiet --package xtask --features api --target-dir target/api -- api");
    run(xtask.args(arguments))
}
