use camera_core::glam::{Quat, Vec3};
use camera_core::{Clip, Lens, Pose, Settings};

/// Beyond these, players take a shake for a glitch.
const COMFORTABLE: Intensity = Intensity {
    degrees: 5.0,
    metres: 0.3,
    hertz: 20.0,
};

camera_core::settings! {
    pub(crate) struct ShakeSettings {
        /// The furthest that it turns, at full trauma: pitch, yaw and roll.
        #[axes("pitch", "yaw", "roll")]
        rotation: Vec3 = Vec3::new(1.6, 1.3, 1.0), Degrees, 0.0..=45.0;
        /// The furthest that it moves, at full trauma: right, up and back.
        #[axes("right", "up", "back")]
        translation: Vec3 = Vec3::new(0.03, 0.03, 0.01), Metres, 0.0..=2.0;
        /// How fast it shakes. Much above 15 reads as a glitch.
        frequency: f32 = 11.0, Hertz, 0.01..=60.0;
        /// How long full trauma takes to die away.
        duration: f32 = 0.7, Seconds, 0.01..=600.0;
        /// As an impulse, it fades to nothing at this distance from where it happened.
        range: f32 = 30.0, Metres, 0.1..=1e5;
        /// As an impulse, it travels this fast.
        speed: f32 = 340.0, MetresPerSecond, 0.1..=1e5;
    }
}

/// A shake in a rig: noise, or else a clip.
#[derive(Clone, Debug)]
pub(crate) struct Shake {
    pub settings: Settings,
    pub clip: Option<Clip>,
}

impl Default for Shake {
    fn default() -> Self {
        Self {
            settings: Settings::new(ShakeSettings::default()),
            clip: None,
        }
    }
}

impl Shake {
    /// Each continues a sentence that starts with the shake's name.
    pub(crate) fn warnings(&self) -> Vec<String> {
        let intensity = match &self.clip {
            Some(clip) => Intensity::of_clip(clip),
            None => Intensity::of_noise(&self.settings.read()),
        };
        let mut warnings = Vec::new();
        let mut check = |does: &str, measured: f32, limit: f32, unit: &str| {
            if measured > limit {
                warnings.push(format!(
                    "{does} {measured:.2} {unit}; above {limit}, players may take it for a glitch"
                ));
            }
        };
        check(
            "turns by",
            intensity.degrees,
            COMFORTABLE.degrees,
            "degrees",
        );
        check("moves by", intensity.metres, COMFORTABLE.metres, "m");
        check("runs at", intensity.hertz, COMFORTABLE.hertz, "Hz");
        warnings
    }
}

/// How far a clip is from its first frame, in that frame's own space.
pub(crate) fn offset_from_start(clip: &Clip, time: f32) -> Pose {
    let start = clip.sample(0.0, Lens::default()).pose;
    let now = clip.sample(time, Lens::default()).pose;
    Pose::new(
        start.to_local(now.position),
        start.rotation.conjugate() * now.rotation,
    )
}

/// A rotation as its axis times its angle in radians, going the short way round.
pub(crate) fn shortest_turn(rotation: Quat) -> Vec3 {
    (rotation * rotation.w.signum()).to_scaled_axis()
}

/// How violent a shake is.
struct Intensity {
    /// Its furthest turn.
    degrees: f32,
    /// Its furthest move.
    metres: f32,
    /// The frequency of its busiest axis.
    hertz: f32,
}

impl Intensity {
    fn of_noise(settings: &ShakeSettings) -> Self {
        Self {
            degrees: settings.rotation.max_element(),
            metres: settings.translation.max_element(),
            hertz: settings.frequency,
        }
    }

    fn of_clip(clip: &Clip) -> Self {
        /// Samples a second.
        const SAMPLE_RATE: f32 = 240.0;
        /// Seconds. Only this much of a longer clip is measured.
        const LONGEST: f32 = 60.0;

        let seconds = clip.duration().min(LONGEST);
        let mut turns = Vec::new();
        let mut moves = Vec::new();
        for sample in 0..=(seconds * SAMPLE_RATE) as u32 {
            let offset = offset_from_start(clip, sample as f32 / SAMPLE_RATE);
            turns.push(shortest_turn(offset.rotation));
            moves.push(offset.position);
        }
        let reversals = most_reversals(&turns).max(most_reversals(&moves));
        let cycles = reversals as f32 / 2.0;
        Self {
            degrees: longest(&turns).to_degrees(),
            metres: longest(&moves),
            hertz: cycles / seconds.max(1.0 / SAMPLE_RATE),
        }
    }
}

fn longest(samples: &[Vec3]) -> f32 {
    samples
        .iter()
        .map(|sample| sample.length())
        .fold(0.0, f32::max)
}

/// How often the busiest axis changes direction.
fn most_reversals(samples: &[Vec3]) -> usize {
    /// Metres, or radians, in a sample. A slower change is stillness.
    const STILL: f32 = 1e-5;

    let reversals = |axis: usize| {
        let mut rises: Vec<bool> = samples
            .array_windows()
            .map(|[before, after]| after[axis] - before[axis])
            .filter(|change| change.abs() > STILL)
            .map(|change| change > 0.0)
            .collect();
        rises.dedup();
        rises.len().saturating_sub(1)
    };
    (0..3).map(reversals).max().unwrap_or(0)
}
