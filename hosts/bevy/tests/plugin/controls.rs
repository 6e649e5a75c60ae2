//! The default bindings, given the messages that a window would send.

use bevy::input::ButtonState;
use bevy::input::gamepad::{
    RawGamepadAxisChangedEvent, RawGamepadButtonChangedEvent, RawGamepadEvent,
};
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::mouse::{MouseButtonInput, MouseMotion, MouseScrollUnit, MouseWheel};
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::window::{CursorGrabMode, CursorOptions, PrimaryWindow};
use bevy_camera_kit::*;

use crate::game::{Game, headless_app};

/// In a window of 1280 by 720.
const MIDDLE: Vec2 = Vec2::new(640.0, 360.0);
const ON_THE_PANEL: Vec2 = Vec2::new(50.0, 50.0);

struct Desk {
    game: Game,
    window: Entity,
}

impl Desk {
    fn new() -> Self {
        let mut game = Game::new();
        let window = game.spawn((Window::default(), PrimaryWindow));
        let mut desk = Self { game, window };
        desk.point_at(MIDDLE);
        desk.game.run(0.1);
        desk
    }

    /// With Bevy's UI laid out: a HUD over the whole window, and `corner` in 100 pixels at its top left.
    fn with_ui(corner: impl Bundle) -> Self {
        let mut app = headless_app(None);
        app.add_plugins((
            WindowPlugin::default(),
            ImagePlugin::default(),
            bevy::image::TextureAtlasPlugin,
            bevy::text::TextPlugin,
            bevy::ui::UiPlugin,
            CameraKitPlugin::without_walls(),
        ));
        let mut game = Game::start(app);
        let mut windows = game.world().query_filtered::<Entity, With<Window>>();
        let window = windows.single(game.world()).unwrap();
        let mut camera = Camera::default();
        camera.computed.target_info = Some(bevy::camera::RenderTargetInfo {
            physical_size: UVec2::new(1280, 720),
            scale_factor: 1.0,
        });
        game.entity(game.camera).insert(camera);
        let sized = |size: Val| Node {
            width: size,
            height: size,
            ..default()
        };
        game.spawn((sized(percent(100)), children![(sized(px(100)), corner)]));
        game.run(0.1);
        Self { game, window }
    }

    fn send(&mut self, message: impl Message) {
        self.game.world().write_message(message);
        self.game.step();
    }

    fn point_at(&mut self, point: Vec2) {
        self.game
            .edit::<Window>(self.window)
            .set_cursor_position(Some(point));
    }

    fn button(&mut self, button: MouseButton, state: ButtonState) {
        let window = self.window;
        self.send(MouseButtonInput {
            button,
            state,
            window,
        });
    }

    fn click(&mut self) {
        self.button(MouseButton::Left, ButtonState::Pressed);
        self.button(MouseButton::Left, ButtonState::Released);
    }

    fn tap(&mut self, key_code: KeyCode) {
        for state in [ButtonState::Pressed, ButtonState::Released] {
            self.send(KeyboardInput {
                key_code,
                logical_key: Key::Dead(None),
                state,
                text: None,
                repeat: false,
                window: self.window,
            });
        }
    }

    fn scroll(&mut self, notches: f32) {
        self.send(MouseWheel {
            unit: MouseScrollUnit::Line,
            x: 0.0,
            y: notches,
            window: self.window,
            phase: TouchPhase::Moved,
        });
    }

    fn finger(&mut self, id: u64, phase: TouchPhase, position: Vec2) {
        self.send(TouchInput {
            phase,
            position,
            window: self.window,
            force: None,
            id,
        });
    }

    /// The degrees that the view turns to the right, and up.
    fn turn_from(&mut self, action: impl FnOnce(&mut Self)) -> [f32; 2] {
        let before = self.game.cameras().manager.angles();
        action(self);
        self.game.run(0.2);
        let after = self.game.cameras().manager.angles();
        [before.yaw - after.yaw, after.pitch - before.pitch].map(|turn| turn.to_degrees().round())
    }

