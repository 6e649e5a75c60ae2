//! Why the camera is likely to have had trouble somewhere.

use camera_kit::glam::{DVec3, Vec3};
use camera_kit::{Horizon, Manager, TrackRow};

use crate::score::judge::Fault;
use crate::score::mesh::Mesh;

/// What the cameras were doing, and what the place is like.
pub fn likely_cause(fault: Fault, row: &TrackRow, cameras: &Manager, mesh: &Mesh) -> String {
    let (guarded, camera) = (cameras.guarded(), cameras.active());
    let zone = cameras
        .persistent()
        .iter()
        .find(|known| known.request.camera == camera)
        .map(|known| known.name);
    let doing = match (guarded, zone) {
        (None, _) => Some(format!("`{camera}` is not guarded against walls")),
        (Some(guarded), _) if guarded.no_room => {
            Some("There is no room here for even a tenth of the lens".into())
        }
        (_, Some(zone)) => Some(format!(
            "The zone `{zone}` has put `{camera}` on top; move that camera or shrink the zone"
        )),
        (Some(guarded), _) if guarded.cut => {
            Some("The eye was left behind a wall with no way round".into())
        }
        _ if cameras.layers().count() > 1 && fault != Fault::Cramped => {
            Some(format!("A blend to `{camera}` was under way"))
        }
        (Some(guarded), _) if guarded.moved.length() > 0.05 => {
            Some("The guard had to stop the eye, as the boom met the obstacle too late".into())
        }
        _ => None,
    };

    let (height, head) = (
        f64::from(row.height),
        (row.feet + Vec3::Y * 0.9 * row.height).as_dvec3(),
    );
    let room = |way: DVec3| {
        mesh.cast(head, way, 4.0 * height)
            .map_or(f64::MAX / 4.0, |landing| landing.distance)
    };
    let ways = (0..8).map(|i| {
        Horizon::default()
            .heading(i as f32 * std::f32::consts::FRAC_PI_8)
            .as_dvec3()
    });
    let (width, ceiling) = (
        ways.map(|way| room(way) + room(-way))
            .fold(f64::MAX, f64::min),
        room(DVec3::Y) + 0.9 * height,
    );
    let behind = room((cameras.gameplay_view().pose.rotation * Vec3::Z).as_dvec3());
    let place = if width < 1.3 * height {
        format!(
            "The way is {width:.1} m wide. Widen it, or add a zone with a shorter `distance` or a placed camera"
        )
    } else if ceiling < 1.35 * height {
        format!(
            "The ceiling is {ceiling:.1} m high. Add a zone that flattens `rest_pitch` and shortens `distance`"
        )
    } else if behind < 0.5 * height {
        format!(
            "A wall is {behind:.1} m behind the character's head. Keep the character further from it, or add a zone with a `preferred_yaw` along it"
        )
    } else if behind < 2.0 * height {
        format!(
            "Something stands {behind:.1} m behind the character. If it is thin, make it see-through; if it is a corner, round it with a camera blocker"
        )
    } else {
        "The place is open, so look to the camera's settings".into()
    };
    doing
        .into_iter()
        .chain([place])
        .map(|sentence| sentence + ".")
        .collect::<Vec<_>>()
        .join(" ")
}
