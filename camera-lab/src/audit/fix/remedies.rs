//! The changes that a zone might make to the camera at a bad place.

use std::f32::consts::FRAC_PI_4;

use camera_kit::glam::{Quat, Vec3};
use camera_kit::{Error, Horizon, Override, Pose, Volume, Zone, wrap_angle};

use crate::audit::spots::{SPOT_RADIUS, Spot};
use crate::stage::Moment;

/// Seconds in which a zone's changes ease in and out.
const EASE_SECONDS: f32 = 0.5;
/// Metres to which a zone's place and size are rounded, so that they read well in the file.
const PRECISION: f32 = 0.125;
// These lengths are in units of the character's height.
/// How far beyond the spot the zone reaches, so that it has eased in by the time that the character is there.
const MARGIN: f32 = 0.8;
/// The zone's height. It is low, to keep to one storey.
const ZONE_HEIGHT: f32 = 1.0;
/// How far the room for a boom is measured.
const BOOM_ROOM: f32 = 3.0;

#[derive(Clone)]
pub struct Remedy {
    /// What it does, to follow "a zone that".
    pub description: String,
    settings: Vec<(&'static str, f32)>,
}

impl Remedy {
    fn new(description: &str, settings: &[(&'static str, f32)]) -> Self {
        Self {
            description: description.into(),
            settings: settings.into(),
        }
    }

    /// Each that is worth a try at a spot.
    pub fn candidates(spot: &Spot, level: &Moment) -> Vec<Self> {
        let yaw = roomiest_yaw(spot, level).to_degrees().round();
        vec![
            Self::new("swings the arm further aside", &[("sidestep", 45.0)]),
            Self::new("looks from above the head", &[("target_height", 1.1)]),
            Self::new("looks down more steeply", &[("rest_pitch", -35.0)]),
            Self::new("keeps the view level", &[("rest_pitch", -5.0)]),
            Self::new("shortens the boom", &[("distance", 2.5)]),
            Self::new(
                "turns to free space faster",
                &[("free_space_turn", 200.0), ("free_space_pitch", 30.0)],
            ),
            Self::new(
                "turns less by itself",
                &[("auto_turn", 0.3), ("free_space_turn", 50.0)],
            ),
            Self::new(
                "comes in sooner for what will hide the character",
                &[("foresight", 1.0), ("occlusion_time", 0.05)],
            ),
            Self::new(
                "puts the eye where there is most room",
                &[("preferred_yaw", yaw), ("preferred_weight", 1.0)],
            ),
        ]
    }

    /// Both at once. `None` if they change the same setting.
    pub fn and(&self, other: &Self) -> Option<Self> {
        let is_own = |name: &str| self.settings.iter().any(|(own, _)| *own == name);
        if other.settings.iter().any(|(name, _)| is_own(name)) {
            return None;
        }
        Some(Self {
            description: format!("{} and {}", self.description, other.description),
            settings: [self.settings.as_slice(), &other.settings].concat(),
        })
    }

    /// A zone around a spot that makes these changes to a camera.
    pub fn zone(&self, spot: &Spot, camera: &str) -> Result<Zone, Error> {
        let height = spot.worst.row.height;
        let rounded = |metres: Vec3| (metres / PRECISION).round() * PRECISION;
        let width = 2.0 * (SPOT_RADIUS + MARGIN);
        let size =
            rounded(Vec3::new(width, ZONE_HEIGHT, width) * height).max(Vec3::splat(PRECISION));
        let centre = rounded(spot.feet() + Vec3::Y * height / 2.0);
        let mut zone = Zone::new(Volume::cuboid(Pose::new(centre, Quat::IDENTITY), size)?);
        for &(setting, value) in &self.settings {
            zone = zone.with_override(
                Override::new(camera, setting, value).with_ease(EASE_SECONDS, EASE_SECONDS),
            );
        }
        Ok(zone)
    }
}

/// The yaw of the view, of eight, that has the most room behind the character and to either side of that.
fn roomiest_yaw(spot: &Spot, level: &Moment) -> f32 {
    let height = spot.worst.row.height;
    let head = (spot.feet() + Vec3::Y * height).as_dvec3();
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
