//! The `run` command.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use camera_kit::rapier_0_36::RapierWorld;
use camera_kit::{Frame, Horizon, Level, LookInput, Manager, RenderCamera, Request, Rig, Role, Subject, World};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld};

use crate::trace::Trace;
use crate::track::{Row, Track};

const PLAYER: u64 = 1;
const OTHER: u64 = 2;
const FILM_TWO: [&str; 7] =
    ["melee", "lock_on", "establishing", "over_shoulder", "close_shot", "gun_fight", "close_fight"];

pub fn run(level: &Path, track: &Path, rig: Option<&Path>, out: &Path) -> Result<()> {
    for input in [level, track].into_iter().chain(rig) {
        let same = input.canonicalize().is_ok_and(|input| out.canonicalize().is_ok_and(|out| out == input));
        ensure!(!same, "{}: the trace would overwrite this input; give another --out", input.display());
    }
    let (mut rig, loaded) = (load_rig(rig)?, Level::load(level)?);
    loaded.add_markup_to(&mut rig, "level", &camera_kit::stock_registry())?;
    let (physics, mut trace) = (physics_of(&loaded).with_context(|| level.display().to_string())?, Trace::new()?);
    play(track, rig, &RapierWorld::new(physics.query_pipeline()), |time, view, camera| trace.push(time, view, camera))?;
    trace.save(out).with_context(|| format!("{}: can't be written", out.display()))
}

/// The rig in a file, or else the default one.
pub fn load_rig(path: Option<&Path>) -> Result<Rig> {
    Ok(path.map_or_else(
        || Ok(camera_kit::default_rig()),
        |path| camera_kit::load_rig(path, &camera_kit::stock_registry()),
    )?)
}

fn physics_of(level: &Level) -> Result<PhysicsWorld> {
    ensure!(!level.triangles().is_empty(), "has no triangles in its default scene");
    let mut physics = PhysicsWorld::new();
    physics.colliders.insert(ColliderBuilder::trimesh(level.vertices().to_vec(), level.triangles().to_vec())?);
    physics.step();
    Ok(physics)
}

/// Gives `each` the time, the view and the camera on top for every row. Returns the number of rows.
pub fn play(
    track: &Path,
    rig: Rig,
    world: &dyn World,
    mut each: impl FnMut(f64, &RenderCamera, &str) -> Result<()>,
) -> Result<usize> {
    let (mut cameras, mut rows) = (Manager::new(rig), 0);
    let mut play_all = || {
        for row in Track::open(track)? {
            let row = row?;
            let view = play_row(&mut cameras, world, &row).with_context(|| format!("line {}", row.line))?;
            let on_top = cameras.mask().unwrap_or(cameras.active());
            each(row.time, &view, cameras.rig().camera(on_top)?.name())?;
            rows += 1;
        }
        ensure!(rows > 0, "has a header and no rows");
        Ok(rows)
    };
    play_all().with_context(|| track.display().to_string())
}

/// Does what a game would do in one frame.
fn play_row(cameras: &mut Manager, world: &dyn World, row: &Row) -> Result<RenderCamera> {
    let player = Subject::new(PLAYER, row.feet).with_facing(Horizon::default().heading(row.facing));
    let other = row.other.map(|feet| Subject::new(OTHER, feet).with_role(Role::Target).with_facing(row.feet - feet));
    let subjects: Vec<_> = [player].into_iter().chain(other).collect();

    let mut request = Request::new(if row.request.is_empty() { "follow" } else { &row.request });
    // Only these film two. For the rest a target would be a new argument whenever the other actor came or went.
    let films_two = FILM_TWO.contains(&cameras.rig().camera(request.camera)?.camera_type().name());
    request.target = other.filter(|_| films_two).map(|other| other.id);
    if cameras.rig().camera(request.camera)?.camera_type().masks() {
        // The game goes on under a debug camera.
        cameras.request("follow")?;
    }
    cameras.request(request)?;
    match row.event.as_str() {
        "" => {}
        "warp" => cameras.warp(PLAYER),
        shake => cameras.shake(shake, 1.0).context("`event` must be empty, `warp` or a shake")?,
    }
    let frame = Frame::new(row.dt, &subjects).with_look(LookInput::from_filtered_stick(row.look));
    let view = cameras.update(&frame, world);
    cameras.fault().map_or(Ok(view), |fault| Err(fault.into()))
}
