//! What a frame costs, beside a bare spring arm on the same level and the same route.

#[path = "../common/mod.rs"]
mod common;
mod course;
mod race;
mod rivals;
mod sweeps;

use std::time::Instant;

use anyhow::Result;
use camera_kit::glam::{Quat, Vec3};
use camera_kit::rapier_0_36::RapierWorld;
use camera_kit::{
    EmptyWorld, Manager, Override, Pose, RenderCamera, Rig, Volume, World, Zone, default_rig,
};
use rapier3d::prelude::PhysicsWorld;

use course::{Course, FrameInput};
use race::{ROUNDS, Race, median};
use sweeps::{Call, EngineWorld, RecordingWorld};

/// Each figure's name and value, for one level.
type Figures = Vec<(&'static str, f64)>;

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let mut levels = Vec::new();
    for level in common::levels(folder.path())? {
        let course = Course::new(&level, folder.path())?;
        let figures = measure(&course)?;
        let line: String = figures
            .iter()
            .map(|(name, value)| format!(" {name}={value:.2}"))
            .collect();
        eprintln!("{}:{line}", level.file_name().unwrap_or_default().display());
        levels.push(figures);
    }
    print_summary(&levels);
    Ok(())
}

/// Prints each figure's geometric mean over the levels.
fn print_summary(levels: &[Figures]) {
    for (index, &(name, _)) in levels[0].iter().enumerate() {
        let values = levels.iter().map(|figures| figures[index].1);
        if name == "allocs_per_frame" {
            // One level with none would make the geometric mean 0, so the worst level counts.
            println!("{name} {}", values.fold(0.0, f64::max));
        } else {
            let mean_log = values.map(f64::ln).sum::<f64>() / levels.len() as f64;
            println!("{name} {:.2}", mean_log.exp());
        }
    }
}

fn measure(course: &Course) -> Result<Figures> {
    let physics = course.as_made()?;
    let world = RapierWorld::new(physics.query_pipeline());
    let recording = Recording::new(&course.following, &world);
    let times = Times::measure(course, &physics, &recording)?;
    let slow_frame = slow_frame(&course.fighting, &world);
    let following_allocations = allocations_per_frame(&course.following, &world);
    let fighting_allocations = allocations_per_frame(&course.fighting, &world);

    Ok(vec![
        ("frame_microseconds", 1e6 * times.frame),
        ("spring_arm_microseconds", 1e6 * times.spring_arm),
        ("sweeps_microseconds", 1e6 * times.our_sweeps),
        ("queries_per_frame", recording.queries_per_frame),
        ("no_collision_microseconds", 1e6 * times.no_collision),
        ("no_collision_vs_dolly", times.no_collision / times.dolly),
        ("four_players_vs_one", times.four_players / times.frame),
        ("thousand_zones_vs_none", times.with_zones / times.frame),
        ("sweep_speedup", times.rapier_sweeps / times.our_sweeps),
        ("frame_vs_spring_arm", times.frame / times.spring_arm),
        (
            "frame_vs_spring_arm_same_world",
            times.through_engine / times.spring_arm,
        ),
        (
            "triangle_world_vs_rapier_world",
            times.on_triangles / times.frame,
        ),
        ("growth_area", times.tiled / times.frame),
        ("growth_density", times.dense / times.frame),
        ("p99_vs_spring_arm", slow_frame / times.spring_arm),
        (
            "allocs_per_frame",
            following_allocations.max(fighting_allocations),
        ),
    ])
}

/// What the default rig did in each frame, for the rivals to repeat.
struct Recording {
    views: Vec<RenderCamera>,
    calls: Vec<Vec<Call>>,
    queries_per_frame: f64,
}

impl Recording {
    fn new(inputs: &[FrameInput], world: &dyn World) -> Self {
        let world = RecordingWorld::new(world);
        let mut cameras = Manager::new(default_rig());
        let mut views = Vec::new();
        let mut calls = Vec::new();
        for input in inputs {
            views.push(input.play(&mut cameras, &world));
            calls.push(world.take_calls());
        }
        Self {
            views,
            calls,
            queries_per_frame: world.queries() as f64 / inputs.len() as f64,
        }
    }
}

/// The mean seconds a frame of each rival.
#[derive(Default)]
struct Times {
    /// The default rig, with one player, on the level as it was made.
    frame: f64,
    spring_arm: f64,
    /// The default rig, with every query made by rapier itself.
    through_engine: f64,
    on_triangles: f64,
    tiled: f64,
    dense: f64,
    our_sweeps: f64,
    rapier_sweeps: f64,
    no_collision: f64,
    dolly: f64,
    four_players: f64,
    with_zones: f64,
}

