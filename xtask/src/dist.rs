//! The archive that a programmer hands to designers. Nothing in it needs Rust.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};

use anyhow::Result;

use crate::archive::Archive;
use crate::blender;
use crate::setup::{self, Need};
use crate::shell::{cargo, root, run};

const PROGRAMS: [&str; 2] = ["demo-app", "camera-lab"];
/// The one folder that it unpacks to.
const FOLDER: &str = "game-cameras";

pub fn make() -> Result<()> {
    // SDL's build looks for the headers of the window system, which come with its package.
    setup::prepare(Need::Demo)?;
    let mut build = cargo("build --locked --release");
    for program in PROGRAMS {
        build.args(["--package", program]);
    }
    run(build.args(setup::bundle_sdl()?))?;

    let version = env!("CARGO_PKG_VERSION");
    let mut archive =
        Archive::create(root().join(format!("target/{FOLDER}-{version}-{OS}-{ARCH}.zip")))?;
    for program in PROGRAMS {
        let file = format!("{program}{EXE_SUFFIX}");
        archive.add_program(
            &format!("{FOLDER}/{file}"),
            &root().join("target/release").join(&file),
        )?;
    }
    archive.add_file(&format!("{FOLDER}/blender-add-on.zip"), &blender::pack()?)?;
    archive.add_file(
        &format!("{FOLDER}/blender/export.py"),
        &root().join("blender/export.py"),
    )?;
    archive.add_folder(
        &format!("{FOLDER}/blender/game_cameras/"),
        &root().join("blender/game_cameras"),
    )?;
    archive.add_folder(&format!("{FOLDER}/docs/"), &root().join("docs"))?;
    for file in ["README.md", "LICENSE-APACHE", "LICENSE-MIT"] {
        archive.add_file(&format!("{FOLDER}/{file}"), &root().join(file))?;
    }
    println!(
        "Hand over {}. Its guide is docs/designers.md.",
        archive.finish()?.display()
    );
    Ok(())
}
