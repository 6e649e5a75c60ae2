use camera_core::glam::Vec3;
use camera_core::{CameraType, Context, GameCamera, Handover, Pose, Shot, Tier};

use crate::playback::{Playback, PlaybackSettings};

pub(crate) fn animated() -> CameraType {
    let doc = "Plays an authored clip, where it was authored or relative to the request's anchor.";
    CameraType::new("animated", doc, Animated::default())
        .with_tier(Tier::Designer)
        .with_settings(PlaybackSettings::default())
}

#[derive(Clone, Debug, Default)]
struct Animated {
    playback: Option<Playback>,
    /// The view to keep if there is no clip.
    held: Pose,
}

impl GameCamera for Animated {
    fn activate(&mut self, cx: &Context, from: Option<&Handover>) {
        *self = Self {
            playback: cx.clips.first().map(Playback::new),
            held: cx.view_to_start_from(from),
        };
    }

    fn update(&mut self, cx: &mut Context) -> Shot {
        let Some(playback) = &mut self.playback else {
            let mut shot = Shot::new(self.held, cx.lens);
            shot.finished = true;
            return shot;
        };
        let authored = playback.clip().anchor();
        playback.advance(
            cx,
            &cx.anchor
                .unwrap_or(Pose::new(authored.position + cx.origin, authored.rotation)),
        )
    }

    fn shift_origin(&mut self, offset: Vec3) {
        self.held.position += offset;
    }
}