    /// Moves the mouse 100 counts right and 50 away.
    fn mouse_turn(&mut self) -> [f32; 2] {
        let delta = Vec2::new(100.0, -50.0);
        self.turn_from(|desk| desk.send(MouseMotion { delta }))
    }

    fn swipe_from(&mut self, start: Vec2) -> [f32; 2] {
        self.turn_from(|desk| {
            desk.finger(1, TouchPhase::Started, start);
            desk.finger(1, TouchPhase::Moved, start + Vec2::new(100.0, -25.0));
            desk.game.run(0.1);
            desk.finger(1, TouchPhase::Ended, start + Vec2::new(100.0, -25.0));
        })
    }

    fn comes_closer_from(&mut self, action: impl FnOnce(&mut Self)) -> bool {
        let before = self.game.eye().length();
        action(self);
        self.game.run(1.0);
        self.game.eye().length() < before - 0.2
    }

    fn is_grabbed(&self) -> bool {
        let cursor = self.game.get::<CursorOptions>(self.window).unwrap();
        assert_eq!(cursor.visible, cursor.grab_mode == CursorGrabMode::None);
        !cursor.visible
    }

    fn controls(&mut self) -> Mut<'_, CameraControls> {
        self.game.edit(self.game.camera)
    }
}

const NO_TURN: [f32; 2] = [0.0, 0.0];
const MOUSE_TURN: [f32; 2] = [12.0, 6.0];
const SWIPE_TURN: [f32; 2] = [24.0, 6.0];

#[test]
fn the_mouse_looks_from_a_click_until_something_lets_it_go() {
    let ways_out: [fn(&mut Desk); 4] = [
        |desk| desk.tap(KeyCode::Escape),
        |desk| desk.game.edit::<Window>(desk.window).focused = false,
        |desk| desk.controls().enabled = false,
        |desk| {
            _ = desk
                .game
                .entity(desk.game.camera)
                .remove::<CameraControls>()
        },
    ];
    for let_go in ways_out {
        let mut desk = Desk::new();
        assert_eq!(desk.mouse_turn(), NO_TURN);
        desk.click();
        assert!(desk.is_grabbed());
        assert_eq!(desk.mouse_turn(), MOUSE_TURN);
        let_go(&mut desk);
        assert_eq!(desk.mouse_turn(), NO_TURN);
        assert!(!desk.is_grabbed());
    }
}

#[test]
fn closing_a_menu_grabs_the_cursor_again() {
    let mut desk = Desk::new();
    desk.click();
    desk.tap(KeyCode::Escape);
    desk.controls().enabled = false;
    assert_eq!(desk.mouse_turn(), NO_TURN);
    desk.controls().enabled = true;
    desk.game.step();
    assert!(desk.is_grabbed());
    assert_eq!(desk.mouse_turn(), MOUSE_TURN);
}

#[test]
fn with_a_free_cursor_the_mouse_looks_during_a_drag() {
    let mut desk = Desk::new();
    *desk.controls() = CameraControls::with_free_cursor();
    desk.button(MouseButton::Left, ButtonState::Pressed);
    desk.game.world().insert_resource(PointerOverUi(true));
    assert_eq!(desk.mouse_turn(), MOUSE_TURN);
    assert!(!desk.is_grabbed());
    desk.button(MouseButton::Left, ButtonState::Released);
    assert_eq!(desk.mouse_turn(), NO_TURN);
    // This one starts over the UI.
    desk.button(MouseButton::Left, ButtonState::Pressed);
    desk.game.world().insert_resource(PointerOverUi(false));
    assert_eq!(desk.mouse_turn(), NO_TURN);
}

#[test]
fn the_wheel_and_a_pinch_zoom() {
    assert!(Desk::new().comes_closer_from(|desk| desk.scroll(3.0)));
    assert!(Desk::new().comes_closer_from(|desk| {
        desk.finger(1, TouchPhase::Started, MIDDLE);
        desk.finger(2, TouchPhase::Started, MIDDLE + 50.0);
        desk.finger(2, TouchPhase::Moved, MIDDLE + 100.0);
    }));
}

