//! What the bodies that are made from other cameras share.

use camera_core::{Context, Handover, Lens, Pose, Shot};

/// The view to hold while none of the cameras is in the rig.
pub(super) fn with_no_inputs(cx: &Context, from: Option<&Handover>) -> Pose {
    match cx.inputs.first() {
        Some(first) => first.pose,
        None => cx.view_to_start_from(from),
    }
}

/// An input's lens, magnified by as much as this camera's own settings magnify the default one. So
/// `zoom` and `fov_y` act on it, and overrides of them work as on any camera.
pub(super) fn lens_for(cx: &Context, input: &Shot) -> Lens {
    /// A magnification that is this near to 1 is only rounding.
    const ROUNDING: f32 = 1e-6;
    let magnification = Lens::default().half_extents(1.0).y / cx.lens.half_extents(1.0).y;
    if (magnification - 1.0).abs() < ROUNDING {
        return input.lens;
    }
    input.lens.zoomed(magnification)
}
