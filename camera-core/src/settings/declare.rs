use std::ops::RangeInclusive;

use crate::{Error, Name, Value, wrap_angle};

/// Declares a group of settings: a struct for the camera to read, and a description for files, overrides and tools.
///
/// Each field has a doc comment, a [`SettingType`](crate::SettingType) and a default. Those with numbers go on to give
/// a [`Unit`], a range, and an [`Interpolation`] if it isn't linear.
///
/// ```
/// camera_core::settings! {
///     /// For a camera that hangs over the subject.
///     pub struct Overhead {
///         /// How far above the subject's feet.
///         height: f32 = 12.0, Metres, 1.0..=100.0, Logarithmic;
///         /// Turns as the subject does.
///         turns: bool = false;
///     }
/// }
///
/// let mut settings = camera_core::Settings::new(Overhead::default());
/// settings.set("height", 20.0)?;
/// assert_eq!(settings.read::<Overhead>().height, 20.0);
/// assert!(settings.set("height", -1.0).is_err());
/// # Ok::<(), camera_core::Error>(())
/// ```
#[macro_export]
macro_rules! settings {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $group:ident {$(
            $(#[doc = $doc:literal])+
            $field:ident: $type:ty = $default:expr $(, $unit:ident, $range:expr $(, $interpolation:ident)?)?;
        )*}
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        $visibility struct $group {$(
            $(#[doc = $doc])+
            pub $field: $type,
        )*}

        impl ::core::default::Default for $group {
            fn default() -> Self {
                Self { $($field: $default),* }
            }
        }

        impl $crate::SettingsGroup for $group {
            fn declare(&self) -> ::std::vec::Vec<$crate::Setting> {
                ::std::vec![$(
                    $crate::Setting::new(stringify!($field), concat!($($doc),+), ::core::clone::Clone::clone(&self.$field))
                        $(.with_range($crate::Unit::$unit, $range)
                        $(.with_interpolation($crate::Interpolation::$interpolation))?)?
                ),*]
            }

            #[inline]
            fn read(values: &[$crate::Value]) -> ::core::option::Option<Self> {
                let mut values = values.iter();
                Some(Self { $($field: $crate::SettingType::from_value(values.next()?)?),* })
            }
        }
    };
}

/// A struct of settings. [`settings!`](crate::settings) implements it.
pub trait SettingsGroup: Default + 'static {
    /// The fields, in order, with this struct's values as their defaults.
    fn declare(&self) -> Vec<Setting>;

    /// The struct, from values that start with its own, in order.
    fn read(values: &[Value]) -> Option<Self>;
}

/// What a setting's numbers count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unit {
    /// Nothing: it is a ratio, a share or a flag.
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
    /// At once, for as long as the override has any weight. Flags and paths always do this.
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
}

impl Setting {
    /// A linear setting with no unit, which takes any finite value.
    pub fn new(name: &'static str, doc: &'static str, default: impl Into<Value>) -> Self {
        let (unit, range, interpolation) =
            (Unit::Factor, f32::MIN..=f32::MAX, Interpolation::Linear);
        Self {
            id: Name::new(name),
            name,
            doc: doc.trim(),
            default: default.into(),
            unit,
            range,
            interpolation,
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

    /// With another way of easing.
    #[must_use]
    pub fn with_interpolation(self, interpolation: Interpolation) -> Self {
        Self {
            interpolation,
            ..self
        }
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

    /// The bounds on a number, on each part of a vector, or on a curve's values.
    pub fn range(&self) -> RangeInclusive<f32> {
        self.range.clone()
    }

    /// How it eases.
    pub fn interpolation(&self) -> Interpolation {
        self.interpolation
    }

    /// Whether it can take `value`, and if not, why.
    pub fn check(&self, value: &Value) -> Result<(), Error> {
        let value = &self.as_own_kind(value);
        if std::mem::discriminant(value) != std::mem::discriminant(&self.default) {
            return Err(Error::invalid(
                self.name,
                format!("must be {}", self.default.kind()),
            ));
        }
        let outside = |x: &f32| !self.range.contains(x);
        let wrong = match value {
            Value::Number(number) => Some(*number).filter(outside),
            Value::Vector(vector) => vector.to_array().into_iter().find(outside),
            Value::Curve(curve) => curve.keys().iter().map(|key| key.y).find(outside),
            Value::Place(Some(place)) if !crate::frame::in_range(*place) => {
                return Err(Error::invalid(self.name, "must be finite"));
            }
            Value::Flag(_) | Value::Place(_) | Value::Path(_) => None,
        };
        wrong.map_or(Ok(()), |wrong| {
            let range = format!(
                "{} to {} {}",
                self.range.start(),
                self.range.end(),
                self.unit.symbol()
            );
            Err(Error::invalid(
                self.name,
                format!("must be from {}, not {wrong}", range.trim_end()),
            ))
        })
    }

    /// Three numbers will do for a place.
    fn as_own_kind(&self, value: &Value) -> Value {
        match (&self.default, value) {
            (Value::Place(_), Value::Vector(place)) => Value::Place(Some(*place)),
            _ => value.clone(),
        }
    }

    pub(crate) fn id(&self) -> Name {
        self.id
    }

    /// The value `weight` of the way between two others.
    pub fn mix(&self, from: &Value, to: &Value, weight: f32) -> Value {
        let (from, to) = (&self.as_own_kind(from), &self.as_own_kind(to));
        if weight <= 0.0 || weight.is_nan() {
            return from.clone();
        }
        let number = |a: f32, b: f32| match self.interpolation {
            Interpolation::Logarithmic if a > 0.0 && b > 0.0 => a * (b / a).powf(weight),
            Interpolation::Heading => {
                wrap_angle(a.to_radians() + wrap_angle((b - a).to_radians()) * weight).to_degrees()
            }
            _ => a + (b - a) * weight,
        };
        match (from, to) {
            _ if weight >= 1.0 || self.interpolation == Interpolation::Step => to.clone(),
            (Value::Number(a), Value::Number(b)) => Value::Number(number(*a, *b)),
            (Value::Vector(a), Value::Vector(b)) => [0, 1, 2].map(|i| number(a[i], b[i])).into(),
            (Value::Place(Some(a)), Value::Place(Some(b))) => {
                Value::Place(Some(a.lerp(*b, weight)))
            }
            (Value::Curve(a), Value::Curve(b)) => Value::Curve(a.lerp(b, weight)),
            _ => to.clone(),
        }
    }
}
