use std::f32::consts::{FRAC_PI_2, PI, TAU};
use std::ops::RangeInclusive;

use glam::{Quat, Vec3};

/// The same angle, from -π to π.
#[inline]
pub fn wrap_angle(radians: f32) -> f32 {
    if radians.abs() <= PI {
        radians
    } else {
        (radians + PI).rem_euclid(TAU) - PI
    }
}

/// A direction or a turn, in radians, measured from a [`Horizon`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Angles {
    /// Anticlockwise seen from above, so positive is to the left. With +Y up, 0 faces -Z; with +Z up, +Y.
    pub yaw: f32,
    /// Positive is up.
    pub pitch: f32,
}

impl Angles {
    /// From radians.
    pub const fn new(yaw: f32, pitch: f32) -> Self {
        Self { yaw, pitch }
    }

    /// From degrees.
    pub const fn from_degrees(yaw: f32, pitch: f32) -> Self {
        Self::new(yaw.to_radians(), pitch.to_radians())
    }

    /// Whether neither is NaN or infinite.
    pub fn is_finite(self) -> bool {
        self.yaw.is_finite() && self.pitch.is_finite()
    }
}

impl std::ops::Add for Angles {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.yaw + other.yaw, self.pitch + other.pitch)
    }
}

impl std::ops::Mul<f32> for Angles {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self::new(self.yaw * factor, self.pitch * factor)
    }
}

/// Which way is up, and which way is a yaw of zero.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(from = "Stored", into = "Stored")
)]
pub struct Horizon {
    /// Turns +Y to up.
    basis: Quat,
    /// Kept because nearly every step of a frame asks for it.
    up: Vec3,
}

impl Default for Horizon {
    /// With +Y up.
    fn default() -> Self {
        Self {
            basis: Quat::IDENTITY,
            up: Vec3::Y,
        }
    }
}

impl Horizon {
    /// The horizon for `up`, which need not be a unit vector. Zero is taken as +Y.
    pub fn new(up: impl Into<Vec3>) -> Self {
        Self::default().tilted_to(up)
    }

    /// This horizon, tilted the least that gives it a new up. Headings carry over, so walking around a planet has no
    /// poles.
    #[must_use]
    pub fn tilted_to(self, up: impl Into<Vec3>) -> Self {
        let (from, to) = (self.up(), up.into().normalize_or(Vec3::Y));
        if from.abs_diff_eq(to, 1e-6) {
            return self;
        }
        // Not `Quat::from_rotation_arc`, which rounds the small turn of a single frame to nothing.
        let axis = from.cross(to);
        let tilt = Quat::from_axis_angle(
            axis.normalize_or(self.basis * Vec3::Z),
            axis.length().atan2(from.dot(to)),
        );
        let basis = (tilt * self.basis).normalize();
        Self {
            basis,
            up: basis * Vec3::Y,
        }
    }

    /// The unit vector that points up.
    #[inline]
    pub fn up(&self) -> Vec3 {
        self.up
    }

    /// The orientation that looks along `angles` with no roll.
    #[inline]
    pub fn rotation(&self, angles: Angles) -> Quat {
        self.basis * Quat::from_rotation_y(angles.yaw) * Quat::from_rotation_x(angles.pitch)
    }

    /// The level unit vector at a yaw.
    #[inline]
    pub fn heading(&self, yaw: f32) -> Vec3 {
        let (sin, cos) = yaw.sin_cos();
        self.basis * Vec3::new(-sin, 0.0, -cos)
    }

    /// The angles of a direction. Straight up, straight down and zero have a yaw of zero.
    pub fn angles_toward(&self, direction: Vec3) -> Angles {
        let local = self.basis.conjugate() * direction;
        let level = local.x.hypot(local.z);
        let yaw = if level > 1e-6 * local.y.abs() {
            (-local.x).atan2(-local.z)
        } else {
            0.0
        };
        Angles::new(yaw, local.y.atan2(level))
    }

    /// The angles of an orientation. Unlike those of its direction, they keep their yaw when it looks straight down.
    pub fn angles_of(&self, rotation: Quat) -> Angles {
        let local = self.basis.conjugate() * rotation;
        let (forward, top) = (local * Vec3::NEG_Z, local * Vec3::Y);
        let level = forward.x.hypot(forward.z);
        // Near the vertical, the top of the screen shows the heading.
        let ahead = if level > 0.01 {
            forward
        } else {
            top * -forward.y
        };
        Angles::new((-ahead.x).atan2(-ahead.z), forward.y.atan2(level))
    }

