//! The handles of the selected camera: on its pose, its other places and its paths.

use camera_kit::glam::Vec3;
use camera_kit::{Pose, Settings, Spline, Value};
use egui::{Id, Ui};

use super::canvas::Canvas;
use super::handles::{Handles, Tool};
use crate::desk::Desk;
use crate::placement::{self, POSITION, rounded};
use crate::pointer::before_press;

/// A path with more points than this is edited only as a whole. They would be a smear on screen.
const MOST_POINTS: usize = 200;

/// The point of a path that has the arrows. With none, they move the whole path.
pub(super) type PickedPoint = Option<(Id, usize)>;

pub(super) fn show(
    ui: &Ui,
    canvas: &Canvas,
    desk: &mut Desk,
    name: &str,
    tool: Tool,
    picked: &mut PickedPoint,
) {
    let Ok(camera) = desk.rig().camera(name) else {
        return;
    };
    let settings = camera.settings().clone();
    for (setting, value) in settings.iter() {
        let setting = setting.name();
        let handles = Handles {
            ui,
            canvas,
            id: Id::unique((name, setting)),
            up: desk.horizon.up(),
        };
        let edited = match value {
            Value::Place(Some(_)) if setting == POSITION && tool == Tool::Turn => {
                turn(&handles, &settings, desk)
            }
            Value::Place(Some(place)) => {
                shift(&handles, *place).map(|place| (setting, Some(place).into()))
            }
            Value::Path(Some(path)) => {
                let points = edit_path(&handles, path.points(), tool, picked);
                let path = points.and_then(|points| Spline::new(points).ok());
                path.map(|path| (setting, Some(path).into()))
            }
            _ => None,
        };
        if edited.is_some() {
            desk.set(name, edited);
        }
    }
}

fn shift(handles: &Handles, place: Vec3) -> Option<Vec3> {
    let start = before_press(handles.ui, handles.id, place);
    Some(rounded(start + handles.shift(place)?))
}

fn turn(handles: &Handles, settings: &Settings, desk: &Desk) -> Option<(&'static str, Value)> {
    let pose = placement::pose_of(settings, desk.horizon)?;
    let start: Pose = before_press(handles.ui, handles.id, pose);
    desk.turning(settings, handles.turn(pose)? * start.rotation)
}

/// Returns the points if they were changed. A click gives a point the arrows, and a right click removes it.
fn edit_path(
    handles: &Handles,
    points: &[Vec3],
    tool: Tool,
    picked: &mut PickedPoint,
) -> Option<Vec<Vec3>> {
    let start = before_press(handles.ui, handles.id, points.to_vec());
    let with_shifted = |index: usize, shift: Vec3| {
        let mut points = start.clone();
        let point = points.get_mut(index)?;
        *point = rounded(*point + shift);
        Some(points)
    };

    let mut edited = match *picked {
        Some((path, index)) if path == handles.id && tool == Tool::Move && index < points.len() => {
            handles
                .shift(points[index])
                .and_then(|shift| with_shifted(index, shift))
        }
        _ => handles
            .for_points(tool, points)
            .map(|motion| motion.apply_to(&start)),
    };
    if points.len() > MOST_POINTS {
        return edited;
    }
    for (index, point) in points.iter().enumerate() {
        let Some(dot) = handles.dot(handles.id.with(index), *point) else {
            continue;
        };
        if let Some(shift) = handles.dragged_by(&dot, *point) {
            edited = with_shifted(index, shift);
        }
        if dot.clicked() {
            let this = Some((handles.id, index));
            *picked = if *picked == this { None } else { this };
        }
        if dot.secondary_clicked() {
            edited = Some([&points[..index], &points[index + 1..]].concat());
            *picked = None;
        }
    }
    edited
}
