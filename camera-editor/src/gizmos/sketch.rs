//! Turns the strokes of a [`Drawing`] into zones and rails.

use camera_kit::glam::Vec3;
use camera_kit::{Pose, Ray, Screen, Spline, Value, Volume, Zone};
use egui::{CursorIcon, Id, PointerButton, Sense, Ui};

use super::canvas::Canvas;
use crate::desk::Desk;
use crate::drawing::{Drawing, Figure, Stroke, meet_plane};
use crate::edits::{CameraSpec, Content, Kind};
use crate::placement::{box_angles, box_rotation, level_rotation, rounded};
use crate::style::SELECTED;
use crate::zones::{LEAST_SIZE, USUAL_SIZE};

/// What a camera on a rail is made of, and the setting that is its rail.
pub(crate) const RAIL_PARTS: [&str; 3] = ["subject", "rail", "composer"];
const RAIL: &str = "rail";
/// Metres. A shorter drag is a click, which makes a zone of the usual size.
const LEAST_DRAG: f32 = 0.3;

/// Takes the pointer, over the whole picture.
pub(super) fn show(
    ui: &Ui,
    canvas: &Canvas,
    desk: &mut Desk,
    mut drawing: Drawing,
) -> Option<Drawing> {
    let origin = desk.cameras.origin();
    read_pointer(ui, canvas, origin, &mut drawing);
    if let Some(first) = drawing.first_point.and_then(|point| canvas.project(point)) {
        canvas.painter.circle_filled(first, 5.0, SELECTED);
    }
    let Some(
        stroke @ Stroke {
            start: Some(start), ..
        },
    ) = drawing.stroke
    else {
        return Some(drawing);
    };
    let start = start - origin;
    if stroke.is_released {
        drawing.stroke = None;
    }

    if !drawing.is_of_zone() {
        if stroke.is_released {
            let point = rounded(start + desk.horizon.up() * drawing.lift);
            add_point(desk, &mut drawing, point);
        }
        return Some(drawing);
    }
    let end = meet_plane(shifted(stroke.end_ray, -origin), start, desk.horizon.up());
    let Some(volume) = volume_between(&drawing.figure, start, end.unwrap_or(start), desk) else {
        return Some(drawing);
    };
    if stroke.is_released {
        desk.create(Kind::Zone, "zone", Content::Zone(Zone::new(volume).into()));
        return None;
    }
    canvas.volume(&volume, SELECTED);
    Some(drawing)
}

fn read_pointer(ui: &Ui, canvas: &Canvas, origin: Vec3, drawing: &mut Drawing) {
    let area = ui.interact(
        canvas.painter.clip_rect(),
        Id::unique("drawing"),
        Sense::click_and_drag(),
    );
    let area = area.on_hover_cursor(CursorIcon::Crosshair);
    let is_released = area.clicked() || area.drag_stopped_by(PointerButton::Primary);
    let is_down =
        area.is_pointer_button_down_on() && ui.input(|input| input.pointer.primary_down());
    let Some(pointer) = area
        .interact_pointer_pos()
        .filter(|_| is_down || is_released)
    else {
        return;
    };
    let ray = |place| shifted(canvas.ray(place), origin);
    let pressed_at = ui.input(|input| input.pointer.press_origin());
    let stroke = drawing.stroke.get_or_insert(Stroke {
        start_ray: ray(pressed_at.unwrap_or(pointer)),
        start: None,
        end_ray: ray(pointer),
        is_released,
    });
    stroke.end_ray = ray(pointer);
    stroke.is_released |= is_released;
}

fn shifted(ray: Ray, offset: Vec3) -> Ray {
    Ray {
        origin: ray.origin + offset,
        ..ray
    }
}

/// A box that stands on two opposite corners, or a sphere from its centre to its edge.
fn volume_between(figure: &Figure, start: Vec3, end: Vec3, desk: &Desk) -> Option<Volume> {
    let is_click = start.distance(end) < LEAST_DRAG;
    if *figure == Figure::Sphere {
        let radius = if is_click {
            USUAL_SIZE / 2.0
        } else {
            start.distance(end)
        };
        return Volume::sphere(rounded(start), rounded(Vec3::splat(radius)).x).ok();
    }
    let rotation = box_rotation(box_angles(level_rotation(desk.horizon)));
    let size = if is_click {
        Vec3::splat(USUAL_SIZE)
    } else {
        let footprint = (rotation.conjugate() * (end - start)).abs();
        footprint.max(Vec3::splat(LEAST_SIZE)).with_y(USUAL_SIZE)
    };
    let centre = start.midpoint(end) + desk.horizon.up() * size.y / 2.0;
    Volume::cuboid(Pose::new(rounded(centre), rotation), rounded(size)).ok()
}

fn add_point(desk: &mut Desk, drawing: &mut Drawing, point: Vec3) {
    let mut points = Vec::from_iter(drawing.first_point);
    if let Figure::Path { camera, setting } = &drawing.figure
        && let Ok(camera) = desk.rig().camera(camera)
        && let Ok(Value::Path(Some(path))) = camera.settings().get(*setting)
    {
        points = path.points().to_vec();
    }
    points.push(point);
    let Ok(path) = Spline::new(points) else {
        drawing.first_point = Some(point);
        return;
    };
    drawing.first_point = None;
    desk.work.edits.end_gesture();
    match &drawing.figure {
        Figure::Path { camera, setting } => desk.set(camera, [(*setting, Some(path).into())]),
        _ => {
            if let Some(camera) = create_rail_camera(desk, path) {
                drawing.figure = Figure::Path {
                    camera,
                    setting: RAIL,
                };
            }
        }
    }
}

fn create_rail_camera(desk: &mut Desk, rail: Spline) -> Option<String> {
    let mut spec = CameraSpec::new(&desk.registry.list_of(&RAIL_PARTS).ok()?);
    spec.settings.set(RAIL, Some(rail)).ok()?;
    desk.create(Kind::Camera, "dolly", Content::Camera(spec))
}
