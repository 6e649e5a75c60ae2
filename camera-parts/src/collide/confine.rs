use camera_collision::clearance;
use camera_core::glam::{Vec2, Vec3};
use camera_core::parts::{Ability, Carry, Draft, Part, PartType, Stage};
use camera_core::{Context, Polygon};

use crate::tools::{ConfineSettings, Fence, FenceInput, Outline};

camera_core::settings! {
    struct PrismSettings {
        /// How far the eye may be from the polygon's plane, to either side; 0 for any distance.
        #[condition(Needs("confine_polygon"))]
        confine_depth: f32 = 0.0, Metres, 0.0..=1e5;
    }
}

/// Keeps the eye in a volume.
pub fn confine() -> PartType {
    let doc = "Keeps the eye in a box, in the prism over any polygon, and in the volumes of confining zones. It never turns the view, but a `composer` after it does. List it before `boom`.";
    PartType::new::<Confine>("confine", doc).with_ability(Ability::Confined)
}

#[derive(Clone, Default)]
struct Confine {
    fence: Fence,
}

impl Confine {
    /// The move that takes `eye`, which is in the level's coordinates, over the polygon.
    fn over_polygon(
        &mut self,
        polygon: Polygon,
        time: f32,
        cx: &Context,
        eye: Vec3,
        target: Vec3,
    ) -> Vec3 {
        // Any axis will do that doesn't turn with the view. Along an edge it suits most rooms.
        let outline = Outline::new(polygon, polygon.corners[1] - polygon.corners[0]);
        let input = FenceInput {
            target: outline.place_of(target),
            wanted: outline.place_of(eye),
            half_size: Vec2::splat(clearance(&cx.lens)),
            shows_target: false,
            time,
            dt: cx.dt,
        };
        self.fence.update(&outline, &input)
    }
}

impl Part for Confine {
    type Settings = (ConfineSettings, PrismSettings);
    const STAGE: Stage = Stage::Collide;

    fn update(&mut self, (settings, prism): &Self::Settings, cx: &mut Context, draft: &mut Draft) {
        let wanted = draft.shot.pose.position - cx.origin;
        let mut eye = wanted;
        if let Some(polygon) = settings.polygon() {
            eye += self.over_polygon(
                polygon,
                settings.confine_time,
                cx,
                eye,
                draft.target - cx.origin,
            );
            if prism.confine_depth > 0.0 {
                let height = polygon.height_of(eye);
                eye += polygon.normal
                    * (height.clamp(-prism.confine_depth, prism.confine_depth) - height);
            }
        }
        if let Some([low, high]) = settings.bounds() {
            eye = eye.clamp(low, high);
        }
        if eye != wanted {
            move_eye(cx, draft, eye - wanted);
        }
    }

    fn carry(&mut self, jump: &Carry) {
        if jump.is_teleport() {
            self.fence = Fence::default();
        }
    }
}

/// Takes the arm along, so that a boom slides from the target to the new place.
fn move_eye(cx: &Context, draft: &mut Draft, shift: Vec3) {
    match draft.arm {
        Some(mut arm) => {
            arm.offset += cx.horizon.rotation(draft.view_angles()).conjugate() * shift;
            draft.put_on_arm(&cx.horizon, arm);
        }
        None => draft.shot.pose.position += shift,
    }
    draft.confined_by += shift;
    draft.is_composed = false;
}
