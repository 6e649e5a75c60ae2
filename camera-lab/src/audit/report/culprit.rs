//! Finds the surface that is to blame for a fault.

use camera_kit::glam::DVec3;

use crate::audit::spots::Incident;
use crate::score::body::Body;
use crate::score::fault::Fault;
use crate::stage::Moment;

/// How far from the eye a surface may be and still be what holds it in, in units of the character's height.
const REACH: f64 = 0.6;

#[derive(Clone, Copy)]
pub struct Culprit {
    pub point: DVec3,
    pub normal: DVec3,
}

/// What hides the one who should be seen, or else what is nearest to the eye.
pub fn find(level: &Moment, incident: &Incident) -> Option<Culprit> {
    let eye = incident.view.eye;
    let watched = match incident.fault {
        Fault::RivalHidden => Body::of_rival(&incident.row)?,
        _ => Body::of_player(&incident.row),
    };
    let (toward_eye, distance) = (eye - watched.chest).normalize_and_length();
    let in_between = hit(level, watched.chest, toward_eye, distance);
    in_between.or_else(|| nearest(level, eye, REACH * f64::from(incident.row.height)))
}

/// By rays toward the faces, edges and corners of a cube.
fn nearest(level: &Moment, point: DVec3, reach: f64) -> Option<Culprit> {
    let offset = |index: i32| DVec3::from([1, 3, 9].map(|place| f64::from(index / place % 3 - 1)));
    let directions = (0..27).filter_map(|index| offset(index).try_normalize());
    let hits = directions.filter_map(|direction| hit(level, point, direction, reach));
    hits.min_by(|a, b| a.point.distance(point).total_cmp(&b.point.distance(point)))
}

fn hit(level: &Moment, from: DVec3, direction: DVec3, reach: f64) -> Option<Culprit> {
    let hit = level.cast_ray(from, direction, reach)?;
    Some(Culprit {
        point: from + direction * hit.distance,
        normal: hit.normal.as_dvec3(),
    })
}
