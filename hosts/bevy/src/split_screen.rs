//! Shares a window out among cameras.

use bevy::camera::Viewport;
use bevy::prelude::*;

use crate::Cameras;
use crate::complaints::Complaints;
use crate::plugin::Step;
use crate::spawn_order::SpawnOrder;

/// On each of up to four active cameras that share a window: the plugin sets its viewport and its `order`, and fits its
/// lens to show as much as the whole window would. Two are one above the other.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default, Debug, Clone)]
#[require(Cameras, WindowPart)]
pub struct SplitScreen;

/// In fractions of the window, once it has been laid out.
#[derive(Component, Default)]
pub(crate) struct WindowPart(pub Option<camera_kit::Viewport>);

pub(crate) fn set_up(app: &mut App) {
    app.register_type::<SplitScreen>()
        .add_systems(PostUpdate, lay_out.in_set(Step::Survey))
        .add_observer(give_back_the_window);
}

fn lay_out(
    mut screens: Query<(Entity, &mut Camera, &mut WindowPart, &SpawnOrder), With<SplitScreen>>,
    mut complaints: ResMut<Complaints>,
    mut active: Local<Vec<(SpawnOrder, Entity)>>,
) {
    active.clear();
    for (screen, camera, _, &order) in &screens {
        if camera.is_active {
            active.push((order, screen));
        }
    }
    active.sort_unstable();
    let count = active.len();
    if camera_kit::Viewport::split(count).count() < count {
        complaints.add(format!(
            "`SplitScreen` lays out up to four cameras, and {count} have it"
        ));
    }

    let parts = camera_kit::Viewport::split(count);
    for ((order, part), &(_, screen)) in (0..).zip(parts).zip(&*active) {
        let Ok((_, mut camera, mut window_part, _)) = screens.get_mut(screen) else {
            continue;
        };
        window_part.0 = Some(part);
        camera.order = order;
        if let Some(window_size) = camera.physical_target_size() {
            camera.viewport = Some(in_pixels(part, window_size));
        }
    }
}

/// Both corners are rounded, so that neighbours meet with no gap.
fn in_pixels(part: camera_kit::Viewport, window_size: UVec2) -> Viewport {
    let pixel_at = |fractions: [f32; 2]| (Vec2::from(fractions) * window_size.as_vec2()).round();
    let start = pixel_at(part.corner.into()).as_uvec2();
    let end = pixel_at((part.corner + part.size).into()).as_uvec2();
    Viewport {
        physical_position: start,
        physical_size: (end - start).max(UVec2::ONE),
        ..default()
    }
}

fn give_back_the_window(
    removed: On<Remove, SplitScreen>,
    mut screens: Query<(&mut Camera, &mut WindowPart)>,
) {
    if let Ok((mut camera, mut part)) = screens.get_mut(removed.entity) {
        camera.viewport = None;
        part.0 = None;
    }
}
