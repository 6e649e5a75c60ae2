use camera_core::glam::{Quat, Vec2, Vec3};
use camera_core::parts::{Carry, Draft, Part, PartType, Stage};
use camera_core::{Context, Polygon, Pose, RenderCamera};

use crate::tools::{ConfineSettings, Fence, FenceInput, Outline, drawn_lens};

/// The sine of the shallowest angle at which a corner's ray is taken to meet the polygon's plane. One
/// that is shallower, or misses, ends where such a ray would.
const SHALLOWEST: f32 = 0.2;
/// Metres. A box and a picture count as at least this large, so that each has an area.
const LEAST_SIZE: f32 = 0.01;

/// Keeps the picture's edges inside a polygon.
pub fn confine_picture() -> PartType {
    let doc = "Moves the eye along a polygon's plane to keep the picture's edges inside the polygon, or with none inside the box. A room that is smaller than the picture is centred. List it after parts that change the lens.";
    PartType::new::<ConfinePicture>("confine_picture", doc)
}

#[derive(Clone, Default)]
struct ConfinePicture {
    fence: Fence,
}

impl Part for ConfinePicture {
    type Settings = ConfineSettings;
    const STAGE: Stage = Stage::Lens;

    fn update(&mut self, settings: &ConfineSettings, cx: &mut Context, draft: &mut Draft) {
        let rotation = draft.shot.pose.rotation * Quat::from_rotation_z(draft.roll);
        let pose = Pose::new(draft.shot.pose.position - cx.origin, rotation);
        let target = draft.target - cx.origin;
        let section = settings
            .bounds()
            .map(|bounds| section_of(bounds, target, pose.forward()));
        let of_box = section.as_ref().and_then(|corners| Polygon::new(corners));
        let Some(polygon) = settings.polygon().or(of_box) else {
            self.fence = Fence::default();
            return;
        };

        let outline = Outline::new(polygon, pose.right());
        let view = RenderCamera::new(pose, drawn_lens(cx, draft));
        let [low, high] = footprint(&view, polygon, &outline);
        let input = FenceInput {
            target: outline.place_of(on_plane(polygon, target, pose.forward())),
            wanted: low.midpoint(high),
            half_size: (high - low).max(Vec2::splat(LEAST_SIZE)) / 2.0,
            shows_target: true,
            time: settings.confine_time,
            dt: cx.dt,
        };
        let shift = self.fence.update(&outline, &input);
        draft.shot.pose.position += shift;
        draft.confined_by += shift;
    }

    fn carry(&mut self, jump: &Carry) {
        if jump.is_teleport() {
            self.fence = Fence::default();
        }
    }
}

/// The lowest and highest corners of the rectangle around what the view shows of the polygon's plane.
fn footprint(view: &RenderCamera, polygon: Polygon, outline: &Outline) -> [Vec2; 2] {
    let mut low = Vec2::INFINITY;
    let mut high = Vec2::NEG_INFINITY;
    for corner in [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]] {
        let ray = view.screen_to_ray(corner);
        let place = outline.place_of(on_plane(polygon, ray.origin, ray.direction));
        low = low.min(place);
        high = high.max(place);
    }
    [low, high]
}

/// Where the line through `point` along the unit vector `direction` meets the polygon's plane.
fn on_plane(polygon: Polygon, point: Vec3, direction: Vec3) -> Vec3 {
    let slope = direction.dot(polygon.normal);
    let steep_enough = slope.abs().max(SHALLOWEST).copysign(slope);
    point - direction * (polygon.height_of(point) / steep_enough)
}

/// The slice of a box through the target, across whichever of its axes is nearest to `forward`.
fn section_of([low, high]: [Vec3; 2], target: Vec3, forward: Vec3) -> [Vec3; 4] {
    let across = forward.abs().max_position();
    let mut start = low;
    start[across] = target[across].clamp(low[across], high[across]);
    let size = (high - low).max(Vec3::splat(LEAST_SIZE));
    let [first, second] = [1, 2].map(|step| Vec3::AXES[(across + step) % 3] * size);
    [start, start + first, start + first + second, start + second]
}
