//! A game's own parts and types.

use camera_kit::glam::{Vec2, Vec3};
use camera_kit::parts::{Ability, Draft, Names, Part, PartType, Stage};
use camera_kit::*;

choices! {
    enum Side {
        Near = "near",
        // Longer than the text that a `Name` keeps.
        Far = "on_the_far_side_of_the_subject",
    }
}

settings! {
    struct PerchSettings {
        /// Right and up from the target.
        perch_offset: Vec2 = Vec2::ZERO, Metres, -10.0..=10.0;
        /// Which side of the target the eye is on.
        perch_side: Side = Side::Near;
    }
}

#[derive(Clone, Default)]
struct Perch;

impl Part for Perch {
    type Settings = PerchSettings;
    const STAGE: Stage = Stage::Body;

    fn update(&mut self, settings: &PerchSettings, _: &mut Context, draft: &mut Draft) {
        let back = match settings.perch_side {
            Side::Near => 4.0,
            Side::Far => -4.0,
        };
        draft.shot.pose.position = draft.target + settings.perch_offset.extend(back);
    }
}

settings! {
    struct HoverSettings {
        /// Where the eye is.
        position: Option<Vec3> = None;
        /// Its yaw, pitch and roll.
        angles: Vec3 = Vec3::ZERO, Degrees, -360.0..=360.0;
    }
}

#[derive(Clone, Default)]
struct Hover;

impl Part for Hover {
    type Settings = HoverSettings;
    const STAGE: Stage = Stage::Body;

    fn update(&mut self, settings: &HoverSettings, _: &mut Context, draft: &mut Draft) {
        draft.shot.pose.position = settings.position.unwrap_or(Vec3::Y);
    }
}

settings! {
    struct GlanceSettings {
        /// The subject's points to move toward.
        glance_at: Names = Names::default();
    }
}

/// Moves the target toward named points and points of interest, so that the view depends on both.
#[derive(Clone, Default)]
struct Glance;

impl Part for Glance {
    type Settings = GlanceSettings;
    const STAGE: Stage = Stage::Target;

    fn update(&mut self, settings: &GlanceSettings, cx: &mut Context, draft: &mut Draft) {
        for point in cx.frame.points {
            if settings.glance_at.ids().any(|name| name == point.name) {
                draft.target = point.position;
            }
        }
        for point in cx.interests.iter().chain(cx.frame.interests) {
            draft.target = draft.target.lerp(point.position, 0.1 * point.weight);
        }
    }
}

settings! {
    struct LeanSettings {
        /// The roll of one step.
        lean: f32 = 0.0, Degrees, -45.0..=45.0;
        /// How many steps.
        lean_steps: i32 = 1, Factor, 1.0..=4.0;
    }
}

#[derive(Clone, Default)]
struct Lean;

impl Part for Lean {
    type Settings = LeanSettings;
    const STAGE: Stage = Stage::Lens;

    fn update(&mut self, settings: &LeanSettings, _: &mut Context, draft: &mut Draft) {
        draft.roll += (settings.lean * settings.lean_steps as f32).to_radians();
    }
}

settings! {
    struct RobotSettings {
        /// How many limbs it has.
        parts: f32 = 1.0, Factor, 0.0..=9.0;
        /// Whether it has a driver.
        driven: bool = false;
        /// What it stands for.
        values: Vec3 = Vec3::ZERO, Factor, 0.0..=9.0;
    }
}

#[derive(Clone)]
struct Robot;

impl GameCamera for Robot {
    fn update(&mut self, _: &mut Context) -> Shot {
        Shot::default()
    }
}

fn lean() -> PartType {
    PartType::new::<Lean>("Lean", "Tilts the picture.")
}

/// A type whose settings have the names of a camera's other keys.
fn robot() -> CameraType {
    CameraType::new("Robot", "Stays put.", Robot).with_settings(RobotSettings::default())
}

/// A type that has been changed before it is registered.
pub fn leaning_robot() -> CameraType {
    let upright = CameraType::new("Leaning", "Stays put, and leans.", Robot);
    upright.changed([lean()], &[]).unwrap()
}

/// The stock registry with the game's parts and types. `Watcher` calls its `lean` `tip`.
pub fn registry() -> Registry {
    let perch = PartType::new::<Perch>("Perch", "Sits beside the target.");
    let hover = PartType::new::<Hover>("Hover", "Stays at a place.");
    let glance = PartType::new::<Glance>("Glance", "Moves the target.");
    let watcher = CameraType::from_parts("Watcher", "Watches.", [perch.clone(), lean()])
        .and_then(|watcher| watcher.redeclare("lean", |lean| lean.renamed("tip")))
        .unwrap();
    let projector = CameraType::new("Projector", "Plays a clip.", Robot);
    let projector = projector.with_ability(Ability::PlaysClip);

    let mut registry = stock_registry();
    for part in [perch, hover, glance, lean()] {
        registry.register_part(part).unwrap();
    }
    for camera_type in [watcher, robot(), leaning_robot(), projector] {
        registry.register(camera_type).unwrap();
    }
    registry
}
