//! The seven shots. They differ in their constraints and their analysers, and one operator films them all.

// Each module uses only those in the groups above its own.
mod kind;
mod settings;

mod aiming;
mod analysis;
mod crane;
mod defaults;
mod orbit;
mod reframer;
mod tracking;
mod turn_limit;

mod outlook;

mod planner;

mod scout;

mod operator;

use camera_collision::BoomSettings;
use camera_core::parts::Ability;
use camera_core::{CameraType, CommonSettings, Tier};

use defaults::Defaults;
pub(crate) use kind::Kind;
use operator::Operator;
use settings::AimSettings;
pub(crate) use settings::Composition;

pub(crate) fn types() -> [CameraType; 7] {
    Kind::ALL.map(camera_type)
}

fn camera_type(kind: Kind) -> CameraType {
    let defaults = Defaults::of(kind);

    let mut common = CommonSettings::default();
    common.fov_y = defaults.fov_y;
    common.auto_focus = true;
    common.focus_on_subject = true;

    let mut boom = BoomSettings::default();
    if kind.stands_still() {
        // These were placed with care, and shouldn't creep in for a wall that is merely near, or lose a face to a pole.
        boom.fan_angle = 0.0;
        boom.occlusion_time = 0.0;
    }
    if kind.is_fight() {
        // The planner counts on the eye being as far out as there is room.
        boom.return_time = 0.3;
        // Any nearer, and the player would hide the enemy.
        boom.comfort_distance = 1.1;
    }

    let mut shot = CameraType::new(kind.name(), kind.doc(), Operator::new(kind))
        .with_tier(Tier::Designer)
        .with_settings(common)
        .with_settings(defaults.composition)
        .with_settings(defaults.handling)
        .with_settings(boom)
        .with_attachment(kind);
    if kind.films_two() {
        shot = shot.with_ability(Ability::FilmsTwo);
    }
    if kind.can_be_aimed() {
        shot = shot
            .with_settings(AimSettings::default())
            .with_ability(Ability::Steered);
    }
    shot
}
