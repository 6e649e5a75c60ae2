//! The zones that hand over from `platformer` to the other platforming cameras.

use camera_blend::{Rig, Volume, Zone};
use camera_core::glam::Vec3;
use camera_core::{Blend, Error, Request, Spline};

/// Seconds of the blend into a lookout or a wall.
const BLEND_TIME: f32 = 0.9;
/// Seconds of the blend into a pit, which is shorter because a fall is soon over.
const PIT_BLEND_TIME: f32 = 0.5;

/// A preset for platformers. The game requests `platformer` every frame, and these zones take over
/// from it.
///
/// ```
/// # use camera_blend::{Rig, Volume};
/// # use camera_rigs::PlatformerZones;
/// # let mut registry = camera_core::Registry::default();
/// # camera_rigs::register(&mut registry)?;
/// # let mut rig = Rig::default();
/// # rig.add_camera("pitfall", registry.get("pitfall")?)?;
/// let pit = Volume::sphere([0.0, -4.0, -20.0], 4.0)?;
/// PlatformerZones::default().with_pit(pit).add_to(&mut rig, "world 1")?;
/// # Ok::<(), camera_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct PlatformerZones {
    lookouts: Vec<Lookout>,
    walls: Vec<Wall>,
    pits: Vec<Volume>,
}

#[derive(Clone, Debug)]
struct Lookout {
    area: Volume,
    eye: Vec3,
}

#[derive(Clone, Debug)]
struct Wall {
    area: Volume,
    path: Spline,
}

impl PlatformerZones {
    /// In `area`, a `pan` camera watches from `eye`.
    #[must_use]
    pub fn with_lookout(mut self, area: Volume, eye: impl Into<Vec3>) -> Self {
        let eye = eye.into();
        self.lookouts.push(Lookout { area, eye });
        self
    }

    /// In `area`, `side_scroll` shows the wall that `path` runs along, from the screen's left to
    /// its right.
    #[must_use]
    pub fn with_wall(mut self, area: Volume, path: Spline) -> Self {
        self.walls.push(Wall { area, path });
        self
    }

    /// In `area`, `pitfall` watches the fall from above.
    #[must_use]
    pub fn with_pit(mut self, area: Volume) -> Self {
        self.pits.push(area);
        self
    }

    /// Adds the zones and their cameras as a piece of the level. They extend the rig's `pan`,
    /// `side_scroll` and `pitfall`, and are named as in `PIECE wall 1`.
    pub fn add_to(&self, rig: &mut Rig, piece: &str) -> Result<(), Error> {
        rig.load_piece(piece, |rig| {
            for (number, lookout) in (1..).zip(&self.lookouts) {
                let name = format!("{piece} lookout {number}");
                let settings = rig.extend_camera(&name, "pan")?;
                settings.set("position", Some(lookout.eye))?;
                add_zone(rig, &name, &lookout.area, BLEND_TIME)?;
            }
            for (number, wall) in (1..).zip(&self.walls) {
                let name = format!("{piece} wall {number}");
                let settings = rig.extend_camera(&name, "side_scroll")?;
                settings.set("wall", Some(wall.path.clone()))?;
                add_zone(rig, &name, &wall.area, BLEND_TIME)?;
            }
            for (number, area) in (1..).zip(&self.pits) {
                let name = format!("{piece} pit {number}");
                rig.extend_camera(&name, "pitfall")?;
                add_zone(rig, &name, area, PIT_BLEND_TIME)?;
            }
            Ok(())
        })
    }
}

/// Adds a zone that requests the camera of the same name.
fn add_zone(rig: &mut Rig, name: &str, area: &Volume, blend_time: f32) -> Result<(), Error> {
    let request = Request::new(name).with_blend(Blend::new(blend_time));
    rig.add_zone(name, Zone::new(area.clone()).with_request(request))
}
