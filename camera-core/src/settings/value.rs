use glam::{Vec2, Vec3};

use super::names::Names;
use crate::{Curve, Name, Spline};

/// The value of a setting, in the unit that it was declared with.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Value {
    /// A number. It is whole if the setting [is an integer](crate::Setting::is_integer).
    Number(f32),
    /// On or off.
    Flag(bool),
    /// Three numbers.
    Vector(Vec3),
    /// A function of one number.
    Curve(Curve),
    /// A point in the level, unless none is set.
    Place(Option<Vec3>),
    /// A path through the level, unless none is set.
    Path(Option<Spline>),
    /// Two numbers, such as a place on screen.
    Pair(Vec2),
    /// One of the words that the setting [offers](crate::Setting::choices).
    Choice(Name),
    /// A list of names.
    Names(Names),
}

impl Value {
    /// The number, if it is one.
    pub fn number(&self) -> Option<f32> {
        f32::from_value(self)
    }

    /// The flag, if it is one.
    pub fn flag(&self) -> Option<bool> {
        bool::from_value(self)
    }

    /// The word that is chosen, if it is a choice.
    pub fn choice(&self) -> Option<Name> {
        match self {
            Self::Choice(word) => Some(*word),
            _ => None,
        }
    }

    /// What kind of value it is, as a message would put it: "a number".
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Number(_) => "a number",
            Self::Flag(_) => "true or false",
            Self::Vector(_) | Self::Place(_) => "a list of three numbers",
            Self::Path(_) => "a list of [x, y, z] points",
            Self::Curve(_) => "a list of [x, y] keys",
            Self::Pair(_) => "a list of two numbers",
            Self::Choice(_) => "a word",
            Self::Names(_) => "a list of names",
        }
    }
}

/// A type that a field in [`settings!`](crate::settings) can have.
pub trait SettingType: Clone + Into<Value> {
    /// The words that it can be, if it is a choice.
    const CHOICES: &'static [&'static str] = &[];
    /// Whether it is a number that must be whole.
    const IS_INTEGER: bool = false;

    /// The value as this type, if that is what it holds.
    fn from_value(value: &Value) -> Option<Self>;
}

/// Converts each type to and from the variant of [`Value`] that holds it.
macro_rules! setting_types {
    ($($variant:ident($type:ty)),*) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                Self::$variant(value)
            }
        }

        impl SettingType for $type {
            #[inline]
            fn from_value(value: &Value) -> Option<Self> {
                match value {
                    Value::$variant(held) => Some(Clone::clone(held)),
                    _ => None,
                }
            }
        }
    )*};
}

setting_types!(
    Number(f32),
    Flag(bool),
    Vector(Vec3),
    Curve(Curve),
    Place(Option<Vec3>),
    Path(Option<Spline>),
    Pair(Vec2),
    Names(Names)
);

impl From<i32> for Value {
    fn from(number: i32) -> Self {
        Self::Number(number as f32)
    }
}

/// It is kept as a number, which is exact up to 2²⁴.
impl SettingType for i32 {
    const IS_INTEGER: bool = true;

    fn from_value(value: &Value) -> Option<Self> {
        value.number().map(|number| number.round() as Self)
    }
}

impl From<&str> for Value {
    fn from(word: &str) -> Self {
        Self::Choice(word.into())
    }
}

impl From<[f32; 2]> for Value {
    fn from(value: [f32; 2]) -> Self {
        Self::Pair(value.into())
    }
}

impl From<[f32; 3]> for Value {
    fn from(value: [f32; 3]) -> Self {
        Self::Vector(value.into())
    }
}

/// As TOML or JSON would have it, with enough digits to read back to the same bits. What is not set is `[]`.
impl std::fmt::Display for Value {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number:?}"),
            Self::Flag(flag) => write!(f, "{flag}"),
            Self::Pair(pair) => write!(f, "{:?}", pair.to_array()),
            Self::Choice(word) => write!(f, "\"{word}\""),
            Self::Names(names) => f.debug_list().entries(names.iter()).finish(),
            Self::Place(None) | Self::Path(None) => write!(f, "[]"),
            Self::Path(Some(path)) => {
                let points = path.points().iter().map(Vec3::to_array);
                f.debug_list().entries(points).finish()
            }
            Self::Vector(vector) | Self::Place(Some(vector)) => {
                write!(f, "{:?}", vector.to_array())
            }
            Self::Curve(curve) => {
                let keys = curve.keys().iter().map(Vec2::to_array);
                f.debug_list().entries(keys).finish()
            }
        }
    }
}
