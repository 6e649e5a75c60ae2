//! Seeded play at random in cluttered rooms.

use camera_kit::glam::{Vec2, Vec3};
use camera_kit::*;
use fastrand::Rng;

use super::camera_types::{EVERY, UNGUARDED};
use super::clips::clip_through;
use super::play::Play;
use super::stage::between;

/// The subject id of the target that [`add_markup`] adds.
pub const TARGET: u64 = 2;
/// Metres from the origin, along X and Z, within which a point is well inside the room.
pub const INSIDE_ROOM: f32 = 11.0;
/// Seconds, on average, for which the player runs one way.
const RUN_TIME: f32 = 1.0;
/// Seconds, on average, for which the stick stays where it is.
const LOOK_TIME: f32 = 0.7;

/// A room 24 m square, full of thin walls, beams, poles and boulders.
pub fn cluttered(random: &mut Rng) -> Play {
    let mut play = Play::on_floor("follow");
    play.stage.clutter(random, 12.0, 4.0, 60, 3.0);
    play
}

/// One frame of a player who runs about, looks about, and sets off every kind of change.
pub fn play_a_frame(play: &mut Play, random: &mut Rng, cameras: &[&str], dt: f32) -> RenderCamera {
    let mut about_every = |seconds: f32| random.f32() < dt / seconds;
    let turns = about_every(RUN_TIME);
    let looks = about_every(LOOK_TIME);
    let switches = about_every(0.8);
    let shakes = about_every(1.5);
    let zooms = about_every(3.0);

    if turns {
        run_somewhere(play, random);
    }
    if looks {
        look_somewhere(play, random);
    }
    if switches {
        play.ask(cameras[random.usize(..cameras.len())]);
    }
    if shakes {
        play.cameras.shake("shake", 1.0).unwrap();
    }
    if zooms {
        let zoom = Override::new("follow", "fov_y", between(random, 30.0, 85.0));
        play.cameras.set_override("lens", zoom).unwrap();
    }
    if !way_is_clear(play, dt) {
        play.velocity = Vec3::ZERO;
    }
    play.step(dt)
}

/// Sets the velocity and the stick for a frame of a player who only runs and looks about.
pub fn run_and_look_about(play: &mut Play, random: &mut Rng, dt: f32) {
    if random.f32() < dt / RUN_TIME {
        run_somewhere(play, random);
        play.player.facing = play.velocity.normalize_or(play.player.facing);
    }
    if random.f32() < dt / LOOK_TIME {
        look_somewhere(play, random);
    }
    if !way_is_clear(play, dt) {
        play.velocity = Vec3::ZERO;
    }
}

fn run_somewhere(play: &mut Play, random: &mut Rng) {
    let direction = random_heading(random);
    play.velocity = direction * between(random, 0.0, 8.0);
}

fn look_somewhere(play: &mut Play, random: &mut Rng) {
    let stick = Vec2::new(between(random, -1.0, 1.0), between(random, -1.0, 1.0));
    let is_held = random.bool();
    play.look = LookInput::from_stick(if is_held { stick } else { Vec2::ZERO });
}

/// A level unit vector.
pub fn random_heading(random: &mut Rng) -> Vec3 {
    Horizon::default().heading(between(random, -4.0, 4.0))
}

/// Whether the player has room at each quarter of its next step.
fn way_is_clear(play: &Play, dt: f32) -> bool {
    (1..=4).all(|quarter| {
        let travel = play.velocity * dt * quarter as f32 / 4.0;
        play.stage.has_room(play.player.feet + travel)
    })
}

/// Adds a target, and cameras, clips and a zone at random places, which may well be inside things.
/// Returns every guarded camera.
pub fn add_markup(play: &mut Play, random: &mut Rng) -> Vec<&'static str> {
    let placed = add_placed_cameras(play, random);
    let target = Subject::new(TARGET, [1.0, 0.0, -1.0]).with_role(Role::Target);
    play.others.push(target);
    play.cameras.edit_rig(|rig| {
        add_clips(rig, random);
        add_zone(rig, random);
    });

    let mut cameras = EVERY.to_vec();
    cameras.retain(|camera| !UNGUARDED.contains(camera));
    cameras.extend(placed);
    cameras
}

fn add_placed_cameras(play: &mut Play, random: &mut Rng) -> [&'static str; 5] {
    play.place("corner", random_point(random), [0.0; 3]);

    play.add("watcher", "pan", [("subject_size", 0.4.into())]);
    play.set(
        "watcher",
        "position",
        Some(Vec3::from(random_point(random))),
    );

    let hinge = Vec3::from(random_point(random));
    play.add("hinge", "pivot", [("position", Some(hinge).into())]);

    let rail = Spline::new(random_path(random)).unwrap();
    play.add("dolly", "spline", [("rail", Some(rail).into())]);

    play.add("crane", "animated", [("looped", true.into())]);
    ["corner", "watcher", "hinge", "dolly", "crane"]
}

fn add_clips(rig: &mut Rig, random: &mut Rng) {
    let crane = clip_through(&random_path(random), 3.0, [0.0; 3]);
    rig.add_clip("crane", [crane]).unwrap();

    let melee_path = |x: f32| clip_through(&[[x, 1.5, 2.0], [x, 1.2, -1.0]], 1.0, [0.0, 1.3, 0.0]);
    let melee_paths = [melee_path(-2.0), melee_path(2.0)];
    rig.add_clip("melee", melee_paths).unwrap();

    let out_and_back = [[0.0; 3], [0.3, -0.4, 0.2], [0.0; 3]];
    let thud = clip_through(&out_and_back, 0.3, [0.0, 0.0, -9.0]);
    rig.add_shake_clip("thud", thud).unwrap();
}

fn add_zone(rig: &mut Rig, random: &mut Rng) {
    let volume = Volume::sphere(random_point(random), 5.0).unwrap();
    let confinement = Volume::sphere(random_point(random), 8.0).unwrap();
    let mut zone = Zone::new(volume).with_override(Override::new("follow", "distance", 9.0));
    zone.confinement = Some(confinement);
    zone.shake = Some("thud".into());
    rig.add_zone("zone", zone).unwrap();
}

pub fn random_path(random: &mut Rng) -> [[f32; 3]; 3] {
    std::array::from_fn(|_| random_point(random))
}

/// A point well inside the room, which may be inside one of the things in it.
pub fn random_point(random: &mut Rng) -> [f32; 3] {
    let x = between(random, -INSIDE_ROOM, INSIDE_ROOM);
    let y = between(random, 0.3, 3.7);
    let z = between(random, -INSIDE_ROOM, INSIDE_ROOM);
    [x, y, z]
}
