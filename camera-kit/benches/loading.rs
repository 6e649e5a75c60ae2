//! How the time to load a rig grows with what is in it.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use camera_kit::director::{Director, Screenplay};
use camera_kit::{Level, Manager, Rig, default_rig, parse_rig, stock_registry};

const FEW: usize = 1000;
const MANY: usize = 10 * FEW;
/// Each time is the least of this many.
const ROUNDS: usize = 7;

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    growth("cameras", cameras, load_rig)?;
    growth("states", states, load_rig)?;
    growth("zones", zones, load_rig)?;
    growth("markup", markup, load_level)?;

    let mut manager = Manager::new(load_rig(&cameras(MANY))?);
    let edit =
        seconds(|| Ok(manager.edit_rig(|rig| rig.settings_mut("follow")?.set("distance", 5.0))?))?;
    println!("edit_with_10000_cameras_milliseconds {:.1}", 1e3 * edit);
    Ok(())
}

/// A load ends with a manager and a director that are ready to run.
fn growth(what: &str, text_of: fn(usize) -> String, load: fn(&str) -> Outcome<Rig>) -> Outcome<()> {
    let time_for = |count| {
        let text = text_of(count);
        seconds(|| {
            let manager = Manager::new(load(&text)?);
            let screenplay: &Screenplay =
                manager.rig().attached().ok_or("there is no screenplay")?;
            black_box(Director::new(screenplay.clone(), &manager)?);
            Ok(())
        })
    };
    let few = time_for(FEW)?;
    let many = time_for(MANY)?;
    println!("load_10000_{what}_milliseconds {:.0}", 1e3 * many);
    println!("load_10000_vs_1000_{what} {:.1}", many / few);
    Ok(())
}

fn seconds(mut work: impl FnMut() -> Outcome<()>) -> Outcome<f64> {
    let mut least = f64::MAX;
    for _ in 0..ROUNDS {
        let start = Instant::now();
        work()?;
        least = least.min(start.elapsed().as_secs_f64());
    }
    Ok(least)
}

fn load_rig(text: &str) -> Outcome<Rig> {
    Ok(parse_rig(
        &format!("version = 1\n{text}"),
        &stock_registry(),
    )?)
}

fn load_level(text: &str) -> Outcome<Rig> {
    let mut rig = default_rig();
    Level::from_bytes(text.as_bytes())?.add_markup_to(&mut rig, "level", &stock_registry())?;
    Ok(rig)
}

/// They are made in each of the three ways, and each has a blend rule.
fn cameras(count: usize) -> String {
    let camera = |index: usize| {
        let origin = match index % 3 {
            0 => "type = 'pan'".to_owned(),
            1 => "parts = ['subject', 'placed', 'composer']".to_owned(),
            _ => format!("extends = 'c{}'", (index + 1) % count / 3 * 3),
        };
        format!(
            "[cameras.c{index}]\n{origin}\nposition = [{index}, 2, 0]\n[[blends]]\nto = 'c{index}'\ntime = 1\n"
        )
    };
    (0..count).map(camera).collect()
}

/// Each is reached by its own cue from the state around them all, and times out to the next.
fn states(count: usize) -> String {
    let mut text = String::from("[states.film.on]\n");
    text.extend((0..count).map(|index| format!("cue{index} = 's{index}'\n")));
    for index in 0..count {
        let next = (index + 1) % count;
        text += &format!(
            "[states.s{index}]\nwithin = 'film'\nshots = ['track']\ntimeout = 2\non.timeout = 's{next}'\n"
        );
    }
    text
}

fn zones(count: usize) -> String {
    let zone = |index| {
        format!(
            "[zones.z{index}]\nbox = {{ centre = [{index}, 0, 0], size = [1, 4, 4] }}\n\
             camera = 'aim'\nblend = 1\noverrides.follow.distance = 2\n"
        )
    };
    (0..count).map(zone).collect()
}

/// So many cameras, each with a zone that asks for it and turns the player toward it.
fn markup(count: usize) -> String {
    let pair = |index| {
        format!(
            r#"{{"name": "c{index}", "translation": [{index}, 2, 5], "extras": {{"cam": "camera"}}}},
            {{"name": "z{index}", "extras": {{"cam": "zone", "cam.camera": "c{index}", "cam.face": "c{index}"}}}}"#
        )
    };
    let nodes = (0..count).map(pair).collect::<Vec<_>>().join(",");
    let roots: Vec<_> = (0..2 * count).collect();
    format!(
        r#"{{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": {roots:?}}}], "nodes": [{nodes}]}}"#
    )
}
