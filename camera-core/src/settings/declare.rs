//! The macro that declares a group of settings.

use super::setting::Setting;
use super::value::Value;

/// Declares a group of settings: a struct for the camera to read, and a description for files, overrides and tools.
///
/// Each field has a doc comment, a [`SettingType`](crate::SettingType) and a default. Those with numbers go on to give
/// a [`Unit`](crate::Unit), a range, and an [`Interpolation`](crate::Interpolation) if it isn't linear.
///
/// After its doc comment, a field that can have no effect may say when, as in `#[condition(Needs("turns"))]`: see
/// [`Condition`](crate::Condition). After that, a pair, a vector or a curve may name its [axes](Setting::axes) for
/// editors, as in `#[axes("yaw", "pitch", "roll")]`.
///
/// The types are `f32`, `i32`, `bool`, `Vec2`, `Vec3`, [`Curve`](crate::Curve), `Option<Vec3>` for a place,
/// `Option<Spline>` for a path, [`Names`](crate::parts::Names), and any enum made by [`choices!`](crate::choices).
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
            $(#[condition($condition:expr)])?
            $(#[axes($($axis:literal),+)])?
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
                        .of_type::<$type>()
                        $(.with_condition({ use $crate::Condition::*; $condition }))?
                        $(.with_axes(&[$($axis),+]))?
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

/// Declares an enum that a field in [`settings!`](crate::settings) can have. Files and
/// [`Settings::set`](crate::Settings::set) choose a variant by its word.
///
/// ```
/// camera_core::choices! {
///     /// A side of the screen.
///     pub enum Side {
///         /// The left.
///         Left = "left",
///         /// The right.
///         Right = "right",
///     }
/// }
///
/// camera_core::settings! {
///     struct Hud {
///         /// Where the map is.
///         map_side: Side = Side::Left;
///     }
/// }
///
/// let mut settings = camera_core::Settings::new(Hud::default());
/// settings.set("map_side", "right")?;
/// assert_eq!(settings.read::<Hud>().map_side, Side::Right);
/// assert!(settings.set("map_side", "top").is_err());
/// # Ok::<(), camera_core::Error>(())
/// ```
#[macro_export]
macro_rules! choices {
    (
        $(#[$attribute:meta])*
        $visibility:vis enum $choice:ident {$(
            $(#[$variant_attribute:meta])*
            $variant:ident = $word:literal
        ),+ $(,)?}
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $visibility enum $choice {$(
            $(#[$variant_attribute])*
            $variant,
        )+}

        impl ::core::convert::From<$choice> for $crate::Value {
            fn from(choice: $choice) -> Self {
                Self::from(match choice {
                    $($choice::$variant => $word,)+
                })
            }
        }

        impl $crate::SettingType for $choice {
            const CHOICES: &'static [&'static str] = &[$($word),+];

            fn from_value(value: &$crate::Value) -> ::core::option::Option<Self> {
                let chosen = value.choice()?;
                $(if chosen == const { $crate::Name::new($word) } {
                    return ::core::option::Option::Some(Self::$variant);
                })+
                ::core::option::Option::None
            }
        }
    };
}
