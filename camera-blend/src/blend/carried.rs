//! Blends the game's own numbers, which cameras carry.

use camera_core::Name;

/// One number over several cameras, not all of which need have it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mixture {
    /// Each value times its camera's fraction of the view.
    weighted_sum: f32,
    /// The sum of those fractions.
    fraction: f32,
}

impl Mixture {
    pub(crate) fn of(value: f32) -> Self {
        Self {
            weighted_sum: value,
            fraction: 1.0,
        }
    }

    /// Adds `other`, as `fraction` of the view.
    pub(crate) fn add(&mut self, other: Self, fraction: f32) {
        self.weighted_sum += other.weighted_sum * fraction;
        self.fraction += other.fraction * fraction;
    }

    /// The number, if the cameras that lack it count as `default`.
    pub(crate) fn value(self, default: f32) -> f32 {
        self.weighted_sum + default * (1.0 - self.fraction)
    }
}

/// The numbers of the stack's collapsed entry, whose cameras have stopped.
#[derive(Clone, Debug, Default)]
pub(crate) struct CollapsedValues {
    mixtures: Vec<(Name, Mixture)>,
}

impl CollapsedValues {
    /// Makes room, so that collapsing allocates nothing.
    pub(crate) fn reserve(&mut self, names: usize) {
        self.mixtures.reserve(names);
    }

    pub(crate) fn get(&self, name: Name) -> Option<Mixture> {
        let (_, mixture) = self.mixtures.iter().find(|(known, _)| *known == name)?;
        Some(*mixture)
    }

    /// Fades a camera's `values` up over those so far, by `weight`.
    pub(super) fn cover(&mut self, values: &[(Name, f32)], weight: f32) {
        for (_, mixture) in &mut self.mixtures {
            mixture.weighted_sum *= 1.0 - weight;
            mixture.fraction *= 1.0 - weight;
        }
        self.mixtures.retain(|(_, mixture)| mixture.fraction > 0.0);
        for (name, value) in values {
            let (_, mixture) = match self.mixtures.iter().position(|(known, _)| known == name) {
                Some(index) => &mut self.mixtures[index],
                None => self.mixtures.push_mut((*name, Mixture::default())),
            };
            mixture.add(Mixture::of(*value), weight);
        }
    }
}
