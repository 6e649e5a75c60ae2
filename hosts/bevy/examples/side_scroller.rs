//! A 2D platform game in pixels. Its rig keeps the picture inside the level.

mod common;

use bevy::prelude::*;
use bevy_camera_kit::*;

const PIXELS_PER_METRE: f32 = 32.0;
const PLAYER_SIZE: Vec2 = Vec2::new(24.0, 48.0);
/// Pixels a second, and for gravity a second squared.
const RUN_SPEED: f32 = 220.0;
const JUMP_SPEED: f32 = 480.0;
const GRAVITY: f32 = 1100.0;
/// The level's ends, as the rig has them.
const LEFT: f32 = -8.0 * PIXELS_PER_METRE;
const RIGHT: f32 = 64.0 * PIXELS_PER_METRE;

/// Something to land on.
#[derive(Component)]
struct Ledge(Rect);

#[derive(Component, Default)]
struct Rising(f32);

fn main() {
    App::new()
        .add_plugins(DefaultPlugins)
        .add_plugins(CameraKitPlugin::without_walls().with_units_per_metre(PIXELS_PER_METRE))
        .insert_resource(ClearColor(Color::srgb(0.1, 0.12, 0.22)))
        .add_systems(Startup, (spawn_level, spawn_player_and_camera))
        .add_systems(FixedUpdate, run_and_jump)
        .run();
}

fn spawn_player_and_camera(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn((
        FilmedPlayer,
        Rising::default(),
        Sprite::from_color(Color::srgb(0.95, 0.45, 0.15), PLAYER_SIZE),
        Transform::from_xyz(0.0, PLAYER_SIZE.y / 2.0, 1.0),
    ));
    commands.spawn((
        Camera2d,
        FallbackCamera::new("follow_2d"),
        CameraRig(assets.load("side_scroller.rig.toml")),
    ));
    commands.spawn(common::caption("A and D run, Space jumps."));
}

fn spawn_level(mut commands: Commands) {
    for number in 0..24_u8 {
        let height = 120.0 + 40.0 * f32::from(number * 7 % 9);
        commands.spawn((
            Sprite::from_color(Color::srgb(0.16, 0.19, 0.32), Vec2::new(60.0, height)),
            Transform::from_xyz(LEFT + 100.0 * f32::from(number), height / 2.0, -1.0),
        ));
    }
    let mut add_ledge = |rect: Rect, colour| {
        commands.spawn((
            Ledge(rect),
            Sprite::from_color(colour, rect.size()),
            Transform::from_translation(rect.center().extend(0.0)),
        ));
    };
    add_ledge(
        Rect::new(LEFT, -64.0, RIGHT, 0.0),
        Color::srgb(0.2, 0.4, 0.2),
    );
    for number in 0..11_u8 {
        let left = 140.0 + 165.0 * f32::from(number);
        let top = 80.0 * f32::from(1 + number.min(10 - number));
        let colour = Color::hsl(30.0 * f32::from(number), 0.4, 0.55);
        add_ledge(Rect::new(left, top - 16.0, left + 120.0, top), colour);
    }
}

/// It runs by fixed steps, and the plugin draws the player between them.
fn run_and_jump(
    time: Res<Time>,
    keys: Res<ButtonInput<KeyCode>>,
    ledges: Query<&Ledge>,
    player: Single<(&mut Transform, &mut Rising, &mut Filmed)>,
) {
    let (mut transform, mut rising, mut filmed) = player.into_inner();
    let dt = time.delta_secs();
    let run = common::stick_of(&keys, common::WASD).x * RUN_SPEED * dt;
    let x = (transform.translation.x + run).clamp(LEFT + PLAYER_SIZE.x, RIGHT - PLAYER_SIZE.x);
    let feet = transform.translation.y - PLAYER_SIZE.y / 2.0;
    rising.0 -= GRAVITY * dt;
    let mut next_feet = feet + rising.0 * dt;

    let is_underfoot = |Ledge(rect): &&Ledge| {
        (rect.min.x..rect.max.x).contains(&x) && (next_feet..=feet).contains(&rect.max.y)
    };
    let landed_on = ledges.iter().find(is_underfoot);
    if let Some(Ledge(rect)) = landed_on {
        next_feet = rect.max.y;
        rising.0 = JUMP_SPEED * f32::from(keys.pressed(KeyCode::Space));
    }
    transform.translation.x = x;
    transform.translation.y = next_feet + PLAYER_SIZE.y / 2.0;
    // With no walls to probe, the camera has to be told. It follows a landing and not a jump.
    filmed.0.grounded = Some(landed_on.is_some());
}
