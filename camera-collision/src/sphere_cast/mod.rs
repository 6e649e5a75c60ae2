//! Sphere casts against triangles and trees of them, which our worlds share.
//!
//! A query goes down a `tree`, or for a batch all go together as a `bundle`. At a `mesh`'s triangles,
//! `prism` rules out most and `triangle` solves the rest.

pub(crate) mod contact;
pub(crate) mod prism;
pub(crate) mod slab;
pub(crate) mod triangle;

#[cfg(any(feature = "rapier-0-36", feature = "triangle-world"))]
pub(crate) mod bundle;
#[cfg(any(feature = "rapier-0-36", feature = "triangle-world"))]
pub(crate) mod mesh;
#[cfg(any(feature = "rapier-0-36", feature = "triangle-world"))]
pub(crate) mod tree;
