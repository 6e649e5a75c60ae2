//! Plays the same games on three platforms and compares their hashes, and type-checks for two more.

use std::hash::{DefaultHasher, Hasher};

use anyhow::{Result, ensure};

use super::cross::{ARM_LINUX, Cross, MACOS, WASM, WINDOWS};
use super::{cargo_in_hosts, web};
use crate::crates::LIBRARIES;
use crate::setup;
use crate::shell::{capture, command, root, run};

const ARM_PACKAGES: [&str; 3] = [
    "gcc-aarch64-linux-gnu",
    "libc6-dev-arm64-cross",
    "qemu-user",
];

pub fn run_task() -> Result<()> {
    setup::install_on_debian(&ARM_PACKAGES)?;
    let here = capture(&mut cargo_in_hosts(
        "run --locked --release --package platforms",
    ))?;
    let others = [
        ("aarch64 under qemu", play_on_arm()?),
        ("wasm under node", play_as_wasm()?),
    ];
    for target in [WINDOWS, MACOS] {
        type_check(target)?;
    }

    println!("{:016x} {}", one_hash(&here), std::env::consts::ARCH);
    let mut differing = Vec::new();
    for (platform, hashes) in &others {
        println!("{:016x} {platform}", one_hash(hashes));
        let mut theirs = hashes.lines();
        for scene in here.lines() {
            if theirs.next().map(hash_in) != Some(hash_in(scene)) {
                differing.push(format!("{platform} differs from {scene}"));
            }
        }
    }
    ensure!(differing.is_empty(), "{}", differing.join("\n"));
    println!("all {} scenes give the same bits", here.lines().count());
    Ok(())
}

/// Each line is a scene's hash, and then perhaps its name.
fn hash_in(line: &str) -> &str {
    line.split(' ').next().unwrap_or_default()
}

fn one_hash(lines: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    for line in lines.lines() {
        hasher.write(hash_in(line).as_bytes());
    }
    hasher.finish()
}

fn play_on_arm() -> Result<String> {
    let cross = Cross::to(ARM_LINUX)?;
    let mut build = cross.cargo("build --locked --release --package platforms");
    run(build.env(
        "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER",
        "aarch64-linux-gnu-gcc",
    ))?;
    capture(
        command("qemu-aarch64 -L /usr/aarch64-linux-gnu").arg(cross.built("release", "platforms")),
    )
}

fn play_as_wasm() -> Result<String> {
    let cross = Cross::to(WASM)?;
    run(&mut cross.cargo("build --locked --release --package platforms --lib"))?;
    capture(web::tool("tsx tools/hashes.ts")?.arg(cross.built("release", "games.wasm")))
}

fn type_check(target: &'static str) -> Result<()> {
    let cross = Cross::to(target)?;
    run(&mut cross.cargo("check --locked --package camera-kit-c"))?;
    let mut check = cross.cargo("check --locked --all-features");
    for library in &LIBRARIES {
        check.args(["--package", library.name]);
    }
    run(check.current_dir(root()))
}
