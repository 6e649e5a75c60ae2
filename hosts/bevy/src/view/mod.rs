//! Gives each screen's view to Bevy's camera.

#[cfg(feature = "render")]
mod effects;
#[cfg(feature = "render")]
pub(crate) mod hybrid;
mod projection;

use bevy::prelude::*;

use crate::plugin::Step;
use crate::space::Places;
use crate::{Cameras, WorldScale};
pub use projection::LensProjection;
pub(crate) use projection::aspect_of;

/// On a camera that has Bevy's `DepthOfField`: the lens sets its focal distance, aperture and sensor height. It needs
/// the feature `render`.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default, Debug, Clone)]
#[require(Cameras)]
pub struct DriveFocus;

/// On a 3D camera: it can change between perspective and orthographic without the blank frames in which Bevy compiles
/// other shaders. Its materials always use the shaders for a custom projection. It needs the feature `render`.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default, Debug, Clone)]
#[require(Cameras)]
pub struct SeamlessProjection;

pub(crate) fn set_up(app: &mut App) {
    app.register_type::<DriveFocus>()
        .register_type::<SeamlessProjection>()
        .add_systems(PostUpdate, (place, projection::project).in_set(Step::Show));
    #[cfg(feature = "render")]
    {
        effects::set_up(app);
        hybrid::set_up(app);
    }
}

fn place(
    screens: Query<(Entity, &Cameras, Option<&ChildOf>)>,
    scale: Res<WorldScale>,
    mut transforms: ParamSet<(Places, Query<&mut Transform>)>,
) {
    for (screen, cameras, child_of) in &screens {
        let pose = cameras.manager.view().pose;
        let in_world = Transform::from_translation(scale.to_units(pose.position))
            .with_rotation(Quat::from_array(pose.rotation.to_array()));
        let parent = child_of.map(|child_of| transforms.p0().of(child_of.parent()));

        let mut all = transforms.p1();
        let Ok(mut transform) = all.get_mut(screen) else {
            continue;
        };
        match parent {
            // It undoes the parent's scale too, which would otherwise scale the view.
            Some(parent) if parent.affine().matrix3.determinant() != 0.0 => {
                *transform = GlobalTransform::from(in_world).reparented_to(&parent);
            }
            Some(_) => {}
            None => {
                transform.translation = in_world.translation;
                transform.rotation = in_world.rotation;
            }
        }
    }
}
