//! Crossing a height field or a voxel grid, for a [`World`](camera_core::World) over another engine.
//!
//! A sweep crosses a grid a stretch at a time, and tries the cells in the box around each. The box
//! around the whole of a diagonal sweep would grow with the cube of its length.

use camera_core::Sweep;
use camera_core::glam::Vec3;

use crate::sphere_cast::slab::padding;

/// The cells along a stretch. With fewer, finding each stretch's cells costs more than trying them.
const CELLS_PER_STRETCH: f32 = 6.0;
/// However fine the grid, a sweep has no more stretches than this.
const MAX_STRETCHES: f32 = 1e4;

/// A part of a sweep, and the box that holds the sphere all along it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stretch {
    /// The box's least corner.
    pub low: [f32; 3],
    /// Its greatest.
    pub high: [f32; 3],
    /// Metres from the sweep's start to the stretch's end. No later stretch has a touch before this.
    pub end: f32,
}

/// The stretches of a sweep that are abreast of a grid, from the first. `bounds` are the grid's
/// least and greatest corners, and the sweep is in its space.
pub fn stretches(
    sweep: &Sweep,
    bounds: [[f32; 3]; 2],
    cell_size: f32,
) -> impl Iterator<Item = Stretch> {
    let [low, high] = bounds.map(Vec3::from);
    let abreast = (low.midpoint(high) - sweep.origin).dot(sweep.direction);
    let reach = sweep.radius + padding(sweep.distance);
    let half_span = low.distance(high) / 2.0 + reach;
    let start = (abreast - half_span).max(0.0);
    let end = (abreast + half_span).min(sweep.distance);

    let length = (CELLS_PER_STRETCH * cell_size)
        .max(2.0 * reach)
        .max((end - start) / MAX_STRETCHES);
    let count = if end < start {
        0
    } else {
        ((end - start) / length) as u32 + 1
    };
    (0..count).map(move |number| {
        let from = start + number as f32 * length;
        let to = end.min(from + length);
        let near = sweep.at(from);
        let far = sweep.at(to);
        Stretch {
            low: (near.min(far) - reach).into(),
            high: (near.max(far) + reach).into(),
            end: to,
        }
    })
}
