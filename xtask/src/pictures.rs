//! Remakes the manual's pictures by playing the demo.

use std::fs;

use anyhow::{Context, Result, ensure};

use crate::setup::{self, Need};
use crate::shell::{cargo, command, output, root, run};

const SCRATCH: &str = "target/pictures";
const OUT: &str = "docs/pictures";
/// Each scene, and the frame of its tour that shows it best.
const SCENES: [(&str, u32); 12] = [
    ("adventure", 60),
    ("combat", 275),
    ("platformer", 860),
    ("castle", 720),
    ("swing", 335),
    ("drive", 640),
    ("flight", 80),
    ("dialogue", 1230),
    ("strategy", 200),
    ("garden", 20),
    ("gallery", 4700),
    ("studio", 60),
];

/// A stretch of a scene's tour.
struct Excerpt {
    scene: &'static str,
    first_frame: u32,
    last_frame: u32,
}

const ANIMATION: [Excerpt; 3] = [
    Excerpt {
        scene: "combat",
        first_frame: 170,
        last_frame: 320,
    },
    Excerpt {
        scene: "swing",
        first_frame: 190,
        last_frame: 340,
    },
    Excerpt {
        scene: "dialogue",
        first_frame: 1130,
        last_frame: 1230,
    },
];

pub fn remake() -> Result<()> {
    let features = setup::prepare(Need::Demo)?;
    let demo = Demo { features };
    if setup::is_debian() {
        setup::install(&["imagemagick"])?;
    }
    ensure!(
        setup::exists("montage"),
        "the pictures need ImageMagick's `convert` and `montage`"
    );

    // It isn't there on the first run.
    let _ = fs::remove_dir_all(root().join(SCRATCH));
    fs::create_dir_all(root().join(SCRATCH))?;
    fs::create_dir_all(root().join(OUT).join("types"))?;

    remake_scenes(&demo)?;
    remake_editor(&demo)?;
    remake_contact_sheet(&demo)?;
    remake_types(&demo)?;
    remake_animation(&demo)
}

struct Demo {
    /// What cargo needs to build it on this system.
    features: &'static [&'static str],
}

impl Demo {
    fn autoplay(&self, arguments: &str) -> Result<()> {
        let mut demo = cargo("run --locked --quiet --package demo-app");
        demo.args(self.features).args(["--", "--autoplay"]);
        run(demo.args(arguments.split(' ')))
    }
}

fn remake_scenes(demo: &Demo) -> Result<()> {
    for (index, (scene, frame)) in SCENES.iter().enumerate() {
        demo.autoplay(&format!(
            "--scene {scene} --no-help --frames {frame} --screenshot {SCRATCH}/scene-{index:02}.png"
        ))?;
    }
    tile(&format!("{SCRATCH}/scene-*.png"), "scenes.jpg")
}

fn remake_editor(demo: &Demo) -> Result<()> {
    demo.autoplay(&format!(
        "--scene adventure --editor --frames 3068 --screenshot {SCRATCH}/editor.png"
    ))?;
    run(&mut command(&format!(
        "convert {SCRATCH}/editor.png -quality 88 {OUT}/editor.jpg"
    )))
}

/// The director's shots of the dialogue scene.
fn remake_contact_sheet(demo: &Demo) -> Result<()> {
    demo.autoplay(&format!(
        "--scene dialogue --no-help --frames 3900 --size 800 450 --stills {SCRATCH}/shots"
    ))?;
    tile(&format!("{SCRATCH}/shots/*.png"), "contact-sheet.jpg")
}

/// A picture for each camera type. The gallery shows them in turn, in the order that the lab lists them.
fn remake_types(demo: &Demo) -> Result<()> {
    /// It shows these after the types.
    const OWN_CAMERAS: [&str; 3] = ["security", "tram", "vertigo"];
    const FRAMES_PER_TYPE: usize = 241;
    /// The frame of each type's turn that is kept, well after the blend to it.
    const STILL_FRAME: usize = 200;

    let mut list_types = cargo("run --locked --quiet --package camera-lab -- cameras");
    let listing = output(&mut list_types).context("camera-lab failed")?;
    let types = listing.lines().filter_map(|line| line.split(' ').next());
    let names: Vec<_> = types.chain(OWN_CAMERAS).collect();

    let frames = names.len() * FRAMES_PER_TYPE;
    demo.autoplay(&format!(
        "--scene gallery --no-help --frames {frames} --size 960 540 \
         --stills {SCRATCH}/types --every {FRAMES_PER_TYPE} {STILL_FRAME}"
    ))?;

    for (index, name) in names.iter().enumerate() {
        let frame = STILL_FRAME + FRAMES_PER_TYPE * index;
        let still = format!("{SCRATCH}/types/{frame:06}.png");
        run(&mut command(&format!(
            "convert {still} -resize 320x -quality 80 {OUT}/types/{name}.jpg"
        )))?;
    }
    Ok(())
}

/// Every fourth frame at 60 Hz is kept, and shown for 7 hundredths of a second, which is about the true speed.
fn remake_animation(demo: &Demo) -> Result<()> {
    let mut convert = command("convert -delay 7 -loop 0");
    for excerpt in ANIMATION {
        let Excerpt {
            scene,
            first_frame,
            last_frame,
        } = excerpt;
        demo.autoplay(&format!(
            "--scene {scene} --no-help --frames {last_frame} --size 960 540 \
             --stills {SCRATCH}/{scene} --every 4 {first_frame}"
        ))?;
        convert.arg(format!("{SCRATCH}/{scene}/*.png"));
    }
    convert.args("-resize 480x +dither -colors 96 -layers Optimize".split(' '));
    run(convert.arg(format!("{OUT}/demo.gif")))
}

/// Lays pictures out in a grid, and saves it under `name`. ImageMagick expands the pattern itself.
fn tile(pattern: &str, name: &str) -> Result<()> {
    const COLUMNS: u32 = 4;
    const TILE_WIDTH_PIXELS: u32 = 480;
    run(&mut command(&format!(
        "montage {pattern} -tile {COLUMNS}x -geometry {TILE_WIDTH_PIXELS}x+2+2 \
         -background black -quality 85 {OUT}/{name}"
    )))
}
