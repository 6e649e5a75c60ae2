//! Holds the libraries, the C header and the TypeScript types to the listings of their public API in `api/`.
//!
//! Reading rustdoc's JSON needs the `api` feature. An xtask that was built without it runs another that has it.

#[cfg(feature = "api")]
mod listing;

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Result, ensure};

use crate::hosts;
use crate::shell::root;

/// The argument with which one xtask has another check the Rust alone.
const RUST_ONLY: &str = "--rust";

pub fn check(arguments: &[String]) -> Result<()> {
    let has = |flag: &str| arguments.iter().any(|argument| argument == flag);
    check_rust(has("--add"))?;
    if has(RUST_ONLY) {
        return Ok(());
    }
    hosts::check_api(has("--add"))
}

#[cfg(feature = "api")]
use listing::check as check_rust;

/// The other xtask is built in a folder of its own, since a program that is running can't be replaced on every system.
#[cfg(not(feature = "api"))]
fn check_rust(add: bool) -> Result<()> {
    use crate::shell::{cargo, run};

    let mut xtask =
        cargo("run --locked --quiet --package xtask --features api --target-dir target/api -- api");
    run(xtask.arg(RUST_ONLY).args(add.then_some("--add")))
}

/// Compares `items` with the listing called `name`. With `add`, new ones are written to it. One that has gone or
/// changed is an error either way.
pub fn hold(name: &str, items: BTreeSet<String>, add: bool) -> Result<()> {
    let path = root().join(format!("api/{name}.txt"));
    let listing = fs::read_to_string(&path).unwrap_or_default();
    let listed: BTreeSet<_> = listing.lines().map(String::from).collect();

    let mut faults = Vec::new();
    for item in listed.difference(&items) {
        faults.push(format!("gone or changed: {item}"));
    }
    if add {
        let lines = listed.union(&items).map(|item| format!("{item}\n"));
        fs::write(&path, lines.collect::<String>())?;
    } else {
        for item in items.difference(&listed) {
            faults.push(format!("new, so run `cargo xtask api --add`: {item}"));
        }
    }
    ensure!(
        faults.is_empty(),
        "the public API differs from api/{name}.txt\n{}",
        faults.join("\n")
    );
    Ok(())
}
