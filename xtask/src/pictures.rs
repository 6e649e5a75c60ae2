//! Remakes the manual's pictures by playing the demo.

use std::fs;

use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::setup::{self, Need};
use crate::shell::{cargo, command, output, root, run};

const SCRATCH: &str = "target/pictures";
const OUT: &str = "docs/pictures";
/// Each scene, and the frame of its tour that shows it best.
const SCENES: [(&str, u32); 8] = [
    ("adventure", 60),
    ("combat", 275),
    ("platformer", 860),
    ("swing", 335),
    ("drive", 640),
    ("dialogue", 1230),
    ("strategy", 200),
    ("gallery", 4700),
];
/// Each scene of the animation, with its first frame and its last.
const CLIPS: [(&str, u32, u32); 3] = [
    ("combat", 170, 320),
    ("swing", 190, 340),
    ("dialogue", 1130, 1230),
];

pub fn remake() -> Result<()> {
    let features = setup::prepare(Need::Demo)?;
    if setup::is_debian() {
        setup::install(&["imagemagick"])?;
    }
    ensure!(
        setup::exists("montage"),
        "the pictures need ImageMagick's `convert` and `montage`"
    );
    let play = |arguments: String| {
        run(cargo("run --locked --quiet --package demo-app")
            .args(features)
            .args(["--", "--autoplay"])
            .args(arguments.split(' ')))
    };
    let root = root();
    let _ = fs::remove_dir_all(root.join(SCRATCH));
    [SCRATCH, &format!("{OUT}/types")]
        .iter()
        .try_for_each(|folder| fs::create_dir_all(root.join(folder)))?;

    for (index, (scene, frame)) in SCENES.iter().enumerate() {
        play(format!(
            "--scene {scene} --no-help --frames {frame} --screenshot {SCRATCH}/scene-{index}.png"
        ))?;
    }
    run(&mut tiles(
        &format!("{SCRATCH}/scene-*.png"),
        4,
        480,
        "scenes.jpg",
    ))?;
    play(format!(
        "--scene adventure --editor --frames 3068 --screenshot {SCRATCH}/editor.png"
    ))?;
    run(&mut command(&format!(
        "convert {SCRATCH}/editor.png -quality 88 {OUT}/editor.jpg"
    )))?;
    play(format!(
        "--scene dialogue --no-help --frames 3900 --size 800 450 --stills {SCRATCH}/shots"
    ))?;
    run(&mut tiles(
        &format!("{SCRATCH}/shots/*.png"),
        4,
        480,
        "contact-sheet.jpg",
    ))?;
    // The gallery shows each type for 241 frames, in the order that the lab lists them.
    play(format!(
        "--scene gallery --no-help --frames {} --size 960 540 --stills {SCRATCH}/types --every 241 200",
        36 * 241
    ))?;
    let types = output(&mut cargo(
        "run --locked --quiet --package camera-lab -- cameras",
    ))
    .context("camera-lab failed")?;
    for (index, name) in types
        .lines()
        .filter_map(|line| line.split(' ').next())
        .enumerate()
    {
        let still = format!("{SCRATCH}/types/{:06}.png", 200 + 241 * index);
        run(&mut command(&format!(
            "convert {still} -resize 320x -quality 80 {OUT}/types/{name}.jpg"
        )))?;
    }
    let mut animate = command("convert -delay 7 -loop 0");
    for (scene, first, last) in CLIPS {
        play(format!(
            "--scene {scene} --no-help --frames {last} --size 960 540 --stills {SCRATCH}/{scene} --every 4 {first}"
        ))?;
        animate.arg(format!("{SCRATCH}/{scene}/*.png"));
    }
    run(animate
        .args([
            "-resize", "480x", "+dither", "-colors", "96", "-layers", "Optimize",
        ])
        .arg(format!("{OUT}/demo.gif")))
}

/// ImageMagick expands the pattern itself.
fn tiles(pattern: &str, across: u32, width: u32, name: &str) -> Command {
    command(&format!(
        "montage {pattern} -tile {across}x -geometry {width}x+2+2 -background black -quality 85 {OUT}/{name}"
    ))
}
