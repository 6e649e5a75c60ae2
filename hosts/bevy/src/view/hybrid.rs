//! What Bevy's renderer needs in order to draw a blend between a perspective and an orthographic lens.

use bevy::light::cluster::ClusterConfig;
use bevy::prelude::*;
use bevy::render::camera::extract_cameras;
use bevy::render::sync_world::RenderEntity;
use bevy::render::{Extract, ExtractSchedule, RenderApp};

use super::SeamlessProjection;
use crate::Cameras;
use crate::plugin::Step;

/// As many as Bevy has by default.
const DEPTH_SLICES: u32 = 24;

/// The camera's own way of clustering lights, if it had one, while the plugin has put another in its place.
#[derive(Component)]
struct OwnClusters(Option<ClusterConfig>);

pub(super) fn set_up(app: &mut App) {
    app.add_systems(PostUpdate, keep_lights.in_set(Step::Show));
}

/// Call it once Bevy's renderer has been built.
pub(crate) fn finish(app: &mut App) {
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer.add_systems(ExtractSchedule, keep_shaders.after(extract_cameras));
    }
}

type Screen<'a> = (
    Entity,
    &'a Cameras,
    Option<&'a ClusterConfig>,
    Option<&'a OwnClusters>,
);

/// Bevy sorts point and spot lights into cells that fan out from the eye, or else run parallel. Neither fits a lens that
/// is between the two, and lights go missing. So the cells become slices
/// by depth, each as wide as the picture. `ClusterConfig::Single` loses them too, when the graphics card does the sorting.
fn keep_lights(mut commands: Commands, screens: Query<Screen, With<Camera3d>>) {
    for (screen, cameras, config, set_aside) in &screens {
        let lens = cameras.manager.view().lens;
        let is_between = lens.fov_y() > 0.0 && lens.half_extents(0.0).y > 0.0;
        let mut screen = commands.entity(screen);
        match set_aside {
            None if is_between => {
                let slices = ClusterConfig::XYZ {
                    dimensions: UVec3::new(1, 1, DEPTH_SLICES),
                    z_config: default(),
                    dynamic_resizing: false,
                };
                screen.try_insert((OwnClusters(config.copied()), slices));
            }
            Some(&OwnClusters(own)) if !is_between => {
                screen.try_remove::<(OwnClusters, ClusterConfig)>();
                if let Some(own) = own {
                    screen.try_insert(own);
                }
            }
            _ => {}
        }
    }
}

type Drawn<'a> = (RenderEntity, &'a Camera, &'a Projection);

/// Bevy compiles each material's shaders again for each kind of projection, and draws nothing while it does. Those for
/// a custom one suit all kinds, so the renderer is told that this camera's is always custom.
fn keep_shaders(mut commands: Commands, screens: Extract<Query<Drawn, With<SeamlessProjection>>>) {
    for (in_renderer, _, projection) in screens.iter().filter(|(_, camera, _)| camera.is_active) {
        let custom = match projection {
            Projection::Perspective(lens) => Projection::custom(lens.clone()),
            Projection::Orthographic(lens) => Projection::custom(lens.clone()),
            Projection::Custom(_) => continue,
        };
        commands.entity(in_renderer).try_insert(custom);
    }
}
