//! Uses the crates as someone with no checkout would: from their packages, from git, and installed.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::crates::LIBRARIES;
use crate::setup::{self, Need};
use crate::shell::{cargo, command, root, run};

const PROGRAMS: [&str; 2] = ["camera-lab", "demo-app"];
const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn check() -> Result<()> {
    let features = setup::prepare(Need::Demo)?;
    run(&mut cargo(
        "package --locked --workspace --exclude xtask --no-verify --allow-dirty --quiet",
    ))?;
    let outside = std::env::temp_dir().join(format!("camera-kit-package-{}", std::process::id()));
    fs::create_dir(&outside)?;
    let checked = check_in(&outside, features);
    fs::remove_dir_all(&outside)?;
    checked
}

fn check_in(outside: &Path, demo_features: &[&str]) -> Result<()> {
    // Cargo reads this for everything in the folder, so the packages stand in for the registry's.
    let mut patches = String::from("[patch.crates-io]\n");
    for name in LIBRARIES.iter().map(|library| library.name).chain(PROGRAMS) {
        run(command(&format!(
            "tar -xzf target/package/{name}-{VERSION}.crate -C"
        ))
        .arg(outside))?;
        if !PROGRAMS.contains(&name) {
            patches += &format!("{name} = {{ path = '{name}-{VERSION}' }}\n");
        }
    }
    fs::create_dir(outside.join(".cargo"))?;
    fs::write(outside.join(".cargo/config.toml"), patches)?;
    let cargo_in = |folder: &str, arguments: &str| {
        let mut cargo = cargo(arguments);
        cargo
            .current_dir(outside.join(folder))
            .env("CARGO_TARGET_DIR", root().join("target/outside"));
        cargo.env("CARGO_PROFILE_DEV_DEBUG", "false");
        cargo
    };

    let url = format!(
        "file:///{}",
        root()
            .display()
            .to_string()
            .replace('\\', "/")
            .trim_start_matches('/')
    );
    for (game, source) in [
        ("from-packages", format!("version = '{VERSION}'")),
        ("from-git", format!("git = '{url}'")),
    ] {
        let manifest = format!(
            "[package]\nname = '{game}'\nedition = '2024'\n[workspace]\n[dependencies]\nrapier3d = '0.36'\n\
             camera-kit = {{ {source}, features = ['rapier-0-36'] }}\n"
        );
        fs::create_dir_all(outside.join(game).join("src"))?;
        fs::write(outside.join(game).join("Cargo.toml"), manifest)?;
        fs::copy(
            root().join("camera-kit/examples/third_person.rs"),
            outside.join(game).join("src/main.rs"),
        )?;
        run(&mut cargo_in(game, "run --quiet"))?;
    }

    for (program, features) in PROGRAMS.into_iter().zip([&[], demo_features]) {
        // Its lock file names the registry's libraries, which may not be published yet.
        fs::remove_file(outside.join(format!("{program}-{VERSION}/Cargo.lock")))?;
        run(cargo_in(
            "",
            &format!("install --quiet --debug --root . --path {program}-{VERSION}"),
        )
        .args(features))?;
    }
    fs::write(
        outside.join("floor.obj"),
        "v 0 0 0\nv 0 0 6\nv 6 0 6\nv 6 0 0\nf 1 2 3 4\n",
    )?;
    for (program, arguments, made) in [
        (
            "camera-lab",
            "audit floor.obj --minutes 0.1 --out .",
            "report.html",
        ),
        (
            "demo-app",
            "--scene studio --autoplay --frames 5 --screenshot studio.png",
            "studio.png",
        ),
    ] {
        run(Command::new(outside.join("bin").join(program))
            .current_dir(outside)
            .args(arguments.split(' ')))?;
        ensure!(
            outside.join(made).exists(),
            "the installed {program} made no {made}"
        );
    }
    Ok(())
}
