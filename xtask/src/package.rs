//! Uses the crates as someone with no checkout would: from their packages, from git, and installed.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::crates::LIBRARIES;
use crate::setup::{self, Need};
use crate::shell::{cargo, command, root, run};

const LAB: &str = "camera-lab";
const DEMO: &str = "demo-app";
const VERSION: &str = env!("CARGO_PKG_VERSION");
/// A level for the installed lab to audit: a floor 6 m square.
const FLOOR_OBJ: &str = "v 0 0 0\nv 0 0 6\nv 6 0 6\nv 6 0 0\nf 1 2 3 4\n";

pub fn check() -> Result<()> {
    let features = setup::prepare(Need::Demo)?;
    publish_as_dry_run()?;
    run(&mut cargo(
        "package --locked --workspace --exclude xtask --no-verify --allow-dirty --quiet",
    ))?;
    let outside = std::env::temp_dir().join(format!("camera-kit-package-{}", std::process::id()));
    fs::create_dir(&outside)?;
    let checked = check_in(&outside, features);
    fs::remove_dir_all(&outside)?;
    checked
}

/// Nothing is uploaded.
fn publish_as_dry_run() -> Result<()> {
    let mut publish = cargo("publish --dry-run --locked --allow-dirty");
    for library in &LIBRARIES {
        publish.args(["--package", library.name]);
    }
    run(&mut publish)
}

/// `outside` is an empty folder that is not in the checkout.
fn check_in(outside: &Path, demo_features: &[&str]) -> Result<()> {
    unpack_all(outside)?;
    play_game(outside, "from-packages", &format!("version = '{VERSION}'"))?;
    play_game(outside, "from-git", &format!("git = '{}'", checkout_url()))?;

    install(outside, LAB, &[])?;
    install(outside, DEMO, demo_features)?;
    fs::write(outside.join("floor.obj"), FLOOR_OBJ)?;
    let audit = "audit floor.obj --minutes 0.1 --out .";
    run_installed(outside, LAB, audit, "report.html")?;
    let screenshot = "--scene studio --autoplay --frames 5 --screenshot studio.png";
    run_installed(outside, DEMO, screenshot, "studio.png")
}

/// Unpacks every package, and has the libraries stand in for the registry's.
fn unpack_all(outside: &Path) -> Result<()> {
    let mut patches = String::from("[patch.crates-io]\n");
    for library in &LIBRARIES {
        let name = library.name;
        unpack(outside, name)?;
        patches += &format!("{name} = {{ path = '{name}-{VERSION}' }}\n");
    }
    unpack(outside, LAB)?;
    unpack(outside, DEMO)?;

    // Cargo reads this for everything in the folder.
    fs::create_dir(outside.join(".cargo"))?;
    fs::write(outside.join(".cargo/config.toml"), patches)?;
    Ok(())
}

fn unpack(outside: &Path, name: &str) -> Result<()> {
    let archive = format!("target/package/{name}-{VERSION}.crate");
    run(command("tar -xzf").arg(archive).arg("-C").arg(outside))
}

fn checkout_url() -> String {
    let path = root().display().to_string().replace('\\', "/");
    format!("file:///{}", path.trim_start_matches('/'))
}

/// Builds and runs the third-person example as a game of its own, which gets camera-kit from `source`.
fn play_game(outside: &Path, name: &str, source: &str) -> Result<()> {
    let manifest = format!(
        "[package]\n\
         name = '{name}'\n\
         edition = '2024'\n\
         [workspace]\n\
         [dependencies]\n\
         rapier3d = '0.36'\n\
         camera-kit = {{ {source}, features = ['rapier-0-36'] }}\n"
    );
    let game = outside.join(name);
    fs::create_dir_all(game.join("src"))?;
    fs::write(game.join("Cargo.toml"), manifest)?;
    let example = root().join("camera-kit/examples/third_person.rs");
    fs::copy(example, game.join("src/main.rs"))?;
    run(&mut cargo_in(&game, "run --quiet"))
}

fn install(outside: &Path, program: &str, features: &[&str]) -> Result<()> {
    let package = format!("{program}-{VERSION}");
    // Its lock file names the registry's libraries, which may not be published yet.
    fs::remove_file(outside.join(&package).join("Cargo.lock"))?;
    let arguments = format!("install --quiet --debug --root . --path {package}");
    run(cargo_in(outside, &arguments).args(features))
}

/// Runs a program, and checks that it made the file `expected`.
fn run_installed(outside: &Path, program: &str, arguments: &str, expected: &str) -> Result<()> {
    let mut installed = Command::new(outside.join("bin").join(program));
    run(installed.current_dir(outside).args(arguments.split(' ')))?;
    ensure!(
        outside.join(expected).exists(),
        "the installed {program} made no {expected}"
    );
    Ok(())
}

/// Cargo in a folder outside the checkout. What it builds is kept in the checkout, for the next run.
fn cargo_in(folder: &Path, arguments: &str) -> Command {
    let mut cargo = cargo(arguments);
    cargo
        .current_dir(folder)
        .env("CARGO_TARGET_DIR", root().join("target/outside"))
        .env("CARGO_PROFILE_DEV_DEBUG", "false");
    cargo
}
