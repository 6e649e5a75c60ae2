//! Everything that is added to the view after the gameplay view is settled.

use arrayvec::ArrayVec;
use camera_core::glam::{EulerRot, Quat, Vec3};
use camera_core::{Clip, Horizon, Lens, Name, Pose, ops, smoothstep};

use super::noise::noise3;
use crate::authored::{Shake, ShakeSettings, offset_from_start, shortest_turn};
use crate::comfort::ComfortOptions;
use crate::rig::Rig;

/// Seconds for a shake to build to full strength. Without it, the first frame would be a pop.
const ATTACK_TIME: f32 = 0.03;
/// Seconds over which a clip that doesn't end at rest is brought there.
const RELEASE_TIME: f32 = 0.15;
/// The most clips that play at once, and the most impulses on their way. Beyond it the oldest is
/// dropped.
const MOST_AT_ONCE: usize = 32;
/// The greatest weight of a clip. Any more would be nonsense, and might overflow.
const HEAVIEST_CLIP: f32 = 10.0;
/// The first of the three channels of noise for turning, and for moving.
const TURN_CHANNELS: u64 = 0;
const MOVE_CHANNELS: u64 = 3;

/// One frequency of hand-held sway.
struct SwayBand {
    hertz: f64,
    fraction: f32,
}

/// The body's drift, and the hands' tremor.
const SWAY_BANDS: [SwayBand; 2] = [
    SwayBand {
        hertz: 0.35,
        fraction: 0.85,
    },
    SwayBand {
        hertz: 1.7,
        fraction: 0.15,
    },
];
/// How much a hand-held camera pitches, yaws and rolls.
const SWAY_AXES: Vec3 = Vec3::new(1.0, 1.0, 0.4);

/// The shakes that are playing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shakes {
    pub seed: u64,
    time: f64,
    noises: Vec<NoiseShake>,
    clips: ArrayVec<ClipShake, MOST_AT_ONCE>,
    impulses: ArrayVec<Impulse, MOST_AT_ONCE>,
}

/// Hits add to its trauma and time takes from it. It shakes by the square of that, so that small
/// hits are subtle and several add up.
#[derive(Clone, Debug)]
struct NoiseShake {
    name: Name,
    settings: ShakeSettings,
    trauma: f32,
    /// The trauma as shown, which rises to it over the attack.
    level: f32,
}

/// One playing of a clip.
#[derive(Clone, Debug)]
struct ClipShake {
    clip: Clip,
    time: f32,
    weight: f32,
}

/// A shake that spreads from a place.
#[derive(Clone, Copy, Debug)]
struct Impulse {
    name: Name,
    origin: Vec3,
    strength: f32,
    age: f32,
}

/// The sum of noise, in the view's own space.
#[derive(Default)]
struct Wobble {
    metres: Vec3,
    /// Pitch, yaw and roll.
    degrees: Vec3,
}

impl Shakes {
    pub(crate) fn reserve(&mut self, rig: &Rig) {
        self.noises.reserve(rig.shakes().count());
    }

    /// Each takes its own copy of what it needs, so that it plays out if it is unloaded.
    pub(crate) fn add(&mut self, name: Name, shake: &Shake, strength: f32) {
        if let Some(clip) = &shake.clip {
            let playing = ClipShake {
                clip: clip.clone(),
                time: 0.0,
                weight: strength.min(HEAVIEST_CLIP),
            };
            push_dropping_oldest(&mut self.clips, playing);
        } else if let Some(playing) = self.noises.iter_mut().find(|playing| playing.name == name) {
            playing.trauma = (playing.trauma + strength).min(1.0);
            playing.settings = shake.settings.read();
        } else {
            self.noises.push(NoiseShake {
                name,
                settings: shake.settings.read(),
                trauma: strength.min(1.0),
                level: 0.0,
            });
        }
    }

    pub(crate) fn add_impulse(&mut self, name: Name, origin: Vec3, strength: f32) {
        push_dropping_oldest(
            &mut self.impulses,
            Impulse {
                name,
                origin,
                strength,
                age: 0.0,
            },
        );
    }

    pub(super) fn shift_origin(&mut self, offset: Vec3) {
        for impulse in &mut self.impulses {
            impulse.origin += offset;
        }
    }

