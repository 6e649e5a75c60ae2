use camera_core::glam::Quat;
use camera_core::{Frame, Horizon, Lens, ops};

/// The vertical field of view, in degrees, that the player's `field_of_view` stands in for.
const REFERENCE_FOV: f32 = 60.0;

camera_core::settings! {
    /// The player's options, which every camera obeys. See
    /// [`Manager::comfort_options`](crate::Manager::comfort_options).
    pub struct ComfortOptions {
        /// Scales every shake.
        shake_scale: f32 = 1.0, Factor, 0.0..=2.0;
        /// Scales hand-held sway and head bob.
        bob_scale: f32 = 1.0, Factor, 0.0..=2.0;
        /// Scales every tilt of the horizon.
        roll_scale: f32 = 1.0, Factor, 0.0..=1.0;
        /// What a vertical field of view of 60 degrees becomes. Other lenses widen and narrow with it.
        field_of_view: f32 = 60.0, Degrees, 30.0..=120.0;
        /// Scales the stick and the mouse.
        sensitivity: f32 = 1.0, Factor, 0.05..=10.0;
        /// Swaps left and right.
        invert_x: bool = false;
        /// Swaps up and down.
        invert_y: bool = false;
        /// Lets cameras turn by themselves. Off, a steered view turns only when the player or the game turns it.
        assists: bool = true;
        /// Makes every blend a cut.
        blends_as_cuts: bool = false;
        /// The distance between the eyes in stereo; 0 for no stereo.
        interocular: f32 = 0.0, Metres, 0.0..=0.5;
    }
}

impl ComfortOptions {
    /// A camera's lens, as this player and this viewport have it.
    pub(crate) fn fit(&self, lens: Lens, frame: &Frame) -> Lens {
        let mut lens = lens.zoomed(frame.magnification * self.magnification());
        lens.aspect = frame.aspect;
        lens.interocular = self.interocular;
        lens
    }

    /// How much the player's field of view magnifies every lens.
    fn magnification(&self) -> f32 {
        if self.field_of_view == REFERENCE_FOV {
            return 1.0;
        }
        let half_height = |degrees: f32| ops::tan(degrees.to_radians() / 2.0);
        half_height(REFERENCE_FOV) / half_height(self.field_of_view)
    }

    /// `rotation`, with as much of its roll as the player allows.
    pub(crate) fn limit_roll(&self, horizon: &Horizon, rotation: Quat) -> Quat {
        if self.roll_scale == 1.0 {
            return rotation;
        }
        let level = horizon.rotation(horizon.angles_of(rotation));
        level.slerp(rotation, self.roll_scale)
    }
}
