use camera_core::{Clip, Context, Pose, Shot};

/// Metres, or radians. A loop whose ends are further apart than this cuts from one to the other.
const SEAMLESS: f32 = 0.01;

camera_core::settings! {
    /// How a clip is played.
    pub struct ClipSettings {
        /// How fast the clip plays, unless the game gives its phase.
        clip_speed: f32 = 1.0, Factor, 0.0..=100.0;
        /// Starts again at the end.
        clip_looped: bool = false;
    }
}

/// A clip as it plays. It has its own copy, so unloading the clip doesn't disturb it.
#[derive(Clone, Debug)]
pub struct Playback {
    clip: Clip,
    /// Seconds, counted on through loops.
    elapsed: f64,
    /// Seconds into the clip in the last frame.
    last_time: Option<f32>,
}

impl Playback {
    /// At the clip's start.
    pub fn new(clip: &Clip) -> Self {
        Self {
            clip: clip.clone(),
            elapsed: 0.0,
            last_time: None,
        }
    }

    /// What it plays.
    pub fn clip(&self) -> &Clip {
        &self.clip
    }

    /// Moves on by a frame, and returns the shot as played at `anchor`.
    pub fn advance(&mut self, cx: &Context, settings: &ClipSettings, anchor: &Pose) -> Shot {
        let duration = self.clip.duration();
        self.elapsed = match cx.phase {
            Some(phase) => f64::from(phase * duration),
            None => self.elapsed + f64::from(cx.dt * settings.clip_speed),
        };
        let loops = settings.clip_looped && duration > 0.0 && cx.phase.is_none();
        let time = if loops {
            (self.elapsed % f64::from(duration)) as f32
        } else {
            (self.elapsed as f32).min(duration)
        };
        let sample = self.clip.sample(time, cx.lens);

        let mut shot = Shot::new(at_anchor(anchor, &sample.pose), sample.lens);
        if sample.lens.fov_y() == 0.0 {
            // An orthographic view is meant to cut through whatever is in front of it.
            shot = shot.unguarded();
        }
        shot.finished = !loops && time >= duration;
        if let Some(before) = self.last_time.replace(time) {
            let wrapped = loops && time < before;
            shot.cut = self.clip.jumps(before, time) || (wrapped && !self.is_seamless(cx));
        }
        shot
    }

    fn is_seamless(&self, cx: &Context) -> bool {
        let start = self.clip.sample(0.0, cx.lens).pose;
        let end = self.clip.sample(self.clip.duration(), cx.lens).pose;
        start.position.distance(end.position) < SEAMLESS
            && start.rotation.angle_between(end.rotation) < SEAMLESS
    }
}

/// A pose that is relative to `anchor`, in the world.
pub fn at_anchor(anchor: &Pose, local: &Pose) -> Pose {
    let rotation = (anchor.rotation * local.rotation).normalize();
    Pose::new(anchor.to_world(local.position), rotation)
}
