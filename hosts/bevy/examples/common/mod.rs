//! What the examples share that has nothing to do with cameras.

#![allow(dead_code, reason = "each example uses some of it")]

use bevy::prelude::*;

/// Up, left, down and right.
pub const WASD: [KeyCode; 4] = [KeyCode::KeyW, KeyCode::KeyA, KeyCode::KeyS, KeyCode::KeyD];
pub const ARROWS: [KeyCode; 4] = [
    KeyCode::ArrowUp,
    KeyCode::ArrowLeft,
    KeyCode::ArrowDown,
    KeyCode::ArrowRight,
];

/// Four keys as a stick.
pub fn stick_of(keys: &ButtonInput<KeyCode>, four: [KeyCode; 4]) -> Vec2 {
    let [up, left, down, right] = four.map(|key| f32::from(keys.pressed(key)));
    Vec2::new(right - left, up - down)
}

pub fn yard(assets: &AssetServer) -> WorldAssetRoot {
    WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset("yard.gltf")))
}

pub fn daylight(mut commands: Commands) {
    commands.insert_resource(ClearColor(Color::srgb(0.55, 0.7, 0.9)));
    commands.insert_resource(GlobalAmbientLight {
        brightness: 400.0,
        ..default()
    });
    commands.spawn((
        DirectionalLight {
            illuminance: 4000.0,
            shadow_maps_enabled: true,
            ..default()
        },
        Transform::from_xyz(3.0, 6.0, 4.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));
}

pub fn caption(text: &str) -> impl Bundle {
    let corner = Node {
        position_type: PositionType::Absolute,
        left: px(12),
        bottom: px(8),
        ..default()
    };
    let font = TextFont::from_font_size(15.0);
    (
        Text::new(text),
        font,
        TextShadow {
            offset: Vec2::ONE,
            ..default()
        },
        corner,
    )
}
