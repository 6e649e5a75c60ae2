//! The sphere around the eye that holds the near plane, and finding room for it.

use camera_core::glam::Vec3;
use camera_core::{Lens, Probe};

/// Metres added to the lens's own radius, for rounding and for engines whose sweeps are a little
/// off.
pub(super) const MARGIN: f32 = 0.01;
/// Where the lens doesn't fit, its near distance is scaled by each of these in turn until it does.
const NEAR_SCALES: [f32; 4] = [1.0, 0.5, 0.25, 0.1];

/// The radius of the sphere around the eye that the [`Guard`](crate::Guard) keeps clear for this
/// lens, in metres.
#[inline]
pub fn clearance(lens: &Lens) -> f32 {
    lens.near_radius() + MARGIN
}

/// The lens, with its near plane brought in if there is no room for it at `point`. A camera that
/// follows a subject into a narrow passage keeps room for this lens, as the guard does.
pub fn lens_that_fits(probe: &Probe, point: Vec3, lens: Lens) -> Lens {
    Sphere::fit(probe, point, lens).map_or(lens, |sphere| sphere.lens)
}

/// A sphere that holds the near plane of `lens`, however the view is turned.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sphere {
    pub centre: Vec3,
    /// The [`clearance`] of `lens`.
    pub radius: f32,
    pub lens: Lens,
}

impl Sphere {
    pub(super) fn new(centre: Vec3, lens: Lens) -> Self {
        Self {
            centre,
            radius: clearance(&lens),
            lens,
        }
    }

    /// The largest sphere that fits at `point`, or beside it once pushed out of what it overlaps.
    pub(super) fn fit(probe: &Probe, point: Vec3, lens: Lens) -> Option<Self> {
        NEAR_SCALES.into_iter().find_map(|scale| {
            let sphere = Self::new(point, with_near_scaled(lens, scale));
            let centre = probe.push_out(point, sphere.radius)?;
            Some(sphere.moved_to(centre))
        })
    }

    /// The same for an eye whose lens was too large for where it is. Making room for a larger one
    /// can take several pushes, which may lead around something small, so there must be a clear line
    /// to where they end. `None` if something has moved over the eye itself.
    pub(super) fn regrow(probe: &Probe, point: Vec3, lens: Lens) -> Option<Self> {
        NEAR_SCALES.into_iter().find_map(|scale| {
            let sphere = Self::new(point, with_near_scaled(lens, scale));
            let centre = probe.push_out(point, sphere.radius)?;
            let is_in_reach = centre == point || probe.is_clear(point, centre, 0.0);
            is_in_reach.then(|| sphere.moved_to(centre))
        })
    }

    pub(super) fn moved_to(self, centre: Vec3) -> Self {
        Self { centre, ..self }
    }

    pub(super) fn diameter(&self) -> f32 {
        2.0 * self.radius
    }
}

fn with_near_scaled(mut lens: Lens, scale: f32) -> Lens {
    lens.near *= scale;
    lens.interocular *= scale;
    lens
}
