//! The handles of the selected zone.

use camera_kit::glam::Vec3;
use camera_kit::{Error, Pose, Volume, VolumeShape};
use egui::{Id, Ui};

use super::canvas::Canvas;
use super::handles::{AXES, Handles, Tool};
use crate::desk::Desk;
use crate::edits::Kind;
use crate::placement::{box_angles, box_rotation, rounded};
use crate::pointer::before_press;
use crate::style::SELECTED;
use crate::zones::{LEAST_SIZE, shape_of, with_trigger};

pub(super) fn show(ui: &Ui, canvas: &Canvas, desk: &mut Desk, name: &str, tool: Tool) {
    let Ok(zone) = desk.rig().zone(name) else {
        return;
    };
    let Some(shape) = shape_of(zone).filter(|_| !Kind::Zone.is_from_level(desk.rig(), name)) else {
        return;
    };
    let handles = Handles {
        ui,
        canvas,
        id: Id::unique(("zone", name)),
        up: desk.horizon.up(),
    };
    if let Some(Ok(volume)) = edit_shape(&handles, shape, tool) {
        let zone = with_trigger(zone.clone(), volume.into());
        desk.put_zone(name, zone);
    }
}

fn edit_shape(handles: &Handles, shape: &VolumeShape, tool: Tool) -> Option<Result<Volume, Error>> {
    let Handles { ui, id, .. } = *handles;
    Some(match shape {
        VolumeShape::Box { pose, size } => {
            let (pose, size) = edit_box(handles, *pose, *size, tool)?;
            Volume::cuboid(pose, size)
        }
        VolumeShape::Sphere { centre, radius } => {
            let (start_centre, start_radius) = before_press(ui, id, (*centre, *radius));
            if tool == Tool::Size {
                let right = handles.canvas.view.pose.right();
                let pulled = handles.pull("radius", *centre + right * *radius, right, SELECTED)?;
                let radius = rounded(Vec3::splat(start_radius + pulled)).x;
                Volume::sphere(*centre, radius.max(LEAST_SIZE))
            } else {
                Volume::sphere(rounded(start_centre + handles.shift(*centre)?), *radius)
            }
        }
        VolumeShape::Convex(corners) => {
            let start = before_press(ui, id, corners.clone());
            Volume::convex(handles.for_points(tool, corners)?.apply_to(&start))
        }
        VolumeShape::Surface(triangles) => {
            let corners = triangles.as_flattened();
            let start = before_press(ui, id, corners.to_vec());
            let moved = handles.for_points(tool, corners)?.apply_to(&start);
            Volume::surface(moved.as_chunks().0)
        }
        _ => return None,
    })
}

fn edit_box(handles: &Handles, pose: Pose, size: Vec3, tool: Tool) -> Option<(Pose, Vec3)> {
    let (start, start_size) = before_press(handles.ui, handles.id, (pose, size));
    match tool {
        Tool::Move => {
            let centre = rounded(start.position + handles.shift(pose.position)?);
            Some((Pose::new(centre, pose.rotation), size))
        }
        Tool::Turn => {
            // By way of the angles that a file would have, so that it plays the same once saved.
            let angles = box_angles(handles.turn(pose)? * start.rotation);
            Some((Pose::new(pose.position, box_rotation(angles)), size))
        }
        Tool::Size => {
            let (axis, outward, pulled) = pull_face(handles, pose, size)?;
            let mut size = start_size;
            size[axis] = (size[axis] + pulled).max(LEAST_SIZE);
            // The opposite face stays where it is.
            let centre = start.position + outward * (size[axis] - start_size[axis]) / 2.0;
            Some((Pose::new(rounded(centre), pose.rotation), rounded(size)))
        }
    }
}

/// Puts a knob on each face. Returns the axis and the normal of one that is pulled, and the metres.
fn pull_face(handles: &Handles, pose: Pose, size: Vec3) -> Option<(usize, Vec3, f32)> {
    let mut pulled = None;
    for (axis, (name, colour)) in AXES.into_iter().enumerate() {
        for (sign, side) in [("+", 1.0), ("-", -1.0)] {
            let outward = pose.rotation * Vec3::AXES[axis] * side;
            let middle = pose.position + outward * size[axis] / 2.0;
            if let Some(metres) = handles.pull(&format!("{sign}{name}"), middle, outward, colour) {
                pulled = Some((axis, outward, metres));
            }
        }
    }
    pulled
}
