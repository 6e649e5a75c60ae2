//! The Blender add-on: packing it, testing it, and making the sample scene with it.

use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use crate::archive::Archive;
use crate::python::Python;
use crate::setup::{self, Need};
use crate::shell::{cargo, root, run};

/// The versions of Blender that are tested, as PyPI's `bpy`. Each is a download of about 400 MB.
const VERSIONS: [&str; 3] = ["4.2.23", "4.5.18", "5.0.1"];
/// The one that makes the sample.
const SAMPLE_VERSION: &str = VERSIONS[1];
/// The only Python that they run on.
const PYTHON: &str = "3.11";
/// What they link to on Debian, though they open no window.
const LIBRARIES: [&str; 7] = [
    "libgl1",
    "libsm6",
    "libxfixes3",
    "libxi6",
    "libxkbcommon0",
    "libxrender1",
    "libxxf86vm1",
];

pub fn run_task(arguments: &[String]) -> Result<()> {
    match arguments {
        [] => {
            println!("The add-on is {}", pack()?.display());
            export_sample()
        }
        [flag] if flag == "--test" => test(),
        _ => bail!("`blender` takes only `--test`"),
    }
}

/// Makes the archive that Blender installs as an extension.
pub fn pack() -> Result<PathBuf> {
    let name = format!("target/game_cameras-{}.zip", env!("CARGO_PKG_VERSION"));
    let mut archive = Archive::create(root().join(name))?;
    archive.add_folder("", &root().join("blender/game_cameras"))?;
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        archive.add_file(licence, &root().join(licence))?;
    }
    archive.finish()
}

/// Remakes the sample scene, its export, and Blender's own camera matrices for it.
fn export_sample() -> Result<()> {
    if Python::find(PYTHON).is_none() {
        println!("The sample scene is not remade, since that needs Python {PYTHON}.");
        return Ok(());
    }
    let outputs = [
        "target/studio.blend",
        "demo-app/assets/studio.glb",
        "camera-kit/tests/data/studio-matrices.json",
    ];
    run(blender(SAMPLE_VERSION)?
        .command("blender/studio.py")
        .args(outputs))
}

/// The tests install the packed add-on, and play what it exports with `camera-lab`.
pub fn test() -> Result<()> {
    // With the rest of the workspace, so that it is the build that the other tests have made.
    let features = setup::prepare(Need::Tests)?;
    run(cargo("test --locked --workspace --test lab --no-run").args(features))?;
    let archive = pack()?;
    for version in VERSIONS {
        let profile = root().join(format!("target/bpy/{version}/profile"));
        if profile.exists() {
            std::fs::remove_dir_all(&profile)?;
        }
        std::fs::create_dir_all(&profile)?;
        eprintln!("Testing on Blender {version}");
        run(blender(version)?
            .command("blender/tests/run.py")
            .env("PYTHONPATH", root().join("blender"))
            .env("BLENDER_USER_RESOURCES", profile)
            .env("ADD_ON_ARCHIVE", &archive)
            .env(
                "CAMERA_LAB",
                root().join(format!("target/debug/camera-lab{EXE_SUFFIX}")),
            ))?;
    }
    Ok(())
}

fn blender(version: &str) -> Result<Python> {
    if setup::is_debian() {
        setup::install(&LIBRARIES)?;
    }
    let base = Python::find(PYTHON)
        .with_context(|| format!("Blender's module needs Python {PYTHON}; install that"))?;
    // Blender's own exporter is written for numpy 1, and not every version asks for that.
    let packages = [&format!("bpy=={version}"), "numpy<2"];
    Python::with_packages(&base, &format!("target/bpy/{version}/python"), &packages)
}

/// Runs Python's formatter, linter and type checker.
pub fn check_scripts() -> Result<()> {
    let python =
        Python::with_packages("python3", "target/python", &["ruff==0.17.8", "mypy==2.5.0"])?;
    for arguments in [
        "ruff format --check --no-cache blender",
        "ruff check --no-cache blender",
        "mypy --config-file blender/pyproject.toml --cache-dir target/mypy blender",
    ] {
        run(&mut python.command(&format!("-m {arguments}")))?;
    }
    Ok(())
}
