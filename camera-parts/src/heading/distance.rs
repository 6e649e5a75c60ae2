//! Parts that change how far off the body keeps.

use camera_core::parts::{Carry, Draft, Memory, Part, PartType, Stage};
use camera_core::{Context, Handover, Role, Spring, smoothstep};

use crate::tools::{PlayerZoom, ZoomSettings};

/// Seconds. Slow, so that the player doesn't feel the camera react to each enemy.
const THREAT_TIME: f32 = 0.6;
/// Threats are kept within this fraction of the screen's half width.
const THREAT_FRAME: f32 = 0.85;
/// A threat counts in full within this fraction of `threat_range`.
const THREAT_FULL_WITHIN: f32 = 0.8;

camera_core::settings! {
    struct ThreatSettings {
        /// It pulls back up to this far to keep threats in frame. It never turns for them.
        threat_pull_back: f32 = 3.0, Metres, 0.0..=50.0;
        /// Subjects in the target role count as threats when they are this near.
        #[condition(Needs("threat_pull_back"))]
        threat_range: f32 = 10.0, Metres, 0.1..=200.0;
    }
}

/// Lets the player's zoom input scale the distance.
pub fn player_zoom() -> PartType {
    let doc = "Lets the player's zoom input scale the distance. The choice lasts from one use of the camera to the next.";
    PartType::new::<Zoom>("player_zoom", doc)
}

/// Pulls back to keep nearby threats in frame.
pub fn threats() -> PartType {
    PartType::new::<Threats>("threats", "Pulls back to keep nearby threats in frame.")
}

#[derive(Clone, Default)]
struct Zoom {
    zoom: PlayerZoom,
}

impl Part for Zoom {
    type Settings = ZoomSettings;
    const STAGE: Stage = Stage::Heading;

    fn start(&mut self, _: &ZoomSettings, _: &Context, _: &mut Draft, _: Option<&Handover>) {
        self.zoom.settle();
    }

    fn update(&mut self, settings: &ZoomSettings, cx: &mut Context, draft: &mut Draft) {
        draft.distance_scale *= self.zoom.update(cx, settings.min_zoom..=settings.max_zoom);
    }

    fn carry(&mut self, _: &Carry) {}

    fn save(&self, memory: &mut Memory) {
        self.zoom.save(memory);
    }

    fn restore(&mut self, memory: &Memory) {
        self.zoom.restore(memory);
    }
}

#[derive(Clone, Default)]
struct Threats {
    /// Metres.
    pulled_back: Spring<f32>,
}

impl Part for Threats {
    type Settings = ThreatSettings;
    const STAGE: Stage = Stage::Heading;

    fn update(&mut self, settings: &ThreatSettings, cx: &mut Context, draft: &mut Draft) {
        let usual = draft.last.arm_length - self.pulled_back.value;
        let wanted = pull_back(settings, cx, draft, usual);
        draft.extra_distance += self.pulled_back.seek(wanted, THREAT_TIME, cx.dt);
    }

    fn carry(&mut self, _: &Carry) {}
}

/// The metres beyond `usual` that would bring the threats into frame.
fn pull_back(settings: &ThreatSettings, cx: &Context, draft: &Draft, usual: f32) -> f32 {
    if settings.threat_pull_back == 0.0 {
        return 0.0;
    }
    let to_view = cx.horizon.rotation(draft.angles).conjugate();
    let half_width = cx.screen_lens.half_extents(1.0).x * THREAT_FRAME;
    let range = settings.threat_range;
    let mut furthest: f32 = 0.0;
    for threat in cx
        .frame
        .subjects_in(Role::Target)
        .filter(|threat| threat.id != cx.subject.id)
    {
        let offset = to_view * (threat.feet - cx.subject.feet);
        let needed = (offset.x.abs() + threat.radius) / half_width + offset.z - usual;
        let nearness = smoothstep(range, THREAT_FULL_WITHIN * range, offset.length());
        furthest = furthest.max(needed.min(settings.threat_pull_back) * nearness);
    }
    furthest
}
