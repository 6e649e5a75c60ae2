//! Zones: when they fire, what they do, and how they are loaded and unloaded.

mod effects;
mod moving;
mod pieces;
mod saved;
mod triggers;

use camera_kit::glam::Quat;
use camera_kit::*;

use crate::support::*;

/// A slab across the way, `depth` metres deep and centred on z = -10.
fn slab(depth: f32) -> Volume {
    let centre = Pose::new([0.0, 1.5, -10.0], Quat::IDENTITY);
    Volume::cuboid(centre, [40.0, 3.0, depth]).unwrap()
}

fn add_zone(play: &mut Play, name: &str, zone: Zone) {
    play.cameras
        .edit_rig(|rig| rig.add_zone(name, zone))
        .unwrap();
}

/// A game that has begun, with one zone, called `zone`.
fn with_zone(zone: Zone) -> Play {
    let mut play = Play::new("follow");
    add_zone(&mut play, "zone", zone);
    play.step(0.0);
    play
}

/// Steps to each z, a quarter of a second apart, and spells out the events of the zone called
/// `zone`: `+` began, `-` ended, `.` neither.
fn walk(play: &mut Play, route: &[f32]) -> String {
    let mut spelt = String::new();
    for &z in route {
        play.player.feet.z = z;
        play.step(0.25);
        let events = play.cameras.events();
        if events.contains(&Event::ZoneBegan("zone".into())) {
            spelt.push('+');
        } else if events.contains(&Event::ZoneEnded("zone".into())) {
            spelt.push('-');
        } else {
            spelt.push('.');
        }
    }
    spelt
}

/// Steps to `z`, and stays there long enough for overrides to ease in or out.
fn stand_at(play: &mut Play, z: f32) {
    walk(play, &[z; 3]);
}

/// The `distance` setting of `follow`, with its overrides. It is 4 m with none.
fn distance(play: &Play) -> f32 {
    let settings = play.cameras.settings("follow").unwrap();
    settings.get("distance").unwrap().number().unwrap()
}

fn distance_of(metres: f32) -> Override {
    Override::new("follow", "distance", metres)
}