#[test]
fn a_finger_looks_only_in_its_part_of_the_screen() {
    let mut desk = Desk::new();
    desk.controls().touch = Some(Rect::new(0.5, 0.0, 1.0, 1.0));
    assert_eq!(desk.swipe_from(MIDDLE - 50.0), NO_TURN);
    assert_eq!(desk.swipe_from(MIDDLE + 50.0), SWIPE_TURN);
}

#[test]
fn buttons_and_panels_take_the_pointer_and_a_hud_does_not() {
    let panel = || BackgroundColor(Color::BLACK);
    let cases = [
        (Desk::with_ui(Button), true),
        (Desk::with_ui(panel()), true),
        (Desk::with_ui((panel(), Pickable::IGNORE)), false),
        (Desk::with_ui((Button, Visibility::Hidden)), false),
        (Desk::with_ui(()), false),
    ];
    for (index, (mut desk, is_taken)) in cases.into_iter().enumerate() {
        desk.point_at(ON_THE_PANEL);
        assert_eq!(
            desk.comes_closer_from(|desk| desk.scroll(3.0)),
            !is_taken,
            "{index}"
        );
        assert_eq!(
            desk.swipe_from(ON_THE_PANEL) == NO_TURN,
            is_taken,
            "{index}"
        );
        desk.click();
        assert_eq!(desk.is_grabbed(), !is_taken, "{index}");
        desk.point_at(MIDDLE);
        desk.click();
        assert!(desk.is_grabbed());
    }
}

#[test]
fn a_binding_can_be_replaced() {
    let mut desk = Desk::new();
    desk.controls().recentre = vec![CameraButton::Key(KeyCode::KeyR)];
    desk.click();
    desk.mouse_turn();
    let by_old = desk.turn_from(|desk| desk.button(MouseButton::Middle, ButtonState::Pressed));
    assert_eq!(by_old, NO_TURN);
    desk.tap(KeyCode::KeyR);
    desk.game.run(1.5);
    assert!(desk.game.cameras().manager.angles().yaw.abs() < 0.01);
}

#[test]
fn a_gamepad_looks_and_zooms() {
    let mut desk = Desk::new();
    desk.game.spawn(Gamepad::default());
    let pad = desk.game.spawn(Gamepad::default());
    let up = RawGamepadButtonChangedEvent::new(pad, GamepadButton::DPadUp, 1.0);
    assert!(desk.comes_closer_from(|desk| desk.send(RawGamepadEvent::from(up))));
    let right = RawGamepadAxisChangedEvent::new(pad, GamepadAxis::RightStickX, 1.0);
    let [turn, _] = desk.turn_from(|desk| desk.send(RawGamepadEvent::from(right)));
    assert!(turn > 5.0, "{turn}");
}

#[test]
fn two_screens_share_out_the_mouse_and_the_gamepads() {
    for pads in [1, 2] {
        let mut desk = Desk::new();
        let second = desk.game.spawn(PlayerCamera);
        let pads: Vec<_> = (0..pads)
            .map(|_| desk.game.spawn(Gamepad::default()))
            .collect();
        let second_yaw = |desk: &Desk| {
            desk.game
                .get::<Cameras>(second)
                .unwrap()
                .manager
                .angles()
                .yaw
        };
        desk.click();
        assert_eq!(desk.mouse_turn(), MOUSE_TURN);
        assert_eq!(second_yaw(&desk), 0.0);

        let right =
            RawGamepadAxisChangedEvent::new(*pads.last().unwrap(), GamepadAxis::RightStickX, 1.0);
        assert_eq!(
            desk.turn_from(|desk| desk.send(RawGamepadEvent::from(right))),
            NO_TURN
        );
        assert!(second_yaw(&desk) < -0.1);
    }
}
