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

/// A camera named after each stock type that needs no authored data, one for each of the director's
/// moods, blends that suit them, a shake named `shake`, and the default [`Screenplay`].
pub fn default_rig() -> Rig {
    build_default_rig().expect("the default rig names only stock types")
}

fn build_stock_registry() -> Result<Registry, Error> {
    let mut registry = Registry::default();
    camera_parts::register(&mut registry)?;
    camera_rigs::register_with_crew(&mut registry, camera_director::crew())?;
    camera_aim::register(&mut registry)?;
    camera_blend::register(&mut registry)?;
    camera_director::register(&mut registry)?;
    Ok(registry)
}

fn build_default_rig() -> Result<Rig, Error> {
    let mut rig = Rig::default();
    let registry = stock_registry();
    for camera_type in registry.iter() {
        if !camera_type.can(Ability::NeedsAuthoredData) {
            rig.add_camera(camera_type.name(), camera_type)?;
        }
    }
    rig.set_blend(None, Some("aim"), Blend::new(RAISE_WEAPON_TIME))?;
    rig.set_blend(Some("aim"), None, Blend::new(LOWER_WEAPON_TIME))?;
    // A replay starts at another time, and so does the game after it.
    rig.set_blend(None, Some("replay"), Blend::CUT)?;
    rig.set_blend(Some("replay"), None, Blend::CUT)?;
    add_moods(&mut rig, &registry)?;
    rig.add_shake("shake")?;
    rig.attach(Screenplay::default());
    Ok(rig)
}

/// Adds the cameras that the director films its [moods](camera_director::MOODS) with. Each is a
/// `close_shot` that uses one of cinema's conventions.
fn add_moods(rig: &mut Rig, registry: &Registry) -> Result<(), Error> {
    let close_shot = registry.get("close_shot")?;
    let canted = registry.changed(close_shot, &["roll"], &[])?;
    // From above, with a tilted horizon, and with the empty side of the picture behind the actor.
    let unease = [
        ("height_angle", 20.0),
        ("roll", 12.0),
        ("looking_room", -0.3),
        ("size", 1.2),
        ("fov_y", 50.0),
    ];
    // From below and through a wide lens, so that the actor towers.
    let power = [
        ("height_angle", -22.0),
        ("head_height", 0.55),
        ("size", 1.0),
        ("fov_y", 50.0),
    ];
    // Near the eye line, through a long lens that blurs all but the face.
    let intimacy = [
        ("line_angle", 22.0),
        ("size", 3.6),
        ("fov_y", 18.0),
        ("aperture", 1.8),
    ];

    let cameras = [
        (&canted, &unease[..]),
        (close_shot, &power),
        (close_shot, &intimacy),
    ];
    for (name, (camera_type, values)) in camera_director::MOODS.into_iter().zip(cameras) {
        let settings = rig.add_camera(name, camera_type)?;
        for (setting, value) in values {
            settings.set(*setting, *value)?;
        }
        rig.let_camera_give_way(name)?;
    }
    Ok(())
}
