use camera_collision::{Arm, Boom, BoomSettings, Pivot, PivotSettings, reachable};
use camera_core::glam::Vec3;
use camera_core::{Angles, CameraType, Context, Pose, Shot, Warp};

/// A pivot that follows the subject and a boom that keeps out of walls: all that a camera needs once it has chosen its
/// angles and distance.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tripod {
    pivot: Pivot,
    boom: Boom,
    /// Metres of boom in the last frame.
    length: Option<f32>,
}

impl Tripod {
    /// The type with the tripod's settings. `tune` changes the pivot's defaults.
    pub(crate) fn equip(
        camera_type: CameraType,
        tune: impl FnOnce(&mut PivotSettings),
    ) -> CameraType {
        let mut pivot = PivotSettings::default();
        tune(&mut pivot);
        camera_type
            .with_settings(pivot)
            .with_settings(BoomSettings::default())
    }

    pub(crate) fn settled(cx: &Context) -> Self {
        Self {
            pivot: Pivot::settled(cx, &cx.settings.read()),
            ..Self::default()
        }
    }

    /// Follows the subject, and returns the reachable point at `height`, a share of the subject's, for an eye that
    /// would like to be `distance` metres away.
    pub(crate) fn follow(&mut self, cx: &Context, height: f32, distance: f32) -> Vec3 {
        self.pivot.update(cx, &cx.settings.read());
        reachable(
            cx,
            self.pivot.on_subject(cx, height)
                + self
                    .pivot
                    .offset_in_frame(cx, self.length.unwrap_or(distance)),
            Boom::radius(cx, &cx.settings.read()),
        )
    }

    /// The shot from `distance` metres behind `pivot`, or as much of that as is clear.
    pub(crate) fn shoot(
        &mut self,
        cx: &mut Context,
        pivot: Vec3,
        angles: Angles,
        turn_rate: Angles,
        distance: f32,
    ) -> Shot {
        let mut arm = Arm::new(pivot, angles, Vec3::Z * distance);
        (arm.turn_rate, arm.climb_rate) = (turn_rate, self.pivot.climb_rate());
        let reach = self.boom.update(cx, &cx.settings.read(), &arm);
        self.length = Some(distance * self.boom.share());
        Shot::new(Pose::new(reach.eye, cx.horizon.rotation(angles)), cx.lens)
            .with_pivot(pivot)
            .with_obstacle(reach.obstacle)
    }

    pub(crate) fn warp(&mut self, warp: &Warp) {
        self.pivot.warp(warp);
        self.boom.warp(warp);
    }

    pub(crate) fn shift_origin(&mut self, offset: Vec3) {
        self.boom.shift_origin(offset);
    }
}
