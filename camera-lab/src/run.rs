//! The `run` command.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use camera_kit::rapier_0_36::RapierWorld;
use camera_kit::{Frame, Horizon, Level, LookInput, Manager, RenderCamera, Request, Role, Subject, World};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld};

use crate::trace::Trace;
use crate::track::{Row, Track};

const PLAYER: u64 = 1;
const OTHER: u64 = 2;

pub fn run(level: &Path, track: &Path, rig: Option<&Path>, out: &Path) -> Result<()> {
    for input in [level, track].into_iter().chain(rig) {
        let same = input.canonicalize().is_ok_and(|input| out.canonicalize().is_ok_and(|out| out == input));
        ensure!(!same, "{}: the trace would overwrite this input; give another --out", input.display());
    }
    let rig = rig.map_or_else(
        || Ok(camera_kit::default_rig()),
        |rig| camera_kit::load_rig(rig, &camera_kit::stock_registry()),
    )?;
    let physics = load_physics(level)?;
    let trace = play(track, Manager::new(rig), &RapierWorld::new(physics.query_pipeline()))
        .with_context(|| track.display().to_string())?;
    trace.save(out).with_context(|| format!("{}: can't be written", out.display()))
}

fn load_physics(path: &Path) -> Result<PhysicsWorld> {
    let level = Level::load(path)?;
    let mesh = ColliderBuilder::trimesh(level.vertices().to_vec(), level.triangles().to_vec());
    let mut physics = PhysicsWorld::new();
    physics.colliders.insert(mesh.with_context(|| path.display().to_string())?);
    physics.step();
    Ok(physics)
}

fn play(track: &Path, mut cameras: Manager, world: &dyn World) -> Result<Trace> {
    let (mut trace, mut rows) = (Trace::new()?, 0);
    for row in Track::open(track)? {
        let row = row?;
        let view = play_row(&mut cameras, world, &row).with_context(|| format!("line {}", row.line))?;
        let on_top = cameras.mask().unwrap_or(cameras.active());
        trace.push(row.time, &view, cameras.rig().camera(on_top)?.name())?;
        rows += 1;
    }
    ensure!(rows > 0, "has a header and no rows");
    Ok(trace)
}

/// Does what a game would do in one frame.
fn play_row(cameras: &mut Manager, world: &dyn World, row: &Row) -> Result<RenderCamera> {
    let player = Subject::new(PLAYER, row.feet).with_facing(Horizon::default().heading(row.facing));
    let other = row.other.map(|feet| Subject::new(OTHER, feet).with_role(Role::Target).with_facing(row.feet - feet));
    let subjects: Vec<_> = [player].into_iter().chain(other).collect();

    let request = Request::new(if row.request.is_empty() { "follow" } else { &row.request });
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
