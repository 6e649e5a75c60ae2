//! The mouse, and grabbing its cursor.

use bevy::ecs::system::SystemParam;
use bevy::input::mouse::{AccumulatedMouseMotion, AccumulatedMouseScroll, MouseScrollUnit};
use bevy::prelude::*;
use bevy::window::{CursorGrabMode, CursorOptions};

use super::area::{Area, Areas};
use super::ui::Ui;
use super::{CameraControls, MouseLook, with_y_up};
use crate::Cameras;
use crate::spawn_order::SpawnOrder;

/// The camera that has the grabbed cursor, if one does.
#[derive(Resource, Default)]
pub(super) struct Grab(Option<Holder>);

#[derive(Clone, Copy)]
struct Holder {
    screen: Entity,
    window: Entity,
}

/// What the mouse is doing to one camera.
#[derive(Component, Default)]
pub(super) struct HeldButtons {
    is_turning: bool,
    is_dragging: bool,
    /// It has the grabbed cursor, or the free one is over it and not over the UI.
    pub has_pointer: bool,
}

#[derive(SystemParam)]
pub(super) struct Mouse<'w, 's> {
    buttons: Res<'w, ButtonInput<MouseButton>>,
    motion: Res<'w, AccumulatedMouseMotion>,
    scroll: Res<'w, AccumulatedMouseScroll>,
    areas: Areas<'w, 's>,
    ui: Ui<'w, 's>,
}

impl Mouse<'_, '_> {
    /// Where the cursor is, unless it is outside the window or the UI has it.
    fn free_cursor(&self, area: &Area) -> Option<Vec2> {
        let cursor = area.window.physical_cursor_position()?;
        (!self.ui.covers(area, cursor)).then_some(cursor)
    }

    fn is_in_use(&self) -> bool {
        self.buttons.get_pressed().len() > 0 || self.scroll.delta.y != 0.0
    }

    fn notches(&self) -> f32 {
        match self.scroll.unit {
            MouseScrollUnit::Line => self.scroll.delta.y,
            MouseScrollUnit::Pixel => {
                self.scroll.delta.y / MouseScrollUnit::SCROLL_UNIT_CONVERSION_FACTOR
            }
        }
    }

    /// Whether a drag with `button` is under way. One can start only where the camera has the pointer.
    fn drags(&self, button: Option<MouseButton>, was_dragging: bool, has_pointer: bool) -> bool {
        button.is_some_and(|button| {
            let starts = has_pointer && self.buttons.just_pressed(button);
            starts || (was_dragging && self.buttons.pressed(button))
        })
    }
}

pub(super) fn grab_and_release(
    screens: Query<(Entity, &CameraControls, Option<&Camera>, &SpawnOrder)>,
    mouse: Mouse,
    keys: Res<ButtonInput<KeyCode>>,
    mut cursors: Query<&mut CursorOptions>,
    mut grab: ResMut<Grab>,
    mut disabled: Local<Vec<Entity>>,
) {
    let wanting = screens.iter().filter(|(_, controls, camera, _)| {
        controls.is_on(*camera) && controls.mouse == MouseLook::Grabbed
    });
    let in_focus = wanting.filter_map(|(screen, controls, _, order)| {
        let area = mouse.areas.of(screen).filter(|area| area.window.focused)?;
        Some((*order, screen, controls, area))
    });
    let first = in_focus.min_by_key(|(order, ..)| *order);

    let is_resumed = first.is_some_and(|(_, screen, ..)| disabled.contains(&screen));
    disabled.clear();
    disabled.extend(
        screens
            .iter()
            .filter(|(_, controls, ..)| !controls.enabled)
            .map(|(screen, ..)| screen),
    );

    let last_holder = grab.0.take();
    if let Some(Holder { window, .. }) = last_holder
        && first.is_none_or(|(.., area)| area.window_entity != window)
        && let Ok(mut cursor) = cursors.get_mut(window)
    {
        set_grabbed(&mut cursor, false);
    }

    let Some((_, screen, controls, area)) = first else {
        return;
    };
    let window = area.window_entity;
    let Ok(mut cursor) = cursors.get_mut(window) else {
        return;
    };
    // The game may grab or free the cursor too, so the window says which it is.
    if cursor.grab_mode == CursorGrabMode::None {
        let is_clicked =
            mouse.buttons.just_pressed(MouseButton::Left) && mouse.free_cursor(&area).is_some();
        if is_clicked || is_resumed {
            set_grabbed(&mut cursor, true);
        }
    } else if controls.release.is_some_and(|key| keys.just_pressed(key)) {
        set_grabbed(&mut cursor, false);
    }
    grab.0 = (cursor.grab_mode != CursorGrabMode::None).then_some(Holder { screen, window });
}

fn set_grabbed(cursor: &mut CursorOptions, is_grabbed: bool) {
    cursor.visible = !is_grabbed;
    cursor.grab_mode = if is_grabbed {
        CursorGrabMode::Locked
    } else {
        CursorGrabMode::None
    };
}

type Screen<'a> = (
    Entity,
    &'a CameraControls,
    Option<&'a Camera>,
    &'a mut Cameras,
    &'a mut HeldButtons,
);

pub(super) fn steer(mut screens: Query<Screen>, mouse: Mouse, grab: Res<Grab>) {
    for (screen, controls, camera, mut cameras, mut held) in &mut screens {
        let area = mouse.areas.of(screen).filter(|_| controls.is_on(camera));
        let Some(area) = area else {
            *held = HeldButtons::default();
            continue;
        };
        let holds_cursor = grab.0.is_some_and(|holder| holder.screen == screen);
        let is_under_cursor = || {
            let cursor = mouse.free_cursor(&area);
            cursor.is_some_and(|cursor| area.rect.contains(cursor))
        };
        let has_pointer =
            holds_cursor || (grab.0.is_none() && mouse.is_in_use() && is_under_cursor());
        let turn_button = match controls.mouse {
            MouseLook::WhileHeld(button) => Some(button),
            _ => None,
        };
        *held = HeldButtons {
            is_turning: mouse.drags(turn_button, held.is_turning, has_pointer),
            is_dragging: mouse.drags(controls.drag, held.is_dragging, has_pointer),
            has_pointer,
        };

        let look = &mut cameras.look;
        if holds_cursor || held.is_turning {
            look.mouse += with_y_up(mouse.motion.delta);
        }
        if has_pointer && controls.wheel {
            look.zoom += mouse.notches();
        }
        // A drag has no way to go on outside the window, where the cursor has no position.
        if let Some(cursor) = area.window.physical_cursor_position()
            && !holds_cursor
        {
            look.cursor = area.on_screen(cursor);
            look.grab |= held.is_dragging;
        }
    }
}
