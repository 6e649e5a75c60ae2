//! The region that the `confine` parts share.

use camera_core::glam::Vec3;
use camera_core::{Polygon, Spline};

camera_core::settings! {
    pub(crate) struct ConfineSettings {
        /// The corners of a flat polygon, in order. It may be concave, and lie any way. One with no area is ignored.
        #[condition(IsPolygon)]
        confine_polygon: Option<Spline> = None;
        /// With `confine_max`, the corners of a box.
        #[condition(Needs("confine_max"))]
        confine_min: Option<Vec3> = None;
        /// The opposite corner.
        #[condition(Needs("confine_min"))]
        confine_max: Option<Vec3> = None;
        /// How long it takes to move when the nearest place inside jumps, as at a corner or in a doorway.
        confine_time: f32 = 0.3, Seconds, 0.01..=10.0;
    }
}

impl ConfineSettings {
    pub(crate) fn polygon(&self) -> Option<Polygon<'_>> {
        Polygon::new(self.confine_polygon.as_ref()?.points())
    }

    /// The box's lowest and highest corners.
    pub(crate) fn bounds(&self) -> Option<[Vec3; 2]> {
        let (a, b) = self.confine_min.zip(self.confine_max)?;
        Some([a.min(b), a.max(b)])
    }
}
