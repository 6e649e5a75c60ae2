use camera_blend::Rig;
use camera_core::{Blend, Error, Registry};
use camera_director::Screenplay;

/// Every stock camera type. Register a game's own types in it, and rig files can name those too.
pub fn stock_registry() -> Registry {
    let mut registry = Registry::default();
    [
        camera_rigs::register,
        camera_aim::register,
        camera_blend::register,
        camera_director::register,
    ]
    .iter()
    .try_for_each(|register| register(&mut registry))
    .expect("the stock types have distinct names and sound defaults");
    registry
}

/// A camera named after each stock type that needs no authored data, blends that suit them, a shake named `shake`,
/// and the default [`Screenplay`].
pub fn default_rig() -> Rig {
    rig_of(&stock_registry()).expect("the default rig names only stock types")
}

fn rig_of(stock: &Registry) -> Result<Rig, Error> {
    let mut rig = Rig::default();
    for camera_type in stock
        .iter()
        .filter(|known| !["spline", "animated"].contains(&known.name()))
    {
        rig.add_camera(camera_type.name(), camera_type)?;
    }
    // Raising a weapon must feel instant; lowering it can be gentler.
    rig.set_blend(None, Some("aim"), Blend::new(0.25))?;
    rig.set_blend(Some("aim"), None, Blend::new(0.35))?;
    // A replay starts at another time, and so does the game after it.
    rig.set_blend(None, Some("replay"), Blend::CUT)?;
    rig.set_blend(Some("replay"), None, Blend::CUT)?;
    rig.add_shake("shake")?;
    rig.attach(Screenplay::default());
    Ok(rig)
}
