//! A Rust that builds for other platforms.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use super::{cargo_in_hosts, target_folder};
use crate::shell::{command, root, run};

pub const WASM: &str = "wasm32-unknown-unknown";
pub const ARM_LINUX: &str = "aarch64-unknown-linux-gnu";
pub const WINDOWS: &str = "x86_64-pc-windows-msvc";
pub const MACOS: &str = "aarch64-apple-darwin";

/// conda-forge has this version with the standard library for all of those but [`ARM_LINUX`].
const CONDA_RUST: &str = "rust=1.96.0";

/// Builds for one target.
pub struct Cross {
    target: &'static str,
    /// Where conda-forge's Rust is, if rustup couldn't add the target.
    conda: Option<PathBuf>,
}

impl Cross {
    pub fn to(target: &'static str) -> Result<Self> {
        let Err(error) = run(command("rustup target add").arg(target)) else {
            return Ok(Self {
                target,
                conda: None,
            });
        };
        eprintln!("{error:#}; trying conda-forge's Rust");
        let prefix = root().join("target/conda-rust");
        if !prefix.join("bin/cargo").exists() {
            let mut create =
                command("micromamba create --yes --quiet --channel conda-forge --prefix");
            create.arg(&prefix).args([CONDA_RUST, "rust-src"]);
            create.args([WASM, WINDOWS, MACOS].map(|target| format!("rust-std-{target}")));
            run(&mut create)
                .with_context(|| format!("building for {target} needs rustup or micromamba"))?;
        }
        Ok(Self {
            target,
            conda: Some(prefix),
        })
    }

    /// Cargo in the hosts' workspace.
    pub fn cargo(&self, arguments: &str) -> Command {
        let arguments = format!("{arguments} --target {}", self.target);
        let Some(prefix) = &self.conda else {
            return cargo_in_hosts(&arguments);
        };
        let mut cargo = Command::new(prefix.join("bin/cargo"));
        cargo
            .args(arguments.split_whitespace())
            .current_dir(super::folder())
            .env("CARGO_TARGET_DIR", target_folder())
            .env("RUSTC", prefix.join("bin/rustc"));
        if self.target == ARM_LINUX {
            cargo.arg("-Zbuild-std").env("RUSTC_BOOTSTRAP", "1");
        }
        cargo
    }

    /// Where it puts a file that it builds in a profile.
    pub fn built(&self, profile: &str, file: &str) -> PathBuf {
        target_folder().join(self.target).join(profile).join(file)
    }
}