    /// Lets the impulses spread, and plays those that have reached `listener`.
    pub(super) fn spread_impulses(&mut self, rig: &Rig, listener: Vec3, dt: f32) {
        for index in (0..self.impulses.len()).rev() {
            self.impulses[index].age += dt;
            let impulse = self.impulses[index];
            if let Some(shake) = rig.shakes.find(impulse.name) {
                let settings: ShakeSettings = shake.settings.read();
                let distance = impulse.origin.distance(listener);
                let still_travelling = impulse.age * settings.speed < distance.min(settings.range);
                if still_travelling {
                    continue;
                }
                if distance < settings.range {
                    let falloff = 1.0 - distance / settings.range;
                    self.add(impulse.name, shake, impulse.strength * falloff);
                }
            }
            self.impulses.remove(index);
        }
    }

    /// Advances, and returns the offset in the view's own space, if there is any. `sway` is in
    /// degrees.
    pub(super) fn update(
        &mut self,
        comfort: &ComfortOptions,
        lens: &Lens,
        sway: f32,
        dt: f32,
    ) -> Option<Pose> {
        self.time += f64::from(dt);
        if self.noises.is_empty() && self.clips.is_empty() && sway <= 0.0 {
            return None;
        }
        let scale = comfort.shake_scale * scale_for(lens);
        let mut wobble = self.advance_noises(scale, dt);
        if sway > 0.0 {
            for band in &SWAY_BANDS {
                let seed = self.seed ^ band.hertz.to_bits();
                let noise = noise3(seed, TURN_CHANNELS, self.time * band.hertz);
                wobble.degrees += noise * SWAY_AXES * (band.fraction * sway * comfort.bob_scale);
            }
        }

        let radians = wobble.degrees * 1f32.to_radians();
        let rotation = Quat::from_euler(EulerRot::YXZ, radians.y, radians.x, radians.z);
        let mut offset = Pose::new(wobble.metres, rotation);
        self.advance_clips(&mut offset, scale, dt);
        offset.rotation = comfort.limit_roll(&Horizon::default(), offset.rotation.normalize());
        (offset != Pose::default() && offset.is_valid()).then_some(offset)
    }

    fn advance_noises(&mut self, scale: f32, dt: f32) -> Wobble {
        let mut wobble = Wobble::default();
        for playing in &mut self.noises {
            let settings = &playing.settings;
            playing.trauma = (playing.trauma - dt / settings.duration).max(0.0);
            playing.level = (playing.level + dt / ATTACK_TIME).min(playing.trauma);

            let size = ops::squared(playing.level) * scale;
            let seed = self.seed ^ playing.name.to_bits();
            let cycles = self.time * f64::from(settings.frequency);
            wobble.degrees += noise3(seed, TURN_CHANNELS, cycles) * settings.rotation * size;
            wobble.metres += noise3(seed, MOVE_CHANNELS, cycles) * settings.translation * size;
        }
        self.noises.retain(|playing| playing.trauma > 0.0);
        wobble
    }

    /// Adds each clip's weighted change from its first frame to `sum`.
    fn advance_clips(&mut self, sum: &mut Pose, scale: f32, dt: f32) {
        self.clips.retain(|playing| {
            playing.time += dt;
            let offset = offset_from_start(&playing.clip, playing.time);
            let overtime = playing.time - playing.clip.duration();
            let weight = playing.weight * scale * smoothstep(RELEASE_TIME, 0.0, overtime);
            sum.position += offset.position * weight;
            sum.rotation *= Quat::from_scaled_axis(shortest_turn(offset.rotation) * weight);
            overtime < RELEASE_TIME
        });
    }
}

/// Scales a shake down for a narrow lens, so that it moves the picture as far as through the usual
/// one.
fn scale_for(lens: &Lens) -> f32 {
    let slope = |lens: &Lens| ops::tan(lens.fov_y() / 2.0);
    let is_perspective = slope(lens) > 0.0;
    if is_perspective {
        (slope(lens) / slope(&Lens::default())).min(1.0)
    } else {
        1.0
    }
}

fn push_dropping_oldest<T>(list: &mut ArrayVec<T, MOST_AT_ONCE>, item: T) {
    if list.is_full() {
        list.remove(0);
    }
    list.push(item);
}
