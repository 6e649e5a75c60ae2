//! The changes that a zone might make to the camera.

use camera_kit::parts::Ability;
use camera_kit::{Override, RigCamera, Zone};

use super::site::Site;
use crate::audit::contender::Contender;

/// Seconds in which a zone's changes ease in and out.
const EASE_SECONDS: f32 = 0.5;

#[derive(Clone)]
pub struct Remedy {
    /// What it does, each to follow "a zone that".
    effects: Vec<&'static str>,
    settings: Vec<(&'static str, f32)>,
}

impl Remedy {
    fn new(effect: &'static str, settings: &[(&'static str, f32)]) -> Self {
        Self {
            effects: vec![effect],
            settings: settings.into(),
        }
    }

    /// Those that change nothing in the open, and so suit a whole level. `size` is the character's, as a ratio to
    /// the usual one.
    pub fn for_anywhere(size: f32) -> Vec<Self> {
        vec![
            Self::new("swings the arm further aside", &[("sidestep", 45.0)]),
            Self::new(
                "stays back until something is in the way",
                &[("comfort_distance", 1.25 * size)],
            ),
            Self::new(
                "turns to free space faster",
                &[("free_space_turn", 200.0), ("free_space_pitch", 30.0)],
            ),
            Self::new(
                "brings the near plane in to fit closer to walls",
                &[("near", 0.04 * size), ("wall_margin", 0.015)],
            ),
            Self::new(
                "comes in sooner for what will hide the character",
                &[("foresight", 0.6), ("occlusion_time", 0.05)],
            ),
        ]
    }

    /// Those, and others that change the framing. `roomiest_yaw` is in degrees.
    pub fn for_one_place(size: f32, roomiest_yaw: f32) -> Vec<Self> {
        let mut remedies = Self::for_anywhere(size);
        remedies.extend([
            Self::new("looks down more steeply", &[("rest_pitch", -35.0)]),
            Self::new("keeps the view level", &[("rest_pitch", -5.0)]),
            Self::new("shortens the boom", &[("distance", 2.5 * size)]),
            Self::new(
                "puts the eye where there is most room",
                &[("preferred_yaw", roomiest_yaw), ("preferred_weight", 1.0)],
            ),
        ]);
        remedies
    }

    /// What it does, to follow "a zone that".
    pub fn description(&self) -> String {
        match self.effects.split_last() {
            Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
            _ => self.effects.concat(),
        }
    }

    /// Both at once. `None` if they change the same setting.
    pub fn and(&self, other: &Self) -> Option<Self> {
        let is_own = |name: &str| self.settings.iter().any(|(own, _)| *own == name);
        if other.settings.iter().any(|(name, _)| is_own(name)) {
            return None;
        }
        Some(Self {
            effects: [self.effects.as_slice(), &other.effects].concat(),
            settings: [self.settings.as_slice(), &other.settings].concat(),
        })
    }

    /// A zone that makes these changes to the contender's camera, and to the site's other camera those that it can take.
    pub fn zone(&self, site: &Site, contender: &Contender) -> Zone {
        let other = site
            .other_camera
            .as_deref()
            .filter(|name| *name != contender.camera);
        let other = other.and_then(|name| contender.rig.camera(name).ok());
        let mut zone = Zone::new(site.volume.clone());
        for &(setting, value) in &self.settings {
            let other = other
                .filter(|camera| can_take(camera, setting))
                .map(RigCamera::name);
            for camera in [contender.camera.as_str()].into_iter().chain(other) {
                zone = zone.with_override(
                    Override::new(camera, setting, value).with_ease(EASE_SECONDS, EASE_SECONDS),
                );
            }
        }
        zone
    }
}

/// Of a camera that aims, only the near plane is changed, since all else might move the reticle.
fn can_take(camera: &RigCamera, setting: &str) -> bool {
    let spoils_aim = camera.camera_type().can(Ability::Aims) && setting != "near";
    camera.settings().get(setting).is_ok() && !spoils_aim
}
