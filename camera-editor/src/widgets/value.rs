//! A control for each kind of value.

use camera_kit::glam::Vec3;
use camera_kit::parts::Names;
use camera_kit::{Interpolation, Name, Setting, Spline, Unit, Value};
use egui::{ComboBox, Slider, SliderClamping, TextEdit, Ui};

use super::curve::CurveGraph;
use super::number::{NumberField, suffix};

/// In points.
const SLIDER_WIDTH: f32 = 110.0;
/// The widest that a field for a number gets, in points.
const WIDEST_FIELD: f32 = 160.0;
/// A slider is logarithmic if the ratio of its maximum to a typical value is over this. Ranges are
/// generous, so most of a linear slider would be of no use.
const MAX_LINEAR_RATIO: f32 = 12.0;
/// A typical angle in degrees, for a setting whose default is 0.
const TYPICAL_DEGREES: f32 = 30.0;
/// The first value above 0 on a logarithmic slider, in the setting's unit.
const SMALLEST_POSITIVE: f64 = 0.01;

/// Shows the control that suits a setting, as for a menu of comfort options. Returns the new value if it was changed.
pub fn edit_setting(ui: &mut Ui, setting: &Setting, value: &Value) -> Option<Value> {
    let has_maximum = *setting.range().end() < f32::MAX;
    match *value {
        // Players know this kind of slider, and can work it with a gamepad.
        Value::Number(mut number) if has_maximum => {
            plain_slider(ui, &mut number, setting);
            accepted(setting, value, number.into())
        }
        _ => edit_value(ui, setting, value),
    }
}

/// The same for a designer, whose sliders are fine near the value.
pub(crate) fn edit_value(ui: &mut Ui, setting: &Setting, value: &Value) -> Option<Value> {
    let mut edited = value.clone();
    match &mut edited {
        Value::Number(number) => number_fields(ui, std::slice::from_mut(number), setting),
        Value::Flag(flag) => {
            ui.checkbox(flag, "");
        }
        Value::Pair(pair) => number_fields(ui, pair.as_mut(), setting),
        Value::Vector(vector) | Value::Place(Some(vector)) => {
            number_fields(ui, vector.as_mut(), setting);
        }
        Value::Choice(word) => choice_menu(ui, word, setting),
        Value::Names(names) => names_field(ui, names, setting),
        Value::Curve(curve) => *curve = CurveGraph::of(setting).edit(ui, curve)?,
        Value::Path(Some(path)) => *path = add_or_remove_point(ui, path)?,
        _ => {
            ui.weak("not set");
        }
    }
    accepted(setting, value, edited)
}

fn accepted(setting: &Setting, old: &Value, new: Value) -> Option<Value> {
    (new != *old && setting.check(&new).is_ok()).then_some(new)
}

fn plain_slider(ui: &mut Ui, number: &mut f32, setting: &Setting) {
    let range = setting.range();
    let is_wide = *range.end() > MAX_LINEAR_RATIO * typical_magnitude(setting);
    let is_logarithmic = is_wide || setting.interpolation() == Interpolation::Logarithmic;
    let mut slider = Slider::new(number, range)
        .logarithmic(is_logarithmic)
        .smallest_positive(SMALLEST_POSITIVE)
        .clamping(SliderClamping::Edits)
        .suffix(suffix(setting.unit()));
    if setting.is_integer() {
        slider = slider.integer();
    }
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

/// A field for each number, with the name of its axis. They share the rest of the row.
fn number_fields(ui: &mut Ui, numbers: &mut [f32], setting: &Setting) {
    let count = numbers.len() as f32;
    let gaps = ui.spacing().item_spacing.x * (count - 1.0);
    let width = ((ui.available_width() - gaps) / count).min(WIDEST_FIELD);
    for (index, number) in numbers.iter_mut().enumerate() {
        let field = NumberField {
            axis: setting.axes().get(index).copied().unwrap_or_default(),
            ..NumberField::of(setting, width.floor())
        };
        *number = field.show(ui, *number).unwrap_or(*number);
    }
}

fn choice_menu(ui: &mut Ui, word: &mut Name, setting: &Setting) {
    ComboBox::from_id_salt(setting.name())
        .selected_text(word.to_string())
        .show_ui(ui, |ui| {
            for &choice in setting.choices() {
                ui.selectable_value(word, Name::new(choice), choice);
            }
        });
}

/// Shows the names as one line of text, with commas between them.
fn names_field(ui: &mut Ui, names: &mut Names, setting: &Setting) {
    // The text is kept as typed, or a comma would vanish before the next name is begun. It is
    // dropped once the names differ from it, as they do after an undo.
    let id = ui.make_persistent_id(setting.name());
    let typed = ui.data(|data| data.get_temp::<String>(id));
    let mut text = typed
        .filter(|typed| parse_names(typed) == *names)
        .unwrap_or_else(|| names.iter().collect::<Vec<_>>().join(", "));

    let field = TextEdit::singleline(&mut text)
        .hint_text("names, with commas between")
        .desired_width(ui.available_width());
    if ui.add(field).changed() {
        *names = parse_names(&text);
        ui.data_mut(|data| data.insert_temp(id, text));
    }
}

fn parse_names(text: &str) -> Names {
    let names = text.split(',').map(str::trim);
    Names::new(names.filter(|name| !name.is_empty()))
}

/// Shows buttons that add a point in the middle of the longest segment, and remove the last point.
/// Returns the path if it was changed. The points themselves are dragged in the game's picture.
fn add_or_remove_point(ui: &mut Ui, path: &Spline) -> Option<Spline> {
    let mut points = path.points().to_vec();
    ui.weak(format!("{} points, {:.1} m", points.len(), path.length()))
        .on_hover_text("Drag them in the picture");
    if ui.small_button("+").on_hover_text("Add a point").clicked() {
        let end = end_of_longest_segment(&points)?;
        let middle = points[end].midpoint(points[end - 1]);
        points.insert(end, middle);
    }
    if ui
        .small_button("-")
        .on_hover_text("Remove the last point")
        .clicked()
    {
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
