//! An object whose `cam` is `interest`.

use camera_blend::Rig;
use camera_core::parts::PointOfInterest;

use super::error::MarkupError;
use super::keys::allow_only;
use crate::level::object::Object;

pub(super) fn add_interest(object: &Object, rig: &mut Rig) -> Result<(), MarkupError> {
    allow_only(object, &["range", "weight"])?;
    let Some(range) = object.number("range")? else {
        return Err("needs `cam.range`, the metres from which it draws the view".into());
    };
    let mut point = PointOfInterest::new(object.pose().position, range);
    if let Some(weight) = object.number("weight")? {
        point.weight = weight;
    }
    rig.add_interest(&object.name, point)?;
    Ok(())
}
