//! A control for each kind of value.

use camera_kit::glam::Vec3;
use camera_kit::{Interpolation, Setting, Spline, Unit, Value};
use egui::{DragValue, Slider, SliderClamping, Ui};

use super::curve;

/// In points.
const SLIDER_WIDTH: f32 = 110.0;
/// A slider is logarithmic if the ratio of its maximum to a typical value is over this. Ranges are
/// generous, so most of a linear slider would be of no use.
const MAX_LINEAR_RATIO: f32 = 12.0;
/// A typical angle in degrees, for a setting whose default is 0.
const TYPICAL_DEGREES: f32 = 30.0;
/// The first value above 0 on a logarithmic slider, in the setting's unit.
const SMALLEST_POSITIVE: f64 = 0.01;
/// How much a number changes for each point that it is dragged, in the setting's unit.
const DRAG_SPEED: f64 = 0.02;
/// The same for a vector of angles, whose numbers are larger.
const DEGREES_DRAG_SPEED: f64 = 0.5;

/// Shows the control that suits a setting, as for a menu of comfort options. Returns the new value if it was changed.
pub fn edit_setting(ui: &mut Ui, setting: &Setting, value: &Value) -> Option<Value> {
    let mut edited = value.clone();
    let has_maximum = *setting.range().end() < f32::MAX;
    match &mut edited {
        Value::Number(number) if has_maximum => slider(ui, number, setting),
        Value::Number(number) => {
            ui.add(DragValue::new(number).speed(DRAG_SPEED));
        }
        Value::Flag(flag) => {
            ui.checkbox(flag, "");
        }
        Value::Vector(vector) | Value::Place(Some(vector)) => vector_fields(ui, vector, setting),
        Value::Curve(curve) => {
            if let Some(changed) = curve::edit(ui, curve, setting.range()) {
                *curve = changed;
            }
        }
        Value::Path(Some(path)) => {
            if let Some(changed) = add_or_remove_point(ui, path) {
                *path = changed;
            }
        }
        _ => {
            ui.weak("not set");
        }
    }
    if edited == *value || setting.check(&edited).is_err() {
        return None;
    }
    Some(edited)
}

fn slider(ui: &mut Ui, number: &mut f32, setting: &Setting) {
    let range = setting.range();
    let is_wide = *range.end() > MAX_LINEAR_RATIO * typical_magnitude(setting);
    let is_logarithmic = is_wide || setting.interpolation() == Interpolation::Logarithmic;
    let slider = Slider::new(number, range)
        .logarithmic(is_logarithmic)
        .smallest_positive(SMALLEST_POSITIVE)
        .clamping(SliderClamping::Edits)
        .suffix(suffix(setting.unit()));
    ui.spacing_mut().slider_width = SLIDER_WIDTH;
    ui.add(slider);
}

/// The size of a setting's default or, if that is 0, a guess from its unit.
fn typical_magnitude(setting: &Setting) -> f32 {
    match setting.default_value() {
        Value::Number(default) if default.abs() > 0.0 => default.abs(),
        _ if setting.unit() == Unit::Degrees => TYPICAL_DEGREES,
        _ => 1.0,
    }
}

fn suffix(unit: Unit) -> String {
    if unit == Unit::Factor {
        String::new()
    } else {
        format!(" {}", unit.symbol()).replace(" degrees", "°")
    }
}

fn vector_fields(ui: &mut Ui, vector: &mut Vec3, setting: &Setting) {
    let speed = if setting.unit() == Unit::Degrees {
        DEGREES_DRAG_SPEED
    } else {
        DRAG_SPEED
    };
    for number in vector.as_mut() {
        ui.add(DragValue::new(number).speed(speed).range(setting.range()));
    }
}

/// Shows buttons that add a point in the middle of the longest segment, and remove the last point.
/// Returns the path if it was changed. The points themselves are dragged in the game's picture.
fn add_or_remove_point(ui: &mut Ui, path: &Spline) -> Option<Spline> {
    let mut points = path.points().to_vec();
    ui.weak(format!("{} points, {:.1} m", points.len(), path.length()))
        .on_hover_text("Drag them in the picture");
    if ui.small_button("+").clicked() {
        let end = end_of_longest_segment(&points)?;
        let middle = points[end].midpoint(points[end - 1]);
        points.insert(end, middle);
    }
    if ui.small_button("-").clicked() {
        points.pop();
    }
    if points == path.points() {
        return None;
    }
    Spline::new(points).ok()
}

/// The index of the point that is furthest from the one before it.
fn end_of_longest_segment(points: &[Vec3]) -> Option<usize> {
    let length = |end: usize| points[end].distance(points[end - 1]);
    (1..points.len()).max_by(|&a, &b| length(a).total_cmp(&length(b)))
}
