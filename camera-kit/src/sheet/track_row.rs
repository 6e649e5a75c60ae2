//! One frame of a track, and its line in a file.

use std::fmt;

use camera_core::Subject;
use camera_core::glam::{Vec2, Vec3};

use super::dialect::{format_row, name_to_cell};
use super::header::Columns;

/// In the order that a row is written in.
pub(super) const COLUMNS: Columns = Columns {
    required: &["t", "x", "y", "z"],
    optional: &[
        "facing",
        "look_x",
        "look_y",
        "request",
        "event",
        "other_x",
        "other_y",
        "other_z",
        "height",
        "radius",
        "mouse_x",
        "mouse_y",
        "move_x",
        "move_y",
        "grounded",
        "level_time",
    ],
};

/// One frame of a [`Track`](crate::Track). It displays as a line of the file, under
/// [`Track::header`](crate::Track::header).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TrackRow {
    /// Seconds.
    pub time: f64,
    /// Seconds since the row before; 0 for the first.
    pub dt: f32,
    /// The subject's feet.
    pub feet: Vec3,
    /// Radians about +Y; 0 faces -Z.
    pub facing: f32,
    /// The stick after its dead zone.
    pub look: Vec2,
    /// The camera that the game asks for.
    pub request: String,
    /// Empty, `warp`, or a shake's name.
    pub event: String,
    /// The feet of a second actor.
    pub other: Option<Vec3>,
    /// The subject's height, in metres.
    pub height: f32,
    /// The subject's radius, in metres.
    pub radius: f32,
    /// The mouse's counts in this frame, with +Y up.
    pub mouse: Vec2,
    /// The move stick, with +Y ahead. It doesn't move the subject, whose place is given.
    pub move_stick: Vec2,
    /// Whether the subject is on the ground, if the game says.
    pub grounded: Option<bool>,
    /// Seconds on the clock that the level's doors and lifts go by. With `None` they are at rest.
    pub level_time: Option<f32>,
}

impl TrackRow {
    /// The camera of a row that names none.
    pub(crate) const DEFAULT_CAMERA: &str = "follow";
    /// The event that teleports the subject.
    pub(crate) const WARP_EVENT: &str = "warp";

    /// A 1.8 m subject that asks for `follow`, with hands off the stick.
    pub fn new(time: f64, dt: f32, feet: Vec3) -> Self {
        let default_subject = Subject::new(0, feet);
        Self {
            time,
            dt,
            feet,
            facing: 0.0,
            look: Vec2::ZERO,
            request: Self::DEFAULT_CAMERA.to_owned(),
            event: String::new(),
            other: None,
            height: default_subject.height,
            radius: default_subject.radius,
            mouse: Vec2::ZERO,
            move_stick: Vec2::ZERO,
            grounded: None,
            level_time: None,
        }
    }
}

impl fmt::Display for TrackRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let or_empty =
            |number: Option<f32>| number.map_or(String::new(), |number| number.to_string());
        let other = |axis: usize| or_empty(self.other.map(|feet| feet[axis]));
        let cells = [
            self.time.to_string(),
            self.feet.x.to_string(),
            self.feet.y.to_string(),
            self.feet.z.to_string(),
            self.facing.to_string(),
            self.look.x.to_string(),
            self.look.y.to_string(),
            name_to_cell(&self.request).into(),
            name_to_cell(&self.event).into(),
            other(0),
            other(1),
            other(2),
            self.height.to_string(),
            self.radius.to_string(),
            self.mouse.x.to_string(),
            self.mouse.y.to_string(),
            self.move_stick.x.to_string(),
            self.move_stick.y.to_string(),
            or_empty(self.grounded.map(f32::from)),
            or_empty(self.level_time),
        ];
        let row = format_row(&cells).ok_or(fmt::Error)?;
        f.write_str(&row)
    }
}
