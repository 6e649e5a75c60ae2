use glam::{FloatExt, Mat4, Vec2, Vec3, Vec4};

/// Of a full-frame stills camera, the usual reference for focal lengths.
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
    base: f32,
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
            slope: (fov_y / 2.0).tan(),
            skew: 0.0,
            aspect: 16.0 / 9.0,
            near: 0.1,
            far: 1000.0,
            focus_distance: 10.0,
            aperture: 16.0,
            sensor_height_mm: FULL_FRAME_HEIGHT_MM,
            interocular: 0.0,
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
            slope: (fov_y / 2.0).tan(),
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

    /// The width of the blur of a point that is `depth` metres ahead, as a share of the picture's height, by the
    /// thin-lens formula. It is 0 in focus, and everywhere if orthographic.
    pub fn blur(&self, depth: f32) -> f32 {
        let Some(focal_length) = self.focal_length_mm() else {
            return 0.0;
        };
        let beyond_lens = (1000.0 * self.focus_distance - focal_length).max(1.0);
        let at_infinity =
            focal_length * focal_length / (self.aperture * beyond_lens * self.sensor_height_mm);
        at_infinity * (1.0 - self.focus_distance / depth.max(self.near)).abs()
    }

    /// The vertical field of view in radians; 0 if orthographic.
    pub fn fov_y(&self) -> f32 {
        2.0 * self.slope.atan()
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
        (self.half_extents(self.near) + Vec2::X * self.interocular / 2.0)
            .extend(self.near)
            .length()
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
            aspect: mix(self.aspect, other.aspect),
            near: mix(self.near, other.near),
            far: mix(self.far, other.far),
            focus_distance: mix_inverse(self.focus_distance, other.focus_distance),
            aperture: mix_inverse(self.aperture, other.aperture),
            sensor_height_mm: mix(self.sensor_height_mm, other.sensor_height_mm),
        }
    }

    /// Whether every number is finite and positive where it must be, with the far plane beyond the near one.
    pub fn is_valid(&self) -> bool {
        let size = self.base + self.slope;
        let positive = [
            size,
            self.aspect,
            self.near,
            self.far - self.near,
            self.focus_distance,
            self.aperture,
        ];
        self.base >= 0.0
            && self.slope >= 0.0
            && (0.0..f32::INFINITY).contains(&self.interocular)
            && positive
                .iter()
                .chain([&self.sensor_height_mm])
                .all(|x| x.is_finite() && *x > 0.0)
    }

    pub(crate) fn projection(&self, range: DepthRange) -> Mat4 {
        // Scaled so that w is the depth for a perspective lens and 1 for an orthographic one, as shaders expect.
        let scale = 1.0 / (self.base + self.slope);
        let (w0, w1) = (self.base * scale, self.slope * scale);
        let (w_near, w_far) = (w0 + w1 * self.near, w0 + w1 * self.far);
        let (z_near, z_far) = match range {
            DepthRange::OpenGl => (-w_near, w_far),
            DepthRange::ZeroToOne => (0.0, w_far),
            DepthRange::ReversedInfinite => (w_near, if self.base == 0.0 { w_near } else { 0.0 }),
        };
        let z1 = (z_far - z_near) / (self.far - self.near);
        Mat4::from_cols(
            Vec4::X * (scale / self.aspect),
            Vec4::Y * scale,
            Vec4::new(self.skew * scale / self.aspect, 0.0, -z1, -w1),
            Vec4::new(0.0, 0.0, z_near - z1 * self.near, w0),
        )
    }

    /// The point in view space that is seen at `screen` and lies `depth` metres ahead.
    pub(crate) fn unproject(&self, screen: Vec2, depth: f32) -> Vec3 {
        (screen * self.half_extents(depth) + Vec2::X * self.skew * depth).extend(-depth)
    }
}
