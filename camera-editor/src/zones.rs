//! What the panel and the handles of a zone have in common.

use camera_kit::{Strength, Trigger, VolumeShape, Zone};

/// Metres. No side or radius is made smaller.
pub(crate) const LEAST_SIZE: f32 = 0.1;
/// Metres along the sides of a new box, and across a new sphere. A box is high enough for a jump.
pub(crate) const USUAL_SIZE: f32 = 4.0;

pub(crate) fn shape_of(zone: &Zone) -> Option<&VolumeShape> {
    match &zone.trigger {
        Trigger::Volume(volume) => volume.shape(),
        _ => None,
    }
}

/// Whether the zone has a shape with an inside, as depth and confinement need.
pub(crate) fn has_inside(zone: &Zone) -> bool {
    shape_of(zone).is_some_and(|shape| !matches!(shape, VolumeShape::Surface(_)))
}

/// The zone with another trigger. If it kept the eye in its own volume, it keeps it in the new one.
pub(crate) fn with_trigger(mut zone: Zone, trigger: Trigger) -> Zone {
    let confines_to_own =
        matches!(&zone.trigger, Trigger::Volume(own) if Some(own) == zone.confinement.as_ref());
    zone.trigger = trigger;
    if confines_to_own {
        zone.confinement = match &zone.trigger {
            Trigger::Volume(volume) => Some(volume.clone()),
            _ => None,
        };
    }
    if matches!(zone.strength, Strength::Depth(_)) && !has_inside(&zone) {
        zone.strength = Strength::Full;
    }
    zone
}
