//! The window and the main loop.

use std::time::Instant;

use anyhow::{Context, Result, anyhow, ensure};

use sdl2::video::{GLContext, GLProfile, SwapInterval, Window};

use crate::autoplay::Autoplay;
use crate::devices::Devices;
use crate::game::Game;
use crate::render::Renderer;
use crate::scene::{BuiltIn, Scene};
use crate::{Options, hud};

const AUTOPLAY_STEP: f32 = 1.0 / 60.0;
/// Metres between the eyes at the start. Less than a person's, because the camera comes very close to things.
const INTEROCULAR: f32 = 0.04;

pub fn run(options: &Options) -> Result<()> {
    let (scene, players) =
        (Scene::load(options.scene, options.level.as_deref(), options.rig.as_deref())?, options.players.into());
    let mut game = Game::new(&scene, players).with_context(|| scene.name.clone())?;
    game.show_help = !options.no_help;
    for player in &mut game.players {
        player.filming.show_probes = options.probes;
        options.camera.iter().try_for_each(|camera| player.filming.choose(camera))?;
        if scene.built_in == Some(BuiltIn::Platformer) && options.camera.is_none() {
            player.filming.choose("platformer")?;
        }
        player.filming.cameras.comfort_mut().set("interocular", options.stereo.map_or(0.0, |_| INTEROCULAR))?;
    }
    let mut scripts: Vec<_> =
        (0..players).filter(|_| options.autoplay).map(|player| Autoplay::new(scene.built_in, player)).collect();

    // A script that stops by itself has no watcher, so only its last few frames are drawn: enough for stereo to
    // have read a depth back.
    let unwatched = options.autoplay && options.frames.is_some();
    let sdl = sdl2::init().map_err(|error| anyhow!("SDL didn't start: {error}"))?;
    let (window, _context) = open_window(&sdl, unwatched)?;
    let mut devices = Devices::new(&sdl, players, !options.autoplay)?;
    let mut renderer = Renderer::new(scene.level.as_ref(), options.stereo)?;

    let mut last = Instant::now();
    for frame in 1.. {
        let mut controls = devices.poll();
        let stop = controls[0].quit || options.frames == Some(frame);
        let real_dt = std::mem::replace(&mut last, Instant::now()).elapsed().as_secs_f32();
        for (controls, script) in controls.iter_mut().zip(&mut scripts) {
            *controls = script.next(&game);
        }
        let dt = if options.autoplay { AUTOPLAY_STEP } else { real_dt };
        let size = <[u32; 2]>::from(window.drawable_size()).map(|pixels| pixels.max(1));
        game.update(&controls, dt, size[0] as f32 / size[1] as f32)?;

        let last_few =
            options.frames.is_some_and(|frames| frames - frame < if options.stereo.is_some() { 4 } else { 1 });
        if stop || last_few || !unwatched {
            renderer.draw(&mut game, size, hud::build)?;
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
    print!("{}", game.summary());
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
