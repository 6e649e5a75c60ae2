//! The Blender scripts: running them, and checking them.

use anyhow::{Result, bail};

use crate::setup;
use crate::shell::{command, run};

/// Remakes the sample scene, its export, and Blender's own camera matrices for it.
pub fn export_sample() -> Result<()> {
    if setup::is_debian() {
        setup::install(&["blender", "python3-numpy"])?;
    } else if !setup::exists("blender") {
        bail!("put Blender on the PATH, and then try again");
    }
    let mut blender = command(
        "blender --background --factory-startup --python-exit-code 1 --python blender/studio.py --",
    );
    // Debian's Blender looks for its Python on the PATH, where another version may come first.
    if setup::is_debian() {
        blender.env("PATH", "/usr/bin:/bin");
    }
    let outputs = [
        "target/studio.blend",
        "demo-app/assets/studio.glb",
        "camera-kit/tests/data/studio-matrices.json",
    ];
    run(blender.args(outputs).env("PYTHONDONTWRITEBYTECODE", "1"))
}

/// Runs Python's formatter, linter and type checker, from an environment of their own.
pub fn check_scripts() -> Result<()> {
    if setup::is_debian() {
        setup::install(&["python3-venv"])?;
    }
    let python = if cfg!(windows) {
        "target/python/Scripts/python"
    } else {
        "target/python/bin/python"
    };
    run(&mut command("python3 -m venv target/python"))?;
    for arguments in [
        "pip install --quiet ruff==0.17.8 mypy==2.5.0",
        "ruff format --check --no-cache blender",
        "ruff check --no-cache blender",
        "mypy --config-file blender/pyproject.toml --cache-dir target/mypy blender",
    ] {
        run(&mut command(&format!("{python} -m {arguments}")))?;
    }
    Ok(())
}
