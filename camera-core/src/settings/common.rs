use crate::Lens;
use crate::view::lens::FULL_FRAME_HEIGHT_MM;

crate::settings! {
    /// The settings that every camera type has.
    pub struct CommonSettings {
        /// The vertical field of view.
        #[condition(ReplacedBy("focal_length"))]
        fov_y: f32 = 60.0, Degrees, 1.0..=170.0;
        /// Sets the field of view in place of `fov_y`, unless it is 0.
        focal_length: f32 = 0.0, Millimetres, 0.0..=2000.0, Step;
        /// The height of the sensor that `focal_length` is meant for.
        sensor_height: f32 = FULL_FRAME_HEIGHT_MM, Millimetres, 1.0..=200.0;
        /// Magnifies the view. Override it for scopes; look input slows to match.
        zoom: f32 = 1.0, Factor, 0.1..=100.0, Logarithmic;
        /// The near plane. A farther one gives better depth precision, and needs more room around the eye.
        near: f32 = 0.1, Metres, 0.001..=10.0;
        /// The far plane.
        far: f32 = 1000.0, Metres, 11.0..=1e7;
        /// The distance that is in focus.
        focus_distance: f32 = 10.0, Metres, 0.01..=1e5, Logarithmic;
        /// Focuses by itself on what is at the screen's centre, in place of `focus_distance`.
        auto_focus: bool = false;
        /// With `auto_focus`, focuses on the subject wherever it is on screen.
        #[condition(Needs("auto_focus"))]
        focus_on_subject: bool = false;
        /// How long `auto_focus` takes to pull focus.
        #[condition(Needs("auto_focus"))]
        focus_time: f32 = 0.15, Seconds, 0.0..=10.0;
        /// The f-number. Smaller gives more blur.
        aperture: f32 = 16.0, Factor, 0.5..=128.0, Logarithmic;
        /// How far the view wanders, as if the camera were held by hand.
        sway: f32 = 0.0, Degrees, 0.0..=10.0;
        /// Runs on real time, so that it still turns in a paused or slowed game.
        real_time: bool = false;
    }
}

impl CommonSettings {
    #[inline]
    pub(crate) fn lens(&self, aspect: f32) -> Lens {
        /// Shorter than any real lens; it keeps the field of view under 180°.
        const SHORTEST_MM: f32 = 1.0;
        let shape = if self.focal_length > 0.0 {
            Lens::physical(self.focal_length.max(SHORTEST_MM), self.sensor_height)
        } else {
            Lens::perspective(self.fov_y.to_radians())
        };
        let mut lens = shape.zoomed(self.zoom);
        lens.aspect = aspect;
        lens.near = self.near;
        lens.far = self.far;
        lens.focus_distance = self.focus_distance;
        lens.aperture = self.aperture;
        lens.sensor_height_mm = self.sensor_height;
        lens
    }
}
