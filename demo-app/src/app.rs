//! The window and the main loop.

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, anyhow, ensure};
use camera_kit::Level;
use sdl2::video::{GLContext, GLProfile, SwapInterval, Window};

use crate::autoplay::Autoplay;
use crate::devices::Devices;
use crate::game::Game;
use crate::render::Renderer;
use crate::{Options, hud};

const AUTOPLAY_STEP: f32 = 1.0 / 60.0;

pub fn run(options: &Options) -> Result<()> {
    let registry = camera_kit::stock_registry();
    let rig = options
        .rig
        .as_ref()
        .map_or_else(|| Ok(camera_kit::default_rig()), |rig| camera_kit::load_rig(rig, &registry))?;
    let level = options.level.as_ref().map(Level::load).transpose()?;
    let level_name = || options.level.as_deref().unwrap_or(Path::new("the built-in level")).display().to_string();
    let mut game = Game::new(rig, level.as_ref()).with_context(level_name)?;
    game.filming.show_probes = options.probes;
    let mut autoplay = options.autoplay.then(|| Autoplay::new(level.is_none()));

    // A script that stops by itself has no watcher, so only its last frame is drawn.
    let unwatched = options.autoplay && options.frames.is_some();
    let sdl = sdl2::init().map_err(|error| anyhow!("SDL didn't start: {error}"))?;
    let (window, _context) = open_window(&sdl, unwatched)?;
    let mut devices = Devices::new(&sdl, !options.autoplay)?;
    let mut renderer = Renderer::new(level.as_ref())?;

    let mut last = Instant::now();
    for frame in 1.. {
        let pressed = devices.poll();
        let real_dt = std::mem::replace(&mut last, Instant::now()).elapsed().as_secs_f32();
        let (controls, dt) = autoplay.as_mut().map_or((pressed, real_dt), |script| (script.next(&game), AUTOPLAY_STEP));
        let size = <[u32; 2]>::from(window.drawable_size()).map(|pixels| pixels.max(1));
        game.update(&controls, dt, size[0] as f32 / size[1] as f32)?;

        let stop = pressed.quit || options.frames == Some(frame);
        if stop || !unwatched {
            renderer.draw(&game, &hud::build(&game, size), size)?;
        }
        if stop {
            break;
        }
        if !unwatched {
            window.gl_swap_window();
        }
    }
    if let Some(path) = &options.screenshot {
        std::fs::write(path, renderer.screenshot()?)
            .with_context(|| format!("{}: can't be written", path.display()))?;
    }
    println!("{}", game.summary());
    Ok(())
}

fn open_window(sdl: &sdl2::Sdl, hidden: bool) -> Result<(Window, GLContext)> {
    if cfg!(target_os = "linux") && ["DISPLAY", "WAYLAND_DISPLAY"].iter().all(|name| std::env::var_os(name).is_none()) {
        // SDL gets there by itself, but only after Wayland has printed an error.
        sdl2::hint::set("SDL_VIDEODRIVER", "offscreen");
    }
    let video = sdl.video().map_err(|error| anyhow!("SDL has no video: {error}"))?;
    // SDL falls back to these without a word, and the game would then run unseen for ever.
    let blind = ["offscreen", "dummy"].contains(&video.current_video_driver());
    ensure!(
        hidden || !blind,
        "there is no display; to run without one, pass --autoplay --frames N --screenshot OUT.png"
    );
    video.gl_attr().set_context_profile(GLProfile::Core);
    video.gl_attr().set_context_version(3, 3);
    video.gl_attr().set_context_flags().forward_compatible().set();
    let mut builder = video.window("Camera demo", 1280, 720);
    builder.opengl().resizable().allow_highdpi().position_centered();
    if hidden {
        builder.hidden();
    }
    let window = builder.build().context("the window didn't open")?;
    let context = window.gl_create_context().map_err(|error| anyhow!("OpenGL 3.3 is needed: {error}"))?;
    gl::load_with(|name| video.gl_get_proc_address(name).cast());
    // Where there is no vertical sync the game just runs faster, which the cameras don't mind.
    let _ = video.gl_set_swap_interval(SwapInterval::VSync);
    Ok((window, context))
}
