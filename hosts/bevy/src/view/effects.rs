//! What Bevy's renderer needs of a view besides its place and its projection.

use bevy::anti_alias::taa::TemporalAntiAliasing;
use bevy::camera::CameraUpdateSystems;
use bevy::core_pipeline::prepass::PreviousViewData;
use bevy::post_process::dof::DepthOfField;
use bevy::prelude::*;

use super::DriveFocus;
use crate::plugin::Step;
use crate::{Cameras, WorldScale};

const MILLIMETRES_PER_METRE: f32 = 1000.0;

pub(super) fn set_up(app: &mut App) {
    let forget_last_view = forget_last_view
        .after(TransformSystems::Propagate)
        .after(CameraUpdateSystems);
    app.add_systems(PostUpdate, (focus, reset_history).in_set(Step::Show))
        .add_systems(PostUpdate, forget_last_view);
}

fn focus(
    mut screens: Query<(&Cameras, &mut DepthOfField), With<DriveFocus>>,
    scale: Res<WorldScale>,
) {
    for (cameras, mut depth_of_field) in &mut screens {
        let lens = cameras.manager.view().lens;
        let sensor_height = lens.sensor_height_mm / MILLIMETRES_PER_METRE;
        depth_of_field.focal_distance = lens.focus_distance * scale.units_per_metre();
        depth_of_field.sensor_height = sensor_height * scale.units_per_metre();
        depth_of_field.aperture_f_stops = lens.aperture;
    }
}

fn reset_history(mut screens: Query<(&Cameras, &mut TemporalAntiAliasing)>) {
    for (cameras, mut anti_aliasing) in &mut screens {
        if cameras.manager.view().cut {
            anti_aliasing.reset = true;
        }
    }
}

/// Motion vectors are taken against the last frame's view, so motion blur would smear the first frame after a cut.
fn forget_last_view(
    mut screens: Query<(&Cameras, &Camera, &GlobalTransform, &mut PreviousViewData)>,
) {
    for (cameras, camera, place, mut last_view) in &mut screens {
        if !cameras.manager.view().cut {
            continue;
        }
        let world_from_view = place.to_matrix();
        let view_from_world = world_from_view.inverse();
        let clip_from_view = camera.clip_from_view();
        let view_from_clip = clip_from_view.inverse();
        *last_view = PreviousViewData {
            view_from_world,
            clip_from_world: clip_from_view * view_from_world,
            clip_from_view,
            world_from_clip: world_from_view * view_from_clip,
            view_from_clip,
        };
    }
}
