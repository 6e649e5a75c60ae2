//! Everything that must pass for a change to land.

use anyhow::Result;

use crate::setup::{self, Need};
use crate::shell::{cargo, command, output, run};

const LIBRARIES: [&str; 9] = [
    "camera-core",
    "targeting",
    "camera-collision",
    "camera-blend",
    "camera-aim",
    "camera-rigs",
    "camera-director",
    "camera-kit",
    "camera-editor",
];

pub fn check_all() -> Result<()> {
    let features = setup::prepare(Need::Tests)?;
    for (subcommand, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if output(cargo(subcommand).arg("--version")).is_none() {
            run(command("rustup component add").arg(component))?;
        }
    }
    run(&mut cargo("fmt --all --check"))?;
    run(cargo("clippy --locked --workspace --all-targets").args(features).args(["--", "--deny", "warnings"]))?;
    run(cargo("doc --locked --workspace --no-deps").args(features).env("RUSTDOCFLAGS", "--deny warnings"))?;
    // Built together, the crates switch on each other's features and hide a missing one.
    for library in LIBRARIES {
        run(cargo("clippy --locked --package").args([library, "--", "--deny", "warnings"]))?;
    }
    for feature in ["csv", "gltf", "rapier-0-36", "record", "schema"] {
        run(cargo("clippy --locked --package camera-kit --features").args([feature, "--", "--deny", "warnings"]))?;
    }
    crate::blender::check_scripts()?;
    crate::test(&[])
}
