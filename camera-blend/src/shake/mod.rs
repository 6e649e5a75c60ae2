mod noise;

use camera_core::glam::{EulerRot, Quat, Vec3};
use camera_core::{Name, Pose};

use crate::Rig;
use noise::noise;

/// Seconds for a shake to build to full strength. Without it, the first frame would be a pop.
const ATTACK_TIME: f32 = 0.03;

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
    }
}

/// The shakes that are playing. Each has a trauma from 0 to 1 that hits add to and time takes from, and shakes by the
/// square of it, so that small hits are subtle and several add up.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shakes {
    playing: Vec<Playing>,
    pub seed: u64,
    time: f64,
}

#[derive(Clone, Copy, Debug)]
struct Playing {
    name: Name,
    trauma: f32,
    /// The trauma as shown, which rises to it over the attack.
    level: f32,
}

impl Shakes {
    pub(crate) fn reserve(&mut self, rig: &Rig) {
        self.playing.reserve(rig.shakes().count());
    }

    pub(crate) fn add(&mut self, name: Name, trauma: f32) {
        match self.playing.iter_mut().find(|playing| playing.name == name) {
            Some(playing) => playing.trauma = (playing.trauma + trauma).min(1.0),
            None => self.playing.push(Playing { name, trauma: trauma.min(1.0), level: 0.0 }),
        }
    }

    /// Advances, and returns the offset in the view's own space, if anything is playing.
    pub(crate) fn update(&mut self, rig: &Rig, dt: f32) -> Option<Pose> {
        self.time += f64::from(dt);
        let (mut moved, mut turned) = (Vec3::ZERO, Vec3::ZERO);
        self.playing.retain_mut(|playing| {
            let Ok(settings) = rig.shake(playing.name).map(|settings| settings.read::<ShakeSettings>()) else {
                return false;
            };
            playing.trauma = (playing.trauma - dt / settings.duration).max(0.0);
            playing.level = (playing.level + dt / ATTACK_TIME).min(playing.trauma);
            let wave = |channel: u64| {
                let seed =
                    (self.seed ^ playing.name.to_bits()).wrapping_add(channel).wrapping_mul(0x2545_f491_4f6c_dd1d);
                // Staggered, or all six would pass through zero together.
                noise(seed, self.time * f64::from(settings.frequency) + channel as f64 * 0.37) * playing.level.powi(2)
            };
            turned += Vec3::from([0, 1, 2].map(wave)) * settings.rotation * 1f32.to_radians();
            moved += Vec3::from([3, 4, 5].map(wave)) * settings.translation;
            playing.trauma > 0.0
        });
        (!self.playing.is_empty())
            .then(|| Pose::new(moved, Quat::from_euler(EulerRot::YXZ, turned.y, turned.x, turned.z)))
    }
}
