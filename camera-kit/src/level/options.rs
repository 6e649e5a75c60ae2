//! How to read a level that an engine has put in its own world.

use camera_core::glam::{DMat4, Mat4};

use super::units::Units;

/// Which scene of a glTF file [`Level::from_bytes_with`](super::Level::from_bytes_with) reads, and where it stands.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LevelOptions {
    /// The file's units and up axis.
    pub units: Units,
    /// The scene's index in the file; the default scene if `None`.
    pub scene: Option<usize>,
    /// Moves, turns and scales the scene, once it is in metres with +Y up. Numbers in its markup stay as they are.
    pub placement: Mat4,
    /// For a scene that is in the world more than once: each thing of its markup is named `PREFIX/NAME`.
    pub prefix: Option<String>,
    /// Leaves out the triangles and the movers, for a game that has its own.
    pub markup_only: bool,
}

impl LevelOptions {
    pub(super) fn in_units(units: Units) -> Self {
        Self {
            units,
            ..Self::default()
        }
    }

    /// The transform from the file's space to the world.
    pub(super) fn file_to_world(&self) -> Result<DMat4, String> {
        let placement = self.placement.as_dmat4();
        if !placement.is_finite() || placement.determinant() == 0.0 {
            return Err("can't be placed by a transform that is flat or not finite".into());
        }
        Ok(placement * self.units.file_to_metres()?)
    }
}
