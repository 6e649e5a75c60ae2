//! Cameras that are made of parts, and the settings and values that go with them.

mod abilities;
mod carried_values;
mod comfort_options;
mod composer;
mod driven;
mod headings;
mod lenses;
mod own_parts;
mod properties;
mod rails;
pub mod random_camera;
mod targets;

use camera_kit::glam::Vec3;
use camera_kit::*;

use crate::support::*;

/// The name of the camera that is being tested.
const CAMERA: &str = "tested";
/// From the player's feet to the point that the `subject` part films by default.
const TARGET_OFFSET: Vec3 = Vec3::new(0.0, 0.86 * 1.8, 0.0);

/// A game in empty space that asks for a camera of this type.
fn playing(camera_type: &CameraType) -> Play {
    let mut play = Play::new(CAMERA);
    play.add_of_type(CAMERA, camera_type);
    play
}

/// The same, for a list of stock parts.
fn list(parts: &[&str]) -> Play {
    playing(&stock_registry().list_of(parts).unwrap())
}

/// The same, for a stock type with further parts.
fn stock_with(stock: &str, parts: &[&str]) -> Play {
    let registry = stock_registry();
    let base = registry.get(stock).unwrap();
    playing(&registry.changed(base, parts, &[]).unwrap())
}

fn curve(keys: &[[f32; 2]]) -> Curve {
    Curve::new(keys).unwrap()
}

fn path(points: &[[f32; 3]]) -> Option<Spline> {
    Some(Spline::new(points.iter().copied()).unwrap())
}

#[track_caller]
fn assert_at(point: Vec3, expected: impl Into<Vec3>, tolerance: f32) {
    let expected = expected.into();
    assert!(
        point.distance(expected) <= tolerance,
        "{point} is not within {tolerance} of {expected}"
    );
}

impl Play {
    /// Changes a setting of the camera that is being tested.
    fn tune(&mut self, setting: &str, value: impl Into<Value>) {
        self.set(CAMERA, setting, value);
    }

    /// Sets the steered yaw and pitch, in degrees.
    fn turn_to(&mut self, yaw: f32, pitch: f32) {
        let angles = Angles::from_degrees(yaw, pitch);
        self.cameras.set_angles(angles).unwrap();
    }
}
