//! The declaration of one setting: what values it takes, and how it eases between them.

use std::mem::discriminant;
use std::ops::RangeInclusive;

use glam::{Vec2, Vec3};

use super::Condition;
use super::value::{SettingType, Value};
use crate::math::in_range;
use crate::{Error, Name, NameKind, ops, wrap_angle};

/// What a setting's numbers count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unit {
    /// Nothing: it is a ratio, a fraction or a flag.
    Factor,
    /// m
    Metres,
    /// mm
    Millimetres,
    /// s
    Seconds,
    /// °
    Degrees,
    /// m/s
    MetresPerSecond,
    /// °/s
    DegreesPerSecond,
    /// Hz
    Hertz,
}

impl Unit {
    /// How it is written after a number; empty for a factor.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Factor => "",
            Self::Metres => "m",
            Self::Millimetres => "mm",
            Self::Seconds => "s",
            Self::Degrees => "degrees",
            Self::MetresPerSecond => "m/s",
            Self::DegreesPerSecond => "degrees/s",
            Self::Hertz => "Hz",
        }
    }
}

/// How a setting passes from one value to another while an override eases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Interpolation {
    /// By equal amounts.
    Linear,
    /// By equal ratios, which suits zoom. Linear unless both values are positive.
    Logarithmic,
    /// The short way round a circle of 360°.
    Heading,
    /// At once, for as long as the override has any weight. Flags, paths, choices and names always do this.
    Step,
}

/// The declaration of one setting.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    id: Name,
    name: &'static str,
    doc: &'static str,
    default: Value,
    unit: Unit,
    range: RangeInclusive<f32>,
    interpolation: Interpolation,
    alias: Option<&'static str>,
    choices: &'static [&'static str],
    is_integer: bool,
    condition: Option<Condition>,
    axes: &'static [&'static str],
}

impl Setting {
    /// A linear setting with no unit, which takes any finite value.
    pub fn new(name: &'static str, doc: &'static str, default: impl Into<Value>) -> Self {
        Self {
            id: Name::new(name),
            name,
            doc: doc.trim(),
            default: default.into(),
            unit: Unit::Factor,
            range: f32::MIN..=f32::MAX,
            interpolation: Interpolation::Linear,
            alias: None,
            choices: &[],
            is_integer: false,
            condition: None,
            axes: &[],
        }
    }

    /// With a unit and a range.
    #[must_use]
    pub fn with_range(self, unit: Unit, range: RangeInclusive<f32>) -> Self {
        Self {
            unit,
            range,
            ..self
        }
    }

    /// With something that must hold for it to have any effect.
    #[must_use]
    pub fn with_condition(self, condition: Condition) -> Self {
        Self {
            condition: Some(condition),
            ..self
        }
    }

    /// What must hold for it to have any effect.
    pub fn condition(&self) -> Option<Condition> {
        self.condition
    }

