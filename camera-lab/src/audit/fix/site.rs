//! Where a zone is tried, and the routes that it is tried on.

use std::f32::consts::FRAC_PI_4;

use anyhow::Result;
use camera_kit::glam::{Quat, Vec3};
use camera_kit::{Horizon, Pose, Volume, wrap_angle};
use rayon::prelude::*;

use super::remedies::Remedy;
use crate::audit::route::{FRAME_RATE, Pass, Planner, Route, Style};
use crate::audit::spots::{SPOT_RADIUS, Spot};

/// The routes on which a zone is chosen, and those on which it is then checked. The styles take turns. Over a whole
/// level trouble is sparse, so it takes more routes to tell a gain from luck.
const CHOOSING_ROUTES: usize = 2 * Style::ALL.len();
const SPOT_ROUTES: usize = CHOOSING_ROUTES + 3 * Style::ALL.len();
const LEVEL_ROUTES: usize = CHOOSING_ROUTES + 9 * Style::ALL.len();
/// The length of a route by one spot.
const SPOT_ROUTE_FRAMES: usize = 6 * FRAME_RATE;
/// The routes are seeded from this index on, which none of the audit's own has.
const FIRST_ROUTE_INDEX: usize = 1 << 24;

/// Metres to which a zone's place and size are rounded, so that they read well in the file.
const PRECISION: f32 = 0.125;
// These lengths are in units of the character's height.
/// How far beyond its place a zone reaches, so that it has eased in by the time that the character is there.
const MARGIN: f32 = 0.8;
/// How far the room for a boom is measured.
const BOOM_ROOM: f32 = 3.0;

pub struct Site {
    pub volume: Volume,
    pub remedies: Vec<Remedy>,
    /// The camera that was on top at the fault, which a zone changes as well as the one that is audited.
    pub other_camera: Option<String>,
    pub passes: Vec<Pass>,
    routes: Vec<Route>,
}

impl Site {
    /// All the playable floor, with tours like the audit's own.
    pub fn whole_level(planner: Planner) -> Result<Self> {
        let floor = || planner.ground.playable_nodes().map(|node| node.feet);
        let margin = (1.0 + MARGIN) * planner.character.height;
        let min = floor().fold(Vec3::MAX, Vec3::min) - margin;
        let max = floor().fold(Vec3::MIN, Vec3::max) + margin;
        let tour = |number: usize| {
            planner.tour(FIRST_ROUTE_INDEX + number, Some(planner.style_of(number)))
        };
        Ok(Self {
            volume: rounded_box(min, max)?,
            remedies: Remedy::for_anywhere(planner.character.size()),
            passes: Vec::new(),
            other_camera: None,
            routes: (0..LEVEL_ROUTES).into_par_iter().map(tour).collect(),
        })
    }

    /// `None` if the spot is not on the floor. The zone is only as high as the character, to keep to one storey.
    pub fn around(planner: Planner, spot: &Spot, rank: usize) -> Result<Option<Self>> {
        let height = planner.character.height;
        let feet = spot.feet();
        let Some(node) = planner.ground.nearest_node(feet, SPOT_RADIUS * height) else {
            return Ok(None);
        };
        let reach = Vec3::new(1.0, 0.0, 1.0) * (SPOT_RADIUS + MARGIN) * height;
        let volume = rounded_box(feet - reach, feet + reach + Vec3::Y * height)?;
        let route = |number: usize| {
            let mut random = planner.random(FIRST_ROUTE_INDEX + rank * LEVEL_ROUTES + number);
            planner.haunt(
                node,
                planner.style_of(number),
                SPOT_ROUTE_FRAMES,
                &mut random,
            )
        };
        Ok(Some(Self {
            remedies: Remedy::for_one_place(
                planner.character.size(),
                roomiest_yaw(planner, feet).to_degrees().round(),
            ),
            passes: Pass::into_volume(planner, &volume),
            other_camera: Some(spot.worst().camera.clone()),
            routes: (0..SPOT_ROUTES).into_par_iter().map(route).collect(),
            volume,
        }))
    }

    pub fn choosing_routes(&self) -> &[Route] {
        &self.routes[..CHOOSING_ROUTES]
    }

    pub fn checking_routes(&self) -> &[Route] {
        &self.routes[CHOOSING_ROUTES..]
    }
}

fn rounded_box(min: Vec3, max: Vec3) -> Result<Volume> {
    let rounded = |metres: Vec3| (metres / PRECISION).round() * PRECISION;
    let size = rounded(max - min).max(Vec3::splat(PRECISION));
    Ok(Volume::cuboid(
        Pose::new(rounded(min.midpoint(max)), Quat::IDENTITY),
        size,
    )?)
}

/// The yaw of the view, of eight, that has the most room behind the character and to either side of that.
fn roomiest_yaw(planner: Planner, feet: Vec3) -> f32 {
    let level = planner.stage.without_movers();
    let height = planner.character.height;
    let head = (feet + Vec3::Y * height).as_dvec3();
    let most = f64::from(BOOM_ROOM * height);
    let room_behind = |yaw: f32| {
        let backward = -Horizon::default().heading(yaw).as_dvec3();
        level
            .cast_ray(head, backward, most)
            .map_or(most, |hit| hit.distance)
    };
    let room = |yaw: &f32| {
        room_behind(yaw - FRAC_PI_4 / 2.0) + room_behind(*yaw) + room_behind(yaw + FRAC_PI_4 / 2.0)
    };
    let yaws = (0..8).map(|step| wrap_angle(step as f32 * FRAC_PI_4));
    yaws.max_by(|a, b| room(a).total_cmp(&room(b)))
        .unwrap_or_default()
}
