//! Arithmetic for structs of named numbers, so that a spring can damp them.

/// Implements `+`, `-` and `* f32` field by field, which is what [`camera_core::Spring`] needs of its value.
macro_rules! impl_componentwise_ops {
    ($type:ident { $($field:ident),+ }) => {
        impl std::ops::Add for $type {
            type Output = Self;

            #[inline]
            fn add(self, other: Self) -> Self {
                Self { $($field: self.$field + other.$field),+ }
            }
        }

        impl std::ops::Sub for $type {
            type Output = Self;

            #[inline]
            fn sub(self, other: Self) -> Self {
                Self { $($field: self.$field - other.$field),+ }
            }
        }

        impl std::ops::Mul<f32> for $type {
            type Output = Self;

            #[inline]
            fn mul(self, factor: f32) -> Self {
                Self { $($field: self.$field * factor),+ }
            }
        }
    };
}

pub(crate) use impl_componentwise_ops;
