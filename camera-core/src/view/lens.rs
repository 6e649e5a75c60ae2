use crate::ops;
use glam::{FloatExt, Mat4, Vec2, Vec3, Vec4};

/// The sensor height of a full-frame stills camera, the usual reference for focal lengths.
pub(crate) const FULL_FRAME_HEIGHT_MM: f32 = 24.0;

/// How a graphics API wants depth after projection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DepthRange {
    /// -1 at the near plane, 1 at the far plane.
    OpenGl,
    /// 0 at the near plane, 1 at the far plane: Direct3D, Metal, Vulkan and WebGPU. +Y is up, so Vulkan needs a
    /// flipped viewport.
    ZeroToOne,
    /// 1 at the near plane, 0 at infinity. A lens that isn't purely perspective has no such limit, and puts 0 at its
    /// far plane.
    ReversedInfinite,
}

/// The shape of the view, and its focus.
///
/// The view's half height at depth `d` is `base + slope * d`. A perspective lens has no base and an orthographic one
/// no slope, so [`Lens::lerp`] passes smoothly from one to the other.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Lens {
    /// The view's half height at the eye, in metres.
    base: f32,
    /// Metres that the half height grows for each metre of depth: the tangent of half the field of view.
    slope: f32,
    /// Metres that the view's centre moves right for each metre of depth. Only a stereo eye has any.
    pub(crate) skew: f32,
    /// Width over height.
    pub aspect: f32,
    /// Metres to the near plane. The guard's radius grows with it.
    pub near: f32,
    /// Metres to the far plane.
    pub far: f32,
    /// Metres to the plane that is in focus.
    pub focus_distance: f32,
    /// The f-number: smaller gives more blur.
    pub aperture: f32,
    /// Millimetres. It relates the field of view to a focal length.
    pub sensor_height_mm: f32,
    /// Metres between the two eyes; 0 unless in stereo.
    pub interocular: f32,
    /// Slides the picture's window right and up without turning the view, in half widths and half
    /// heights. The view direction then appears at `-shift` on screen.
    #[cfg_attr(feature = "serde", serde(default))]
    pub shift: Vec2,
}

impl Default for Lens {
    /// 60° vertical, 16:9, from 0.1 m to 1 km.
    fn default() -> Self {
        Self::perspective(60f32.to_radians())
    }
}

impl Lens {
    /// A perspective lens with a vertical field of view in radians.
    pub fn perspective(fov_y: f32) -> Self {
        Self {
            base: 0.0,
            slope: ops::tan(fov_y / 2.0),
            skew: 0.0,
            aspect: 16.0 / 9.0,
            near: 0.1,
            far: 1000.0,
            focus_distance: 10.0,
            aperture: 16.0,
            sensor_height_mm: FULL_FRAME_HEIGHT_MM,
            interocular: 0.0,
            shift: Vec2::ZERO,
        }
    }

    /// A perspective lens as a photographer would give it.
    pub fn physical(focal_length_mm: f32, sensor_height_mm: f32) -> Self {
        Self {
            slope: sensor_height_mm / (2.0 * focal_length_mm),
            sensor_height_mm,
            ..Self::default()
        }
    }

    /// An orthographic lens that shows `height` metres.
    pub fn orthographic(height: f32) -> Self {
        Self {
            base: height / 2.0,
            slope: 0.0,
            ..Self::default()
        }
    }

    /// This lens with another vertical field of view, in radians. The result is perspective.
    #[must_use]
    pub fn with_fov_y(self, fov_y: f32) -> Self {
        Self {
            base: 0.0,
            slope: ops::tan(fov_y / 2.0),
            ..self
        }
    }

    /// This lens, showing everything `magnification` times as large.
    #[must_use]
    #[inline]
    pub fn zoomed(self, magnification: f32) -> Self {
        Self {
            base: self.base / magnification,
            slope: self.slope / magnification,
            ..self
        }
    }

    /// This lens, orthographic and showing `height` metres.
    #[must_use]
    pub fn with_height(self, height: f32) -> Self {
        Self {
            base: height / 2.0,
            slope: 0.0,
            ..self
        }
    }

    /// The width of the blur of a point that is `depth` metres ahead, as a fraction of the picture's height, by the
    /// thin-lens formula. It is 0 in focus, and everywhere if orthographic.
    pub fn blur(&self, depth: f32) -> f32 {
        if self.slope <= 0.0 {
            return 0.0;
        }
        // A lens that is part of the way to orthographic counts as the perspective one that shows as much in focus, and
        // blurs by as much of that as it has perspective.
        let slope = self.slope + self.base / self.focus_distance;
        let perspective = self.slope / slope;
        let focal_length = self.sensor_height_mm / (2.0 * slope);

        // A thin lens of focal length f and f-number N, focused at S, spreads a point at the depth d over a circle of
        // confusion that is f² / (N (S - f)) * |1 - S / d| wide on the sensor. It can't focus nearer than f, so S - f
        // is kept positive.
        const LEAST_BEYOND_LENS_MM: f32 = 1.0;
        let focus_distance_mm = 1000.0 * self.focus_distance;
        let beyond_lens_mm = (focus_distance_mm - focal_length).max(LEAST_BEYOND_LENS_MM);
        let blur_at_infinity =
            focal_length * focal_length / (self.aperture * beyond_lens_mm * self.sensor_height_mm);
        let defocus = (1.0 - self.focus_distance / depth.max(self.near)).abs();
        blur_at_infinity * defocus * perspective
    }

