//! The stock camera types, and the rig that has one of each.

use camera_blend::Rig;
use camera_core::parts::Ability;
use camera_core::{Blend, Error, Registry};
use camera_director::Screenplay;

/// Seconds of the blend to `aim`. Raising a weapon must feel instant.
const RAISE_WEAPON_TIME: f32 = 0.25;
/// Seconds of the blend from `aim`. Lowering a weapon can be gentler.
const LOWER_WEAPON_TIME: f32 = 0.35;

/// Every stock camera type and part. Register a game's own in it, and rig files can name those too.
pub fn stock_registry() -> Registry {
    build_stock_registry().expect("the stock types have distinct names and sound defaults")
}

/// A camera named after each stock type that needs no authored data, blends that suit them, a shake
/// named `shake`, and the default [`Screenplay`].
pub fn default_rig() -> Rig {
    build_default_rig().expect("the default rig names only stock types")
}

fn build_stock_registry() -> Result<Registry, Error> {
    let mut registry = Registry::default();
    camera_parts::register(&mut registry)?;
    camera_rigs::register(&mut registry)?;
    camera_aim::register(&mut registry)?;
    camera_blend::register(&mut registry)?;
    camera_director::register(&mut registry)?;
    Ok(registry)
}

fn build_default_rig() -> Result<Rig, Error> {
    let mut rig = Rig::default();
    for camera_type in stock_registry().iter() {
        if !camera_type.can(Ability::NeedsAuthoredData) {
            rig.add_camera(camera_type.name(), camera_type)?;
        }
    }
    rig.set_blend(None, Some("aim"), Blend::new(RAISE_WEAPON_TIME))?;
    rig.set_blend(Some("aim"), None, Blend::new(LOWER_WEAPON_TIME))?;
    // A replay starts at another time, and so does the game after it.
    rig.set_blend(None, Some("replay"), Blend::CUT)?;
    rig.set_blend(Some("replay"), None, Blend::CUT)?;
    rig.add_shake("shake")?;
    rig.attach(Screenplay::default());
    Ok(rig)
}
