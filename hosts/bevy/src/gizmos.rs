//! Draws what the cameras ask of the world.

use bevy::color::palettes::css;
use bevy::prelude::*;
use camera_kit::{DebugRole, DebugShape};

use crate::plugin::Step;
use crate::{Cameras, WorldScale};

/// On a camera: draws its probes as gizmos. Green is free, red is blocked, blue is predicted, yellow is the pivot and
/// white is the guard. Most lie along the line of sight, so look from another camera or from the `fly` camera.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default, Debug, Clone)]
#[require(Cameras)]
pub struct ShowProbes;

pub(crate) fn set_up(app: &mut App) {
    let draw = draw.run_if(resource_exists::<GizmoConfigStore>);
    app.register_type::<ShowProbes>()
        .add_systems(PostUpdate, gather.in_set(Step::Request))
        .add_systems(PostUpdate, draw.in_set(Step::Show))
        .add_observer(stop_gathering);
}

fn gather(mut screens: Query<&mut Cameras, With<ShowProbes>>) {
    for mut cameras in &mut screens {
        cameras.manager.show_debug_shapes(true);
    }
}

fn stop_gathering(removed: On<Remove, ShowProbes>, mut screens: Query<&mut Cameras>) {
    if let Ok(mut cameras) = screens.get_mut(removed.entity) {
        cameras.manager.show_debug_shapes(false);
    }
}

fn draw(screens: Query<&Cameras, With<ShowProbes>>, scale: Res<WorldScale>, mut gizmos: Gizmos) {
    for cameras in &screens {
        for (shape, role) in cameras.manager.debug_shapes().iter() {
            let colour = colour_of(role);
            match shape {
                DebugShape::Line { from, to } => {
                    gizmos.line(scale.to_units(from), scale.to_units(to), colour);
                }
                DebugShape::Sphere { centre, radius } => {
                    let radius = radius * scale.units_per_metre();
                    gizmos.sphere(scale.to_units(centre), radius, colour);
                }
                _ => {}
            }
        }
    }
}

fn colour_of(role: DebugRole) -> Srgba {
    match role {
        DebugRole::Free => css::LIME,
        DebugRole::Blocked => css::RED,
        DebugRole::Predicted => css::DEEP_SKY_BLUE,
        DebugRole::Pivot => css::YELLOW,
        _ => css::WHITE,
    }
}
