//! A control for each kind of value.

use camera_kit::glam::Vec3;
use camera_kit::{Interpolation, Setting, Spline, Unit, Value};
use egui::{DragValue, Slider, SliderClamping, Ui};

/// Shows the control that suits a setting, as for a menu of comfort options. Returns the new value if it was changed.
pub fn edit_setting(ui: &mut Ui, setting: &Setting, value: &Value) -> Option<Value> {
    let (mut edited, range) = (value.clone(), setting.range());
    match &mut edited {
        Value::Number(number) if *range.end() < f32::MAX => {
            // Ranges are generous, so most of a plain slider would be of no use.
            let usual = if let Value::Number(usual) = setting.default_value() {
                usual.abs()
            } else {
                0.0
            };
            let usual = match setting.unit() {
                _ if usual > 0.0 => usual,
                Unit::Degrees => 30.0,
                _ => 1.0,
            };
            let wide = setting.interpolation() == Interpolation::Logarithmic
                || *range.end() > 12.0 * usual;
            let slider = Slider::new(number, range.clone()).logarithmic(wide);
            ui.spacing_mut().slider_width = 110.0;
            ui.add(
                slider
                    .smallest_positive(0.01)
                    .clamping(SliderClamping::Edits)
                    .suffix(suffix(setting.unit())),
            );
        }
        Value::Number(number) => drop(ui.add(DragValue::new(number).speed(0.02))),
        Value::Flag(flag) => drop(ui.checkbox(flag, "")),
        Value::Vector(vector) => three_numbers(ui, vector, setting),
        Value::Place(Some(place)) => three_numbers(ui, place, setting),
        Value::Curve(curve) => {
            *curve = super::curve::edit(ui, curve, range).unwrap_or_else(|| curve.clone())
        }
        Value::Path(Some(path)) => *path = resize(ui, path).unwrap_or_else(|| path.clone()),
        _ => drop(ui.weak("not set")),
    }
    (edited != *value && setting.check(&edited).is_ok()).then_some(edited)
}

fn suffix(unit: Unit) -> String {
    if unit == Unit::Factor {
        String::new()
    } else {
        format!(" {}", unit.symbol()).replace(" degrees", "°")
    }
}

fn three_numbers(ui: &mut Ui, vector: &mut Vec3, setting: &Setting) {
    let speed = if setting.unit() == Unit::Degrees {
        0.5
    } else {
        0.02
    };
    for number in vector.as_mut() {
        ui.add(DragValue::new(number).speed(speed).range(setting.range()));
    }
}

/// Its points are dragged in the picture. This adds one in the middle of the longest stretch, or takes off the last.
fn resize(ui: &mut Ui, path: &Spline) -> Option<Spline> {
    let mut points = path.points().to_vec();
    ui.weak(format!("{} points, {:.1} m", points.len(), path.length()))
        .on_hover_text("Drag them in the picture");
    if ui.small_button("+").clicked() {
        let gap = |i: &usize| points[*i].distance(points[i - 1]);
        let longest = (1..points.len()).max_by(|a, b| gap(a).total_cmp(&gap(b)))?;
        points.insert(longest, points[longest].midpoint(points[longest - 1]));
    }
    if ui.small_button("-").clicked() {
        points.pop();
    }
    (points != path.points()).then(|| Spline::new(points).ok())?
}
