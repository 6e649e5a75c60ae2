//! Plays the plugin's examples under Xvfb, with real key and mouse events, and saves screenshots to look at.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::{plugin_folder, target_folder};
use crate::setup;
use crate::shell::{command, output, run};

/// A display, Vulkan with no graphics card, what a window needs, and ImageMagick.
const PACKAGES: [&str; 8] = [
    "xvfb",
    "xdotool",
    "libvulkan1",
    "mesa-vulkan-drivers",
    "libxcursor1",
    "libxi6",
    "libxkbcommon-x11-0",
    "imagemagick",
];
/// Without a graphics card, compiling the shaders takes a while.
const LONGEST_START: Duration = Duration::from_secs(180);
/// A picture in which one colour has more than this fraction of the pixels shows little but the background.
const BLANK: f64 = 0.9;

/// A screenshot's name, and the words for xdotool that lead up to it. How far the player gets depends on the machine.
type Scene = (&'static str, &'static str);

const EXAMPLES: [(&str, &[Scene]); 4] = [
    (
        "third_person",
        &[
            ("start", "sleep 2"),
            ("aiming", "click 1 sleep 1 mousedown 3 sleep 4"),
            ("blending", "mouseup 3 sleep 2 key m sleep 3"),
            ("isometric", "sleep 7"),
            ("walked", "key m sleep 4 keydown w sleep 6 keyup w sleep 3"),
            ("turned", "mousemove_relative 300 0 key p sleep 3"),
        ],
    ),
    (
        "side_scroller",
        &[
            ("start", "sleep 1"),
            (
                "moved",
                "keydown d keydown space sleep 2 keyup space keyup d sleep 2",
            ),
        ],
    ),
    (
        "model_viewer",
        &[
            ("fitted", "sleep 2"),
            (
                "orbited",
                "mousedown 1 sleep 1 mousemove_relative 300 100 sleep 1 mouseup 1 sleep 2",
            ),
            (
                "zoomed",
                "mousemove 640 360 sleep 1 click --repeat 7 4 sleep 3",
            ),
        ],
    ),
    (
        "split_screen",
        &[
            ("start", "sleep 2"),
            (
                "apart",
                "keydown w sleep 3 keyup w keydown Down sleep 1 keyup Down sleep 3",
            ),
        ],
    ),
];

/// A process that we started. It is ended however we leave.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        // It may have ended by itself.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Display {
    name: String,
    _server: Process,
}

impl Display {
    fn start() -> Result<Self> {
        let mut xvfb = command("Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 1280x720x24");
        let spawned = xvfb.stdout(Stdio::piped()).spawn();
        let mut server = Process(spawned.context("Xvfb didn't start")?);
        let mut number = String::new();
        let said = server.0.stdout.as_mut().context("Xvfb has no output")?;
        BufReader::new(said).read_line(&mut number)?;
        Ok(Self {
            name: format!(":{}", number.trim()),
            _server: server,
        })
    }

    fn command(&self, line: &str) -> Command {
        let mut command = command(line);
        command.env("DISPLAY", &self.name);
        command
    }

    /// Saves the screen, and returns whether it has a picture.
    fn save(&self, path: &Path) -> Result<bool> {
        output(self.command("import -window root").arg(path)).context("no screenshot was taken")?;
        let mut count_colours = command("convert");
        count_colours.arg(path);
        count_colours.args(["-format", "%c", "histogram:info:-"]);
        let histogram = output(&mut count_colours).context("a screenshot can't be read")?;
        let count_of = |line: &str| line.split(':').next()?.trim().parse::<f64>().ok();
        let counts: Vec<_> = histogram.lines().filter_map(count_of).collect();
        let commonest = counts.iter().copied().fold(0.0, f64::max);
        Ok(commonest < BLANK * counts.iter().sum::<f64>())
    }
}

pub fn play_examples() -> Result<()> {
    if setup::is_debian() {
        setup::install(&PACKAGES)?;
    }
    let folder = target_folder().join("screenshots");
    // It isn't there on the first run.
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder)?;
    for (example, scenes) in EXAMPLES {
        play(example, scenes, &folder).with_context(|| format!("the example `{example}`"))?;
    }
    println!("The screenshots and the logs are in {}", folder.display());
    Ok(())
}

fn play(example: &str, scenes: &[Scene], folder: &Path) -> Result<()> {
    let display = Display::start()?;
    let log = folder.join(format!("{example}.log"));
    let game = Command::new(target_folder().join("debug/examples").join(example))
        .env("DISPLAY", &display.name)
        .env("BEVY_ASSET_ROOT", plugin_folder())
        .env("NO_COLOR", "1")
        .stderr(File::create(&log)?)
        .spawn()?;
    let mut game = Process(game);
    let path_of = |name: &str| -> PathBuf { folder.join(format!("{example}-{name}.png")) };

    let start = Instant::now();
    while !display.save(&path_of(scenes[0].0))? {
        check_log(&mut game, &log)?;
        ensure!(start.elapsed() < LONGEST_START, "it drew nothing");
        sleep(Duration::from_secs(2));
    }
    // With no window manager, nothing else gives it the keyboard.
    run(&mut display.command(&format!(
        "xdotool search --name ^{example}$ windowfocus mousemove 640 360"
    )))?;
    for (name, input) in scenes {
        run(&mut display.command(&format!("xdotool {input}")))?;
        ensure!(display.save(&path_of(name))?, "`{name}` is blank");
        check_log(&mut game, &log)?;
    }
    Ok(())
}

/// Fails if the game has ended or logged an error, or if the plugin has warned of anything.
fn check_log(game: &mut Process, log: &Path) -> Result<()> {
    let text = fs::read_to_string(log)?;
    let is_fault = |line: &str| line.contains(" ERROR ") || line.contains("WARN bevy_camera_kit");
    if game.0.try_wait()?.is_some() || text.lines().any(is_fault) {
        bail!("it failed:\n{text}");
    }
    Ok(())
}
