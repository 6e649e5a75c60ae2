//! Keeps the near plane from straddling the water's surface.
//!
//! Near the surface the near plane comes in, so that it still fits between the eye and the water.
//! That leaves a band a few centimetres thick, which the eye steps over. The step and the smaller
//! near plane both lie inside the sphere that the guard has cleared, so neither can meet a wall.

use camera_core::RenderCamera;
use camera_core::glam::Vec3;

/// The least fraction of its distance that the near plane is brought in to.
const LEAST_NEAR_FRACTION: f32 = 0.1;
/// The near plane's radius is at most this fraction of the eye's gap to the surface.
const FIT: f32 = 0.9;

/// Puts all of the near plane on one side of the surface, and returns whether that is under it.
pub(super) fn keep_to_one_side(view: &mut RenderCamera, surface: Vec3, up: Vec3) -> bool {
    let height = (view.pose.position - surface).dot(up);
    let full_gap = view.lens.near_radius() / FIT;
    // An orthographic near plane is as large as the view, at any distance.
    let is_perspective = view.lens.half_extents(0.0).y == 0.0;
    if is_perspective && height.abs() < full_gap {
        let fraction = (height.abs() / full_gap).max(LEAST_NEAR_FRACTION);
        view.lens.near *= fraction;
        view.lens.interocular *= fraction;
        view.pose.position += up * ((fraction * full_gap).copysign(height) - height);
    }
    height.is_sign_negative()
}
