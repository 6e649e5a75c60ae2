//! Turns the `cam` properties of a level's objects into cameras, clips, shakes, sequences, zones
//! and points of interest.

mod camera;
mod clip;
mod driven;
mod error;
mod interest;
mod keys;
mod kind;
mod lookup;
mod parts;
mod rail;
mod sequence;
mod settings;
mod shake;
mod volume;
mod zone;

use camera_blend::Rig;
use camera_core::Registry;

use super::object::Object;
use error::MarkupError;
use keys::allow_only;
use kind::Kind;
use lookup::{Index, Objects};

/// Adds the markup of all of a level's objects to a rig. An error names the object.
pub(super) fn add_all(
    objects: &[Object],
    rig: &mut Rig,
    registry: &Registry,
) -> Result<(), String> {
    let mut marked = Vec::new();
    for object in objects.iter().filter(|object| object.has_markup()) {
        let kind = Kind::of(object).map_err(|cause| object.error(cause))?;
        marked.push((kind, object));
    }
    // Each kind refers only to those before it. Cameras that extend others come after the rest, so
    // a camera may extend one of the level's that extends nothing itself.
    marked.sort_by_key(|&(kind, object)| (kind, object.get("extends").is_some()));

    let objects = &Index::new(objects);
    for (kind, object) in marked {
        add_one(kind, object, objects, rig, registry).map_err(|cause| object.error(cause))?;
    }
    Ok(())
}

fn add_one(
    kind: Kind,
    object: &Object,
    objects: Objects,
    rig: &mut Rig,
    registry: &Registry,
) -> Result<(), MarkupError> {
    match kind {
        Kind::Anchor => {
            allow_only(object, &[])?;
            rig.add_anchor(&object.name, object.pose())?;
        }
        // Rails and volumes are only checked here. They reach the rig through what names them.
        Kind::Rail => {
            allow_only(object, &["reverse"])?;
            rail::read_rail(object, objects)?;
        }
        Kind::Volume => {
            allow_only(object, &["shape"])?;
            volume::read_named_volume(object)?;
        }
        Kind::Clip => clip::add_clip(object, objects, rig)?,
        Kind::Shake => shake::add_shake(object, objects, rig)?,
        Kind::Camera => camera::add_camera(object, objects, rig, registry)?,
        Kind::Sequence => sequence::add_sequence(object, objects, rig)?,
        Kind::Zone => zone::add_zone(object, objects, rig)?,
        Kind::Interest => interest::add_interest(object, rig)?,
    }
    Ok(())
}
