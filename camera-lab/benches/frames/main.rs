//! What a frame costs, beside a bare spring arm on the same level and the same route.

#[path = "../common/mod.rs"]
mod common;
mod course;
mod race;
mod rivals;
mod sweeps;

use std::time::Instant;

use anyhow::Result;
use camera_kit::glam::Vec3;
use camera_kit::rapier_0_36::RapierWorld;
use camera_kit::{EmptyWorld, Manager, Override, Rig, Volume, World, Zone, default_rig};

use course::{Course, Moment};
use race::{ROUNDS, median, race};
use sweeps::Listener;

type Figures = Vec<(&'static str, f64)>;

fn main() -> Result<()> {
    let (folder, mut levels) = (tempfile::tempdir()?, Vec::new());
    for level in common::levels(folder.path())? {
        let figures = measure(&Course::new(&level, folder.path())?)?;
        let line: String = figures
            .iter()
            .map(|(name, value)| format!(" {name}={value:.2}"))
            .collect();
        eprintln!("{}:{line}", level.file_name().unwrap_or_default().display());
        levels.push(figures);
    }
    for (index, (name, _)) in levels[0].iter().enumerate() {
        let values = levels.iter().map(|figures| figures[index].1);
        match *name {
            // One level with none would make a geometric mean nothing.
            "allocs_per_frame" => println!("{name} {}", values.fold(0.0, f64::max)),
            _ => println!(
                "{name} {:.2}",
                (values.map(f64::ln).sum::<f64>() / levels.len() as f64).exp()
            ),
        }
    }
    Ok(())
}

fn measure(course: &Course) -> Result<Figures> {
    let physics = [course.as_made()?, course.tiled()?, course.dense()?];
    let [world, tiled, dense] = physics
        .each_ref()
        .map(|physics| RapierWorld::new(physics.query_pipeline()));
    let (rig, moments, queries) = (
        default_rig(),
        &course.following[..],
        physics[0].query_pipeline(),
    );
    let listener = Listener {
        world: &world,
        calls: Default::default(),
        queries: 0.into(),
    };
    let mut cameras = Manager::new(rig.clone());
    let (views, calls): (Vec<_>, Vec<_>) = moments
        .iter()
        .map(|moment| (moment.play(&mut cameras, &listener), listener.calls.take()))
        .unzip();
    let unclipped: Vec<_> = moments
        .iter()
        .map(|moment| moment.asking_for("no_clip"))
        .collect();
    let (mut hits, calls) = ([None; 64], &calls);

    let [
        frame,
        arm,
        in_tiled,
        in_dense,
        ours,
        rapier,
        free,
        dolly,
        split,
        zoned,
    ] = race(
        moments.len(),
        [
            rivals::managers(&rig, 1, moments, &world),
            rivals::spring_arm(moments, &views, queries),
            rivals::managers(&rig, 1, moments, &tiled),
            rivals::managers(&rig, 1, moments, &dense),
            Box::new(|frames| {
                calls[frames]
                    .iter()
                    .flatten()
                    .for_each(|call| sweeps::through_world(&world, call, &mut hits));
            }),
            Box::new(|frames| {
                calls[frames]
                    .iter()
                    .flatten()
                    .flatten()
                    .for_each(|sweep| _ = sweeps::through_rapier(&queries, sweep));
            }),
            rivals::managers(&rig, 1, &unclipped, &EmptyWorld),
            rivals::dolly(moments),
            rivals::managers(&rig, 4, moments, &world),
            rivals::managers(&with_zones(course)?, 1, moments, &world),
        ],
    );
    Ok(vec![
        ("frame_microseconds", 1e6 * frame),
        ("spring_arm_microseconds", 1e6 * arm),
        ("sweeps_microseconds", 1e6 * ours),
        (
            "queries_per_frame",
            listener.queries.get() as f64 / moments.len() as f64,
        ),
        ("no_collision_microseconds", 1e6 * free),
        ("no_collision_vs_dolly", free / dolly),
        ("four_players_vs_one", split / frame),
        ("thousand_zones_vs_none", zoned / frame),
        ("sweep_speedup", rapier / ours),
        ("frame_vs_spring_arm", frame / arm),
        ("growth_area", in_tiled / frame),
        ("growth_density", in_dense / frame),
        (
            "p99_vs_spring_arm",
            slow_frame(&course.fighting, &world) / arm,
        ),
        (
            "allocs_per_frame",
            allocations(moments, &world).max(allocations(&course.fighting, &world)),
        ),
    ])
}

/// A thousand balls and boxes all over the level, each with an override.
fn with_zones(course: &Course) -> Result<Rig> {
    let (mut rig, mut random, [low, high]) =
        (default_rig(), fastrand::Rng::with_seed(1), course.bounds());
    for index in 0..1000 {
        let centre = low + (high - low) * Vec3::new(random.f32(), random.f32(), random.f32());
        let cuboid = Volume::cuboid(
            camera_kit::Pose::new(centre, Default::default()),
            Vec3::splat(3.0),
        );
        let zone = Zone::new(if index % 2 == 0 {
            Volume::sphere(centre, 2.0)?
        } else {
            cuboid?
        });
        rig.add_zone(
            &format!("zone {index}"),
            zone.with_override(Override::new("follow", "zoom", 1.05)),
        )?;
    }
    Ok(rig)
}

/// Seconds at the 99th percentile. Each frame counts as its median over the rounds, which leaves out interruptions.
fn slow_frame(moments: &[Moment], world: &dyn World) -> f64 {
    let mut frames = vec![[0.0; ROUNDS]; moments.len()];
    for round in 0..ROUNDS {
        let mut cameras = Manager::new(default_rig());
        for (moment, times) in moments.iter().zip(&mut frames) {
            let start = Instant::now();
            std::hint::black_box(moment.play(&mut cameras, world));
            times[round] = start.elapsed().as_secs_f64();
        }
    }
    let mut frames: Vec<_> = frames.into_iter().map(median).collect();
    frames.sort_by(f64::total_cmp);
    frames[frames.len() * 99 / 100]
}

/// For each frame after the first.
fn allocations(moments: &[Moment], world: &dyn World) -> f64 {
    let mut cameras = Manager::new(default_rig());
    moments[0].play(&mut cameras, world);
    let counted = allocation_counter::measure(|| {
        moments[1..]
            .iter()
            .for_each(|moment| _ = moment.play(&mut cameras, world))
    });
    counted.count_total as f64 / (moments.len() - 1) as f64
}
