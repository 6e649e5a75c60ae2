use camera_blend::{Rig, Volume, Zone};
use camera_core::glam::Vec3;
use camera_core::{Blend, Error, Spline};

/// A preset for platformers. The game requests `platformer` every frame, and these zones take over from it.
///
/// ```
/// use camera_kit::{PlatformerZones, Volume};
///
/// let mut rig = camera_kit::default_rig();
/// let pit = Volume::sphere([0.0, -4.0, -20.0], 4.0)?;
/// PlatformerZones::default().with_pit(pit).add_to(&mut rig, "world 1")?;
/// # Ok::<(), camera_kit::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct PlatformerZones {
    lookouts: Vec<(Volume, Vec3)>,
    walls: Vec<(Volume, Spline)>,
    pits: Vec<Volume>,
}

impl PlatformerZones {
    /// In `area`, a `pan` camera watches from `eye`.
    #[must_use]
    pub fn with_lookout(mut self, area: Volume, eye: impl Into<Vec3>) -> Self {
        self.lookouts.push((area, eye.into()));
        self
    }

    /// In `area`, `side_scroll` shows the wall that `path` runs along, from the screen's left to its right.
    #[must_use]
    pub fn with_wall(mut self, area: Volume, path: Spline) -> Self {
        self.walls.push((area, path));
        self
    }

    /// In `area`, `pitfall` watches the fall from above.
    #[must_use]
    pub fn with_pit(mut self, area: Volume) -> Self {
        self.pits.push(area);
        self
    }

    /// Adds the zones and their cameras as a piece of the level. They extend the rig's `pan`, `side_scroll` and
    /// `pitfall`, and are named as in `PIECE wall 1`.
    pub fn add_to(&self, rig: &mut Rig, piece: &str) -> Result<(), Error> {
        let lookouts = self.lookouts.iter().map(|(area, eye)| {
            (
                "lookout",
                "pan",
                area,
                Some(("position", Some(*eye).into())),
                0.9,
            )
        });
        let walls = self.walls.iter().map(|(area, path)| {
            (
                "wall",
                "side_scroll",
                area,
                Some(("wall", Some(path.clone()).into())),
                0.9,
            )
        });
        let pits = self
            .pits
            .iter()
            .map(|area| ("pit", "pitfall", area, None::<(_, camera_core::Value)>, 0.5));
        rig.load_piece(piece, |rig| {
            (1..)
                .zip(lookouts)
                .chain((1..).zip(walls))
                .chain((1..).zip(pits))
                .try_for_each(|(number, (kind, base, area, setting, seconds))| {
                    let name = format!("{piece} {kind} {number}");
                    let settings = rig.extend_camera(&name, base)?;
                    setting.map_or(Ok(()), |(setting, value)| settings.set(setting, value))?;
                    rig.add_zone(
                        &name,
                        Zone::new(area.clone()).with_request(
                            camera_core::Request::new(&name).with_blend(Blend::new(seconds)),
                        ),
                    )
                })
        })
    }
}