impl Times {
    fn measure(course: &Course, physics: &PhysicsWorld, recording: &Recording) -> Result<Self> {
        let tiled_physics = course.tiled()?;
        let dense_physics = course.dense()?;
        let queries = physics.query_pipeline();
        let world = RapierWorld::new(queries);
        let tiled = RapierWorld::new(tiled_physics.query_pipeline());
        let dense = RapierWorld::new(dense_physics.query_pipeline());

        let engine = EngineWorld(queries);
        let triangles = course.as_triangles()?;

        let rig = default_rig();
        let zoned_rig = rig_with_zones(course)?;
        let inputs = course.following.as_slice();
        let no_clip: Vec<_> = inputs
            .iter()
            .map(|input| input.asking_for("no_clip"))
            .collect();
        let Recording { views, calls, .. } = recording;

        let mut times = Self::default();
        let mut race = Race::default();
        race.enter(&mut times.frame, rivals::managers(&rig, 1, inputs, &world));
        race.enter(
            &mut times.spring_arm,
            rivals::spring_arm(inputs, views, queries),
        );
        race.enter(
            &mut times.through_engine,
            rivals::managers(&rig, 1, inputs, &engine),
        );
        race.enter(
            &mut times.on_triangles,
            rivals::managers(&rig, 1, inputs, &triangles),
        );
        race.enter(&mut times.tiled, rivals::managers(&rig, 1, inputs, &tiled));
        race.enter(&mut times.dense, rivals::managers(&rig, 1, inputs, &dense));
        race.enter(&mut times.our_sweeps, rivals::our_sweeps(calls, &world));
        race.enter(
            &mut times.rapier_sweeps,
            rivals::rapier_sweeps(calls, queries),
        );
        race.enter(
            &mut times.no_collision,
            rivals::managers(&rig, 1, &no_clip, &EmptyWorld),
        );
        race.enter(&mut times.dolly, rivals::dolly(inputs));
        race.enter(
            &mut times.four_players,
            rivals::managers(&rig, 4, inputs, &world),
        );
        race.enter(
            &mut times.with_zones,
            rivals::managers(&zoned_rig, 1, inputs, &world),
        );
        race.run(inputs.len());
        Ok(times)
    }
}

/// The default rig, with a thousand spheres and boxes all over the level, each with an override.
fn rig_with_zones(course: &Course) -> Result<Rig> {
    let mut rig = default_rig();
    let mut random = fastrand::Rng::with_seed(1);
    let bounds = course.bounds();
    for index in 0..1000 {
        let fractions = Vec3::new(random.f32(), random.f32(), random.f32());
        let centre = bounds.min + bounds.size * fractions;
        let volume = if index % 2 == 0 {
            Volume::sphere(centre, 2.0)?
        } else {
            Volume::cuboid(Pose::new(centre, Quat::IDENTITY), Vec3::splat(3.0))?
        };
        let zone = Zone::new(volume).with_override(Override::new("follow", "zoom", 1.05));
        rig.add_zone(&format!("zone {index}"), zone)?;
    }
    Ok(rig)
}

/// Seconds a frame at the 99th percentile. Each frame counts as its median over the rounds.
fn slow_frame(inputs: &[FrameInput], world: &dyn World) -> f64 {
    let mut frames = vec![[0.0; ROUNDS]; inputs.len()];
    for round in 0..ROUNDS {
        let mut cameras = Manager::new(default_rig());
        for (input, seconds) in inputs.iter().zip(&mut frames) {
            let start = Instant::now();
            std::hint::black_box(input.play(&mut cameras, world));
            seconds[round] = start.elapsed().as_secs_f64();
        }
    }
    let mut medians: Vec<_> = frames.into_iter().map(median).collect();
    medians.sort_by(f64::total_cmp);
    medians[medians.len() * 99 / 100]
}

/// The mean over every frame but the first.
fn allocations_per_frame(inputs: &[FrameInput], world: &dyn World) -> f64 {
    let mut cameras = Manager::new(default_rig());
    inputs[0].play(&mut cameras, world);
    let rest = &inputs[1..];
    let counted = allocation_counter::measure(|| {
        for input in rest {
            input.play(&mut cameras, world);
        }
    });
    counted.count_total as f64 / rest.len() as f64
}
