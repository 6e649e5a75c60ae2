//! Why the camera is likely to have had trouble somewhere.

use std::f32::consts::FRAC_PI_8;

use camera_kit::glam::{DVec3, Vec3};
use camera_kit::{Horizon, Manager, TrackRow};

use crate::score::fault::Fault;
use crate::stage::Moment;

/// Metres that the guard must have moved the eye to be named as the cause.
const MIN_GUARD_CORRECTION: f32 = 0.05;

// These lengths are all in units of the character's height.
/// The height of the head, from which the surroundings are measured.
const HEAD_HEIGHT: f64 = 0.9;
/// How far the surroundings are measured. It is beyond all the thresholds below.
const RAY_LENGTH: f64 = 4.0;
/// A passage narrower than this is the likely cause.
const NARROW_PASSAGE: f64 = 1.3;
/// Failing that, a ceiling lower than this.
const LOW_CEILING: f64 = 1.35;
/// Failing that, a wall nearer than this behind the head.
const WALL_BEHIND: f64 = 0.5;
/// Failing that, anything nearer than this behind the head, which is about the boom's length.
const OBSTACLE_BEHIND: f64 = 2.0;

/// The distance for a ray that hits nothing. It is huge, and yet two can be added.
const UNBOUNDED: f64 = f64::MAX / 4.0;

/// A sentence on what the cameras were doing, if that is of note, and one on the surroundings. Advice on
/// settings is left to the fixes, which are tried.
pub fn likely_cause(fault: Fault, row: &TrackRow, cameras: &Manager, level: &Moment) -> String {
    let place = Clearance::measure(row, cameras, level).description(f64::from(row.height));
    match camera_cause(fault, cameras) {
        Some(cause) => format!("{cause}. {place}."),
        None => format!("{place}."),
    }
}

fn camera_cause(fault: Fault, cameras: &Manager) -> Option<String> {
    let camera = cameras.active();
    let Some(guarded) = cameras.guarded() else {
        return Some(format!("`{camera}` is not guarded against walls"));
    };
    if guarded.no_room {
        return Some("There is no room here for even a tenth of the lens".into());
    }
    // Only zones make persistent requests in an audit.
    let mut requests = cameras.persistent().iter();
    if let Some(persistent) = requests.find(|persistent| persistent.request.camera == camera) {
        let zone = persistent.name;
        return Some(format!(
            "The zone `{zone}` has put `{camera}` on top; move that camera or shrink the zone"
        ));
    }
    if guarded.cut {
        return Some("The eye was left behind a wall with no way round".into());
    }
    if cameras.layers().count() > 1 && fault != Fault::Cramped {
        return Some(format!("A blend to `{camera}` was under way"));
    }
    if guarded.moved.length() > MIN_GUARD_CORRECTION {
        return Some("The guard had to stop the eye, as the boom met the obstacle too late".into());
    }
    None
}

/// The free space around the character's head, in metres.
struct Clearance {
    /// From wall to wall, in the narrowest direction.
    width: f64,
    /// From the floor to the ceiling.
    ceiling: f64,
    /// From the head, against the direction of the view.
    behind: f64,
}

impl Clearance {
    fn measure(row: &TrackRow, cameras: &Manager, level: &Moment) -> Self {
        let height = f64::from(row.height);
        let head = row.feet + Vec3::Y * HEAD_HEIGHT as f32 * row.height;
        let free_distance = |direction: DVec3| {
            let hit = level.cast_ray(head.as_dvec3(), direction, RAY_LENGTH * height);
            hit.map_or(UNBOUNDED, |hit| hit.distance)
        };

        // Eight headings span half a turn, and each is measured both ways.
        let mut width = f64::MAX;
        for step in 0..8 {
            let yaw = step as f32 * FRAC_PI_8;
            let direction = Horizon::default().heading(yaw).as_dvec3();
            width = width.min(free_distance(direction) + free_distance(-direction));
        }
        let backward = cameras.gameplay_view().pose.rotation * Vec3::Z;
        Self {
            width,
            ceiling: free_distance(DVec3::Y) + HEAD_HEIGHT * height,
            behind: free_distance(backward.as_dvec3()),
        }
    }

    /// `height` is the character's.
    fn description(&self, height: f64) -> String {
        let Self {
            width,
            ceiling,
            behind,
        } = *self;
        if width < NARROW_PASSAGE * height {
            format!("The way is only {width:.1} m wide")
        } else if ceiling < LOW_CEILING * height {
            format!("The ceiling is only {ceiling:.1} m high")
        } else if behind < WALL_BEHIND * height {
            format!("A wall is {behind:.1} m behind the character's head")
        } else if behind < OBSTACLE_BEHIND * height {
            format!("Something stands {behind:.1} m behind the character")
        } else {
            "There is room behind the character".into()
        }
    }
}
