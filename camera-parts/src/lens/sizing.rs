//! Lens parts that keep the target the same size on screen.

use camera_core::parts::{Carry, Draft, Part, PartType, Stage};
use camera_core::{Context, Spring, ops};

/// Metres. A nearer target is sized as if it were this far.
const NEAREST: f32 = 0.01;

camera_core::settings! {
    struct SizeSettings {
        /// It zooms in so that the subject fills this fraction of the screen's height; 0 for no zoom.
        subject_size: f32 = 0.4, Factor, 0.0..=2.0;
        /// The most that it magnifies to do so.
        most_magnification: f32 = 4.0, Factor, 1.0..=50.0;
        /// How far the zoom trails the subject.
        #[condition(Needs("subject_size"))]
        zoom_time: f32 = 0.5, Seconds, 0.0..=10.0;
    }
}

camera_core::settings! {
    struct DollyZoomSettings {
        /// The height of the view at the target; 0 to keep the one that it starts with.
        dolly_height: f32 = 0.0, Metres, 0.0..=1e4;
        /// The narrowest that the vertical field of view becomes.
        dolly_min_fov: f32 = 5.0, Degrees, 1.0..=170.0;
        /// The widest that it becomes.
        dolly_max_fov: f32 = 110.0, Degrees, 1.0..=170.0;
    }
}

/// Zooms in on a subject that is far away.
pub fn zoom_to_size() -> PartType {
    PartType::new::<ZoomToSize>(
        "zoom_to_size",
        "Zooms in, with lag, so that a far subject stays large enough.",
    )
}

/// Holds the target's size as the eye moves, so that only the background changes.
pub fn dolly_zoom() -> PartType {
    let doc = "Holds the target's size exactly as the eye comes and goes, so that only the background changes.";
    PartType::new::<DollyZoom>("dolly_zoom", doc)
}

#[derive(Clone, Default)]
struct ZoomToSize {
    /// The logarithm of the magnification.
    zoom: Option<Spring<f32>>,
}

impl Part for ZoomToSize {
    type Settings = SizeSettings;
    const STAGE: Stage = Stage::Lens;

    fn update(&mut self, settings: &SizeSettings, cx: &mut Context, draft: &mut Draft) {
        let distance = draft.target.distance(draft.shot.pose.position);
        let view_height = 2.0 * draft.shot.lens.half_extents(distance).y;
        let needed = settings.subject_size * view_height / draft.subject_height;
        let wanted = ops::ln(needed.clamp(1.0, settings.most_magnification));
        let zoom = self.zoom.get_or_insert(Spring::new(wanted));
        let magnification = ops::exp(zoom.follow(wanted, settings.zoom_time, cx.dt));
        draft.shot.lens = draft.shot.lens.zoomed(magnification);
    }

    fn carry(&mut self, jump: &Carry) {
        if jump.is_teleport() {
            self.zoom = None;
        }
    }
}

#[derive(Clone, Default)]
struct DollyZoom {
    /// Metres of view at the target in the first frame.
    first_height: Option<f32>,
}

impl Part for DollyZoom {
    type Settings = DollyZoomSettings;
    const STAGE: Stage = Stage::Lens;

    fn update(&mut self, settings: &DollyZoomSettings, _: &mut Context, draft: &mut Draft) {
        let lens = &mut draft.shot.lens;
        // Size on screen goes by depth. A target that is beside or behind the eye has none.
        let depth = (-draft.shot.pose.to_local(draft.target).z).max(NEAREST);
        let first_height = *self
            .first_height
            .get_or_insert(2.0 * lens.half_extents(depth).y);
        let height = if settings.dolly_height > 0.0 {
            settings.dolly_height
        } else {
            first_height
        };
        let fov = 2.0 * ops::atan2(height / 2.0, depth);
        let allowed = fov
            .min(settings.dolly_max_fov.to_radians())
            .max(settings.dolly_min_fov.to_radians());
        *lens = lens.with_fov_y(allowed);
    }

    fn carry(&mut self, _: &Carry) {}
}
