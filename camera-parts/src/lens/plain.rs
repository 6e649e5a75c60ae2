//! Lens parts that only apply their settings.

use camera_core::glam::Vec2;
use camera_core::parts::{Carry, Draft, Memory, Part, PartType, Stage};
use camera_core::{Context, GuardPolicy, Handover, ops, smoothstep};

use crate::tools::{PlayerZoom, ZoomSettings};

/// Radians below level. A view that looks down by less is side on, and sees the ground's edge.
const SIDE_ON: f32 = 0.17;

camera_core::settings! {
    struct RollSettings {
        /// Turns the finished picture. Positive leans the camera to the left.
        roll: f32 = 0.0, Degrees, -180.0..=180.0, Heading;
    }
}

camera_core::settings! {
    struct ShiftSettings {
        /// Slides the picture's window right and up without turning the view, in half widths and half heights.
        lens_shift: Vec2 = Vec2::ZERO, Factor, -2.0..=2.0;
    }
}

camera_core::settings! {
    struct OrthographicSettings {
        /// The height of the view.
        size: f32 = 14.0, Metres, 0.5..=1e4, Logarithmic;
    }
}

/// Tilts the horizon.
pub fn roll() -> PartType {
    PartType::new::<Roll>("roll", "Tilts the horizon.")
}

/// Shifts the lens, as an architectural one does.
pub fn lens_shift() -> PartType {
    let doc = "Shifts the lens, so that verticals stay upright and the vanishing point leaves the screen's centre.";
    PartType::new::<Shift>("lens_shift", doc)
}

/// Takes away perspective.
pub fn orthographic() -> PartType {
    let doc = "Takes away perspective, and opts out of the guard. The player's zoom input scales the size.";
    PartType::new::<Orthographic>("orthographic", doc)
}

#[derive(Clone, Default)]
struct Roll;

impl Part for Roll {
    type Settings = RollSettings;
    const STAGE: Stage = Stage::Lens;

    fn update(&mut self, settings: &RollSettings, _: &mut Context, draft: &mut Draft) {
        draft.roll += settings.roll.to_radians();
    }
}

#[derive(Clone, Default)]
struct Shift;

impl Part for Shift {
    type Settings = ShiftSettings;
    const STAGE: Stage = Stage::Lens;

    fn update(&mut self, settings: &ShiftSettings, _: &mut Context, draft: &mut Draft) {
        draft.shot.lens.shift += settings.lens_shift;
    }
}

#[derive(Clone, Default)]
struct Orthographic {
    zoom: PlayerZoom,
}

impl Part for Orthographic {
    type Settings = (OrthographicSettings, ZoomSettings);
    const STAGE: Stage = Stage::Lens;

    fn start(&mut self, _: &Self::Settings, _: &Context, _: &mut Draft, _: Option<&Handover>) {
        self.zoom.settle();
    }

    fn update(&mut self, (settings, zoom): &Self::Settings, cx: &mut Context, draft: &mut Draft) {
        let scale = self.zoom.update(cx, zoom.min_zoom..=zoom.max_zoom);
        draft.shot.lens = draft.shot.lens.with_height(settings.size * scale);
        back_off(cx, draft, scale);
        // Its near plane is as large as the whole view, so the guard could seldom find room for it.
        draft.shot.guard = GuardPolicy::Unguarded;
    }

    fn carry(&mut self, _: &Carry) {}

    fn save(&self, memory: &mut Memory) {
        self.zoom.save(memory);
    }

    fn restore(&mut self, memory: &Memory) {
        self.zoom.restore(memory);
    }
}

/// Moves an orthographic eye back along its line, which changes nothing in the picture but what is
/// cut away. The distance grows with the player's zoom, and is never so short that the bottom of
/// the near plane is under the target: that is half the view's height over the tangent of the tilt.
fn back_off(cx: &Context, draft: &mut Draft, zoom_scale: f32) {
    let forward = draft.shot.pose.forward();
    let depth = (draft.target - draft.shot.pose.position).dot(forward);
    let tilt = -cx.horizon.angles_toward(forward).pitch;
    let half_height = draft.shot.lens.half_extents(0.0).y;
    let over_ground = half_height / ops::tan(tilt.max(SIDE_ON)) * smoothstep(0.0, SIDE_ON, tilt);

    let wanted = (depth * zoom_scale).max(over_ground + draft.shot.lens.near);
    if wanted > depth {
        draft.shot.pose.position -= forward * (wanted - depth);
        draft.shot.lens.far += wanted - depth;
    }
}
