//! The C interface, the npm package, and the other platforms. They share a workspace under `hosts`.

pub mod c;
mod cross;
pub mod platforms;
mod trace;
pub mod web;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::api::hold;
use crate::shell::{capture, cargo, root, run};

fn folder() -> PathBuf {
    root().join("hosts")
}

fn target_folder() -> PathBuf {
    root().join("target/hosts")
}

fn cargo_in_hosts(arguments: &str) -> Command {
    let mut cargo = cargo(arguments);
    cargo
        .current_dir(folder())
        .env("CARGO_TARGET_DIR", target_folder());
    cargo
}

/// Lints and type-checks their source in every language. Playing them takes tasks of their own.
pub fn lint() -> Result<()> {
    run(&mut cargo_in_hosts("fmt --check"))?;
    run(&mut cargo_in_hosts(
        "clippy --locked --workspace --all-targets -- --deny warnings",
    ))?;
    c::lint()?;
    web::lint()
}

/// Holds the header and the TypeScript types to their listings. With `add`, it remakes what is generated and lists
/// what is new.
pub fn check_api(add: bool) -> Result<()> {
    let generate = |what: &str| {
        capture(cargo_in_hosts("run --locked --quiet --package camera-kit-header").arg(what))
    };
    hold(
        "c",
        generate("listing")?.lines().map(String::from).collect(),
        add,
    )?;
    for (what, file) in [
        ("header", "c/include/camera_kit.h"),
        ("typescript", "web/src/interface.ts"),
    ] {
        let made = generate(what)?;
        let path = folder().join(file);
        if add {
            fs::write(&path, &made)?;
        }
        let kept = fs::read_to_string(path)?;
        ensure!(
            kept.lines().eq(made.lines()),
            "hosts/{file} is out of date; run `cargo xtask api --add`"
        );
    }
    hold(
        "typescript",
        web::listing()?.lines().map(String::from).collect(),
        add,
    )
}