    /// `vector` without its vertical part.
    #[inline]
    pub fn level(&self, vector: Vec3) -> Vec3 {
        vector.reject_from_normalized(self.up())
    }
}

/// A horizon as it is serialised: its basis.
#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
struct Stored(Quat);

#[cfg(feature = "serde")]
impl From<Horizon> for Stored {
    fn from(horizon: Horizon) -> Self {
        Self(horizon.basis)
    }
}

#[cfg(feature = "serde")]
impl From<Stored> for Horizon {
    fn from(Stored(basis): Stored) -> Self {
        if basis.is_normalized() {
            Self {
                basis,
                up: basis * Vec3::Y,
            }
        } else {
            Self::default()
        }
    }
}

/// Bounds on where the player can look, in radians.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct AngleLimits {
    yaw_centre: f32,
    yaw_reach: f32,
    pitch_low: f32,
    pitch_high: f32,
}

impl Default for AngleLimits {
    /// Any yaw, and from straight down to straight up.
    fn default() -> Self {
        Self {
            yaw_centre: 0.0,
            yaw_reach: PI,
            pitch_low: -FRAC_PI_2,
            pitch_high: FRAC_PI_2,
        }
    }
}

impl AngleLimits {
    /// Keeps the yaw within `reach` of `centre`.
    #[must_use]
    pub fn with_yaw(self, centre: f32, reach: f32) -> Self {
        if !centre.is_finite() {
            return self;
        }
        Self {
            yaw_centre: centre,
            yaw_reach: if reach < PI { reach.max(0.0) } else { PI },
            ..self
        }
    }

    /// Narrows the pitch to `range`. Where that lies outside the present limits, they win.
    #[must_use]
    pub fn with_pitch(self, range: RangeInclusive<f32>) -> Self {
        let pitch_low = range.start().max(self.pitch_low).min(self.pitch_high);
        Self {
            pitch_low,
            pitch_high: range.end().min(self.pitch_high).max(pitch_low),
            ..self
        }
    }

    /// These limits, loosened by `slack` on each side. Easing that to nothing brings new limits in without a jump.
    #[must_use]
    pub fn loosened(self, slack: Angles) -> Self {
        let (pitch_low, pitch_high) = (
            self.pitch_low - slack.pitch.abs(),
            self.pitch_high + slack.pitch.abs(),
        );
        Self {
            yaw_reach: self.yaw_reach + slack.yaw.abs(),
            pitch_low: pitch_low.max(-FRAC_PI_2),
            pitch_high: pitch_high.min(FRAC_PI_2),
            ..self
        }
    }

    /// The nearest angles that are within the limits.
    pub fn clamp(&self, angles: Angles) -> Angles {
        let off = wrap_angle(angles.yaw - self.yaw_centre);
        let yaw = if off.abs() > self.yaw_reach {
            self.yaw_centre + self.yaw_reach.copysign(off)
        } else {
            angles.yaw
        };
        Angles::new(
            wrap_angle(yaw),
            angles.pitch.clamp(self.pitch_low, self.pitch_high),
        )
    }
}

/// What the player and the game want of a camera's angles in one frame, with dead zones and sensitivity applied.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Steering {
    /// The turn over this frame.
    pub turn: Angles,
    /// The rate of turning that is likely to go on, in radians a second.
    pub rate: Angles,
    /// The game has set the angles, to which `turn` is then added.
    pub set: Option<Angles>,
    /// The game's limits.
    pub limits: AngleLimits,
    /// Seconds since the player or the game last turned the view.
    pub idle: f32,
    /// The camera may turn by itself. It may not while it is fading out, or with assists off.
    pub assists: bool,
    /// Steps of zoom in this frame; positive is closer.
    pub zoom: f32,
    /// The player asks for the view behind the subject.
    pub recentre: bool,
    /// The free camera's movement along the view's right, up and back, where 1 is its usual speed.
    pub fly: Vec3,
}

impl Steering {
    /// `angles` after this frame's turn, within the game's limits and the camera's own range of pitch.
    pub fn apply(&self, angles: Angles, pitch: RangeInclusive<f32>) -> Angles {
        self.clamp(self.set.unwrap_or(angles) + self.turn, pitch)
    }

    /// `angles` within the game's limits and the camera's own range of pitch.
    pub fn clamp(&self, angles: Angles, pitch: RangeInclusive<f32>) -> Angles {
        self.limits.with_pitch(pitch).clamp(angles)
    }
}
