//! Builds the C interface, tests it, and uses it as an installed package.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use super::{cargo_in_hosts, target_folder, trace};
use crate::setup;
use crate::shell::{command, root, run};

const WARNINGS: &str = "-Wall -Wextra -Wpedantic -Werror";

fn folder() -> PathBuf {
    super::folder().join("c")
}

pub fn run_task() -> Result<()> {
    setup::install_on_debian(&["cmake", "g++", "make", "libbullet-dev"])?;
    run(&mut cargo_in_hosts("test --locked --package camera-kit-c"))?;
    test_under_sanitizer()?;

    let examples = build_examples(&install_package()?)?;
    run(&mut Command::new(examples.join("minimal")))?;
    run(&mut Command::new(examples.join("bullet")))?;
    trace::compare("C", &mut Command::new(examples.join("play_track")))
}

/// The interface's own Rust is instrumented too, since that is what follows the pointers.
fn test_under_sanitizer() -> Result<()> {
    let built = target_folder().join("sanitized");
    let mut library = cargo_in_hosts(
        "rustc --locked --package camera-kit-c --crate-type staticlib -- -Zsanitizer=address",
    );
    // Sanitizers aren't stable in Rust yet.
    run(library
        .env("RUSTC_BOOTSTRAP", "1")
        .env("CARGO_TARGET_DIR", &built))?;

    let program = built.join("tests");
    let mut compile = command(&format!(
        "cc -std=c11 -g {WARNINGS} -fsanitize=address,undefined -fno-sanitize-recover=all -Iinclude"
    ));
    compile.current_dir(folder()).args(sources("tests", "c")?);
    compile.arg(built.join("debug/libcamera_kit_c.a"));
    run(compile.args(["-lm", "-o"]).arg(&program))?;
    run(Command::new(program).arg(root().join("camera-kit/tests/data/version-1/studio.glb")))
}

/// Returns the prefix that it is installed in.
fn install_package() -> Result<PathBuf> {
    let build = target_folder().join("cmake/package");
    let prefix = target_folder().join("cmake/installed");
    let mut configure = command("cmake -DCAMERA_KIT_DETERMINISTIC=ON");
    configure.arg(format!(
        "-DCAMERA_KIT_CARGO_DIR={}",
        target_folder().display()
    ));
    run(configure.arg("-S").arg(folder()).arg("-B").arg(&build))?;
    run(command("cmake --build").arg(&build))?;
    run(command("cmake --install")
        .arg(&build)
        .arg("--prefix")
        .arg(&prefix))?;
    Ok(prefix)
}

/// Returns the folder that has the programs.
fn build_examples(prefix: &Path) -> Result<PathBuf> {
    let build = target_folder().join("cmake/examples");
    let mut configure = command("cmake");
    configure.arg(format!("-DCMAKE_PREFIX_PATH={}", prefix.display()));
    configure.args(["C", "CXX"].map(|language| format!("-DCMAKE_{language}_FLAGS={WARNINGS}")));
    run(configure
        .arg("-S")
        .arg(folder().join("examples"))
        .arg("-B")
        .arg(&build))?;
    run(command("cmake --build").arg(&build))?;
    Ok(build)
}

pub fn lint() -> Result<()> {
    setup::install_on_debian(&["clang-format", "clang-tidy", "g++", "libbullet-dev"])?;
    let c = [sources("tests", "c")?, sources("examples", "c")?].concat();
    let cpp = sources("examples", "cpp")?;
    run(command("clang-format --dry-run --Werror")
        .args(&c)
        .args(&cpp)
        .args(sources("tests", "h")?))?;
    for (files, standard) in [(c, "-std=c11"), (cpp, "-std=c++17")] {
        let mut tidy = command("clang-tidy --quiet");
        tidy.current_dir(folder()).args(files);
        run(tidy.args(["--", standard, "-Iinclude", "-isystem/usr/include/bullet"]))?;
    }
    Ok(())
}

fn sources(subfolder: &str, extension: &str) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder().join(subfolder))? {
        files.push(entry?.path());
    }
    files.retain(|file| file.extension().is_some_and(|found| found == extension));
    Ok(files)
}