    /// The vertical field of view in radians; 0 if orthographic.
    pub fn fov_y(&self) -> f32 {
        2.0 * ops::atan(self.slope)
    }

    /// The focal length in millimetres; `None` if orthographic.
    pub fn focal_length_mm(&self) -> Option<f32> {
        (self.slope > 0.0).then(|| self.sensor_height_mm / (2.0 * self.slope))
    }

    /// Half the view's width and height, in metres, `depth` metres ahead.
    #[inline]
    pub fn half_extents(&self, depth: f32) -> Vec2 {
        Vec2::new(self.aspect, 1.0) * (self.base + self.slope * depth)
    }

    /// The radius of the sphere about the eye that holds the near plane, of both eyes in stereo.
    #[inline]
    pub fn near_radius(&self) -> f32 {
        let furthest_corner = self.half_extents(self.near) * (self.shift.abs() + 1.0);
        let corner = furthest_corner + Vec2::X * self.interocular / 2.0;
        corner.extend(self.near).length()
    }

    /// The lens `t` of the way to `other`.
    #[must_use]
    pub fn lerp(self, other: Self, t: f32) -> Self {
        let mix = |a: f32, b: f32| if t >= 1.0 { b } else { a.lerp(b, t) };
        // Focus is pulled in dioptres and aperture in opening, in which blur changes evenly.
        let mix_inverse = |a: f32, b: f32| {
            if a == b || t >= 1.0 {
                b
            } else {
                1.0 / mix(1.0 / a, 1.0 / b)
            }
        };
        Self {
            base: mix(self.base, other.base),
            slope: mix(self.slope, other.slope),
            skew: mix(self.skew, other.skew),
            interocular: mix(self.interocular, other.interocular),
            shift: Vec2::new(
                mix(self.shift.x, other.shift.x),
                mix(self.shift.y, other.shift.y),
            ),
            aspect: mix(self.aspect, other.aspect),
            near: mix(self.near, other.near),
            far: mix(self.far, other.far),
            focus_distance: mix_inverse(self.focus_distance, other.focus_distance),
            aperture: mix_inverse(self.aperture, other.aperture),
            sensor_height_mm: mix(self.sensor_height_mm, other.sensor_height_mm),
        }
    }

    /// Whether every number is finite and positive where it must be, with the far plane beyond the near one.
    #[inline]
    pub fn is_valid(&self) -> bool {
        let is_positive = |number: f32| number.is_finite() && number > 0.0;
        self.base >= 0.0
            && self.slope >= 0.0
            && is_positive(self.base + self.slope)
            && is_positive(self.aspect)
            && is_positive(self.near)
            && is_positive(self.far - self.near)
            && is_positive(self.focus_distance)
            && is_positive(self.aperture)
            && self.shift.is_finite()
            && is_positive(self.sensor_height_mm)
            && (0.0..f32::INFINITY).contains(&self.interocular)
    }

    /// The matrix from view space to clip space, for a perspective lens, an orthographic one or anything between.
    ///
    /// A point at the depth `d = -z` appears on screen at
    ///
    /// ```text
    /// ((x - skew d) / (aspect h), y / h)      where h = base + slope d
    /// ```
    ///
    /// The GPU divides clip coordinates by w, so w must be a multiple of `h`, and clip x and y the same multiple of
    /// `(x + skew z) / aspect` and `y`. The multiple is `1 / (base + slope)`, which makes w the depth for a perspective
    /// lens and 1 for an orthographic one, as shaders expect.
    ///
    /// Clip z is linear in the depth, so two values fix it: at the near and far planes, it is w times the number that
    /// `range` wants there. For a far plane at infinity it is constant, so that z / w falls to 0 as w grows.
    pub(crate) fn projection(&self, range: DepthRange) -> Mat4 {
        let scale = 1.0 / (self.base + self.slope);
        let w_at_eye = self.base * scale;
        let w_per_metre = self.slope * scale;
        let w_near = w_at_eye + w_per_metre * self.near;
        let w_far = w_at_eye + w_per_metre * self.far;

        let is_perspective = self.base == 0.0;
        let z_near = match range {
            DepthRange::OpenGl => -w_near,
            DepthRange::ZeroToOne => 0.0,
            DepthRange::ReversedInfinite => w_near,
        };
        let z_far = match range {
            DepthRange::OpenGl | DepthRange::ZeroToOne => w_far,
            DepthRange::ReversedInfinite if is_perspective => z_near,
            DepthRange::ReversedInfinite => 0.0,
        };
        let z_per_metre = (z_far - z_near) / (self.far - self.near);
        let z_at_eye = z_near - z_per_metre * self.near;

        // A shift takes `shift * w` from x and y, which after the division by w slides the screen.
        Mat4::from_cols(
            Vec4::X * (scale / self.aspect),
            Vec4::Y * scale,
            Vec4::new(
                self.skew * scale / self.aspect + self.shift.x * w_per_metre,
                self.shift.y * w_per_metre,
                -z_per_metre,
                -w_per_metre,
            ),
            Vec4::new(
                -self.shift.x * w_at_eye,
                -self.shift.y * w_at_eye,
                z_at_eye,
                w_at_eye,
            ),
        )
    }

    /// The point in view space that is seen at `screen` and lies `depth` metres ahead.
    pub(crate) fn unproject(&self, screen: Vec2, depth: f32) -> Vec3 {
        let centre = Vec2::X * self.skew * depth;
        let across = (screen + self.shift) * self.half_extents(depth) + centre;
        across.extend(-depth)
    }
}
