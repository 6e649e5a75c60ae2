use camera_core::glam::Vec3;
use camera_core::{Clip, Lens, Pose, Settings};

/// Beyond these, players take a shake for a glitch: degrees, metres and hertz.
const COMFORTABLE: [f32; 3] = [5.0, 0.3, 20.0];

camera_core::settings! {
    pub(crate) struct ShakeSettings {
        /// The furthest that it turns, at full trauma: pitch, yaw and roll.
        rotation: Vec3 = Vec3::new(1.6, 1.3, 1.0), Degrees, 0.0..=45.0;
        /// The furthest that it moves, at full trauma: right, up and back.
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

/// How far a clip is from its first frame, in that frame's own space.
pub(super) fn delta(clip: &Clip, time: f32) -> Pose {
    let [rest, now] = [0.0, time].map(|time| clip.sample(time, Lens::default()).pose);
    Pose::new(
        rest.to_local(now.position),
        rest.rotation.conjugate() * now.rotation,
    )
}

impl Shake {
    /// Each continues a sentence that starts with the shake's name.
    pub(crate) fn warnings(&self) -> Vec<String> {
        let settings: ShakeSettings = self.settings.read();
        let noise = [
            settings.rotation.max_element(),
            settings.translation.max_element(),
            settings.frequency,
        ];
        let measures = self
            .clip
            .as_ref()
            .map_or(noise, measure)
            .into_iter()
            .zip(COMFORTABLE);
        (measures.zip([
            ("turns by", "degrees"),
            ("moves by", "m"),
            ("runs at", "Hz"),
        ]))
        .filter(|((measured, limit), _)| measured > limit)
        .map(|((measured, limit), (does, unit))| {
            format!("{does} {measured:.2} {unit}; above {limit}, players may take it for a glitch")
        })
        .collect()
    }
}

/// A clip's furthest turn in degrees, its furthest move in metres, and the frequency of its busiest axis.
fn measure(clip: &Clip) -> [f32; 3] {
    const HZ: f32 = 240.0;
    const LONGEST: f32 = 60.0;
    /// Metres, or radians, in a sample. A slower change is stillness.
    const STILL: f32 = 1e-5;
    let seconds = clip.duration().min(LONGEST);
    let samples: Vec<_> = (0..=(seconds * HZ) as u32)
        .map(|i| delta(clip, i as f32 / HZ))
        .map(|delta| {
            [
                (delta.rotation * delta.rotation.w.signum()).to_scaled_axis(),
                delta.position,
            ]
        })
        .collect();
    let furthest = |part: usize| {
        samples
            .iter()
            .map(|sample| sample[part].length())
            .fold(0.0, f32::max)
    };
    let reversals = |axis: usize| {
        let changes = samples
            .windows(2)
            .map(|pair| pair[1][axis / 3][axis % 3] - pair[0][axis / 3][axis % 3]);
        let mut ways: Vec<_> = changes
            .filter(|change| change.abs() > STILL)
            .map(|change| change > 0.0)
            .collect();
        ways.dedup();
        ways.len().saturating_sub(1)
    };
    let busiest = (0..6).map(reversals).max().unwrap_or(0);
    [
        furthest(0).to_degrees(),
        furthest(1),
        busiest as f32 / 2.0 / seconds.max(1.0 / HZ),
    ]
}
