//! What ten times the rail's points, the director's subjects or a sweep through voxels costs.

#[path = "frames/race.rs"]
mod race;

use std::f32::consts::TAU;
use std::hint::black_box;

use anyhow::Result;
use camera_kit::director::{Cue, Director, Screenplay};
use camera_kit::glam::{IVec3, Vec3};
use camera_kit::rapier_0_36::RapierWorld;
use camera_kit::{
    EmptyWorld, Frame, Manager, Probe, Role, Spline, Subject, Sweep, World, default_rig,
    stock_registry,
};
use fastrand::Rng;
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld};

use race::{Race, Runner};

const FRAMES: usize = 1800;
const DT: f32 = 1.0 / 60.0;

fn main() -> Result<()> {
    let [few, many] = race([on_a_rail(1000)?, on_a_rail(10_000)?]);
    println!("rail_of_10000_points_microseconds {:.1}", 1e6 * many);
    println!("growth_rail_points {:.2}", many / few);

    let [few, many] = race([in_a_crowd(100)?, in_a_crowd(1000)?]);
    println!("directed_1000_subjects_microseconds {:.1}", 1e6 * many);
    println!("growth_director_subjects {:.2}", many / few);

    let physics = voxel_room();
    let world = RapierWorld::new(physics.query_pipeline());
    let [frame, short, long] = race([
        following(&world)?,
        diagonals(&world, 0.7),
        diagonals(&world, 7.0),
    ]);
    println!("frame_in_voxels_microseconds {:.1}", 1e6 * frame);
    println!("growth_voxel_sweep_length {:.2}", long / short);
    Ok(())
}

/// Each runner's seconds a frame.
fn race<const N: usize>(runners: [Runner; N]) -> [f64; N] {
    let mut seconds = [0.0; N];
    let mut race = Race::default();
    for (seconds, runner) in seconds.iter_mut().zip(runners) {
        race.enter(seconds, runner);
    }
    race.run(FRAMES);
    seconds
}

/// A player who goes once round a circle in all the frames.
fn circling(frame: usize, radius: f32) -> Subject {
    let (sine, cosine) = (TAU * frame as f32 / FRAMES as f32).sin_cos();
    Subject::new(1, [radius * cosine, 0.0, radius * sine])
}

/// The rail is the same winding kilometre, however many points it has.
fn on_a_rail(points: u16) -> Result<Runner<'static>> {
    let rail = Spline::new((0..points).map(|point| {
        let along = 1000.0 * f32::from(point) / f32::from(points) - 500.0;
        Vec3::new(along, 3.0, 8.0 * (along / 10.0).sin())
    }))?;
    let mut rig = default_rig();
    rig.add_camera("dolly", stock_registry().get("spline")?)?;
    rig.settings_mut("dolly")?.set("rail", Some(rail))?;
    let mut cameras = Manager::new(rig);
    cameras.request_persistent("ride", "dolly")?;
    Ok(Box::new(move |frames| {
        for frame in frames {
            black_box(cameras.update(&Frame::new(DT, &[circling(frame, 20.0)]), &EmptyWorld));
        }
    }))
}

/// Two who talk in the middle of a square 60 m wide, over which the rest are scattered.
fn in_a_crowd(subjects: u64) -> Result<Runner<'static>> {
    const FRAMES_PER_LINE: usize = 180;
    let mut random = Rng::with_seed(1);
    let mut crowd = vec![
        Subject::new(1, Vec3::ZERO).with_facing(Vec3::X),
        Subject::new(2, Vec3::X * 1.5)
            .with_facing(-Vec3::X)
            .with_role(Role::Target),
    ];
    for id in 3..=subjects {
        let feet = 60.0 * Vec3::new(random.f32() - 0.5, 0.0, random.f32() - 0.5);
        crowd.push(Subject::new(id, feet).with_role(Role::Target));
    }
    let mut cameras = Manager::new(default_rig());
    let mut director = Director::new(Screenplay::default(), &cameras)?;
    Ok(Box::new(move |frames| {
        for number in frames {
            if number % FRAMES_PER_LINE == 0 {
                let speaker = 1 + (number / FRAMES_PER_LINE % 2) as u64;
                let cue = Cue::speak(speaker, 3 - speaker);
                director.cue(cue).expect("the default screenplay has it");
            }
            let frame = Frame::new(DT, &crowd);
            if let Some(request) = director.direct(&frame, &EmptyWorld, &cameras) {
                cameras.request(request).expect("the default rig has it");
            }
            black_box(cameras.update(&frame, &EmptyWorld));
        }
    }))
}

/// A room of 5 cm voxels, 10 m square and 5 m high, whose floor and walls are 20 cm thick.
fn voxel_room() -> PhysicsWorld {
    const HALF_WIDTH: i32 = 100;
    const HEIGHT: i32 = 100;
    const THICKNESS: i32 = 4;
    let mut cells = Vec::new();
    for x in -HALF_WIDTH..HALF_WIDTH {
        for z in -HALF_WIDTH..HALF_WIDTH {
            let is_wall = x.abs().max(z.abs()) >= HALF_WIDTH - THICKNESS;
            let top = if is_wall { HEIGHT } else { 0 };
            cells.extend((-THICKNESS..top).map(|y| IVec3::new(x, y, z)));
        }
    }
    let mut physics = PhysicsWorld::new();
    physics
        .colliders
        .insert(ColliderBuilder::voxels(Vec3::splat(0.05), &cells));
    physics.step();
    physics
}

fn following(world: &dyn World) -> Result<Runner<'_>> {
    let mut cameras = Manager::new(default_rig());
    cameras.request_persistent("play", "follow")?;
    Ok(Box::new(move |frames| {
        for frame in frames {
            black_box(cameras.update(&Frame::new(DT, &[circling(frame, 4.0)]), world));
        }
    }))
}

/// Sweeps across the room's diagonal, just clear of the floor.
fn diagonals(world: &dyn World, length: f32) -> Runner<'_> {
    let direction = Vec3::new(1.0, 0.0, 1.0).normalize();
    Box::new(move |frames| {
        for frame in frames {
            let start = circling(frame, 1.0).feet + Vec3::new(-3.0, 0.25, -3.0);
            black_box(Probe::new(world, &[]).sweep(&Sweep::new(start, direction, length, 0.2)));
        }
    })
}
