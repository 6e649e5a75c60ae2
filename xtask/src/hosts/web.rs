//! Builds the npm package, uses it as a stranger would, and plays its example page.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};

use super::cross::{Cross, WASM};
use super::trace;
use crate::setup;
use crate::shell::{Failed, capture, command, root, run};

/// Bytes of the packed tarball, which is gzipped.
const LARGEST_PACKAGE: u64 = 400_000;

fn folder() -> PathBuf {
    super::folder().join("web")
}

fn output_folder() -> PathBuf {
    root().join("target/web")
}

pub fn run_task(arguments: &[String]) -> Result<()> {
    match arguments {
        [] => test(),
        [flag] if flag == "--serve" => serve(),
        _ => bail!("`web` takes `--serve` or nothing"),
    }
}

fn npm(folder: &Path, arguments: &str) -> Command {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    let mut npm = command(&format!(
        "{program} --no-audit --no-fund --no-update-notifier {arguments}"
    ));
    npm.current_dir(folder);
    npm
}

/// Runs one of the package's development tools in its folder, once those are installed.
pub(super) fn tool(line: &str) -> Result<Command> {
    if !setup::exists("node") {
        setup::install_on_debian(&["nodejs", "npm"])?;
    }
    let modified = |file: &str| {
        folder()
            .join(file)
            .metadata()
            .and_then(|found| found.modified())
            .ok()
    };
    if modified("node_modules/.package-lock.json") < modified("package-lock.json") {
        run(&mut npm(&folder(), "ci")).context("this needs Node.js 20.19 or later")?;
    }
    Ok(tool_in(&folder(), line))
}

fn tool_in(folder: &Path, line: &str) -> Command {
    npm(folder, &format!("exec --no -- {line}"))
}

fn node_in(folder: &Path, arguments: &str) -> Command {
    let mut node = command(&format!("node {arguments}"));
    node.current_dir(folder);
    node
}

pub fn lint() -> Result<()> {
    run(&mut tool("prettier --check .")?)?;
    run(&mut tool("eslint --max-warnings 0 .")?)?;
    run(&mut tool("tsc")?)
}

pub(super) fn listing() -> Result<String> {
    capture(&mut tool("tsx tools/listing.ts")?)
}

/// Fills the package's `dist`.
fn build() -> Result<()> {
    let cross = Cross::to(WASM)?;
    run(&mut cross
        .cargo("build --locked --profile web --package camera-kit-c --no-default-features --features deterministic"))?;
    run(&mut tool("tsc --project tsconfig.package.json")?)?;
    run(tool("wasm-opt -Oz --strip-debug -o dist/camera_kit.wasm")?
        .arg(cross.built("web", "camera_kit_c.wasm")))
}

fn serve() -> Result<()> {
    build()?;
    let site = output_folder().join("site");
    run(tool("tsx tools/site.ts")?.arg(&site))?;
    run(tool("tsx tools/serve.ts")?.arg(&site))
}

fn test() -> Result<()> {
    setup::install_on_debian(&["chromium"])?;
    build()?;
    let tarball = pack()?;
    let fresh = std::env::temp_dir().join(format!("camera-kit-web-{}", std::process::id()));
    fs::create_dir(&fresh)?;
    let tested = test_in(&fresh, &tarball);
    fs::remove_dir_all(&fresh)?;
    tested?;

    let bytes = tarball.metadata()?.len();
    println!("{} has {bytes} bytes", tarball.display());
    if bytes >= LARGEST_PACKAGE {
        let cause =
            format!("the tests pass, but the package is over its limit of {LARGEST_PACKAGE} bytes");
        return Err(Failed::limit("cargo xtask web")).context(cause);
    }
    Ok(())
}

fn pack() -> Result<PathBuf> {
    fs::create_dir_all(output_folder())?;
    let name = capture(npm(&folder(), "pack --silent --pack-destination").arg(output_folder()))?;
    let tarball = output_folder().join(name.trim());
    Ok(tarball)
}

/// `fresh` is an empty folder outside the checkout. It gets the page, the tests and their tools, but of the package only the tarball.
fn test_in(fresh: &Path, tarball: &Path) -> Result<()> {
    let mut copy =
        command("cp -R example test tools package.json package-lock.json tsconfig.base.json");
    run(copy.current_dir(folder()).arg(fresh))?;
    fs::copy(
        folder().join("tsconfig.base.json"),
        fresh.join("tsconfig.json"),
    )?;
    run(&mut npm(fresh, "pkg set name=a-game"))?;
    run(npm(fresh, "install").arg(tarball))?;
    run(&mut tool_in(fresh, "tsc --noEmit false --outDir built"))?;
    run(&mut node_in(fresh, "built/tools/site.js site"))?;

    let screenshots = output_folder().join("screenshots");
    let mut tests = node_in(fresh, "--test --test-concurrency=1 --test-reporter=spec");
    for name in ["cameras", "three", "garbage", "page"] {
        tests.arg(format!("built/test/{name}.test.js"));
    }
    tests.env(
        "MARKED_LEVEL",
        root().join("camera-kit/tests/data/version-1/studio.glb"),
    );
    run(tests.env("SCREENSHOTS", &screenshots))?;
    trace::compare(
        "JavaScript",
        &mut node_in(fresh, "built/test/play-track.js"),
    )?;
    println!("the screenshots are in {}", screenshots.display());
    Ok(())
}
