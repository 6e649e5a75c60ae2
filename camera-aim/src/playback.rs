use camera_core::{Clip, Context, Pose, Shot};

camera_core::settings! {
    pub(crate) struct PlaybackSettings {
        /// How fast the clip plays, unless the game gives its phase.
        speed: f32 = 1.0, Factor, 0.0..=100.0;
        /// Starts again at the end.
        looped: bool = false;
    }
}

/// A clip as it plays. It has its own copy, so unloading the clip doesn't disturb it.
#[derive(Clone, Debug)]
pub(crate) struct Playback {
    clip: Clip,
    /// Seconds, counted on through loops.
    time: f64,
    /// Seconds into the clip in the last frame.
    last: Option<f32>,
}

impl Playback {
    pub(crate) fn new(clip: &Clip) -> Self {
        Self {
            clip: clip.clone(),
            time: 0.0,
            last: None,
        }
    }

    pub(crate) fn clip(&self) -> &Clip {
        &self.clip
    }

    /// Moves on by a frame, and returns the shot as played at `anchor`.
    pub(crate) fn advance(&mut self, cx: &Context, anchor: &Pose) -> Shot {
        /// Metres, or radians. A loop whose ends are further apart than this cuts from one to the other.
        const SEAMLESS: f32 = 0.01;
        let (settings, duration): (PlaybackSettings, _) =
            (cx.settings.read(), self.clip.duration());
        self.time = cx
            .phase
            .map_or(self.time + f64::from(cx.dt * settings.speed), |phase| {
                f64::from(phase * duration)
            });
        let loops = settings.looped && duration > 0.0 && cx.phase.is_none();
        let time = if loops {
            (self.time % f64::from(duration)) as f32
        } else {
            (self.time as f32).min(duration)
        };
        let sample = self.clip.sample(time, cx.lens);

        let mut shot = Shot::new(at_anchor(anchor, &sample.pose), sample.lens);
        if sample.lens.fov_y() == 0.0 {
            // An orthographic view is meant to cut through whatever is in front of it.
            shot = shot.unguarded();
        }
        shot.finished = !loops && time >= duration;
        shot.cut = self.last.replace(time).is_some_and(|before| {
            let seamless = || {
                let [start, end] = [0.0, duration].map(|time| self.clip.sample(time, cx.lens).pose);
                start.position.distance(end.position) < SEAMLESS
                    && start.rotation.angle_between(end.rotation) < SEAMLESS
            };
            self.clip.jumps(before, time) || (loops && time < before && !seamless())
        });
        shot
    }
}

pub(crate) fn at_anchor(anchor: &Pose, local: &Pose) -> Pose {
    Pose::new(
        anchor.to_world(local.position),
        (anchor.rotation * local.rotation).normalize(),
    )
}