    /// With names for its [axes](Self::axes).
    #[must_use]
    pub fn with_axes(self, axes: &'static [&'static str]) -> Self {
        Self { axes, ..self }
    }

    /// What editors call each number of a pair, a vector or a place, or of a curve's key. They are x, y and z
    /// unless it has been given a name for each.
    pub fn axes(&self) -> &'static [&'static str] {
        let plain: &[&str] = match self.default {
            Value::Pair(_) | Value::Curve(_) => &["x", "y"],
            Value::Vector(_) | Value::Place(_) | Value::Path(_) => &["x", "y", "z"],
            _ => &[],
        };
        if self.axes.len() == plain.len() {
            self.axes
        } else {
            plain
        }
    }

    /// With another way of easing.
    #[must_use]
    pub fn with_interpolation(self, interpolation: Interpolation) -> Self {
        Self {
            interpolation,
            ..self
        }
    }

    /// Holding a `T`, which says whether it is whole, or which words it can be.
    #[must_use]
    pub fn of_type<T: SettingType>(self) -> Self {
        Self {
            choices: T::CHOICES,
            is_integer: T::IS_INTEGER,
            ..self
        }
    }

    /// With another default.
    #[must_use]
    pub fn with_default(self, default: impl Into<Value>) -> Self {
        Self {
            default: self.coerce(&default.into()),
            ..self
        }
    }

    /// With another account of what it does.
    #[must_use]
    pub fn with_doc(self, doc: &'static str) -> Self {
        Self { doc, ..self }
    }

    /// Under another name. The one that it had still works, as its alias.
    #[must_use]
    pub fn renamed(self, name: &'static str) -> Self {
        Self {
            id: Name::new(name),
            name,
            alias: Some(self.name),
            ..self
        }
    }

    /// Another key that it answers to: its part's name for it, where its type has renamed it.
    pub fn alias(&self) -> Option<&'static str> {
        self.alias
    }

    /// The words that it can be; none unless it is a choice.
    pub fn choices(&self) -> &'static [&'static str] {
        self.choices
    }

    /// Whether it is a number that must be whole.
    pub fn is_integer(&self) -> bool {
        self.is_integer
    }

    /// Its key in files.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it does.
    pub fn doc(&self) -> &'static str {
        self.doc
    }

    /// Its value when nothing sets it.
    pub fn default_value(&self) -> &Value {
        &self.default
    }

    /// What its numbers count.
    pub fn unit(&self) -> Unit {
        self.unit
    }

    /// The bounds on a number, on each component of a vector, or on a curve's values.
    pub fn range(&self) -> RangeInclusive<f32> {
        self.range.clone()
    }

    /// How it eases.
    pub fn interpolation(&self) -> Interpolation {
        self.interpolation
    }

    /// Whether it can take `value`, and if not, why.
    pub fn check(&self, value: &Value) -> Result<(), Error> {
        let value = self.coerce(value);
        self.check_kind(&value)?;
        match &value {
            Value::Number(number) if self.is_integer && number.fract() != 0.0 => Err(
                Error::invalid(self.name, format!("must be a whole number, not {number}")),
            ),
            Value::Number(number) => self.check_range([*number]),
            Value::Pair(pair) => self.check_range(pair.to_array()),
            Value::Choice(word) if !self.choices.iter().any(|choice| word == choice) => {
                let unknown = Error::unknown(NameKind::Choice, word, self.choices);
                let cause = format!("must be one of {}: {unknown}", self.choices.join(", "));
                Err(Error::invalid(self.name, cause))
            }
            Value::Vector(vector) => self.check_range(vector.to_array()),
            Value::Curve(curve) => self.check_range(curve.keys().iter().map(|key| key.y)),
            Value::Place(Some(place)) if !in_range(*place) => {
                Err(Error::invalid(self.name, "must be finite"))
            }
            Value::Flag(_)
            | Value::Place(_)
            | Value::Path(_)
            | Value::Choice(_)
            | Value::Names(_) => Ok(()),
        }
    }

    pub(super) fn check_kind(&self, value: &Value) -> Result<(), Error> {
        if discriminant(value) == discriminant(&self.default) {
            return Ok(());
        }
        let cause = format!("must be {}", self.default.kind());
        Err(Error::invalid(self.name, cause))
    }

    fn check_range(&self, numbers: impl IntoIterator<Item = f32>) -> Result<(), Error> {
        let Some(outside) = numbers
            .into_iter()
            .find(|number| !self.range.contains(number))
        else {
            return Ok(());
        };
        let range = format!(
            "{} to {} {}",
            self.range.start(),
            self.range.end(),
            self.unit.symbol()
        );
        let cause = format!("must be from {}, not {outside}", range.trim_end());
        Err(Error::invalid(self.name, cause))
    }

    /// A copy of `value`, except that a setting that is a place takes a vector as one.
    fn coerce(&self, value: &Value) -> Value {
        match (&self.default, value) {
            (Value::Place(_), Value::Vector(place)) => Value::Place(Some(*place)),
            _ => value.clone(),
        }
    }

    pub(super) fn has_alias(&self, name: Name) -> bool {
        self.alias.is_some_and(|alias| name == alias)
    }

    pub(crate) fn id(&self) -> Name {
        self.id
    }

    /// The value `weight` of the way between two others.
    pub fn mix(&self, from: &Value, to: &Value, weight: f32) -> Value {
        let from = self.coerce(from);
        let to = self.coerce(to);
        if weight <= 0.0 || weight.is_nan() {
            return from;
        }
        if weight >= 1.0 || self.interpolation == Interpolation::Step {
            return to;
        }
        let mix = |from: f32, to: f32| self.mix_numbers(from, to, weight);
        match (&from, &to) {
            (Value::Number(from), Value::Number(to)) if self.is_integer => {
                Value::Number(mix(*from, *to).round())
            }
            (Value::Number(from), Value::Number(to)) => Value::Number(mix(*from, *to)),
            (Value::Pair(from), Value::Pair(to)) => {
                Value::Pair(Vec2::new(mix(from.x, to.x), mix(from.y, to.y)))
            }
            (Value::Vector(from), Value::Vector(to)) => Value::Vector(Vec3::new(
                mix(from.x, to.x),
                mix(from.y, to.y),
                mix(from.z, to.z),
            )),
            (Value::Place(Some(from)), Value::Place(Some(to))) => {
                Value::Place(Some(from.lerp(*to, weight)))
            }
            (Value::Curve(from), Value::Curve(to)) => Value::Curve(from.lerp(to, weight)),
            _ => to,
        }
    }

    fn mix_numbers(&self, from: f32, to: f32, weight: f32) -> f32 {
        match self.interpolation {
            Interpolation::Logarithmic if from > 0.0 && to > 0.0 => {
                from * ops::powf(to / from, weight)
            }
            Interpolation::Heading => {
                let shortest_turn = wrap_angle((to - from).to_radians());
                wrap_angle(from.to_radians() + shortest_turn * weight).to_degrees()
            }
            _ => from + (to - from) * weight,
        }
    }
}
