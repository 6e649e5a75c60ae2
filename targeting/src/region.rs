use camera_core::glam::{Vec2, Vec3};
use camera_core::{RenderCamera, ops};

use crate::Situation;

/// Metres behind the character that still count as beside it.
const BESIDE_DISTANCE: f32 = 0.4;
/// Metres from the character beyond which the view doesn't show which way the player is facing.
const DISTANT_VIEW: f32 = 12.0;

/// The shape of the volume that is attached to the view. Each reaches as far as the setting `range`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Region {
    /// Whatever is on screen.
    #[default]
    Frustum,
    /// Within this many radians of the view's centre line.
    Cone(f32),
    /// A box of this width and height, in metres.
    Box(Vec2),
}

impl Region {
    /// Whether a point is in the volume of this shape and range, grown by `margin` metres.
    pub(crate) fn contains(
        self,
        situation: &Situation,
        range: f32,
        point: Vec3,
        margin: f32,
    ) -> bool {
        // Someone between the eye and the character is on screen, but is not what the player is facing.
        self.shape_contains(&situation.view, point, margin)
            && distance_behind_character(situation, point) < BESIDE_DISTANCE + margin
            && point.distance(situation.character) <= range + margin
    }

    fn shape_contains(self, view: &RenderCamera, point: Vec3, margin: f32) -> bool {
        let local = view.pose.to_local(point);
        let depth = -local.z;
        let across = local.truncate();
        let is_within = |half_size: Vec2| (across.abs() - margin).cmple(half_size).all();
        let is_within_sides = match self {
            Self::Frustum => is_within(view.lens.half_extents(depth)),
            Self::Cone(half_angle) => ops::atan2(across.length() - margin, depth) <= half_angle,
            Self::Box(size) => is_within(size / 2.0),
        };
        is_within_sides && depth > 0.0
    }
}

/// Metres that a point is behind the character, along the view direction. A distant or orthographic view has no facing
/// to speak of, so there it is 0.
fn distance_behind_character(situation: &Situation, point: Vec3) -> f32 {
    let view = &situation.view;
    let is_near = view.pose.position.distance(situation.character) < DISTANT_VIEW;
    if is_near && view.lens.fov_y() > 0.0 {
        view.pose.forward().dot(situation.character - point)
    } else {
        0.0
    }
}
