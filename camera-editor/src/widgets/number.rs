//! A slider that is fine near its value, and still reaches the ends of a wide range.
//!
//! Ranges are generous: `distance` goes to hundreds of metres. Spread over a hundred points, even
//! logarithmically, each point would be a visible jump. So the value doesn't follow the pointer's place but its
//! travel `d` since the press, by `step * L * sinh(d / L)`. That is `step` for each point at first, and
//! grows exponentially beyond `L`.

use std::ops::RangeInclusive;

use camera_kit::{Setting, Unit, Value};
use egui::{DragValue, Rect, Ui, vec2};

use crate::pointer::{Drag, before_press};

/// The first step, as a fraction of the value's size: 30 points change it by an eighth.
const STEP_FRACTION: f32 = 0.004;
/// `L`, in points.
const FINE_TRAVEL: f32 = 50.0;
/// How many times finer it is while Shift is held.
const SHIFT_RATIO: f32 = 10.0;
/// The step of a whole number is at least this.
const INTEGER_STEP: f32 = 0.1;
/// The typical size of an angle, and the least of anything else that has a default.
const TYPICAL_DEGREES: f32 = 60.0;
const LEAST_TYPICAL: f32 = 0.1;
/// Decimals that are shown, at most.
const MOST_DECIMALS: usize = 4;
/// In points.
const HEIGHT: f32 = 18.0;
const BAR_HEIGHT: f32 = 2.0;

pub(crate) struct NumberField<'a> {
    pub range: RangeInclusive<f32>,
    /// The size of a usual value. Near 0, the step goes by this and not by the value.
    pub typical: f32,
    /// A coordinate is no coarser for being far from the origin.
    pub is_coordinate: bool,
    pub is_integer: bool,
    /// Shown before the number.
    pub axis: &'a str,
    pub unit: Unit,
    /// In points.
    pub width: f32,
}

impl NumberField<'_> {
    pub(crate) fn of(setting: &Setting, width: f32) -> Self {
        /// Metres.
        const TYPICAL_COORDINATE: f32 = 5.0;

        let default_size = match setting.default_value() {
            Value::Number(default) => default.abs(),
            Value::Vector(default) => default.abs().max_element(),
            _ => 0.0,
        };
        let is_coordinate = matches!(setting.default_value(), Value::Place(_));
        let typical = match setting.unit() {
            _ if is_coordinate => TYPICAL_COORDINATE,
            _ if default_size > 0.0 => default_size.max(LEAST_TYPICAL),
            Unit::Degrees => TYPICAL_DEGREES.min(*setting.range().end()),
            _ => 1.0,
        };
        Self {
            range: setting.range(),
            typical,
            is_coordinate,
            is_integer: setting.is_integer(),
            axis: "",
            unit: setting.unit(),
            width,
        }
    }

    /// Returns the number if it was dragged or typed.
    pub(crate) fn show(&self, ui: &mut Ui, number: f32) -> Option<f32> {
        let mut typed = number;
        let mut field = DragValue::new(&mut typed)
            .speed(self.step_at(number))
            .range(self.range.clone())
            .clamp_existing_to_range(false)
            .custom_formatter(|number, _| short(number as f32))
            .update_while_editing(false)
            .min_size(vec2(self.width, HEIGHT));
        if self.axis.is_empty() {
            field = field.suffix(suffix(self.unit));
        } else {
            field = field.prefix(format!("{} ", self.axis));
        }
        let response = ui.add(field);
        self.draw_bar(ui, response.rect, number);

        let start = before_press(ui, response.id, number);
        let edited = match Drag::of(&response) {
            Some(drag) => self.dragged(start, drag.by().x, ui.input(|input| input.modifiers.shift)),
            // Leaving the field reads back its text, which is rounded.
            None if response.dragged() || short(typed) == short(number) => return None,
            None if self.is_integer => typed.round(),
            None => typed,
        };
        (edited != number && edited.is_finite()).then_some(edited)
    }

    fn step_at(&self, number: f32) -> f32 {
        let size = if self.is_coordinate {
            self.typical
        } else {
            number.abs().max(self.typical)
        };
        let least = if self.is_integer { INTEGER_STEP } else { 0.0 };
        (STEP_FRACTION * size).max(least)
    }

    fn dragged(&self, start: f32, travel: f32, is_slowed: bool) -> f32 {
        let step = self.step_at(start) / if is_slowed { SHIFT_RATIO } else { 1.0 };
        let moved = start + step * FINE_TRAVEL * (travel / FINE_TRAVEL).sinh();
        let rounded = if self.is_integer {
            moved.round()
        } else {
            rounded_to(moved, step)
        };
        rounded.clamp(*self.range.start(), *self.range.end())
    }

    /// Shows where the number is in its range, on a scale that is linear up to the typical size.
    fn draw_bar(&self, ui: &Ui, field: Rect, number: f32) {
        if *self.range.end() == f32::MAX {
            return;
        }
        let scaled = |number: f32| (number / self.typical).asinh();
        let range = scaled(*self.range.start())..=scaled(*self.range.end());
        let fraction = egui::emath::inverse_lerp(range, scaled(number)).unwrap_or(0.0);
        let corner = field.left_bottom() - vec2(0.0, BAR_HEIGHT);
        let bar = Rect::from_min_size(corner, vec2(field.width() * fraction, BAR_HEIGHT));
        ui.painter()
            .rect_filled(bar, 1.0, ui.visuals().hyperlink_color);
    }
}

/// `number` with only the decimals that a change of `step` needs.
pub(crate) fn rounded_to(number: f32, step: f32) -> f32 {
    let scale = 10f64.powf(-f64::from(step).log10().floor());
    // Adding 0 turns -0 into 0.
    ((f64::from(number) * scale).round() / scale) as f32 + 0.0
}

/// With few decimals, and no zeros at the end.
pub(crate) fn short(number: f32) -> String {
    let decimals = if number.abs() < 1.0 {
        MOST_DECIMALS
    } else {
        MOST_DECIMALS - 1
    };
    let text = format!("{number:.decimals$}");
    text.trim_end_matches('0').trim_end_matches('.').into()
}

pub(crate) fn suffix(unit: Unit) -> String {
    if unit == Unit::Factor {
        String::new()
    } else {
        format!(" {}", unit.symbol()).replace(" degrees", "°")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn distance() -> NumberField<'static> {
        let setting = Setting::new("distance", "", 4.0).with_range(Unit::Metres, 0.0..=500.0);
        NumberField::of(&setting, 100.0)
    }

    #[test]
    fn a_short_drag_is_fine_and_a_long_one_reaches_either_end() {
        assert_eq!(distance().dragged(4.5, 1.0, false), 4.52);
        assert_eq!(distance().dragged(4.5, 30.0, false), 5.07);
        assert_eq!(distance().dragged(4.5, 30.0, true), 4.557);
        assert_eq!(distance().dragged(4.5, -130.0, false), 0.0);
        assert_eq!(distance().dragged(4.5, 400.0, false), 500.0);
        assert_eq!(distance().dragged(4.5, 1e5, false), 500.0);
    }
}
