use camera_core::{Angles, Context, Role, Spring, smoothstep};

use super::settings::FollowSettings;
use crate::zoom::Zoom;

/// Seconds. Slow, so that the player doesn't feel the camera react to each enemy.
const THREAT_TIME: f32 = 0.6;
/// Threats are kept within this share of the screen's half width.
const THREAT_FRAME: f32 = 0.85;

/// How far out the follow camera wants to be: its setting, the player's zoom, and room for threats.
#[derive(Clone, Debug, Default)]
pub(super) struct Distance {
    zoom: Zoom,
    for_threats: Spring<f32>,
}

impl Distance {
    pub(super) fn update(&mut self, cx: &Context, settings: &FollowSettings, angles: Angles) {
        self.zoom.update(cx, settings.min_zoom..=settings.max_zoom);
        let usual = self.at(settings, angles.pitch) - self.for_threats.value;
        self.for_threats
            .seek(pull_back(cx, settings, angles, usual), THREAT_TIME, cx.dt);
    }

    /// Keeps the player's zoom, and forgets how things stood when it last ran.
    pub(super) fn settled(&self) -> Self {
        Self {
            zoom: self.zoom.settled(),
            for_threats: Spring::default(),
        }
    }

    /// Metres, at a pitch in radians.
    pub(super) fn at(&self, settings: &FollowSettings, pitch: f32) -> f32 {
        settings.distance * self.zoom.share() * settings.eye_spline.at(pitch.to_degrees())
            + self.for_threats.value
    }
}

/// The metres beyond `usual` that would bring the threats into frame.
fn pull_back(cx: &Context, settings: &FollowSettings, angles: Angles, usual: f32) -> f32 {
    if settings.threat_pull_back == 0.0 {
        return 0.0;
    }
    let to_view = cx.horizon.rotation(angles).conjugate();
    let half_width = cx.screen_lens.half_extents(1.0).x * THREAT_FRAME;
    let needed = cx
        .frame
        .subjects_in(Role::Target)
        .filter(|threat| threat.id != cx.subject.id)
        .map(|threat| {
            let offset = to_view * (threat.feet - cx.subject.feet);
            let needed = (offset.x.abs() + threat.radius) / half_width + offset.z - usual;
            let near = smoothstep(
                settings.threat_range,
                0.8 * settings.threat_range,
                offset.length(),
            );
            needed.min(settings.threat_pull_back) * near
        });
    needed.fold(0.0, f32::max)
}
