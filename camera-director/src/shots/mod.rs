//! The seven shots. They differ in their constraints and their analysers, and one operator films them all.

mod analysis;
mod operator;
mod settings;

use camera_collision::BoomSettings;
use camera_core::{CameraType, CommonSettings, Tier};

pub(crate) use analysis::Kind;
use operator::Operator;
pub(crate) use settings::Composition;
use settings::Handling;

const KINDS: [(Kind, &str, &str); 7] = [
    (
        Kind::Establishing,
        "establishing",
        "A wide view of everyone who is there, and of the place.",
    ),
    (
        Kind::Track,
        "track",
        "Travels beside an actor at a set distance.",
    ),
    (
        Kind::PointOfView,
        "point_of_view",
        "Behind an actor, looking where it faces.",
    ),
    (
        Kind::OverShoulder,
        "over_shoulder",
        "Past the request's target at the subject's face.",
    ),
    (
        Kind::CloseShot,
        "close_shot",
        "One actor, large, with headroom and room to look.",
    ),
    (
        Kind::GunFight,
        "gun_fight",
        "Past the subject at a distant target, from one side of the line of fire.",
    ),
    (
        Kind::CloseFight,
        "close_fight",
        "Two fighters, near and side on.",
    ),
];

pub(crate) fn types() -> [CameraType; 7] {
    KINDS.map(|(kind, name, doc)| {
        let (fov_y, composition, handling) = kind.defaults();
        let (mut common, mut boom) = (CommonSettings::default(), BoomSettings::default());
        (common.fov_y, common.auto_focus, common.focus_on_subject) = (fov_y, true, true);
        if kind.stands_still() {
            // These were placed with care, and shouldn't creep in for a wall that is merely near, or lose a face to a pole.
            (boom.fan_angle, boom.occlusion_time) = (0.0, 0.0);
        }
        CameraType::new(name, doc, Operator::new(kind))
            .with_tier(Tier::Designer)
            .with_settings(common)
            .with_settings(composition)
            .with_settings(handling)
            .with_settings(boom)
    })
}

impl Kind {
    pub(crate) fn of(camera_type: &CameraType) -> Option<Self> {
        KINDS
            .iter()
            .find(|(_, name, _)| *name == camera_type.name())
            .map(|(kind, ..)| *kind)
    }

    /// Whether it is meant for actors who hardly move.
    fn stands_still(self) -> bool {
        matches!(
            self,
            Self::Establishing | Self::OverShoulder | Self::CloseShot
        )
    }

    /// The field of view in degrees, and the rest.
    fn defaults(self) -> (f32, Composition, Handling) {
        let (mut shot, mut handling) = (Composition::default(), Handling::default());
        let fov_y;
        match self {
            Self::Establishing => {
                (fov_y, shot.line_angle, shot.height_angle, shot.size) = (50.0, 65.0, 10.0, 0.26);
                (shot.shows_target, shot.company, shot.swing) = (true, 6.0, 120.0);
                (
                    handling.dead_zone,
                    handling.lag,
                    handling.turn_slack,
                    handling.turn_time,
                ) = (4.0, 0.8, 180.0, 1.5);
            }
            Self::Track => {
                (fov_y, shot.line_angle, shot.size, shot.swing) = (50.0, 105.0, 0.48, 85.0);
                (
                    handling.turn_slack,
                    handling.turn_time,
                    handling.max_turn_rate,
                ) = (25.0, 1.0, 60.0);
            }
            Self::PointOfView => {
                (fov_y, shot.line_angle, shot.height_angle, shot.size) = (60.0, 170.0, 12.0, 0.5);
                (shot.looking_room, shot.head_height, handling.turn_slack) = (0.15, 0.1, 3.0);
            }
            Self::OverShoulder => {
                (fov_y, shot.line_angle, shot.height_angle, shot.size) = (32.0, 19.0, 2.0, 0.0);
                (
                    shot.looking_room,
                    shot.shows_target,
                    shot.target_room,
                    shot.swing,
                ) = (0.3, true, 0.55, 30.0);
                handling.turn_slack = 3.0;
            }
            Self::CloseShot => {
                (fov_y, shot.line_angle, shot.height_angle, shot.size) = (28.0, 30.0, 1.0, 2.4);
                (
                    shot.looking_room,
                    shot.head_height,
                    shot.facing_slack,
                    shot.swing,
                ) = (0.28, 0.3, 70.0, 45.0);
                (handling.dead_zone, handling.lag) = (0.05, 0.1);
            }
            Self::GunFight => {
                (fov_y, shot.line_angle, shot.height_angle, shot.size) = (55.0, 158.0, 9.0, 0.55);
                (
                    shot.looking_room,
                    shot.head_height,
                    shot.shows_target,
                    shot.swing,
                ) = (0.3, 0.12, true, 30.0);
                (
                    handling.dead_zone,
                    handling.lag,
                    handling.turn_slack,
                    handling.turn_time,
                ) = (0.03, 0.1, 2.0, 0.35);
            }
            Self::CloseFight => {
                (fov_y, shot.line_angle, shot.size) = (48.0, 90.0, 0.55);
                (
                    shot.looking_room,
                    shot.head_height,
                    shot.shows_target,
                    shot.target_room,
                ) = (0.45, 0.4, true, 0.45);
                (handling.lag, handling.turn_slack, handling.turn_time) = (0.15, 15.0, 0.5);
            }
        }
        (fov_y, shot, handling)
    }
}
