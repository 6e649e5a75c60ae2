//! A pass through a zone with the move stick held. The cameras say which way that is in each frame, so a
//! zone that turns the view can turn the character.

use anyhow::Result;
use camera_kit::glam::{IVec2, Vec2, Vec3};
use camera_kit::{Horizon, Manager, TrackRow, Volume};
use fastrand::Rng;

use super::walker::Walker;
use super::{FRAME_RATE, FRAME_SECONDS, Planner};
use crate::audit::contender::Contender;
use crate::audit::ground::{NodeIndex, SIDES};
use crate::run::PLAYER;

/// The run-up to the zone, in units of the character's height, if the floor allows.
const RUN_UP: f32 = 2.5;
/// The heights on the body that are tested for being in the zone, as fractions of its height.
const BODY_HEIGHTS: [f32; 3] = [0.02, 0.5, 0.98];
/// A pass ends after this many frames, or this many beyond the zone, or this many against a wall.
const MAX_FRAMES: usize = 12 * FRAME_RATE;
const FRAMES_BEYOND: usize = FRAME_RATE;
const FRAMES_STUCK: usize = FRAME_RATE / 4;
/// A character that makes less than this fraction of its stride is against a wall.
const STUCK_PACE: f32 = 0.3;

pub struct Pass {
    start: NodeIndex,
    /// The level direction in which it sets off.
    heading: Vec3,
    volume: Volume,
}

impl Pass {
    /// One for each side from which the playable floor leads into the volume.
    pub fn into_volume(planner: Planner, volume: &Volume) -> Vec<Self> {
        let Planner {
            ground, character, ..
        } = planner;
        let (centre, _) = volume.bounds();
        let inside = floor_inside(planner, volume);

        let from_side = |side: IVec2| {
            let heading = -Vec3::new(side.x as f32, 0.0, side.y as f32);
            let outside_of = |node: NodeIndex| {
                let neighbour = ground.node(node).neighbour(side)?;
                (!is_inside(volume, ground.node(neighbour).feet, planner)).then_some(neighbour)
            };
            let off_line = |&node: &NodeIndex| {
                (ground.node(node).feet - centre)
                    .reject_from(heading)
                    .length()
            };
            let entries = inside.iter().filter_map(|&node| outside_of(node));
            let entry = entries.min_by(|a, b| off_line(a).total_cmp(&off_line(b)))?;
            let run_up = Walker::at(entry).moved(ground, -heading * RUN_UP * character.height);
            Some(Self {
                start: run_up.node,
                heading,
                volume: volume.clone(),
            })
        };
        SIDES.into_iter().filter_map(from_side).collect()
    }

    pub fn play(
        &self,
        planner: Planner,
        contender: &Contender,
        random: &mut Rng,
    ) -> Result<Vec<TrackRow>> {
        let Planner {
            stage,
            ground,
            character,
            ..
        } = planner;
        let mut cameras = Manager::new(contender.rig.clone());
        let mut path = planner.path_from(self.start, random);
        let mut walker = Walker::at(self.start);
        let mut direction = self.heading;
        let mut stick = Vec2::ZERO;
        let mut last_inside = None;
        let mut frames_stuck = 0;

        let mut rows = Vec::new();
        for frame in 0..MAX_FRAMES {
            let mut row = path.row(frame);
            row.facing = Horizon::default().angles_toward(direction).yaw;
            row.move_stick = stick;
            contender.adapt(&row).play(
                &mut cameras,
                &stage.at(row.level_time),
                PLAYER,
                |_, _| {},
            )?;
            if is_inside(&self.volume, row.feet, planner) {
                last_inside = Some(frame);
            }
            rows.push(row);
            if frames_stuck > FRAMES_STUCK
                || last_inside.is_some_and(|last| frame > last + FRAMES_BEYOND)
            {
                break;
            }

            if frame == 0 {
                stick = stick_toward(self.heading, &cameras);
            }
            direction = cameras.move_direction(stick);
            let stride = direction * character.speed * FRAME_SECONDS;
            let moved = walker.moved(ground, stride);
            let progress = (moved.feet(ground) - walker.feet(ground)).dot(direction);
            frames_stuck = if progress < STUCK_PACE * stride.length() {
                frames_stuck + 1
            } else {
                0
            };
            if path.step(moved.feet(ground)) {
                walker = moved;
            }
        }
        Ok(rows)
    }
}

/// The playable nodes at which the character is in a volume.
pub fn floor_inside(planner: Planner, volume: &Volume) -> Vec<NodeIndex> {
    let (centre, radius) = volume.bounds();
    let mut nodes = planner
        .ground
        .nodes_near(centre, radius + planner.character.height);
    nodes.retain(|&node| is_inside(volume, planner.ground.node(node).feet, planner));
    nodes
}

/// A volume that is a surface contains nothing, so the sphere around it stands in.
fn is_inside(volume: &Volume, feet: Vec3, planner: Planner) -> bool {
    let mut body = BODY_HEIGHTS
        .into_iter()
        .map(|fraction| feet + Vec3::Y * fraction * planner.character.height);
    let (centre, radius) = volume.bounds();
    match volume.shape() {
        Some(camera_kit::VolumeShape::Surface(_)) => {
            body.any(|point| point.distance(centre) < radius)
        }
        _ => body.any(|point| volume.contains(point)),
    }
}

/// How the player must hold the stick to go this way, as the view now is.
fn stick_toward(heading: Vec3, cameras: &Manager) -> Vec2 {
    let ahead = Horizon::default().heading(cameras.angles().yaw);
    Vec2::new(heading.dot(ahead.cross(Vec3::Y)), heading.dot(ahead))
}
