//! Everything that is added to the view after the gameplay view is settled.

mod authored;
mod noise;

use arrayvec::ArrayVec;
use camera_core::glam::{EulerRot, Quat, Vec3};
use camera_core::{Clip, Name, Pose, smoothstep};

use crate::Rig;
use crate::comfort::Comfort;
pub(crate) use authored::Shake;
use authored::ShakeSettings;
use noise::noise;

/// Seconds for a shake to build to full strength. Without it, the first frame would be a pop.
const ATTACK_TIME: f32 = 0.03;
/// Seconds over which a clip that doesn't end at rest is brought there.
const RELEASE_TIME: f32 = 0.15;
/// The most clips that play at once, and the most impulses on their way. Beyond it the oldest is dropped.
const MOST: usize = 32;
/// The hertz and the share of each part of hand-held sway: the body's drift, and the hands' tremor.
const SWAY: [(f64, f32); 2] = [(0.35, 0.85), (1.7, 0.15)];

/// The shakes that are playing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shakes {
    pub seed: u64,
    time: f64,
    traumas: Vec<Trauma>,
    layers: ArrayVec<Layer, MOST>,
    impulses: ArrayVec<Impulse, MOST>,
}

/// A noise shake. Hits add to its trauma and time takes from it. It shakes by the square of that, so that small hits
/// are subtle and several add up.
#[derive(Clone, Debug)]
struct Trauma {
    name: Name,
    settings: ShakeSettings,
    trauma: f32,
    /// The trauma as shown, which rises to it over the attack.
    level: f32,
}

/// One playing of a clip.
#[derive(Clone, Debug)]
struct Layer {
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

impl Shakes {
    pub(crate) fn reserve(&mut self, rig: &Rig) {
        self.traumas.reserve(rig.shakes().count());
    }

    /// Each takes its own copy of what it needs, so that it plays out if it is unloaded.
    pub(crate) fn add(&mut self, name: Name, shake: &Shake, strength: f32) {
        if let Some(clip) = &shake.clip {
            /// Any more would be nonsense, and might overflow.
            const HEAVIEST: f32 = 10.0;
            push_dropping_oldest(
                &mut self.layers,
                Layer {
                    clip: clip.clone(),
                    time: 0.0,
                    weight: strength.min(HEAVIEST),
                },
            );
        } else if let Some(playing) = self.traumas.iter_mut().find(|playing| playing.name == name) {
            (playing.trauma, playing.settings) =
                ((playing.trauma + strength).min(1.0), shake.settings.read());
        } else {
            self.traumas.push(Trauma {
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

    pub(crate) fn shift_origin(&mut self, offset: Vec3) {
        self.impulses
            .iter_mut()
            .for_each(|impulse| impulse.origin += offset);
    }

    /// Lets the impulses spread, and plays those that have reached `listener`.
    pub(crate) fn spread(&mut self, rig: &Rig, listener: Vec3, dt: f32) {
        for index in (0..self.impulses.len()).rev() {
            self.impulses[index].age += dt;
            let Impulse {
                name,
                origin,
                strength,
                age,
            } = self.impulses[index];
            if let Some(shake) = rig.shakes.find(name) {
                let (settings, distance): (ShakeSettings, _) =
                    (shake.settings.read(), origin.distance(listener));
                if age * settings.speed < distance.min(settings.range) {
                    continue;
                }
                if distance < settings.range {
                    self.add(name, shake, strength * (1.0 - distance / settings.range));
                }
            }
            self.impulses.remove(index);
        }
    }

    /// Advances, and returns the offset in the view's own space, if there is any. `sway` is in degrees.
    pub(crate) fn update(&mut self, comfort: &Comfort, sway: f32, dt: f32) -> Option<Pose> {
        self.time += f64::from(dt);
        if self.traumas.is_empty() && self.layers.is_empty() && sway <= 0.0 {
            return None;
        }
        let waves = |seed: u64, hertz: f64, channels: [u64; 3]| {
            Vec3::from(channels.map(|channel| {
                let seed = (self.seed ^ seed)
                    .wrapping_add(channel)
                    .wrapping_mul(0x2545_f491_4f6c_dd1d);
                // Staggered, or all would pass through zero together.
                noise(seed, self.time * hertz + channel as f64 * 0.37)
            }))
        };
        let (mut moved, mut degrees) = (Vec3::ZERO, Vec3::ZERO);
        self.traumas.retain_mut(|playing| {
            let (settings, seed) = (&playing.settings, playing.name.to_bits());
            playing.trauma = (playing.trauma - dt / settings.duration).max(0.0);
            playing.level = (playing.level + dt / ATTACK_TIME).min(playing.trauma);
            let size = playing.level.powi(2) * comfort.shake_scale;
            degrees += waves(seed, settings.frequency.into(), [0, 1, 2]) * settings.rotation * size;
            moved +=
                waves(seed, settings.frequency.into(), [3, 4, 5]) * settings.translation * size;
            playing.trauma > 0.0
        });
        for (hertz, share) in SWAY.into_iter().filter(|_| sway > 0.0) {
            degrees += waves(hertz.to_bits(), hertz, [0, 1, 2])
                * Vec3::new(1.0, 1.0, 0.4)
                * (share * sway * comfort.bob_scale);
        }
        let radians = degrees * 1f32.to_radians();
        let mut turned = Quat::from_euler(EulerRot::YXZ, radians.y, radians.x, radians.z);
        self.layers.retain(|layer| {
            layer.time += dt;
            let (delta, overtime) = (
                authored::delta(&layer.clip, layer.time),
                layer.time - layer.clip.duration(),
            );
            let weight =
                layer.weight * comfort.shake_scale * smoothstep(RELEASE_TIME, 0.0, overtime);
            moved += delta.position * weight;
            turned *= Quat::from_scaled_axis(
                (delta.rotation * delta.rotation.w.signum()).to_scaled_axis() * weight,
            );
            overtime < RELEASE_TIME
        });
        let turned = comfort.limit_roll(&Default::default(), turned.normalize());
        Some(Pose::new(moved, turned))
            .filter(|offset| *offset != Pose::default() && offset.is_valid())
    }
}

fn push_dropping_oldest<T>(list: &mut ArrayVec<T, MOST>, item: T) {
    if list.is_full() {
        list.remove(0);
    }
    list.push(item);
}
