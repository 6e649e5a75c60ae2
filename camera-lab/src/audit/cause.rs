//! Why the camera is likely to have had trouble somewhere. Advice on settings is left to the fixes, which are tried.

use std::f32::consts::FRAC_PI_8;

use camera_kit::glam::DVec3;
use camera_kit::{Horizon, Manager};

use super::film::Filmed;
use crate::score::body::Body;
use crate::score::fault::Fault;
use crate::stage::RayHit;

// These lengths are all in units of the character's height.
/// A passage narrower than this is the likely cause.
const NARROW_PASSAGE: f64 = 1.3;
/// Failing that, a ceiling lower than this.
const LOW_CEILING: f64 = 1.35;
/// Failing that, a wall nearer than this.
const NEAR_WALL: f64 = 0.7;
/// Two walls make a passage, and not a corner, if the cosine between their normals is under this.
const OPPOSED: f32 = -0.9;

/// A sentence on what the cameras were doing, if that is of note, and then what was in the way.
pub fn likely_cause(fault: Fault, filmed: &Filmed) -> String {
    let sentences = [
        camera_cause(fault, filmed.cameras),
        loss_of_sight(fault, filmed),
        tight_space(filmed),
    ];
    let sentences: Vec<_> = sentences
        .into_iter()
        .flatten()
        .map(|sentence| sentence + ".")
        .collect();
    if sentences.is_empty() {
        return "No wall is near the character, so look to what is by the eye.".into();
    }
    sentences.join(" ")
}

fn camera_cause(fault: Fault, cameras: &Manager) -> Option<String> {
    let camera = cameras.active();
    let Some(guarded) = cameras.guarded() else {
        return Some(format!("`{camera}` is not guarded against walls"));
    };
    if guarded.no_room {
        return Some("There is no room here for even a tenth of the lens".into());
    }
    if let Some(sequence) = cameras.sequence() {
        return Some(format!("The sequence `{sequence}` was playing"));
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
    let mut others = cameras
        .layers()
        .filter_map(|layer| layer.camera)
        .filter(|other| *other != camera);
    let from = others.next().filter(|_| fault != Fault::Cramped)?;
    Some(format!(
        "The view was blending from `{from}` to `{camera}`; a longer blend turns more slowly"
    ))
}

fn loss_of_sight(fault: Fault, filmed: &Filmed) -> Option<String> {
    let (who, body) = match fault {
        Fault::Hidden => ("character", Body::of_player(filmed.row)),
        Fault::RivalHidden => ("rival", Body::of_rival(filmed.row)?),
        _ => return None,
    };
    Some(if filmed.level.blocks(filmed.view.eye, body.chest) {
        format!(
            "Something stands between the eye and the {who}; if it is thin, make it see-through"
        )
    } else {
        format!("Nothing hides the {who}, but the camera has let it off the edge of the screen")
    })
}

fn tight_space(filmed: &Filmed) -> Option<String> {
    let height = f64::from(filmed.row.height);
    let head = Body::of_player(filmed.row).head;
    let look = |direction: DVec3| {
        filmed
            .level
            .cast_ray(head, direction, NARROW_PASSAGE * height)
    };
    // Eight headings span half a turn, and each is measured both ways.
    let headings = (0..8).map(|step| {
        Horizon::default()
            .heading(step as f32 * FRAC_PI_8)
            .as_dvec3()
    });
    let walls: Vec<[Option<RayHit>; 2]> = headings
        .map(|heading| [look(heading), look(-heading)])
        .collect();

    let width_of = |&[one, other]: &[Option<RayHit>; 2]| {
        let (one, other) = one.zip(other)?;
        (one.normal.dot(other.normal) < OPPOSED).then_some(one.distance + other.distance)
    };
    let width = walls.iter().filter_map(width_of).fold(f64::MAX, f64::min);
    let ceiling = look(DVec3::Y).map_or(f64::MAX, |hit| {
        hit.distance + head.y - f64::from(filmed.row.feet.y)
    });
    let nearest = walls
        .as_flattened()
        .iter()
        .flatten()
        .map(|hit| hit.distance)
        .fold(f64::MAX, f64::min);
    if width < NARROW_PASSAGE * height {
        Some(format!(
            "The way is only {width:.1} m wide; widen it, or give it a placed camera"
        ))
    } else if ceiling < LOW_CEILING * height {
        Some(format!(
            "The ceiling is only {ceiling:.1} m high; raise it, or give the room a placed camera"
        ))
    } else if nearest < NEAR_WALL * height {
        Some(format!(
            "A wall is {nearest:.1} m from the character's head; a kerb or a prop would keep the character further off"
        ))
    } else {
        None
    }
}
