use camera_core::Context;
use camera_core::parts::{Draft, Part, PartType, Stage};

camera_core::settings! {
    struct PixelSettings {
        /// The art's pixels in a metre. The eye moves across the picture by whole ones; 0 for smoothly.
        pixels_per_metre: f32 = 0.0, Factor, 0.0..=1e4;
    }
}

/// Moves the picture by whole pixels.
pub fn pixel_snap() -> PartType {
    let doc = "Moves the picture by whole pixels, so that pixel art doesn't shimmer. List it last.";
    PartType::new::<PixelSnap>("pixel_snap", doc)
}

#[derive(Clone, Default)]
struct PixelSnap;

impl Part for PixelSnap {
    type Settings = PixelSettings;
    const STAGE: Stage = Stage::Lens;

    fn update(&mut self, settings: &PixelSettings, cx: &mut Context, draft: &mut Draft) {
        /// Fewer pixels in a metre than this would be steps of over a kilometre, and count as none.
        const FEWEST: f32 = 1e-3;
        if settings.pixels_per_metre < FEWEST {
            return;
        }
        let pose = &mut draft.shot.pose;
        for axis in [pose.right(), pose.up()] {
            let pixels = (pose.position - cx.origin).dot(axis) * settings.pixels_per_metre;
            pose.position += axis * ((pixels.round() - pixels) / settings.pixels_per_metre);
        }
    }
}
