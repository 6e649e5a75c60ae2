use std::collections::BTreeMap;

use glam::Vec3;

use crate::Angles;
use crate::math::{MAX_MAGNITUDE, in_range};

/// What one camera keeps in a save game, by name. All of its parts share it, so give names that no other part has.
///
/// It may come from another version of the game, or from a damaged file. What is missing or isn't finite reads as `None`.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Memory {
    numbers: BTreeMap<String, f32>,
    vectors: BTreeMap<String, Vec3>,
    places: BTreeMap<String, Vec3>,
}

impl Memory {
    /// Keeps a number, unless it isn't finite.
    pub fn set_number(&mut self, name: &str, number: f32) {
        if number.is_finite() {
            self.numbers.insert(name.into(), number);
        }
    }

    /// A number that was kept.
    pub fn number(&self, name: &str) -> Option<f32> {
        let number = *self.numbers.get(name)?;
        (number.abs() < MAX_MAGNITUDE).then_some(number)
    }

    /// Keeps an offset or a direction, unless it isn't finite.
    pub fn set_vector(&mut self, name: &str, vector: Vec3) {
        if vector.is_finite() {
            self.vectors.insert(name.into(), vector);
        }
    }

    /// A vector that was kept.
    pub fn vector(&self, name: &str) -> Option<Vec3> {
        let vector = *self.vectors.get(name)?;
        in_range(vector).then_some(vector)
    }

    /// Keeps a yaw and a pitch.
    pub fn set_angles(&mut self, name: &str, angles: Angles) {
        self.set_vector(name, Vec3::new(angles.yaw, angles.pitch, 0.0));
    }

    /// Angles that were kept.
    pub fn angles(&self, name: &str) -> Option<Angles> {
        self.vector(name).map(|kept| Angles::new(kept.x, kept.y))
    }

    /// Keeps a position in the game's world, unless it isn't finite. It follows shifts of the origin.
    pub fn set_place(&mut self, name: &str, place: Vec3) {
        if place.is_finite() {
            self.places.insert(name.into(), place);
        }
    }

    /// A position that was kept.
    pub fn place(&self, name: &str) -> Option<Vec3> {
        let place = *self.places.get(name)?;
        in_range(place).then_some(place)
    }

    /// Adds `offset` to every position.
    pub fn shift_origin(&mut self, offset: Vec3) {
        for place in self.places.values_mut() {
            *place += offset;
        }
    }
}
