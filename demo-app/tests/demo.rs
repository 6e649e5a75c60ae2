//! The game, as a user starts it.

use std::process::{Command, Output};

fn demo(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_demo-app"));
    command.args(arguments.split_whitespace()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

/// The line that the game prints as it ends.
struct Summary(String);

impl Summary {
    fn of(output: Output) -> Self {
        assert!(output.status.success(), "{output:?}");
        Self(String::from_utf8(output.stdout).unwrap())
    }

    fn text(&self, key: &str) -> &str {
        self.0.split_whitespace().find_map(|pair| pair.strip_prefix(key)?.strip_prefix('=')).unwrap()
    }

    fn number(&self, key: &str) -> f32 {
        self.text(key).parse().unwrap()
    }
}

fn autoplay(frames: u32) -> Summary {
    Summary::of(demo(&format!("--autoplay --frames {frames}")).output().unwrap())
}

#[test]
fn the_tour_shoots_climbs_crawls_and_flies_without_a_cut() {
    assert_eq!(autoplay(270).text("camera"), "aim");
    assert!(autoplay(700).number("y") > 2.3, "on the terrace");
    assert!((3.5..8.0).contains(&autoplay(1370).number("z")), "in the crawl space");
    assert_eq!(autoplay(1600).text("camera"), "fly");
    let end = autoplay(1800);
    assert!(end.number("x").abs() < 1.0 && end.number("hits") >= 2.0 && end.number("cuts") == 0.0, "{}", end.0);
}

#[test]
fn a_screenshot_shows_the_sky_the_ground_and_the_player() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("shot.png");
    Summary::of(demo("--autoplay --frames 60 --screenshot").arg(&path).output().unwrap());
    let mut reader = png::Decoder::new(std::io::Cursor::new(std::fs::read(path).unwrap())).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    let blueness = |x: f32, y: f32| {
        let at = (y * frame.height as f32) as usize * frame.line_size + 3 * (x * frame.width as f32) as usize;
        i32::from(pixels[at + 2]) - i32::from(pixels[at])
    };
    assert!(blueness(0.5, 0.02) > 20 && blueness(0.7, 0.95) < 0 && blueness(0.5, 0.57) > 60);
}

#[test]
fn bad_input_is_refused_with_the_file_and_the_cause() {
    for (arguments, message) in
        [("--level none.glb", "none.glb: can't be read"), ("--rig Cargo.toml", "Cargo.toml, line 1")]
    {
        let output = demo(arguments).output().unwrap();
        assert!(
            output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains(message),
            "{output:?}"
        );
    }
}

/// Ends a program that this test started, however the test ends.
#[cfg(target_os = "linux")]
struct Started(std::process::Child);

#[cfg(target_os = "linux")]
impl Drop for Started {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
#[cfg(target_os = "linux")]
fn real_keys_and_mouse_movements_play_the_game() {
    use std::io::{BufRead, BufReader, Read};
    use std::process::Stdio;

    let start =
        |command: &mut Command| Started(command.stdout(Stdio::piped()).spawn().expect("install Xvfb and xdotool"));
    let mut server =
        start(Command::new("Xvfb").args(["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x720x24"]));
    let mut display = String::from(":");
    BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut display).unwrap();
    let xdotool = |script: &str| {
        let mut command = Command::new("timeout");
        command.args(["60", "xdotool"]).args(script.split_whitespace()).env("DISPLAY", display.trim());
        assert!(command.output().unwrap().status.success(), "xdotool {script}");
    };
    // The frame limit ends the game if the Escape key doesn't.
    let mut game = start(demo("--frames 3000").env("DISPLAY", display.trim()).env("SDL_VIDEODRIVER", "x11"));
    xdotool("search --sync --onlyvisible --name demo windowfocus --sync");
    xdotool("sleep 2 mousemove_relative 1 0 keydown w sleep 2 keyup w");
    xdotool("mousemove_relative 200 0 sleep 1 mousedown 3 sleep 1 key Escape");

    let mut summary = Summary(String::new());
    game.0.stdout.as_mut().unwrap().read_to_string(&mut summary.0).unwrap();
    assert!(
        summary.number("z") < 13.0 && summary.number("yaw") < -15.0 && summary.text("camera") == "aim",
        "{}",
        summary.0
    );
}
