//! A duel: the character and a rival circle each other, close in and back off.

use std::ops::Range;

use camera_kit::glam::Vec3;
use camera_kit::{Horizon, TrackRow};
use fastrand::Rng;

use super::controls::{happens, within};
use super::path::Path;
use super::search::Search;
use super::walker::Walker;
use super::{FRAME_SECONDS, Planner};
use crate::audit::ground::{Ground, NodeIndex};

/// The camera that a duel asks for.
const CAMERA: &str = "lock_on";
/// The rival starts at one of this many nodes around the character.
const ARENA_NODES: usize = 400;
/// The distance that a fighter tries to keep, in units of the character's height.
const RANGES: Range<f32> = 1.0..3.5;
/// A fighter's top speed, as a fraction of the running speed.
const PACE: f32 = 0.55;
/// Mean seconds until a fighter changes its mind.
const FOOTWORK_INTERVAL: f32 = 2.0;

struct Fighter<'a> {
    walker: Walker,
    path: Path<'a>,
    /// The metres that it wants between the two.
    range: f32,
    /// How it sidesteps, from -1 to 1.
    circling: f32,
}

/// Plays a duel from where `path` starts. Returns the rows, and the path that the character took.
pub fn fight<'a>(
    planner: Planner<'a>,
    path: Path<'a>,
    frames: usize,
    random: &mut Rng,
) -> (Vec<TrackRow>, Path<'a>) {
    let ground = planner.ground;
    let rival_start = rival_start(planner, path.here(), random);
    let rival_path = path.beside(rival_start, ground.node(rival_start).feet);
    let mut player = Fighter::new(path, planner, random);
    let mut rival = Fighter::new(rival_path, planner, random);
    while player.path.frames() < frames {
        player.step(planner, rival.path.feet(), random);
        rival.step(planner, player.path.feet(), random);
    }

    let mut rows = player.path.rows(frames);
    for (frame, row) in rows.iter_mut().enumerate() {
        let rival_feet = rival.path.row(frame).feet;
        row.other = Some(rival_feet);
        row.facing = Horizon::default().angles_toward(rival_feet - row.feet).yaw;
        row.request = CAMERA.into();
    }
    (rows, player.path)
}

/// A node in range and in sight of the character, if there is any.
fn rival_start(planner: Planner, start: NodeIndex, random: &mut Rng) -> NodeIndex {
    let Planner {
        stage,
        ground,
        character,
        ..
    } = planner;
    let level = stage.without_movers();
    let head = |node: NodeIndex| (ground.node(node).feet + Vec3::Y * character.height).as_dvec3();
    let can_fight_from = |&node: &NodeIndex| {
        let range = head(node).distance(head(start)) as f32 / character.height;
        RANGES.contains(&range) && !level.blocks(head(start), head(node))
    };
    let search = Search::new(ground, start, ARENA_NODES);
    let places: Vec<_> = search
        .nearest_first
        .iter()
        .copied()
        .filter(can_fight_from)
        .collect();
    random
        .choice(places)
        .unwrap_or_else(|| search.far_node(random))
}

impl<'a> Fighter<'a> {
    fn new(path: Path<'a>, planner: Planner, random: &mut Rng) -> Self {
        let mut fighter = Self {
            walker: Walker::at(path.here()),
            path,
            range: 0.0,
            circling: 0.0,
        };
        fighter.change_mind(planner, random);
        fighter
    }

    fn change_mind(&mut self, planner: Planner, random: &mut Rng) {
        self.range = within(RANGES, random) * planner.character.height;
        self.circling = within(-1.0..1.0, random);
    }

    fn step(&mut self, planner: Planner, opponent: Vec3, random: &mut Rng) {
        if happens(FOOTWORK_INTERVAL, random) {
            self.change_mind(planner, random);
        }
        let Planner {
            ground, character, ..
        } = planner;
        let (ahead, distance) = (opponent - self.path.feet())
            .with_y(0.0)
            .normalize_and_length();
        let closing = ((distance - self.range) / character.height).clamp(-1.0, 1.0);
        let push = ahead * closing + ahead.cross(Vec3::Y) * self.circling;
        let stride = push.clamp_length_max(1.0) * PACE * character.speed * FRAME_SECONDS;
        self.move_by(ground, stride);
    }

    fn move_by(&mut self, ground: &Ground, stride: Vec3) {
        let moved = self.walker.moved(ground, stride);
        if self.path.step(moved.feet(ground)) {
            self.walker = moved;
            self.path.nodes.push(moved.node);
        }
    }
}
